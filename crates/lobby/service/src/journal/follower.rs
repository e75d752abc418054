//! The task that writes one node's commands to a title's journal, and applies everybody's.
//!
//! It has one query in flight at a time. What arrives meanwhile shares the next, so the database's
//! load grows more slowly than the lobby's.

use std::collections::BTreeMap;
use std::mem::{replace, take};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use lobby_core::api::PlayerId;
use lobby_core::hub::Hub;
use store::{Bookmark, Journal, PostgresJournal};
use tokio::sync::oneshot;
use tokio::time::{Instant, sleep, timeout_at};
use tracing::{info, warn};

use super::agreement::{Agreement, Control};
use super::news::hint;
use super::replica::{Replica, WaitingCommand, line};
use crate::commands::{AnyAnswer, AnyCommand, Cursor, Heartbeat, Recount, SetTitle};
use crate::error::JournalError;

const HEARTBEAT_INTERVAL: Duration = Duration::from_secs(1);
const RETRY_INTERVAL: Duration = Duration::from_millis(250);
/// Nodes append one at a time. A busy one waits this long for its turn here, where further commands can
/// join its entry, and not in the database, where they cannot.
const TIME_TO_GATHER: Duration = Duration::from_millis(2);
/// An entry takes no more commands once it is this long.
const FULL_ENTRY_BYTES: usize = 256 << 10;

type Result<T> = std::result::Result<T, JournalError>;
/// Those who wait for the answers to the first lines of an entry of ours.
type Waiters = Vec<oneshot::Sender<AnyAnswer>>;

#[derive(Debug)]
pub(crate) struct Follower<J> {
    journal: J,
    replica: Arc<Replica>,
    /// The title's id, for the log.
    title: String,
    agreement: Agreement,
    /// Whether its last entry had several commands, and came behind one that it had not read yet.
    is_queueing: bool,
}

impl Follower<PostgresJournal> {
    /// Follows the journal for ever, with a round whenever there is work and at least once a second.
    pub async fn run(mut self) {
        let replica = Arc::clone(&self.replica);
        let listen = self.journal.clone().listen(|position, hint| {
            replica.work.lock().news.note(position, hint);
            replica.has_work.notify_one();
        });
        let follow = async {
            let mut heartbeat_due = Instant::now();
            loop {
                let _ = timeout_at(heartbeat_due, replica.has_work.notified()).await;
                let with_heartbeat = Instant::now() >= heartbeat_due;
                if with_heartbeat {
                    heartbeat_due = Instant::now() + HEARTBEAT_INTERVAL;
                }
                if !self.round(with_heartbeat).await {
                    heartbeat_due = Instant::now();
                    sleep(RETRY_INTERVAL).await;
                } else if self.is_queueing {
                    sleep(TIME_TO_GATHER).await;
                }
            }
        };
        tokio::join!(listen, follow);
    }
}

impl<J: Journal> Follower<J> {
    /// Brings the replica up to date, and puts this node's rules into force.
    pub async fn start(journal: J, replica: Arc<Replica>, rules: SetTitle) -> Result<Self> {
        let mut follower = Self::load(journal, replica, rules.title.id.clone()).await?;
        follower.journal.append(&line(&AnyCommand::from(rules)), "").await?;
        // This node may have died between storing a match and saying so.
        follower.replica.work.lock().owes_recount = true;
        follower.exchange(true).await?;
        Ok(follower)
    }

    async fn load(journal: J, replica: Arc<Replica>, title: String) -> Result<Self> {
        let (agreement, is_queueing) = Default::default();
        let mut follower = Self { journal, replica, title, agreement, is_queueing };
        follower.restore().await.map(|()| follower)
    }

