//! Makes clients, servers and peers on one transport, and lets them find each other.

use std::collections::BTreeMap;
use std::net::{IpAddr, Ipv4Addr};
use std::sync::{Arc, Weak};

use crate::pipe::{Pipe, lock};
use crate::server::WaitingClients;
use crate::{Address, Client, Error, Peers, Server, Socket, Transport};

/// The port that the game keeps for searching the local network.
pub(crate) const LAN_PORT: u16 = 11111;

/// How many clients of this process may wait for one server's update.
const MAX_WAITING: usize = 64;

/// The starting point, which makes clients, servers and peers. Its clients reach its own servers in
/// memory, and all others by the transport.
#[derive(Debug)]
pub struct Network {
    transport: Arc<dyn Transport>,
    servers: BTreeMap<u16, Weak<WaitingClients>>,
}

impl Network {
    /// Makes a network on `transport`, and opens no socket yet.
    pub fn new(transport: impl Transport + 'static) -> Self {
        Self { transport: Arc::new(transport), servers: BTreeMap::new() }
    }

    /// Starts to connect; a failure comes from [`Client::update`]. See [`Address::parse`] for
    /// `host`, which may also be empty to mean a server of this `Network`.
    pub fn connect(&self, host: &str, port: u16) -> Client {
        Client::new(self.open(host, port))
    }

    fn open(&self, host: &str, port: u16) -> Result<Box<dyn Socket>, Error> {
        let host = if host.is_empty() && self.server(port).is_some() { "localhost" } else { host };
        let address = Address::parse(host, port)?;
        let hosted = self.server(address.port()).filter(|_| self.is_local(&address));
        let Some(arrivals) = hosted else { return self.transport.open(&address) };
        let mut waiting = lock(&arrivals);
        if waiting.len() >= MAX_WAITING {
            return Err(Error::TooMany);
        }
        let (near, far) = Pipe::pair();
        waiting.push_back(far);
        Ok(Box::new(near))
    }

    fn server(&self, port: u16) -> Option<Arc<WaitingClients>> {
        self.servers.get(&port)?.upgrade()
    }

    fn is_local(&self, address: &Address) -> bool {
        let is_ours = |ip: IpAddr| {
            ip.is_loopback()
                || ip.is_unspecified()
                || self.transport.local_addresses().contains(&ip)
        };
        !address.is_secure()
            && (address.host() == "localhost" || address.host().parse().is_ok_and(is_ours))
    }

    /// Starts a server. Port 0 takes any free one: see [`Server::port`].
    pub fn host(&mut self, port: u16, max_clients: usize) -> Result<Server, Error> {
        self.servers.retain(|_, arrivals| arrivals.strong_count() > 0);
        let refusal = |reason: &str| Error::Port { port, reason: reason.into() };
        if port == LAN_PORT {
            return Err(refusal("it is kept for finding games on the local network"));
        }
        if self.servers.contains_key(&port) {
            return Err(refusal("another game is using it"));
        }
        let listener = self.transport.listen(port)?;
        let port = match &listener {
            Some(listener) => listener.port(),
            None if port != 0 => port,
            None => (49152..=u16::MAX)
                .find(|port| !self.servers.contains_key(port))
                .ok_or(Error::TooMany)?,
        };
        let arrivals = Arc::default();
        self.servers.insert(port, Arc::downgrade(&arrivals));
        Ok(Server::new(port, max_clients, arrivals, listener))
    }

    /// Returns whether a server can be joined from outside this process.
    pub fn can_listen(&self) -> bool {
        self.transport.can_listen()
    }

    /// Makes a peer layer, which at once listens for the local network's broadcasts if it can.
    pub fn peers(&self) -> Peers {
        Peers::new(self.transport.clone())
    }

    /// Returns the address to tell others, or loopback if there is none.
    pub fn local_address(&self) -> Ipv4Addr {
        let mut addresses = self.transport.local_addresses().into_iter();
        addresses.find_map(ipv4).unwrap_or(Ipv4Addr::LOCALHOST)
    }
}

pub(crate) fn ipv4(address: IpAddr) -> Option<Ipv4Addr> {
    match address {
        IpAddr::V4(address) => Some(address),
        IpAddr::V6(_) => None,
    }
}
