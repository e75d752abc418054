//! A pod's network manager.

mod door;
mod mission;
mod sending;

use std::collections::VecDeque;
use std::fmt;
use std::net::{IpAddr, SocketAddr};
use std::time::Duration;

use self::door::Door;
use self::mission::Mission;
pub use self::sending::Mode;
use crate::hosts::{Arrival, Hosts, State};
use crate::net::{Net, is_one_host};
use crate::wire::{CONSOLE, Control, HostId, Packet, Phase};
use crate::{Egg, Error, Ports, Result};

/// Where a pod listens. Start from [`Config::at`].
#[derive(Debug, Clone, Copy)]
pub struct Config {
    /// The address by which the pod finds itself in an egg. It listens there and dials from there.
    pub address: IpAddr,
    /// The ports, which are the same on every pod of a mesh.
    pub ports: Ports,
    /// A start-up mode of the original's engine that its pods never had. It is refused.
    pub master: bool,
}

impl Config {
    /// Makes a configuration on the default ports.
    pub fn at(address: IpAddr) -> Self {
        Self { address, ports: Ports::default(), master: false }
    }
}

/// What [`Pod::pump`] returns. A mission gives `Egg`, `Load`, `Run`, `End` and `Lobby`. One that is
/// called off skips the middle two.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Event {
    /// A game's message, from a pod or the console.
    Packet(Packet),
    /// The console or another pod has connected.
    HostConnected(HostId),
    /// A host has gone. This comes after every packet that arrived from it.
    HostDisconnected {
        /// Which host it was: [`CONSOLE`] or a pod.
        host: HostId,
        /// Where it was.
        address: IpAddr,
        /// The reason for the log, such as "it left the mission".
        why: String,
    },
    /// An egg has come, and [`Pod::egg`] has the mission.
    Egg,
    /// Load the map, and then call [`Pod::loaded`].
    Load,
    /// Every pod has loaded. Start to play.
    Run,
    /// Nothing more can be sent to pods. What they have sent is still delivered.
    End,
    /// The links to pods are closed.
    Lobby,
    /// A caller or an egg was turned away. It is for the log.
    Refused(String),
}

/// A pod's rules, for one mission after another.
#[derive(Debug)]
pub struct Pod {
    address: IpAddr,
    hosts: Hosts,
    door: Door,
    /// The parts of an egg that have come so far.
    egg_parts: Vec<u8>,
    mission: Option<Mission>,
    mode: Mode,
    events: VecDeque<Event>,
    /// Dials and callers take the pump's one step in turn.
    doors_turn: bool,
    /// Whether a driver may sleep until the network stirs, once nothing is left to deliver.
    pub(crate) is_idle: bool,
}

impl Pod {
    /// Listens for the console and for pods. Master mode is refused, as is an address that is not one
    /// machine's.
    pub fn open(net: &mut impl Net, config: Config) -> Result<Self> {
        let (address, ports) = (config.address.to_canonical(), config.ports);
        if config.master {
            return Err(Error::MasterMode);
        }
        if !is_one_host(address) {
            return Err(Error::NotOneHost(address));
        }
        let mut listen = |port| {
            net.listen(port).map_err(|why| Error::Listen(SocketAddr::new(address, port), why))
        };
        Ok(Self {
            address,
            hosts: Hosts::new(State::Listening, ports.pods),
            door: Door::new(listen(ports.console)?, listen(ports.pods)?),
            egg_parts: Vec::new(),
            mission: None,
            mode: Mode::Reliable,
            events: VecDeque::new(),
            doors_turn: false,
            is_idle: false,
        })
    }

    /// Returns a complete packet or an event if one waits. If none does, moves one connection a step
    /// on and reads all that has arrived, for the next call to return.
    pub fn pump(&mut self, net: &mut impl Net, now: Duration) -> Option<Event> {
        let event = self.deliver(net, now);
        if event.is_none() {
            self.advance(net, now);
        }
        event
    }

    /// Returns the phase. It is [`Phase::Lobby`] between missions, and never [`Phase::Ended`].
    pub fn phase(&self) -> Phase {
        self.mission.as_ref().map_or(Phase::Lobby, |mission| mission.phase)
    }

