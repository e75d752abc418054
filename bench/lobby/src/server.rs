//! What the benchmark asks of a server, whichever it is.

use std::net::SocketAddr;

use anyhow::Result;
use bench_rig::http::Response;
use bench_rig::{Audience, Usage};

/// A player's place on a server.
#[derive(Debug)]
pub struct Seat {
    pub lobby: usize,
    /// The player's token, which is empty on a server where nobody signs in.
    pub token: String,
    /// Where the next poll resumes, in the server's own notation.
    pub cursor: String,
}

pub trait Server {
    fn usage(&self) -> Usage;

    fn address(&self) -> SocketAddr;

    /// Puts every player in their lobby, in order.
    fn seat(&self, audience: Audience) -> Result<Vec<Seat>>;

    fn poll_request(&self, seat: &Seat) -> String;

    fn chat_request(&self, seat: &Seat, text: &str) -> String;

    /// Returns the cursor that follows a poll's answer.
    fn cursor<'a>(&self, answer: &Response<'a>) -> Option<&'a str>;
}
