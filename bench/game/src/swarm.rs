//! Many scripted players on one thread.

use std::net::SocketAddr;
use std::sync::{Arc, Mutex, MutexGuard, Weak};
use std::thread::{sleep, spawn};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use bench_rig::PATIENCE;
use bv2_wire::Slot;
use mio::unix::SourceFd;
use mio::{Events, Interest, Poll, Token};

use crate::{FRAME, Gamer, Transport};

/// The swarm sleeps between looks instead of waiting on its sockets, or each of a server's writes
/// would pay for waking it. This is also the resolution of its timings.
const GLANCE: Duration = Duration::from_millis(1);

/// What the players have received, all together.
#[derive(Debug, Default)]
pub struct Tally {
    /// Reads that brought something, which is as many as the server's writes.
    pub reads: usize,
    /// Their bytes, without those of TLS.
    pub bytes: usize,
    /// From each timer sync to a player's next.
    pub clock_gaps: Vec<Duration>,
    /// From each shot to each other player's hearing of it.
    pub shot_delays: Vec<Duration>,
    /// Whose shots were heard, and have yet to be timed.
    pub(crate) shooters: Vec<Slot>,
}

/// Players who play until this is dropped.
#[derive(Debug)]
pub struct Swarm(Arc<Mutex<Field>>);

impl Swarm {
    /// Puts `players` in each game, and returns once all have spawned.
    pub fn join(games: &[SocketAddr], players: u32, transport: &Transport) -> Result<Self> {
        let swarm = Self(Arc::new(Mutex::new(Field::new(games, players, transport.clone())?)));
        let field = Arc::downgrade(&swarm.0);
        spawn(move || run(&field));
        swarm
            .wait_until("spawn", |field| field.parties.iter().all(|it| it.has_spawned(players)))?;
        Ok(swarm)
    }

    /// What has come since the last call. Fails if a player has been dropped.
    pub fn take_tally(&self) -> Result<Tally> {
        Ok(std::mem::take(&mut self.field()?.tally))
    }

    /// Waits until each player has been told the time again, which shows that the games go on.
    pub fn plays_on(&self) -> Result<()> {
        let since = Some(Instant::now() + FRAME);
        self.wait_until("hear from their game", |field| {
            field.parties.iter().flat_map(|it| &it.gamers).all(|it| it.last_clock() > since)
        })
    }

    fn wait_until(&self, what: &str, holds: impl Fn(&Field) -> bool) -> Result<()> {
        let deadline = Instant::now() + PATIENCE;
        while !holds(&*self.field()?) {
            ensure!(Instant::now() < deadline, "some players did not {what}");
            sleep(FRAME);
        }
        Ok(())
    }

    fn field(&self) -> Result<MutexGuard<'_, Field>> {
        let Ok(field) = self.0.lock() else { bail!("the players' thread has panicked") };
        match &field.failure {
            Some(failure) => bail!("{failure:#}"),
            None => Ok(field),
        }
    }
}

fn run(field: &Weak<Mutex<Field>>) {
    while let Some(field) = field.upgrade()
        && let Ok(mut field) = field.lock()
        && field.failure.is_none()
    {
        field.failure = field.step().err();
        drop(field);
        sleep(GLANCE);
    }
}

#[derive(Debug)]
struct Field {
    parties: Vec<Party>,
    players: u32,
    transport: Transport,
    poll: Poll,
    events: Events,
    buffer: Vec<u8>,
    tally: Tally,
    failure: Option<anyhow::Error>,
}

/// The players of one game.
#[derive(Debug)]
struct Party {
    game: SocketAddr,
    gamers: Vec<Gamer>,
    /// Each party's frames fall at a time of their own, as those of separate machines do.
    first_frame: Instant,
    frame: u32,
}

impl Party {
    fn has_spawned(&self, players: u32) -> bool {
        self.gamers.iter().filter(|it| it.player.has_spawned()).count() == players as usize
    }

    /// A player fires every 200 ms, so a longer delay would be taken for a short one.
    fn time_since_shot(&self, shooter: Slot) -> Option<Duration> {
        let shooter = self.gamers.iter().find(|it| it.player.slot() == Some(shooter))?;
        Some(shooter.last_shot?.elapsed())
    }
}

impl Field {
    fn new(games: &[SocketAddr], players: u32, transport: Transport) -> Result<Self> {
        let (now, gap) = (Instant::now(), FRAME / games.len().max(1) as u32);
        let party = |(number, &game)| Party {
            game,
            gamers: Vec::new(),
            first_frame: now + gap * number,
            frame: 0,
        };
        Ok(Self {
            parties: (0..).zip(games).map(party).collect(),
            players,
            transport,
            poll: Poll::new()?,
            events: Events::with_capacity(games.len() * players as usize + 1),
            buffer: vec![0; 16 * 1024],
            tally: Tally::default(),
            failure: None,
        })
    }

    fn step(&mut self) -> Result<()> {
        self.poll.poll(&mut self.events, Some(Duration::ZERO))?;
        for Token(token) in self.events.iter().map(|event| event.token()) {
            let party = &mut self.parties[token / self.players as usize];
            let heard =
                party.gamers[token % self.players as usize].read(&mut self.buffer, &mut self.tally);
            heard.with_context(|| format!("a player of {} was dropped", party.game))?;
            let delays = self.tally.shooters.drain(..).filter_map(|it| party.time_since_shot(it));
            self.tally.shot_delays.extend(delays);
        }
        for number in 0..self.parties.len() {
            let party = &mut self.parties[number];
            let frame = party.first_frame.elapsed().div_duration_f64(FRAME) as u32;
            if std::mem::replace(&mut party.frame, frame) < frame {
                self.play(number).with_context(|| format!("at {}", self.parties[number].game))?;
            }
        }
        Ok(())
    }

    fn play(&mut self, number: usize) -> Result<()> {
        let party = &mut self.parties[number];
        // One at a time, since the original loses some of those who come together.
        let seat = party.gamers.len() as u32;
        if seat < self.players && party.gamers.last().is_none_or(|it| it.player.slot().is_some()) {
            let mut gamer = Gamer::connect(party.game, &self.transport, seat)?;
            let token = Token(number * self.players as usize + seat as usize);
            let socket = &mut SourceFd(&gamer.descriptor());
            self.poll.registry().register(socket, token, Interest::READABLE)?;
            // No event announces what TLS has read ahead.
            gamer.read(&mut self.buffer, &mut self.tally)?;
            party.gamers.push(gamer);
        }
        for gamer in &mut party.gamers {
            gamer.player.play(party.frame);
            gamer.write()?;
        }
        Ok(())
    }
}
