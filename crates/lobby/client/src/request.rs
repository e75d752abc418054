//! Everything that a game can ask of the service, and the route that each takes.

use serde::Serialize;
use ureq::http::Method;

use crate::Error;
use crate::api::{self, GameId, LobbyId, ProfileId};

const MAX_BODY_BYTES: usize = 16 * 1024;
const MAX_MATCH_ID_BYTES: usize = 32;

/// Something that a game asks of the service. Each ends in the [`Reply`](crate::Reply) named here,
/// or else in `Done`.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum Request {
    /// Creates a profile, which needs no sign-in. Ends in `ProfileCreated`.
    CreateProfile(api::Credentials),
    /// Changes the password of the profile that is signed in.
    ChangePassword(api::PasswordChange),
    /// Fetches all that the service stores about the profile. Ends in `ProfileExported`.
    ExportProfile,
    /// Deletes the profile, and signs out.
    DeleteProfile(api::Password),
    /// Signs the player in. Ends in `SignedIn`.
    SignIn(api::SignIn),
    /// Signs the player out, and unlists a hosted game.
    SignOut,
    /// Lists the title's lobbies. Ends in `Lobbies`.
    Lobbies,
    /// Joins a lobby. Ends in `Players`.
    JoinLobby(LobbyId),
    /// Leaves the lobby. A hosted game stays listed.
    LeaveLobby,
    /// Sends a line to the lobby's chat. It comes back as an event.
    Say(String),
    /// Lists the lobby's games once. Ends in `Games`.
    /// [`Client::watch_games`](crate::Client::watch_games) keeps the list fresh.
    Games,
    /// Lists a hosted game. Ends in `Hosting`. The latest report is repeated until `StopHosting`.
    /// The library fills in `local_address` if it is `None`.
    Host(api::GameReport),
    /// Unlists the game at once.
    StopHosting,
    /// Joins a game, and abandons an earlier join. Ends in `Connected`, once the punch has found a
    /// path.
    JoinGame(GameId, api::JoinGame),
    /// Tells homies which game the player is in.
    SetPresence(api::Presence),
    /// Lists the player's homies. Ends in `Homies`.
    Homies,
    /// Adds a homie, and asks for their consent if the title does. Their status follows as an event
    /// once they are a homie.
    AddHomie(ProfileId),
    /// Removes a homie, or withdraws a request. It succeeds if there was neither, too.
    RemoveHomie(ProfileId),
    /// Lists the player's followers and requests. Ends in `Followers`.
    Followers,
    /// Accepts a homie request, so that its sender sees where the player is. Ends in `Followers`.
    AcceptFollower(ProfileId),
    /// Declines a homie request, or removes a follower. They may ask again. Ends in `Followers`.
    RemoveFollower(ProfileId),
    /// Blocks a profile: in every title, neither follows the other any more, or can ask to. Ends in
    /// `Followers`.
    Block(ProfileId),
    /// Lifts a block. Ends in `Followers`.
    Unblock(ProfileId),
    /// Starts a ranked match. Ends in `MatchStarted`, with the id to pass to the other players.
    StartMatch(api::StartMatch),
    /// Confirms that the player is in the match with the id that the host got from `StartMatch`.
    ConfirmMatch(String),
    /// Reports a match's results. Ends in `Verdict`.
    ReportResults(String, api::Results),
    /// Fetches the player's stats. Ends in `Stats`.
    Stats,
}

pub(crate) struct Route {
    pub method: Method,
    pub path: String,
    pub body: Option<Vec<u8>>,
}

impl Route {
    pub fn bare(method: Method, path: &str) -> Self {
        Self { method, path: path.to_owned(), body: None }
    }

    fn json(method: Method, path: &str, body: &impl Serialize) -> Self {
        let body = serde_json::to_vec(body).expect("the API's maps have text keys");
        Self { body: Some(body), ..Self::bare(method, path) }
    }
}

