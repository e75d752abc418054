//! A packet, and the WebSocket message that carries it.

use crate::Error;

/// The largest payload that can be sent. The game's own largest payload is 573 bytes.
pub const MAX_PAYLOAD_BYTES: usize = 1024;

pub(crate) const HEADER_BYTES: usize = 4;

/// One message of the game. This crate does not look inside it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Packet {
    /// The game's number for the type of message.
    pub kind: u16,
    /// The message's bytes: up to [`MAX_PAYLOAD_BYTES`], and a little less between peers.
    pub payload: Vec<u8>,
    /// Whether the sender could bear its loss. Between peers it is then sent only once; between
    /// client and server this is a hint that changes nothing.
    pub unreliable: bool,
}

impl Packet {
    /// Makes a reliable packet. Its size is checked when it is sent.
    pub fn new(kind: u16, payload: impl Into<Vec<u8>>) -> Self {
        Self { kind, payload: payload.into(), unreliable: false }
    }

    /// Makes a packet whose loss the sender could bear.
    pub fn unreliable(kind: u16, payload: impl Into<Vec<u8>>) -> Self {
        Self { unreliable: true, ..Self::new(kind, payload) }
    }

    pub(crate) fn check_size(&self, limit: usize) -> Result<(), Error> {
        let size = self.payload.len();
        if size > limit { Err(Error::Oversized { size, limit }) } else { Ok(()) }
    }

    pub(crate) fn to_message(&self) -> Vec<u8> {
        let [low, high] = self.kind.to_le_bytes();
        [&[low, high, self.unreliable.into(), 0], &self.payload[..]].concat()
    }

    pub(crate) fn from_message(message: &[u8]) -> Option<Self> {
        let (&[low, high, hint, _], payload) = message.split_first_chunk::<HEADER_BYTES>()?;
        let kind = u16::from_le_bytes([low, high]);
        Some(Self { kind, payload: payload.into(), unreliable: hint == 1 })
    }
}
