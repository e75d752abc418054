//! `librejoin_preload.so`: runs an unchanged Linux game on the GL layer.
//!
//! ```sh
//! LD_PRELOAD=librejoin_preload.so neverball
//! ```
//!
//! The library takes the place of `libGL.so.1`. Its `gl*` and `glu*` are the layer's. Its `glX*` go
//! on to the system's GLX, so the game's own SDL or GLUT still makes the windows and contexts, and
//! the layer adopts each context when it becomes current. On other systems the library is empty.
#![cfg(target_os = "linux")]
#![allow(unsafe_code)]

mod contexts;
mod driver;
mod egl;
mod glx;
