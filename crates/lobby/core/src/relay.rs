//! Who may use one join's relay, and for how long.

use std::net::{IpAddr, SocketAddr};
use std::time::Duration;

use crate::budget::{Budget, Rate};
use crate::nat::{Key, Packet};

/// The relay drops a longer datagram.
pub const MAX_DATAGRAM_BYTES: usize = 1500;
const TIME_TO_BIND: Duration = Duration::from_secs(30);
const TIME_IDLE: Duration = Duration::from_secs(60);
const LIFETIME: Duration = Duration::from_secs(6 * 3600);
/// Each direction may carry 128 KiB a second, and twice that at once.
const RATE: Rate = Rate::new(256 << 10, 60 * (128 << 10));
/// Headers count too, so that empty datagrams are not free.
const HEADER_BYTES: usize = 48;

/// The two players of a relay, whichever protocol has introduced them. They are sides 0 and 1.
#[derive(Debug)]
pub struct Pair {
    sides: [Side; 2],
    opened: Duration,
    last_carried: Duration,
}

#[derive(Debug)]
struct Side {
    /// Where the service has seen this player. Without the check, a forged source would aim the
    /// relay at a stranger.
    seen_at: Vec<IpAddr>,
    bound: Option<SocketAddr>,
    budget: Budget,
}

impl Pair {
    /// Takes for each side the addresses from which it may bind.
    pub fn new(seen_at: [Vec<IpAddr>; 2], now: Duration) -> Self {
        let sides = seen_at.map(|seen_at| Side { seen_at, bound: None, budget: Budget::default() });
        Self { sides, opened: now, last_carried: now }
    }

    /// Gives a side to `from`, if it is free and that player may have it. Returns whether it did.
    pub fn bind(&mut self, side: usize, from: SocketAddr) -> bool {
        let Side { seen_at, bound, .. } = &mut self.sides[side];
        let may_bind = bound.is_none() && seen_at.contains(&from.ip().to_canonical());
        if may_bind {
            *bound = Some(from);
        }
        may_bind
    }

    /// Tells whether a side belongs to `from`.
    pub fn is_bound_to(&self, side: usize, from: SocketAddr) -> bool {
        self.sides[side].bound == Some(from)
    }

    /// Returns where to send a side's datagram on to, unchanged, or `None` to drop it.
    pub fn carry(&mut self, sender: usize, datagram: &[u8], now: Duration) -> Option<SocketAddr> {
        if now >= self.closes_at() || datagram.len() > MAX_DATAGRAM_BYTES {
            return None;
        }
        let to = self.sides[1 - sender].bound?;
        self.sides[sender].budget.take((datagram.len() + HEADER_BYTES) as u32, RATE, now).ok()?;
        self.last_carried = now;
        Some(to)
    }

    /// Returns when the relay closes. Both sides have 30 s to bind; then it lasts for 6 hours at most,
    /// and until 60 s of silence.
    pub fn closes_at(&self) -> Duration {
        match self.sides.iter().all(|side| side.bound.is_some()) {
            true => (self.last_carried + TIME_IDLE).min(self.opened + LIFETIME),
            false => self.opened + TIME_TO_BIND,
        }
    }
}

/// The rules of a ported game's relay: one port, on which each side is bound by its first punch.
#[derive(Debug)]
pub struct Relay {
    nonce: Key,
    pair: Pair,
}

impl Relay {
    /// Takes the join's nonce, and for each side the addresses from which it may bind.
    pub fn new(nonce: Key, seen_at: [Vec<IpAddr>; 2], now: Duration) -> Self {
        Self { nonce, pair: Pair::new(seen_at, now) }
    }

    /// Returns where to send this datagram on to, unchanged, or `None` to drop it.
    pub fn route(
        &mut self,
        from: SocketAddr,
        datagram: &[u8],
        now: Duration,
    ) -> Option<SocketAddr> {
        let known = (0..2).find(|&side| self.pair.is_bound_to(side, from));
        let sender = known.or_else(|| self.bind(from, datagram, now))?;
        self.pair.carry(sender, datagram, now)
    }

    /// See [`Pair::closes_at`].
    pub fn closes_at(&self) -> Duration {
        self.pair.closes_at()
    }

    fn bind(&mut self, from: SocketAddr, datagram: &[u8], now: Duration) -> Option<usize> {
        let is_punch = Packet::decode(datagram) == Some(Packet::Punch(self.nonce));
        (0..2).find(|&side| is_punch && now < self.closes_at() && self.pair.bind(side, from))
    }
}
