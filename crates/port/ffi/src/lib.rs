//! `librejoin_port`: the platform layer for C and C++ games, under the original names.
//!
//! Every function has the same safety contract: each pointer is null or valid for what the
//! original's manual says it is used for, and text ends in NUL. No panic leaves a function.
#![allow(unsafe_code, clippy::missing_safety_doc)]

pub mod boundary;
pub mod files;
pub mod gl;
pub mod logging;
pub mod runtime;
pub mod settings;
pub mod sound;
