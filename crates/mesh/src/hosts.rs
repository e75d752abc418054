//! A record for each other host, as both a pod and the console keep them, and the fair turns that
//! their links take at connecting, delivering and sending.

mod record;

use std::mem;
use std::time::Duration;

pub(crate) use self::record::{Host, State};
use crate::net::Net;
use crate::wire::{CONSOLE, Control, GameId, HostId, MANAGER, MAX_DESTINATIONS, Message, Packet};
use crate::{Error, PATIENCE, Result};

/// The time between pings, and between a pod's reports to the console.
const BEAT: Duration = Duration::from_millis(250);

#[derive(Debug)]
pub(crate) enum Arrival {
    /// A host that we dialled has welcomed us.
    Up,
    Game(Packet),
    Control(GameId, Control),
    Lost(String),
}

/// Takes the indexes of a list in rotation, each time from after the last one served.
#[derive(Debug, Default)]
struct RoundRobin(usize);

impl RoundRobin {
    fn serve<T>(&mut self, count: usize, mut offer: impl FnMut(usize) -> Option<T>) -> Option<T> {
        let start = if self.0 < count { self.0 } else { 0 };
        (start..count)
            .chain(0..start)
            .find_map(|index| offer(index).inspect(|_| self.0 = index + 1))
    }
}

#[derive(Debug)]
pub(crate) struct Hosts {
    pub game: GameId,
    pub me: HostId,
    /// The hosts by [`HostId`]. Our own record is `Closed`.
    pub records: Vec<Host>,
    /// The port that we dial.
    port: u16,
    connecting: RoundRobin,
    delivering: RoundRobin,
    draining: RoundRobin,
    next_beat: Duration,
}

impl Hosts {
    /// Starts with the console's record alone.
    pub fn new(console: State, port: u16) -> Self {
        let records = vec![Host::new([0; 4].into(), console)];
        let (connecting, delivering, draining, next_beat) = Default::default();
        Self { game: 0, me: CONSOLE, records, port, connecting, delivering, draining, next_beat }
    }

    pub fn get(&mut self, host: HostId) -> &mut Host {
        &mut self.records[host as usize]
    }

    pub fn pods(&self) -> impl Iterator<Item = (HostId, &Host)> {
        (0..).zip(&self.records).skip(1)
    }

    pub fn pod_ids(&self) -> std::ops::Range<HostId> {
        1..self.records.len() as HostId
    }

    pub fn is_open(&self, host: HostId) -> bool {
        self.records.get(host as usize).is_some_and(Host::is_open)
    }

    /// Moves one dial a step on. Returns true if one moved.
    pub fn step(&mut self, net: &mut impl Net, now: Duration) -> bool {
        let count = self.records.len();
        let step = |index: usize| self.records[index].step(net, self.port, now).then_some(index);
        let Some(index) = self.connecting.serve(count, step) else { return false };
        let hello = Control::Hello.frame(self.game, self.me, now);
        if let Some(link) = self.records[index].link() {
            link.send(net, &hello);
        }
        true
    }

    /// Reads all that has arrived. Returns true if there is news.
    pub fn fill(&mut self, net: &mut impl Net, now: Duration) -> bool {
        let links = self.records.iter_mut().filter_map(Host::link);
        links.fold(false, |news, link| link.fill(net, now) | news)
    }

    pub fn is_brimming(&mut self) -> bool {
        self.records.iter_mut().filter_map(Host::link).any(|link| link.is_brimming())
    }

    /// Tries the oldest request of the next host that has one. Returns true if that got anywhere.
    pub fn drain_one(&mut self, net: &mut impl Net) -> bool {
        let count = self.records.len();
        let drain = |index: usize| self.records[index].link()?.drain_one(net).then_some(());
        self.draining.serve(count, drain).is_some()
    }

    /// Returns what the next host in turn has for its owner. Greetings and pings are dealt with
    /// here.
    pub fn next(&mut self, net: &mut impl Net, now: Duration) -> Option<(HostId, Arrival)> {
        loop {
            let count = self.records.len();
            let take = |index: usize| Some((index as HostId, self.records[index].link()?.take()?));
            let (host, taken) = self.delivering.serve(count, take)?;
            let arrival = taken.and_then(|packet| self.sort(net, host, packet, now));
            match arrival {
                Ok(None) => {}
                Ok(Some(arrival)) => return Some((host, arrival)),
                Err(why) if self.get(host).is_up() => {
                    self.get(host).hang_up(net, State::Lost);
                    return Some((host, Arrival::Lost(why)));
                }
                Err(why) => self.get(host).redial(net, why, now),
            }
        }
    }

