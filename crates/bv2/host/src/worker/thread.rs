//! A worker's loop: sleep until the tick, poll once, give each table its turn.

use std::collections::BTreeMap;
use std::io::{self, ErrorKind};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use bv2_wire::framing::{Frames, Framing};
use bv2_wire::{Cause, Slot};
use edge::{Arrival, PolledSocket};
use mio::{Events, Poll};
use tracing::{error, warn};

use super::clock::{Clock, SECOND, Tick};
use super::game::Game;
use super::shared::{Shared, TableId, Visit};
use super::table::{Context, Table};
use crate::meter::Traffic;
use crate::notice::News;
use crate::session_id::SessionId;

/// The most that is read from one player in one tick: some 80 times what the game sends.
const READ_BYTES: usize = 4096;

pub(super) enum Command {
    Open(TableId, SessionId, Box<Game>),
    Seat(TableId, Arrival<PolledSocket>, Framing),
    Visit(TableId, Visit),
    Close(TableId, Cause),
    Stop,
}

#[derive(Debug)]
pub(super) struct Worker {
    inbox: Receiver<Command>,
    clock: Clock,
    poll: Poll,
    events: Events,
    tables: BTreeMap<TableId, Table>,
    cx: Context,
    /// When idle tables next get their saved-up ticks, all in one wake-up.
    idle_turn: Tick,
    stopping: bool,
}

impl Worker {
    pub fn new(inbox: Receiver<Command>, shared: Arc<Shared>) -> io::Result<Self> {
        let poll = Poll::new()?;
        let cx = Context {
            now: 0,
            effects_wait: Clock::ticks_in(shared.effects_wait),
            registry: poll.registry().try_clone()?,
            frames: Frames::default(),
            parting: Vec::new(),
            traffic: Traffic::default(),
            shared,
        };
        Ok(Self {
            inbox,
            clock: Clock { start: Instant::now() },
            poll,
            events: Events::with_capacity(Slot::COUNT),
            tables: BTreeMap::new(),
            cx,
            idle_turn: SECOND,
            stopping: false,
        })
    }

    pub fn run(mut self) {
        let mut buffer = [0; READ_BYTES];
        while !(self.stopping && self.cx.parting.is_empty()) {
            // Sleeping on the channel, not in the poll, keeps arriving packets from waking us.
            let due = self.clock.time_of(self.next_turn());
            let Some(wait) = due.checked_duration_since(Instant::now()) else {
                self.turn(&mut buffer);
                // Even a worker that never catches up has to hear its commands.
                while let Ok(command) = self.inbox.try_recv() {
                    self.obey(command);
                }
                continue;
            };
            match self.inbox.recv_timeout(wait) {
                Ok(command) => self.obey(command),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => {
                    self.obey(Command::Stop);
                    std::thread::sleep(wait);
                }
            }
        }
    }

    fn next_turn(&self) -> Tick {
        if self.is_idle() { self.idle_turn } else { self.cx.now + 1 }
    }

    fn is_idle(&self) -> bool {
        self.cx.parting.is_empty() && self.tables.values().all(Table::is_idle)
    }

    fn obey(&mut self, command: Command) {
        if self.is_idle() {
            // We have been sleeping through ticks.
            self.cx.now = self.clock.tick_at(Instant::now());
        }
        match command {
            Command::Open(id, session, game) => {
                self.tables.insert(id, Table::new(id, session, *game, self.cx.now));
                // With room for every socket's event, one poll always sees them all.
                self.events = Events::with_capacity(self.tables.len() * Slot::COUNT);
                self.work_on(id, Table::deliver);
            }
            Command::Seat(id, arrival, framing) => {
                self.work_on(id, |table, cx| table.seat(arrival, framing, cx))
            }
            Command::Visit(id, work) => self.work_on(id, |table, cx| table.visit(work, cx)),
            Command::Close(id, cause) => {
                self.work_on(id, |table, cx| table.close(cause, "the session is stopping", cx));
                self.tables.remove(&id);
            }
            Command::Stop => {
                self.stopping = true;
                for mut table in std::mem::take(&mut self.tables).into_values() {
                    // Most stops are an update or a reboot, so players are told to try again.
                    table.close(Cause::Restarting, "the server is stopping", &mut self.cx);
                }
            }
        }
    }

