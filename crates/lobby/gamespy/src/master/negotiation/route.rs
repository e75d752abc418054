//! Which way two games are sent. There is one chance, since the SDK acts on only one Connect.

use std::net::{Ipv4Addr, SocketAddrV4};
use std::time::Duration;

use hashlink::LinkedHashMap;
use serde::{Deserialize, Serialize};

use super::side::Side;
use crate::addresses::{Vantage, is_local};
use crate::master::insert_newest;
use crate::master::output::RelayRequest;

const FAILURE_MEMORY: Duration = Duration::from_secs(600);
/// Early games send no Report. If they try again within this time, the first attempt has failed.
const RETRY_WITHIN: Duration = Duration::from_secs(60);
const MAX_FAILURES: usize = 16_384;

/// When games are relayed.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum RelayPolicy {
    /// Where punching cannot work, or has just failed.
    #[default]
    Auto,
    /// Whenever there is a port for it.
    Always,
    /// Not at all.
    Never,
}

impl std::str::FromStr for RelayPolicy {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match &*text.to_ascii_lowercase() {
            "auto" => Ok(Self::Auto),
            "always" => Ok(Self::Always),
            "never" => Ok(Self::Never),
            _ => Err("expected auto, always or never"),
        }
    }
}

/// Where two games were told to find each other.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, strum::IntoStaticStr,
)]
#[strum(serialize_all = "snake_case")]
pub enum Route {
    /// At their public addresses.
    Direct,
    /// At their private addresses, since they are behind one NAT.
    Lan,
    /// At our relay.
    Relay,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(super) struct Way {
    pub route: Route,
    /// What each side is to ping.
    pub peers: [SocketAddrV4; 2],
}

pub(super) fn needs_relay(sides: [&Side; 2], policy: RelayPolicy, has_failed: bool) -> bool {
    let is_hidden = |(from, to): (&Side, &Side)| {
        Vantage::new(from.sockets.ip, from.sockets.ip, None).is_hidden(to.sockets.ip)
    };
    let cannot_punch = sides.iter().any(|side| side.sockets.is_symmetric())
        || [(sides[0], sides[1]), (sides[1], sides[0])].into_iter().any(is_hidden);
    match policy {
        RelayPolicy::Auto => has_failed || (cannot_punch && on_one_lan(sides).is_none()),
        RelayPolicy::Always => true,
        RelayPolicy::Never => false,
    }
}

/// Returns `None` if we know no address of ours that both sides could reach.
pub(super) fn relay_request(
    cookie: u32,
    sides: [&Side; 2],
    public: Option<Ipv4Addr>,
) -> Option<RelayRequest> {
    let is_reachable = |it: &Vantage| is_local(it.player) || !is_local(it.server);
    let request =
        RelayRequest { cookie, players: sides.map(|side| side.sockets.ip), local: reached(sides) };
    vantages(sides, public).iter().all(is_reachable).then_some(request)
}

/// Sends the sides to the `relay`'s ports, or if there are none, to each other.
pub(super) fn choose(sides: [&Side; 2], relay: Option<[u16; 2]>, public: Option<Ipv4Addr>) -> Way {
    let vantages = vantages(sides, public);
    let (route, peers) = match (relay, on_one_lan(sides)) {
        (Some(ports), _) => {
            (Route::Relay, [0, 1].map(|it| SocketAddrV4::new(vantages[it].server, ports[it])))
        }
        (None, Some([first, second])) => (Route::Lan, [second, first]),
        (None, None) => {
            (Route::Direct, [0, 1].map(|it| vantages[it].way_to(sides[1 - it].sockets.public())))
        }
    };
    Way { route, peers }
}

fn on_one_lan([one, other]: [&Side; 2]) -> Option<[SocketAddrV4; 2]> {
    (one.sockets.ip == other.sockets.ip).then_some([one.sockets.private?, other.sockets.private?])
}

/// A side that talks to another node is taken to reach us where its partner does.
fn reached(sides: [&Side; 2]) -> [Ipv4Addr; 2] {
    sides.map(|side| side.link.or(sides[1].link).map_or(Ipv4Addr::UNSPECIFIED, |it| *it.local.ip()))
}

fn vantages(sides: [&Side; 2], public: Option<Ipv4Addr>) -> [Vantage; 2] {
    [0, 1].map(|it| Vantage::new(sides[it].sockets.ip, reached(sides)[it], public))
}

/// The pairs of machines that have lately failed to reach each other, each with when that is forgotten.
#[derive(Debug, Default)]
pub(super) struct Failures(LinkedHashMap<[(Ipv4Addr, Option<Ipv4Addr>); 2], Duration>);

impl Failures {
    pub fn holds(&self, sides: [&Side; 2], now: Duration) -> bool {
        self.0.get(&Self::key(sides)).is_some_and(|&until| now < until)
    }

    pub fn note_attempt(&mut self, sides: [&Side; 2], now: Duration) {
        if !sides.iter().all(|side| side.sockets.sends_reports()) {
            self.remember(
                sides,
                now + if self.holds(sides, now) { FAILURE_MEMORY } else { RETRY_WITHIN },
            );
        }
    }

    pub fn note_failure(&mut self, sides: [&Side; 2], now: Duration) {
        self.remember(sides, now + FAILURE_MEMORY);
    }

    fn remember(&mut self, sides: [&Side; 2], until: Duration) {
        insert_newest(&mut self.0, MAX_FAILURES, Self::key(sides), until);
    }

    /// Behind one NAT the private addresses count too, or one pair would stand for a whole LAN party.
    fn key(sides: [&Side; 2]) -> [(Ipv4Addr, Option<Ipv4Addr>); 2] {
        let private = on_one_lan(sides);
        let mut key =
            [0, 1].map(|it| (sides[it].sockets.ip, private.map(|private| *private[it].ip())));
        key.sort_unstable();
        key
    }
}
