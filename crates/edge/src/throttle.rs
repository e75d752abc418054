//! Keeps a stranger from filling the log.

use std::num::NonZeroU32;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use governor::{DefaultDirectRateLimiter, Quota, RateLimiter};

/// Lets a burst of log lines through, then one per interval, and counts the rest.
#[derive(Debug)]
pub struct LogThrottle {
    limiter: DefaultDirectRateLimiter,
    held_back: AtomicU64,
}

impl LogThrottle {
    /// Makes a throttle. Neither the burst nor the interval may be zero.
    pub fn new(burst: u32, interval: Duration) -> Self {
        let (quota, burst) =
            Quota::with_period(interval).zip(NonZeroU32::new(burst)).expect("neither is zero");
        Self { limiter: RateLimiter::direct(quota.allow_burst(burst)), held_back: 0.into() }
    }

    /// Calls `log` if a line may be written now, with the number held back since the last one.
    pub fn pass(&self, log: impl FnOnce(Option<u64>)) {
        match self.limiter.check() {
            Ok(()) => log(Some(self.held_back.swap(0, Relaxed)).filter(|&count| count > 0)),
            Err(_) => drop(self.held_back.fetch_add(1, Relaxed)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_flood_is_cut_to_a_burst_and_counted() {
        let (mut throttle, mut lines) =
            (LogThrottle::new(2, Duration::from_secs(3600)), Vec::new());
        (0..10).for_each(|_| throttle.pass(|held_back| lines.push(held_back)));
        throttle.limiter = LogThrottle::new(1, Duration::from_secs(3600)).limiter;
        (0..2).for_each(|_| throttle.pass(|held_back| lines.push(held_back)));

        assert_eq!(lines, [None, None, Some(8)]);
    }
}
