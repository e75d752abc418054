//! Replays a recorded frame of OpenGL 1.x calls, through our C exports or through the driver's own.
//!
//! A recording is gzip-compressed JSON, one value a line: a header, the calls that prepare the
//! context, and the calls of the frame. Its sizes and pointers are trusted, as a C game's are.
//!
//! ```
//! let scene = gl_bench::Recording::arena();
//! assert_eq!(scene.draw_calls(), 549); // before the layer merges any
//! ```
//!
//! Playing one needs Mesa's EGL:
//!
//! ```no_run
//! use gl_bench::{Player, Recording, Through};
//!
//! let mut player = Player::open(&Recording::arena(), Through::Layer)?;
//! player.frame();
//! let rgba = player.picture();
//! # anyhow::Ok(())
//! ```
#![allow(unsafe_code)]

mod arena;
mod calls;
mod player;
mod recording;

pub use player::{Player, Through};
pub use recording::Recording;

/// The share of pixels whose red, green and blue are all within 8 of the other picture's.
pub fn agreement<'a>(
    ours: impl Iterator<Item = &'a [u8]>,
    theirs: impl Iterator<Item = &'a [u8]>,
) -> f64 {
    let close: Vec<bool> =
        ours.zip(theirs).map(|(a, b)| (0..3).all(|at| a[at].abs_diff(b[at]) <= 8)).collect();
    close.iter().filter(|&&close| close).count() as f64 / close.len() as f64
}
