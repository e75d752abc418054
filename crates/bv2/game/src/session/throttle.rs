//! Limits on messages that the original let clients repeat without end.

use serde::{Deserialize, Serialize};

use super::Violation;

/// Allows `BURST` at once, and then one every `TICKS`. Of two throttles, the more used is the
/// greater.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) struct Throttle<const BURST: u64, const TICKS: u64> {
    /// The frame by which the whole burst is available again.
    rested_at: u64,
}

impl<const BURST: u64, const TICKS: u64> Throttle<BURST, TICKS> {
    pub fn has_room(&self, now: u64) -> bool {
        self.rested_at <= now + (BURST - 1) * TICKS
    }

    pub fn is_rested(&self, now: u64) -> bool {
        self.rested_at <= now
    }

    pub fn take(&mut self, now: u64, what: &'static str) -> Result<(), Violation> {
        if !self.has_room(now) {
            return Err(Violation::TooOften(what));
        }
        self.spend(now);
        Ok(())
    }

    /// Uses one up, even if there is no room for it.
    pub fn spend(&mut self, now: u64) {
        self.rested_at = self.rested_at.max(now) + TICKS;
    }
}

/// A player's throttles. The bursts cover what an honest client can save up while its link stalls.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(super) struct Throttles {
    pub chat: Throttle<12, 15>,
    pub sounds: Throttle<12, 15>,
    pub appearance: Throttle<6, 30>,
    pub teams: Throttle<16, 10>,
    pub map_lists: Throttle<6, 60>,
    pub commands: Throttle<60, 3>,
    #[serde(default)]
    pub codes: Throttle<5, 300>,
}
