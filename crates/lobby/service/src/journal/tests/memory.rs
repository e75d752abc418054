//! A twin of the PostgreSQL journal, in memory. Its delays and failures come from a seed.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::{Mutex, MutexGuard};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;
use store::{Bookmark, Error, Journal, JournalPage, Result};

const LONGEST_STEP: Duration = Duration::from_secs(2);
/// Pages are short, so that readers often need several.
const PAGE_ENTRIES: usize = 5;

#[derive(Clone, Debug)]
pub struct MemoryJournal(Arc<Mutex<Database>>);

#[derive(Debug)]
pub struct Database {
    pub entries: VecDeque<(Bookmark, String)>,
    pub snapshot: (Bookmark, Vec<u8>),
    /// The time since the last entry, which the test advances.
    pub elapsed: Duration,
    /// The chance that a query is lost, and again that its answer is.
    pub loss: f64,
    rng: Pcg64,
}

impl MemoryJournal {
    pub fn new(seed: u64) -> Self {
        let (entries, rng) = ([Default::default()].into(), Pcg64::seed_from_u64(seed));
        let (snapshot, elapsed) = Default::default();
        Self(Arc::new(Database { entries, snapshot, elapsed, loss: 0.0, rng }.into()))
    }

    pub fn database(&self) -> MutexGuard<'_, Database> {
        self.0.lock()
    }

    async fn query<T>(&self, run: impl FnOnce(&mut Database) -> T) -> Result<T> {
        self.travel().await?;
        let answer = run(&mut self.database());
        self.travel().await.map(|()| answer)
    }

    /// Lets other nodes' queries overtake this one, and may lose it.
    async fn travel(&self) -> Result<()> {
        let (turns, is_lost) = {
            let Database { rng, loss, .. } = &mut *self.database();
            (rng.random_range(0..4), rng.random_bool(*loss))
        };
        for _ in 0..turns {
            tokio::task::yield_now().await;
        }
        if is_lost { Err(Error::Timeout) } else { Ok(()) }
    }
}

impl Database {
    pub fn append(&mut self, body: &str) -> Bookmark {
        let (last, _) = self.entries.back().expect("the newest entry is never forgotten");
        let at = last.at + std::mem::take(&mut self.elapsed).min(LONGEST_STEP);
        let entry = Bookmark { position: last.position + 1, at, stamp: self.rng.random() };
        self.entries.push_back((entry, body.to_owned()));
        entry
    }
}

impl Journal for MemoryJournal {
    /// Nobody erases this journal, so it is always there.
    async fn revive(&mut self) -> Result<()> {
        self.query(|_| ()).await
    }

    async fn append(&mut self, body: &str, _hint: &str) -> Result<Bookmark> {
        self.query(|database| database.append(body)).await
    }

    async fn after(&mut self, last: Bookmark) -> Result<Option<JournalPage>> {
        self.query(|Database { entries, .. }| {
            let next = entries.iter().position(|(entry, _)| *entry == last)? + 1;
            let entries = Vec::from_iter(entries.range(next..).take(PAGE_ENTRIES).cloned());
            Some(JournalPage { is_last: entries.len() < PAGE_ENTRIES, entries })
        })
        .await
    }

    async fn snapshot(&mut self) -> Result<(Bookmark, Vec<u8>)> {
        self.query(|database| database.snapshot.clone()).await
    }

    async fn put_snapshot(&mut self, at: Bookmark, state: Vec<u8>) -> Result<()> {
        self.query(|Database { entries, snapshot, .. }| {
            entries.retain(|(entry, _)| entry.position >= snapshot.0.position);
            if snapshot.0.position < at.position && entries.iter().any(|(entry, _)| *entry == at) {
                *snapshot = (at, state);
            }
        })
        .await
    }
}
