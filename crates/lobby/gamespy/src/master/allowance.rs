//! Rate limits for senders who may be forged.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::net::Ipv4Addr;
use std::time::Duration;

use lobby_core::budget::{Budget, Rate};
use rand::Rng;

const BUCKETS: usize = 8192;

/// Gives each key an allowance. Keys share a fixed number of buckets, by a secret hash, so that no
/// flood of them takes memory.
#[derive(Debug)]
pub(super) struct Allowances {
    rate: Rate,
    secret: u64,
    buckets: Box<[Budget]>,
}

impl Allowances {
    pub fn new(rate: Rate, random: &mut impl Rng) -> Self {
        Self { rate, secret: random.random(), buckets: vec![Budget::default(); BUCKETS].into() }
    }

    pub fn allows(&mut self, key: impl Hash, now: Duration) -> bool {
        let hash = BuildHasherDefault::<DefaultHasher>::new().hash_one((self.secret, key));
        self.buckets[hash as usize % BUCKETS].take(1, self.rate, now).is_ok()
    }

    /// Loopback is exempt, as from every limit per address.
    pub fn allows_address(&mut self, address: Ipv4Addr, now: Duration) -> bool {
        address.is_loopback() || self.allows(address, now)
    }
}
