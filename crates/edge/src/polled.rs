//! The hand-over of a ready socket from tokio to a thread with a poll of its own.

use std::io::{self, ErrorKind, Write};
use std::net::Shutdown;

use mio::{Interest, Registry, Token};
use socket2::SockRef;
use tls::{Received, Tunnel};

use crate::site::Arrival;
use crate::socket::Socket;

/// Left alone, the kernel would buffer megabytes for a client that has stopped reading: minutes
/// of a game that it can never catch up with.
const SEND_BUFFER_BYTES: usize = 32 * 1024;

impl Arrival {
    /// Takes the socket away from tokio, with its TLS keys.
    pub fn into_polled(self) -> io::Result<Arrival<PolledSocket>> {
        let Self { socket, peer, early_bytes } = self;
        let (socket, tunnel) = match socket {
            Socket::Plain(socket) => (socket, None),
            Socket::Tls(stream) => {
                let (socket, tunnel) = Tunnel::split(*stream);
                (socket, Some(Box::new(tunnel)))
            }
        };
        let socket = socket.into_std()?;
        SockRef::from(&socket).set_send_buffer_size(SEND_BUFFER_BYTES)?;
        let socket = PolledSocket { socket: mio::net::TcpStream::from_std(socket), tunnel };
        Ok(Arrival { socket, peer, early_bytes })
    }
}

/// A connection that its owner polls with mio. Nothing on it blocks.
#[derive(Debug)]
pub struct PolledSocket {
    socket: mio::net::TcpStream,
    tunnel: Option<Box<Tunnel>>,
}

impl PolledSocket {
    /// Whether a read that comes back short is sure to be followed by a new event when more
    /// arrives. On Windows only a read that would block asks for the next event.
    pub const SHORT_READ_REARMS: bool = cfg!(any(target_os = "linux", target_os = "macos"));

    /// Asks for read events only: writes are simply tried, once a tick.
    pub fn register(&mut self, registry: &Registry, token: Token) -> io::Result<()> {
        registry.register(&mut self.socket, token, Interest::READABLE)
    }

    /// Asks for no more events.
    pub fn deregister(&mut self, registry: &Registry) -> io::Result<()> {
        registry.deregister(&mut self.socket)
    }

    /// Whether it is encrypted.
    pub fn has_tls(&self) -> bool {
        self.tunnel.is_some()
    }

    /// Reads the socket once at most.
    #[inline]
    pub fn read(&mut self, buffer: &mut [u8]) -> io::Result<Received> {
        match &mut self.tunnel {
            None => Received::from_plain(&mut self.socket, buffer),
            Some(tunnel) => tunnel.read(&mut self.socket, buffer),
        }
    }

    /// Reads what nobody will look at, so without decrypting it.
    pub fn discard(&mut self, buffer: &mut [u8]) -> io::Result<Received> {
        Received::from_plain(&mut self.socket, buffer)
    }

    /// Returns how many bytes were taken. Even with none to give, TLS may have some left to send.
    #[inline]
    pub fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match &mut self.tunnel {
            None if bytes.is_empty() => Ok(0),
            None => self.socket.write(bytes).or_else(|error| match error.kind() {
                ErrorKind::WouldBlock | ErrorKind::Interrupted => Ok(0),
                _ => Err(error),
            }),
            Some(tunnel) => tunnel.write(&mut self.socket, bytes),
        }
    }

    /// Tells the peer that nothing more will be written. Returns false if that takes another `write` first.
    pub fn finish(&mut self) -> io::Result<bool> {
        if self.tunnel.as_mut().is_some_and(|tunnel| !tunnel.close()) {
            return Ok(false);
        }
        self.socket.shutdown(Shutdown::Write).map(|()| true)
    }
}
