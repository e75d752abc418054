//! Seeded chance.

use rand_pcg::Pcg32;
use rand_pcg::rand_core::{RngCore, SeedableRng};

/// Random numbers from a seed. The sampling is our own, because demos must replay the same way
/// whatever a later `rand` does.
#[derive(Debug, Clone, smart_default::SmartDefault)]
pub struct Dice(#[default(Pcg32::seed_from_u64(0))] Pcg32);

impl Dice {
    /// Makes dice from a seed. The same seed gives the same rolls on every platform.
    pub fn new(seed: u64) -> Self {
        Self(Pcg32::seed_from_u64(seed))
    }

    /// Returns a seed for other dice.
    pub fn seed(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// Returns a uniform number in `low..high`.
    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        let fraction = (self.0.next_u32() >> 8) as f32 / (1 << 24) as f32;
        low + (high - low) * fraction
    }

    /// Returns a uniform number in `0..count`.
    pub fn below(&mut self, count: usize) -> usize {
        ((u64::from(self.0.next_u32()) * count as u64) >> 32) as usize
    }

    /// Picks an item, or `None` if there are none. It uses up a roll even then.
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.below(items.len()))
    }
}
