//! What the benchmark asks of a server, whichever it is.

use anyhow::Result;
use lobby_bench::http::Response;

use crate::process::Process;

pub const LOBBY_SIZE: usize = 80;

/// Players fill one lobby after another. Both count from 0.
#[derive(Clone, Copy, Debug)]
pub struct Audience {
    pub players: usize,
}

impl Audience {
    pub fn lobbies(self) -> usize {
        self.players.div_ceil(LOBBY_SIZE)
    }

    pub fn players_in(self, lobby: usize) -> usize {
        LOBBY_SIZE.min(self.players - lobby * LOBBY_SIZE)
    }

    /// A poll for each player, and a speaker for each lobby.
    pub fn connections(self) -> usize {
        self.players + self.lobbies()
    }
}

/// A player's place on a server.
#[derive(Debug)]
pub struct Seat {
    pub lobby: usize,
    /// Empty where the server has no sessions.
    pub token: String,
    /// Where the next poll resumes, in the server's own notation.
    pub cursor: String,
}

pub trait Server {
    fn process(&self) -> &Process;

    /// On 127.0.0.1.
    fn port(&self) -> u16;

    /// Puts every player in their lobby, in order.
    fn seat(&self, audience: Audience) -> Result<Vec<Seat>>;

    fn poll_request(&self, seat: &Seat) -> String;

    fn chat_request(&self, seat: &Seat, text: &str) -> String;

    /// The cursor that follows a poll's answer.
    fn cursor<'a>(&self, answer: &Response<'a>) -> Option<&'a str>;
}
