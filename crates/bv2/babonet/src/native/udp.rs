//! The peer layer's sockets.

use std::io;
use std::net::{Ipv4Addr, SocketAddr, SocketAddrV4, UdpSocket};

use socket2::{Domain, Socket, Type};

use crate::Datagrams;

/// This is more than any valid datagram, so that one which is cut short is still seen to be too
/// long.
const READ_BYTES: usize = 2048;

#[derive(Debug)]
pub(super) struct Udp {
    socket: UdpSocket,
    /// A second socket for broadcasts. On Unix, a socket that is bound to one address hears none.
    ear: Option<UdpSocket>,
    port: u16,
}

impl Udp {
    pub fn exclusive(address: SocketAddrV4) -> io::Result<Self> {
        let socket = UdpSocket::bind(address)?;
        socket.set_nonblocking(true)?;
        Ok(Self { port: socket.local_addr()?.port(), socket, ear: None })
    }

    /// Binds the port that all games on this machine share, to hear what is sent to `everyone`.
    pub fn shared(address: SocketAddrV4, everyone: Ipv4Addr) -> io::Result<Self> {
        let socket = bind_shared(address)?;
        let port = socket.local_addr()?.port();
        let needs_ear = cfg!(unix) && !address.ip().is_unspecified();
        let ear = needs_ear.then(|| bind_shared(SocketAddrV4::new(everyone, port)).ok()).flatten();
        Ok(Self { socket, ear, port })
    }
}

fn bind_shared(address: SocketAddrV4) -> io::Result<UdpSocket> {
    let socket = Socket::new(Domain::IPV4, Type::DGRAM, None)?;
    socket.set_reuse_address(true)?;
    socket.set_broadcast(true)?;
    socket.set_nonblocking(true)?;
    socket.bind(&address.into())?;
    Ok(socket.into())
}

impl Datagrams for Udp {
    fn port(&self) -> u16 {
        self.port
    }

    fn send(&mut self, datagram: &[u8], to: SocketAddrV4) {
        if let Err(error) = self.socket.send_to(datagram, to) {
            log::debug!("a datagram to {to} was not sent: {error}");
        }
    }

    fn receive(&mut self) -> Option<(Vec<u8>, SocketAddrV4)> {
        let mut buffer = [0; READ_BYTES];
        let mut sockets = std::iter::once(&self.socket).chain(&self.ear);
        sockets.find_map(|socket| match socket.recv_from(&mut buffer) {
            Ok((count, SocketAddr::V4(from))) => Some((buffer[..count].to_vec(), from)),
            _ => None,
        })
    }
}
