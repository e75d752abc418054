//! Hands the program the browser's module, if `scripts/build-web` has built one.

use std::path::Path;
use std::{env, fs, io};

const FOLDER: &str = "crates/bv2/web/dist";
const MODULE: &str = "game.wasm.gz";

fn main() -> io::Result<()> {
    // The folder, since cargo takes a missing file for a changed one at every build.
    println!("cargo::rerun-if-changed={FOLDER}");
    let module = match fs::read(Path::new(FOLDER).join(MODULE)) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Vec::new(),
        read => read?,
    };
    fs::write(Path::new(&env::var_os("OUT_DIR").expect("cargo sets it")).join(MODULE), module)
}
