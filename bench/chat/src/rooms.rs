//! The players on one server. Each checks every line that it hears.

use std::io::ErrorKind;
use std::os::fd::AsRawFd;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use bench_rig::{Audience, LOBBY_SIZE, PATIENCE, line};
use gamespy_client::Chat;
use mio::unix::SourceFd;
use mio::{Events, Interest, Poll, Token};
use rand::rngs::StdRng;
use rand::{Rng, SeedableRng};

/// An IRC server completes sign-ons once a second, so this many wait for that together.
const ARRIVALS: usize = 250;

struct Player {
    chat: Chat,
    is_seated: bool,
}

struct Line {
    said_at: Instant,
    /// Which of the room's seats have yet to hear it. Two speakers' lines may overtake each other.
    is_due: Vec<bool>,
}

pub struct Rooms {
    audience: Audience,
    poll: Poll,
    events: Events,
    players: Vec<Player>,
    /// The lines of each room.
    said: Vec<Vec<Line>>,
    /// How many deliveries and seats are still to come.
    owed: usize,
    latencies: Vec<Duration>,
}

impl Rooms {
    /// Seats everybody. `connect` gives a player's connection, and their profile if they have one.
    pub fn fill(
        audience: Audience,
        mut connect: impl FnMut(usize) -> Result<(Chat, Option<u32>)>,
    ) -> Result<Self> {
        let (poll, events, said) = (
            Poll::new()?,
            Events::with_capacity(1024),
            (0..audience.lobbies()).map(|_| Vec::new()).collect(),
        );
        let mut rooms = Self {
            audience,
            poll,
            events,
            players: Vec::new(),
            said,
            owed: 0,
            latencies: Vec::new(),
        };
        for number in 0..audience.players {
            let (mut chat, profile) = connect(number)?;
            let nick = format!("player{number}");
            match profile {
                Some(profile) => chat.introduce(&nick, profile)?,
                None => chat.send(&format!("USER {nick} 0 * :Player\r\nNICK {nick}"))?,
            }
            chat.stream.set_nonblocking(true)?;
            let socket = chat.stream.as_raw_fd();
            rooms.poll.registry().register(
                &mut SourceFd(&socket),
                Token(number),
                Interest::READABLE,
            )?;
            rooms.players.push(Player { chat, is_seated: false });
            rooms.owed += 1;
            if rooms.owed == ARRIVALS {
                rooms.hear_out()?;
            }
        }
        rooms.hear_out()?;
        rooms.listen_until(Instant::now() + Duration::from_secs(2))?;
        Ok(rooms)
    }

    /// Has the rooms get `rate` lines a second, each in a room that is drawn by lot, alike for every
    /// server. Returns the time of each delivery.
    pub fn chat(&mut self, rate: u32, seconds: u32) -> Result<Vec<Duration>> {
        let (start, mut lot) = (Instant::now(), StdRng::seed_from_u64(rate.into()));
        for turn in 0..rate * seconds {
            let room = lot.random_range(..self.said.len());
            let (number, size) = (self.said[room].len(), self.audience.players_in(room));
            let is_due = (0..size).map(|seat| seat != number % size).collect();
            self.said[room].push(Line { said_at: Instant::now(), is_due });
            self.owed += size - 1;
            let speaker = &mut self.players[room * LOBBY_SIZE + number % size];
            speaker.chat.send(&format!(
                "PRIVMSG {} :{}",
                channel(room),
                line::text(room, number)
            ))?;
            self.listen_until(start + Duration::from_secs(1) * (turn + 1) / rate)?;
        }
        self.hear_out()?;
        Ok(std::mem::take(&mut self.latencies))
    }

    fn hear_out(&mut self) -> Result<()> {
        let deadline = Instant::now() + PATIENCE;
        while self.owed > 0 {
            ensure!(Instant::now() < deadline, "{} deliveries or seats never came", self.owed);
            self.listen_until(Instant::now() + Duration::from_millis(5))?;
        }
        Ok(())
    }

    fn listen_until(&mut self, end: Instant) -> Result<()> {
        loop {
            match self
                .poll
                .poll(&mut self.events, Some(end.saturating_duration_since(Instant::now())))
            {
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                polled => polled?,
            }
            let ready = Vec::from_iter(self.events.iter().map(|event| event.token().0));
            ready.into_iter().try_for_each(|player| self.hear(player))?;
            if Instant::now() >= end {
                return Ok(());
            }
        }
    }

    fn hear(&mut self, number: usize) -> Result<()> {
        let (room, player) = (number / LOBBY_SIZE, &mut self.players[number]);
        let ending = std::iter::repeat_with(|| player.chat.receive()).find_map(Result::err);
        let is_drained = |it: &anyhow::Error| {
            it.downcast_ref().is_some_and(|it: &std::io::Error| it.kind() == ErrorKind::WouldBlock)
        };
        let now = Instant::now();
        while let Some(text) = player.chat.take_line() {
            if text.contains(" 001 ") {
                player.chat.send(&format!("JOIN {}", channel(room)))?;
            } else if text.contains(" 366 ") && !std::mem::replace(&mut player.is_seated, true) {
                self.owed -= 1;
            } else if let Some(token) = text.strip_prefix("PING") {
                player.chat.send(&format!("PONG{token}"))?;
            } else if let Some((_, said)) = text.split_once(" PRIVMSG ") {
                let (from, turn) =
                    line::all_in(said).next().context("a line without its number")??;
                let line = &mut self.said[from][turn];
                let is_due = from == room && std::mem::take(&mut line.is_due[number % LOBBY_SIZE]);
                ensure!(is_due, "player {number} was not due to hear {said}");
                self.latencies.push(now - line.said_at);
                self.owed -= 1;
            }
            ensure!(!text.starts_with("ERROR"), "player {number} was told {text}");
        }
        ending.filter(|it| !is_drained(it)).map_or(Ok(()), Err)
    }
}

fn channel(room: usize) -> String {
    format!("#GPG!{}", room + 1)
}