    /// Writes what waits and applies what is new. After a failure it returns false, and the replica
    /// takes no commands until a round succeeds.
    pub(super) async fn round(&mut self, with_heartbeat: bool) -> bool {
        let outcome = self.exchange(with_heartbeat).await;
        match (&outcome, self.replica.is_down.swap(outcome.is_err(), Ordering::Relaxed)) {
            (Ok(()), true) => info!(title = self.title, "the lobby has the database again"),
            (Err(why), false) => {
                warn!(title = self.title, "the lobby takes no changes for now: {why}")
            }
            _ => {}
        }
        if outcome.is_err() {
            let mut work = self.replica.work.lock();
            work.commands.clear();
            work.readers.clear();
            (work.command_bytes, work.owes_recount) = (0, true);
        }
        outcome.is_ok()
    }

    async fn exchange(&mut self, with_heartbeat: bool) -> Result<()> {
        if self.replica.is_down() {
            // Nodes that do not serve this title may have taken the silence for its removal.
            self.journal.revive().await?;
        }
        let readers = take(&mut self.replica.work.lock().readers);
        let written = self.write(with_heartbeat).await?;
        let (news, applied) = (take(&mut self.replica.work.lock().news), self.applied().position);
        self.is_queueing = (written.as_ref())
            .is_some_and(|(entry, waiters)| entry.position > applied + 1 && waiters.len() > 1);
        if written.is_some()
            || !readers.is_empty()
            || news.concerns(&self.replica.hub.lock(), applied)
        {
            self.read(written).await?;
        }
        if take(&mut self.agreement.must_start_over) {
            warn!(
                title = self.title,
                "this node's lobby differs from another's; loading that one's"
            );
            if let Err(why) = self.start_over().await {
                warn!(
                    title = self.title,
                    "this node keeps its own lobby until the next check: {why}"
                );
            }
        }
        readers.into_iter().for_each(|reader| _ = reader.send(()));
        Ok(())
    }

    async fn write(&mut self, with_heartbeat: bool) -> Result<Option<(Bookmark, Waiters)>> {
        let commands = self.take_commands();
        let speakers = commands.iter().map(|command| command.speaker);
        let hint = if with_heartbeat { String::new() } else { hint(speakers) };
        let (mut lines, waiters): (Vec<_>, Waiters) =
            commands.into_iter().map(|command| (command.line, command.answer)).unzip();
        let cursors = with_heartbeat.then(|| self.add_heartbeat(&mut lines));
        if lines.is_empty() {
            return Ok(None);
        }
        let entry = self.journal.append(&lines.join("\n"), &hint).await.inspect_err(|_| {
            // The players' signs of life must outlast the outage, or they would all expire.
            let mut work = self.replica.work.lock();
            for (player, after) in cursors.into_iter().flatten() {
                work.cursors.entry(player).or_insert(after);
            }
        })?;
        Ok(Some((entry, waiters)))
    }

    fn take_commands(&self) -> Vec<WaitingCommand> {
        let mut work = self.replica.work.lock();
        let (mut commands, mut bytes) = (Vec::new(), 0);
        while bytes < FULL_ENTRY_BYTES
            && let Some(command) = work.commands.pop_front()
        {
            bytes += command.line.len();
            commands.push(command);
        }
        work.command_bytes -= bytes;
        if !work.commands.is_empty() {
            self.replica.has_work.notify_one();
        }
        commands
    }

    /// Adds the lines that a node writes once a second, and returns the cursors among them.
    fn add_heartbeat(&self, lines: &mut Vec<String>) -> BTreeMap<PlayerId, u64> {
        let is_checkpoint_due = self.agreement.should_call_checkpoint(self.replica.now());
        let mut work = self.replica.work.lock();
        let polls = work.cursors.iter().map(|(&player, &after)| Cursor { player, after }).collect();
        let heartbeat = Heartbeat { node: self.replica.node, port: work.port.clone(), polls };
        lines.push(line(&AnyCommand::from(heartbeat)));
        lines.extend(take(&mut work.owes_recount).then(|| line(&AnyCommand::from(Recount {}))));
        lines.extend(work.checksum.take().map(|checksum| line(&Control::Checksum(checksum))));
        lines.extend(is_checkpoint_due.then(|| line(&Control::Checkpoint {})));
        take(&mut work.cursors)
    }

