//! The peer layer: pings, the search of the local network and remote administration, over UDP.

mod channel;
mod peer;
mod record;

use std::collections::{BTreeMap, VecDeque};
use std::net::{Ipv4Addr, SocketAddrV4};
use std::sync::Arc;
use std::time::Duration;

use self::peer::Peer;
use self::record::{CONFIRM, DEMAND, HEADER_BYTES, MAX_DATAGRAM_BYTES, Record};
use crate::{Address, Datagrams, Error, Lan, Packet, Traffic, Transport};

/// The largest payload between peers, which is what fits in one datagram beside a record's header.
pub const MAX_PEER_PAYLOAD_BYTES: usize = MAX_DATAGRAM_BYTES - HEADER_BYTES;

/// Strangers may fill half of the table, which leaves room for the peers that we open.
const MAX_PEERS: usize = 256;
const MAX_UNREAD_BROADCASTS: usize = 256;
const MAX_READS_PER_UPDATE: usize = 256;

/// A peer's number, which counts from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PeerId(pub u32);

/// A peer's coming or going, as [`Peers::update`] reports it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PeerEvent {
    /// A peer contacted us. Its packets were held until now.
    New(PeerId),
    /// A peer was closed, could not be found, or stopped answering.
    Gone(PeerId),
}

/// Who sent a packet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    /// A broadcast, our own included.
    Lan(SocketAddrV4),
    /// A peer that we opened, or that has been reported as new.
    Peer(PeerId),
}

/// Up to 256 conversations on one UDP socket, with reliable packets resent and kept in order.
#[derive(Debug)]
pub struct Peers {
    transport: Arc<dyn Transport>,
    socket: Option<Box<dyn Datagrams>>,
    lan: Option<Lan>,
    peers: BTreeMap<PeerId, Peer>,
    broadcasts: VecDeque<(Source, Packet)>,
    last_id: u32,
    now: Duration,
    traffic: Traffic,
}

impl Peers {
    pub(crate) fn new(transport: Arc<dyn Transport>) -> Self {
        let lan = transport.join_lan().unwrap_or_else(|error| {
            log::warn!("games on the local network will not be found: {error}");
            None
        });
        let (peers, broadcasts, now, traffic) = Default::default();
        Self { transport, socket: None, lan, peers, broadcasts, last_id: 0, now, traffic }
    }

    /// Chooses the port at which others reach us. Otherwise the first peer takes any free one.
    pub fn bind(&mut self, port: u16) -> Result<(), Error> {
        if self.port() != Some(port) {
            self.socket = self.transport.bind(port)?;
        }
        Ok(())
    }

    /// Returns the bound port. There is none until a socket is bound, or on a transport without
    /// UDP.
    pub fn port(&self) -> Option<u16> {
        self.socket.as_ref().map(|socket| socket.port())
    }

    /// Starts a conversation with a peer. `host` is an IPv4 address, or a name that is looked up in
    /// the background.
    pub fn open(&mut self, host: &str, port: u16) -> Result<PeerId, Error> {
        let target = Address::parse(host, port)?;
        if self.socket.is_none() {
            self.bind(0)?;
        }
        let ip = target.host().parse::<Ipv4Addr>().ok();
        let address = SocketAddrV4::new(ip.unwrap_or(Ipv4Addr::UNSPECIFIED), target.port());
        if let Some(id) = self.find(address).filter(|_| ip.is_some() && self.socket.is_some()) {
            return Err(Error::AlreadyOpen(id));
        }
        if self.peers.len() >= MAX_PEERS {
            return Err(Error::TooMany);
        }
        let id = self.next_id();
        let mut peer = Peer::opened(id.0, address, self.now);
        if ip.is_none() {
            peer.lookup = self.transport.look_up(target.host());
        }
        self.peers.insert(id, peer);
        Ok(id)
    }

    fn next_id(&mut self) -> PeerId {
        // The C interface has only the positive half of an `int`.
        self.last_id = self.last_id % i32::MAX as u32 + 1;
        PeerId(self.last_id)
    }

    fn find(&self, address: SocketAddrV4) -> Option<PeerId> {
        self.peers.iter().find(|(_, peer)| peer.address == address && !peer.gone).map(|(&id, _)| id)
    }

    /// Queues a packet for the next update. Fails if it is too large, the peer unknown or its queue
    /// full.
    pub fn send(&mut self, peer: PeerId, packet: &Packet) -> Result<(), Error> {
        packet.check_size(MAX_PEER_PAYLOAD_BYTES)?;
        self.peers.get_mut(&peer).ok_or(Error::Unknown)?.channel.send(packet)
    }

    /// Tells every game on the local network, at once and unreliably.
    pub fn broadcast(&mut self, packet: &Packet) -> Result<(), Error> {
        packet.check_size(MAX_PEER_PAYLOAD_BYTES)?;
        if let Some((socket, everyone)) = &mut self.lan {
            let datagram = Record::game(packet).to_bytes();
            socket.send(&datagram, *everyone);
            self.traffic.sent += datagram.len() as u64;
        }
        Ok(())
    }

