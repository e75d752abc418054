//! A queue of bytes that stays contiguous and gives back the memory of a burst.

use derive_more::{Deref, DerefMut};

/// Room for an ordinary tick's traffic, which is therefore never reallocated.
const KEPT_CAPACITY: usize = 1024;

#[derive(Debug, Default, Deref, DerefMut)]
pub(super) struct ByteQueue {
    bytes: Vec<u8>,
}

impl ByteQueue {
    pub fn consume(&mut self, count: usize) {
        // Shrink only once the traffic has fallen too, or every tick of a download would.
        let burst_is_over = self.bytes.len() <= KEPT_CAPACITY / 2;
        self.bytes.drain(..count);
        if burst_is_over && self.bytes.capacity() > KEPT_CAPACITY {
            // Shrinking in place would leave a hole just too small for the next player's burst.
            let mut kept = Vec::with_capacity(KEPT_CAPACITY);
            kept.append(&mut self.bytes);
            self.bytes = kept;
        }
    }
}
