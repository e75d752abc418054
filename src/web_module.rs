//! Which build of the game `/play` offers.

use std::path::Path;

use anyhow::Context;
use web_site::WebModule;

/// It is empty if the program was built without Rust's WebAssembly target: see `build.rs`.
static BUILT_IN: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/game.wasm.gz"));

pub fn load(file: Option<&Path>) -> anyhow::Result<Option<WebModule>> {
    let Some(file) = file else {
        return WebModule::new(BUILT_IN).context("cannot use the built-in game");
    };
    std::fs::read(file)
        .and_then(WebModule::new)
        .with_context(|| format!("cannot use {} as --web-module", file.display()))
}
