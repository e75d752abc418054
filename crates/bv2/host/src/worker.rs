//! The threads that tick sessions. Each owns its sessions and their sockets outright, so the hot
//! path takes no lock; the rest of the program reaches it through a channel.

mod clock;
mod connection;
mod effects;
mod game;
mod guesses;
mod parting;
mod table;
mod thread;

use std::io;
use std::num::NonZeroUsize;
use std::sync::{Arc, mpsc};
use std::time::Duration;

use bv2_player::Arena;
use tokio::sync::oneshot;

pub(crate) use self::game::Game;
use self::thread::{Command, Worker};
use crate::bans::Bans;
use crate::demos::Demos;
use crate::meter::Totals;
use crate::notice::Notices;
use crate::sessions::SessionId;
use crate::stream::{Arrival, Stream};

/// Sessions that share a worker share its wake-up and its poll, so another is started only when
/// all have this many. Sixteen full sessions still leave most of a core free.
const SESSIONS_BEFORE_ANOTHER_WORKER: usize = 16;

/// Names a session to its worker. Never reused, so that a stale handle reaches nobody.
type TableId = usize;

pub(crate) type Visit = Box<dyn FnOnce(&mut Arena) + Send>;

/// What all workers have in common.
#[derive(Debug)]
pub(crate) struct Shared {
    pub send_queue_bytes: usize,
    pub effects_wait: Duration,
    pub bans: Bans,
    pub demos: Demos,
    pub notices: Notices,
    pub totals: Totals,
}

/// The way to one session on its worker.
#[derive(Clone, Debug)]
pub(crate) struct TableHandle {
    id: TableId,
    worker: usize,
    commands: mpsc::Sender<Command>,
}

impl TableHandle {
    /// The limit on connections bounds the channel. If the worker is gone the connection closes.
    pub fn seat(&self, arrival: Arrival<Stream>) {
        let _ = self.commands.send(Command::Seat(self.id, arrival));
    }

    pub fn visit(&self, work: Visit) {
        let _ = self.commands.send(Command::Visit(self.id, work));
    }
}

#[derive(Debug)]
pub(crate) struct Pool {
    workers: Vec<WorkerHandle>,
    max_workers: usize,
    tables_opened: TableId,
    shared: Arc<Shared>,
}

#[derive(Debug)]
struct WorkerHandle {
    commands: mpsc::Sender<Command>,
    sessions: usize,
    /// Closes when the thread ends.
    ended: oneshot::Receiver<()>,
}

impl Pool {
    pub fn new(max_workers: Option<NonZeroUsize>, shared: Arc<Shared>) -> Self {
        let cores = std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN);
        let max_workers = max_workers.map_or(cores, |wanted| wanted.min(cores)).get();
        Self { workers: Vec::new(), max_workers, tables_opened: 0, shared }
    }

    /// Gives a game to the worker with the fewest sessions.
    pub fn place(&mut self, session: SessionId, game: Game) -> io::Result<TableHandle> {
        if self.workers.len() < self.max_workers
            && self.workers.iter().all(|worker| worker.sessions >= SESSIONS_BEFORE_ANOTHER_WORKER)
        {
            self.start_worker()?;
        }
        let worker = self.workers.iter_mut().enumerate().min_by_key(|(_, worker)| worker.sessions);
        let (index, worker) = worker.expect("an empty pool has just started a worker");
        let table = TableHandle {
            id: self.tables_opened,
            worker: index,
            commands: worker.commands.clone(),
        };
        self.tables_opened += 1;
        worker.sessions += 1;
        let open = Command::Open(table.id, session, Box::new(game));
        worker.commands.send(open).map_err(|_| io::Error::other("the worker has ended"))?;
        Ok(table)
    }

    /// Ends one session.
    pub fn close(&mut self, table: &TableHandle) {
        if let Some(worker) = self.workers.get_mut(table.worker) {
            worker.sessions -= 1;
            let _ = worker.commands.send(Command::Close(table.id));
        }
    }

    fn start_worker(&mut self) -> io::Result<()> {
        let (commands, inbox) = mpsc::channel();
        let (running, ended) = oneshot::channel();
        let worker = Worker::new(inbox, Arc::clone(&self.shared))?;
        std::thread::Builder::new().name(format!("bv2-tick-{}", self.workers.len())).spawn(
            move || {
                worker.run();
                drop(running);
            },
        )?;
        self.workers.push(WorkerHandle { commands, sessions: 0, ended });
        Ok(())
    }

    /// Ends every session. The future waits until their players have been seen off.
    pub fn stop(&mut self) -> impl Future<Output = ()> + use<> {
        self.ask_to_stop();
        let workers = std::mem::take(&mut self.workers);
        async {
            for worker in workers {
                let _ = worker.ended.await;
            }
        }
    }

    fn ask_to_stop(&self) {
        for worker in &self.workers {
            let _ = worker.commands.send(Command::Stop);
        }
    }
}

impl Drop for Pool {
    fn drop(&mut self) {
        self.ask_to_stop();
    }
}
