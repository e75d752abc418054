//! The relay between two games that cannot reach each other. They take it for each other.
//!
//! A Ping does not say which side has sent it, and a host tells its players apart by their addresses.
//! So each side has a port of its own.

use std::net::{Ipv4Addr, SocketAddr};
use std::time::Duration;

use lobby_core::relay::Pair;

use crate::wire::natneg::{self, FromGame};

/// The rules of one negotiation's two ports.
#[derive(Debug)]
pub struct Relay {
    cookie: u32,
    pair: Pair,
}

impl Relay {
    /// Takes the negotiation's cookie, and the addresses of its two sides.
    pub fn new(cookie: u32, players: [Ipv4Addr; 2], now: Duration) -> Self {
        Self { cookie, pair: Pair::new(players.map(|player| vec![player.into()]), now) }
    }

    /// Returns where to send a datagram that has come to a side's port, or `None` to drop it. It must
    /// leave from the other port. A side's first Ping claims its port, since a symmetric NAT shows a
    /// source that the negotiation has not seen.
    pub fn route(
        &mut self,
        side: usize,
        from: SocketAddr,
        datagram: &[u8],
        now: Duration,
    ) -> Option<SocketAddr> {
        let is_our_ping = || matches!(natneg::decode(datagram), Some((it, FromGame::Ping)) if it.cookie == self.cookie);
        let is_owner =
            self.pair.is_bound_to(side, from) || (is_our_ping() && self.pair.bind(side, from));
        is_owner.then(|| self.pair.carry(side, datagram, now))?
    }

    /// See [`Pair::closes_at`].
    pub fn closes_at(&self) -> Duration {
        self.pair.closes_at()
    }
}
