//! Devices on the machine's own OpenGL ES 3 or OpenGL 3.3 driver.
#![allow(unsafe_code)]

mod driver;
#[cfg(not(target_family = "wasm"))]
mod egl;

pub use driver::Glow;
#[cfg(not(target_family = "wasm"))]
pub use egl::{Offscreen, Surfaceless};
