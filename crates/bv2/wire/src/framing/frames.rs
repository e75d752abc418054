//! A message encoded once for each framing, however many links it then goes to.

use super::{MAX_PAYLOAD_BYTES, PACKET_HEADER_BYTES, Packet, websocket};
use crate::Message;

/// One outgoing packet in both framings. Reuse the value: it keeps its buffers.
///
/// Encoding panics on a payload over [`MAX_PAYLOAD_BYTES`], which no message of the game has.
#[derive(Debug, Default)]
pub struct Frames {
    /// The packet as it stands in a batch.
    pub(super) babonet: Vec<u8>,
    /// The whole frame that a server sends.
    pub(super) websocket: Vec<u8>,
}

impl Frames {
    /// Encodes `message` in place of whatever was held.
    pub fn of(&mut self, message: &impl Message) -> &Self {
        self.encode(message.kind(), message.is_unreliable(), |out| message.encode(out))
    }

    /// Frames a payload that is already bytes. It is never marked unreliable.
    pub fn of_packet(&mut self, packet: Packet<'_>) -> &Self {
        self.encode(packet.kind, false, |out| out.extend_from_slice(packet.payload))
    }

    fn encode(&mut self, kind: u16, unreliable: bool, payload: impl FnOnce(&mut Vec<u8>)) -> &Self {
        let [kind_low, kind_high] = kind.to_le_bytes();

        self.babonet.clear();
        self.babonet.extend_from_slice(&[0, 0, kind_low, kind_high]);
        payload(&mut self.babonet);
        let size = self.babonet.len() - PACKET_HEADER_BYTES;
        assert!(size <= MAX_PAYLOAD_BYTES, "type {kind} has a payload of {size} bytes");
        self.babonet[..2].copy_from_slice(&(size as u16).to_le_bytes());

        self.websocket.clear();
        websocket::write_frame_header(self.babonet.len(), &mut self.websocket);
        self.websocket.extend_from_slice(&[kind_low, kind_high, unreliable.into(), 0]);
        self.websocket.extend_from_slice(&self.babonet[PACKET_HEADER_BYTES..]);
        self
    }

    /// Returns the frame's content, for a client to mask.
    pub(super) fn websocket_message(&self) -> &[u8] {
        &self.websocket[self.websocket.len() - self.babonet.len()..]
    }
}
