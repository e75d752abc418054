//! One game in a negotiation.

use std::net::{Ipv4Addr, SocketAddrV4};
use std::time::Duration;

use rand::Rng;
use serde::{Deserialize, Serialize};

use crate::addresses::{Link, is_private};
use crate::master::output::{Outbox, Repeats};
use crate::wire::natneg::{Header, Init, NoPartner};

const TRIES: usize = 5;
const INTERVAL: Duration = Duration::from_millis(500);
/// With its acknowledgement, an Init pays for this many Tests without making us an amplifier.
const TESTS_PER_INIT: usize = 2;
/// From this version on, a game sends slot 3 and a Report.
const VERSION_OF_2006: u8 = 3;

/// What a side's Inits have shown.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(super) struct Sockets {
    /// The address that has claimed the side first.
    pub ip: Ipv4Addr,
    /// The socket that it will play on, if that has a private address.
    pub private: Option<SocketAddrV4>,
    version: u8,
    has_game_socket: bool,
    /// The source port of each slot.
    ports: [Option<u16>; 4],
}

impl Sockets {
    pub fn unseen(ip: Ipv4Addr, version: u8) -> Self {
        Self { ip, private: None, version, has_game_socket: false, ports: [None; 4] }
    }

    /// Returns the socket that it will play on, as the internet sees it.
    pub fn public(&self) -> SocketAddrV4 {
        SocketAddrV4::new(self.ip, self.ports[usize::from(!self.has_game_socket)].unwrap_or(0))
    }

    /// Tells whether its NAT has shown one socket at different ports, so that no punch can hit.
    pub fn is_symmetric(&self) -> bool {
        self.ports[2..].iter().flatten().any(|&port| Some(port) != self.ports[1])
    }

    pub fn sends_reports(&self) -> bool {
        self.version >= VERSION_OF_2006
    }

    fn is_complete(&self) -> bool {
        let needed = [self.has_game_socket, true, true, self.version >= VERSION_OF_2006];
        needed.iter().zip(self.ports).all(|(is_needed, port)| !is_needed || port.is_some())
    }
}

#[derive(Debug)]
pub(super) struct Side {
    pub sockets: Sockets,
    /// The way to slot 1, which the SDK always reads. It is `None` if that has reached another node.
    pub link: Option<Link>,
    pub stage: Stage,
    repeats: Option<Repeats>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Stage {
    /// This many Inits have come.
    Arriving(usize),
    /// It has been sent this secret.
    Tested([u8; 6]),
    Proven,
    Reported,
}

impl Side {
    pub fn new(sockets: Sockets) -> Self {
        Self { sockets, link: None, stage: Stage::Arriving(0), repeats: None }
    }

    /// Takes in an Init, and returns whether it was news.
    pub fn add(&mut self, init: Init, port: u16, link: Option<Link>) -> bool {
        let Some(slot) = self.sockets.ports.get_mut(usize::from(init.slot)) else { return false };
        let earlier = slot.replace(port);
        if earlier == Some(port) {
            return false;
        }
        if init.slot == 1 && earlier.is_some() {
            // The game has given up and begun again, with a new socket and the same cookie.
            self.sockets.ports[2..]
                .iter_mut()
                .for_each(|slot| *slot = slot.filter(|&it| it == port));
            *self = Self::new(self.sockets);
        }
        match init.slot {
            1 => (self.link, self.sockets.has_game_socket) = (link, init.has_game_socket),
            2 => {
                self.sockets.private =
                    Some(init.private).filter(|it| is_private(*it.ip()) && it.port() != 0)
            }
            _ => {}
        }
        if let Stage::Arriving(inits) = &mut self.stage {
            *inits += 1;
        }
        true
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
        if let (Some(link), Stage::Arriving(inits)) = (self.link, self.stage)
            && self.sockets.is_complete()
        {
            let secret = random.random();
            let test = Header { version: self.sockets.version, cookie }.test(number, secret);
            self.repeats =
                Some(out.repeat(link, test, TRIES.min(TESTS_PER_INIT * inits), INTERVAL, now));
            self.stage = Stage::Tested(secret);
        }
    }

    pub fn prove(&mut self, sockets: Sockets) {
        (self.sockets, self.stage, self.repeats) = (sockets, Stage::Proven, None);
    }

    pub fn is_proven(&self) -> bool {
        matches!(self.stage, Stage::Proven | Stage::Reported)
    }

    pub fn connect(
        &mut self,
        cookie: u32,
        peer: Result<SocketAddrV4, NoPartner>,
        now: Duration,
        out: &mut Outbox,
    ) {
        if let Some(link) = self.link.filter(|_| self.is_proven()) {
            let connect = Header { version: self.sockets.version, cookie }.connect(peer);
            self.repeats = Some(out.repeat(link, connect, TRIES, INTERVAL, now));
        }
    }

    /// Notes that a Connect has arrived.
    pub fn stop_repeating(&mut self) {
        if self.is_proven() {
            self.repeats = None;
        }
    }

    pub fn tick(&mut self, now: Duration, out: &mut Outbox) {
        self.repeats.take_if(|repeats| !repeats.tick(now, out));
    }
}
