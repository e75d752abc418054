//! NAT traversal from the game's socket, without the socket: packets and time in, packets out.
//!
//! The joiner alone chooses the path: the first on which one of its punches is answered. The host
//! keeps every path open and replies wherever the game's datagrams come from. So the two cannot
//! disagree, and there is no last handshake packet whose loss would matter.

use std::net::SocketAddr;
use std::time::{Duration, Instant};

use lobby_core::nat::{Key, PUNCH_INTERVAL, PUNCHES, Packet};

use crate::{Error, Path};

const REGISTER_TRIES: u32 = 40;
const REGISTER_RETRY: Duration = Duration::from_millis(200);
/// Routers forget a silent mapping after as little as 30 s.
const REGISTER_REPEAT: Duration = Duration::from_secs(15);

// A punch counts rounds rather than seconds, so that a stalled game does not use up its tries.
/// The pause lets the last direct answer arrive before the relay can win.
const FIRST_RELAY_ROUND: u32 = PUNCHES + 3;
const LAST_RELAY_ROUND: u32 = 90;
const JOINER_ROUNDS: u32 = 100;
/// The host tries for longer, because the joiner may have been slow to start.
const HOST_ROUNDS: u32 = 300;
/// Whoever knows the nonce gets no more datagrams than this in response.
const MAX_RESPONSES: u32 = 256;
const MAX_VISITORS: usize = 32;

pub type Outbox = Vec<(SocketAddr, Packet)>;

/// The other side of a join, with its names looked up.
#[derive(Debug, Clone)]
pub struct Peer {
    pub nonce: Key,
    pub addresses: Vec<SocketAddr>,
    pub relay: Option<SocketAddr>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Standing {
    Trying,
    Registered,
    Unanswered,
}

#[derive(Debug)]
struct Registration {
    local_port: u16,
    standing: Standing,
    tries: u32,
    due: Instant,
}

#[derive(Debug)]
struct Punch {
    peer: Peer,
    round: u32,
    due: Instant,
    responses: u32,
    /// Whether nothing is left to open. Punches are still answered then.
    settled: bool,
}

impl Punch {
    fn new(peer: Peer, now: Instant) -> Self {
        let round = if peer.addresses.is_empty() { FIRST_RELAY_ROUND } else { 0 };
        Self { peer, round, due: now, responses: 0, settled: false }
    }

    fn tick(&mut self, now: Instant, outbox: &mut Outbox) {
        if now < self.due {
            return;
        }
        let targets = match self.round {
            _ if self.settled => &[][..],
            ..PUNCHES => &self.peer.addresses,
            FIRST_RELAY_ROUND..=LAST_RELAY_ROUND => self.peer.relay.as_slice(),
            _ => &[],
        };
        outbox.extend(targets.iter().map(|&to| (to, Packet::Punch(self.peer.nonce))));
        self.round += 1;
        self.due = now + PUNCH_INTERVAL;
    }

    fn respond(&mut self, to: SocketAddr, packet: Packet, outbox: &mut Outbox) {
        if self.responses < MAX_RESPONSES {
            self.responses += 1;
            outbox.push((to, packet));
        }
    }
}

/// The state of NAT traversal for one sign-in.
#[derive(Debug)]
pub struct Traversal {
    service: SocketAddr,
    key: Key,
    registration: Option<Registration>,
    join: Option<Punch>,
    visitors: Vec<Punch>,
    outcome: Option<Result<Path, Error>>,
    outbox: Outbox,
}

impl Traversal {
    pub fn new(service: SocketAddr, key: Key) -> Self {
        let (visitors, outbox) = (Vec::new(), Vec::new());
        Self { service, key, registration: None, join: None, visitors, outcome: None, outbox }
    }

    /// Registers with the service afresh, and repeats that until a join succeeds or [`Self::stop`].
    pub fn register(&mut self, local_port: u16, now: Instant) {
        self.registration =
            Some(Registration { local_port, standing: Standing::Trying, tries: 0, due: now });
    }

