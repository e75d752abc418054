//! Counting attempts.

use std::collections::HashMap;
use std::hash::Hash;
use std::num::NonZeroU32;
use std::time::{Duration, Instant};

use governor::clock::Clock;
use governor::{DefaultDirectRateLimiter, Quota, RateLimiter};
use parking_lot::Mutex;

/// An allowance is used up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("too many {what}; try again in {} s", wait.as_secs() + 1)]
pub struct TooMany {
    what: &'static str,
    /// How long it is until the next attempt is allowed.
    pub wait: Duration,
}

/// Gives each key, such as an address or a name, an allowance of attempts that refills with time.
#[derive(Debug)]
pub struct Limiter<K> {
    what: &'static str,
    quota: Quota,
    /// Each key's limiter, and when it was last used. Governor's keyed one cannot forgive a key.
    allowances: Mutex<HashMap<K, (DefaultDirectRateLimiter, Instant)>>,
}

impl<K: Hash + Eq + Clone> Limiter<K> {
    /// Allows each key `burst` attempts at once, and then `per_minute`. A refusal calls the
    /// attempts `what`, which is a plural such as "wrong passwords".
    ///
    /// # Panics
    /// If either number is zero.
    pub fn new(what: &'static str, burst: u32, per_minute: u32) -> Self {
        let positive = |number| NonZeroU32::new(number).expect("a limit allows something");
        let quota = Quota::per_minute(positive(per_minute)).allow_burst(positive(burst));
        Self { what, quota, allowances: Mutex::default() }
    }

    /// Counts one attempt against `key`.
    pub fn spend(&self, key: &K) -> Result<(), TooMany> {
        let (mut allowances, now) = (self.allowances.lock(), Instant::now());
        // Before the table grows, it forgets the allowances that have had time to refill.
        if allowances.len() == allowances.capacity() {
            allowances.retain(|_, (_, used)| now - *used < self.quota.burst_size_replenished_in());
            let kept = allowances.len();
            allowances.reserve(kept);
        }
        let fresh = || (RateLimiter::direct(self.quota), now);
        let (allowance, used) = allowances.entry(key.clone()).or_insert_with(fresh);
        *used = now;
        let Err(until) = allowance.check() else { return Ok(()) };
        Err(TooMany { what: self.what, wait: until.wait_time_from(allowance.clock().now()) })
    }

    /// Gives `key` its whole allowance back, as after the right password.
    pub fn forgive(&self, key: &K) {
        self.allowances.lock().remove(key);
    }
}
