//! The JSON of the service's routes, for both ends. Each type names its route.
//!
//! A route with nothing to say answers `{}`. A refusal is a [`Problem`].

use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer, Serialize};
use serde_json::{Number, Value};

/// Ids are positive and fit a signed 32-bit integer. A player's lasts for one session.
pub type PlayerId = u32;
pub type ProfileId = u32;
pub type LobbyId = u32;
pub type GameId = u32;

/// The longest that `GET /v1/events` waits, in seconds.
pub const MAX_WAIT_SECONDS: u64 = 25;

macro_rules! json {
    ($($item:item)*) => {$(
        #[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
        #[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
        $item
    )*};
}

json! {
    pub struct Done {}

    pub struct Problem {
        /// A word for programs, such as `lobby_full`.
        pub error: String,
        /// The cause, for a person.
        pub message: String,
    }

    /// `POST /v1/profiles`
    pub struct Credentials {
        pub login: String,
        pub password: String,
    }

    pub struct NewProfile {
        pub profile_id: ProfileId,
    }

    /// `PUT /v1/profile/password`
    pub struct PasswordChange {
        pub current: String,
        pub new: String,
    }

    /// `POST /v1/profile/delete`
    pub struct Password {
        pub password: String,
    }

    /// `POST /v1/sessions`. A guest has neither `login` nor `password`.
    pub struct SignIn {
        pub title: String,
        pub name: String,
        pub login: Option<String>,
        pub password: Option<String>,
    }

    pub struct Session {
        pub token: String,
        pub player_id: PlayerId,
        pub profile_id: Option<ProfileId>,
        /// 32 hex digits, for registering the game's socket.
        pub nat_key: String,
        pub nat_host: String,
        pub nat_port: u16,
        pub motd: String,
    }

    /// `GET /v1/lobbies`
    pub struct Lobbies {
        pub lobbies: Vec<Lobby>,
    }

    pub struct Lobby {
        pub id: LobbyId,
        pub name: String,
        pub players: u32,
        pub games: u32,
        pub max_players: u32,
        pub max_games: u32,
        /// Both bounds are inclusive.
        pub min_rating: u32,
        pub max_rating: u32,
        /// Only chosen profiles may host in an official lobby.
        pub official: bool,
    }

    /// `POST /v1/lobby/join`. Joining the same lobby again only lists its players, as a `resync` needs.
    pub struct JoinLobby {
        pub lobby: LobbyId,
    }

    pub struct Players {
        pub players: Vec<Player>,
    }

    pub struct Player {
        pub id: PlayerId,
        pub name: String,
        pub rating: u32,
        pub profile_id: Option<ProfileId>,
    }

    /// `POST /v1/lobby/chat`
    pub struct Chat {
        pub text: String,
    }

    /// `POST /v1/games`, repeated every 15 s.
    pub struct GameReport {
        pub name: String,
        pub mode: String,
        pub level: String,
        pub max_players: u32,
        /// The game socket's address on its own network: `ip:port`, or just `ip`.
        pub local_address: Option<String>,
        /// Keeps the host's address from everybody.
        #[serde(default)]
        pub relay_only: bool,
        /// Who is playing, the host included. The host alone, if left out.
        #[serde(default)]
        pub players: Vec<ReportedPlayer>,
        /// The title's own keys, each a number or text. Others are ignored.
        #[serde(flatten)]
        pub keys: BTreeMap<String, Value>,
    }

    pub struct ReportedPlayer {
        pub name: String,
        /// Lets the service fill in their rating.
        pub player_id: Option<PlayerId>,
    }

    pub struct HostedGame {
        pub id: GameId,
    }

    /// `GET /v1/lobby/games`
    pub struct Games {
        pub games: Vec<Game>,
    }

    pub struct Game {
        pub id: GameId,
        pub name: String,
        pub mode: String,
        pub level: String,
        pub max_players: u32,
        /// Whether the host has a profile.
        pub ranked: bool,
        pub players: Vec<GamePlayer>,
        #[serde(flatten)]
        pub keys: BTreeMap<String, Value>,
    }

    pub struct GamePlayer {
        pub name: String,
        pub rating: u32,
    }

    /// `POST /v1/games/{id}/join`
    #[derive(Default)]
    pub struct JoinGame {
        pub local_address: Option<String>,
        /// Keeps the joiner's address from the host, and the host's from the joiner.
        #[serde(default)]
        pub relay_only: bool,
    }

    /// How to reach the other side of a join. Each address is `host:port`.
    pub struct Introduction {
        /// 32 hex digits.
        pub nonce: String,
        pub addresses: Vec<String>,
        /// `null` if the relay has no room.
        pub relay: Option<String>,
    }

    /// `PUT /v1/presence`: the game that the player is in, for their homies. `null` is none.
    pub struct Presence {
        pub game: Option<GameId>,
        #[serde(default)]
        pub observing: bool,
    }

    /// `GET /v1/homies`; `PUT` and `DELETE /v1/homies/{profile_id}`
    pub struct Homies {
        pub homies: Vec<Homie>,
    }

    pub struct Homie {
        pub profile_id: ProfileId,
        pub name: String,
        pub status: Status,
        /// To join it, join `lobby` first.
        pub game: Option<GameId>,
        pub game_name: Option<String>,
        pub lobby: Option<LobbyId>,
        pub lobby_name: Option<String>,
    }

    #[derive(Copy, Eq)]
    #[serde(rename_all = "snake_case")]
    pub enum Status {
        Offline,
        Online,
        Chatting,
        Hosting,
        Playing,
        Observing,
    }

    /// `GET /v1/events?after=N&wait=S`
    pub struct Events {
        pub events: Vec<Event>,
        /// The `after` of the following call.
        pub next: u64,
    }

    #[serde(tag = "type", rename_all = "snake_case")]
    pub enum Event {
        PlayerJoined(Player),
        PlayerLeft { id: PlayerId, name: String },
        /// A moderator's line has the `player_id` 0.
        Chat { player_id: PlayerId, name: String, text: String },
        HomieStatus(Homie),
        /// Somebody is joining the hosted game.
        NatRequest {
            player_id: PlayerId,
            name: String,
            nonce: String,
            addresses: Vec<String>,
            relay: Option<String>,
        },
        /// The node whose NAT port the session used is gone. Register with this one from now on.
        NatMoved { nat_host: String, nat_port: u16 },
        /// Events were lost. Reload the lobby and the homies.
        Resync,
        /// A type that a later version of the service has added.
        #[serde(other)]
        Unknown,
    }

    /// `POST /v1/matches`
    pub struct StartMatch {
        pub level: String,
        pub mode: String,
    }

    pub struct Match {
        /// Unguessable text of at most 32 bytes, for `POST /v1/matches/{id}/confirm`.
        pub id: String,
    }

    /// `POST /v1/matches/{id}/results`
    pub struct Results {
        #[serde(default)]
        pub cheats: bool,
        pub players: Vec<Score>,
    }

    pub struct Score {
        pub player_id: PlayerId,
        #[serde(deserialize_with = "points")]
        pub score: u64,
        #[serde(deserialize_with = "points")]
        pub combo: u64,
    }

    pub struct Verdict {
        pub ranked: bool,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub reason: Option<String>,
    }

    /// `GET /v1/stats`
    pub struct Stats {
        pub rating: u32,
        pub rank: u32,
        pub games: u32,
        /// One for each ranked level, in the title's order.
        pub levels: Vec<LevelStats>,
    }

    pub struct LevelStats {
        pub level: String,
        pub score: u32,
        pub combo: u32,
    }
}

/// A game's counter that has wrapped below zero must not cost the other players their match.
fn points<'de, D: Deserializer<'de>>(json: D) -> Result<u64, D::Error> {
    let number = Number::deserialize(json)?;
    Ok(number.as_u64().unwrap_or_else(|| number.as_f64().unwrap_or(0.0) as u64))
}