    fn work_on(&mut self, id: TableId, work: impl FnOnce(&mut Table, &mut Context)) {
        if let Some(table) = self.tables.get_mut(&id)
            && !survives(table, &mut self.cx, work)
        {
            self.tables.remove(&id);
        }
    }

    fn turn(&mut self, buffer: &mut [u8]) {
        let started = Instant::now();
        let now = self.clock.tick_at(started);
        self.cx.now = now;
        let idle_turn = now >= self.idle_turn;
        if idle_turn {
            self.idle_turn = now + SECOND;
        }

        self.notice_events();
        // These go before the tables, so that a player who leaves in this turn is not written to twice.
        self.cx.parting.retain_mut(|parting| parting.linger(now, buffer));
        self.tables.retain(|_, table| {
            (table.is_idle() && !idle_turn)
                || survives(table, &mut self.cx, |table, cx| table.turn(cx, buffer))
        });
        self.cx.shared.totals.add_turn(started.elapsed(), std::mem::take(&mut self.cx.traffic));
    }

    fn notice_events(&mut self) {
        if let Err(error) = self.poll.poll(&mut self.events, Some(Duration::ZERO))
            && error.kind() != ErrorKind::Interrupted
        {
            warn!("cannot poll the players' sockets: {error}");
        }
        for event in &self.events {
            if let Some(table) = self.tables.get_mut(&Table::addressee(event)) {
                table.notice(event);
            }
        }
    }
}

/// Runs `work`, and restarts the session if it panics. Returns false if even that fails.
fn survives(
    table: &mut Table,
    cx: &mut Context,
    work: impl FnOnce(&mut Table, &mut Context),
) -> bool {
    // Whatever a panic leaves half changed is thrown away by the restart.
    if catch_unwind(AssertUnwindSafe(|| work(table, cx))).is_ok() {
        return true;
    }
    error!(session = %table.session(), "the session hit a bug in rejoin and is restarting");
    cx.shared.notices.post(table.session(), News::Crash);
    let cause = match catch_unwind(AssertUnwindSafe(|| table.restart(cx))) {
        Ok(Ok(())) => return true,
        Ok(Err(error)) => error.to_string(),
        Err(_) => "it hit another bug".to_owned(),
    };
    error!(session = %table.session(), "the session cannot restart and stays down: {cause}");
    false
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use bv2_game::{Setup, Variables};
    use bv2_map::MapLibrary;

    use super::*;
    use crate::notice::Notices;

    #[test]
    fn a_session_that_panics_starts_afresh() {
        let maps = Arc::new(MapLibrary::built_in());
        let mut game = Game::new(Setup::standard(Variables::pro(), &maps), maps).unwrap();
        game.arena.connect([127, 0, 0, 1].into()).unwrap();
        game.publish_listing();
        let listing = game.watch_listing();
        let mut table = Table::new(0, SessionId::like("test", |_| false), game, 0);
        let (bans, demos, notices) = (Default::default(), Default::default(), Notices::new().0);
        let (effects_wait, totals, owned_names, refusals) = Default::default();
        let shared = Arc::new(Shared {
            send_queue_bytes: 1 << 16,
            effects_wait,
            bans,
            owned_names,
            refusals,
            demos,
            notices,
            totals,
        });
        let mut cx = Worker::new(mpsc::channel().1, shared).unwrap().cx;
        assert!(!table.is_idle());

        assert!(survives(&mut table, &mut cx, |_, _| panic!("a bug in the rules")));

        assert!(table.is_idle());
        assert_eq!(listing.borrow().players, 0);
    }
}
