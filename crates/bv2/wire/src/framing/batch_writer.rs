//! Groups packets into baboNet batches, in writes that the original client survives.
//!
//! That client reads 3072 bytes at a time and reassembles badly. It disconnects or crashes when
//! the read after a cut prefix or header is shorter than that prefix or header, and it garbles a
//! payload that takes three reads. Three rules keep a stream clear of these faults:
//!
//! 1. One write per tick, of whole batches.
//! 2. Every write ends in a payload of at least four bytes, so that no cut leaves too little.
//! 3. A write holds at most two batches and fits one read; the rest waits for the next tick.

use super::greeting::Tags;
use super::queue::ByteQueue;
use super::{BATCH_MAGIC, BATCH_PREFIX_BYTES, PACKET_HEADER_BYTES};

/// The most that a [`Pace::PerTick`] link offers at once: one read of the original client.
pub const MAX_WRITE_BYTES: usize = 3072;

const BATCHES_PER_WRITE: usize = 2;

/// The packet that takes a batch to this size closes it. Even empty packets do so before the
/// count, one byte wide, can overflow.
const FULL_BATCH_BYTES: usize = 1000;

/// Type 0 with four zero bytes, which clients skip without a word.
const FILLER: [u8; 8] = [4, 0, 0, 0, 0, 0, 0, 0];

/// How much of its queue a baboNet link puts in one write.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pace {
    /// For games: what the original client can safely take in one tick.
    PerTick,
    /// For the game list: everything, because the Game Browser loses a row that comes late.
    AtOnce,
}

#[derive(Debug)]
pub(super) struct BatchWriter {
    pace: Pace,
    /// The tags to send. A client has none until it is greeted, and its packets wait.
    pub tags: Option<Tags>,
    /// Packets with their headers, back to back.
    pub waiting: ByteQueue,
}

impl BatchWriter {
    pub fn new(pace: Pace, tags: Option<Tags>) -> Self {
        Self { pace, tags, waiting: ByteQueue::default() }
    }

    /// Completes `write`, which is empty or holds the greeting, with batches of waiting packets.
    pub fn fill(&mut self, write: &mut ByteQueue) {
        let Some(tags) = &mut self.tags else { return };
        let (max_batches, max_bytes) = match self.pace {
            Pace::PerTick => (BATCHES_PER_WRITE, MAX_WRITE_BYTES - FILLER.len()),
            Pace::AtOnce => (usize::MAX, usize::MAX),
        };

        let mut waiting = self.waiting.as_slice();
        let mut last_batch = None;
        for _ in 0..max_batches {
            let room = max_bytes.saturating_sub(write.len() + BATCH_PREFIX_BYTES);
            let Some(batch) = Batch::take(&mut waiting, room) else { break };
            write.extend_from_slice(&BATCH_MAGIC);
            write.extend_from_slice(&tags.advance());
            last_batch = Some((write.len(), batch.last_packet_bytes));
            write.push(batch.count);
            write.extend_from_slice(batch.packets);
        }
        let Some((count_offset, last_packet_bytes)) = last_batch else { return };
        if self.pace == Pace::PerTick && last_packet_bytes < FILLER.len() {
            write[count_offset] += 1;
            write.extend_from_slice(&FILLER);
        }
        self.waiting.consume(self.waiting.len() - waiting.len());
    }
}

struct Batch<'a> {
    packets: &'a [u8],
    count: u8,
    last_packet_bytes: usize,
}

impl<'a> Batch<'a> {
    /// Takes one batch's packets, `room` bytes at most, off the front of `waiting`.
    fn take(waiting: &mut &'a [u8], room: usize) -> Option<Self> {
        let (mut end, mut count, mut last_packet_bytes) = (0, 0, 0);
        while BATCH_PREFIX_BYTES + end < FULL_BATCH_BYTES
            && let Some(&size) = waiting[end..].first_chunk()
        {
            let packet_bytes = PACKET_HEADER_BYTES + usize::from(u16::from_le_bytes(size));
            if end + packet_bytes > room {
                break;
            }
            end += packet_bytes;
            count += 1;
            last_packet_bytes = packet_bytes;
        }
        let packets = waiting.split_off(..end)?;
        (count > 0).then_some(Self { packets, count, last_packet_bytes })
    }
}
