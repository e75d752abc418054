//! Demos: a game's starting point and its inputs, from which the same output follows again.
//!
//! A session that records hands out [`Piece`]s, and a [`Writer`] makes a file of them. [`replay`]
//! checks one, and a [`Playback`] shows one to an onlooker. A demo holds no password, address or MAC.

mod format;
mod idle;
mod playback;
mod recorder;
mod replay;

use std::sync::Arc;

use bv2_map::{MapFile, MapName};
use bv2_wire::{Audience, Message, ServerMessage, Slot, SlotSet};
pub use format::{DemoError, VERSION, Writer};
use md5::{Digest as _, Md5};
pub use playback::{Playback, Progress};
pub(super) use recorder::Recorder;
pub use replay::{Replay, replay};
use serde::{Deserialize, Serialize};

use super::households::Home;
use super::player::Roster;
use super::rotation::Rotation;
use super::{HouseRules, Issuer};
use crate::{Command, TICKS_PER_SECOND, Variables};

/// This is some six hours of 16 players. The demo ends there, and the game goes on.
const MOST_BYTES: usize = 256 << 20;
/// This is three years, which only a game that stands empty can last.
const MOST_TICKS: u64 = 3 * 365 * 86_400 * TICKS_PER_SECOND as u64;

/// Part of a demo. Each game has its own, from `Begin` to `End`.
#[derive(Debug, Clone, PartialEq)]
pub enum Piece {
    /// Opens a new file.
    Begin {
        /// The map that the game is played on, for the file's name.
        map: MapName,
    },
    /// Records for [`Writer::append`].
    More(Vec<u8>),
    /// The file is complete.
    End,
}

/// A session at the start of a game. The names of these fields, and of all that they hold, are
/// part of the file format.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Checkpoint {
    seed: u64,
    map: Arc<MapFile>,
    map_names: Vec<MapName>,
    variables: Variables,
    players: Roster,
    house: HouseRules,
}

/// Whatever enters a session besides ticks and clients' messages.
#[derive(Debug, Serialize, Deserialize)]
pub(super) enum Input {
    Start(Box<Checkpoint>),
    Connect {
        is_bot: bool,
        /// Whether the connection starts out muted. A demo has no address to tell that by.
        #[serde(default)]
        is_muted: bool,
        #[serde(default)]
        home: Home,
    },
    Disconnect(Slot),
    Execute(Issuer, Command),
    /// A map that the next input reads from the library.
    Map(Arc<MapFile>),
    Library {
        map_names: Vec<MapName>,
        rotation: Rotation,
    },
}

/// A running hash of what a session has sent, and to whom.
#[derive(Debug, Default)]
pub(super) struct Digest {
    hash: Md5,
    scratch: Vec<u8>,
    /// Only the first edition counts chat that is not for everybody.
    counts_private_chat: bool,
}

impl Digest {
    /// Adds a message to the hash. Admins' console output and the reason for a kick or a ban are
    /// left out, since they may name the addresses that a demo does not keep.
    pub fn add(&mut self, to: SlotSet, message: &ServerMessage) {
        let counts = match message {
            ServerMessage::Console { .. } | ServerMessage::Farewell { .. } => false,
            ServerMessage::Chat { audience, .. } if *audience != Audience::Everyone => {
                self.counts_private_chat
            }
            _ => true,
        };
        if counts {
            self.scratch.clear();
            self.scratch.extend(to.bits().to_le_bytes());
            self.scratch.extend(message.kind().to_le_bytes());
            message.encode(&mut self.scratch);
            self.hash.update(&self.scratch);
        }
    }

    fn value(&self) -> [u8; 16] {
        self.hash.clone().finalize().into()
    }
}
