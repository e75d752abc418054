//! What the master wants done.

use std::net::{Ipv4Addr, SocketAddrV4};
use std::time::Duration;

use lobby_core::budget::{Budget, Rate};
use serde::{Deserialize, Serialize};

use super::negotiation::Step;
use super::registry::HostNews;
use crate::addresses::Link;
use crate::browser::Change;
use crate::games::GameId;

// Forged datagrams cause no more news than this, so that a flood does not spread to other nodes.
const NEWS_OF_INITS: Rate = Rate::new(4000, 120_000);
const NEWS_OF_UNKNOWN_GAMES: Rate = Rate::new(100, 600);

/// Something for the master's driver to do.
#[derive(Debug)]
pub enum Output {
    /// Send this.
    Send(Datagram),
    /// Tell those who watch this game's list.
    Push(GameId, Change),
    /// Tell the other nodes.
    Tell(News),
    /// Open a relay, and call [`Master::relay_opened`](super::Master::relay_opened) at once.
    OpenRelay(RelayRequest),
    /// Tell the operator that the host of a game with this name is not listed.
    Refused(SocketAddrV4, String, Refusal),
    /// Tell the operator that this host has proven a key other than the one that its game's list is in.
    OtherKey(SocketAddrV4, GameId, String),
}

/// A datagram to send.
#[derive(Debug, Clone)]
pub struct Datagram {
    /// Where to, and from which of our sockets.
    pub link: Link,
    /// What.
    pub bytes: Vec<u8>,
}

/// The two ports that a negotiation needs, each for one side.
#[derive(Debug, Clone, Copy)]
pub struct RelayRequest {
    /// The negotiation's cookie.
    pub cookie: u32,
    /// The sides' addresses. The first is usually the joiner's.
    pub players: [Ipv4Addr; 2],
    /// The addresses of ours to open the ports on.
    pub local: [Ipv4Addr; 2],
}

/// What one node tells the others. Games go by name, since nodes may know different ones.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[allow(missing_docs, reason = "only other nodes read the fields")]
pub enum News {
    /// This host reports to the node that says so.
    Host(HostNews),
    /// This host is no longer listed.
    Gone { game: String, address: SocketAddrV4 },
    /// A player has a message for a host. Only the host's own node gets through its NAT.
    Message {
        game: String,
        host: SocketAddrV4,
        #[serde(with = "hex")]
        payload: Vec<u8>,
    },
    /// A negotiation has advanced. Its two sides may be talking to different nodes.
    Negotiation(Step),
    /// Somebody has asked for a game of this name.
    UnknownGame(String),
}

/// Why a host is not listed. Games may show these texts.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, thiserror::Error, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
#[allow(missing_docs, reason = "each variant's message describes it")]
pub enum Refusal {
    #[error("Unknown game")]
    UnknownGame,
    #[error("Wrong key for this game")]
    WrongKey,
    #[error("Too many hosts at this address")]
    AddressFull,
    #[error("Too many hosts of this game")]
    GameFull,
    #[error("Too many hosts")]
    ServerFull,
    #[error("Hosts at this address come and go too fast")]
    TooFast,
}

#[derive(Debug, Default)]
pub(super) struct Outbox {
    outputs: Vec<Output>,
    news_of_inits: Budget,
    news_of_unknown_games: Budget,
}

impl Outbox {
    pub fn add(&mut self, output: Output) {
        self.outputs.push(output);
    }

    pub fn send(&mut self, link: Link, bytes: Vec<u8>) {
        self.add(Output::Send(Datagram { link, bytes }));
    }

    pub fn tell(&mut self, news: News) {
        self.add(Output::Tell(news));
    }

    pub fn tell_of_init(&mut self, step: Step, now: Duration) {
        if self.news_of_inits.take(1, NEWS_OF_INITS, now).is_ok() {
            self.tell(News::Negotiation(step));
        }
    }

    pub fn tell_of_unknown_game(&mut self, name: String, now: Duration) {
        if self.news_of_unknown_games.take(1, NEWS_OF_UNKNOWN_GAMES, now).is_ok() {
            self.tell(News::UnknownGame(name));
        }
    }

    /// Sends a datagram now, and returns what repeats it until it has gone out `times` times.
    pub fn repeat(
        &mut self,
        link: Link,
        bytes: Vec<u8>,
        times: usize,
        every: Duration,
        now: Duration,
    ) -> Repeats {
        let mut repeats =
            Repeats { datagram: Datagram { link, bytes }, left: times, every, next_at: now };
        repeats.tick(now, self);
        repeats
    }

    pub fn take(&mut self) -> Vec<Output> {
        std::mem::take(&mut self.outputs)
    }
}

/// A datagram that has not been answered yet.
#[derive(Debug)]
pub(super) struct Repeats {
    datagram: Datagram,
    left: usize,
    every: Duration,
    next_at: Duration,
}

impl Repeats {
    /// Sends it again if that is due. Returns false once the last copy has had its time too.
    pub fn tick(&mut self, now: Duration, out: &mut Outbox) -> bool {
        if now >= self.next_at && self.left > 0 {
            (self.left, self.next_at) = (self.left - 1, now + self.every);
            out.add(Output::Send(self.datagram.clone()));
        }
        now < self.next_at
    }

    pub fn link(&self) -> Link {
        self.datagram.link
    }
}
