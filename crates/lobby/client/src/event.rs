//! What the game hears when it pumps.

use std::net::SocketAddr;

use crate::Error;
use crate::api::{Game, GameId, Homie, Lobby, Player, PlayerId, ProfileId, Stats, Verdict};

/// Pairs a request with its [`Event::Finished`]. Never 0.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Ticket(pub u64);

#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// Comes exactly once for each ticket.
    Finished(Ticket, Result<Reply, Error>),
    /// May name a player who is already listed.
    PlayerJoined(Player),
    PlayerLeft {
        id: PlayerId,
        name: String,
    },
    /// The player's own lines come back too. A moderator's has the `player_id` 0.
    Chat {
        player_id: PlayerId,
        name: String,
        text: String,
    },
    HomieStatus(Homie),
    /// Replaces the lobby's players, after events were lost.
    Players(Vec<Player>),
    /// Replaces the homies, after events were lost.
    Homies(Vec<Homie>),
    /// The watched list, at first and then whenever it has changed.
    Games(Vec<Game>),
    /// Somebody is joining the hosted game. Their first game datagram shows the path they chose.
    Visitor {
        player_id: PlayerId,
        name: String,
    },
    /// The service refused the repeated report, so the hosted game is no longer listed.
    Unlisted(Error),
    /// The session ended without being asked to. Comes once; the game may sign in again.
    Lost(Error),
}

/// What a [`Request`](crate::Request) came to.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum Reply {
    Done,
    ProfileCreated(ProfileId),
    /// All that the service stores about the profile, as JSON for the player to keep.
    ProfileExported(String),
    SignedIn {
        player_id: PlayerId,
        profile_id: Option<ProfileId>,
        motd: String,
    },
    Lobbies(Vec<Lobby>),
    Players(Vec<Player>),
    Games(Vec<Game>),
    Hosting(GameId),
    Connected(Path),
    Homies(Vec<Homie>),
    MatchStarted(String),
    Verdict(Verdict),
    Stats(Stats),
}

/// A way to the host that has carried a datagram there and back.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Path {
    /// Where the game sends its own datagrams.
    pub address: SocketAddr,
    pub relayed: bool,
}
