//! The lobby's rules, for any game and any protocol: titles, players, lobbies, hosted games, ratings
//! and the events that players get.
//!
//! Nothing here opens a socket, reads a clock or draws a random number. The caller passes in the time
//! as `now`, and makes the secrets.
//!
//! ```
//! use std::time::Duration;
//!
//! use lobby_core::event::Event;
//! use lobby_core::hub::{Hub, Newcomer};
//! use lobby_core::nat::Key;
//! use lobby_core::title::Title;
//!
//! let mut hub = Hub::new(Title::parse(include_str!("../titles/example.toml"), &[])?);
//! let (now, paddock, rating) = (Duration::ZERO, 1, 0);
//! let marlo = hub.sign_in(Newcomer::guest("Marlo", Key([1; 16]), Key([2; 16])), now)?;
//! hub.enter_lobby(marlo, paddock, rating)?;
//! hub.chat(marlo, "anyone for a race?", now)?;
//!
//! let heard = &hub.unread(marlo, 0)?.letters.next().unwrap().event;
//! assert!(matches!(heard, Event::Chat { text, .. } if text == "anyone for a race?"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod api;
pub mod budget;
pub mod dialect;
pub mod event;
pub mod hub;
mod mailbox;
pub mod nat;
pub mod ratings;
mod refusal;
pub mod relay;
pub mod room;
pub mod text;
pub mod title;

pub use refusal::{Kind, Refusal, Result};
