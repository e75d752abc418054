//! How packets travel in a byte stream: baboNet batches or WebSocket frames.
//!
//! A [`Link`] is one end of a connection. It owns no socket: the caller gives it the bytes that
//! arrived and writes the bytes that it offers.
//!
//! ```
//! use bv2_wire::framing::{Frames, Greeting, Link, Pace, Packet};
//!
//! let mut server = Link::babonet_server(Greeting::new(1, 10150), Pace::PerTick);
//! let mut client = Link::babonet_client(Pace::PerTick);
//!
//! let version = Packet { kind: 116, payload: &21100_u32.to_le_bytes() };
//! server.send(Frames::default().of_packet(version));
//!
//! let mut arrived = server.next_write();
//! assert_eq!(client.next_packet(&mut arrived)?, Some(version));
//! assert_eq!(client.next_packet(&mut arrived)?, None);
//! # Ok::<(), bv2_wire::framing::FramingError>(())
//! ```

mod batch_reader;
mod batch_writer;
mod frames;
mod greeting;
mod link;
mod queue;
mod websocket;

pub use batch_writer::{MAX_WRITE_BYTES, Pace};
pub use frames::Frames;
pub use greeting::{Greeting, batch_tag};
pub use link::Link;

/// The largest payload that a link carries. The game's own largest is a survey of 573 bytes.
pub const MAX_PAYLOAD_BYTES: usize = 1024;

/// Both framings put four bytes before a payload, though not the same four.
const PACKET_HEADER_BYTES: usize = 4;

/// A batch opens with the magic, a tag and a count of packets.
const BATCH_PREFIX_BYTES: usize = 9;
const BATCH_MAGIC: [u8; 4] = *b"RND1";

/// The two ways to carry packets over TCP. The payloads are the same in both.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, strum::Display)]
pub enum Framing {
    /// What the original game speaks.
    #[strum(serialize = "baboNet")]
    BaboNet,
    /// What openbv speaks.
    WebSocket,
}

/// A message that has not been decoded yet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Packet<'a> {
    /// The type number, which says how to read the payload.
    pub kind: u16,
    /// Without the framing's header, and at most [`MAX_PAYLOAD_BYTES`] long.
    pub payload: &'a [u8],
}

/// Why a link yields no more packets. A stream cannot recover from any of these.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each variant's message describes it")]
pub enum FramingError {
    #[error("the peer closed the WebSocket")]
    Closed,
    #[error("a batch starts with \"{}\" instead of \"RND1\"", .0.escape_ascii())]
    BadMagic([u8; 4]),
    #[error("a batch has the tag \"{}\" instead of \"{}\"", .found.escape_ascii(), .expected.escape_ascii())]
    BadTag { found: [u8; 4], expected: [u8; 4] },
    #[error("a batch announces no packets")]
    EmptyBatch,
    #[error("a payload of {0} bytes is over the limit of {MAX_PAYLOAD_BYTES}")]
    Oversized(usize),
    #[error("a WebSocket message of {0} bytes is too short to be a packet")]
    Runt(usize),
    #[error("a WebSocket message is text instead of binary")]
    NotBinary,
    #[error("{0}")]
    WebSocket(String),
}
