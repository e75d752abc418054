//! Reported matches and profiles' sanctions, on their way to the store. They go in order, and none
//! is given up because the database is away or its disk is full.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use lobby_core::Kind;
use lobby_core::api::ProfileId;
use tracing::{error, info, warn};

use crate::error::Result;
use crate::results::Reported;
use crate::sanctions::Sanction;
use crate::{Service, lock};

const MOST_WAITING: usize = 100_000;
const RETRY_INTERVAL: Duration = Duration::from_secs(1);

#[derive(Clone)]
enum Change {
    Match(Arc<Reported>),
    Sanction(ProfileId, Sanction),
}

#[derive(Default)]
pub(crate) struct Backlog {
    waiting: Mutex<VecDeque<Change>>,
    /// When the last try began, and its cause, if it failed.
    failure: Mutex<Option<(Instant, String)>>,
    /// Held by whoever is storing changes.
    turn: tokio::sync::Mutex<()>,
}

impl Backlog {
    /// Returns the report that will be stored, which is the match's first.
    pub fn add_match(&self, reported: Reported) -> Result<Arc<Reported>> {
        let mut waiting = lock(&self.waiting);
        for change in waiting.iter() {
            if let Change::Match(first) = change
                && first.id == reported.id
            {
                return Ok(Arc::clone(first));
            }
        }
        let reported = Arc::new(reported);
        add(&mut waiting, Change::Match(Arc::clone(&reported))).map(|()| reported)
    }

    pub fn add_sanction(&self, profile: ProfileId, sanction: Sanction) -> Result<()> {
        add(&mut lock(&self.waiting), Change::Sanction(profile, sanction))
    }

    /// Oldest first.
    pub fn sanctions_of(&self, profile: ProfileId) -> Vec<Sanction> {
        let theirs = |change: &Change| match change {
            Change::Sanction(whose, sanction) if *whose == profile => Some(sanction.clone()),
            _ => None,
        };
        lock(&self.waiting).iter().filter_map(theirs).collect()
    }
}

fn add(waiting: &mut VecDeque<Change>, change: Change) -> Result<()> {
    if waiting.len() >= MOST_WAITING {
        let why = format!("{MOST_WAITING} changes wait for the database, so this one is not kept");
        return Err(Kind::Unavailable.because("database", why).into());
    }
    waiting.push_back(change);
    Ok(())
}

impl Service {
    /// How many changes wait, and why. `None` unless the database has refused them.
    pub fn unsaved(&self) -> Option<(usize, String)> {
        let (_, cause) = lock(&self.backlog.failure).clone()?;
        Some((lock(&self.backlog.waiting).len(), cause))
    }

    /// For an operator who has just made a change: refuses while that is in memory only.
    pub fn check_saved(&self) -> Result<()> {
        let Some((_, cause)) = self.unsaved() else { return Ok(()) };
        let why = format!("that holds for now, and is stored once the database takes it: {cause}");
        Err(Kind::Unavailable.because("database", why).into())
    }

    /// Tries to store what waits. Call it at shutdown, and then [`Service::report_losses`].
    pub async fn save(&self) {
        let (backlog, asked) = (&self.backlog, Instant::now());
        let _turn = backlog.turn.lock().await;
        // Callers share a try that began after they came, or they would wait for one each.
        if lock(&backlog.failure).as_ref().is_some_and(|(began, _)| *began > asked) {
            return;
        }
        let began = Instant::now();
        let failure = self.drain_backlog().await.err().map(|cause| (began, cause.to_string()));
        match (std::mem::replace(&mut *lock(&backlog.failure), failure.clone()), failure) {
            (None, Some((_, cause))) => warn!("the lobby's changes now wait in memory: {cause}"),
            (Some(_), None) => info!("the lobby's changes that were waiting are stored"),
            _ => {}
        }
    }

    /// Logs each change that still waits.
    pub fn report_losses(&self) {
        for change in lock(&self.backlog.waiting).iter() {
            match change {
                Change::Match(it) => {
                    error!("never stored: a match of {}: {:?}", it.title, it.report)
                }
                Change::Sanction(profile, it) => error!("never stored: profile {profile}'s {it:?}"),
            }
        }
    }

    pub(crate) async fn retry_for_ever(&self) {
        loop {
            tokio::time::sleep(RETRY_INTERVAL).await;
            self.save().await;
        }
    }

    /// Leaves what is added meanwhile to whoever added it.
    async fn drain_backlog(&self) -> store::Result<()> {
        let waiting = &self.backlog.waiting;
        let count = lock(waiting).len();
        for _ in 0..count {
            let first = lock(waiting)[0].clone();
            match first {
                Change::Match(reported) => self.store_match(&reported).await?,
                Change::Sanction(profile, it) => _ = self.store_sanction(profile, &it).await?,
            }
            lock(waiting).pop_front();
        }
        Ok(())
    }
}
