//! Takes packets out of a baboNet stream, wherever the reads happen to cut it.

use super::greeting::{Greeting, Tags};
use super::{
    BATCH_MAGIC, BATCH_PREFIX_BYTES, FramingError, MAX_PAYLOAD_BYTES, PACKET_HEADER_BYTES, Packet,
};

#[derive(Debug, Default)]
pub(super) struct BatchReader {
    /// The expected tags. A client has none until it is greeted.
    tags: Option<Tags>,
    packets_left_in_batch: u8,
    awaited: Option<PacketHeader>,
    pieces: Pieces,
}

#[derive(Clone, Copy, Debug)]
struct PacketHeader {
    kind: u16,
    size: usize,
}

impl BatchReader {
    pub fn greeted(greeting: Greeting) -> Self {
        Self { tags: Some(greeting.tags()), ..Self::default() }
    }

    /// Returns the greeting at the moment that it becomes complete.
    pub fn read_greeting(&mut self, input: &mut &[u8]) -> Option<Greeting> {
        if self.tags.is_some() {
            return None;
        }
        let greeting = Greeting::from_bytes(&self.pieces.take_array(input)?);
        self.tags = Some(greeting.tags());
        Some(greeting)
    }

    pub fn next_packet<'a, 'input: 'a>(
        &'a mut self,
        input: &mut &'input [u8],
    ) -> Result<Option<Packet<'a>>, FramingError> {
        if self.awaited.is_none() {
            self.awaited = self.next_header(input)?;
        }
        let Some(PacketHeader { kind, size }) = self.awaited else { return Ok(None) };
        let Some(payload) = self.pieces.take(input, size) else { return Ok(None) };
        self.awaited = None;
        Ok(Some(Packet { kind, payload }))
    }

    fn next_header(&mut self, input: &mut &[u8]) -> Result<Option<PacketHeader>, FramingError> {
        if self.packets_left_in_batch == 0 {
            let Some(tags) = &mut self.tags else { return Ok(None) };
            let Some(prefix) = self.pieces.take_array(input) else { return Ok(None) };
            self.packets_left_in_batch = packet_count(prefix, tags.advance())?;
        }
        let Some([a, b, c, d]) = self.pieces.take_array::<PACKET_HEADER_BYTES>(input) else {
            return Ok(None);
        };
        let size = usize::from(u16::from_le_bytes([a, b]));
        if size > MAX_PAYLOAD_BYTES {
            return Err(FramingError::Oversized(size));
        }
        self.packets_left_in_batch -= 1;
        Ok(Some(PacketHeader { kind: u16::from_le_bytes([c, d]), size }))
    }
}

fn packet_count(prefix: [u8; BATCH_PREFIX_BYTES], expected: [u8; 4]) -> Result<u8, FramingError> {
    let [a, b, c, d, w, x, y, z, count] = prefix;
    let (magic, found) = ([a, b, c, d], [w, x, y, z]);
    // The original ignores case in both.
    if !magic.eq_ignore_ascii_case(&BATCH_MAGIC) {
        Err(FramingError::BadMagic(magic))
    } else if !found.eq_ignore_ascii_case(&expected) {
        Err(FramingError::BadTag { found, expected })
    } else if count == 0 {
        Err(FramingError::EmptyBatch)
    } else {
        Ok(count)
    }
}

/// Joins the pieces of an item that a read cut. An item that arrives whole is not copied.
#[derive(Debug, Default)]
struct Pieces {
    bytes: Vec<u8>,
    handed_out: bool,
}

impl Pieces {
    fn take<'a, 'input: 'a>(
        &'a mut self,
        input: &mut &'input [u8],
        size: usize,
    ) -> Option<&'a [u8]> {
        if std::mem::take(&mut self.handed_out) {
            self.bytes.clear();
        }
        let missing = size - self.bytes.len();
        let (piece, rest) = input.split_at(missing.min(input.len()));
        *input = rest;
        if piece.len() == size {
            return Some(piece);
        }
        self.bytes.extend_from_slice(piece);
        self.handed_out = self.bytes.len() == size;
        self.handed_out.then_some(&self.bytes)
    }

    fn take_array<const N: usize>(&mut self, input: &mut &[u8]) -> Option<[u8; N]> {
        self.take(input, N)?.first_chunk().copied()
    }
}
