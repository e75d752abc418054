//! One game in a negotiation.

use std::net::{Ipv4Addr, SocketAddrV4};
use std::time::Duration;

use rand::Rng;

use crate::addresses::{Link, is_private};
use crate::master::output::{Outbox, Repeats};
use crate::wire::natneg::{Header, Init, NoPartner};

const TRIES: usize = 5;
const INTERVAL: Duration = Duration::from_millis(500);
/// With its acknowledgement, an Init pays for this many Tests without making us an amplifier.
const TESTS_PER_INIT: usize = 2;
/// From this version on, a game sends slot 3 and a Report.
const VERSION_OF_2006: u8 = 3;

#[derive(Debug)]
pub(super) struct Side {
    /// The address that has claimed the side first.
    pub ip: Ipv4Addr,
    /// The way to slot 1, which the SDK always reads. It is `None` if that has reached another node.
    pub link: Option<Link>,
    version: u8,
    has_game_socket: bool,
    /// The source port of each slot.
    ports: [Option<u16>; 4],
    private: Option<SocketAddrV4>,
    secret: Option<[u8; 6]>,
    is_proven: bool,
    has_reported: bool,
    repeats: Option<Repeats>,
}

impl Side {
    pub fn new(ip: Ipv4Addr, version: u8) -> Self {
        let (link, has_game_socket, ports, private, secret, is_proven, has_reported, repeats) =
            Default::default();
        Self {
            ip,
            link,
            version,
            has_game_socket,
            ports,
            private,
            secret,
            is_proven,
            has_reported,
            repeats,
        }
    }

    /// Returns `None` for a repeat.
    pub fn add(&mut self, init: Init, source: SocketAddrV4, link: Option<Link>) -> Option<()> {
        *self.ports.get_mut(usize::from(init.slot)).filter(|port| port.is_none())? =
            Some(source.port());
        match init.slot {
            1 => (self.link, self.has_game_socket) = (link, init.has_game_socket),
            2 => {
                self.private =
                    Some(init.private).filter(|it| is_private(*it.ip()) && it.port() != 0)
            }
            _ => {}
        }
        Some(())
    }

    /// Sends a complete side a secret. Without that, forged Inits would aim a player at a victim.
    pub fn test(
        &mut self,
        cookie: u32,
        number: u8,
        random: &mut impl Rng,
        now: Duration,
        out: &mut Outbox,
    ) {
        if let Some(link) = self.link.filter(|_| self.is_complete() && self.secret.is_none()) {
            let test = Header { version: self.version, cookie }
                .test(number, *self.secret.insert(random.random()));
            let times = TRIES.min(TESTS_PER_INIT * self.ports.iter().flatten().count());
            self.repeats = Some(out.repeat(link, test, times, INTERVAL, now));
        }
    }

    pub fn passes(&self, source: SocketAddrV4, secret: [u8; 6]) -> bool {
        self.secret == Some(secret) && *source.ip() == self.ip
    }

    /// Returns `None` for a repeat.
    pub fn prove(&mut self) -> Option<()> {
        (!self.is_proven).then(|| (self.is_proven, self.repeats) = (true, None))
    }

    pub fn connect(
        &mut self,
        cookie: u32,
        peer: Result<SocketAddrV4, NoPartner>,
        now: Duration,
        out: &mut Outbox,
    ) {
        if let Some(link) = self.link.filter(|_| self.is_proven) {
            let connect = Header { version: self.version, cookie }.connect(peer);
            self.repeats = Some(out.repeat(link, connect, TRIES, INTERVAL, now));
        }
    }

    /// Notes that a Connect has arrived.
    pub fn stop_repeating(&mut self, source: SocketAddrV4) {
        self.repeats.take_if(|_| self.is_proven && *source.ip() == self.ip);
    }

    /// Returns `None` for a repeat, and for a stranger's Report.
    pub fn report(&mut self, source: Ipv4Addr) -> Option<()> {
        (source == self.ip && !self.has_reported).then(|| self.has_reported = true)
    }

    pub fn tick(&mut self, now: Duration, out: &mut Outbox) {
        self.repeats.take_if(|repeats| !repeats.tick(now, out));
    }

    pub fn is_ready(&self) -> bool {
        self.is_proven && self.is_complete()
    }

    pub fn sends_reports(&self) -> bool {
        self.version >= VERSION_OF_2006
    }

    /// Returns the socket that it will play on, as the internet sees it.
    pub fn public(&self) -> SocketAddrV4 {
        SocketAddrV4::new(self.ip, self.ports[usize::from(!self.has_game_socket)].unwrap_or(0))
    }

    /// Returns the socket that it will play on, if that has a private address.
    pub fn private(&self) -> Option<SocketAddrV4> {
        self.private
    }

    /// Tells whether its NAT has shown one socket at different ports, so that no punch can hit.
    pub fn is_symmetric(&self) -> bool {
        self.ports[2..].iter().flatten().any(|&port| Some(port) != self.ports[1])
    }

    fn is_complete(&self) -> bool {
        let needed = [self.has_game_socket, true, true, self.version >= VERSION_OF_2006];
        needed.iter().zip(self.ports).all(|(is_needed, port)| !is_needed || port.is_some())
    }
}
