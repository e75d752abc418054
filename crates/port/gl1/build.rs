//! Writes OpenGL's constants and their names from Khronos's registry.

use std::path::Path;
use std::{env, fs, io};

use port_registry::{EXTENSIONS, Registry, VERSION};

fn main() -> io::Result<()> {
    let registry = Registry::read();
    let names = if cfg!(feature = "enum-names") { registry.names() } else { "&[]".to_owned() };
    let source = format!(
        "{}pub(crate) static NAMES: &[(u16, &str)] = {names};
        pub(crate) const OUR_VERSION: &std::ffi::CStr = c{VERSION:?};
        pub(crate) const OUR_EXTENSIONS: &std::ffi::CStr = c{EXTENSIONS:?};",
        registry.constants()
    );
    println!("cargo::rerun-if-changed=build.rs");
    let folder = env::var_os("OUT_DIR").expect("cargo names the folder");
    fs::write(Path::new(&folder).join("consts.rs"), source)
}
