//! One connection to a game or to a master.

use crate::connection::Connection;
use crate::{Direction, Error, Packet, Socket, State, Traffic};

/// A change in the connection, as [`Client::update`] reports it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ClientEvent {
    /// The connection is open. This comes once, before any packet.
    Connected,
    /// It never connected. Every later update says the same.
    Failed(Error),
    /// The connection has ended. This comes only when every packet has been received, and every
    /// later update says the same.
    Closed(Error),
}

/// A connection to a server. Dropping it sends what can be sent at once, and closes the connection.
#[derive(Debug)]
pub struct Client {
    connection: Connection,
    announced: bool,
    traffic: Traffic,
}

impl Client {
    pub(crate) fn new(socket: Result<Box<dyn Socket>, Error>) -> Self {
        Self { connection: Connection::new(socket), announced: false, traffic: Traffic::default() }
    }

    /// Sends what is queued and takes in what has arrived. Call it at least once a tick.
    pub fn update(&mut self) -> Option<ClientEvent> {
        self.update_only(Direction::Both)
    }

    /// Does half of [`Client::update`], for a game that sends and receives at different points of
    /// its tick.
    pub fn update_only(&mut self, direction: Direction) -> Option<ClientEvent> {
        self.connection.pump(direction, &mut self.traffic);
        match &self.connection.state {
            State::Connecting => None,
            State::Failed(error) => Some(ClientEvent::Failed(error.clone())),
            _ if !self.announced => {
                self.announced = true;
                Some(ClientEvent::Connected)
            }
            State::Closed(error) if self.connection.inbox.is_empty() => {
                Some(ClientEvent::Closed(error.clone()))
            }
            State::Open | State::Closed(_) => None,
        }
    }

    /// Queues a packet, also while connecting. The only error is its size.
    pub fn send(&mut self, packet: &Packet) -> Result<(), Error> {
        self.connection.send(packet)
    }

    /// Sends what is queued without waiting for the next update.
    pub fn flush(&mut self) {
        self.connection.pump(Direction::Send, &mut self.traffic);
    }

    /// Takes the oldest packet that has arrived.
    pub fn receive(&mut self) -> Option<Packet> {
        self.connection.inbox.pop_front()
    }

    /// Lets an update send about this many bytes, and at least one packet.
    pub fn set_rate(&mut self, bytes: usize) {
        self.connection.rate = bytes.max(1);
    }

    /// Returns the bytes sent and received since it began to connect.
    pub fn traffic(&self) -> Traffic {
        self.traffic
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        self.flush();
    }
}
