//! What all sessions share at their doors, besides the bans: the names that have owners, and a count of
//! those who were turned away.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, OnceLock};

use bv2_wire::{Cause, Text};

const CAUSES: [(Cause, &str); 4] = [
    (Cause::Full, "full"),
    (Cause::Banned, "banned"),
    (Cause::WrongPassword, "wrong_password"),
    (Cause::TooManyGuesses, "too_many_guesses"),
];

type IsOwned = Box<dyn Fn(&str) -> bool + Send + Sync>;

/// The names that are kept for profiles. Clones share them.
#[derive(Clone, Default, derive_more::Debug)]
#[debug("OwnedNames")]
pub struct OwnedNames(Arc<OnceLock<IsOwned>>);

impl OwnedNames {
    /// Says where to look names up. Workers call `is_owned`, so it must not wait. Only the first call
    /// counts, and until then no name is owned.
    pub fn follow(&self, is_owned: impl Fn(&str) -> bool + Send + Sync + 'static) {
        let _ = self.0.set(Box::new(is_owned));
    }

    /// Returns whether a profile owns this name, or one like it.
    pub fn has(&self, name: &Text) -> bool {
        self.0.get().is_some_and(|is_owned| is_owned(&name.to_string()))
    }
}

#[derive(Debug, Default)]
pub(crate) struct Refusals([AtomicU64; CAUSES.len()]);

impl Refusals {
    pub fn count(&self, cause: Cause) {
        if let Some(place) = CAUSES.iter().position(|&(known, _)| known == cause) {
            self.0[place].fetch_add(1, Relaxed);
        }
    }

    pub fn read(&self) -> Vec<(&'static str, u64)> {
        CAUSES
            .iter()
            .zip(&self.0)
            .map(|((_, label), count)| (*label, count.load(Relaxed)))
            .collect()
    }
}
