//! What lasts for one sign-in, and the chores that follow from it: repeating the host's report,
//! refreshing the list of games, and reloading after lost events.

use std::net::{IpAddr, SocketAddr};
use std::time::{Duration, Instant};

use super::{Admission, RETRY_INTERVAL};
use crate::api::{Game, GameReport, JoinGame, LobbyId};
use crate::traversal::Traversal;
use crate::{Error, Event, Reply, Request};

const REPORT_INTERVAL: Duration = Duration::from_secs(15);
const LIST_INTERVAL: Duration = Duration::from_secs(3);

#[derive(Debug)]
pub struct SignedIn {
    pub token: String,
    pub traversal: Traversal,
    /// When the present run of failed polls began.
    pub failing_since: Option<Instant>,
    local_ip: Option<IpAddr>,
    has_profile: bool,
    lobby: Option<LobbyId>,
    /// The hosted game, and when to report it next.
    report: Option<(GameReport, Instant)>,
    /// The list as the game last heard it.
    games: Option<Vec<Game>>,
    list_not_before: Option<Instant>,
    players_due: Option<Instant>,
    homies_due: Option<Instant>,
    followers_due: Option<Instant>,
}

impl SignedIn {
    pub fn new(admission: &Admission) -> Self {
        Self {
            token: admission.token.clone(),
            traversal: Traversal::new(admission.nat_address, admission.nat_key),
            failing_since: None,
            local_ip: admission.local_ip,
            has_profile: admission.profile_id.is_some(),
            lobby: None,
            report: None,
            games: None,
            list_not_before: None,
            players_due: None,
            homies_due: None,
            followers_due: None,
        }
    }

    pub fn is_hosting(&self) -> bool {
        self.report.is_some()
    }

    pub fn forget_games(&mut self) {
        (self.games, self.list_not_before) = (None, None);
    }

    pub fn resync(&mut self, now: Instant) {
        self.players_due = Some(now);
        self.homies_due = self.has_profile.then_some(now);
        self.followers_due = self.homies_due;
    }

    pub fn add_local_address(&self, request: &mut Request, port: u16) {
        if let Request::Host(GameReport {
            local_address: address @ None, relay_only: false, ..
        })
        | Request::JoinGame(_, JoinGame { local_address: address @ None, relay_only: false }) =
            request
        {
            *address = self.local_ip.map(|ip| SocketAddr::new(ip, port).to_string());
        }
    }

    /// Follows a request of the game's that has succeeded.
    pub fn note(&mut self, request: Request, now: Instant) {
        match request {
            Request::JoinLobby(lobby) => {
                (self.lobby, self.players_due) = (Some(lobby), None);
                self.forget_games();
            }
            Request::LeaveLobby => self.lobby = None,
            Request::Host(report) => self.report = Some((report, now + REPORT_INTERVAL)),
            Request::StopHosting => self.report = None,
            _ => {}
        }
    }

    /// Returns the most urgent chore that is due.
    pub fn chore(&self, watching: bool, now: Instant) -> Option<Request> {
        let is_due = |time: Instant| time <= now;
        match (&self.report, self.lobby) {
            (Some((report, due)), _) if is_due(*due) => Some(Request::Host(report.clone())),
            (_, Some(id)) if self.players_due.is_some_and(is_due) => Some(Request::JoinLobby(id)),
            _ if self.homies_due.is_some_and(is_due) => Some(Request::Homies),
            _ if self.followers_due.is_some_and(is_due) => Some(Request::Followers),
            (_, Some(_)) if watching && self.list_not_before.is_none_or(is_due) => {
                Some(Request::Games)
            }
            _ => None,
        }
    }

    pub fn chore_done(&mut self, chore: &Request, reply: Reply, now: Instant) -> Option<Event> {
        self.reschedule(chore, None, now);
        match reply {
            Reply::Players(players) => Some(Event::Players(players)),
            Reply::Homies(homies) => Some(Event::Homies(homies)),
            Reply::Followers(lists) => Some(Event::Followers(lists)),
            Reply::Games(games) if self.games.as_ref() != Some(&games) => {
                self.games = Some(games.clone());
                Some(Event::Games(games))
            }
            _ => None,
        }
    }

    pub fn chore_failed(&mut self, chore: &Request, error: Error, now: Instant) -> Option<Event> {
        if matches!(chore, Request::Host(_)) && !error.may_pass() {
            self.report = None;
            return Some(Event::Unlisted(error));
        }
        self.reschedule(chore, error.may_pass().then_some(now + RETRY_INTERVAL), now);
        None
    }

    /// Sets the time of the next chore from this one's end, so that a slow link still has room for
    /// the game's requests.
    fn reschedule(&mut self, chore: &Request, retry: Option<Instant>, now: Instant) {
        match (chore, &mut self.report) {
            (Request::Host(_), Some((_, due))) => *due = retry.unwrap_or(now + REPORT_INTERVAL),
            (Request::Games, _) => self.list_not_before = Some(now + LIST_INTERVAL),
            (Request::JoinLobby(_), _) => self.players_due = retry,
            (Request::Homies, _) => self.homies_due = retry,
            (Request::Followers, _) => self.followers_due = retry,
            _ => {}
        }
    }
}
