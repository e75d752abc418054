//! Keeps count of those who watch a session live.

use std::collections::HashMap;
use std::sync::atomic::{AtomicU64, Ordering};

use bv2_host::SessionId;
use parking_lot::{Mutex, MutexGuard};

#[derive(Debug, Default)]
pub(crate) struct Watchers {
    counts: Mutex<HashMap<SessionId, usize>>,
    /// Counts the API's changes. After each, a watcher's role is looked up again.
    changes: AtomicU64,
}

impl Watchers {
    /// Returns how many streams each session has. Its bots play for as long as there is one.
    pub fn counts(&self) -> MutexGuard<'_, HashMap<SessionId, usize>> {
        self.counts.lock()
    }

    pub fn note_change(&self) {
        self.changes.fetch_add(1, Ordering::Relaxed);
    }

    pub fn changes(&self) -> u64 {
        self.changes.load(Ordering::Relaxed)
    }
}
