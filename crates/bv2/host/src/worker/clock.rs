//! Ticks and the moments that they fall on.

use std::time::{Duration, Instant};

/// A count of ticks since a worker started.
pub(super) type Tick = u64;

pub(super) const SECOND: Tick = bv2_game::TICKS_PER_SECOND as Tick;

const NANOS_PER_SECOND: u64 = 1_000_000_000;

/// Derives every deadline from the tick count, so that rounding and late wake-ups never add up.
#[derive(Clone, Copy, Debug)]
pub(super) struct Clock {
    pub start: Instant,
}

impl Clock {
    /// The latest tick that is due at `now`.
    pub fn tick_at(self, now: Instant) -> Tick {
        Self::ticks_in(now.saturating_duration_since(self.start))
    }

    /// How many whole ticks fit into `time`.
    pub fn ticks_in(time: Duration) -> Tick {
        time.as_secs() * SECOND + u64::from(time.subsec_nanos()) * SECOND / NANOS_PER_SECOND
    }

    pub fn time_of(self, tick: Tick) -> Instant {
        let nanos = (tick % SECOND * NANOS_PER_SECOND).div_ceil(SECOND);
        self.start + Duration::from_secs(tick / SECOND) + Duration::from_nanos(nanos)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tick_is_due_exactly_at_its_time_even_after_a_year() {
        let clock = Clock { start: Instant::now() };
        let year = 365 * 24 * 3600;
        assert_eq!(clock.time_of(year * SECOND), clock.start + Duration::from_secs(year));

        for tick in (1..=SECOND).chain(year * SECOND..=(year + 1) * SECOND) {
            assert_eq!(clock.tick_at(clock.time_of(tick)), tick);
            assert_eq!(clock.tick_at(clock.time_of(tick) - Duration::from_nanos(1)), tick - 1);
        }
    }
}
