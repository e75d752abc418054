//! `librejoin_port`: the platform layer for C and C++ games, under the original names.
//!
//! Every function has the same safety contract: each pointer is null or valid for what the
//! original's manual says it is used for, and text ends in NUL. No panic leaves a function.
//!
//! The headers are in `include/`, and `examples/orbs` is a whole game in C. Here are the same calls
//! from Rust, for three frames without a window or a driver:
//!
//! ```
//! use rejoin_port::{gl, runtime, settings};
//!
//! settings::set("gl", "null");
//! settings::set("frames", "3");
//! assert_eq!(runtime::rejoin_port_open_headless(640, 480), 0);
//!
//! let mut frames = 0;
//! while runtime::rejoin_port_begin_frame() != 0 {
//!     // SAFETY: the call takes no pointer.
//!     unsafe { gl::glRectf(-0.5, -0.5, 0.5, 0.5) };
//!     runtime::rejoin_port_present();
//!     frames += 1;
//! }
//! runtime::rejoin_port_close(); // prints `video=HASH audio=HASH`
//! assert_eq!(frames, 3);
//! ```
#![allow(unsafe_code, clippy::missing_safety_doc)]

#[cfg(any(not(target_family = "wasm"), target_os = "emscripten"))]
mod adoption;
pub mod files;
pub mod runtime;
pub mod settings;
pub mod sound;

pub use port_gl as gl;
#[cfg(not(target_family = "wasm"))]
mod threads;
