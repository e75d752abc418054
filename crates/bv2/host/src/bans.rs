//! The bans that workers apply to newcomers.

use std::net::IpAddr;
use std::time::{SystemTime, UNIX_EPOCH};

use bv2_game::bans::{Ban, Mac, Subject};
use parking_lot::RwLock;

#[derive(Debug, thiserror::Error)]
#[error("{subject} is banned")]
pub(crate) struct Banned {
    subject: Subject,
    pub reason: String,
}

#[derive(Debug, Default)]
pub(crate) struct Bans(RwLock<Vec<Ban>>);

impl Bans {
    pub fn replace(&self, bans: Vec<Ban>) {
        *self.0.write() = bans;
    }

    pub fn check(&self, address: IpAddr, mac: Option<Mac>) -> Result<(), Banned> {
        let (bans, now) = (self.0.read(), unix_time());
        let found = bans.iter().find(|ban| ban.subject.matches(address, mac) && ban.holds_at(now));
        found.map_or(Ok(()), |ban| Err(Banned { subject: ban.subject, reason: ban.reason.clone() }))
    }
}

/// Seconds since 1970.
pub fn unix_time() -> u64 {
    SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |elapsed| elapsed.as_secs())
}
