//! One player's socket: at most one read and one write per tick.

use std::io;
use std::time::Duration;

use bv2_wire::Cause;
use bv2_wire::framing::{Framing, FramingError, Link, Pace};
use edge::{Arrival, LogThrottle, Peer, PolledSocket};
use mio::event::Event;
use tls::Received;

use super::effects::Deadline;
use super::guesses::{Guesser, Machine};
use crate::bans::Banned;
use crate::framing::{LATE_REQUEST, server_link};

/// Why a link is gone, when it was not the session that ended it.
#[derive(Debug, thiserror::Error)]
pub(super) enum Lost {
    #[error("it hung up")]
    HungUp,
    #[error("it stopped reading, and more than {0} bytes were waiting for it")]
    NotReading(usize),
    #[error("{LATE_REQUEST}")]
    LateRequest,
    #[error("its address has given too many wrong passwords")]
    Guessing,
    #[error(transparent)]
    Banned(#[from] Banned),
    #[error(transparent)]
    Framing(FramingError),
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl Lost {
    /// Returns what the player is told, where the link can still carry it.
    pub fn farewell(&self) -> Option<(Cause, &str)> {
        match self {
            Self::Guessing => Some((Cause::TooManyGuesses, "")),
            Self::Banned(banned) => Some((Cause::Banned, &banned.reason)),
            _ => None,
        }
    }
}

impl From<FramingError> for Lost {
    fn from(error: FramingError) -> Self {
        match error {
            FramingError::Closed => Self::HungUp,
            _ => Self::Framing(error),
        }
    }
}

#[derive(Debug)]
pub(super) struct Connection {
    pub socket: PolledSocket,
    pub link: Link,
    pub peer: Peer,
    /// This limits the log's lines about its dropped messages.
    pub complaints: LogThrottle,
    pub deadline: Deadline,
    /// The machine that it first introduced itself as.
    pub machine: Option<Machine>,
    /// Whether it is past the password.
    pub has_joined: bool,
    /// Whether it understands rejoin's own messages.
    pub is_our_client: bool,
    readiness: Readiness,
}

/// Events are edge-triggered: each comes once, so what it announced is remembered here.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Readiness {
    Drained,
    Readable,
    /// The end of the stream is waiting behind the last bytes, and no event will repeat that.
    Ending,
}

impl Connection {
    /// Takes over a socket, and also returns the bytes that the edge has read from it already.
    pub fn new(arrival: Arrival<PolledSocket>, framing: Framing) -> (Self, Vec<u8>) {
        let Arrival { socket, peer, early_bytes } = arrival;
        let connection = Self {
            link: server_link(framing, &peer, Pace::PerTick),
            complaints: LogThrottle::new(5, Duration::from_secs(10)),
            deadline: Deadline::default(),
            machine: None,
            has_joined: false,
            is_our_client: false,
            // No event announces what TLS has already taken from the socket.
            readiness: if socket.has_tls() { Readiness::Readable } else { Readiness::Drained },
            socket,
            peer,
        };
        (connection, early_bytes)
    }

    pub fn guesser(&self) -> Guesser {
        Guesser::new(self.peer.address.ip(), self.machine.clone())
    }

    pub fn notice(&mut self, event: &Event) {
        if event.is_read_closed() || event.is_error() {
            self.readiness = Readiness::Ending;
        } else if self.readiness == Readiness::Drained {
            self.readiness = Readiness::Readable;
        }
    }

    /// What has arrived, up to the size of `buffer`. The rest waits for the next tick.
    pub fn read<'a>(&mut self, buffer: &'a mut [u8]) -> Result<&'a [u8], Lost> {
        if self.readiness == Readiness::Drained {
            return Ok(&[]);
        }
        let (count, drained) = match self.socket.read(buffer)? {
            Received::Some(count) => (count, false),
            // A short read has emptied the socket; reading again to be told so would double
            // the system calls.
            Received::Short(count) => (count, PolledSocket::SHORT_READ_REARMS),
            Received::Last(count) => (count, true),
            Received::End => return Err(Lost::HungUp),
        };
        if drained && self.readiness == Readiness::Readable {
            self.readiness = Readiness::Drained;
        }
        Ok(&buffer[..count])
    }

    /// Returns how many bytes have left the queue.
    pub fn write(&mut self) -> io::Result<usize> {
        let count = self.socket.write(self.link.next_write())?;
        self.link.written(count);
        Ok(count)
    }
}
