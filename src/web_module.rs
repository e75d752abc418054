//! Which build of the game `/play` offers.

use std::path::Path;

use admin::WebModule;
use anyhow::Context;

/// Empty if the program was built before the module: see `build.rs`.
static BUILT_IN: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/game.wasm.gz"));

pub fn load(file: Option<&Path>) -> anyhow::Result<Option<WebModule>> {
    let Some(file) = file else {
        return WebModule::new(BUILT_IN).context("run scripts/build-web, and build rejoin again");
    };
    std::fs::read(file)
        .and_then(WebModule::new)
        .with_context(|| format!("cannot use {} as --web-module", file.display()))
}