    /// Changes to another node's NAT port.
    pub fn move_to(&mut self, service: SocketAddr, now: Instant) {
        self.service = service;
        if let Some(Registration { local_port, .. }) = self.registration {
            self.register(local_port, now);
        }
    }

    pub fn standing(&self) -> Option<Standing> {
        self.registration.as_ref().map(|registration| registration.standing)
    }

    pub fn stop(&mut self) {
        *self = Self::new(self.service, self.key);
    }

    pub fn join(&mut self, host: Peer, now: Instant) {
        self.join = Some(Punch::new(host, now));
    }

    pub fn abandon_join(&mut self) {
        (self.join, self.outcome) = (None, None);
    }

    pub fn welcome(&mut self, joiner: Peer, now: Instant) {
        if self.visitors.len() == MAX_VISITORS {
            self.visitors.remove(0);
        }
        self.visitors.push(Punch::new(joiner, now));
    }

    pub fn receive(&mut self, from: SocketAddr, packet: Packet, now: Instant) {
        match packet {
            Packet::Registered(_) if from == self.service => {
                if let Some(registration) = &mut self.registration {
                    registration.standing = Standing::Registered;
                    (registration.tries, registration.due) = (0, now + REGISTER_REPEAT);
                }
            }
            Packet::Punch(nonce) => self.answer(from, nonce),
            Packet::Answer(nonce) => self.settle(from, nonce),
            Packet::Registered(_) | Packet::Register { .. } => {}
        }
    }

    fn answer(&mut self, from: SocketAddr, nonce: Key) {
        if let Some(join) = self.join.as_mut().filter(|join| join.peer.nonce == nonce) {
            join.respond(from, Packet::Answer(nonce), &mut self.outbox);
            // The host may be late, or behind a router that gave it a port we were not told of.
            if !join.settled {
                join.respond(from, Packet::Punch(nonce), &mut self.outbox);
            }
        } else if let Some(visitor) = self.visitors.iter_mut().find(|it| it.peer.nonce == nonce) {
            visitor.respond(from, Packet::Answer(nonce), &mut self.outbox);
        }
    }

    fn settle(&mut self, from: SocketAddr, nonce: Key) {
        if let Some(join) = self.join.as_mut().filter(|it| it.peer.nonce == nonce && !it.settled) {
            join.settled = true;
            self.outcome = Some(Ok(Path { address: from, relayed: join.peer.relay == Some(from) }));
            // The game may now connect its socket, which can then reach nobody but the host.
            if self.visitors.is_empty() {
                self.registration = None;
            }
        } else if let Some(visitor) = self.visitors.iter_mut().find(|it| it.peer.nonce == nonce) {
            // A direct answer settles nothing: the joiner may have lost ours and need the relay.
            visitor.settled |= visitor.peer.relay == Some(from);
        }
    }

    pub fn tick(&mut self, now: Instant) {
        if let Some(registration) = self.registration.as_mut().filter(|it| it.due <= now) {
            if registration.tries == REGISTER_TRIES {
                registration.standing = Standing::Unanswered;
                (registration.tries, registration.due) = (0, now + REGISTER_REPEAT);
            } else {
                let packet =
                    Packet::Register { key: self.key, local_port: registration.local_port };
                self.outbox.push((self.service, packet));
                registration.tries += 1;
                registration.due = now + REGISTER_RETRY;
            }
        }
        for punch in self.join.iter_mut().chain(&mut self.visitors) {
            punch.tick(now, &mut self.outbox);
        }
        self.visitors.retain(|visitor| visitor.round < HOST_ROUNDS);
        if self.join.take_if(|join| join.round >= JOINER_ROUNDS).is_some_and(|join| !join.settled) {
            self.outcome = Some(Err(Error::NoPath));
        }
    }

    /// Returns how the join ended, once.
    pub fn take_outcome(&mut self) -> Option<Result<Path, Error>> {
        self.outcome.take()
    }

    /// Takes the datagrams to send. Call it after every `receive` or `tick`.
    pub fn take_outbox(&mut self) -> Outbox {
        std::mem::take(&mut self.outbox)
    }
}

#[cfg(test)]
mod tests;
