//! The reference pod's game: numbered state, which the receiver can check byte for byte.

use std::collections::HashMap;

use crate::wire::{ClientId, HostId, Message, Packet};

/// How often a reference pod sends its [`State`] to each peer.
pub const STATES_PER_SECOND: u32 = 30;
const CLIENT: ClientId = 1;
const STATE: u16 = 1;
const STATE_BYTES: usize = 64;

/// A sender's state: its number, little-endian, and then bytes that follow from it and the sender.
#[derive(Debug)]
pub struct State([u8; STATE_BYTES]);

impl State {
    /// Returns the 64 bytes that `from` sends as its state `number`, counting from 0.
    pub fn new(from: HostId, number: u32) -> Self {
        let first = number.wrapping_add(from) as u8;
        let mut bytes = std::array::from_fn(|at| first.wrapping_add(at as u8));
        bytes[..4].copy_from_slice(&number.to_le_bytes());
        Self(bytes)
    }

    /// Returns the state as a message of client 1 with id 1.
    pub fn message(&self) -> Message<'_> {
        Message { client: CLIENT, id: STATE, body: &self.0 }
    }
}

/// One mission's checks.
#[derive(Debug, Default)]
pub struct Checker {
    expected: HashMap<HostId, u32>,
}

impl Checker {
    /// Checks a packet. Each pod's states must count up from 0. Other messages pass.
    pub fn check(&mut self, packet: &Packet) -> Result<(), String> {
        let &Packet { client: CLIENT, id: STATE, from, ref body, .. } = packet else {
            return Ok(());
        };
        let number = body.first_chunk().map_or(0, |bytes| u32::from_le_bytes(*bytes));
        let expected = self.expected.insert(from, number.wrapping_add(1)).unwrap_or(0);
        if *body != State::new(from, number).0 {
            Err(format!("state {number} of host {from} is damaged"))
        } else if number != expected {
            Err(format!("host {from} sent state {number} when {expected} was due"))
        } else {
            Ok(())
        }
    }
}
