//! The lobby service's rules and API types. Nothing here opens a socket, reads a clock or draws a
//! random number: `now` is the time since the service started, and secrets are handed in.
//!
//! ```
//! use std::time::Duration;
//!
//! use lobby_core::hub::{Hub, Newcomer};
//! use lobby_core::nat::Key;
//! use lobby_core::title::Title;
//!
//! let mut hub = Hub::new(Title::thug());
//! let now = Duration::ZERO;
//! let marlo = hub.sign_in(Newcomer::guest("Marlo", Key([1; 16]), Key([2; 16])), now)?;
//! hub.join_lobby(marlo, 1)?;
//! hub.chat(marlo, "anyone for graffiti?", now)?;
//!
//! assert!(hub.take_events(marlo, now)?.contains("anyone for graffiti?"));
//! # Ok::<(), lobby_core::Refusal>(())
//! ```

pub mod api;
pub mod budget;
pub mod hub;
pub mod lists;
pub mod nat;
pub mod ratings;
mod refusal;
pub mod relay;
pub mod text;
pub mod title;

pub use refusal::{Kind, Refusal, Result};
