//! Writes OpenGL's constants from Khronos's registry. glow has only those of the core profile.

use std::path::Path;
use std::{env, fs, io};

use gl_generator::{Api, Fallbacks, Profile, Registry};

fn main() -> io::Result<()> {
    // This profile has the constants of OpenGL 1.x, and those that the layer uses of ES 3.
    let registry =
        Registry::new(Api::Gl, (3, 0), Profile::Compatibility, Fallbacks::None, ["GL_EXT_bgra"]);
    let mut source = String::new();
    for constant in registry.enums {
        source += &format!("pub const {}: u32 = {};\n", constant.ident, constant.value);
    }
    println!("cargo::rerun-if-changed=build.rs");
    let folder = env::var_os("OUT_DIR").expect("cargo names the folder");
    fs::write(Path::new(&folder).join("consts.rs"), source)
}