    /// Sends a control message. It does nothing if the host is gone, which its owner hears of in
    /// turn.
    pub fn tell(&mut self, net: &mut impl Net, host: HostId, control: &Control, now: Duration) {
        let frame = control.frame(self.game, self.me, now);
        if let Host { state: State::Up(link), said_goodbye: false, .. } = self.get(host) {
            link.send(net, &frame);
        }
    }

    /// Sends a control message only if nothing is queued, for what is repeated anyway and must not
    /// pile up.
    pub fn tell_if_idle(
        &mut self,
        net: &mut impl Net,
        host: HostId,
        control: &Control,
        now: Duration,
    ) {
        if self.get(host).link().is_some_and(|link| link.queue.is_empty()) {
            self.tell(net, host, control, now);
        }
    }

    /// Sends a game's message. A host that cannot take the message does not keep it from the
    /// others.
    pub fn send(
        &mut self,
        net: &mut impl Net,
        to: &[HostId],
        message: Message,
        now: Duration,
    ) -> Result<()> {
        message.check()?;
        if to.len() > MAX_DESTINATIONS {
            return Err(Error::TooManyDestinations(to.len()));
        }
        let frame = message.frame(self.game, self.me, now);
        let mut send = |id: HostId| {
            let host = self.records.get_mut(id as usize).filter(|host| host.is_open());
            let Some(Host { state: State::Up(link), sent, .. }) = host else {
                return Err(Error::NotConnected(id));
            };
            if link.queue.is_full() {
                link.drain_one(net);
                return Err(Error::QueueFull(id));
            }
            link.send(net, &frame);
            if link.has_failed() {
                return Err(Error::NotConnected(id));
            }
            *sent += 1;
            Ok(())
        };
        to.iter().map(|&id| send(id)).fold(Ok(()), Result::and)
    }

    /// Pings every host if it is time, and then returns true.
    pub fn beat(&mut self, net: &mut impl Net, now: Duration) -> bool {
        if now < self.next_beat {
            return false;
        }
        self.next_beat = now + BEAT;
        for host in 0..self.records.len() as HostId {
            self.tell_if_idle(net, host, &Control::Ping(now.as_micros() as u64), now);
        }
        true
    }

    /// Returns whether a host has said nothing, since `since` at the earliest, for too long.
    pub fn is_silent(&self, host: HostId, since: Duration, now: Duration) -> bool {
        let Host { state, heard_goodbye, .. } = &self.records[host as usize];
        !heard_goodbye
            && matches!(state, State::Up(link) if now >= link.heard_at.max(since) + PATIENCE)
    }

    /// Gives up on a host that is silent.
    pub fn check_silence(&mut self, host: HostId, since: Duration, now: Duration) {
        if self.is_silent(host, since, now)
            && let Some(link) = self.get(host).link()
        {
            link.fail(format!("it has been silent for {} s", PATIENCE.as_secs()));
        }
    }

    fn sort(
        &mut self,
        net: &mut impl Net,
        id: HostId,
        packet: Packet,
        now: Duration,
    ) -> Result<Option<Arrival>, String> {
        let host = self.get(id);
        if packet.client != MANAGER && host.is_up() {
            host.delivered += 1;
            // The connection says who sent it.
            return Ok(Some(Arrival::Game(Packet { from: id, ..packet })));
        }
        match (Control::decode(&packet), host.is_up()) {
            (Some(Control::Welcome), false) => {
                if let State::Greeting(link) = mem::replace(&mut host.state, State::Closed) {
                    (host.state, host.trouble) = (State::Up(link), None);
                }
                return Ok(Some(Arrival::Up));
            }
            (Some(Control::Ping(sent)), true) => {
                self.tell_if_idle(net, id, &Control::Pong(sent), now);
            }
            (Some(Control::Pong(sent)), true) => {
                host.round_trip = now.checked_sub(Duration::from_micros(sent));
            }
            (Some(control @ Control::Refusal(_)), false) | (Some(control), true) => {
                return Ok(Some(Arrival::Control(packet.game, control)));
            }
            _ => return Err(FOREIGN.to_owned()),
        }
        Ok(None)
    }
}

pub(crate) const FOREIGN: &str = "it does not speak this version of the mesh's protocol";
