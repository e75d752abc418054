//! The rate limits that each node keeps for itself. Most are for those who are not signed in yet.

use std::collections::HashMap;
use std::net::IpAddr;
use std::time::Instant;

use identity::{Device, Limiter};
use lobby_core::api::ProfileId;
use lobby_core::budget::{Budget, Rate};
use lobby_core::nat::Key;
use parking_lot::Mutex;

use crate::error::Result;

const COMMANDS: Rate = Rate::new(300, 600);

/// Whose allowance of wrong passwords an attempt is counted against.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) enum Guesser {
    /// A stranger counts by neighbourhood and login, so that guesses lock out nobody else.
    Stranger(Option<IpAddr>, String),
    /// This device has signed in to the profile before.
    Device(Device),
    /// The profile's own player is signed in, in this neighbourhood.
    Owner(Option<IpAddr>, ProfileId),
}

#[derive(Debug)]
pub(crate) struct Limits {
    pub guest_sign_ins: Limiter<IpAddr>,
    pub stranger_sign_ins: Limiter<IpAddr>,
    pub known_sign_ins: Limiter<ProfileId>,
    pub new_profiles: Limiter<IpAddr>,
    pub guesses: Limiter<Guesser>,
    /// In a cluster even a refused command is a write, so each player's are limited. Chat must look at
    /// this allowance without spending it, which governor cannot do.
    commands: Mutex<HashMap<Key, Budget>>,
    started: Instant,
}

impl Limits {
    pub fn new() -> Self {
        Self {
            guest_sign_ins: Limiter::new("sign-ins from your address", 120, 120),
            stranger_sign_ins: Limiter::new("sign-ins from your address", 120, 120),
            known_sign_ins: Limiter::new("sign-ins", 30, 10),
            new_profiles: Limiter::new("new profiles from your address", 40, 1),
            guesses: Limiter::new("wrong passwords", 10, 2),
            commands: Mutex::default(),
            started: Instant::now(),
        }
    }

    pub fn spend_command(&self, key: Key) -> Result<()> {
        let now = self.started.elapsed();
        Ok(self.commands.lock().entry(key).or_default().spend("requests", COMMANDS, now)?)
    }

    /// Refuses as [`Limits::spend_command`] would, but spends nothing.
    pub fn check_command(&self, key: Key) -> Result<()> {
        let mut budget = self.commands.lock().get(&key).copied().unwrap_or_default();
        Ok(budget.spend("requests", COMMANDS, self.started.elapsed())?)
    }

    pub fn forget_rested(&self) {
        let now = self.started.elapsed();
        self.commands.lock().retain(|_, budget| !budget.is_full(now));
    }
}
