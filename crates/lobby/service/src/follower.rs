//! The task that writes one node's orders to a title's journal, and carries out everybody's.
//!
//! It has one query in flight at a time. What arrives meanwhile shares the next, so the database's
//! load grows more slowly than the lobby's.

use std::collections::HashMap;
use std::mem::take;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use lobby_core::api::PlayerId;
use store::{Journal, Mark, Sequel};
use tokio::sync::oneshot;
use tokio::time::{Instant, sleep, timeout_at};
use tracing::{info, warn};

use crate::orders::{AnyAnswer, AnyOrder, Beat, Recount};
use crate::ratings::Stale;
use crate::replica::{Replica, line};
use crate::{Realm, lock};

const BEAT_INTERVAL: Duration = Duration::from_secs(1);
const RETRY_INTERVAL: Duration = Duration::from_millis(250);
const SNAPSHOT_INTERVAL_SECONDS: u64 = 60;
/// An entry takes no more orders once it is this long.
const FULL_ENTRY_BYTES: usize = 256 << 10;

/// Why a node cannot load or follow a title's shared state.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each variant's message says what it means")]
pub enum JournalError {
    #[error(transparent)]
    Store(#[from] store::Error),
    #[error("another node has written what this version of rejoin cannot read: {0}")]
    Unreadable(#[from] serde_json::Error),
}

/// An entry of ours, and who waits for the answer to each of its first orders.
type Written = (Mark, Vec<oneshot::Sender<AnyAnswer>>);

#[derive(Debug)]
pub(crate) struct Follower {
    journal: Journal,
    replica: Arc<Replica>,
    beat_due: Instant,
}

impl Follower {
    /// Brings `realm` up to date, and puts this node's rules into force.
    pub async fn start(
        journal: Journal,
        replica: Arc<Replica>,
        realm: &Realm,
        rules: AnyOrder,
    ) -> Result<Self, JournalError> {
        let mut follower = Self { journal, replica, beat_due: Instant::now() };
        follower.restore(realm).await?;
        follower.journal.append(&line(&rules)).await?;
        // This node may have died between storing a match and saying so.
        lock(&follower.replica.work).owes_recount = true;
        follower.round(realm).await?;
        Ok(follower)
    }

    pub async fn run(mut self, realm: &Realm) {
        let replica = Arc::clone(&self.replica);
        let listen = self.journal.apart().listen(|position| {
            lock(&replica.work).announced = position;
            replica.has_work.notify_one();
        });
        let follow = async {
            loop {
                let _ = timeout_at(self.beat_due, replica.has_work.notified()).await;
                match self.round(realm).await {
                    Ok(()) if replica.is_down.swap(false, Ordering::Relaxed) => {
                        info!(title = realm.title.id, "the lobby has the database again");
                    }
                    Ok(()) => {}
                    Err(error) => self.ride_out(realm, &error).await,
                }
            }
        };
        tokio::join!(listen, follow);
    }

    async fn ride_out(&mut self, realm: &Realm, error: &JournalError) {
        if !self.replica.is_down.swap(true, Ordering::Relaxed) {
            warn!(title = realm.title.id, "the lobby takes no changes for now: {error}");
        }
        {
            let mut work = lock(&self.replica.work);
            work.orders.clear();
            work.readers.clear();
            (work.order_bytes, work.owes_recount) = (0, true);
        }
        self.beat_due = Instant::now();
        sleep(RETRY_INTERVAL).await;
    }

    async fn round(&mut self, realm: &Realm) -> Result<(), JournalError> {
        if self.replica.is_down() {
            // Nodes that do not serve this title may have taken the silence for its removal.
            self.journal.revive().await?;
        }
        let readers = take(&mut lock(&self.replica.work).readers);
        let written = self.write().await?;
        let is_behind = take(&mut lock(&self.replica.work).announced) > self.applied().position;
        if is_behind || written.is_some() || !readers.is_empty() {
            self.read(realm, written).await?;
        }
        readers.into_iter().for_each(|reader| _ = reader.send(()));
        Ok(())
    }

    async fn write(&mut self) -> store::Result<Option<Written>> {
        let (body, waiting, polls) = self.next_entry();
        if body.is_empty() {
            return Ok(None);
        }
        match self.journal.append(&body).await {
            Ok(mark) => Ok(Some((mark, waiting))),
            Err(error) => {
                let mut work = lock(&self.replica.work);
                polls
                    .into_iter()
                    .for_each(|(player, after)| _ = work.polls.entry(player).or_insert(after));
                Err(error)
            }
        }
    }

    fn next_entry(&mut self) -> (String, Vec<oneshot::Sender<AnyAnswer>>, HashMap<PlayerId, u64>) {
        let mut work = lock(&self.replica.work);
        let (mut lines, mut waiting, mut bytes) = (Vec::new(), Vec::new(), 0);
        while bytes < FULL_ENTRY_BYTES
            && let Some((line, answer)) = work.orders.pop_front()
        {
            bytes += line.len();
            lines.push(line);
            waiting.push(answer);
        }
        work.order_bytes -= bytes;
        if !work.orders.is_empty() {
            self.replica.has_work.notify_one();
        }
        let mut polls = HashMap::new();
        if Instant::now() >= self.beat_due {
            self.beat_due = Instant::now() + BEAT_INTERVAL;
            polls = take(&mut work.polls);
            let beat = Beat { port: work.port.clone(), polls: polls.clone().into_iter().collect() };
            lines.push(line(&beat.into()));
            lines.extend(take(&mut work.owes_recount).then(|| line(&Recount {}.into())));
        }
        (lines.join("\n"), waiting, polls)
    }

    async fn read(&mut self, realm: &Realm, mut ours: Option<Written>) -> Result<(), JournalError> {
        loop {
            let Sequel::Entries { entries, is_all } = self.journal.after(self.applied()).await?
            else {
                warn!(title = realm.title.id, "the journal has moved on; loading its snapshot");
                self.restore(realm).await?;
                continue;
            };
            for (mark, body) in entries {
                let waiting = ours.take_if(|(own, _)| *own == mark).map(|(_, waiting)| waiting);
                self.carry_out(realm, mark, &body, waiting)?;
            }
            if is_all {
                return Ok(());
            }
        }
    }

    fn carry_out(
        &self,
        realm: &Realm,
        mark: Mark,
        body: &str,
        waiting: Option<Vec<oneshot::Sender<AnyAnswer>>>,
    ) -> serde_json::Result<()> {
        let orders =
            body.lines().map(serde_json::from_str).collect::<Result<Vec<AnyOrder>, _>>()?;
        let is_ours = waiting.is_some();
        let mut waiting = waiting.into_iter().flatten();
        for order in orders {
            // A bug strikes every node at the same point, so they still agree afterwards.
            let answer = catch_unwind(AssertUnwindSafe(|| order.carry_out(realm, mark.at)));
            if let (Some(waiter), Ok(answer)) = (waiting.next(), answer) {
                let _ = waiter.send(answer);
            }
        }

        let before = std::mem::replace(&mut *lock(&self.replica.applied), mark).at.as_secs();
        let begins = |period: u64| mark.at.as_secs() / period > before / period;
        if begins(1) {
            let mut hub = realm.hub();
            hub.expire(mark.at);
            if hub.expire_ports(mark.at) {
                // That node may have died between storing a match and saying so.
                realm.ratings.mark([Stale::Everything]);
            }
        }
        if is_ours && begins(SNAPSHOT_INTERVAL_SECONDS) {
            let (mut journal, state) = (self.journal.apart(), realm.hub().snapshot());
            tokio::spawn(async move {
                if let Err(error) = journal.put_snapshot(mark, state).await {
                    warn!("cannot store the lobby's snapshot this time: {error}");
                }
            });
        }
        Ok(())
    }

    async fn restore(&mut self, realm: &Realm) -> Result<(), JournalError> {
        let (mark, state) = self.journal.snapshot().await?;
        realm.hub().restore(&state)?;
        realm.ratings.mark([Stale::Everything]);
        *lock(&self.replica.applied) = mark;
        Ok(())
    }

    fn applied(&self) -> Mark {
        *lock(&self.replica.applied)
    }
}
