//! Makes the library answer to the name of the system's OpenGL.

fn main() {
    if std::env::var("CARGO_CFG_TARGET_OS").as_deref() == Ok("linux") {
        // With this name loaded already, neither the game nor SDL's `dlopen` loads the system's.
        println!("cargo::rustc-cdylib-link-arg=-Wl,-soname,libGL.so.1");
        println!("cargo::rustc-cdylib-link-arg=-Wl,-Bsymbolic-functions");
    }
    println!("cargo::rerun-if-changed=build.rs");
}
