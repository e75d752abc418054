//! What a hub holds. All that is serialized here is the same on every node, and is the format of the
//! snapshots that nodes exchange.

use std::collections::{BTreeMap, BTreeSet, HashMap, VecDeque};
use std::net::{IpAddr, SocketAddr};
use std::time::Duration;

use serde::{Deserialize, Serialize, Serializer};

use crate::api::{GameId, GameReport, Homie, LobbyId, PlayerId, Presence, ProfileId};
use crate::api::{StartMatch, Verdict};
use crate::budget::Budget;
use crate::mailbox::Mailbox;
use crate::nat::Key;
use crate::ratings::{Ratings, Stale};
use crate::room::{Keys, Room};
use crate::title::{LobbyRules, MAX_NUMBER, Title};

/// One title's players, lobbies, games and matches. Its times count from a moment of the caller's
/// choice. Equal hubs serialize to equal bytes.
#[derive(Debug, Serialize, Deserialize)]
pub struct Hub {
    pub(super) title: Title,
    /// The message of the day, which is the title's at first.
    pub motd: String,
    #[serde(serialize_with = "by_id")]
    pub(super) players: HashMap<PlayerId, Player>,
    /// Why players were signed out lately, by token, for their next request.
    pub(super) farewells: BTreeMap<Key, Farewell>,
    /// Until when new guests from each neighbourhood are muted.
    pub(super) guest_mutes: BTreeMap<IpAddr, GuestMute>,
    pub(super) lobbies: BTreeMap<LobbyId, Lobby>,
    pub(super) games: BTreeMap<GameId, Game>,
    pub(super) matches: BTreeMap<Key, Match>,
    pub(super) recent_chat: VecDeque<ChatLine>,
    /// Who said those lines, so that leaving spares nobody a mute or a ban.
    #[serde(default)]
    pub(super) authors: BTreeMap<PlayerId, Author>,
    /// The NAT ports on offer. There are none outside a cluster.
    pub(super) ports: Vec<OfferedPort>,
    /// When each node was last heard from.
    pub(super) nodes: BTreeMap<NodeId, Duration>,
    last_id: u32,
    #[serde(skip)]
    pub(super) index: Index,
    /// The ratings, which the caller fills from its store.
    #[serde(skip)]
    pub ratings: Ratings,
    /// The ratings that the caller has yet to read from its store again, oldest first.
    #[serde(skip)]
    pub stale_ratings: Vec<Stale>,
}

/// The tables that follow from the players and the games.
#[derive(Debug, Default)]
pub(super) struct Index {
    pub by_token: HashMap<Key, PlayerId>,
    pub by_nat_key: HashMap<Key, PlayerId>,
    /// Chatters are not in this table.
    pub by_profile: HashMap<ProfileId, PlayerId>,
    pub chatters: BTreeSet<(ProfileId, PlayerId)>,
    pub by_nick: HashMap<ScopedName, PlayerId>,
    /// The likeness of each name that others see.
    pub by_name: BTreeSet<(String, PlayerId)>,
    pub rooms: HashMap<ScopedName, LobbyId>,
    pub group_sizes: HashMap<AddressGroup, usize>,
    /// Who says that they are in which game.
    pub attendance: BTreeSet<(GameId, PlayerId)>,
    /// For each profile, the signed-in players who have it as a homie.
    pub watchers: HashMap<ProfileId, BTreeSet<PlayerId>>,
}

/// The form in which nicks and the names of rooms are compared.
#[derive(Debug, PartialEq, Eq, Hash)]
pub(super) struct ScopedName(String);

impl ScopedName {
    pub fn new(scope: &str, name: &str) -> Self {
        Self(format!("{scope} {}", name.to_ascii_lowercase()))
    }
}

/// Somebody who is signed in.
#[derive(Debug, Serialize, Deserialize)]
pub struct Player {
    /// The name that they signed in with.
    pub name: String,
    /// Their profile, or `None` for a guest.
    pub profile: Option<ProfileId>,
    /// Where they signed in from.
    pub address: IpAddr,
    /// The lobbies that they are in, in the order in which they entered.
    pub lobbies: Vec<LobbyId>,
    /// The listed game that they host.
    pub hosting: Option<GameId>,
    /// When their mute ends, by the hub's clock.
    pub muted_until: Duration,
    /// When they last gave a sign of life, by the hub's clock.
    pub last_seen: Duration,
    /// What they are signed in for, if their game is unpatched.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub guise: Option<Box<Guise>>,
    /// The node that holds their connection, whose signs of life count as theirs.
    pub(super) held_by: Option<NodeId>,
    pub(super) token: Key,
    pub(super) nat_key: Key,
    pub(super) group: Option<AddressGroup>,
    pub(super) service_host: String,
    pub(super) nat_port: Option<NatPort>,
    pub(super) mailbox: Mailbox,
    pub(super) presence: Presence,
    pub(super) registration: Option<Registration>,
    pub(super) homies: BTreeMap<ProfileId, String>,
    /// What this player's watchers were last told.
    pub(super) announced: Option<Box<Homie>>,
    pub(super) matches: VecDeque<Key>,
    pub(super) chat: Budget,
    pub(super) joins: Budget,
    pub(super) requests: Budget,
    #[serde(default, skip_serializing_if = "Budget::is_unused")]
    pub(super) signals: Budget,
}

/// An unpatched game has one connection for friends and another for chat, perhaps to different nodes.
/// Each is signed in as a player of its own.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub enum Guise {
    /// The player has homies, and enters no room.
    Buddy(Activity),
    /// The player enters rooms, and has no homies. A profile may have several of these at once.
    Chatter(Chatter),
}

