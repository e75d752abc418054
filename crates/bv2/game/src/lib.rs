//! The rules of Babo Violent 2.11 Pro. Nothing here owns a socket, a clock or a source of
//! randomness: the same seed and the same inputs give the same bytes.
//!
//! A [`Session`] is one hosted game. A driver hands it messages, ticks it 30 times a second and
//! carries out its [`Output`]. Operators steer it with [`Command`]s, and describe it with a
//! [`Setup`], which [`script`] reads from the original's launch scripts.
//!
//! ```
//! use std::{net::Ipv4Addr, sync::Arc};
//!
//! use bv2_game::{Output, Session, Setup, Variables};
//! use bv2_map::MapLibrary;
//! use bv2_wire::ServerMessage;
//!
//! let maps = Arc::new(MapLibrary::built_in());
//! let mut session = Session::new(&Setup::standard(Variables::pro(), &maps), maps, 7)?;
//!
//! let slot = session.connect(Ipv4Addr::LOCALHOST.into())?;
//! session.tick();
//!
//! let greeted = std::iter::from_fn(|| session.poll_output()).any(|output| {
//!     matches!(output, Output::Send { to, message: ServerMessage::Version { .. } } if to.contains(slot))
//! });
//! assert!(greeted);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Clients run part of the game themselves. What both sides must agree on is public: [`arsenal`],
//! [`flight`], [`scoring`] and [`smoothing`].

pub mod arsenal;
pub mod bans;
pub mod command;
mod dice;
pub mod flight;
mod map_names;
pub mod scoring;
pub mod script;
mod session;
mod setup;
pub mod smoothing;
mod time;
pub mod variables;

pub use command::Command;
pub use dice::Dice;
pub use session::demo;
pub use session::{
    Capture, Code, CommandError, Dismissal, Event, Identity, Issuer, Listing, MatchPlan,
    MatchStatus, Member, Origin, Output, PlayerView, Rank, Refusal, Scoreboard, Session, Shots,
    Stage, TrackedFlag, View, Violation, login_digest, ownable_name,
};
pub use setup::{BotFill, Setup, SetupError, Skill, check_map};
pub use time::{Countdown, DT, TICKS_PER_SECOND, seconds};
pub use variables::Variables;

/// A babo is a ball of this radius, resting on the floor.
pub const BABO_RADIUS: f32 = 0.25;
