//! What the game hears when it pumps.

use std::net::SocketAddr;

use crate::Error;
use crate::api::{
    Contact, Followers, Game, GameId, Homie, Lobby, Player, PlayerId, ProfileId, Stats, Verdict,
};

/// The number that pairs a request with its [`Event::Finished`]. It is never 0.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Ticket(pub u64);

/// What the service has said, or what the library has done by itself.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// A request has ended. This comes exactly once for each ticket.
    Finished(Ticket, Result<Reply, Error>),
    /// Somebody is in the lobby. They may be listed already.
    PlayerJoined(Player),
    /// Somebody has left the lobby.
    PlayerLeft {
        /// Their id, as in [`Player::id`].
        id: PlayerId,
        /// The name that they signed in with.
        name: String,
    },
    /// Somebody has spoken. The player's own lines come back too. A moderator's has the `player_id`
    /// 0.
    Chat {
        /// Who said it.
        player_id: PlayerId,
        /// Their name, or `Moderator`.
        name: String,
        /// The line, with `?` for what the title cannot show.
        text: String,
    },
    /// A homie was added, or is somewhere else now.
    HomieStatus(Homie),
    /// A homie has left the list without the player removing them.
    HomieRemoved(ProfileId),
    /// Somebody would like the player as a homie. It comes again at each sign-in until it is answered.
    HomieRequest(Contact),
    /// Somebody has the player as a homie, without the player having answered a request.
    NewFollower(Contact),
    /// Replaces the lobby's players, after events were lost.
    Players(Vec<Player>),
    /// Replaces the homies, after events were lost.
    Homies(Vec<Homie>),
    /// Replaces the followers and requests, after events were lost.
    Followers(Followers),
    /// The watched list, at first and then whenever it has changed.
    Games(Vec<Game>),
    /// Somebody is joining the hosted game. Their first game datagram shows the path they chose.
    Visitor {
        /// The joiner's id.
        player_id: PlayerId,
        /// The name that they signed in with.
        name: String,
    },
    /// The service refused the repeated report, so the hosted game is no longer listed.
    Unlisted(Error),
    /// The player was signed out without asking to be. This comes once, and the game may sign in
    /// again.
    Lost(Error),
}

/// What a [`Request`](crate::Request) came to.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum Reply {
    /// It worked, and there is nothing to tell.
    Done,
    /// The profile exists now. That does not sign the player in.
    ProfileCreated(ProfileId),
    /// All that the service stores about the profile, as JSON for the player to keep.
    ProfileExported(String),
    /// The player is signed in.
    SignedIn {
        /// The player's id, which lasts until they sign out.
        player_id: PlayerId,
        /// The profile's id, or `None` for a guest.
        profile_id: Option<ProfileId>,
        /// The message of the day.
        motd: String,
    },
    /// All of the title's lobbies, by id.
    Lobbies(Vec<Lobby>),
    /// Who is in the lobby that was joined, the player included.
    Players(Vec<Player>),
    /// The games of the player's lobby.
    Games(Vec<Game>),
    /// The game is listed under this id.
    Hosting(GameId),
    /// The host has answered a punch.
    Connected(Path),
    /// All the homies, offline ones included.
    Homies(Vec<Homie>),
    /// Who follows the player or has asked to, whom the player has asked, and who is blocked.
    Followers(Followers),
    /// The match's id, for the other players to confirm.
    MatchStarted(String),
    /// Whether the match counts.
    Verdict(Verdict),
    /// The player's own stats.
    Stats(Stats),
}

/// A way to the host that has carried a datagram there and back.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Path {
    /// Where the game sends its own datagrams.
    pub address: SocketAddr,
    /// Whether `address` is the service's relay rather than the host.
    pub relayed: bool,
}
