//! Who may use one join's relay port, and for how long.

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

/// The rules of one relay port: two sides, each bound by its first punch.
#[derive(Debug)]
pub struct Relay {
    nonce: Key,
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

impl Relay {
    /// Takes the join's nonce, and for each side the addresses from which it may bind.
    pub fn new(nonce: Key, seen_at: [Vec<IpAddr>; 2], now: Duration) -> Self {
        let sides = seen_at.map(|seen_at| Side { seen_at, bound: None, budget: Budget::default() });
        Self { nonce, sides, opened: now, last_carried: now }
    }

    /// Returns where to send this datagram on to, unchanged, or `None` to drop it.
    pub fn route(
        &mut self,
        from: SocketAddr,
        datagram: &[u8],
        now: Duration,
    ) -> Option<SocketAddr> {
        if now >= self.closes_at() || datagram.len() > MAX_DATAGRAM_BYTES {
            return None;
        }
        let known = self.sides.iter().position(|side| side.bound == Some(from));
        let sender = known.or_else(|| self.bind(from, datagram))?;
        let to = self.sides[1 - sender].bound?;
        self.sides[sender].budget.take((datagram.len() + HEADER_BYTES) as u32, RATE, now).ok()?;
        self.last_carried = now;
        Some(to)
    }

    /// Returns when the port closes. Both sides have 30 s to bind; then it lasts for 6 hours at most,
    /// and until 60 s of silence.
    pub fn closes_at(&self) -> Duration {
        match self.sides.iter().all(|side| side.bound.is_some()) {
            true => (self.last_carried + TIME_IDLE).min(self.opened + LIFETIME),
            false => self.opened + TIME_TO_BIND,
        }
    }

    fn bind(&mut self, from: SocketAddr, datagram: &[u8]) -> Option<usize> {
        Packet::decode(datagram).filter(|&packet| packet == Packet::Punch(self.nonce))?;
        let address = from.ip().to_canonical();
        let free = self
            .sides
            .iter()
            .position(|side| side.bound.is_none() && side.seen_at.contains(&address))?;
        self.sides[free].bound = Some(from);
        Some(free)
    }
}
