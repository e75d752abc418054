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
use crate::service::Service;

const MAX_PORTS: usize = 4096;
const MAX_PER_PLAYER: usize = 12;
const MAX_PER_GROUP: usize = 48;

/// The joiner that a relay is charged to.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Owner {
    /// A joiner who is not signed in has none.
    pub token: Option<Key>,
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

    /// Opens a ported game's relay and returns its port, unless there is no room.
    pub fn open(
        self: &Arc<Self>,
        owner: Owner,
        nonce: Key,
        seen_at: [Vec<IpAddr>; 2],
    ) -> Option<u16> {
        let relay = Relay::new(nonce, seen_at, Duration::ZERO);
        self.lend(owner, [self.bind], |[socket]| carry(socket, relay)).map(|[port]| port)
    }

    /// Opens a port on each of `addresses`, unless there is no room. They close when `carry` ends.
    fn lend<const N: usize, F: Future<Output = ()> + Send + 'static>(
        self: &Arc<Self>,
        owner: Owner,
        addresses: [Option<IpAddr>; N],
        carry: impl FnOnce([UdpSocket; N]) -> F,
    ) -> Option<[u16; N]> {
        let mut open = self.open.lock();
        let owners = || open.values().map(|(owner, _)| owner);
        let own =
            owners().filter(|other| other.token.is_some() && other.token == owner.token).count();
        let neighbours =
            owners().filter(|other| other.group.is_some() && other.group == owner.group).count();
        if open.len() + N > MAX_PORTS
            || own + N > MAX_PER_PLAYER
            || neighbours + N > self.group_share()
        {
            return None;
        }
        let (mut sockets, mut ports) = (Vec::new(), [0; N]);
        for (at, address) in addresses.into_iter().enumerate() {
            let is_free = |port: &u16| !open.contains_key(port) && !ports[..at].contains(port);
            let socket =
                self.ports.clone().filter(is_free).find_map(|port| bind_udp(address, port).ok())?;
            ports[at] = socket.local_addr().ok()?.port();
            sockets.push(socket);
        }
        let (relays, carrying) = (Arc::clone(self), carry(sockets.try_into().ok()?));
        let task = tokio::spawn(async move {
            carrying.await;
            relays.open.lock().retain(|port, _| !ports.contains(port));
        });
        open.extend(ports.map(|port| (port, (owner, task.abort_handle()))));
        Some(ports)
    }

    /// Closes the relays of the players whose tokens are `doomed`.
    pub fn close(&self, doomed: impl Fn(Key) -> bool) {
        for (_, (_, task)) in
            self.open.lock().extract_if(|_, (owner, _)| owner.token.is_some_and(&doomed))
        {
            task.abort();
        }
    }

    /// Allows one group a fifth of the ports, so that a few addresses cannot take them all.
    fn group_share(&self) -> usize {
        let ports = if self.ports.contains(&0) { MAX_PORTS } else { self.ports.len() };
        (ports / 5).clamp(MAX_PER_PLAYER, MAX_PER_GROUP)
    }
}

impl Service {
    /// Lends two of the relay's ports, on these `addresses` of ours, to a wire whose games need a port
    /// for each side. They are charged to the guests of the `joiner`'s neighbourhood, and close when
    /// `carry` ends. There are none if there is no room, or the node is about to stop.
    pub fn lend_relay_ports<F: Future<Output = ()> + Send + 'static>(
        &self,
        joiner: Option<IpAddr>,
        addresses: [IpAddr; 2],
        carry: impl FnOnce([UdpSocket; 2]) -> F,
    ) -> Option<[u16; 2]> {
        let group = joiner.map(AddressGroup::guests_of);
        let owner = Some(Owner { token: None, group }).filter(|_| !self.node.is_draining())?;
        self.relays.lend(owner, addresses.map(Some), carry)
    }
}

async fn carry(socket: UdpSocket, mut relay: Relay) {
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
