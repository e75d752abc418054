pub use std::net::IpAddr;
pub use std::time::Duration;

pub use rejoin_mesh::console::{self, Console, Report};
pub use rejoin_mesh::net::Net;
pub use rejoin_mesh::pod::{self, Event, Mode, Pod};
pub use rejoin_mesh::wire::*;
pub use rejoin_mesh::{Egg, Error};

pub use crate::network::{Network, Plug, Shared};

pub const STEP: Duration = Duration::from_millis(10);

/// Host 0 is the console.
pub fn at(host: HostId) -> IpAddr {
    [10, 0, 0, if host == 0 { 200 } else { host as u8 }].into()
}

pub fn egg(pods: impl IntoIterator<Item = HostId>, seconds: u32) -> Egg {
    let pods: String = pods.into_iter().map(|host| format!("pod = {}\n", at(host))).collect();
    Egg::parse(format!("[mission]\nseconds = {seconds}\n[pods]\n{pods}").as_bytes()).unwrap()
}

pub fn say(body: &[u8]) -> Message<'_> {
    Message { client: 7, id: 3, body }
}

pub struct Seat {
    pub pod: Pod,
    pub net: Plug,
    pub events: Vec<Event>,
    /// It is not pumped.
    pub frozen: bool,
    pub loads: bool,
}

impl Seat {
    pub fn new(network: &Shared, host: HostId) -> Self {
        let mut net = Plug(network.clone(), at(host));
        let pod = Pod::open(&mut net, pod::Config::at(at(host))).unwrap();
        Self { pod, net, events: Vec::new(), frozen: false, loads: true }
    }

    /// As a game's frame would.
    pub fn turn(&mut self, now: Duration) {
        for _ in 0..3 {
            while let Some(event) = self.pod.pump(&mut self.net, now) {
                if event == Event::Load && self.loads {
                    self.pod.loaded(&mut self.net, now).unwrap();
                }
                self.events.push(event);
            }
        }
        while self.pod.background(&mut self.net) {}
    }

    pub fn log(&self) -> String {
        self.events.iter().map(|event| format!("{event}\n")).collect()
    }

    pub fn bodies(&self) -> Vec<&[u8]> {
        let packets = self.events.iter().filter_map(|event| match event {
            Event::Packet(packet) => Some(&packet.body[..]),
            _ => None,
        });
        packets.collect()
    }
}

pub struct World {
    pub network: Shared,
    pub now: Duration,
    pub console: Option<Console>,
    pub console_net: Plug,
    pub heard: Vec<console::Event>,
    pub seats: Vec<Seat>,
    games: GameId,
}

impl World {
    pub fn new(pods: HostId) -> Self {
        let network = Network::new(0);
        Self {
            seats: (1..=pods).map(|host| Seat::new(&network, host)).collect(),
            console: None,
            console_net: Plug(network.clone(), at(0)),
            heard: Vec::new(),
            network,
            now: Duration::ZERO,
            games: 0,
        }
    }

    /// In a mission of a minute.
    pub fn running(pods: HostId) -> Self {
        let mut world = Self::new(pods);
        world.start(egg(1..=pods, 60));
        world.reach(Phase::Running);
        world.pass(0.1);
        world.seats.iter_mut().for_each(|seat| seat.events.clear());
        world
    }

    pub fn seat(&mut self, host: HostId) -> &mut Seat {
        &mut self.seats[host as usize - 1]
    }

    pub fn start(&mut self, egg: Egg) {
        self.games += 1;
        let console = self.console.get_or_insert_with(|| Console::new(Default::default()));
        console.start(&mut self.console_net, egg, self.games, self.now).unwrap();
    }

    pub fn send(&mut self, from: HostId, to: &[HostId], body: &[u8]) -> Result<(), Error> {
        let now = self.now;
        let seat = self.seat(from);
        seat.pod.send(&mut seat.net, to, say(body), now)
    }

    pub fn kill(&mut self, host: HostId) {
        self.network.borrow_mut().unplug(at(host));
        match host {
            0 => self.console = None,
            _ => self.seat(host).frozen = true,
        }
    }

    pub fn turn_console(&mut self) {
        if let Some(console) = &mut self.console {
            for _ in 0..3 {
                let pump = || console.pump(&mut self.console_net, self.now);
                self.heard.extend(std::iter::from_fn(pump));
            }
        }
    }

    pub fn step(&mut self) {
        self.now += STEP;
        self.turn_console();
        self.seats.iter_mut().filter(|seat| !seat.frozen).for_each(|seat| seat.turn(self.now));
    }

    pub fn pass(&mut self, seconds: f64) {
        (0..(seconds / STEP.as_secs_f64()) as u32).for_each(|_| self.step());
    }

    #[track_caller]
    pub fn reach(&mut self, phase: Phase) -> Report {
        while self.console.as_ref().unwrap().phase() < phase {
            assert!(self.now.as_secs() < 600, "the console is stuck");
            self.step();
        }
        let console = self.console.as_ref().unwrap();
        assert_eq!(console.phase(), phase, "{:?}", console.report().problems);
        console.report()
    }

    pub fn problems(&mut self) -> Vec<String> {
        self.reach(Phase::Ended).problems
    }

    /// Connects to a pod from elsewhere, and writes `bytes`.
    pub fn intrude(&mut self, from: IpAddr, host: HostId, port: u16, bytes: &[u8]) {
        let mut net = Plug(self.network.clone(), from);
        let handle = net.dial((at(host), port).into()).unwrap();
        assert_eq!(net.write(handle, bytes).unwrap(), bytes.len());
    }
}
