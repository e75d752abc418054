//! The service itself: what it is given, what it holds, and what it does when its node drains or is
//! cut off.

use std::fmt;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::ops::RangeInclusive;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Instant;

use identity::Hashers;
use lobby_core::Kind;
use lobby_core::hub::{Hub, NatPort, NodeId};
use lobby_core::nat::{PACKET_BYTES, Packet};
use lobby_core::title::Title;
use parking_lot::Mutex;
use store::{Backlog, PostgresJournal, Store};

use crate::backlog::Change;
use crate::commands::WithdrawPort;
use crate::error::{JournalError, Result, StartError, no_database};
use crate::journal::Follower;
use crate::limits::Limits;
use crate::names::Names;
use crate::nat::NatSocket;
use crate::relay::Relays;
use crate::served::ServedTitle;

/// Players' passwords are hashed on this many cores at most.
const HASHING_CORES: usize = 2;

/// The operator's choices, for [`Service::start`].
#[derive(Debug, Clone)]
pub struct Config {
    /// The titles to serve. No two may share an id or an alias.
    pub titles: Vec<Title>,
    /// The address of the UDP ports, or `None` for every interface.
    pub bind: Option<IpAddr>,
    /// The name of the UDP ports' host. With `None`, each player is told the one that they asked for.
    pub public_host: Option<String>,
    /// The UDP port at which games register. 0 takes a free one.
    pub nat_port: u16,
    /// The relay's UDP ports. Port 0 stands for any number of free ones.
    pub relay_ports: RangeInclusive<u16>,
    /// Writes a NAT packet in a way that no game takes for its own.
    pub encode_packet: fn(Packet) -> [u8; PACKET_BYTES],
}

/// What the program knows about the node that the service runs on. `()` is a lone server without bans.
pub trait Node: Send + Sync {
    /// Returns the reason, which may be empty, if the address is banned.
    fn ban_reason(&self, _address: IpAddr) -> Option<String> {
        None
    }

    /// Returns the node's public address, if it has been given one and that has an IPv4 address.
    fn public_ipv4(&self) -> Option<Ipv4Addr> {
        None
    }

    /// Tells whether the node is about to stop.
    fn is_draining(&self) -> bool {
        false
    }

    /// Tells whether the other nodes have the database while this one has not.
    fn is_cut_off(&self) -> bool {
        false
    }
}

impl Node for () {}

/// Who a call is from, as the wire sees it.
#[derive(Debug, Clone, Copy)]
pub struct Peer {
    /// The player's own address, even behind a trusted proxy.
    pub address: IpAddr,
    /// What limits per address count by. `None` is exempt from them.
    pub neighbourhood: Option<IpAddr>,
    /// Whether the call may carry a password: it was encrypted, or did not cross the internet.
    pub confidential: bool,
}

/// Every title, with the NAT port, the relays and the limits that they share.
pub struct Service {
    pub(crate) titles: Vec<ServedTitle>,
    pub(crate) store: Store,
    pub(crate) node: Box<dyn Node>,
    pub(crate) node_id: NodeId,
    pub(crate) backlog: Backlog<Change>,
    /// This is held from checking a sanction against the one in force until it is in the backlog.
    pub(crate) sanctioning: tokio::sync::Mutex<()>,
    /// When guests have lately signed in through this node, and from where.
    pub(crate) arrivals: Mutex<Vec<(Instant, IpAddr)>>,
    /// How many players this node holds by a [`Connection`](crate::Connection).
    pub(crate) connections: AtomicUsize,
    pub(crate) limits: Limits,
    pub(crate) names: Names,
    pub(crate) hashers: Hashers,
    pub(crate) nat: NatSocket,
    /// The NAT port as players are told it.
    pub(crate) nat_port: NatPort,
    pub(crate) relays: Arc<Relays>,
    /// In a cluster each title has a follower, which waits here for [`Service::run`].
    pub(crate) followers: Mutex<Vec<Follower<PostgresJournal>>>,
}

