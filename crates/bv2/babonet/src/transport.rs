//! The outside world. No method here may block.

use std::fmt::Debug;
use std::net::{IpAddr, Ipv4Addr, SocketAddrV4};
use std::task::Poll;

use crate::{Address, Error};

/// A host that has only WebSockets implements [`Transport::open`] and nothing else.
pub trait Transport: Debug + Send + Sync {
    /// Starts to open the WebSocket at [`Address::url`].
    fn open(&self, address: &Address) -> Result<Box<dyn Socket>, Error>;

    /// Whether [`Transport::listen`] gives a listener, without opening one.
    fn can_listen(&self) -> bool {
        false
    }

    /// `None` if this host cannot listen. Port 0 asks for any free one.
    fn listen(&self, _port: u16) -> Result<Option<Box<dyn Listener>>, Error> {
        Ok(None)
    }

    /// The peers' socket, or `None` if this host has no UDP.
    fn bind(&self, _port: u16) -> Result<Option<Box<dyn Datagrams>>, Error> {
        Ok(None)
    }

    /// `None` if this host has no UDP.
    fn join_lan(&self) -> Result<Option<Lan>, Error> {
        Ok(None)
    }

    /// Starts to find a peer's address, or gives `None` if this host cannot.
    fn look_up(&self, _host: &str) -> Option<Box<dyn Lookup>> {
        None
    }

    /// This machine's addresses, the one to tell others first. Loopback may be left out.
    fn local_addresses(&self) -> Vec<IpAddr> {
        Vec::new()
    }
}

/// How far a [`Socket`] is in its life.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum State {
    /// The look-up or a handshake is under way.
    Connecting,
    /// Messages can be sent.
    Open,
    /// It never opened.
    Failed(Error),
    /// It was open. What arrived before the end can still be received.
    Closed(Error),
}

/// Reliable, ordered, binary messages. Dropping it closes it.
pub trait Socket: Debug + Send {
    /// Asked before each round of sends and receives, so it is the place to advance a handshake.
    fn state(&mut self) -> State;

    /// Called only while it is open.
    fn send(&mut self, message: &[u8]);

    /// The oldest whole message, or `None` if there is none yet.
    fn receive(&mut self) -> Option<Vec<u8>>;

    /// Follows each round of sends, even an empty one.
    fn flush(&mut self) {}

    /// What has been sent but has not left: a browser's `bufferedAmount`.
    fn queued_bytes(&self) -> usize {
        0
    }
}

/// Where a server's clients from outside this process arrive.
pub trait Listener: Debug + Send {
    /// The one that it is bound to, even if 0 was asked for.
    fn port(&self) -> u16;

    /// The next newcomer whose handshake is done.
    fn accept(&mut self) -> Option<(Box<dyn Socket>, Ipv4Addr)>;
}

/// A UDP socket.
pub trait Datagrams: Debug + Send {
    /// The one that it is bound to, even if 0 was asked for.
    fn port(&self) -> u16;

    /// A datagram that cannot be sent is lost like any other.
    fn send(&mut self, datagram: &[u8], to: SocketAddrV4);

    /// The next datagram and its sender, or `None` if none waits.
    fn receive(&mut self) -> Option<(Vec<u8>, SocketAddrV4)>;
}

/// The socket that all games on the local network share, and where to send to reach them.
pub type Lan = (Box<dyn Datagrams>, SocketAddrV4);

/// A search for a name's IPv4 address, running in the background.
pub trait Lookup: Debug + Send {
    /// Nothing is woken when it is ready: the caller asks at each update.
    fn poll(&mut self) -> Poll<Result<Ipv4Addr, Error>>;
}

/// No transport: only hosted games can be joined, and what peers send goes nowhere.
#[derive(Clone, Copy, Debug, Default)]
pub struct Offline;

impl Transport for Offline {
    fn open(&self, _: &Address) -> Result<Box<dyn Socket>, Error> {
        Err(Error::Offline)
    }
}
