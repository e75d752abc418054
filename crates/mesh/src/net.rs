//! What the rules ask of a network.

use std::io;
use std::net::{IpAddr, SocketAddr};

/// Names a listener or a connection until it is closed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Handle(pub usize);

/// TCP, from one host's side. No call waits.
pub trait Net {
    /// On this host's own address.
    fn listen(&mut self, port: u16) -> io::Result<Handle>;

    /// The next caller, and its address.
    fn accept(&mut self, listener: Handle) -> Option<(Handle, IpAddr)>;

    /// Starts a call, which [`Net::answered`] follows.
    fn dial(&mut self, to: SocketAddr) -> io::Result<Handle>;

    /// Who has answered a dial, or `None` while it rings.
    fn answered(&mut self, connection: Handle) -> io::Result<Option<IpAddr>>;

    /// 0 if nothing has arrived. The end of the stream is an error.
    fn read(&mut self, connection: Handle, buffer: &mut [u8]) -> io::Result<usize>;

    /// How many of the bytes were taken, which may be none.
    fn write(&mut self, connection: Handle, bytes: &[u8]) -> io::Result<usize>;

    /// The handle may be given out again afterwards.
    fn close(&mut self, handle: Handle);
}

/// Whether `address` can name a single machine.
pub(crate) fn is_one_host(address: IpAddr) -> bool {
    let broadcast = matches!(address, IpAddr::V4(v4) if v4.is_broadcast());
    !(address.is_unspecified() || address.is_multicast() || broadcast)
}
