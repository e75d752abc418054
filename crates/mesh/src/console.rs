//! The console, which leads the pods through a mission.

mod report;

use std::collections::VecDeque;
use std::time::Duration;

pub use self::report::{LinkReport, Report};
use crate::hosts::{Arrival, Host, Hosts, State};
use crate::net::Net;
use crate::wire::{
    Control, EGG_PART, GameId, HostId, LinkState, LinkStatus, Message, Packet, Phase, Status,
};
use crate::{Egg, Error, PATIENCE, Ports, Result};

/// Where a console finds its pods, and how long it waits for them.
#[derive(Debug, Clone, Copy)]
pub struct Config {
    /// The pods' ports, of which it dials only [`Ports::console`].
    pub ports: Ports,
    /// How long it waits for every pod to answer, and again for the mesh to form.
    pub connect_wait: Duration,
    /// How long it waits for every pod to load.
    pub load_wait: Duration,
}

impl Default for Config {
    fn default() -> Self {
        let [connect_wait, load_wait] = [20, 120].map(Duration::from_secs);
        Self { ports: Ports::default(), connect_wait, load_wait }
    }
}

/// What [`Console::pump`] returns.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Event {
    /// The mission has entered a phase. The last is [`Phase::Ended`], after which the [`Report`] is
    /// final.
    Phase(Phase),
    /// Something went wrong. It is in the report too.
    Problem(String),
    /// A game's message from a pod.
    Packet(Packet),
}

/// What the console has heard from one pod about this mission.
#[derive(Debug, Default)]
struct Seat {
    acknowledged: bool,
    status: Option<Status>,
    gone: bool,
}

impl Seat {
    fn has_reached(&self, phase: Phase) -> bool {
        self.status.as_ref().is_some_and(|status| status.phase >= phase)
    }

    fn link_to(&self, host: HostId) -> Option<LinkStatus> {
        self.status.as_ref()?.links.get(host as usize - 1).copied()
    }
}

/// The console's rules, for one mission after another.
#[derive(Debug)]
pub struct Console {
    config: Config,
    hosts: Hosts,
    egg: Option<Egg>,
    /// One for each pod, in the egg's order.
    seats: Vec<Seat>,
    phase: Phase,
    since: Duration,
    /// The links as they stood when the mission was called off, since that closes them all.
    links_when_called_off: Option<Vec<LinkReport>>,
    problems: Vec<String>,
    events: VecDeque<Event>,
    pub(crate) is_idle: bool,
}

impl Console {
    /// Makes a console with no mission, so in [`Phase::Ended`].
    pub fn new(config: Config) -> Self {
        Self {
            config,
            hosts: Hosts::new(State::Closed, config.ports.console),
            egg: None,
            seats: Vec::new(),
            phase: Phase::Ended,
            since: Duration::ZERO,
            links_when_called_off: None,
            problems: Vec::new(),
            events: VecDeque::new(),
            is_idle: false,
        }
    }

    /// Starts a mission. Pods of the last mission keep their connections. `game` must differ from
    /// the last one's.
    pub fn start(
        &mut self,
        net: &mut impl Net,
        egg: Egg,
        game: GameId,
        now: Duration,
    ) -> Result<()> {
        if self.phase != Phase::Ended {
            return Err(Error::WrongPhase("the last mission has not ended"));
        }
        let mut before = self.hosts.records.split_off(1);
        for &address in egg.pods() {
            let kept = before.iter().position(|host| host.address == address && host.is_open());
            let record = kept.map_or_else(|| Host::to_dial(address), |at| before.swap_remove(at));
            self.hosts.records.push(record);
        }
        before.iter_mut().for_each(|host| host.hang_up(net, State::Closed));
        self.seats = egg.pods().iter().map(|_| Seat::default()).collect();
        (self.hosts.game, self.egg, self.links_when_called_off) = (game, Some(egg), None);
        self.problems.clear();
        self.enter(Phase::Lobby, now);
        self.hosts.pod_ids().for_each(|host| self.send_egg(net, host, now));
        Ok(())
    }

    /// Ends the mission early, which counts as a problem.
    pub fn stop(&mut self, net: &mut impl Net, why: &str, now: Duration) {
        if self.phase < Phase::Ending {
            self.complain(why.to_owned());
            self.end(net, now);
        }
    }

    /// Does what [`Pod::pump`](crate::pod::Pod::pump) does, and drains the queues too.
    pub fn pump(&mut self, net: &mut impl Net, now: Duration) -> Option<Event> {
        let event = self.deliver(net, now);
        if event.is_none() {
            self.advance(net, now);
        }
        event
    }

    /// Sends a game's message to pods. It never waits.
    pub fn send(
        &mut self,
        net: &mut impl Net,
        to: &[HostId],
        message: Message,
        now: Duration,
    ) -> Result<()> {
        self.hosts.send(net, to, message, now)
    }

    /// Returns the phase. It is [`Phase::Ended`] before the first mission too, and never
    /// [`Phase::Loaded`].
    pub fn phase(&self) -> Phase {
        self.phase
    }