    async fn read(&mut self, mut ours: Option<(Bookmark, Waiters)>) -> Result<()> {
        loop {
            let Some(page) = self.journal.after(self.applied()).await? else {
                warn!(title = self.title, "the journal has moved on; loading its snapshot");
                self.restore().await?;
                continue;
            };
            for (entry, body) in page.entries {
                let waiters = ours.take_if(|(own, _)| *own == entry).map(|(_, waiters)| waiters);
                self.apply(entry, &body, waiters);
            }
            if page.is_last {
                return Ok(());
            }
        }
    }

    fn apply(&mut self, entry: Bookmark, body: &str, waiters: Option<Waiters>) {
        let (is_ours, mut is_checkpoint) = (waiters.is_some(), false);
        let mut waiters = waiters.into_iter().flatten();
        for line in body.lines() {
            let waiter = waiters.next();
            let Ok(command) = serde_json::from_str::<AnyCommand>(line) else {
                match serde_json::from_str(line) {
                    Ok(Control::Checkpoint {}) => is_checkpoint = true,
                    Ok(Control::Checksum(theirs)) => self.agreement.compare(theirs),
                    Err(_) => self.skip(entry),
                }
                continue;
            };
            // A bug strikes every node at the same point, so they still agree afterwards.
            let apply = || command.apply(&mut self.replica.hub.lock(), entry.at);
            if let (Some(waiter), Ok(answer)) = (waiter, catch_unwind(AssertUnwindSafe(apply))) {
                let _ = waiter.send(answer);
            }
        }
        let before = replace(&mut *self.replica.applied.lock(), entry);
        if entry.at.as_secs() > before.at.as_secs() {
            self.replica.hub.lock().expire(entry.at);
        }
        if is_checkpoint && self.agreement.accepts_checkpoint(entry.at) {
            self.agreement.take_checksum(&self.replica.hub.lock(), entry);
            if is_ours {
                self.store_snapshot(entry);
            }
        }
    }

    fn skip(&mut self, Bookmark { position, .. }: Bookmark) {
        if !self.agreement.is_in_doubt() {
            let what = "skipping lobby changes that this version of rejoin cannot read; upgrade it";
            warn!(title = self.title, position, "{what}");
        }
        self.agreement.doubted_at = position;
    }

    fn store_snapshot(&self, entry: Bookmark) {
        let (mut journal, replica) = (self.journal.clone(), Arc::clone(&self.replica));
        let (state, checksum) = (replica.hub.lock().snapshot(), self.agreement.ours);
        tokio::spawn(async move {
            match journal.put_snapshot(entry, state).await {
                Ok(()) => replica.work.lock().checksum = Some(checksum),
                Err(why) => warn!("cannot store the lobby's snapshot this time: {why}"),
            }
        });
    }

    async fn restore(&mut self) -> Result<()> {
        let (entry, state) = self.journal.snapshot().await?;
        let mut hub = self.replica.hub.lock();
        hub.restore(&state)?;
        *self.replica.applied.lock() = entry;
        self.agreement = Agreement::default();
        self.agreement.take_checksum(&hub, entry);
        self.agreement.is_loaded = true;
        Ok(())
    }

    /// Loads the snapshot and the entries since into a spare hub, so that requests never see the past.
    async fn start_over(&mut self) -> Result<()> {
        let hub = Hub::new(self.replica.hub.lock().title().clone());
        let spare = Replica::new(Arc::new(hub.into()), self.replica.node, None);
        let mut spare = Self::load(self.journal.clone(), spare, self.title.clone()).await?;
        spare.read(None).await?;
        let state = spare.replica.hub.lock().snapshot();
        self.replica.hub.lock().restore(&state)?;
        *self.replica.applied.lock() = spare.applied();
        self.agreement = spare.agreement;
        Ok(())
    }

    fn applied(&self) -> Bookmark {
        *self.replica.applied.lock()
    }
}
