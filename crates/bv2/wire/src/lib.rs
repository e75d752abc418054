//! What Babo Violent 2.11 puts on the wire, as types. Nothing here does I/O.
//!
//! A packet is a 16-bit kind and a payload. [`framing`] carries packets over a stream;
//! [`ClientMessage`], [`ServerMessage`] and [`master`] give them meaning.
//!
//! Original clients check nothing that they receive, so the types do it for them: a [`Slot`] or a
//! [`Weapon`] cannot be out of range, and [`Text`] is made harmless as it is encoded.
//!
//! ```
//! use bv2_wire::{Audience, Message, ServerMessage};
//!
//! let chat = ServerMessage::Chat { audience: Audience::Everyone, text: "100%".into() };
//! let mut payload = Vec::new();
//! chat.encode(&mut payload);
//!
//! assert_eq!((chat.kind(), payload.len()), (202, 131));
//! assert_eq!(&payload[1..6], b"100#\0");
//! ```

#[macro_use]
mod layout;

mod client;
mod codes;
// A WebAssembly host has no streams: it is handed whole messages.
#[cfg(not(target_family = "wasm"))]
pub mod framing;
pub mod master;
mod parts;
pub mod peer;
mod server;
mod slot;
mod text;
mod vector;

pub use client::ClientMessage;
pub use codes::{
    Audience, Cause, Flag, FlagState, GameType, Gun, Item, Primary, ProjectileKind, RoundState,
    Secondary, Sound, Status, Team, TeamChoice, Weapon,
};
pub use layout::{DecodeError, Message};
pub use parts::{Look, MapChunk, Motion, NetId, PlayerState, SoundCue, Tally, Votable};
pub use server::ServerMessage;
pub use slot::{Slot, SlotSet};
pub use text::{Secret, Text};
pub use vector::{Hundredths, Normal, Tenths, Velocity};

/// The version that a 2.11 Pro client insists on.
pub const GAME_VERSION: u32 = 21100;
