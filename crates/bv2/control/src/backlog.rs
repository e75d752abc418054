//! Changes that hold already, on their way to the store. They go in order, and none is given up
//! because the database is away or its disk is full.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use bv2_host::SessionId;
use store::{AuditEntry, Match, secrets};
use tracing::{error, info, warn};

use crate::{BanEntry, Control, lock};

/// Weeks of a busy server's matches. Bans and sessions have limits of their own.
const MOST_RECORDS: usize = 100_000;
const RETRY_INTERVAL: Duration = Duration::from_secs(1);

#[derive(Debug)]
pub(crate) enum Change {
    Ban(BanEntry),
    /// With the ban's id.
    Unban(String),
    /// Its settings are stored as they are when its turn comes.
    Session(SessionId),
    Match(Match),
    Audit(AuditEntry),
}

/// What waits for the database.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Unsaved {
    /// Bans, edits, matches and audit entries together.
    pub changes: usize,
    /// Why the last try failed.
    pub cause: String,
}

#[derive(Debug, Default)]
pub(crate) struct Backlog {
    state: Mutex<State>,
    /// Held by whoever is storing changes, or must see none stored meanwhile.
    pub turn: tokio::sync::Mutex<()>,
}

#[derive(Debug, Default)]
struct State {
    /// Each has a receipt, by which the store knows a write whose answer was lost.
    waiting: VecDeque<Arc<(Change, String)>>,
    tries: u64,
    /// The number and the cause of the last try, if it failed.
    failure: Option<(u64, String)>,
}

impl Backlog {
    pub fn add(&self, change: Change) {
        let waiting = &mut lock(&self.state).waiting;
        if waiting.len() >= MOST_RECORDS && matches!(change, Change::Match(_) | Change::Audit(_)) {
            return error!("a record is lost: {MOST_RECORDS} are waiting for the database");
        }
        waiting.push_back(Arc::new((change, secrets::new_id() + &secrets::new_id())));
    }

    pub fn for_each(&self, look: impl FnMut(&Change)) {
        lock(&self.state).waiting.iter().map(|entry| &entry.0).for_each(look);
    }
}

impl Control {
    /// `None` unless the database has refused changes that are still waiting.
    pub fn unsaved(&self) -> Option<Unsaved> {
        let state = lock(&self.backlog.state);
        let (_, cause) = state.failure.clone()?;
        Some(Unsaved { changes: state.waiting.len(), cause })
    }

    /// Stores what waits, unless the database is known to be away.
    pub(crate) async fn save_if_possible(&self) {
        if self.unsaved().is_none() {
            let _ = self.save_all().await;
        }
    }

    /// Stores what waits, or returns the cause of the failure.
    pub(crate) async fn save_all(&self) -> Result<(), String> {
        let earlier_tries = lock(&self.backlog.state).tries;
        let _turn = self.backlog.turn.lock().await;
        let this_try = {
            let mut state = lock(&self.backlog.state);
            // Callers share a try that began after they came, or they would wait for one each.
            if let Some((_, cause)) = state.failure.clone().filter(|(it, _)| *it > earlier_tries) {
                return Err(cause);
            }
            state.tries += 1;
            state.tries
        };
        let outcome = self.drain_backlog().await.map_err(|error| error.to_string());
        let failure = outcome.clone().err().map(|cause| (this_try, cause));
        match (std::mem::replace(&mut lock(&self.backlog.state).failure, failure), &outcome) {
            (None, Err(cause)) => warn!("changes now wait in memory to be stored: {cause}"),
            (Some(_), Ok(())) => info!("the changes that were waiting are stored"),
            _ => {}
        }
        outcome
    }

    pub(crate) async fn retry_for_ever(self: Arc<Self>) {
        loop {
            tokio::time::sleep(RETRY_INTERVAL).await;
            let _ = self.save_all().await;
        }
    }

    async fn drain_backlog(&self) -> store::Result<()> {
        let first = || lock(&self.backlog.state).waiting.front().cloned();
        while let Some(entry) = first() {
            match self.write(&entry.0, &entry.1).await {
                // A duplicate means that an earlier try worked, although its answer was lost.
                Ok(()) | Err(store::Error::Duplicate) => {}
                Err(error @ store::Error::TooLarge { .. }) => error!("a record is lost: {error}"),
                Err(error) => return Err(error),
            }
            lock(&self.backlog.state).waiting.pop_front();
        }
        Ok(())
    }

    async fn write(&self, change: &Change, receipt: &str) -> store::Result<()> {
        match change {
            Change::Ban(entry) => self.store.put_bans(&[entry.to_stored()]).await,
            Change::Unban(id) => self.store.delete_ban(id).await,
            Change::Session(id) => self.save_published(id).await,
            Change::Match(played) => self.store.add_match(played, receipt).await.map(drop),
            Change::Audit(entry) => self.store.audit_once(entry, receipt).await,
        }
    }

    /// At shutdown, names what will not outlast it.
    pub(crate) fn report_losses(&self) {
        self.backlog.for_each(|change| match change {
            Change::Ban(entry) => error!("never stored: the ban on {}", entry.describe()),
            Change::Unban(id) => error!("never stored: the lifting of ban {id}"),
            Change::Session(id) => error!("never stored: a change to the session {id}"),
            Change::Match(it) => error!("never stored: a match of {} on {}", it.session, it.map),
            Change::Audit(it) => error!("never stored: {} {} {}", it.actor, it.action, it.detail),
        });
    }
}
