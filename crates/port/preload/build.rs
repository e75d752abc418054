//! Makes the library answer to the name of the system's OpenGL, and export nothing else's names.

use std::path::Path;
use std::{env, fs, io};

const PLATFORM_LAYER: &str = "../ffi/src";

fn main() -> io::Result<()> {
    if env::var("CARGO_CFG_TARGET_OS").as_deref() != Ok("linux") {
        return Ok(());
    }
    // With this name loaded already, neither the game nor SDL's `dlopen` loads the system's.
    println!("cargo::rustc-cdylib-link-arg=-Wl,-soname,libGL.so.1");
    println!("cargo::rustc-cdylib-link-arg=-Wl,-Bsymbolic-functions");

    // Rust exports every C function of every dependency, so ours would replace a game's own FMOD.
    // It has no option against that, but the linker hides a name that any object calls hidden.
    println!("cargo::rerun-if-changed={PLATFORM_LAYER}");
    let directives: String = exports(Path::new(PLATFORM_LAYER))?
        .iter()
        .filter(|name| !name.starts_with("gl"))
        .map(|name| format!(".weak {name}\n.hidden {name}\n"))
        .collect();
    fs::write(Path::new(&env::var_os("OUT_DIR").unwrap_or_default()).join("hidden.s"), directives)
}

/// Returns the name of each `no_mangle` function that is written out in a file or folder.
fn exports(path: &Path) -> io::Result<Vec<String>> {
    let mut names = Vec::new();
    if path.is_dir() {
        for entry in path.read_dir()? {
            names.extend(exports(&entry?.path())?);
        }
    } else if path.extension().is_some_and(|extension| extension == "rs") {
        let source = fs::read_to_string(path)?;
        let declared = (source.split("no_mangle").skip(1))
            .filter_map(|rest| Some(rest.split_once(" fn ")?.1.split_once('(')?.0));
        names.extend(declared.filter(|name| !name.starts_with('$')).map(String::from));
    }
    Ok(names)
}
