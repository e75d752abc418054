//! The NAT port, which tells a game's socket how the internet sees it.

use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::sync::OnceLock;

use lobby_core::hub::is_private;
use lobby_core::nat::{Key, PACKET_BYTES, Packet};
use socket2::{Domain, Socket, Type};
use tokio::net::UdpSocket;

#[derive(Debug)]
pub(crate) struct NatSocket {
    socket: UdpSocket,
    pub address: SocketAddr,
    encode: fn(Packet) -> [u8; PACKET_BYTES],
    private_source: OnceLock<IpAddr>,
}

/// A game socket's question to the NAT port.
pub(crate) struct Registration {
    pub key: Key,
    pub local_port: u16,
    from: SocketAddr,
}

impl Registration {
    pub fn seen(&self) -> SocketAddr {
        SocketAddr::new(self.from.ip().to_canonical(), self.from.port())
    }
}

impl NatSocket {
    pub fn open(
        bind: Option<IpAddr>,
        port: u16,
        encode: fn(Packet) -> [u8; PACKET_BYTES],
    ) -> io::Result<Self> {
        let socket = bind_udp(bind, port)?;
        Ok(Self { address: socket.local_addr()?, socket, encode, private_source: OnceLock::new() })
    }

    pub async fn receive(&self) -> Registration {
        // The extra byte keeps a longer datagram from passing for a packet.
        let mut buffer = [0; PACKET_BYTES + 1];
        loop {
            if let Ok((length, from)) = self.socket.recv_from(&mut buffer).await
                && let Some(Packet::Register { key, local_port }) =
                    Packet::decode(&buffer[..length])
            {
                return Registration { key, local_port, from };
            }
        }
    }

    pub async fn confirm(&self, request: Registration) {
        let seen = request.seen();
        if is_private(seen.ip()) && self.private_source.set(seen.ip()).is_ok() {
            tracing::warn!("{}", self.warning().unwrap_or_default());
        }
        // The game asks again if this is lost.
        let _ = self.socket.send_to(&(self.encode)(Packet::Registered(seen)), request.from).await;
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

/// Writes a host as it stands before `:port`.
pub(crate) fn bracketed(host: &str) -> String {
    if host.parse::<Ipv6Addr>().is_ok() { format!("[{host}]") } else { host.to_owned() }
}

/// Opens a UDP port. Without an address it serves IPv4 and IPv6, or IPv4 where there is nothing else.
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
