//! Writes the headers into the tree.

use std::path::Path;
use std::{fs, io};

fn main() -> io::Result<()> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../ffi/include/GL");
    let registry = port_registry::Registry::read();
    fs::write(folder.join("gl.h"), registry.gl_h())?;
    fs::write(folder.join("glext.h"), registry.glext_h())
}

#[test]
fn the_committed_headers_are_fresh() {
    let registry = port_registry::Registry::read();
    let fresh = registry.gl_h() == include_str!("../../ffi/include/GL/gl.h")
        && registry.glext_h() == include_str!("../../ffi/include/GL/glext.h");
    assert!(fresh, "run `cargo run -p port-registry`");
}
