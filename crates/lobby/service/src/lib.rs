//! The lobby service: `lobby_core`'s hubs, given a clock, a store, HTTP routes and UDP ports.
//!
//! On PostgreSQL, every node has a copy of each hub. A change is an order (`orders.rs`), which goes
//! through the title's journal in the database, so all copies agree and any node can answer anybody.
//!
//! ```
//! use lobby_core::title::Title;
//! use lobby_service::{Config, Service};
//!
//! # #[tokio::main] async fn main() -> Result<(), Box<dyn std::error::Error>> {
//! # let folder = tempfile::tempdir()?;
//! let store = store::Store::open(folder.path(), None).await?;
//! let config = Config {
//!     titles: vec![Title::thug()],
//!     bind: Some([127, 0, 0, 1].into()),
//!     public_host: None,
//!     nat_port: 0,
//!     relay_ports: 0..=0,
//! };
//! let service = Service::start(config, store, Box::new(|_address| None)).await?;
//! tokio::spawn(service.clone().run());
//!
//! // Serve this, with a `Peer` as an extension of each request.
//! let router = service.router();
//! # Ok(()) }
//! ```

mod backlog;
mod device;
mod error;
mod follower;
mod homies;
mod housekeeping;
mod limits;
mod moderation;
mod nat;
mod orders;
mod passwords;
mod ratings;
mod realm;
mod relay;
mod replica;
mod results;
mod routes;
mod sanctions;

use std::net::{IpAddr, Ipv6Addr, SocketAddr};
use std::ops::RangeInclusive;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};
use std::{fmt, io};

pub use error::Error;
pub use follower::JournalError;
use lobby_core::Kind;
use lobby_core::hub::{Hub, NatPort};
use lobby_core::nat::Key;
use lobby_core::title::Title;
pub use realm::Realm;
use sha2::{Digest, Sha256};
use store::Store;
use tokio::task::JoinSet;

/// The operator's choices, for [`Service::start`].
#[derive(Debug)]
pub struct Config {
    /// No two may share an id or an alias.
    pub titles: Vec<Title>,
    /// `None` is every interface.
    pub bind: Option<IpAddr>,
    /// The name of the UDP ports' host. `None` gives each player the one that they asked for.
    pub public_host: Option<String>,
    /// UDP. 0 takes a free one.
    pub nat_port: u16,
    /// Port 0 stands for any number of free ones.
    pub relay_ports: RangeInclusive<u16>,
}

/// Who a request is from.
#[derive(Debug, Clone, Copy)]
pub struct Peer {
    /// The player's own, even behind a trusted proxy.
    pub address: IpAddr,
    /// What limits per address count by. `None` is exempt.
    pub neighbourhood: Option<IpAddr>,
    /// The address of ours that it connected to.
    pub reached: IpAddr,
    /// Whether it may carry a password: it was encrypted, or did not cross the internet.
    pub confidential: bool,
}

/// The reason, perhaps empty, if an address may not sign in as a guest or make a profile.
pub type AddressBan = Box<dyn Fn(IpAddr) -> Option<String> + Send + Sync>;

/// Why [`Service::start`] failed.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each variant's message says what it means")]
pub enum StartError {
    #[error("cannot open UDP port {0}: {1}")]
    NatPort(u16, io::Error),
    #[error("two titles use the id {0}")]
    SameId(String),
    #[error(transparent)]
    Store(#[from] JournalError),
}

/// Every title's [`Realm`], with the NAT port, the relays and the limits that they share.
pub struct Service {
    realms: Vec<Realm>,
    store: Store,
    backlog: backlog::Backlog,
    /// Held from checking a profile's sanction against the one in force until it is in the backlog.
    sanctioning: tokio::sync::Mutex<()>,
    address_ban: AddressBan,
    /// When guests have lately signed in through this node, and from where.
    arrivals: Mutex<Vec<(Duration, IpAddr)>>,
    /// As players are told it.
    nat_port: NatPort,
    started: Instant,
    limits: limits::Limits,
    nat: nat::Port,
    relays: Arc<relay::Relays>,
    /// One for each realm in a cluster, until [`Service::run`] takes them.
    followers: Mutex<Vec<follower::Follower>>,
}

impl Service {
    /// Opens the NAT port and loads each title. Spawn [`Service::run`] next.
    pub async fn start(
        config: Config,
        store: Store,
        address_ban: AddressBan,
    ) -> Result<Arc<Self>, StartError> {
        let Config { titles, bind, public_host, nat_port, relay_ports } = config;
        let mut paths: Vec<_> = titles.iter().flat_map(Title::paths).collect();
        paths.sort_unstable();
        if let Some(pair) = paths.windows(2).find(|pair| pair[0] == pair[1]) {
            return Err(StartError::SameId(pair[0].to_owned()));
        }
        let nat = nat::Port::open(bind, nat_port)
            .map_err(|cause| StartError::NatPort(nat_port, cause))?;
        let nat_port = NatPort { host: public_host, port: nat.address.port() };
        let (mut realms, mut followers) = (Vec::new(), Vec::new());
        for title in titles {
            let (realm, follower) = Realm::load(title, store.clone(), &nat_port).await?;
            realms.push(realm);
            followers.extend(follower);
        }
        let service = Arc::new(Self {
            realms,
            store,
            backlog: backlog::Backlog::default(),
            sanctioning: Default::default(),
            address_ban,
            arrivals: Mutex::default(),
            nat_port,
            started: Instant::now(),
            limits: limits::Limits::default(),
            nat,
            relays: Arc::new(relay::Relays::new(bind, relay_ports)),
            followers: followers.into(),
        });
        service.erase_abandoned_journals().await;
        Ok(service)
    }