/// What a buddy is doing, in the words of their game.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Activity {
    /// Which game it is, in a title that holds many.
    pub scope: String,
    /// The game's number for it, where 0 is offline and 1 is no more than online.
    pub code: u8,
    /// What it is called.
    pub text: String,
    /// Where it happens.
    pub location: String,
}

/// Who a player is in chat.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Chatter {
    /// Which game they play, in a title that holds many. They meet nobody of another.
    pub scope: String,
    /// Their nick, which is unique in the scope.
    pub nick: String,
    /// Their own keys.
    pub keys: Keys,
}

/// Those who share a limit: an address's guests, or its players with profiles. Guests cost nothing
/// to make, so they are counted apart and cannot crowd the others out.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct AddressGroup {
    pub(super) neighbourhood: IpAddr,
    pub(super) guests: bool,
}

impl AddressGroup {
    /// Returns the group of those in a neighbourhood who have no profile.
    pub fn guests_of(neighbourhood: IpAddr) -> Self {
        Self { neighbourhood, guests: true }
    }
}

/// Where a game's socket is, as the NAT port saw it.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) struct Registration {
    pub seen: SocketAddr,
    pub local_port: u16,
}

/// Why a player is no longer signed in.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[allow(missing_docs, reason = "each variant's name says what it means")]
pub enum Ending {
    SignedOut,
    Expired,
    Replaced,
    PasswordChanged,
    Deleted,
    Kicked,
    Banned,
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Farewell {
    pub code: Ending,
    pub why: String,
    pub at: Duration,
}

/// One of the title's lobbies, or a room that a player has opened.
#[derive(Debug, Serialize, Deserialize)]
pub struct Lobby {
    /// Its id, its limits, and the name that moderators see.
    pub rules: LobbyRules,
    /// Everybody who is in it.
    pub members: BTreeSet<PlayerId>,
    pub(super) games: BTreeSet<GameId>,
    /// What it has for chatters.
    #[serde(default, skip_serializing_if = "Room::is_unused")]
    pub room: Room,
    #[serde(skip)]
    pub(super) talk: Talk,
}

/// What has been said in a crowded room since the last beat.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Talk {
    /// The room is quiet, so its next line goes out at once.
    #[default]
    Quiet,
    /// Lines have gone out lately, so the next waits for the beat.
    Lively,
    /// Lines wait for the beat.
    Waiting,
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Game {
    pub host: PlayerId,
    pub lobby: LobbyId,
    pub report: GameReport,
    pub reported_at: Duration,
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Match {
    pub host: PlayerId,
    pub start: StartMatch,
    pub confirmed: BTreeMap<PlayerId, Confirmation>,
    pub verdict: Option<Verdict>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Confirmation {
    pub profile: ProfileId,
    pub name: String,
}

/// A line of chat, as it is kept for moderators.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct ChatLine {
    /// When it was said, by the hub's clock.
    pub at: Duration,
    /// Where it was said.
    pub lobby: LobbyId,
    /// The name of that place, if it is a room, which may be gone by now.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub room: Option<String>,
    /// Who said it. A moderator is 0.
    pub player: PlayerId,
    /// The speaker's name at that time.
    pub name: String,
    /// The line as the lobby got it.
    pub text: String,
}

/// What a mute or a ban of a player takes hold of.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Author {
    /// They answer with their profile, so their address is not kept.
    Profile(ProfileId),
    /// They have no profile.
    Guest {
        /// Where they signed in from.
        address: IpAddr,
        /// The neighbourhood of that address.
        home: IpAddr,
    },
}

/// The mute of a neighbourhood's guests.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct GuestMute {
    /// When it ends, by the hub's clock.
    pub until: Duration,
    /// The name of the guest who earned it.
    pub name: String,
}

/// A random number that names one node for as long as it runs.
pub type NodeId = u64;

/// Where games register their sockets with one node.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct NatPort {
    /// The node's name or address. `None` stands for the name by which each player reaches the service.
    pub host: Option<String>,
    /// The UDP port.
    pub port: u16,
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct OfferedPort {
    pub port: NatPort,
    pub offered_at: Duration,
}

impl Hub {
    /// Makes a hub with nobody signed in, and no ratings.
    pub fn new(title: Title) -> Self {
        let mut hub = Self {
            title: title.clone(),
            motd: title.motd.clone(),
            players: HashMap::new(),
            farewells: BTreeMap::new(),
            guest_mutes: BTreeMap::new(),
            lobbies: BTreeMap::new(),
            games: BTreeMap::new(),
            matches: BTreeMap::new(),
            recent_chat: VecDeque::new(),
            authors: BTreeMap::new(),
            ports: Vec::new(),
            nodes: BTreeMap::new(),
            last_id: 0,
            index: Index::default(),
            ratings: Ratings::new(title.ranking.clone()),
            stale_ratings: Vec::new(),
        };
        hub.set_title(title);
        hub
    }

    /// Returns the rules in force.
    pub fn title(&self) -> &Title {
        &self.title
    }

    /// Ends whatever has been silent for too long. Call it about once a second.
    pub fn expire(&mut self, now: Duration) {
        self.expire_games(now);
        self.expire_players(now);
        self.expire_moderation(now);
        self.expire_nodes(now);
    }

    /// Returns an id that no player and no game has.
    pub(super) fn new_id(&mut self) -> u32 {
        loop {
            self.last_id = self.last_id % MAX_NUMBER + 1;
            if !self.players.contains_key(&self.last_id) && !self.games.contains_key(&self.last_id)
            {
                return self.last_id;
            }
        }
    }
}

fn by_id<S: Serializer>(players: &HashMap<PlayerId, Player>, to: S) -> Result<S::Ok, S::Error> {
    BTreeMap::from_iter(players).serialize(to)
}
