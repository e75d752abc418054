//! What the rules ask of a network.

use std::io;
use std::net::{IpAddr, SocketAddr};

/// Names a listener or a connection until it is closed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Handle(pub usize);

/// TCP, from one host's side. No call waits.
pub trait Net {
    /// Listens on this host's own address.
    fn listen(&mut self, port: u16) -> io::Result<Handle>;

    /// Returns the next caller, and its address.
    fn accept(&mut self, listener: Handle) -> Option<(Handle, IpAddr)>;

    /// Starts a call, which [`Net::answered`] follows.
    fn dial(&mut self, to: SocketAddr) -> io::Result<Handle>;

    /// Returns who has answered a dial, or `None` while it rings.
    fn answered(&mut self, connection: Handle) -> io::Result<Option<IpAddr>>;

    /// Reads what has arrived, and returns 0 if nothing has. The end of the stream is an error.
    fn read(&mut self, connection: Handle, buffer: &mut [u8]) -> io::Result<usize>;

    /// Writes, and returns how many of the bytes were taken, which may be none.
    fn write(&mut self, connection: Handle, bytes: &[u8]) -> io::Result<usize>;

    /// Closes a listener or a connection. Its handle may be given out again afterwards.
    fn close(&mut self, handle: Handle);
}

/// Returns whether `address` can name a single machine.
pub(crate) fn is_one_host(address: IpAddr) -> bool {
    let broadcast = matches!(address, IpAddr::V4(v4) if v4.is_broadcast());
    !(address.is_unspecified() || address.is_multicast() || broadcast)
}
