//! The rules of the UDP ports, with no socket and no clock: which hosts are listed, and who is
//! introduced to whom. GameSpy called this the master server.

mod allowance;
mod messages;
mod negotiation;
mod output;
mod qr1;
mod qr2;
mod registry;
mod unknown;

use std::hash::Hash;
use std::net::{Ipv4Addr, SocketAddrV4};
use std::sync::Arc;
use std::time::Duration;

use hashlink::LinkedHashMap;
use lobby_core::budget::Rate;
use rand::rngs::StdRng;
use rand::{Rng, SeedableRng};

use self::allowance::Allowances;
use self::messages::Messages;
use self::negotiation::Negotiations;
pub use self::negotiation::{Attempt, Outcome, RelayPolicy, Route};
use self::output::Outbox;
pub use self::output::{Datagram, News, Output, Refusal, RelayRequest};
pub use self::registry::Limits;
use self::registry::Registry;
pub use self::unknown::UnknownName;
use self::unknown::UnknownNames;
use crate::addresses::{Link, Vantage};
use crate::games::{GameId, Games};
use crate::listing::Listing;

/// [`Master::tick`] is due this often.
pub const TICK: Duration = Duration::from_millis(100);
const SWEEP_INTERVAL: Duration = Duration::from_secs(1);
/// The datagrams that one address may send without being a listed host. A LAN party that starts all
/// its games at once stays within this.
const STRANGERS: Rate = Rate::new(1000, 6000);
/// The lists that one address may ask for.
const LISTS: Rate = Rate::new(500, 600);
/// The hosts that are not listed yet, in each of the tables that hold them.
const MAX_WAITING_HOSTS: usize = 8192;
/// An address that has proven nothing gets this many times the bytes that it has sent, at most.
const AMPLIFICATION: usize = 3;

/// The operator's choices.
#[derive(Debug, Clone, Copy, Default)]
pub struct Rules {
    /// The bounds on listed hosts.
    pub limits: Limits,
    /// When games are relayed.
    pub relay: RelayPolicy,
    /// Our socket that no game sends to. An echo from there shows whether strangers reach a host.
    pub probe: Option<Probe>,
}

/// Where echoes are sent from.
#[derive(Debug, Clone, Copy)]
pub enum Probe {
    /// The socket is on another port of the address that hosts report to.
    OtherPort(u16),
    /// The socket is on an address that hosts do not report to.
    OtherAddress(SocketAddrV4),
}

/// One node's master server. Call [`Master::take_outputs`] after each of the calls that change it.
#[derive(Debug)]
pub struct Master {
    games: Arc<Games>,
    probe: Option<Probe>,
    random: StdRng,
    outbox: Outbox,
    strangers: Allowances,
    lists: Allowances,
    registry: Registry,
    qr1: qr1::Interviews,
    qr2: qr2::Challenges,
    messages: Messages,
    negotiations: Negotiations,
    unknown: UnknownNames,
    next_sweep: Duration,
}

impl Master {
    /// Makes a master without hosts. Challenges come from the `seed`, so it must be secret.
    pub fn new(games: Arc<Games>, rules: Rules, seed: [u8; 32]) -> Self {
        let mut random = StdRng::from_seed(seed);
        Self {
            probe: rules.probe,
            outbox: Outbox::default(),
            strangers: Allowances::new(STRANGERS, &mut random),
            lists: Allowances::new(LISTS, &mut random),
            registry: Registry::new(Arc::clone(&games), rules.limits, &mut random),
            qr1: Default::default(),
            qr2: Default::default(),
            messages: Messages::new(&mut random),
            negotiations: Negotiations::new(rules.relay, &mut random),
            unknown: UnknownNames::default(),
            next_sweep: Duration::ZERO,
            games,
            random,
        }
    }

    /// Takes a datagram that has come to the reporting port, or to the probe's.
    pub fn receive_report(&mut self, link: Link, datagram: &[u8], now: Duration) {
        match datagram.first() {
            Some(b'\\') => self.receive_qr1(link, datagram, now),
            _ => self.receive_qr2(link, datagram, now),
        }
    }

    /// Takes a datagram that has come to the negotiation port.
    pub fn receive_negotiation(&mut self, link: Link, datagram: &[u8], now: Duration) {
        if self.admits_stranger(*link.remote.ip(), now) {
            self.negotiations.receive(link, datagram, now, &mut self.outbox);
        }
    }

    /// Answers an [`Output::OpenRelay`] with the two ports, or with `None` if there are none.
    pub fn relay_opened(&mut self, cookie: u32, ports: Option<[u16; 2]>, now: Duration) {
        self.negotiations.choose_way(cookie, ports, now, &mut self.outbox);
    }

