//! The relay's ports. Each join has its own, so the game's datagrams need no header.

use std::collections::HashMap;
use std::net::IpAddr;
use std::ops::RangeInclusive;
use std::sync::Arc;
use std::time::Duration;

use lobby_core::hub::AddressGroup;
use lobby_core::nat::Key;
use lobby_core::relay::{MAX_DATAGRAM_BYTES, Relay};
use parking_lot::Mutex;
use tokio::net::UdpSocket;
use tokio::task::AbortHandle;
use tokio::time::{Instant, timeout_at};

use crate::nat::bind_udp;

const MAX_RELAYS: usize = 4096;
const MAX_PER_PLAYER: usize = 12;
const MAX_PER_GROUP: usize = 48;

/// The joiner that a relay is charged to.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Owner {
    pub token: Key,
    pub group: Option<AddressGroup>,
}

#[derive(Debug)]
pub(crate) struct Relays {
    bind: Option<IpAddr>,
    ports: RangeInclusive<u16>,
    open: Mutex<HashMap<u16, (Owner, AbortHandle)>>,
}

impl Relays {
    pub fn new(bind: Option<IpAddr>, ports: RangeInclusive<u16>) -> Self {
        Self { bind, ports, open: Mutex::default() }
    }

    pub fn count(&self) -> usize {
        self.open.lock().len()
    }

    /// Opens a port and returns its number, unless there is no room. The port closes by itself.
    pub fn open(
        self: &Arc<Self>,
        owner: Owner,
        nonce: Key,
        seen_at: [Vec<IpAddr>; 2],
    ) -> Option<u16> {
        let mut open = self.open.lock();
        let owners = || open.values().map(|(owner, _)| owner);
        let own = owners().filter(|other| other.token == owner.token).count();
        let neighbours =
            owners().filter(|other| other.group.is_some() && other.group == owner.group).count();
        if open.len() >= MAX_RELAYS || own >= MAX_PER_PLAYER || neighbours >= self.group_share() {
            return None;
        }
        let mut free = self.ports.clone().filter(|port| !open.contains_key(port));
        let socket = free.find_map(|port| bind_udp(self.bind, port).ok())?;
        let port = socket.local_addr().ok()?.port();
        let relays = Arc::clone(self);
        let task = tokio::spawn(async move {
            carry(&socket, Relay::new(nonce, seen_at, Duration::ZERO)).await;
            relays.open.lock().remove(&port);
        });
        open.insert(port, (owner, task.abort_handle()));
        Some(port)
    }

    /// Closes the relays of the players whose tokens are `doomed`.
    pub fn close(&self, doomed: impl Fn(Key) -> bool) {
        for (_, (_, task)) in self.open.lock().extract_if(|_, (owner, _)| doomed(owner.token)) {
            task.abort();
        }
    }

    /// Allows one group a fifth of the ports, so that a few addresses cannot take them all.
    fn group_share(&self) -> usize {
        let ports = if self.ports.contains(&0) { MAX_RELAYS } else { self.ports.len() };
        (ports / 5).clamp(MAX_PER_PLAYER, MAX_PER_GROUP)
    }
}

async fn carry(socket: &UdpSocket, mut relay: Relay) {
    let opened = Instant::now();
    let mut buffer = [0; MAX_DATAGRAM_BYTES + 1];
    while opened.elapsed() < relay.closes_at() {
        let received = timeout_at(opened + relay.closes_at(), socket.recv_from(&mut buffer)).await;
        if let Ok(Ok((length, from))) = received
            && let Some(to) = relay.route(from, &buffer[..length], opened.elapsed())
        {
            // The games expect loss.
            let _ = socket.send_to(&buffer[..length], to).await;
        }
    }
}
