//! Connections that have left their session and are being seen off.

use std::io;

use tls::Received;

use super::clock::{SECOND, Tick};
use super::connection::Connection;

/// How long a connection may take to accept its last bytes and hang up.
const PARTING_TICKS: Tick = 2 * SECOND;

#[derive(Debug)]
pub(super) struct Parting {
    connection: Connection,
    deadline: Tick,
    flushed: bool,
}

impl Parting {
    pub fn new(mut connection: Connection, now: Tick) -> Self {
        connection.link.close();
        Self { connection, deadline: now + PARTING_TICKS, flushed: false }
    }

    /// Does one tick's work, and says whether there is more.
    pub fn linger(&mut self, now: Tick, buffer: &mut [u8]) -> bool {
        now < self.deadline && self.advance(buffer).unwrap_or(false)
    }

    fn advance(&mut self, buffer: &mut [u8]) -> io::Result<bool> {
        if !self.flushed {
            self.connection.write()?;
            if self.connection.link.queued_bytes() == 0 {
                self.flushed = self.connection.socket.finish()?;
            }
        }
        // Closing a socket with unread input resets it, which can destroy our last bytes on their
        // way. So wait for the peer's own end.
        Ok(self.connection.socket.discard(buffer)? != Received::End || !self.flushed)
    }
}
