//! Keeps a stranger from filling the log, or from making us answer without end.

use std::time::{Duration, Instant};

/// Lets a burst through, then one per interval.
#[derive(Debug)]
pub(crate) struct Throttle {
    burst: u32,
    interval: Duration,
    /// When the lines let through so far will have been paid for.
    clear_at: Option<Instant>,
    held_back: u64,
}

impl Throttle {
    pub fn new(burst: u32, interval: Duration) -> Self {
        Self { burst, interval, clear_at: None, held_back: 0 }
    }

    pub fn allows(&mut self, now: Instant) -> bool {
        let has_room = self.has_room(now);
        if has_room {
            self.clear_at = Some(self.clear_at.map_or(now, |at| at.max(now)) + self.interval);
        }
        has_room
    }

    /// What `allows` would answer, without using anything up.
    pub fn has_room(&self, now: Instant) -> bool {
        self.clear_at.is_none_or(|at| at + self.interval <= now + self.interval * self.burst)
    }

    /// Whether it is as good as new.
    pub fn is_rested(&self, now: Instant) -> bool {
        self.clear_at.is_none_or(|at| at <= now)
    }

    /// Calls `log` if a line may be written now, with the number held back since the last one.
    pub fn pass(&mut self, now: Instant, log: impl FnOnce(Option<u64>)) {
        match self.allows(now) {
            true => log(Some(std::mem::take(&mut self.held_back)).filter(|&count| count > 0)),
            false => self.held_back += 1,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_flood_is_cut_to_a_burst_and_counted() {
        let (start, second) = (Instant::now(), Duration::from_secs(1));
        let mut throttle = Throttle::new(2, second);
        let mut lines = Vec::new();

        for now in [start; 10].into_iter().chain([start + second; 2]) {
            throttle.pass(now, |held_back| lines.push(held_back));
        }

        assert_eq!(lines, [None, None, Some(8)]);
    }
}
