//! The player's side of Babo Violent 2. Like the rules, it owns no socket, clock or source of
//! randomness.
//!
//! A [`Client`] does all that the game does on a player's machine, short of drawing: it joins,
//! mirrors the [`World`] from messages, and moves and fires its own [`Babo`] by the [`Controls`] of
//! each tick. A [`Bot`] is a client with something other than a person at those controls. An
//! [`Arena`] is a session that keeps itself filled with bots.
//!
//! ```
//! use std::sync::Arc;
//!
//! use bv2_game::{Session, Setup, TICKS_PER_SECOND, Variables};
//! use bv2_map::MapLibrary;
//! use bv2_player::Arena;
//!
//! let maps = Arc::new(MapLibrary::built_in());
//! let session = Session::new(&Setup::standard(Variables::pro(), &maps), maps, 7)?;
//! let mut arena = Arena::new(session, 7);
//!
//! // Bots play only for an audience.
//! arena.set_watched(true);
//! for _ in 0..60 * TICKS_PER_SECOND {
//!     arena.tick();
//!     while arena.poll_output().is_some() {}
//! }
//!
//! let leader = &arena.session().scoreboard().players[0];
//! assert!(leader.is_bot && leader.tally.kills > 0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod arena;
mod bot;
mod client;
mod controls;
mod world;

pub use arena::Arena;
pub use bot::{Bot, bot_name, visitor_name};
pub use client::{Babo, Camera, Client, JoinError, Profile, Weapons};
pub use controls::{Controls, Loadout};
pub use world::{Player, Projectile, Turret, Vote, World};
