//! baboNet's opening bytes, and the batch tags that they seed.

use std::sync::atomic::{AtomicU16, Ordering::Relaxed};

use md5::{Digest, Md5};

/// What a baboNet server sends before anything else.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Greeting {
    connection_number: u32,
    seed: u32,
}

impl Greeting {
    /// Its length in the stream.
    pub const BYTES: usize = 37;

    /// Windows and Linux builds of the game print a counter above `i32::MAX` differently, so
    /// seeds stay in the original's low range.
    const SEEDS: u32 = 32_000;
    const SEED_OFFSET: usize = 33;

    /// Makes a greeting. Any number will do for `seed`: it is reduced to the range that clients
    /// expect.
    pub fn new(connection_number: u32, seed: u32) -> Self {
        Self { connection_number, seed: seed % Self::SEEDS }
    }

    /// Takes the connection number and the seed as they are. Any bytes make a greeting.
    pub fn from_bytes(bytes: &[u8; Self::BYTES]) -> Self {
        let &[a, b, c, d, .., w, x, y, z] = bytes;
        Self {
            connection_number: u32::from_le_bytes([a, b, c, d]),
            seed: u32::from_le_bytes([w, x, y, z]),
        }
    }

    /// Returns the bytes that open the stream. They offer no UDP side.
    pub fn to_bytes(self) -> [u8; Self::BYTES] {
        // Clients skip the hex digits in the middle.
        let mut bytes = [b'0'; Self::BYTES];
        bytes[..4].copy_from_slice(&self.connection_number.to_le_bytes());
        bytes[4] = 0; // No UDP side.
        bytes[Self::SEED_OFFSET..].copy_from_slice(&self.seed.to_le_bytes());
        bytes
    }

    pub(super) fn tags(self) -> Tags {
        Tags { counter: self.seed }
    }
}

/// Every link counts through the same tags, so each is worked out once. This covers a link's first
/// two hours, and takes memory only as far as it is used. 0 is not known yet.
static KNOWN_TAGS: [AtomicU16; 1 << 18] = [const { AtomicU16::new(0) }; _];

/// Returns the tag of the batch whose number plus the greeting's seed is `counter`.
pub fn batch_tag(counter: u32) -> [u8; 4] {
    let known = KNOWN_TAGS.get(counter as usize);
    let mut digits = known.map_or(0, |known| known.load(Relaxed));
    if digits == 0 {
        let digest = Md5::digest(itoa::Buffer::new().format(counter));
        digits = digest[..4].iter().fold(0, |digits, byte| digits << 4 | u16::from(byte & 0x0f));
        known.inspect(|known| known.store(digits, Relaxed));
    }
    [12, 8, 4, 0].map(|shift| b"0123456789abcdef"[usize::from(digits >> shift & 0x0f)])
}

/// The tags of one direction's batches, in order.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tags {
    counter: u32,
}

impl Tags {
    pub fn advance(&mut self) -> [u8; 4] {
        self.counter = self.counter.wrapping_add(1);
        batch_tag(self.counter)
    }
}
