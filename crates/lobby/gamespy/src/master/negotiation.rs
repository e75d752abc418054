//! NAT negotiation. Each side shows us its sockets, and proves that it is there. Then both are told
//! where to ping.
//!
//! Every node takes every [`Step`], since the sides may reach different nodes. The node that a side's
//! slot 1 has reached talks to that side, and the node of side 1 chooses the way.

mod history;
mod route;
mod side;

use std::net::{Ipv4Addr, SocketAddrV4};
use std::time::Duration;

use hashlink::LinkedHashMap;
use lobby_core::budget::Rate;
use rand::rngs::StdRng;
use rand::{Rng, SeedableRng};
use serde::{Deserialize, Serialize};

use self::history::History;
pub use self::history::{Attempt, Outcome};
use self::route::{Failures, Way};
pub use self::route::{RelayPolicy, Route};
use self::side::{Side, Sockets, Stage};
use super::allowance::Allowances;
use super::output::{News, Outbox, Output};
use super::unknown;
use crate::addresses::Link;
use crate::wire::natneg::{self, FromGame, Header, Init, NoPartner};

const MAX_NEGOTIATIONS: usize = 16_384;
/// A full table drops the oldest that nobody has proven to be in, among this many of its oldest.
const SPARED: usize = 256;
/// The negotiations that one address may begin. With their lifetime, this caps what it holds at 500.
/// Joining one is free, or a player could use up a host's allowance by inviting it again and again.
const BEGINNINGS: Rate = Rate::new(250, 250);
const TIME_FOR_PARTNER: Duration = Duration::from_secs(30);
const LIFETIME: Duration = Duration::from_secs(60);
/// By this long after its Connect, a game has stopped repeating its Inits.
const REUSE_AFTER: Duration = Duration::from_secs(3);

/// Something that has happened in a negotiation.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Step {
    cookie: u32,
    event: Event,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
enum Event {
    Init {
        version: u8,
        init: Init,
        source: SocketAddrV4,
        game: String,
    },
    /// This says all that the side's Inits did, since a flood may have crowded those out of the news.
    Proven {
        side: u8,
        sockets: Sockets,
        game: String,
    },
    Chosen(Way),
    Reported {
        side: u8,
        source: Ipv4Addr,
        has_connected: bool,
    },
}

#[derive(Debug, Default)]
struct Negotiation {
    game: String,
    sides: [Option<Side>; 2],
    began_at: Duration,
    /// What the sides have been told, and when.
    verdict: Option<(Result<Route, NoPartner>, Duration)>,
    is_in_history: bool,
}

#[derive(Debug)]
pub(super) struct Negotiations {
    pub public_address: Option<Ipv4Addr>,
    policy: RelayPolicy,
    random: StdRng,
    open: LinkedHashMap<u32, Negotiation>,
    beginnings: Allowances,
    failures: Failures,
    history: History,
}

impl Negotiations {
    pub fn new(policy: RelayPolicy, random: &mut impl Rng) -> Self {
        let (public_address, open, failures, history) = Default::default();
        let (beginnings, random) = (Allowances::new(BEGINNINGS, random), StdRng::from_rng(random));
        Self { public_address, policy, random, open, beginnings, failures, history }
    }

    pub fn receive(&mut self, link: Link, datagram: &[u8], now: Duration, out: &mut Outbox) {
        let Some((Header { version, cookie }, message)) = natneg::decode(datagram) else { return };
        let (source, ip) = (link.remote, *link.remote.ip());
        // Without an acknowledgement the game asks again, and by then its partner may have begun.
        if matches!(message, FromGame::Init(..))
            && self.open.get(&cookie).is_none_or(|it| it.is_over(now))
            && !self.beginnings.allows_address(ip, now)
        {
            return;
        }
        if let Some(acknowledgement) = natneg::acknowledgement(datagram, source) {
            out.send(link, acknowledgement);
        }
        let event = match (message, self.open.get_mut(&cookie)) {
            (FromGame::Init(init, game), _) => {
                Event::Init { version, init, source, game: unknown::printable(game) }
            }
            (FromGame::Tested { side, secret }, Some(negotiation)) => {
                let game = negotiation.game.clone();
                match negotiation.side_of(side, ip) {
                    Some(it) if it.stage == Stage::Tested(secret) => {
                        Event::Proven { side, sockets: it.sockets, game }
                    }
                    _ => return,
                }
            }
            (FromGame::Connecting { side }, Some(negotiation)) => {
                return negotiation.side_of(side, ip).map_or((), Side::stop_repeating);
            }
            (FromGame::Report { side, has_connected }, _) => {
                Event::Reported { side, source: ip, has_connected }
            }
            _ => return,
        };
        self.take_step(Step { cookie, event }, Some(link), now, out);
    }

