//! The NAT port, which tells a game's socket how the internet sees it.

use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::sync::OnceLock;

use lobby_core::hub::is_private;
use lobby_core::nat::{PACKET_BYTES, Packet};
use socket2::{Domain, Socket, Type};
use tokio::net::UdpSocket;

use crate::Realm;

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

    /// Only known keys get an answer, which is no longer than the question.
    pub async fn answer(&self, realms: &[Realm]) {
        // One byte more, so that a longer datagram does not pass for a packet.
        let mut buffer = [0; PACKET_BYTES + 1];
        loop {
            let Ok((length, from)) = self.socket.recv_from(&mut buffer).await else { continue };
            let Some(Packet::Register { key, local_port }) = Packet::decode(&buffer[..length])
            else {
                continue;
            };
            let seen = SocketAddr::new(from.ip().to_canonical(), from.port());
            if !realms.iter().any(|realm| realm.hub().register(key, seen, local_port)) {
                continue;
            }
            if is_private(seen.ip()) && self.private_source.set(seen.ip()).is_ok() {
                tracing::warn!("{}", self.warning().unwrap_or_default());
            }
            // The game asks again if this is lost.
            let _ = self.socket.send_to(&Packet::Registered(seen).encode(), from).await;
        }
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