    /// Answers on the NAT port, follows the other nodes and ends what has gone silent, for ever.
    pub async fn run(self: Arc<Self>) {
        let mut followers = JoinSet::new();
        for (index, follower) in lock(&self.followers).drain(..).enumerate() {
            let service = Arc::clone(&self);
            followers.spawn(async move { follower.run(&service.realms[index]).await });
        }
        tokio::join!(
            self.answer_nat(),
            self.sweep_for_ever(),
            self.retry_for_ever(),
            self.watch_new_guests(),
            self.watch_journals()
        );
    }

    /// In a cluster, sends the players who use this node's NAT port to the other nodes'.
    pub async fn withdraw(&self) {
        for realm in &self.realms {
            if let Some(port) = realm.replica.as_ref().and_then(|it| lock(&it.work).port.take()) {
                // Failing that, the others notice the silence.
                let _ = realm.order(orders::WithdrawPort { port }).await;
            }
        }
    }

    /// `/v1` and each title's files. Requests must carry a [`Peer`].
    pub fn router(self: &Arc<Self>) -> axum::Router {
        routes::router(self)
    }

    /// In the order of [`Config::titles`].
    pub fn realms(&self) -> &[Realm] {
        &self.realms
    }

    /// By the title's id, not by an alias. The refusal lists the ids.
    pub fn realm(&self, title: &str) -> Result<&Realm, Error> {
        self.realms.iter().find(|realm| realm.title.id == title).ok_or_else(|| {
            let known: Vec<_> = self.realms.iter().map(|realm| realm.title.id.as_str()).collect();
            Kind::NotFound
                .because("no_such_title", format_args!("the titles here are {}", known.join(", ")))
                .into()
        })
    }

    /// As bound, so with the port that 0 came to.
    pub fn nat_address(&self) -> SocketAddr {
        self.nat.address
    }

    /// What the operator should know about the NAT port.
    pub fn warning(&self) -> Option<String> {
        self.nat.warning()
    }

    /// How many relay ports this node has open.
    pub fn open_relays(&self) -> usize {
        self.relays.count()
    }

    /// The first realm where `look` finds something, which another node may just have put there.
    async fn find<T>(&self, look: impl Fn(&Hub) -> Option<T>) -> Result<Option<(usize, T)>, Error> {
        let first =
            || (0..).zip(&self.realms).find_map(|(at, realm)| Some((at, look(&realm.hub())?)));
        if let Some(found) = first() {
            return Ok(Some(found));
        }
        let mut is_current = true;
        for realm in &self.realms {
            // Boxed, or every parked poll would have room for it.
            is_current &= Box::pin(realm.catch_up()).await;
        }
        match first() {
            None if !is_current => Err(replica::no_database("; try again").into()),
            found => Ok(found),
        }
    }

    /// In a cluster even a refused order is a write, so each session's are limited.
    fn spend_order(&self, realm: &Realm, key: Key) -> Result<(), Error> {
        Ok(realm.replica.as_ref().map_or(Ok(()), |_| self.limits.order(key, self.uptime()))?)
    }

    /// The time by which this node keeps its own limits.
    fn uptime(&self) -> Duration {
        self.started.elapsed()
    }
}

impl fmt::Debug for Service {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Service").field("nat", &self.nat.address).finish_non_exhaustive()
    }
}

fn unix_time() -> i64 {
    jiff::Timestamp::now().as_second()
}

fn time_until(unix: i64) -> Duration {
    Duration::from_secs(unix.saturating_sub(unix_time()).try_into().unwrap_or(0))
}

/// What a hub knows a token or a NAT key by, so that a cluster's database holds neither.
fn fingerprint(Key(secret): Key) -> Key {
    Key(*Sha256::digest(secret).first_chunk().expect("a digest has 32 bytes"))
}

/// As it stands before `:port`.
fn bracketed(host: &str) -> String {
    if host.parse::<Ipv6Addr>().is_ok() { format!("[{host}]") } else { host.to_owned() }
}

fn new_key() -> Key {
    Key(rand::random())
}

/// One request's panic must not take the service from everybody.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
