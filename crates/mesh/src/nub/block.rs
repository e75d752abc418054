//! The command block and what its buffer holds. Numbers are in the machine's own byte order.

use zerocopy::{FromBytes, Immutable, IntoBytes};

/// The most data in one send.
pub const NUB_MAX_SEND: usize = 1596;
/// The most data in one received record.
pub const NUB_MAX_RECEIVE: usize = 1600;
/// Room for ten full records.
pub const NUB_BUFFER_SIZE: usize = 16080;

/// One command: the game fills in the request, and finds the answer in its place.
#[repr(C)]
#[derive(Debug, Clone)]
pub struct NubBlock {
    /// What to do, as a `NubFunction`.
    pub function: u32,
    /// How it went, as a `NubStatus`, on return.
    pub status: u32,
    /// How much of the buffer the request uses and, on return, the answer.
    pub length: u32,
    /// The request and then the answer, laid out as the function says.
    pub buffer: [u8; NUB_BUFFER_SIZE],
}

/// What a command does. Each says what its request holds, and what its answer. A handle is a
/// `uint32_t`.
#[repr(C)]
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::FromRepr)]
pub enum NubFunction {
    /// Dials an endpoint. Answers a handle at once.
    Open = 1,
    /// Waits for one caller, from any address, on an endpoint's port. Answers a handle at once.
    Listen = 2,
    /// Takes a handle. Answers the peer's four address bytes, or is `PENDING`.
    Check = 3,
    /// Sends data. Takes a handle, then the data.
    Send = 4,
    /// Sends to several connections. Takes destinations, then the data, and answers them with a
    /// status in each handle's place.
    MultipleSend = 5,
    /// Receives from every connection. Takes nothing, and answers records, each followed by its
    /// data and padded to a multiple of four.
    MultipleReceive = 6,
    /// Chooses whether sends wait. Takes a `uint32_t`: 1, as at first, has a send wait for up to 10
    /// s, and 0 has it never wait.
    SetSwitches = 7,
    /// Closes a connection. Takes its handle.
    Close = 8,
}

/// How a command went. The status of a multiple send is the highest of its destinations'.
#[repr(C)]
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum NubStatus {
    /// The command was carried out in full.
    Ok = 0,
    /// The connection is not made yet.
    Pending = 1,
    /// The send would have had to wait. None of it was taken, so it can be sent again.
    DataDumped = 2,
    /// The dial failed, or the peer has gone. The handle must still be closed.
    Disconnected = 3,
    /// The handle was never given out, or has been closed.
    BadHandle = 4,
    /// The request has the wrong size, too much data or too many destinations.
    BadLength = 5,
    /// No function has that number.
    BadFunction = 6,
    /// The system refused the address or the port, or 256 handles are open.
    NoSocket = 7,
    /// The nub or the block is null.
    NullPointer = 8,
    /// The library has a bug.
    Panic = 9,
}

/// The request of an open or a listen.
#[repr(C)]
#[derive(Debug, Clone, Copy, FromBytes, IntoBytes, Immutable)]
pub struct NubEndpoint {
    /// The IPv4 address, in the order in which it is written. A listen ignores it.
    pub address: [u8; 4],
    /// The TCP port, up to 65535.
    pub port: u32,
}

/// The start of a multiple send's request, and all of its answer.
#[repr(C)]
#[derive(Debug, Clone, Copy, FromBytes, IntoBytes, Immutable)]
pub struct NubDestinations {
    /// How many of the handles are used.
    pub count: u32,
    /// The destinations. In the answer, each that was used has become its status.
    pub handles: [u32; 10],
}

/// The header that stands before each piece of data in a multiple receive's answer.
#[repr(C)]
#[derive(Debug, Clone, Copy, FromBytes, IntoBytes, Immutable)]
pub struct NubRecord {
    /// The connection that it came from.
    pub handle: u32,
    /// How much data follows. 0 means that the peer has gone, which is said once.
    pub length: u32,
}