    /// Reports the peer gone once it has acknowledged everything, or after two seconds.
    /// The time from [`Peers::open`] to that event is the Game Browser's ping.
    pub fn close(&mut self, peer: PeerId) {
        if let Some(peer) = self.peers.get_mut(&peer) {
            peer.close(self.now);
        }
    }

    /// Drops the peer at once, with no event.
    pub fn forget(&mut self, peer: PeerId) {
        self.peers.remove(&peer);
    }

    /// Takes in, sends, and reports one event. Further events wait for later calls.
    pub fn update(&mut self, elapsed: Duration) -> Option<PeerEvent> {
        self.now += elapsed.min(Duration::from_secs(3600));
        self.read_lan();
        for _ in 0..MAX_READS_PER_UPDATE {
            let arrival = self.socket.as_mut().and_then(|socket| socket.receive());
            let Some((datagram, from)) = arrival else { break };
            self.take_in(&datagram, from);
        }
        for peer in self.peers.values_mut() {
            let datagrams = peer.advance(self.now);
            let Some(socket) = &mut self.socket else { continue };
            for datagram in datagrams {
                socket.send(&datagram, peer.address);
                self.traffic.sent += datagram.len() as u64;
            }
        }

        let (&id, peer) = self.peers.iter_mut().find(|(_, peer)| peer.gone || !peer.announced)?;
        if std::mem::replace(&mut peer.announced, true) {
            self.peers.remove(&id);
            Some(PeerEvent::Gone(id))
        } else {
            Some(PeerEvent::New(id))
        }
    }

    fn read_lan(&mut self) {
        let Some((socket, _)) = &mut self.lan else { return };
        for (datagram, from) in std::iter::from_fn(|| socket.receive()).take(MAX_READS_PER_UPDATE) {
            self.traffic.received += datagram.len() as u64;
            let records = Record::parse_all(&datagram).unwrap_or_default().into_iter();
            let packets = records.filter(|record| record.for_game).map(Record::into_packet);
            let room = MAX_UNREAD_BROADCASTS - self.broadcasts.len();
            self.broadcasts.extend(packets.take(room).map(|packet| (Source::Lan(from), packet)));
        }
    }

    fn take_in(&mut self, datagram: &[u8], from: SocketAddrV4) {
        self.traffic.received += datagram.len() as u64;
        let Some(records) = Record::parse_all(datagram) else {
            return log::debug!("dropped a malformed datagram from {from}");
        };
        if let Some(peer) = self.sender(&records, from).and_then(|id| self.peers.get_mut(&id)) {
            peer.receive(records, datagram.len(), self.now);
        }
    }

    /// Decides whose records these are, which may make a new peer.
    fn sender(&mut self, records: &[Record], from: SocketAddrV4) -> Option<PeerId> {
        let handle = |kind| records.iter().find_map(|record| record.handle(kind));
        let demand = handle(DEMAND);
        if let Some(id) = self.find(from) {
            let peer = self.peers.get_mut(&id)?;
            // Another handle means that it has started afresh, and numbers from 1 again.
            peer.gone = demand.zip(peer.demand).is_some_and(|(new, old)| new != old);
            if !peer.gone {
                return Some(id);
            }
        }
        if let Some(demand) = demand {
            let id = (self.peers.len() < MAX_PEERS / 2).then(|| self.next_id())?;
            self.peers.insert(id, Peer::stranger(demand, from, self.now));
            return Some(id);
        }
        // A machine with several addresses may answer from another than the one we wrote to.
        let id = PeerId(handle(CONFIRM)?);
        let peer = self.peers.get_mut(&id)?;
        let related = peer.address.ip() == from.ip() || peer.address.port() == from.port();
        (related && peer.demand.is_none() && !peer.channel.heard).then(|| {
            peer.address = from;
            id
        })
    }

    /// Takes the next packet. Broadcasts come first.
    pub fn receive(&mut self) -> Option<(Source, Packet)> {
        self.broadcasts.pop_front().or_else(|| {
            let mut known = self.peers.iter_mut().filter(|(_, peer)| peer.announced);
            known.find_map(|(&id, peer)| Some((Source::Peer(id), peer.channel.inbox.pop_front()?)))
        })
    }

    /// Returns a known peer's address. Its IP address is 0.0.0.0 until its name has been looked up.
    pub fn address(&self, peer: PeerId) -> Option<SocketAddrV4> {
        self.peers.get(&peer).map(|peer| peer.address)
    }

    /// Returns the peers that we opened or that have been reported.
    pub fn ids(&self) -> Vec<PeerId> {
        self.peers.iter().filter(|(_, peer)| peer.announced).map(|(&id, _)| id).collect()
    }

    /// Returns the traffic of all peers and broadcasts together.
    pub fn traffic(&self) -> Traffic {
        self.traffic
    }
}
