//! Why the mesh refuses a call.

use std::io;
use std::net::{IpAddr, SocketAddr};

use crate::wire::{HostId, MAX_DESTINATIONS, MAX_FRAME};

/// A result with the mesh's [`Error`], unless another is named.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a call was refused. What befalls a connection later is an event instead.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each variant's message says what it means")]
pub enum Error {
    #[error("a pod cannot start in master mode: only the console leads a mission")]
    MasterMode,
    #[error("{0} cannot be a pod's address: give the one that the egg will name")]
    NotOneHost(IpAddr),
    #[error("cannot listen on {0}: {1}")]
    Listen(SocketAddr, io::Error),
    #[error("cannot wait for sockets: {0}")]
    Poll(io::Error),
    #[error("the frame would have {0} bytes; the limit is {MAX_FRAME}")]
    TooLarge(usize),
    #[error("{0} destinations in one send; the limit is {MAX_DESTINATIONS}")]
    TooManyDestinations(usize),
    #[error("client 0 is the network manager's")]
    ManagersClient,
    #[error("host {0} is not connected")]
    NotConnected(HostId),
    #[error("the queue for host {0} is full, so the message was not sent to it")]
    QueueFull(HostId),
    #[error("{0}")]
    WrongPhase(&'static str),
}
