//! Counting attempts.

use std::hash::Hash;
use std::num::NonZeroU32;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use governor::clock::{Clock, DefaultClock};
use governor::nanos::Nanos;
use governor::state::StateStore;
use governor::state::keyed::{HashMapStateStore, ShrinkableKeyedStateStore};
use governor::{Quota, RateLimiter};

/// Keys whose allowance is full again are forgotten once in this many attempts.
const ATTEMPTS_PER_SWEEP: u32 = 1024;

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
pub struct Limiter<K: Hash + Eq + Clone> {
    what: &'static str,
    limiter: RateLimiter<K, Allowances<K>, DefaultClock>,
    allowances: Allowances<K>,
    attempts: AtomicU32,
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
        let allowances = Allowances(Arc::default());
        let limiter = RateLimiter::new(quota, allowances.clone(), DefaultClock::default());
        Self { what, limiter, allowances, attempts: AtomicU32::new(0) }
    }

    /// Counts one attempt against `key`.
    pub fn spend(&self, key: &K) -> Result<(), TooMany> {
        if self.attempts.fetch_add(1, Ordering::Relaxed).is_multiple_of(ATTEMPTS_PER_SWEEP) {
            self.limiter.retain_recent();
        }
        self.limiter.check_key(key).map_err(|until| TooMany {
            what: self.what,
            wait: until.wait_time_from(self.limiter.clock().now()),
        })
    }

    /// Gives `key` its whole allowance back, as after the right password.
    pub fn forgive(&self, key: &K) {
        self.allowances.0.lock().remove(key);
    }
}

/// Governor's own table behind a second handle, because a `RateLimiter` cannot forget one key.
#[derive(Clone, Debug)]
struct Allowances<K>(Arc<HashMapStateStore<K>>);

impl<K: Hash + Eq + Clone> StateStore for Allowances<K> {
    type Key = K;

    fn measure_and_replace<T, F, E>(&self, key: &K, decide: F) -> Result<T, E>
    where
        F: Fn(Option<Nanos>) -> Result<(T, Nanos), E>,
    {
        self.0.measure_and_replace(key, decide)
    }
}

impl<K: Hash + Eq + Clone> ShrinkableKeyedStateStore<K> for Allowances<K> {
    fn retain_recent(&self, drop_below: Nanos) {
        self.0.retain_recent(drop_below);
    }

    fn len(&self) -> usize {
        self.0.len()
    }

    fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}
