//! Fixed updates under frames of any length.

use std::time::Duration;

const NANOS_PER_SECOND: u128 = 1_000_000_000;

/// A timer that counts in whole numbers from its start, so it never drifts.
#[derive(Debug, Clone)]
pub struct Timer {
    ticks_per_second: u32,
    started: Option<Duration>,
    given: u128,
}

impl Timer {
    /// Makes a timer, which starts at the first [`Timer::ticks_due`] and not now.
    pub fn new(ticks_per_second: u32) -> Self {
        Self { ticks_per_second, started: None, given: 0 }
    }

    /// Returns how many ticks have come due since the last call. The first call gives 0. After a
    /// stall it gives at most a second's worth, and forgets the rest.
    pub fn ticks_due(&mut self, now: Duration) -> u32 {
        self.started.get_or_insert(now);
        let total = self.progress(now) / NANOS_PER_SECOND;
        let due = total.saturating_sub(std::mem::replace(&mut self.given, total));
        due.min(self.ticks_per_second.into()) as u32
    }

    /// Returns how far `now` is into the next tick, from 0 to 1, for drawing between updates.
    pub fn fraction(&self, now: Duration) -> f32 {
        (self.progress(now) % NANOS_PER_SECOND) as f32 / NANOS_PER_SECOND as f32
    }

    /// Returns the time since the start, in billionths of a tick.
    fn progress(&self, now: Duration) -> u128 {
        // A sixtieth of a second is no whole number of nanoseconds, and a tick must not slip for that.
        let elapsed = now.saturating_sub(self.started.unwrap_or(now)).as_nanos() + 1;
        elapsed * u128::from(self.ticks_per_second)
    }
}
