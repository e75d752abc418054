//! What players send and get. These types are the arguments and answers of the service's calls, and
//! the JSON of `/v1` at both ends. Each type names its route.
//!
//! A route with nothing to say answers `{}`. A refusal is a [`Problem`].

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;

/// Names a player until they sign out. Every id is positive, and fits a signed 32-bit integer.
pub type PlayerId = u32;
/// Names a profile for good, in every title.
pub type ProfileId = u32;
/// Names a lobby. The title's file sets it.
pub type LobbyId = u32;
/// Names a game for as long as it is listed.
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

    /// The body of `POST /v1/profiles`.
    pub struct Credentials {
        /// A login has up to 254 letters, digits and `. - _ @ +`. It is unique, in any letter case.
        pub login: String,
        /// A password has 1 to 256 bytes.
        pub password: String,
    }

    /// The answer to `POST /v1/profiles`. Signing in is a separate step.
    pub struct NewProfile {
        /// The id that other players add as a homie.
        pub profile_id: ProfileId,
    }

    /// The body of `PUT /v1/profile/password`.
    pub struct PasswordChange {
        /// The password until now.
        pub current: String,
        /// A password has 1 to 256 bytes.
        pub new: String,
    }

    /// The answer to `PUT /v1/profile/password`.
    pub struct PasswordChanged {
        /// This takes the place of the device's key, since a new password ends every earlier one.
        pub device_key: Option<String>,
    }

    /// The body of `POST /v1/profile/delete`.
    pub struct Password {
        /// The profile's password, since a token alone may not delete it.
        pub password: String,
    }

    /// Who is signing in. A guest has neither `login` nor `password`.
    pub struct SignIn {
        /// The game's id at this service, such as `thug`.
        pub title: String,
        /// The name that other players see. The title limits its length and characters.
        pub name: String,
        /// A profile's login. The profile's earlier session in this title ends.
        pub login: Option<String>,
        /// The password that goes with `login`.
        pub password: Option<String>,
    }

    /// The body of `POST /v1/sessions`.
    pub struct SignInRequest {
        /// Who is signing in.
        #[serde(flatten)]
        pub sign_in: SignIn,
        /// The key from this login's last sign-in on this device. With it, other people's guesses do
        /// not lock the player out. One that is not valid is ignored.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub device_key: Option<String>,
    }

    /// The answer to `POST /v1/sessions`. A session ends after 60 s without a poll of `/v1/events`.
    #[cfg_attr(feature = "openapi", schema(as = Session))]
    pub struct SignedIn {
        /// Send this as `Authorization: Bearer` with every later request.
        pub token: String,
        /// The player's id, which lasts for this session.
        pub player_id: PlayerId,
        /// The player's profile, or `null` for a guest.
        pub profile_id: Option<ProfileId>,
        /// Keep it for this login's next sign-in. It is no substitute for the password. `null` for a
        /// guest.
        pub device_key: Option<String>,
        /// The 32 hex digits with which to register the game's socket.
        pub nat_key: String,
        /// The name or address at which to register the game's socket.
        pub nat_host: String,
        /// The UDP port there.
        pub nat_port: u16,
        /// The message of the day.
        pub motd: String,
    }

    /// The answer to `GET /v1/lobbies`.
    pub struct Lobbies {
        /// All of the title's lobbies, by id.
        pub lobbies: Vec<Lobby>,
    }

    /// A chat room with a list of games.
    pub struct Lobby {
        /// The id to send to `POST /v1/lobby/join`.
        pub id: LobbyId,
        /// Its name in the game's menu.
        pub name: String,
        /// How many players are in it now.
        pub players: u32,
        /// How many games are listed in it now.
        pub games: u32,
        /// Beyond this, a join is refused with `lobby_full`.
        pub max_players: u32,
        /// Beyond this, hosting is refused with `too_many_games`.
        pub max_games: u32,
        /// The lowest rating that may enter.
        pub min_rating: u32,
        /// The highest rating that may enter. Others are refused with `rating_out_of_range`.
        pub max_rating: u32,
        /// Only chosen profiles may host in an official lobby.
        pub official: bool,
    }

    /// The body of `POST /v1/lobby/join`. Joining again only lists the players, as a `resync` needs.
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
        /// Their id, which lasts for their session.
        pub id: PlayerId,
        /// The name that they signed in with. It need not be unique.
        pub name: String,
        /// Their rating, which is 0 for a guest.
        pub rating: u32,
        /// The id by which to add them as a homie, or `null` for a guest.
        pub profile_id: Option<ProfileId>,
    }

    /// The body of `POST /v1/lobby/chat`.
    pub struct Chat {
        /// The title limits its length. Characters that the game cannot show become `?`.
        pub text: String,
    }

    /// The body of `POST /v1/games`, which the host repeats every 15 s.
    pub struct GameReport {
        /// The name that the list of games shows.
        pub name: String,
        /// The game's own word for its rules.
        pub mode: String,
        /// The game's own word for its map.
        pub level: String,
        /// How many can play, the host included. The title sets the range.
        pub max_players: u32,
        /// The game socket's address on its own network: `ip:port`, or just `ip`.
        pub local_address: Option<String>,
        /// If true, nobody is told the host's address.
        #[serde(default)]
        pub relay_only: bool,
        /// Who is playing, the host included. If it is left out, the host is alone.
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
        /// Their id, which lets the service fill in their rating.
        pub player_id: Option<PlayerId>,
    }

    /// The answer to `POST /v1/games`.
    pub struct HostedGame {
        /// The game's id, which stays the same for as long as the game is listed.
        pub id: GameId,
    }

    /// The answer to `GET /v1/lobby/games`.
    pub struct Games {
        /// The games of the caller's lobby.
        pub games: Vec<Game>,
    }

    /// A hosted game, as its host last reported it. It never holds an address.
    pub struct Game {
        /// The id to put in `POST /v1/games/{id}/join`.
        pub id: GameId,
        /// The name that the host chose.
        pub name: String,
        /// The game's own word for its rules.
        pub mode: String,
        /// The game's own word for its map.
        pub level: String,
        /// How many can play, the host included.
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
        /// Their name, as the host reported it.
        pub name: String,
        /// Their rating. It is 0 for a guest, and for a player whom the host has not identified.
        pub rating: u32,
    }

    /// The body of `POST /v1/games/{id}/join`.
    #[derive(Default)]
    pub struct JoinGame {
        /// The game socket's address on its own network: `ip:port`, or just `ip`.
        pub local_address: Option<String>,
        /// If true, neither the joiner nor the host is told the other's address.
        #[serde(default)]
        pub relay_only: bool,
    }

    /// How to reach the other side of a join. Each address is `host:port`.
    pub struct Introduction {
        /// The 32 hex digits that both sides' punches carry.
        pub nonce: String,
        /// Where to punch: the public address, and behind the same router the private one. It is
        /// empty with `relay_only`.
        pub addresses: Vec<String>,
        /// Where the relay is, or `null` if it has no room.
        pub relay: Option<String>,
    }

    /// The body of `PUT /v1/presence`, which tells the player's homies what game the player is in.
    pub struct Presence {
        /// The id of a listed game, or `null` for none.
        pub game: Option<GameId>,
        /// Whether the player only watches it.
        #[serde(default)]
        pub observing: bool,
    }

    /// The answer to `GET /v1/homies`, and to `PUT` and `DELETE /v1/homies/{profile_id}`.
    pub struct Homies {
        /// The whole list, offline ones included. One who has been asked is not on it until they
        /// accept.
        pub homies: Vec<Homie>,
    }

    /// A friend, and where they are.
    pub struct Homie {
        /// The id that names them in `/v1/homies/{profile_id}`.
        pub profile_id: ProfileId,
        /// The name that they last played under in this title, or else `#` and their profile id.
        pub name: String,
        /// What they are doing.
        pub status: Status,
        /// The game that they are in. To join it, join `lobby` first.
        pub game: Option<GameId>,
        /// The game's name, which is `null` whenever `game` is.
        pub game_name: Option<String>,
        /// Their game's lobby, or else the one that they are in, or else `null`.
        pub lobby: Option<LobbyId>,
        /// The lobby's name, which is `null` whenever `lobby` is.
        pub lobby_name: Option<String>,
    }

    /// The answer to `GET /v1/followers`, and to `PUT` and `DELETE` of `/v1/followers/{profile_id}` and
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
        /// The id that names them in the routes.
        pub profile_id: ProfileId,
        /// The name that they last played under in this title, or else `#` and their profile id.
        pub name: String,
    }

    /// What a homie is doing. One who is `online` is in no lobby, and one who is `chatting` is in no
    /// game.
    #[derive(Copy, Eq)]
    #[serde(rename_all = "snake_case")]
    pub enum Status {
        /// They are not signed in to this title.
        Offline,
        /// They are signed in, and in no lobby or game.
        Online,
        /// They are in a lobby, and in no game.
        Chatting,
        /// They host a listed game.
        Hosting,
        /// They play in another's game.
        Playing,
        /// They watch another's game.
        Observing,
    }

    /// The answer to `GET /v1/events?after=N&wait=S`.
    pub struct Events {
        /// Up to 256 events, oldest first. There may be none, as when the wait has run out.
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
            /// Their id, as in `player_joined`.
            id: PlayerId,
            /// The name that they signed in with.
            name: String,
        },
        /// Somebody has spoken in the lobby. A moderator's line has the `player_id` 0.
        Chat {
            /// Who said it. The sender gets their own lines too.
            player_id: PlayerId,
            /// The speaker's name, or `Moderator`.
            name: String,
            /// The line, with `?` for what the title cannot show.
            text: String,
        },
        /// A homie was added, or is somewhere else now.
        HomieStatus(Homie),
        /// A homie has left the list without the player removing them.
        HomieRemoved {
            /// Their id, as in `homie_status`.
            profile_id: ProfileId,
        },
        /// Somebody would like the player as a homie. It comes again at each sign-in until it is
        /// answered.
        HomieRequest(Contact),
        /// Somebody has the player as a homie, without the player having answered a request.
        NewFollower(Contact),
        /// Somebody is joining the hosted game.
        NatRequest {
            /// The joiner's id.
            player_id: PlayerId,
            /// The name that the joiner signed in with.
            name: String,
            /// The 32 hex digits that both sides' punches carry.
            nonce: String,
            /// Where to punch, each as `host:port`. It is empty with `relay_only`.
            addresses: Vec<String>,
            /// Where the relay is, as `host:port`, or `null` if it has no room.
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

    /// The body of `POST /v1/matches`.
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

    /// The body of `POST /v1/matches/{id}/results`.
    pub struct Results {
        /// If true, the match does not count.
        #[serde(default)]
        pub cheats: bool,
        /// Up to 1024 results. Guests, and players who did not confirm the match, are ignored.
        pub players: Vec<Score>,
    }

    /// One player's result. A negative number counts as 0.
    pub struct Score {
        /// The id under which the player confirmed the match.
        pub player_id: PlayerId,
        /// A number for each of the title's measures, which is cut to that measure's cap.
        #[serde(flatten)]
        pub points: BTreeMap<String, Value>,
    }

    /// The answer to a match's results. A repeated report gets the same one.
    pub struct Verdict {
        /// Whether the match counts towards ratings.
        pub ranked: bool,
        /// Why it does not, for a person.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub reason: Option<String>,
    }

    /// The answer to `GET /v1/stats`.
    pub struct Stats {
        /// The rating is relative to the records, so it falls when another player sets one. A guest's
        /// is 0.
        pub rating: u32,
        /// The rating divided by the title's `per_rank`. Higher is better.
        pub rank: u32,
        /// How many ranked matches have counted.
        pub games: u32,
        /// The player's bests on each ranked level, in the title's order.
        pub levels: Vec<LevelStats>,
    }

    /// The player's bests on one level, of all time.
    pub struct LevelStats {
        /// The level's id in the title.
        pub level: String,
        /// Their best in each of the title's measures, or 0 if they have not played there.
        #[serde(flatten)]
        pub points: BTreeMap<String, u32>,
    }
}
