//! What the hub tells players. It knows no protocol: each wire gives an event its own form.

use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Serialize};

use crate::api::{Contact, Homie, Introduction, Player, PlayerId, ProfileId};
use crate::room::{Act, Handle};

/// How many wires can each keep their own encoding of an event.
pub const WIRES: usize = 2;

/// Something that a player should hear of.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
#[allow(missing_docs, reason = "each variant's comment covers its fields")]
pub enum Event {
    /// Somebody has entered the player's lobby.
    PlayerJoined { player: Player },
    /// Somebody has left the player's lobby.
    PlayerLeft { id: PlayerId, name: String },
    /// Somebody has spoken in the player's lobby. A moderator has the `player_id` 0.
    Chat { player_id: PlayerId, name: String, text: String },
    /// Somebody has done something in chat. A chatter gets this in place of the three above.
    Acted { by: Handle, act: Act },
    /// A homie was added, or is somewhere else now.
    HomieStatus(Homie),
    /// A homie has left the list without the player removing them.
    HomieRemoved { profile_id: ProfileId },
    /// Somebody would like the player as a homie.
    HomieRequest(Contact),
    /// Somebody has the player as a homie, without the player having answered a request.
    NewFollower(Contact),
    /// The store has messages for the player.
    MessagesWaiting,
    /// A homie's or a follower's game has sent something to the player's game.
    Signalled { from: ProfileId, signal: Signal },
    /// Somebody is joining the game that the player hosts.
    NatRequest { player_id: PlayerId, name: String, introduction: Introduction },
    /// The player's NAT port is gone, and this one takes its place.
    NatMoved { nat_host: String, nat_port: u16 },
    /// What the player knows of their lobbies is out of date.
    Resync,
}

/// What passes between two friends' games while both are signed in. The hub does not read it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Signal {
    /// What the wire calls this sort of message.
    pub kind: u8,
    /// The message.
    pub text: String,
}

/// One event, shared by all the players who get it.
#[derive(Debug)]
pub struct Letter {
    /// What has happened.
    pub event: Event,
    encodings: [OnceLock<Box<[u8]>>; WIRES],
}

impl Letter {
    pub(crate) fn new(event: Event) -> Arc<Self> {
        Arc::new(Self { event, encodings: Default::default() })
    }

    /// Returns the event in a wire's own form. `encode` runs for that wire's first listener only.
    /// Each wire has its own number, below [`WIRES`].
    pub fn encoded(&self, wire: usize, encode: impl FnOnce(&Event) -> Vec<u8>) -> &[u8] {
        self.encodings[wire].get_or_init(|| encode(&self.event).into())
    }
}
