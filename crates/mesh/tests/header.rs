//! The committed C header is the one that the source gives.

use std::{env, fs};

#[test]
fn the_header_is_fresh() {
    let config = cbindgen::Config::from_file("cbindgen.toml").unwrap();
    let builder = cbindgen::Builder::new().with_config(config);
    let mut generated = Vec::new();
    builder
        .with_src("src/ffi/mod.rs")
        .with_src("src/nub/block.rs")
        .generate()
        .unwrap()
        .write(&mut generated);

    if env::var_os("REJOIN_WRITE_HEADER").is_some() {
        fs::write("include/rejoin_mesh.h", &generated).unwrap();
    }
    assert!(
        fs::read("include/rejoin_mesh.h").unwrap() == generated,
        "run: REJOIN_WRITE_HEADER=1 cargo test -p mesh --test header"
    );
}