    /// Takes the news of another node.
    pub fn hear(&mut self, news: News, now: Duration) {
        let out = &mut self.outbox;
        match news {
            News::Host(host) => self.registry.mirror(host, now, out),
            News::Gone { game, address } => self.registry.forget(&game, address, out),
            News::Message { game, host, payload } => {
                if let Some(game) = self.games.named(game.as_bytes()) {
                    self.deliver(game, host, &payload, now);
                }
            }
            News::Negotiation(step) => self.negotiations.take_step(step, None, now, out),
            News::UnknownGame(name) => self.unknown.note(name, now),
        }
    }

    /// Returns what a node that starts to follow this one must know.
    pub fn news_so_far(&self, now: Duration) -> Vec<News> {
        self.registry.own_news(now).collect()
    }

    /// Repeats what has not been answered, and forgets what has fallen silent.
    pub fn tick(&mut self, now: Duration) {
        self.tick_qr1(now);
        self.tick_qr2(now);
        self.messages.tick(now, &mut self.outbox);
        self.negotiations.tick(now, &mut self.outbox);
        if now >= self.next_sweep {
            self.next_sweep = now + SWEEP_INTERVAL;
            for (game, link) in self.registry.sweep(now, &mut self.outbox) {
                self.ask_for_status(game, link, now);
            }
        }
    }

    /// Returns what is to be done, in order.
    pub fn take_outputs(&mut self) -> Vec<Output> {
        self.outbox.take()
    }

    /// Sets the address at which outsiders find this node.
    pub fn set_public_address(&mut self, address: Option<Ipv4Addr>) {
        (self.negotiations.public_address, self.registry.herald.public_address) =
            (address, address);
    }

    /// Unlists the hosts whose addresses a ban `covers`.
    pub fn unlist_banned(&mut self, covers: impl Fn(Ipv4Addr) -> bool) {
        self.registry.unlist_all(covers, &mut self.outbox);
    }

    /// Counts a datagram from an address that may be forged, and tells whether to act on it.
    pub fn admits_stranger(&mut self, address: Ipv4Addr, now: Duration) -> bool {
        self.strangers.allows_address(address, now)
    }

    /// Counts a request for a list, and tells whether to serve it.
    pub fn admits_list(&mut self, address: Ipv4Addr, now: Duration) -> bool {
        self.lists.allows_address(address, now)
    }

    /// Finds a game that somebody has asked for, and notes its name if it is not known.
    pub fn game_named(&mut self, name: &[u8], now: Duration) -> Option<GameId> {
        let game = self.games.named(name);
        if game.is_none() {
            self.note_unknown(name, now);
        }
        game
    }

    /// Notes something that a game has asked for in vain, for the operator to see on every node.
    pub fn note_unknown(&mut self, name: &[u8], now: Duration) {
        let name = unknown::printable(name);
        self.outbox.tell_of_unknown_game(name.clone(), now);
        self.unknown.note(name, now);
    }

    /// Lists a game's hosts, on all nodes, in the order of their addresses.
    pub fn hosts(&self, game: GameId) -> impl Iterator<Item = &Arc<Listing>> {
        self.registry.of_game(game)
    }

    /// Finds the host that a player knows by this address.
    pub fn host(
        &self,
        game: GameId,
        known_as: SocketAddrV4,
        vantage: Vantage,
    ) -> Option<&Arc<Listing>> {
        self.registry.find(game, known_as, vantage)
    }

    /// Lists the games that have hosts, each with their number.
    pub fn host_counts(&self) -> impl Iterator<Item = (GameId, usize)> {
        self.registry.counts()
    }

    /// Lists the negotiations that are going on, and then the last that have ended, newest first.
    pub fn attempts(&self) -> Vec<Attempt> {
        self.negotiations.attempts()
    }

    /// Counts all negotiations that have ended, by their way and their outcome.
    pub fn attempt_counts(&self) -> impl Iterator<Item = (Option<Route>, Outcome, u64)> {
        self.negotiations.counts()
    }

    /// Lists the names of unknown games that have been asked for, the latest first.
    pub fn unknown_names(&self) -> Vec<UnknownName> {
        self.unknown.all()
    }

    fn letters(&mut self) -> [u8; 6] {
        random_letters(&mut self.random)
    }
}

/// Returns a challenge. Early games cut a longer one short.
pub fn random_letters<const N: usize>(random: &mut impl Rng) -> [u8; N] {
    std::array::from_fn(|_| random.random_range(b'A'..=b'Z'))
}

/// Adds a host that is not listed yet. In a full table it takes the place of the oldest, since an
/// honest host answers long before its turn comes.
fn add_waiting<K: Eq + Hash, V>(table: &mut LinkedHashMap<K, V>, key: K, host: V) {
    insert_newest(table, MAX_WAITING_HOSTS, key, host);
}

/// Makes an entry the newest of a table that keeps only so many.
fn insert_newest<K: Eq + Hash, V>(table: &mut LinkedHashMap<K, V>, limit: usize, key: K, value: V) {
    table.insert(key, value);
    if table.len() > limit {
        table.pop_front();
    }
}
