//! The JSON of the service's routes, for both ends. Each type names its route.
//!
//! A route with nothing to say answers `{}`. A refusal is a [`Problem`].

use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer, Serialize};
use serde_json::{Number, Value};

/// Ids are positive and fit a signed 32-bit integer. A player's lasts for one session.
pub type PlayerId = u32;
/// Lasts for good, in every title.
pub type ProfileId = u32;
/// Set by the title.
pub type LobbyId = u32;
/// Lasts for as long as the game is listed.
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
    /// The answer of a route that has nothing to say.
    pub struct Done {}

    /// The body of every refusal.
    pub struct Problem {
        /// A word for programs, such as `lobby_full`.
        pub error: String,
        /// The cause, for a person.
        pub message: String,
    }

    /// `POST /v1/profiles`
    pub struct Credentials {
        /// Up to 254 letters, digits and `. - _ @ +`. Unique, in any letter case.
        pub login: String,
        /// 1 to 256 bytes.
        pub password: String,
    }

    /// The answer to `POST /v1/profiles`. Signing in is a separate step.
    pub struct NewProfile {
        /// What other players add as a homie.
        pub profile_id: ProfileId,
    }

    /// `PUT /v1/profile/password`
    pub struct PasswordChange {
        /// The password until now.
        pub current: String,
        /// 1 to 256 bytes.
        pub new: String,
    }

    /// The answer to `PUT /v1/profile/password`.
    pub struct PasswordChanged {
        /// Takes the place of this device's key, since a new password ends every earlier one.
        pub device_key: Option<String>,
    }

    /// `POST /v1/profile/delete`
    pub struct Password {
        /// The profile's own, since a session alone may not delete it.
        pub password: String,
    }

    /// Who is signing in. A guest has neither `login` nor `password`.
    pub struct SignIn {
        /// The game's id at this service, such as `thug`.
        pub title: String,
        /// What other players see. The title limits its length and characters.
        pub name: String,
        /// A profile's. Its earlier session in this title ends.
        pub login: Option<String>,
        /// Goes with `login`.
        pub password: Option<String>,
    }

    /// `POST /v1/sessions`
    pub struct NewSession {
        /// Who is signing in.
        #[serde(flatten)]
        pub sign_in: SignIn,
        /// From this login's last sign-in on this device. With it, other people's wrong passwords do
        /// not lock the player out. One that is not valid is ignored.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub device_key: Option<String>,
    }

    /// The answer to `POST /v1/sessions`. A session ends after 60 s without a poll of `/v1/events`.
    pub struct Session {
        /// For `Authorization: Bearer` on every later request.
        pub token: String,
        /// Lasts for this session.
        pub player_id: PlayerId,
        /// `null` for a guest.
        pub profile_id: Option<ProfileId>,
        /// Keep it for this login's next sign-in. It is no substitute for the password. `null` for a
        /// guest.
        pub device_key: Option<String>,
        /// 32 hex digits, for registering the game's socket.
        pub nat_key: String,
        /// The name or address at which to register the game's socket.
        pub nat_host: String,
        /// The UDP port there.
        pub nat_port: u16,
        /// The message of the day.
        pub motd: String,
    }

    /// `GET /v1/lobbies`
    pub struct Lobbies {
        /// All of the title's, by id.
        pub lobbies: Vec<Lobby>,
    }

    /// A chat room with a list of games.
    pub struct Lobby {
        /// For `POST /v1/lobby/join`.
        pub id: LobbyId,
        /// For the game's menu.
        pub name: String,
        /// How many are in it now.
        pub players: u32,
        /// How many are listed in it now.
        pub games: u32,
        /// Beyond this, a join is refused with `lobby_full`.
        pub max_players: u32,
        /// Beyond this, hosting is refused with `too_many_games`.
        pub max_games: u32,
        /// Both bounds are inclusive.
        pub min_rating: u32,
        /// A join from outside the bounds is refused with `rating_out_of_range`.
        pub max_rating: u32,
        /// Only chosen profiles may host in an official lobby.
        pub official: bool,
    }

    /// `POST /v1/lobby/join`. Joining the same lobby again only lists its players, as a `resync` needs.
    pub struct JoinLobby {
        /// An id from `GET /v1/lobbies`. The player leaves the lobby that they were in.
        pub lobby: LobbyId,
    }

    /// The answer to `POST /v1/lobby/join`.
    pub struct Players {
        /// Everybody in the lobby, the caller included.
        pub players: Vec<Player>,
    }

    /// Somebody in a lobby.
    pub struct Player {
        /// Lasts for their session.
        pub id: PlayerId,
        /// The one that they signed in with. It need not be unique.
        pub name: String,
        /// 0 for a guest.
        pub rating: u32,
        /// For adding them as a homie. `null` for a guest.
        pub profile_id: Option<ProfileId>,
    }

    /// `POST /v1/lobby/chat`
    pub struct Chat {
        /// The title limits its length. Characters that the game cannot show become `?`.
        pub text: String,
    }

    /// `POST /v1/games`, repeated every 15 s.
    pub struct GameReport {
        /// What the list of games shows.
        pub name: String,
        /// The game's own word for its rules.
        pub mode: String,
        /// The game's own word for its map.
        pub level: String,
        /// The host included. The title sets its range.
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

    /// Somebody in a hosted game, by the host's word.
    pub struct ReportedPlayer {
        /// A rating is shown only if this is the name that they signed in with.
        pub name: String,
        /// Lets the service fill in their rating.
        pub player_id: Option<PlayerId>,
    }

    /// The answer to `POST /v1/games`.
    pub struct HostedGame {
        /// Stays the same for as long as the game is listed.
        pub id: GameId,
    }

    /// `GET /v1/lobby/games`
    pub struct Games {
        /// Those of the caller's lobby.
        pub games: Vec<Game>,
    }

    /// A hosted game, as its host last reported it. It never holds an address.
    pub struct Game {
        /// For `POST /v1/games/{id}/join`.
        pub id: GameId,
        /// Chosen by the host.
        pub name: String,
        /// The game's own word for its rules.
        pub mode: String,
        /// The game's own word for its map.
        pub level: String,
        /// The host included.
        pub max_players: u32,
        /// Whether the host has a profile.
        pub ranked: bool,
        /// Who is playing, by the host's word.
        pub players: Vec<GamePlayer>,
        /// Every key of the title, as reported or by default.
        #[serde(flatten)]
        pub keys: BTreeMap<String, Value>,
    }

    /// Somebody in a listed game.
    pub struct GamePlayer {
        /// As the host reported it.
        pub name: String,
        /// 0 for a guest, and for a player whom the host has not identified.
        pub rating: u32,
    }

    /// `POST /v1/games/{id}/join`
    #[derive(Default)]
    pub struct JoinGame {
        /// The game socket's address on its own network: `ip:port`, or just `ip`.
        pub local_address: Option<String>,
        /// Keeps the joiner's address from the host, and the host's from the joiner.
        #[serde(default)]
        pub relay_only: bool,
    }

    /// How to reach the other side of a join. Each address is `host:port`.
    pub struct Introduction {
        /// 32 hex digits.
        pub nonce: String,
        /// Where to punch: the public one, and behind the same router the private one. Empty with
        /// `relay_only`.
        pub addresses: Vec<String>,
        /// `null` if the relay has no room.
        pub relay: Option<String>,
    }

    /// `PUT /v1/presence`: the game that the player is in, for their homies. `null` is none.
    pub struct Presence {
        /// The id of a listed game.
        pub game: Option<GameId>,
        /// Whether the player only watches it.
        #[serde(default)]
        pub observing: bool,
    }

    /// `GET /v1/homies`; `PUT` and `DELETE /v1/homies/{profile_id}`
    pub struct Homies {
        /// The whole list, offline ones included. One who has been asked is not on it until they accept.
        pub homies: Vec<Homie>,
    }

    /// A friend, and where they are.
    pub struct Homie {
        /// Names them in `/v1/homies/{profile_id}`.
        pub profile_id: ProfileId,
        /// The one that they last played under in this title, or else `#` and their profile id.
        pub name: String,
        /// What they are doing.
        pub status: Status,
        /// To join it, join `lobby` first.
        pub game: Option<GameId>,
        /// `null` whenever `game` is.
        pub game_name: Option<String>,
        /// That of their game, or else the one that they are in, or else `null`.
        pub lobby: Option<LobbyId>,
        /// `null` whenever `lobby` is.
        pub lobby_name: Option<String>,
    }

    /// `GET /v1/followers`; `PUT` and `DELETE` of `/v1/followers/{profile_id}` and
    /// `/v1/blocks/{profile_id}`. Each list is by profile id.
    pub struct Followers {
        /// Those who have the caller as a homie, and see where the caller is.
        pub followers: Vec<Contact>,
        /// Those who would like to, and wait for the caller's answer.
        pub requests: Vec<Contact>,
        /// Those whose answer the caller waits for.
        pub asked: Vec<Contact>,
        /// Those whom the caller has blocked, in any title.
        pub blocked: Vec<Contact>,
    }

    /// Another profile, with nothing on where they are.
    pub struct Contact {
        /// Names them in the routes.
        pub profile_id: ProfileId,
        /// The one that they last played under in this title, or else `#` and their profile id.
        pub name: String,
    }

    /// What a homie is doing. `online` is in no lobby and no game, and `chatting` in a lobby but no game.
    #[derive(Copy, Eq)]
    #[serde(rename_all = "snake_case")]
    pub enum Status {
        /// Not signed in to this title.
        Offline,
        /// Signed in, and in no lobby or game.
        Online,
        /// In a lobby, and in no game.
        Chatting,
        /// The host of a listed game.
        Hosting,
        /// In another's game.
        Playing,
        /// Watching another's game.
        Observing,
    }

    /// `GET /v1/events?after=N&wait=S`
    pub struct Events {
        /// Oldest first, and 256 at most. Empty if the wait ran out.
        pub events: Vec<Event>,
        /// The `after` of the following call.
        pub next: u64,
    }

    /// News for one session. Ignore a `type` that you do not know.
    #[serde(tag = "type", rename_all = "snake_case")]
    pub enum Event {
        /// Somebody has entered the lobby.
        PlayerJoined(Player),
        /// Somebody has left the lobby.
        PlayerLeft {
            /// As in `player_joined`.
            id: PlayerId,
            /// The one that they signed in with.
            name: String,
        },
        /// A moderator's line has the `player_id` 0.
        Chat {
            /// Who said it. The sender gets their own lines too.
            player_id: PlayerId,
            /// Theirs, or `Moderator`.
            name: String,
            /// With `?` for what the title cannot show.
            text: String,
        },
        /// A homie was added, or is somewhere else now.
        HomieStatus(Homie),
        /// A homie has left the list without the player removing them.
        HomieRemoved {
            /// As in `homie_status`.
            profile_id: ProfileId,
        },
        /// Somebody would like the player as a homie. It comes again at each sign-in until it is answered.
        HomieRequest(Contact),
        /// Somebody has the player as a homie, without the player having answered a request.
        NewFollower(Contact),
        /// Somebody is joining the hosted game.
        NatRequest {
            /// The joiner's.
            player_id: PlayerId,
            /// The one that the joiner signed in with.
            name: String,
            /// 32 hex digits, which both sides' punches carry.
            nonce: String,
            /// Where to punch, each as `host:port`. Empty with `relay_only`.
            addresses: Vec<String>,
            /// As `host:port`, or `null` if the relay has no room.
            relay: Option<String>,
        },
        /// The node whose NAT port the session used is gone. Register with this one from now on.
        NatMoved {
            /// The name or address to register at.
            nat_host: String,
            /// The UDP port there.
            nat_port: u16,
        },
        /// Events were lost. Reload the lobby and the homies.
        Resync,
        /// A type that a later version of the service has added.
        #[serde(other)]
        Unknown,
    }

    /// `POST /v1/matches`
    pub struct StartMatch {
        /// The match can count only if this is one of the title's ranked levels, in any letter case.
        pub level: String,
        /// The game's own word for its rules. It is only recorded.
        pub mode: String,
    }

    /// The answer to `POST /v1/matches`. The host passes the id on to the other players.
    pub struct Match {
        /// Unguessable text of at most 32 bytes, for `POST /v1/matches/{id}/confirm`.
        pub id: String,
    }

    /// `POST /v1/matches/{id}/results`
    pub struct Results {
        /// If true, the match does not count.
        #[serde(default)]
        pub cheats: bool,
        /// Up to 1024. Guests, and players who did not confirm the match, are ignored.
        pub players: Vec<Score>,
    }

    /// One player's result. A negative number counts as 0.
    pub struct Score {
        /// That of the session which confirmed the match.
        pub player_id: PlayerId,
        /// Cut to the title's `max_score`.
        #[serde(deserialize_with = "points")]
        pub score: u64,
        /// Their best in the match, cut to the title's `max_combo`.
        #[serde(deserialize_with = "points")]
        pub combo: u64,
    }

    /// The answer to a match's results. A repeated report gets the same one.
    pub struct Verdict {
        /// Whether the match counts towards ratings.
        pub ranked: bool,
        /// Why it does not, for a person.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub reason: Option<String>,
    }

    /// `GET /v1/stats`
    pub struct Stats {
        /// Relative to the records, so it falls when another player sets one. 0 for a guest.
        pub rating: u32,
        /// The rating divided by the title's `per_rank`. Higher is better.
        pub rank: u32,
        /// How many ranked matches have counted.
        pub games: u32,
        /// One for each ranked level, in the title's order.
        pub levels: Vec<LevelStats>,
    }

    /// The player's bests on one level, of all time.
    pub struct LevelStats {
        /// Its id in the title.
        pub level: String,
        /// 0 if they have not played there.
        pub score: u32,
        /// It may be from another match than `score`.
        pub combo: u32,
    }
}

/// A game's counter that has wrapped below zero must not cost the other players their match.
fn points<'de, D: Deserializer<'de>>(json: D) -> Result<u64, D::Error> {
    let number = Number::deserialize(json)?;
    Ok(number.as_u64().unwrap_or_else(|| number.as_f64().unwrap_or(0.0) as u64))
}