    /// Returns the mission's egg, or `None` between missions.
    pub fn egg(&self) -> Option<&Egg> {
        self.mission.as_ref().map(|mission| &mission.egg)
    }

    /// Returns its own id, during a mission.
    pub fn host(&self) -> Option<HostId> {
        self.mission.as_ref().map(|_| self.hosts.me)
    }

    /// Returns whether a console is connected. A running mission goes on without one.
    pub fn has_console(&self) -> bool {
        self.hosts.is_open(CONSOLE)
    }

    /// Returns the pods that can be sent to. Nothing is counted on the side, so nothing can drift.
    pub fn peers(&self) -> impl Iterator<Item = HostId> {
        self.hosts.pods().filter(|(_, host)| host.is_open()).map(|(id, _)| id)
    }

    /// Returns what waits for the game, as the first half of a pump.
    pub(crate) fn deliver(&mut self, net: &mut impl Net, now: Duration) -> Option<Event> {
        while self.events.is_empty() {
            let (host, arrival) = self.hosts.next(net, now)?;
            match arrival {
                Arrival::Game(packet) => {
                    // A game that is behind with its packets must not be taken for dead.
                    self.beat(net, now);
                    return Some(Event::Packet(packet));
                }
                Arrival::Up => self.connected(net, host, now),
                Arrival::Control(game, control) => self.obey(net, host, game, control, now),
                Arrival::Lost(why) => self.lose(net, host, why, now),
            }
            self.is_idle = false;
        }
        self.events.pop_front()
    }

    /// Moves the connections on, as the second half of a pump.
    pub(crate) fn advance(&mut self, net: &mut impl Net, now: Duration) {
        self.doors_turn = !self.doors_turn;
        let stepped = self.doors_turn && self.answer_door(net, now)
            || self.hosts.step(net, now)
            || !self.doors_turn && self.answer_door(net, now);
        let news = self.hosts.fill(net, now);
        self.is_idle = !(stepped || news && self.hosts.is_brimming());
        self.beat(net, now);
        if self.hosts.is_silent(CONSOLE, Duration::ZERO, now) {
            // Should it wake, it must not blame the pod.
            self.hosts.tell(net, CONSOLE, &Control::Goodbye { early: true }, now);
            self.hosts.check_silence(CONSOLE, Duration::ZERO, now);
        }
        self.watch_mission(net, news, now);
    }

    fn beat(&mut self, net: &mut impl Net, now: Duration) {
        if self.hosts.beat(net, now)
            && let Some(status) = self.status()
        {
            self.hosts.tell_if_idle(net, CONSOLE, &status, now);
        }
    }

    fn connected(&mut self, net: &mut impl Net, host: HostId, now: Duration) {
        self.events.push_back(Event::HostConnected(host));
        if self.peers().count() + 1 == self.hosts.pod_ids().len() {
            self.report(net, now);
        }
    }

    fn lose(&mut self, net: &mut impl Net, host: HostId, why: String, now: Duration) {
        let record = self.hosts.get(host);
        if record.said_goodbye && record.heard_goodbye {
            record.state = State::Closed;
            return;
        }
        self.events.push_back(Event::HostDisconnected { host, address: record.address, why });
        if host == CONSOLE {
            record.state = State::Listening;
            self.egg_parts.clear();
            self.orphan(net, now);
        } else {
            self.report(net, now);
        }
    }
}

impl fmt::Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Packet(packet) => write!(f, "a packet from host {}", packet.from),
            Self::HostConnected(CONSOLE) => write!(f, "the console connected"),
            Self::HostConnected(host) => write!(f, "host {host} connected"),
            Self::HostDisconnected { host: CONSOLE, address, why } => {
                write!(f, "the console at {address} disconnected: {why}")
            }
            Self::HostDisconnected { host, address, why } => {
                write!(f, "pod {address} (host {host}) disconnected: {why}")
            }
            Self::Egg => write!(f, "the egg has arrived"),
            Self::Load => write!(f, "loading"),
            Self::Run => write!(f, "running"),
            Self::End => write!(f, "the mission has ended"),
            Self::Lobby => write!(f, "back in the lobby"),
            Self::Refused(what) => f.write_str(what),
        }
    }
}
