//! The players on one server. Each keeps a long poll open, and checks every line that it hears.

use std::io::{ErrorKind, Write};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use bench_rig::http::{self, Response};
use bench_rig::{Audience, LOBBY_SIZE, PATIENCE, line};
use mio::net::TcpStream;
use mio::{Events, Interest, Poll, Token};

use crate::server::{Seat, Server};

/// Players connect this many at a time, which both servers' listen queues hold.
const ARRIVALS: usize = 256;

/// What the players have heard.
#[derive(Debug, Default)]
pub struct Tally {
    /// The time of each delivery, from a line being said to a player reading it.
    pub latencies: Vec<Duration>,
    pub answered_polls: usize,
}

struct Link {
    stream: TcpStream,
    received: Vec<u8>,
}

struct Player {
    link: Option<Link>,
    seat: Seat,
    heard: usize,
}

/// A lobby's first player does the talking, on a second connection.
#[derive(Default)]
struct Lobby {
    speaker: Option<Link>,
    said: Vec<Instant>,
    /// Lines wait their turn, and the wait counts as latency.
    sent: usize,
    acknowledged: usize,
}

pub struct Pollers<'a> {
    server: &'a dyn Server,
    audience: Audience,
    poll: Poll,
    events: Events,
    chunk: Vec<u8>,
    players: Vec<Player>,
    lobbies: Vec<Lobby>,
    /// How many deliveries and acknowledgements are still to come.
    owed: usize,
    pub tally: Tally,
}

impl<'a> Pollers<'a> {
    pub fn new(server: &'a dyn Server, audience: Audience, seats: Vec<Seat>) -> Result<Self> {
        Ok(Self {
            server,
            audience,
            poll: Poll::new()?,
            events: Events::with_capacity(1024),
            chunk: vec![0; 64 * 1024],
            players: seats.into_iter().map(|seat| Player { link: None, seat, heard: 0 }).collect(),
            lobbies: (0..audience.lobbies()).map(|_| Lobby::default()).collect(),
            owed: 0,
            tally: Tally::default(),
        })
    }

    /// Returns once every player has heard a line and polled again, so that each connection is
    /// known to work and has the buffers of one in use.
    pub fn connect_players(&mut self) -> Result<()> {
        for index in 0..self.players.len() {
            let mut link = self.connect(index)?;
            let player = &mut self.players[index];
            link.stream.write_all(self.server.poll_request(&player.seat).as_bytes())?;
            player.link = Some(link);
            if index % ARRIVALS == ARRIVALS - 1 {
                self.listen_until(Instant::now() + Duration::from_millis(20))?;
            }
        }
        for lobby in 0..self.lobbies.len() {
            self.say(lobby)?;
            self.hear_out()?;
            self.lobbies[lobby].speaker = None;
        }
        self.tally = Tally::default();
        Ok(())
    }

    pub fn say(&mut self, lobby: usize) -> Result<()> {
        self.lobbies[lobby].said.push(Instant::now());
        self.owed += self.audience.players_in(lobby) + 1;
        self.send_next_line(lobby)
    }

    pub fn listen_until(&mut self, end: Instant) -> Result<()> {
        loop {
            self.listen(end.saturating_duration_since(Instant::now()))?;
            if Instant::now() >= end {
                return Ok(());
            }
        }
    }

    /// Waits until all that was said has reached everyone.
    pub fn hear_out(&mut self) -> Result<()> {
        let deadline = Instant::now() + PATIENCE;
        while self.owed > 0 {
            ensure!(Instant::now() < deadline, "{} deliveries never came", self.owed);
            self.listen(Duration::from_millis(100))?;
        }
        Ok(())
    }

    /// Closes every player's connection with its poll unanswered. They keep their seats.
    pub fn abandon(&mut self) {
        self.players.iter_mut().for_each(|player| player.link = None);
    }

    /// Players' tokens are their indices, and the speakers' follow.
    fn connect(&self, token: usize) -> Result<Link> {
        let stream = http::connect(self.server.address())?;
        stream.set_nonblocking(true)?;
        let mut stream = TcpStream::from_std(stream);
        self.poll.registry().register(&mut stream, Token(token), Interest::READABLE)?;
        Ok(Link { stream, received: Vec::new() })
    }

    fn listen(&mut self, at_most: Duration) -> Result<()> {
        match self.poll.poll(&mut self.events, Some(at_most)) {
            Err(error) if error.kind() == ErrorKind::Interrupted => return Ok(()),
            polled => polled?,
        }
        let ready: Vec<_> = self.events.iter().map(|event| event.token().0).collect();
        for token in ready {
            match token.checked_sub(self.audience.players) {
                None => self.read_poll(token)?,
                Some(lobby) => self.read_acknowledgement(lobby)?,
            }
        }
        Ok(())
    }

    fn read_poll(&mut self, index: usize) -> Result<()> {
        let Player { link: Some(link), seat, heard } = &mut self.players[index] else {
            return Ok(());
        };
        http::receive(&mut link.stream, &mut self.chunk, &mut link.received)?;
        let Some(answer) = Response::parse(&link.received)? else { return Ok(()) };
        let now = Instant::now();
        for line in line::all_in(answer.body) {
            let (line, due) = (line?, (seat.lobby, *heard));
            ensure!(line == due, "player {index} heard line {line:?} in place of {due:?}");
            let said = self.lobbies[seat.lobby].said.get(*heard).context("a line nobody said")?;
            self.tally.latencies.push(now - *said);
            *heard += 1;
            self.owed -= 1;
        }
        self.tally.answered_polls += 1;
        self.server
            .cursor(&answer)
            .context("an answer has no cursor")?
            .clone_into(&mut seat.cursor);
        link.received.clear();
        Ok(link.stream.write_all(self.server.poll_request(seat).as_bytes())?)
    }

    fn read_acknowledgement(&mut self, index: usize) -> Result<()> {
        let lobby = &mut self.lobbies[index];
        let Some(link) = &mut lobby.speaker else { return Ok(()) };
        http::receive(&mut link.stream, &mut self.chunk, &mut link.received)?;
        if Response::parse(&link.received)?.is_some() {
            link.received.clear();
            lobby.acknowledged += 1;
            self.owed -= 1;
        }
        self.send_next_line(index)
    }

    fn send_next_line(&mut self, index: usize) -> Result<()> {
        let Lobby { ref said, sent, acknowledged, .. } = self.lobbies[index];
        if acknowledged < sent || sent == said.len() {
            return Ok(());
        }
        let mut link = match self.lobbies[index].speaker.take() {
            Some(link) => link,
            None => self.connect(self.audience.players + index)?,
        };
        let seat = &self.players[index * LOBBY_SIZE].seat;
        let request = self.server.chat_request(seat, &line::text(index, sent));
        link.stream.write_all(request.as_bytes())?;
        self.lobbies[index].speaker = Some(link);
        self.lobbies[index].sent += 1;
        Ok(())
    }
}
