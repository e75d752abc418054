//! The NAT port, which tells a game's socket how the internet sees it.

use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::sync::{Arc, OnceLock};

use lobby_core::hub::is_private;
use lobby_core::nat::{Key, PACKET_BYTES, Packet};
use socket2::{Domain, Socket, Type};
use tokio::net::UdpSocket;
use tokio::task::JoinSet;

use crate::orders::Register;
use crate::{Service, fingerprint};

/// Registrations that wait for the database. Beyond these they are dropped, and games ask again.
const MAX_WAITING: usize = 1024;

#[derive(Debug)]
pub(crate) struct Port {
    socket: UdpSocket,
    pub address: SocketAddr,
    private_source: OnceLock<IpAddr>,
}

impl Port {
    pub fn open(bind: Option<IpAddr>, port: u16) -> io::Result<Self> {
        let socket = bind_udp(bind, port)?;
        Ok(Self { address: socket.local_addr()?, socket, private_source: OnceLock::new() })
    }

    async fn confirm(&self, from: SocketAddr) {
        let seen = canonical(from);
        if is_private(seen.ip()) && self.private_source.set(seen.ip()).is_ok() {
            tracing::warn!("{}", self.warning().unwrap_or_default());
        }
        // The game asks again if this is lost.
        let _ = self.socket.send_to(&Packet::Registered(seen).encode(), from).await;
    }

    pub fn warning(&self) -> Option<String> {
        self.private_source.get().map(|source| {
            format!(
                "The NAT port saw the private address {source}. Punching to that player will fail from \
                 the internet, and games will use the relay. Unless the player is on this network, \
                 something in front of UDP port {} hides addresses, such as Docker's port proxy.",
                self.address.port()
            )
        })
    }
}

impl Service {
    /// Only known keys get an answer, which is no longer than the question.
    pub(crate) async fn answer_nat(self: &Arc<Self>) {
        let is_cluster = self.realms.iter().any(|realm| realm.replica.is_some());
        let mut waiting = JoinSet::new();
        // One byte more, so that a longer datagram does not pass for a packet.
        let mut buffer = [0; PACKET_BYTES + 1];
        loop {
            let Ok((length, from)) = self.nat.socket.recv_from(&mut buffer).await else { continue };
            let Some(Packet::Register { key, local_port }) = Packet::decode(&buffer[..length])
            else {
                continue;
            };
            let registration = Arc::clone(self).register(fingerprint(key), from, local_port);
            while waiting.try_join_next().is_some() {}
            if !is_cluster {
                registration.await;
            } else if waiting.len() < MAX_WAITING {
                waiting.spawn(registration);
            }
        }
    }

    async fn register(self: Arc<Self>, key: Key, from: SocketAddr, local_port: u16) {
        let seen = canonical(from);
        let Ok(Some((index, is_known))) =
            self.find(|hub| hub.is_registered(key, seen, local_port)).await
        else {
            return;
        };
        let realm = &self.realms[index];
        let registered = async {
            self.spend_order(realm, key)?;
            realm.order(Register { key, seen, local_port }).await
        };
        if is_known || matches!(registered.await, Ok(true)) {
            self.nat.confirm(from).await;
        }
    }
}

fn canonical(address: SocketAddr) -> SocketAddr {
    SocketAddr::new(address.ip().to_canonical(), address.port())
}

/// Without an address, on IPv4 and IPv6 both, or on IPv4 where the system has nothing else.
pub(crate) fn bind_udp(address: Option<IpAddr>, port: u16) -> io::Result<UdpSocket> {
    let bind = |address: IpAddr| {
        let address = SocketAddr::new(address, port);
        let socket = Socket::new(Domain::for_address(address), Type::DGRAM, None)?;
        if address.is_ipv6() {
            socket.set_only_v6(false)?;
        }
        socket.set_nonblocking(true)?;
        socket.bind(&address.into())?;
        UdpSocket::from_std(socket.into())
    };
    match address {
        Some(address) => bind(address),
        None => bind(Ipv6Addr::UNSPECIFIED.into()).or_else(|_| bind(Ipv4Addr::UNSPECIFIED.into())),
    }
}
