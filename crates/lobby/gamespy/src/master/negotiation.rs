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
use self::side::Side;
use super::allowance::Allowances;
use super::output::{News, Outbox, Output};
use super::unknown;
use crate::addresses::Link;
use crate::wire::natneg::{self, FromGame, Header, Init, NoPartner};

const MAX_NEGOTIATIONS: usize = 16_384;
/// A full table drops the oldest that nobody has proven to be in, among this many of its oldest.
const SPARED: usize = 256;
/// The sides that one address may begin. With their lifetime, this caps what it holds at 500.
const NEW_SIDES: Rate = Rate::new(250, 250);
const TIME_FOR_PARTNER: Duration = Duration::from_secs(30);
const LIFETIME: Duration = Duration::from_secs(60);
/// An Init this long after the Connects is no repeat, but a new attempt with the same cookie.
const REUSE_AFTER: Duration = Duration::from_secs(3);

/// Something that has happened in a negotiation.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Step {
    cookie: u32,
    event: Event,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
enum Event {
    Init { version: u8, init: Init, source: SocketAddrV4, game: String },
    Proven { side: u8 },
    Chosen(Way),
    Reported { side: u8, source: Ipv4Addr, has_connected: bool },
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
    new_sides: Allowances,
    failures: Failures,
    history: History,
}

impl Negotiations {
    pub fn new(policy: RelayPolicy, random: &mut impl Rng) -> Self {
        let (public_address, open, failures, history) = Default::default();
        let (new_sides, random) = (Allowances::new(NEW_SIDES, random), StdRng::from_rng(random));
        Self { public_address, policy, random, open, new_sides, failures, history }
    }

    pub fn receive(&mut self, link: Link, datagram: &[u8], now: Duration, out: &mut Outbox) {
        let Some((Header { version, cookie }, message)) = natneg::decode(datagram) else { return };
        let source = link.remote;
        natneg::acknowledgement(datagram, source).into_iter().for_each(|it| out.send(link, it));
        let event = match message {
            FromGame::Init(init, game) => {
                Event::Init { version, init, source, game: unknown::printable(game) }
            }
            FromGame::Tested { side, secret }
                if self.side(cookie, side).is_some_and(|it| it.passes(source, secret)) =>
            {
                Event::Proven { side }
            }
            FromGame::Connecting { side } => {
                return self
                    .side(cookie, side)
                    .into_iter()
                    .for_each(|it| it.stop_repeating(source));
            }
            FromGame::Report { side, has_connected } => {
                Event::Reported { side, source: *source.ip(), has_connected }
            }
            _ => return,
        };
        self.take_step(Step { cookie, event }, Some(link), now, out);
    }

    /// `link` is the way by which the step has come, if it has happened on this node.
    pub fn take_step(&mut self, step: Step, link: Option<Link>, now: Duration, out: &mut Outbox) {
        let cookie = step.cookie;
        if self.apply(step.clone(), link, now, out).is_none() {
            return;
        }
        match (link, &step.event) {
            (None, _) => {}
            (_, Event::Init { .. }) => out.tell_of_stranger(News::Negotiation(step), now),
            _ => out.tell(News::Negotiation(step)),
        }
        self.advance(cookie, now, out);
    }

    pub fn relay_opened(
        &mut self,
        cookie: u32,
        ports: Option<[u16; 2]>,
        now: Duration,
        out: &mut Outbox,
    ) {
        let Some(sides) = self.open.get(&cookie).and_then(Negotiation::proven_sides) else {
            return;
        };
        let step =
            Step { cookie, event: Event::Chosen(route::choose(sides, ports, self.public_address)) };
        out.tell(News::Negotiation(step.clone()));
        self.apply(step, None, now, out);
    }

    pub fn tick(&mut self, now: Duration, out: &mut Outbox) {
        self.open.retain(|&cookie, negotiation| {
            if negotiation.verdict.is_none() && now >= negotiation.began_at + TIME_FOR_PARTNER {
                negotiation.announce(cookie, Err(NoPartner), now, out);
                self.history.add(negotiation, Outcome::NoPartner);
            }
            negotiation.sides.iter_mut().flatten().for_each(|side| side.tick(now, out));
            let is_over = now >= negotiation.began_at + LIFETIME;
            if is_over {
                self.history.add(negotiation, Outcome::Unreported);
            }
            !is_over
        });
    }

