//! Masters on a pretend network.

use std::net::{Ipv4Addr, SocketAddrV4};
use std::sync::Arc;
use std::time::Duration;

pub use gamespy_client::{KEY, Report, packets};
use lobby_gamespy::addresses::{Link, Vantage};
use lobby_gamespy::browser::Change;
use lobby_gamespy::games::{GameId, Games};
use lobby_gamespy::listing::Listing;
use lobby_gamespy::master::{Datagram, Master, Output, Probe, Refusal, Rules, TICK};

pub const ADA: &str = "203.0.113.7:6500";
pub const INSTANCE: [u8; 4] = *b"INST";
pub const PROBE_PORT: u16 = 40_000;
pub const RELAY_PORTS: [u16; 2] = [50_000, 50_001];

pub fn at(address: &str) -> SocketAddrV4 {
    address.parse().unwrap()
}

pub fn park() -> Report {
    Report::of("gmtest").with("hostname", "Park")
}

pub struct World {
    /// A node that has died is `None`.
    pub nodes: Vec<Option<Master>>,
    /// The node that datagrams go to.
    pub node: usize,
    pub now: Duration,
    pub games: Arc<Games>,
    pub sent: Vec<Datagram>,
    pub pushes: Vec<(usize, Change)>,
    pub refusals: Vec<Refusal>,
    pub other_keys: Vec<String>,
    pub news: usize,
    pub has_relay_ports: bool,
}

impl World {
    pub fn new() -> Self {
        Self::with(Games::built_in(), Rules::default(), 1)
    }

    pub fn with(games: Games, rules: Rules, nodes: u8) -> Self {
        let (games, probe) = (Arc::new(games), rules.probe.or(Some(Probe::OtherPort(PROBE_PORT))));
        let nodes = (0..nodes)
            .map(|seed| Some(Master::new(games.clone(), Rules { probe, ..rules }, [seed; 32])))
            .collect();
        let (node, now, sent, pushes, refusals, other_keys, news) = Default::default();
        Self {
            nodes,
            node,
            now,
            games,
            sent,
            pushes,
            refusals,
            other_keys,
            news,
            has_relay_ports: true,
        }
    }

    pub fn master(&mut self) -> &mut Master {
        self.nodes[self.node].as_mut().unwrap()
    }

    pub fn server(&self, port: u16) -> SocketAddrV4 {
        SocketAddrV4::new(Ipv4Addr::new(192, 0, 2, 1 + self.node as u8), port)
    }

    pub fn gmtest(&self) -> GameId {
        self.games.named(b"gmtest").unwrap()
    }

    pub fn vantage(&self, player: &str) -> Vantage {
        Vantage::new(player.parse().unwrap(), *self.server(0).ip(), None)
    }

    /// Sends to one of the server's ports, and returns what the sender gets at once.
    pub fn send_to(&mut self, port: u16, from: &str, datagram: &[u8]) -> Vec<Vec<u8>> {
        let (link, now) = (Link { remote: at(from), local: self.server(port) }, self.now);
        match port {
            27901 => self.master().receive_negotiation(link, datagram, now),
            _ => self.master().receive_report(link, datagram, now),
        }
        self.inbox(from)
    }

    pub fn send(&mut self, from: &str, datagram: &[u8]) -> Vec<Vec<u8>> {
        self.send_to(27900, from, datagram)
    }

    /// Takes all that has been sent to an address.
    pub fn inbox(&mut self, address: &str) -> Vec<Vec<u8>> {
        self.settle();
        self.sent.extract_if(.., |it| it.link.remote == at(address)).map(|it| it.bytes).collect()
    }

    pub fn report(&mut self, from: &str, report: &Report) -> Vec<Vec<u8>> {
        self.send(from, &packets::heartbeat(INSTANCE, report))
    }

    /// Reports and answers the challenge, and returns what comes after that.
    pub fn list(&mut self, from: &str, report: &Report) -> Vec<Vec<u8>> {
        let challenge = self.report(from, report).remove(0);
        let key =
            self.games[self.games.named(report.keys[0].1.as_bytes()).unwrap()].keys[0].clone();
        self.send(from, &packets::answer(&key, &challenge))
    }

    pub fn keep_alive(&mut self, from: &str) -> Vec<Vec<u8>> {
        self.send(from, b"\x08INST")
    }

    pub fn wait(&mut self, seconds: f64) {
        for _ in 0..(seconds / TICK.as_secs_f64()).round() as u32 {
            self.now += TICK;
            self.nodes.iter_mut().flatten().for_each(|master| master.tick(self.now));
            self.settle();
        }
    }

    pub fn hosts_of(&mut self, game: &str) -> Vec<Arc<Listing>> {
        let game = self.games.named(game.as_bytes()).unwrap();
        self.master().hosts(game).cloned().collect()
    }

    pub fn hosts(&mut self) -> Vec<Arc<Listing>> {
        self.hosts_of("gmtest")
    }

    pub fn names(&mut self) -> Vec<String> {
        self.hosts().iter().map(|host| host.name()).collect()
    }

    /// Does what the nodes want done. News passes through JSON, as between real nodes.
    pub fn settle(&mut self) {
        let busy = |(node, master): (usize, &mut Option<Master>)| {
            Some((node, master.as_mut()?.take_outputs())).filter(|(_, outputs)| !outputs.is_empty())
        };
        while let Some((node, outputs)) = self.nodes.iter_mut().enumerate().find_map(busy) {
            outputs.into_iter().for_each(|output| self.carry_out(node, output));
        }
    }

    fn carry_out(&mut self, node: usize, output: Output) {
        match output {
            Output::Send(datagram) => self.sent.push(datagram),
            Output::Push(_, change) => self.pushes.push((node, change)),
            Output::Refused(.., why) => self.refusals.push(why),
            Output::OtherKey(.., key) => self.other_keys.push(key),
            Output::OpenRelay(request) => {
                let ports = self.has_relay_ports.then_some(RELAY_PORTS);
                self.nodes[node].as_mut().unwrap().relay_opened(request.cookie, ports, self.now);
            }
            Output::Tell(news) => {
                self.news += 1;
                let line = serde_json::to_string(&news).unwrap();
                for (_, other) in self.nodes.iter_mut().enumerate().filter(|(it, _)| *it != node) {
                    other
                        .iter_mut()
                        .for_each(|it| it.hear(serde_json::from_str(&line).unwrap(), self.now));
                }
            }
        }
    }
}

pub const NOTHING: [Vec<u8>; 0] = [];
