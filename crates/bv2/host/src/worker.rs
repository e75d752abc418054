//! The threads that tick sessions. Each owns its sessions and their sockets outright, so the hot
//! path takes no lock; the rest of the program reaches it through a channel.
//!
//! That channel has no limit of its own. It holds at most one seat per admitted connection, and one
//! visit per request that waits for its answer.

mod clock;
mod connection;
mod effects;
mod game;
mod guesses;
mod parting;
mod shared;
mod table;
mod thread;

use std::io;
use std::num::NonZeroUsize;
use std::sync::{Arc, mpsc};

use bv2_wire::Cause;
use bv2_wire::framing::Framing;
use edge::{Arrival, PolledSocket};
use tokio::sync::oneshot;

pub(crate) use self::game::Game;
pub(crate) use self::shared::Shared;
use self::shared::{TableId, Visit};
use self::thread::{Command, Worker};
use crate::session_id::SessionId;

/// Sessions that share a worker share its wake-up and its poll, so another is started only when
/// all have this many. So many full sessions still leave most of a core free.
const SESSIONS_BEFORE_ANOTHER_WORKER: usize = 32;

/// The way to one session on its worker.
#[derive(Clone, Debug)]
pub(crate) struct TableHandle {
    id: TableId,
    worker: usize,
    commands: mpsc::Sender<Command>,
}

impl TableHandle {
    /// Hands a player to the session. If the worker is gone, the connection closes.
    pub fn seat(&self, arrival: Arrival<PolledSocket>, framing: Framing) {
        let _ = self.commands.send(Command::Seat(self.id, arrival, framing));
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
    /// This closes when the thread ends.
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
    pub fn close(&mut self, table: &TableHandle, cause: Cause) {
        if let Some(worker) = self.workers.get_mut(table.worker) {
            worker.sessions -= 1;
            let _ = worker.commands.send(Command::Close(table.id, cause));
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