    pub fn attempts(&self) -> Vec<Attempt> {
        self.history.after(self.open.values().rev())
    }

    pub fn counts(&self) -> impl Iterator<Item = (Option<Route>, Outcome, u64)> {
        self.history.counts()
    }

    fn side(&mut self, cookie: u32, side: u8) -> Option<&mut Side> {
        self.open.get_mut(&cookie)?.sides.get_mut(usize::from(side))?.as_mut()
    }

    /// Returns `None` if the step changes nothing.
    fn apply(
        &mut self,
        Step { cookie, event }: Step,
        link: Option<Link>,
        now: Duration,
        out: &mut Outbox,
    ) -> Option<()> {
        match event {
            Event::Init { version, init, source, game } => {
                let negotiation = self.enter(cookie, init.side, *source.ip(), now)?;
                if negotiation.game.is_empty() {
                    negotiation.game = game;
                }
                let side = negotiation.sides.get_mut(usize::from(init.side))?;
                side.get_or_insert_with(|| Side::new(*source.ip(), version)).add(init, source, link)
            }
            Event::Proven { side } => self.side(cookie, side)?.prove(),
            Event::Chosen(way) => {
                let negotiation = self.open.get_mut(&cookie).filter(|it| it.verdict.is_none())?;
                negotiation.announce(cookie, Ok(way), now, out);
                self.failures.note_attempt(negotiation.both_sides()?, now);
                Some(())
            }
            Event::Reported { side, source, has_connected } => {
                let negotiation = self
                    .open
                    .get_mut(&cookie)
                    .filter(|it| matches!(it.verdict, Some((Ok(_), _))))?;
                negotiation.sides.get_mut(usize::from(side))?.as_mut()?.report(source)?;
                self.history.add(
                    negotiation,
                    if has_connected { Outcome::Connected } else { Outcome::Failed },
                );
                if !has_connected {
                    self.failures.note_failure(negotiation.both_sides()?, now);
                }
                Some(())
            }
        }
    }

    /// Returns the negotiation that an Init belongs to, unless its side is somebody else's.
    fn enter(
        &mut self,
        cookie: u32,
        side: u8,
        source: Ipv4Addr,
        now: Duration,
    ) -> Option<&mut Negotiation> {
        let owner = self.side(cookie, side).map(|side| side.ip);
        let told_at = self.open.get(&cookie).and_then(|it| it.verdict).map(|(_, at)| at);
        let is_new_attempt = told_at.is_some_and(|at| now >= at + REUSE_AFTER);
        if owner.is_some_and(|owner| owner != source) || (told_at.is_some() && !is_new_attempt) {
            return None;
        }
        if (owner.is_none() || is_new_attempt) && !self.new_sides.allows_address(source, now) {
            return None;
        }
        if is_new_attempt {
            self.forget(cookie);
        }
        if !self.open.contains_key(&cookie) {
            if self.open.len() >= MAX_NEGOTIATIONS {
                let forged = self.open.iter().take(SPARED).find(|(_, it)| !it.is_real());
                self.forget(*forged.or(self.open.front())?.0);
            }
            self.open.insert(cookie, Negotiation { began_at: now, ..Negotiation::default() });
        }
        self.open.get_mut(&cookie)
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
            side.iter_mut().for_each(|side| side.test(cookie, number, &mut self.random, now, out));
        }
        let Some(sides) = negotiation.proven_sides().filter(|[_, host]| host.link.is_some()) else {
            return;
        };
        let needs_relay = route::needs_relay(sides, self.policy, self.failures.holds(sides, now));
        match route::relay_request(cookie, sides, self.public_address).filter(|_| needs_relay) {
            Some(request) => out.add(Output::OpenRelay(request)),
            None => self.relay_opened(cookie, None, now, out),
        }
    }
}

impl Negotiation {
    fn both_sides(&self) -> Option<[&Side; 2]> {
        Some([self.sides[0].as_ref()?, self.sides[1].as_ref()?])
    }

    fn proven_sides(&self) -> Option<[&Side; 2]> {
        self.both_sides().filter(|sides| sides.iter().all(|side| side.is_ready()))
    }

    /// Tells whether somebody has proven to be in it. Anything less may be forged.
    fn is_real(&self) -> bool {
        self.sides.iter().flatten().any(Side::is_ready)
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
            side.iter_mut()
                .for_each(|side| side.connect(cookie, way.map(|way| way.peers[number]), now, out));
        }
    }
}
