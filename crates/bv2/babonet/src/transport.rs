//! The outside world. No method here may block.

use std::fmt::Debug;
use std::net::{IpAddr, Ipv4Addr, SocketAddrV4};
use std::task::Poll;

use crate::{Address, Error};

/// The way to other machines. A host that has only WebSockets implements [`Transport::open`] and
/// nothing else.
pub trait Transport: Debug + Send + Sync {
    /// Starts to open the WebSocket at [`Address::url`].
    fn open(&self, address: &Address) -> Result<Box<dyn Socket>, Error>;

    /// Returns whether [`Transport::listen`] gives a listener, without opening one.
    fn can_listen(&self) -> bool {
        false
    }

    /// Starts to listen, or returns `None` if this host cannot. Port 0 asks for any free one.
    fn listen(&self, _port: u16) -> Result<Option<Box<dyn Listener>>, Error> {
        Ok(None)
    }

    /// Binds the peers' socket, or `None` if this host has no UDP.
    fn bind(&self, _port: u16) -> Result<Option<Box<dyn Datagrams>>, Error> {
        Ok(None)
    }

    /// Joins the local network's broadcasts, or returns `None` if this host has no UDP.
    fn join_lan(&self) -> Result<Option<Lan>, Error> {
        Ok(None)
    }

    /// Starts to find a peer's address, or gives `None` if this host cannot.
    fn look_up(&self, _host: &str) -> Option<Box<dyn Lookup>> {
        None
    }

    /// Returns this machine's addresses, the one to tell others first. Loopback may be left out.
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

/// A connection that carries reliable, ordered, binary messages. Dropping it closes it.
pub trait Socket: Debug + Send {
    /// Returns the state. It is asked before each round of sends and receives, so it is the place
    /// to advance a handshake.
    fn state(&mut self) -> State;

    /// Sends a message. It is called only while the socket is open.
    fn send(&mut self, message: &[u8]);

    /// Returns the oldest whole message, or `None` if there is none yet.
    fn receive(&mut self) -> Option<Vec<u8>>;

    /// Sends what is buffered. It follows each round of sends, even an empty one.
    fn flush(&mut self) {}

    /// Returns what has been sent but has not left: a browser's `bufferedAmount`.
    fn queued_bytes(&self) -> usize {
        0
    }

    /// Returns whether it speaks the original's framing, and not WebSocket.
    fn is_babonet(&self) -> bool {
        false
    }
}

/// Where a server's clients from outside this process arrive.
pub trait Listener: Debug + Send {
    /// Returns the port that it is bound to, even if 0 was asked for.
    fn port(&self) -> u16;

    /// Returns the next newcomer whose handshake is done.
    fn accept(&mut self) -> Option<(Box<dyn Socket>, Ipv4Addr)>;
}

/// A UDP socket.
pub trait Datagrams: Debug + Send {
    /// Returns the port that it is bound to, even if 0 was asked for.
    fn port(&self) -> u16;

    /// Sends a datagram. One that cannot be sent is lost like any other.
    fn send(&mut self, datagram: &[u8], to: SocketAddrV4);

    /// Returns the next datagram and its sender, or `None` if none waits.
    fn receive(&mut self) -> Option<(Vec<u8>, SocketAddrV4)>;
}

/// The socket that all games on the local network share, and where to send to reach them.
pub type Lan = (Box<dyn Datagrams>, SocketAddrV4);

/// A search for a name's IPv4 address, running in the background.
pub trait Lookup: Debug + Send {
    /// Returns the address once it is known. Nothing is woken when it is ready: the caller asks at
    /// each update.
    fn poll(&mut self) -> Poll<Result<Ipv4Addr, Error>>;
}

/// The lack of a transport: only hosted games can be joined, and what peers send goes nowhere.
#[derive(Clone, Copy, Debug, Default)]
pub struct Offline;

impl Transport for Offline {
    fn open(&self, _: &Address) -> Result<Box<dyn Socket>, Error> {
        Err(Error::Offline)
    }
}