impl Service {
    /// Opens the NAT port and loads each title. Spawn [`Service::run`] next.
    pub async fn start(
        config: Config,
        store: Store,
        node: Box<dyn Node>,
    ) -> Result<Arc<Self>, StartError> {
        let nat = NatSocket::open(config.bind, config.nat_port, config.encode_packet);
        let nat = nat.map_err(|cause| StartError::NatPort(config.nat_port, cause))?;
        let nat_port = NatPort { host: config.public_host, port: nat.address.port() };
        let (node_id, mut titles, mut followers) = (rand::random(), Vec::new(), Vec::new());
        for rules in config.titles {
            let (title, follower) =
                ServedTitle::load(rules, store.clone(), node_id, &nat_port).await?;
            titles.push(title);
            followers.extend(follower);
        }
        let service = Arc::new(Self {
            titles,
            store,
            node,
            node_id,
            backlog: Backlog::new("the lobby's changes"),
            sanctioning: Default::default(),
            arrivals: Mutex::default(),
            connections: AtomicUsize::new(0),
            limits: Limits::new(),
            names: Names::default(),
            hashers: Hashers::new(HASHING_CORES),
            nat,
            nat_port,
            relays: Arc::new(Relays::new(config.bind, config.relay_ports)),
            followers: followers.into(),
        });
        service.refresh_names().await.map_err(JournalError::from)?;
        service.erase_abandoned_journals().await;
        Ok(service)
    }

    /// Lists the titles in the order of [`Config::titles`].
    pub fn titles(&self) -> &[ServedTitle] {
        &self.titles
    }

    /// Finds a title by its id, and not by an alias. The refusal lists the ids.
    pub fn title(&self, id: &str) -> Result<&ServedTitle> {
        Ok(&self.titles[self.position_of(id)?])
    }

    /// Returns the node that the service runs on, for a wire whose clients never sign in.
    pub fn node(&self) -> &dyn Node {
        &*self.node
    }

    /// Returns the address that the NAT port is bound to.
    pub fn nat_address(&self) -> SocketAddr {
        self.nat.address
    }

    /// Returns what the operator should know about the NAT port.
    pub fn warning(&self) -> Option<String> {
        self.nat.warning()
    }

    /// Counts the relay ports that this node has open.
    pub fn open_relays(&self) -> usize {
        self.relays.count()
    }

    /// Counts the connections of unpatched games to this node. They cannot move to another.
    pub fn open_connections(&self) -> usize {
        self.connections.load(Relaxed)
    }

    /// Refuses on a node that is cut off. A player there would hear nothing, while the other nodes
    /// time them out.
    pub fn check_in_touch(&self) -> Result<()> {
        if self.node.is_cut_off() {
            return Kind::CutOff
                .refuse("database", "this node cannot reach the database; try again");
        }
        Ok(())
    }

    /// Refuses as a sign-in or a join would on a draining node, whose NAT port and relay will soon be
    /// gone. A wire can ask first, and pass the request on to another node.
    pub fn check_takes_newcomers(&self) -> Result<()> {
        self.check_in_touch()?;
        if self.node.is_draining() {
            return Kind::Draining.refuse("draining", "this node takes no new players; try again");
        }
        Ok(())
    }

    /// Sends the players who use this node's NAT port to the other nodes' ports, before the node stops.
    pub async fn withdraw(&self) {
        for title in &self.titles {
            if let Some(port) = title.replica.as_ref().and_then(|replica| replica.take_port()) {
                // If this fails, the other nodes notice the silence.
                let _ = title.execute(WithdrawPort { port }).await;
            }
        }
    }

    pub(crate) fn is_cluster(&self) -> bool {
        self.titles.iter().any(|title| title.replica.is_some())
    }

    pub(crate) fn position_of(&self, id: &str) -> Result<usize> {
        let ids = || self.titles.iter().map(|title| title.rules.id.as_str());
        ids().position(|known| known == id).ok_or_else(|| {
            let why = format!("the titles here are {}", ids().collect::<Vec<_>>().join(", "));
            Kind::NotFound.because("no_such_title", why).into()
        })
    }

    /// Returns the first title where `look` finds something, which another node may just have put
    /// there.
    pub(crate) async fn find<T>(
        &self,
        look: impl Fn(&Hub) -> Option<T>,
    ) -> Result<Option<(usize, T)>> {
        let first =
            || (0..).zip(&self.titles).find_map(|(at, title)| Some((at, look(&title.hub())?)));
        if let Some(found) = first() {
            return Ok(Some(found));
        }
        let mut is_current = true;
        for title in &self.titles {
            // Without the box, every parked poll would have room for this future.
            is_current &= Box::pin(title.catch_up()).await;
        }
        match first() {
            None if !is_current => Err(no_database("; try again")),
            found => Ok(found),
        }
    }
}

impl fmt::Debug for Service {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Service").field("nat", &self.nat.address).finish_non_exhaustive()
    }
}