    /// `link` is the way by which the step has come, if it has happened on this node.
    pub fn take_step(&mut self, step: Step, link: Option<Link>, now: Duration, out: &mut Outbox) {
        let cookie = step.cookie;
        let is_news = match step.event.clone() {
            Event::Init { version, init, source, game } => {
                let side = self.enter(
                    cookie,
                    init.side,
                    Sockets::unseen(*source.ip(), version),
                    game,
                    now,
                );
                side.is_some_and(|side| side.add(init, source.port(), link))
            }
            Event::Proven { side, sockets, game } => self
                .enter(cookie, side, sockets, game, now)
                .map(|side| side.prove(sockets))
                .is_some(),
            Event::Chosen(way) => return self.announce(cookie, way, now, out),
            Event::Reported { side, source, has_connected } => {
                self.take_report(cookie, side, source, has_connected, now)
            }
        };
        match step.event {
            _ if !is_news => return,
            _ if link.is_none() => {}
            Event::Init { .. } => out.tell_of_init(step, now),
            _ => out.tell(News::Negotiation(step)),
        }
        self.advance(cookie, now, out);
    }

    /// Sends the sides to these ports of the `relay`, or if there are none, to each other.
    pub fn choose_way(
        &mut self,
        cookie: u32,
        relay: Option<[u16; 2]>,
        now: Duration,
        out: &mut Outbox,
    ) {
        let Some(sides) = self.open.get(&cookie).and_then(Negotiation::proven_sides) else {
            return;
        };
        let way = route::choose(sides, relay, self.public_address);
        out.tell(News::Negotiation(Step { cookie, event: Event::Chosen(way) }));
        self.announce(cookie, way, now, out);
    }

    pub fn tick(&mut self, now: Duration, out: &mut Outbox) {
        self.open.retain(|&cookie, negotiation| {
            if negotiation.verdict.is_none() && now >= negotiation.began_at + TIME_FOR_PARTNER {
                negotiation.announce(cookie, Err(NoPartner), now, out);
                self.history.add(negotiation, Outcome::NoPartner);
            }
            negotiation.sides.iter_mut().flatten().for_each(|side| side.tick(now, out));
            let is_forgotten = now >= negotiation.began_at + LIFETIME;
            if is_forgotten {
                self.history.add(negotiation, Outcome::Unreported);
            }
            !is_forgotten
        });
    }

    pub fn attempts(&self) -> Vec<Attempt> {
        self.history.after(self.open.values().rev())
    }

    pub fn counts(&self) -> impl Iterator<Item = (Option<Route>, Outcome, u64)> {
        self.history.counts()
    }

    /// Returns the side that a step is about, unless it is somebody else's or has had its answer.
    fn enter(
        &mut self,
        cookie: u32,
        side: u8,
        sockets: Sockets,
        game: String,
        now: Duration,
    ) -> Option<&mut Side> {
        // A stranger must not end it, or a failure that is still to be reported would be lost.
        let may_begin_again = |it: &mut Negotiation| {
            it.is_over(now)
                && (it.proven_sides().is_none() || it.side_of(side, sockets.ip).is_some())
        };
        if self.open.get_mut(&cookie).is_some_and(may_begin_again) {
            self.forget(cookie);
        }
        if !self.open.contains_key(&cookie) {
            if self.open.len() >= MAX_NEGOTIATIONS {
                let forged = self.open.iter().take(SPARED).find(|(_, it)| !it.is_real());
                self.forget(*forged.or(self.open.front())?.0);
            }
            self.open.insert(cookie, Negotiation { game, began_at: now, ..Negotiation::default() });
        }
        let negotiation = self.open.get_mut(&cookie).filter(|it| it.verdict.is_none())?;
        negotiation.sides.get_mut(usize::from(side))?.get_or_insert_with(|| Side::new(sockets));
        negotiation.side_of(side, sockets.ip)
    }

