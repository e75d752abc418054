//! A node's copy of one title in a cluster, as requests see it: they leave work here for the follower,
//! and wait.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use lobby_core::Kind;
use lobby_core::api::PlayerId;
use lobby_core::hub::{Hub, NatPort, NodeId};
use parking_lot::Mutex;
use serde::Serialize;
use store::Bookmark;
use tokio::sync::{Notify, oneshot};
use tokio::time::timeout;

use super::agreement::Checksum;
use super::news::News;
use crate::commands::{AnyAnswer, AnyCommand, Command};
use crate::error::{Result, no_database};

const MAX_WAITING_BYTES: usize = 16 << 20;
const MAX_WAITING_READERS: usize = 65_536;
const TIME_TO_WRITE: Duration = Duration::from_secs(8);
const TIME_TO_CATCH_UP: Duration = Duration::from_secs(2);
/// The other nodes hear of one player's reading this often at most.
const READING_NOTE_INTERVAL: Duration = Duration::from_secs(5);

/// Whoever holds `work` or `applied` must not lock the hub.
#[derive(Debug)]
pub(crate) struct Replica {
    pub(super) hub: Arc<Mutex<Hub>>,
    pub(super) node: NodeId,
    pub(super) work: Mutex<Work>,
    pub(super) has_work: Notify,
    /// The last entry that the hub shows.
    pub(super) applied: Mutex<Bookmark>,
    pub(super) is_down: AtomicBool,
}

#[derive(Debug, Default)]
pub(super) struct Work {
    pub commands: VecDeque<WaitingCommand>,
    pub command_bytes: usize,
    pub readers: Vec<oneshot::Sender<()>>,
    pub cursors: BTreeMap<PlayerId, u64>,
    pub news: News,
    /// The NAT port that this node offers, until it is leaving.
    pub port: Option<NatPort>,
    /// Whether a change in the store may have gone without its command.
    pub owes_recount: bool,
    /// The checksum of a snapshot that this node has stored, and has yet to announce.
    pub checksum: Option<Checksum>,
}

#[derive(Debug)]
pub(super) struct WaitingCommand {
    /// The command as JSON.
    pub line: String,
    pub speaker: Option<PlayerId>,
    pub answer: oneshot::Sender<AnyAnswer>,
}

impl Replica {
    pub fn new(hub: Arc<Mutex<Hub>>, node: NodeId, port: Option<NatPort>) -> Arc<Self> {
        let (has_work, applied, is_down) = Default::default();
        let work = Work { port, ..Work::default() }.into();
        Arc::new(Self { hub, node, work, has_work, applied, is_down })
    }

    /// Returns the time by the journal's clock.
    pub fn now(&self) -> Duration {
        self.applied.lock().at
    }

    pub fn is_down(&self) -> bool {
        self.is_down.load(Ordering::Relaxed)
    }

    /// Answers once the command is committed, and applied here.
    pub async fn execute<C: Command>(&self, command: C) -> Result<C::Answer> {
        let answered = self.enqueue(command.into())?;
        let unknown = || no_database("; that may or may not have been done");
        let answer = timeout(TIME_TO_WRITE, answered).await.ok().and_then(Result::ok);
        Ok(*answer.ok_or_else(unknown)??.downcast().expect("a command has one type of answer"))
    }

    pub(super) fn enqueue(&self, command: AnyCommand) -> Result<oneshot::Receiver<AnyAnswer>> {
        if self.is_down() {
            return Err(no_database("; try again"));
        }
        let line = line(&command);
        // No node could apply a line that is nested too deeply to be read back.
        serde_json::from_str::<AnyCommand>(&line)
            .map_err(|why| Kind::Invalid.because("bad_body", why))?;
        let mut work = self.work.lock();
        if work.command_bytes > MAX_WAITING_BYTES {
            work.owes_recount = true;
            return Err(no_database(" fast enough; try again"));
        }
        let (answer, answered) = oneshot::channel();
        work.command_bytes += line.len();
        work.commands.push_back(WaitingCommand { line, speaker: command.speaker(), answer });
        self.has_work.notify_one();
        Ok(answered)
    }

    /// Waits for all that any node has acknowledged so far. Returns false if the database is away.
    pub async fn catch_up(&self) -> bool {
        let (done, caught_up) = oneshot::channel();
        match self.work.lock() {
            work if self.is_down() || work.readers.len() >= MAX_WAITING_READERS => return false,
            mut work => work.readers.push(done),
        }
        self.has_work.notify_one();
        matches!(timeout(TIME_TO_CATCH_UP, caught_up).await, Ok(Ok(())))
    }

    /// Has the follower read on, for a new reader whose chat it may have put off.
    pub fn look_ahead(&self) {
        self.work.lock().news.urgent = i64::MAX;
        self.has_work.notify_one();
    }

    /// Has the next heartbeat say that the player has read up to `after`, unless one has lately.
    pub fn note_reading(&self, hub: &Hub, player: PlayerId, after: u64) {
        if hub.player(player).is_ok_and(|it| self.now() >= it.last_seen + READING_NOTE_INTERVAL) {
            self.work.lock().cursors.insert(player, after);
        }
    }

    /// Stops offering this node's NAT port, and returns it the first time.
    pub fn take_port(&self) -> Option<NatPort> {
        self.work.lock().port.take()
    }
}

pub(super) fn line(content: &impl Serialize) -> String {
    serde_json::to_string(content).expect("a line is plain data")
}
