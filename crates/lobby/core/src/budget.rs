//! A rate limit that is told the time.
//!
//! governor cannot do this job: a budget is part of a hub's snapshot, which every node must read and
//! spend alike, and governor's state can be neither saved nor loaded.

use std::num::NonZeroU32;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::{Kind, Result};

/// A limit of so many at once, and then so many a minute.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rate {
    burst: NonZeroU32,
    per_minute: NonZeroU32,
}

impl Rate {
    /// Makes a rate.
    ///
    /// # Panics
    /// If either is zero.
    pub const fn new(burst: u32, per_minute: u32) -> Self {
        Self {
            burst: NonZeroU32::new(burst).unwrap(),
            per_minute: NonZeroU32::new(per_minute).unwrap(),
        }
    }
}

/// What is left of a [`Rate`]'s burst. It starts full.
#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
pub struct Budget {
    full_at: Duration,
}

impl Budget {
    /// Spends `amount`, or says how long it is until that much is there.
    pub fn take(&mut self, amount: u32, rate: Rate, now: Duration) -> Result<(), Duration> {
        let each = Duration::from_secs(60) / rate.per_minute.get();
        let full_at = self.full_at.max(now) + each * amount;
        match full_at.saturating_sub(now + each * rate.burst.get()) {
            Duration::ZERO => self.full_at = full_at,
            wait => return Err(wait),
        }
        Ok(())
    }

    /// Spends one, or refuses with "too many `what`".
    pub fn spend(&mut self, what: &str, rate: Rate, now: Duration) -> Result<()> {
        self.spend_many(1, what, rate, now)
    }

    /// Does the same for an `amount`.
    pub fn spend_many(&mut self, amount: u32, what: &str, rate: Rate, now: Duration) -> Result<()> {
        self.take(amount, rate, now).map_err(|wait| {
            let message = format!("too many {what}; try again in {} s", wait.as_secs() + 1);
            Kind::TooFast(wait).because("rate_limited", message)
        })
    }

    /// Tells whether nothing was ever spent.
    pub fn is_unused(&self) -> bool {
        self.full_at.is_zero()
    }

    /// Tells whether the budget is as good as new, so that it can be forgotten.
    pub fn is_full(&self, now: Duration) -> bool {
        self.full_at <= now
    }
}