    fn announce(&mut self, cookie: u32, way: Way, now: Duration, out: &mut Outbox) {
        let Some(negotiation) = self.open.get_mut(&cookie).filter(|it| it.verdict.is_none()) else {
            return;
        };
        negotiation.announce(cookie, Ok(way), now, out);
        if let Some(sides) = negotiation.proven_sides() {
            self.failures.note_attempt(sides, now);
        }
    }

    /// Returns whether the Report counts: it is a side's first, and from that side's address.
    fn take_report(
        &mut self,
        cookie: u32,
        side: u8,
        source: Ipv4Addr,
        has_connected: bool,
        now: Duration,
    ) -> bool {
        let Some(negotiation) =
            self.open.get_mut(&cookie).filter(|it| matches!(it.verdict, Some((Ok(_), _))))
        else {
            return false;
        };
        let Some(side) = negotiation.side_of(side, source).filter(|it| it.stage == Stage::Proven)
        else {
            return false;
        };
        side.stage = Stage::Reported;
        self.history
            .add(negotiation, if has_connected { Outcome::Connected } else { Outcome::Failed });
        if let Some(sides) = negotiation.proven_sides().filter(|_| !has_connected) {
            self.failures.note_failure(sides, now);
        }
        true
    }

    fn forget(&mut self, cookie: u32) {
        if let Some(mut negotiation) = self.open.remove(&cookie) {
            self.history.add(&mut negotiation, Outcome::Unreported);
        }
    }

    /// Tests our sides that are complete, and chooses the way once both have passed.
    fn advance(&mut self, cookie: u32, now: Duration, out: &mut Outbox) {
        let Some(negotiation) = self.open.get_mut(&cookie).filter(|it| it.verdict.is_none()) else {
            return;
        };
        for (number, side) in (0..).zip(&mut negotiation.sides) {
            if let Some(side) = side {
                side.test(cookie, number, &mut self.random, now, out);
            }
        }
        let Some(sides) = negotiation.proven_sides().filter(|[_, host]| host.link.is_some()) else {
            return;
        };
        let needs_relay = route::needs_relay(sides, self.policy, self.failures.holds(sides, now));
        match route::relay_request(cookie, sides, self.public_address).filter(|_| needs_relay) {
            Some(request) => out.add(Output::OpenRelay(request)),
            None => self.choose_way(cookie, None, now, out),
        }
    }
}

impl Negotiation {
    /// Returns a side, if it belongs to that address.
    fn side_of(&mut self, side: u8, ip: Ipv4Addr) -> Option<&mut Side> {
        self.sides.get_mut(usize::from(side))?.as_mut().filter(|side| side.sockets.ip == ip)
    }

    fn proven_sides(&self) -> Option<[&Side; 2]> {
        let [joiner, host] =
            self.sides.each_ref().map(|side| side.as_ref().filter(|it| it.is_proven()));
        Some([joiner?, host?])
    }

    /// Tells whether an Init would now be a new attempt with the same cookie, and no repeat.
    fn is_over(&self, now: Duration) -> bool {
        self.verdict.is_some_and(|(route, told_at)| route.is_err() || now >= told_at + REUSE_AFTER)
    }

    /// Tells whether somebody has proven to be in it. Anything less may be forged.
    fn is_real(&self) -> bool {
        self.sides.iter().flatten().any(Side::is_proven)
    }

    fn announce(
        &mut self,
        cookie: u32,
        way: Result<Way, NoPartner>,
        now: Duration,
        out: &mut Outbox,
    ) {
        self.verdict = Some((way.map(|way| way.route), now));
        for (number, side) in self.sides.iter_mut().enumerate() {
            if let Some(side) = side {
                side.connect(cookie, way.map(|way| way.peers[number]), now, out);
            }
        }
    }
}
