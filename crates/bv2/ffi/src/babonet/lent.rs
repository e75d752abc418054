//! Memory that the game reads after a call has returned.

use std::ffi::{c_char, c_int};
use std::fmt::Display;

/// The game reads as many bytes as a packet's type should have, whatever came.
const LENT_WORDS: usize = 4096 / size_of::<u64>();

/// Zero-padded bytes that never move, aligned for any struct that the game casts them to.
pub struct Lent(Vec<u64>);

impl Default for Lent {
    fn default() -> Self {
        Self(vec![0; LENT_WORDS])
    }
}

impl Lent {
    /// Replaces the contents with `bytes`, cut to leave room for a NUL.
    pub fn fill(&mut self, bytes: &[u8]) -> *const c_char {
        self.0.fill(0);
        for (word, part) in self.0[..LENT_WORDS - 1].iter_mut().zip(bytes.chunks(8)) {
            let mut padded = [0; 8];
            padded[..part.len()].copy_from_slice(part);
            *word = u64::from_ne_bytes(padded);
        }
        self.pointer()
    }

    pub fn is_blank(&self) -> bool {
        self.0[0] == 0
    }

    /// Returns the pointer to lend. The game may write through it, for instance to end a string.
    pub fn pointer(&mut self) -> *const c_char {
        self.0.as_mut_ptr().cast_const().cast()
    }
}

/// The memory that the server, a client or the peers lend to the game.
#[derive(Default)]
pub struct LentBuffers {
    pub packet: Lent,
    pub error: Lent,
    pub message: Lent,
}

impl LentBuffers {
    pub fn clear_texts(&mut self) {
        self.error.0[0] = 0;
        self.message.0[0] = 0;
    }

    pub fn say(&mut self, message: impl Display) {
        self.message.fill(message.to_string().as_bytes());
    }

    pub fn fail(&mut self, error: impl Display) {
        log::warn!("network: {error}");
        self.error.fill(error.to_string().as_bytes());
    }

    /// Returns 0 for success, and 1 for a failure, which is recorded.
    pub fn status(&mut self, result: Result<(), impl Display>) -> c_int {
        result.map_err(|error| self.fail(error)).is_err().into()
    }
}
