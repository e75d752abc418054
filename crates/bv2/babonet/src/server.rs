//! A server for clients in this process and, where the transport can listen, for others too.

use std::collections::{BTreeMap, VecDeque};
use std::net::Ipv4Addr;
use std::sync::{Arc, Mutex};

use crate::connection::Connection;
use crate::pipe::{Pipe, lock};
use crate::{Direction, Error, Listener, MAX_PAYLOAD_BYTES, Packet, Socket, State, Traffic};

/// This keeps one machine from taking all of the game's 32 seats. Loopback is exempt.
const MAX_CLIENTS_PER_ADDRESS: usize = 16;

/// Above this, the C interface could not tell a departure from its error value.
const MAX_CLIENT_ID: u32 = 999_999_998;

/// Where clients of this process wait to be admitted.
pub(crate) type WaitingClients = Mutex<VecDeque<Pipe>>;

/// A client's number, which counts from 1 and is never used again by the same server.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ClientId(pub u32);

/// An arrival or a departure, as [`Server::update`] reports it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ServerEvent {
    /// A client has arrived. Until now it got no broadcast and yielded no packet.
    Joined {
        /// The number by which to send to it.
        client: ClientId,
        /// Where it connects from, which is loopback for a client of this process.
        address: Ipv4Addr,
    },
    /// A client has gone, and so have its unread packets.
    Left {
        /// Its number, which the server no longer knows.
        client: ClientId,
        /// Why it went, which is [`Error::Closed`] if it simply hung up.
        reason: Error,
    },
}

#[derive(Debug)]
struct Seat {
    connection: Connection,
    address: Ipv4Addr,
}

/// A hosted game's end of its connections. Dropping it closes the listener and every client.
#[derive(Debug)]
pub struct Server {
    port: u16,
    max_clients: usize,
    accepting: bool,
    arrivals: Arc<WaitingClients>,
    listener: Option<Box<dyn Listener>>,
    seats: BTreeMap<ClientId, Seat>,
    last_id: u32,
    traffic: Traffic,
}

impl Server {
    pub(crate) fn new(
        port: u16,
        max_clients: usize,
        arrivals: Arc<WaitingClients>,
        listener: Option<Box<dyn Listener>>,
    ) -> Self {
        let (seats, traffic) = Default::default();
        Self { port, max_clients, accepting: true, arrivals, listener, seats, last_id: 0, traffic }
    }

    /// Returns the server's port, which is the one that was chosen if 0 was asked for.
    pub fn port(&self) -> u16 {
        self.port
    }

    /// Sends, takes in, and reports one event. Further events wait for later calls.
    pub fn update(&mut self) -> Option<ServerEvent> {
        self.update_only(Direction::Both)
    }

    /// Does half of [`Server::update`], for a game that sends and receives at different points of
    /// its tick.
    pub fn update_only(&mut self, direction: Direction) -> Option<ServerEvent> {
        self.pump(direction);
        // Departures go first, because they make room.
        self.see_off().or_else(|| self.admit())
    }

    /// Sends what is queued without waiting for the next update.
    pub fn flush(&mut self) {
        self.pump(Direction::Send);
    }

    fn pump(&mut self, direction: Direction) {
        for seat in self.seats.values_mut() {
            seat.connection.pump(direction, &mut self.traffic);
        }
    }

    fn see_off(&mut self) -> Option<ServerEvent> {
        let (client, reason) =
            self.seats.iter().find_map(|(&client, seat)| match &seat.connection.state {
                State::Closed(reason) | State::Failed(reason) => Some((client, reason.clone())),
                State::Connecting | State::Open => None,
            })?;
        self.seats.remove(&client);
        Some(ServerEvent::Left { client, reason })
    }

    /// Admits a newcomer. It turns away one at most, so that a crowd cannot hold up the caller.
    fn admit(&mut self) -> Option<ServerEvent> {
        let local = lock(&self.arrivals).pop_front();
        let (socket, address) = match local {
            Some(pipe) => (Box::new(pipe) as Box<dyn Socket>, Ipv4Addr::LOCALHOST),
            None => self.listener.as_mut()?.accept()?,
        };
        if let Some(reason) = self.objection(address) {
            log::info!("turned away {address}: {reason}");
            return None;
        }
        self.last_id += 1;
        let client = ClientId(self.last_id);
        self.seats.insert(client, Seat { connection: Connection::new(Ok(socket)), address });
        Some(ServerEvent::Joined { client, address })
    }

    fn objection(&self, address: Ipv4Addr) -> Option<&'static str> {
        let neighbours = self.seats.values().filter(|seat| seat.address == address).count();
        if !self.accepting || self.last_id == MAX_CLIENT_ID {
            Some("the server takes no new clients")
        } else if self.seats.len() >= self.max_clients {
            Some("the server is full")
        } else if neighbours >= MAX_CLIENTS_PER_ADDRESS && !address.is_loopback() {
            Some("too many clients have that address")
        } else {
            None
        }
    }

    /// Queues a packet for the next update. Fails if it is too large, or the client unknown.
    pub fn send(&mut self, client: ClientId, packet: &Packet) -> Result<(), Error> {
        self.connection(client)?.send(packet)
    }

    /// Queues a packet for every client whose arrival has been reported.
    pub fn broadcast(&mut self, packet: &Packet) -> Result<(), Error> {
        packet.check_size(MAX_PAYLOAD_BYTES)?;
        self.seats.values_mut().try_for_each(|seat| seat.connection.send(packet))
    }

    /// Returns the oldest packet of the earliest client that has one.
    pub fn receive(&mut self) -> Option<(ClientId, Packet)> {
        let mut seats = self.seats.iter_mut();
        seats.find_map(|(&client, seat)| Some((client, seat.connection.inbox.pop_front()?)))
    }

    /// Drops a client and both its queues, and causes no event. To send last words, call
    /// [`Server::flush`] first.
    pub fn disconnect(&mut self, client: ClientId) -> Result<(), Error> {
        self.seats.remove(&client).map(drop).ok_or(Error::Unknown)
    }

    /// Opens or closes the server to newcomers. While it is closed, they are dropped as they
    /// arrive.
    pub fn set_accepting(&mut self, accepting: bool) {
        self.accepting = accepting;
    }

    /// Lets an update send this client about this many bytes, and at least one packet.
    pub fn set_rate(&mut self, client: ClientId, bytes: usize) -> Result<(), Error> {
        self.connection(client)?.rate = bytes.max(1);
        Ok(())
    }

    /// Returns how many packets wait to be sent, to all clients together.
    pub fn queued_packets(&self) -> usize {
        self.seats.values().map(|seat| seat.connection.outbox.len()).sum()
    }

    /// Returns the traffic of all clients together, including those that have left.
    pub fn traffic(&self) -> Traffic {
        self.traffic
    }

    /// Returns whether a client speaks the original's framing.
    pub fn is_babonet(&mut self, client: ClientId) -> bool {
        self.connection(client).is_ok_and(|connection| connection.is_babonet())
    }

    fn connection(&mut self, client: ClientId) -> Result<&mut Connection, Error> {
        self.seats.get_mut(&client).map(|seat| &mut seat.connection).ok_or(Error::Unknown)
    }
}
