//! One title's live state: who is signed in, where they are, and what waits for them.
//!
//! Each node of a cluster has a copy, and makes the same changes to it in the same order. So what a
//! change does must depend neither on a hash map's order nor on the ratings or the polls, which
//! each node has to itself.

mod games;
mod homies;
mod joins;
mod lobbies;
mod mailbox;
mod matches;
mod moderation;
mod ports;
mod sessions;
mod snapshot;

use std::collections::{BTreeMap, BTreeSet, HashMap, VecDeque};
use std::net::IpAddr;
use std::time::Duration;

pub use self::joins::{Meeting, is_private};
pub use self::mailbox::Ticket;
pub use self::matches::{Finish, Played, Report};
pub use self::moderation::{ChatLine, Counts, PlayerView};
pub use self::ports::NatPort;
pub use self::sessions::{Crowd, Newcomer, Profile};
use crate::api::{GameId, LobbyId, PlayerId, ProfileId};
use crate::nat::Key;
use crate::ratings::Book;
use crate::title::{MAX_NUMBER, Title};

/// One title's sessions, lobbies, games and matches. Each `now` counts from one moment of the caller's
/// choice.
#[derive(Debug)]
pub struct Hub {
    title: Title,
    /// The ratings, which the caller fills from its store.
    pub book: Book,
    /// The message of the day, at first the title's.
    pub motd: String,
    sessions: HashMap<PlayerId, sessions::Session>,
    by_token: HashMap<Key, PlayerId>,
    by_nat_key: HashMap<Key, PlayerId>,
    by_profile: HashMap<ProfileId, PlayerId>,
    per_crowd: HashMap<Crowd, usize>,
    /// Why recent sessions ended, for their next request.
    farewells: HashMap<Key, sessions::Farewell>,
    /// Until when new guests from each neighbourhood are muted.
    guest_mutes: HashMap<IpAddr, Duration>,
    lobbies: BTreeMap<LobbyId, lobbies::Lobby>,
    games: HashMap<GameId, games::Game>,
    /// Who says that they are in which game.
    attendance: BTreeSet<(GameId, PlayerId)>,
    /// For each profile, the signed-in players who have it as a homie.
    watchers: HashMap<ProfileId, BTreeSet<PlayerId>>,
    matches: HashMap<Key, matches::Match>,
    recent_chat: VecDeque<ChatLine>,
    /// With the time of each one's last offer. Empty outside a cluster.
    ports: Vec<(NatPort, Duration)>,
    last_id: u32,
}

impl Hub {
    /// With nobody signed in, and no ratings.
    pub fn new(title: Title) -> Self {
        Self {
            book: Book::new(title.ranking.clone()),
            motd: title.motd.clone(),
            lobbies: title
                .lobbies
                .iter()
                .map(|rules| (rules.id, lobbies::Lobby::new(rules.clone())))
                .collect(),
            title,
            sessions: HashMap::new(),
            by_token: HashMap::new(),
            by_nat_key: HashMap::new(),
            by_profile: HashMap::new(),
            per_crowd: HashMap::new(),
            farewells: HashMap::new(),
            guest_mutes: HashMap::new(),
            games: HashMap::new(),
            attendance: BTreeSet::new(),
            watchers: HashMap::new(),
            matches: HashMap::new(),
            recent_chat: VecDeque::new(),
            ports: Vec::new(),
            last_id: 0,
        }
    }

    /// The rules in force, which [`Hub::retitle`] changes.
    pub fn title(&self) -> &Title {
        &self.title
    }

    /// Changes the rules. Sessions go on, and those in a lobby that is no more get a `resync`.
    pub fn retitle(&mut self, title: Title) {
        let is_kept = |id: &LobbyId| title.lobbies.iter().any(|rules| rules.id == *id);
        for closed in self.lobbies.keys().copied().filter(|id| !is_kept(id)).collect::<Vec<_>>() {
            self.close_lobby(closed);
        }
        for rules in &title.lobbies {
            let lobby = self.lobbies.entry(rules.id);
            lobby.or_insert_with(|| lobbies::Lobby::new(rules.clone())).rules.clone_from(rules);
        }
        self.title = title;
    }

    /// Ends whatever has been silent for too long. Call it about once a second.
    pub fn expire(&mut self, now: Duration) {
        self.expire_games(now);
        self.expire_sessions(now);
        self.expire_chat(now);
        self.guest_mutes.retain(|_, until| now < *until);
    }

    /// For a player or a game.
    fn new_id(&mut self) -> u32 {
        loop {
            self.last_id = self.last_id % MAX_NUMBER + 1;
            if !self.sessions.contains_key(&self.last_id) && !self.games.contains_key(&self.last_id)
            {
                return self.last_id;
            }
        }
    }
}
