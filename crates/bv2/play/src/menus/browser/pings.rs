//! Timing each listed game's answer over UDP.

use std::time::Duration;

use bv2_babonet::{Network, Packet, PeerEvent, PeerId, Peers};

use super::listing::Listed;

const AT_ONCE: usize = 8;
/// This is the original's wait, and less than the time after which the peers give up by themselves.
const PATIENCE_SECONDS: f32 = 1.0;

#[derive(Debug)]
pub(super) struct Pings {
    pub peers: Peers,
    under_way: Vec<Ping>,
    /// How many of the games have had their turn.
    started: usize,
}

#[derive(Debug)]
struct Ping {
    peer: PeerId,
    game: usize,
    seconds: f32,
    /// When its host's name had been looked up.
    sent_at: Option<f32>,
}

impl Pings {
    /// Prepares to ping, or returns `None` where the host has no UDP.
    pub fn new(network: &Network) -> Option<Self> {
        let mut peers = network.peers();
        peers.bind(0).ok()?;
        peers.port()?;
        Some(Self { peers, under_way: Vec::new(), started: 0 })
    }

    pub fn restart(&mut self) {
        self.under_way.drain(..).for_each(|ping| self.peers.forget(ping.peer));
        self.started = 0;
    }

    pub fn update(&mut self, seconds: f32, games: &mut [Listed]) {
        self.under_way.iter_mut().for_each(|ping| ping.seconds += seconds);
        while self.under_way.len() < AT_ONCE
            && let Some(game) = games.get(self.started)
        {
            if let Ok(peer) = self.peers.open(&game.host, game.row.port)
                && self.peers.send(peer, &Packet::new(0, [])).is_ok()
            {
                self.peers.close(peer);
                self.under_way.push(Ping { peer, game: self.started, seconds: 0.0, sent_at: None });
            }
            self.started += 1;
        }

        let mut elapsed = Duration::try_from_secs_f32(seconds).unwrap_or_default();
        for _ in 0..2 * AT_ONCE {
            match self.peers.update(std::mem::take(&mut elapsed)) {
                Some(PeerEvent::New(stranger)) => self.peers.forget(stranger),
                Some(PeerEvent::Gone(peer)) => self.finish(peer, games),
                None => break,
            }
        }
        self.under_way.retain_mut(|ping| {
            if self.peers.address(ping.peer).is_some_and(|to| !to.ip().is_unspecified()) {
                ping.sent_at.get_or_insert(ping.seconds);
            }
            let is_awaited = ping.seconds < PATIENCE_SECONDS;
            if !is_awaited {
                self.peers.forget(ping.peer);
            }
            is_awaited
        });
    }

    fn finish(&mut self, peer: PeerId, games: &mut [Listed]) {
        for ping in self.under_way.extract_if(.., |ping| ping.peer == peer) {
            if let Some(game) = games.get_mut(ping.game).filter(|_| ping.seconds < PATIENCE_SECONDS)
            {
                game.ping_ms = ping.sent_at.map(|at| ((ping.seconds - at) * 1000.0).round() as u16);
            }
        }
    }
}
