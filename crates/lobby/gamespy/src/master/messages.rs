//! Players' messages to hosts, most of which ask a host to negotiate.

use std::collections::HashMap;
use std::net::SocketAddrV4;
use std::time::Duration;

use lobby_core::budget::Rate;
use rand::Rng;

use super::Master;
use super::allowance::Allowances;
use super::output::{News, Outbox, Repeats};
use super::registry::Generation;
use crate::addresses::{Link, Vantage};
use crate::games::GameId;
use crate::wire::qr2::{MAX_MESSAGE_BYTES, ToHost};

/// The messages from one address, and those to one host.
const MESSAGES: Rate = Rate::new(20, 300);
/// The messages from one address to one host. This leaves most of a host's allowance to the others.
const BETWEEN_TWO: Rate = Rate::new(20, 60);
const TRIES: usize = 3;
const INTERVAL: Duration = Duration::from_secs(1);

#[derive(Debug)]
pub(super) struct Messages {
    unacknowledged: HashMap<(SocketAddrV4, [u8; 4]), Repeats>,
    by_either: Allowances,
    by_both: Allowances,
}

impl Messages {
    pub fn new(random: &mut impl Rng) -> Self {
        let [by_either, by_both] =
            [MESSAGES, BETWEEN_TWO].map(|rate| Allowances::new(rate, random));
        Self { unacknowledged: HashMap::new(), by_either, by_both }
    }

    pub fn acknowledge(&mut self, host: SocketAddrV4, id: [u8; 4]) {
        self.unacknowledged.remove(&(host, id));
    }

    pub fn tick(&mut self, now: Duration, out: &mut Outbox) {
        self.unacknowledged.retain(|_, repeats| repeats.tick(now, out));
    }
}

impl Master {
    /// Passes a player's message on to the host that they know by this address. One for anybody but
    /// a listed host of the second generation is dropped.
    pub fn send_message(
        &mut self,
        game: GameId,
        known_as: SocketAddrV4,
        vantage: Vantage,
        payload: &[u8],
        now: Duration,
    ) {
        let player = vantage.player;
        if payload.len() > MAX_MESSAGE_BYTES || !self.messages.by_either.allows_address(player, now)
        {
            return;
        }
        let Some(host) = self.host(game, known_as, vantage).map(|host| host.address) else {
            return;
        };
        if !player.is_loopback() && !self.messages.by_both.allows((player, host), now) {
            return;
        }
        if self.registry.get(game, host).is_some_and(|host| host.reports_to.is_some()) {
            self.deliver(game, host, payload, now);
        } else {
            let game = self.games[game].name.clone();
            self.outbox.tell(News::Message { game, host, payload: payload.into() });
        }
    }

    /// Sends a message from the socket that the host reports to, since no other passes its NAT.
    pub(super) fn deliver(
        &mut self,
        game: GameId,
        remote: SocketAddrV4,
        payload: &[u8],
        now: Duration,
    ) {
        if let Some(host) = self.registry.get(game, remote)
            && let (Generation::Second(instance), Some(local)) = (host.generation, host.reports_to)
            && self.messages.by_either.allows(remote, now)
        {
            // A host takes the highest id for one that it has had already.
            let id = self.random.random_range(0..u32::MAX).to_be_bytes();
            let bytes = ToHost::Message(id, payload).encode(instance);
            let repeats = self.outbox.repeat(Link { remote, local }, bytes, TRIES, INTERVAL, now);
            self.messages.unacknowledged.insert((remote, id), repeats);
        }
    }
}
