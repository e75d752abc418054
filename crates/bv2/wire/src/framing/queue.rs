//! A queue of bytes that stays contiguous and gives back the memory of a burst.

/// Room for an ordinary tick's traffic, which is therefore never reallocated.
const KEPT_CAPACITY: usize = 1024;

#[derive(Debug, Default)]
pub(super) struct ByteQueue {
    bytes: Vec<u8>,
}

impl ByteQueue {
    pub fn as_slice(&self) -> &[u8] {
        &self.bytes
    }

    pub fn as_mut_slice(&mut self) -> &mut [u8] {
        &mut self.bytes
    }

    pub fn len(&self) -> usize {
        self.bytes.len()
    }

    pub fn is_empty(&self) -> bool {
        self.bytes.is_empty()
    }

    pub fn push(&mut self, bytes: &[u8]) {
        self.bytes.extend_from_slice(bytes);
    }

    pub fn consume(&mut self, count: usize) {
        // Shrink only once the traffic has fallen too, or every tick of a download would.
        let burst_is_over = self.bytes.len() <= KEPT_CAPACITY / 2;
        self.bytes.drain(..count);
        if burst_is_over && self.bytes.capacity() > KEPT_CAPACITY {
            // Shrinking in place would leave a hole just too small for the next player's burst.
            self.bytes = self.bytes.as_slice().to_vec();
        }
    }
}
