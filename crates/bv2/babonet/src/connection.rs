//! A socket between two bounded queues: what a client and a server's seat have in common.

use std::collections::VecDeque;

use crate::{Error, MAX_PAYLOAD_BYTES, Packet, Socket, State};

/// A connection with more than this waiting to be sent is ended. Any map fits.
pub const MAX_QUEUED_BYTES: usize = 1 << 20;

/// A socket that holds this much is given no more.
const SOCKET_BYTES: usize = 64 << 10;

/// Reading pauses while this many packets wait for the game.
const MAX_UNREAD: usize = 4096;

/// Running totals of the bytes sent and received. A packet counts as its payload and four bytes; a
/// peer's datagram counts whole.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Traffic {
    /// Bytes handed to a socket, which leaves out those that are still queued.
    pub sent: u64,
    /// Bytes taken from a socket, whether or not the game has read them.
    pub received: u64,
}

/// Which half of its work an update does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// Sends, and then receives.
    Both,
    /// Leaves what has arrived in the socket.
    Send,
    /// Leaves what is to be sent in the queue.
    Receive,
}

#[derive(Debug)]
pub(crate) struct Connection {
    /// The socket, which is released as soon as the connection ends.
    socket: Option<Box<dyn Socket>>,
    pub state: State,
    pub outbox: VecDeque<Vec<u8>>,
    outbox_bytes: usize,
    pub inbox: VecDeque<Packet>,
    /// An update stops sending once it has sent this many bytes.
    pub rate: usize,
}

impl Connection {
    pub fn new(socket: Result<Box<dyn Socket>, Error>) -> Self {
        let (socket, state) = match socket {
            Ok(socket) => (Some(socket), State::Connecting),
            Err(error) => (None, State::Failed(error)),
        };
        let (outbox, inbox) = Default::default();
        Self { socket, state, outbox, outbox_bytes: 0, inbox, rate: usize::MAX }
    }

    /// Queues a packet. Once the connection has ended, the packet goes nowhere.
    pub fn send(&mut self, packet: &Packet) -> Result<(), Error> {
        packet.check_size(MAX_PAYLOAD_BYTES)?;
        if self.socket.is_some() {
            let message = packet.to_message();
            self.outbox_bytes += message.len();
            self.outbox.push_back(message);
            if self.outbox_bytes > MAX_QUEUED_BYTES {
                self.end(Error::TooSlow);
            }
        }
        Ok(())
    }

    pub fn is_babonet(&self) -> bool {
        self.socket.as_ref().is_some_and(|socket| socket.is_babonet())
    }

    pub fn pump(&mut self, direction: Direction, traffic: &mut Traffic) {
        let Some(socket) = &mut self.socket else { return };
        // The state is asked before reading, so that nothing can arrive between the last read and
        // the end.
        let state = socket.state();
        match state {
            State::Connecting => return,
            State::Failed(error) => return self.end(error),
            State::Open | State::Closed(_) => self.state = State::Open,
        }
        if direction != Direction::Receive && state == State::Open {
            self.write(traffic);
        }
        if direction != Direction::Send {
            match (self.read(traffic), state) {
                (Err(error), _) => self.end(error),
                (Ok(()), State::Closed(error)) if self.inbox.len() < MAX_UNREAD => self.end(error),
                _ => {}
            }
        }
    }

    fn write(&mut self, traffic: &mut Traffic) {
        let Some(socket) = &mut self.socket else { return };
        let mut bytes = 0;
        while bytes < self.rate
            && socket.queued_bytes() < SOCKET_BYTES
            && let Some(message) = self.outbox.pop_front()
        {
            socket.send(&message);
            bytes += message.len();
        }
        socket.flush();
        self.outbox_bytes -= bytes;
        traffic.sent += bytes as u64;
    }

    fn read(&mut self, traffic: &mut Traffic) -> Result<(), Error> {
        let Some(socket) = &mut self.socket else { return Ok(()) };
        while self.inbox.len() < MAX_UNREAD
            && let Some(message) = socket.receive()
        {
            traffic.received += message.len() as u64;
            let packet = Packet::from_message(&message)
                .filter(|packet| packet.payload.len() <= MAX_PAYLOAD_BYTES)
                .ok_or_else(|| Error::Garbled(format!("a message of {} bytes", message.len())))?;
            self.inbox.push_back(packet);
        }
        Ok(())
    }

    fn end(&mut self, error: Error) {
        let was_open = self.state == State::Open;
        self.state = if was_open { State::Closed(error) } else { State::Failed(error) };
        self.socket = None;
        self.outbox = VecDeque::new();
        self.outbox_bytes = 0;
    }
}
