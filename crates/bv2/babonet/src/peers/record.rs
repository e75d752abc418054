//! The records that a peer's datagram is made of.

use crate::Packet;

/// The largest datagram that the original reads.
pub const MAX_DATAGRAM_BYTES: usize = 1024;
pub const HEADER_BYTES: usize = 9;

pub const ACK: u16 = 0;
pub const DEMAND: u16 = 2;
pub const CONFIRM: u16 = 3;

#[derive(Clone, Debug)]
pub struct Record {
    /// Whether the record is on the game's channel, and not on the layer's own.
    pub for_game: bool,
    /// The sequence number, which is 0 for an unreliable record.
    pub sequence: u32,
    pub kind: u16,
    pub payload: Vec<u8>,
}

impl Record {
    /// Wraps a game's packet. The record is unreliable until it is given a sequence number.
    pub fn game(packet: &Packet) -> Self {
        Self { for_game: true, sequence: 0, kind: packet.kind, payload: packet.payload.clone() }
    }

    pub fn system(kind: u16, numbers: &[u32]) -> Self {
        let payload = numbers.iter().flat_map(|number| number.to_le_bytes()).collect();
        Self { for_game: false, sequence: 0, kind, payload }
    }

    /// Returns the opener's handle, if this opens a conversation with `kind`: a DEMAND or a
    /// CONFIRM.
    pub fn handle(&self, kind: u16) -> Option<u32> {
        let handle = self.payload[..].try_into().ok().map(u32::from_le_bytes);
        handle.filter(|_| !self.for_game && self.sequence == 1 && self.kind == kind)
    }

    pub fn into_packet(self) -> Packet {
        Packet { kind: self.kind, payload: self.payload, unreliable: self.sequence == 0 }
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = vec![self.for_game.into()];
        bytes.extend(self.sequence.to_le_bytes());
        bytes.extend(self.kind.to_le_bytes());
        bytes.extend((self.payload.len() as u16).to_le_bytes());
        bytes.extend(&self.payload);
        bytes
    }

    /// Reads a datagram's records. Nothing of a datagram counts unless all of it parses.
    pub fn parse_all(mut datagram: &[u8]) -> Option<Vec<Self>> {
        if datagram.len() > MAX_DATAGRAM_BYTES {
            return None;
        }
        let mut records = Vec::new();
        while !datagram.is_empty() {
            let header = datagram.split_off(..HEADER_BYTES)?;
            let &[channel @ 0..=1, a, b, c, d, k, l, m, n] = header else { return None };
            records.push(Self {
                for_game: channel == 1,
                sequence: u32::from_le_bytes([a, b, c, d]),
                kind: u16::from_le_bytes([k, l]),
                payload: datagram.split_off(..usize::from(u16::from_le_bytes([m, n])))?.into(),
            });
        }
        Some(records)
    }
}
