//! Changes that hold already, on their way to the store. They go in order, and none is given up
//! because the database is away or its disk is full.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use parking_lot::{Mutex, MutexGuard};
use tracing::{error, info, warn};

use crate::error::{Error, Result};

/// A queue of changes of one owner's kind, which says how each is written.
#[derive(Debug)]
pub struct Backlog<Change> {
    /// What the log calls the changes.
    name: &'static str,
    waiting: Mutex<VecDeque<Change>>,
    /// When the last try began, and its cause, if it failed.
    failure: Mutex<Option<(Instant, String)>>,
    turn: tokio::sync::Mutex<()>,
}

/// What waits for the database.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Unsaved {
    /// How many changes wait.
    pub changes: usize,
    /// Why the last try failed.
    pub cause: String,
}

impl<Change: Clone> Backlog<Change> {
    /// Its owner refuses or drops what would make more than this wait. It is weeks of a busy
    /// server's matches.
    pub const MOST_WAITING: usize = 100_000;
    /// How often its owner calls [`Backlog::save`].
    pub const RETRY_INTERVAL: Duration = Duration::from_secs(1);

    /// `name` is what the log calls the changes, such as "the lobby's changes".
    pub fn new(name: &'static str) -> Self {
        let (waiting, failure, turn) = Default::default();
        Self { name, waiting, failure, turn }
    }

    /// The changes that wait, oldest first. Add to the back, and take none away.
    pub fn waiting(&self) -> MutexGuard<'_, VecDeque<Change>> {
        self.waiting.lock()
    }

    /// What waits, if the database has refused it.
    pub fn unsaved(&self) -> Option<Unsaved> {
        let (_, cause) = self.failure.lock().clone()?;
        Some(Unsaved { changes: self.waiting().len(), cause })
    }

    /// Nothing is written while the guard lives.
    pub async fn pause(&self) -> tokio::sync::MutexGuard<'_, ()> {
        self.turn.lock().await
    }

    /// Writes the changes that wait now, or returns the cause of the failure. A change may be
    /// written again, if the answer to an earlier try was lost.
    pub async fn save<F>(&self, write: impl Fn(Change) -> F) -> Result<(), String>
    where
        F: Future<Output = Result<()>>,
    {
        let asked_at = Instant::now();
        let _turn = self.pause().await;
        // Callers share a try that began after they came, or they would wait for one each.
        if let Some((_, cause)) = self.failure.lock().clone().filter(|(began, _)| *began > asked_at)
        {
            return Err(cause);
        }
        let began = Instant::now();
        let outcome = self.write_all(write).await.map_err(|error| error.to_string());
        let failure = outcome.clone().err().map(|cause| (began, cause));
        match (std::mem::replace(&mut *self.failure.lock(), failure), &outcome) {
            (None, Err(cause)) => warn!("{} now wait in memory to be stored: {cause}", self.name),
            (Some(_), Ok(())) => info!("{} that were waiting are stored", self.name),
            _ => {}
        }
        outcome
    }

    async fn write_all<F: Future<Output = Result<()>>>(
        &self,
        write: impl Fn(Change) -> F,
    ) -> Result<()> {
        // What is added meanwhile is left to whoever added it, so that a busy queue holds nobody up.
        let count = self.waiting().len();
        for _ in 0..count {
            let oldest = self.waiting()[0].clone();
            match write(oldest).await {
                // A duplicate means that an earlier try worked.
                Ok(()) | Err(Error::Duplicate) => {}
                Err(error @ Error::TooLarge { .. }) => error!("a record is lost: {error}"),
                Err(error) => return Err(error),
            }
            self.waiting().pop_front();
        }
        Ok(())
    }
}