impl Request {
    pub(crate) fn route(&self, device_key: Option<&str>) -> Route {
        use Method as M;
        let nothing = &api::Done {};
        match self {
            Self::CreateProfile(body) => Route::json(M::POST, "profiles", body),
            Self::ChangePassword(body) => Route::json(M::PUT, "profile/password", body),
            Self::ExportProfile => Route::bare(M::GET, "profile"),
            Self::DeleteProfile(body) => Route::json(M::POST, "profile/delete", body),
            Self::SignIn(sign_in) => {
                let (sign_in, device_key) = (sign_in.clone(), device_key.map(str::to_owned));
                Route::json(M::POST, "sessions", &api::SignInRequest { sign_in, device_key })
            }
            Self::SignOut => Route::bare(M::DELETE, "sessions"),
            Self::Lobbies => Route::bare(M::GET, "lobbies"),
            &Self::JoinLobby(lobby) => {
                Route::json(M::POST, "lobby/join", &api::JoinLobby { lobby })
            }
            Self::LeaveLobby => Route::json(M::POST, "lobby/leave", nothing),
            Self::Say(text) => {
                Route::json(M::POST, "lobby/chat", &api::Chat { text: text.clone() })
            }
            Self::Games => Route::bare(M::GET, "lobby/games"),
            Self::Host(body) => Route::json(M::POST, "games", body),
            Self::StopHosting => Route::bare(M::DELETE, "games"),
            Self::JoinGame(id, body) => Route::json(M::POST, &format!("games/{id}/join"), body),
            Self::SetPresence(body) => Route::json(M::PUT, "presence", body),
            Self::Homies => Route::bare(M::GET, "homies"),
            Self::AddHomie(id) => Route::json(M::PUT, &format!("homies/{id}"), nothing),
            Self::RemoveHomie(id) => Route::bare(M::DELETE, &format!("homies/{id}")),
            Self::Followers => Route::bare(M::GET, "followers"),
            Self::AcceptFollower(id) => Route::json(M::PUT, &format!("followers/{id}"), nothing),
            Self::RemoveFollower(id) => Route::bare(M::DELETE, &format!("followers/{id}")),
            Self::Block(id) => Route::json(M::PUT, &format!("blocks/{id}"), nothing),
            Self::Unblock(id) => Route::bare(M::DELETE, &format!("blocks/{id}")),
            Self::StartMatch(body) => Route::json(M::POST, "matches", body),
            Self::ConfirmMatch(id) => {
                Route::json(M::POST, &format!("matches/{id}/confirm"), nothing)
            }
            Self::ReportResults(id, body) => {
                Route::json(M::POST, &format!("matches/{id}/results"), body)
            }
            Self::Stats => Route::bare(M::GET, "stats"),
        }
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        if let Self::ConfirmMatch(id) | Self::ReportResults(id, _) = self {
            // The id comes from another player and goes into a URL, beside our token.
            let is_plain =
                id.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte));
            if !is_plain || !(1..=MAX_MATCH_ID_BYTES).contains(&id.len()) {
                return Err(Error::Invalid("a match id is 1 to 32 letters, digits, - or _"));
            }
        }
        if self.route(None).body.is_some_and(|body| body.len() > MAX_BODY_BYTES) {
            return Err(Error::Invalid("a request is at most 16 KiB of JSON"));
        }
        Ok(())
    }

    pub(crate) fn needs_sign_in(&self) -> bool {
        !matches!(self, Self::CreateProfile(_) | Self::SignIn(_))
    }

    pub(crate) fn carries_password(&self) -> bool {
        match self {
            Self::SignIn(sign_in) => sign_in.password.is_some(),
            _ => matches!(
                self,
                Self::CreateProfile(_) | Self::ChangePassword(_) | Self::DeleteProfile(_)
            ),
        }
    }

    /// Returns whether it does no harm for the service to get this twice.
    pub(crate) fn is_repeatable(&self) -> bool {
        !self.carries_password()
            && !matches!(self, Self::SignIn(_) | Self::Say(_) | Self::StartMatch(_))
    }
}