    pub(crate) fn deliver(&mut self, net: &mut impl Net, now: Duration) -> Option<Event> {
        while self.events.is_empty() {
            let (host, arrival) = self.hosts.next(net, now)?;
            self.is_idle = false;
            match arrival {
                Arrival::Game(packet) => return Some(Event::Packet(packet)),
                _ if self.phase == Phase::Ended => {}
                Arrival::Up => self.send_egg(net, host, now),
                Arrival::Lost(_) if self.phase == Phase::Lobby && !self.seat(host).acknowledged => {
                    let record = self.hosts.get(host);
                    *record = Host::to_dial(record.address);
                }
                Arrival::Lost(_) if self.hosts.get(host).heard_goodbye => {
                    let silence = PATIENCE.as_secs();
                    let what = format!("dropped this console, which was silent for {silence} s");
                    self.lose(net, host, &what, now);
                }
                Arrival::Lost(why) => self.lose(net, host, &format!("was lost: {why}"), now),
                Arrival::Control(_, Control::Refusal(why)) => {
                    self.lose(net, host, &format!("refused: {why}"), now);
                }
                Arrival::Control(_, Control::Goodbye { .. }) => {
                    self.hosts.get(host).heard_goodbye = true;
                }
                Arrival::Control(game, _) if game != self.hosts.game => {}
                Arrival::Control(_, Control::AcknowledgeEgg) => self.seat(host).acknowledged = true,
                Arrival::Control(_, Control::Status(status)) => {
                    self.seat(host).status = Some(status)
                }
                Arrival::Control(..) => {}
            }
        }
        self.events.pop_front()
    }

    pub(crate) fn advance(&mut self, net: &mut impl Net, now: Duration) {
        let stepped = self.hosts.step(net, now);
        let news = self.hosts.fill(net, now);
        self.is_idle = !(self.hosts.drain_one(net) || stepped || news);
        self.hosts.beat(net, now);
        if self.phase == Phase::Running {
            self.hosts.pod_ids().for_each(|host| self.hosts.check_silence(host, self.since, now));
        }
        self.lead(net, news, now);
    }

    /// Moves the mission on once nothing holds it up. With `news`, the answer that a deadline waits
    /// for may just have been read.
    fn lead(&mut self, net: &mut impl Net, news: bool, now: Duration) {
        let wait = match (self.phase, &self.egg) {
            (Phase::Lobby | Phase::Meshing, _) => self.config.connect_wait,
            (Phase::Loading, _) => self.config.load_wait,
            (Phase::Running, Some(egg)) => egg.length(),
            (Phase::Ending, _) => PATIENCE * 3 / 2,
            _ => return,
        };
        let is_due = now >= self.since + wait;
        if self.phase < Phase::Running
            && let Some(why) = self.spoiler()
        {
            return self.stop(net, &why, now);
        }
        if self.phase == Phase::Running {
            if is_due || self.seats.iter().all(|it| it.gone || it.has_reached(Phase::Ended)) {
                self.end(net, now);
            }
            return;
        }
        let hold_ups = self.hold_ups();
        if hold_ups.is_empty() {
            match self.phase {
                Phase::Lobby => self.enter(Phase::Meshing, now),
                Phase::Meshing => self.order(net, &Control::Load, Phase::Loading, now),
                Phase::Loading => self.order(net, &Control::Run, Phase::Running, now),
                _ => self.finish(now),
            }
        } else if is_due && (!news || now >= self.since + wait + PATIENCE) {
            for hold_up in hold_ups {
                self.complain(format!("after {} s, {hold_up}", wait.as_secs()));
            }
            if self.phase == Phase::Ending { self.finish(now) } else { self.end(net, now) }
        }
    }

    /// Returns why a mission that has not begun never will.
    fn spoiler(&self) -> Option<String> {
        let mut pods = self.hosts.pods().zip(&self.seats);
        let left = pods.find(|(_, seat)| seat.has_reached(Phase::Ending));
        left.map(|((_, pod), _)| format!("pod {} left before the mission began", pod.address))
            .or_else(|| {
                self.links().find(|it| it.state == LinkState::Lost).map(|it| it.to_string())
            })
    }

    fn send_egg(&mut self, net: &mut impl Net, host: HostId, now: Duration) {
        let bytes = self.egg.as_ref().map_or(&[][..], Egg::bytes);
        for part in bytes.chunks(EGG_PART) {
            let part = Control::EggPart { total: bytes.len() as u32, bytes: part.to_vec() };
            self.hosts.tell(net, host, &part, now);
        }
    }

    fn lose(&mut self, net: &mut impl Net, host: HostId, what: &str, now: Duration) {
        let record = self.hosts.get(host);
        record.hang_up(net, State::Lost);
        let problem = format!("pod {} {what}", record.address);
        if !self.seat(host).has_reached(Phase::Ended) {
            self.seat(host).gone = true;
            self.complain(problem);
        }
        if self.phase < Phase::Running {
            self.end(net, now);
        }
    }

    fn end(&mut self, net: &mut impl Net, now: Duration) {
        if self.phase < Phase::Running {
            self.links_when_called_off = Some(self.links().collect());
        }
        for pod in self.hosts.records.iter_mut().filter(|pod| !pod.is_up()) {
            pod.hang_up(net, State::Closed);
        }
        self.order(net, &Control::End, Phase::Ending, now);
    }

    fn finish(&mut self, now: Duration) {
        self.faults_in_the_counts().into_iter().for_each(|fault| self.complain(fault));
        self.enter(Phase::Ended, now);
    }

    fn order(&mut self, net: &mut impl Net, order: &Control, phase: Phase, now: Duration) {
        self.hosts.pod_ids().for_each(|host| self.hosts.tell(net, host, order, now));
        self.enter(phase, now);
    }

    fn enter(&mut self, phase: Phase, now: Duration) {
        (self.phase, self.since, self.is_idle) = (phase, now, false);
        self.events.push_back(Event::Phase(phase));
    }

    fn complain(&mut self, problem: String) {
        self.problems.push(problem.clone());
        self.events.push_back(Event::Problem(problem));
    }

    fn seat(&mut self, host: HostId) -> &mut Seat {
        &mut self.seats[host as usize - 1]
    }
}
