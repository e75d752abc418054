//! The lobby service: `lobby_core`'s hubs, given a clock, a store, HTTP routes and UDP ports.
//!
//! ```
//! use lobby_core::title::Title;
//! use lobby_server::{Config, Service};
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
//! let service = Service::start(config, store, Box::new(|_address| false)).await?;
//! tokio::spawn(service.clone().run());
//!
//! // Serve this, with a `Peer` as an extension of each request.
//! let router = service.router();
//! # Ok(()) }
//! ```

mod error;
mod limits;
mod moderation;
mod nat;
mod realm;
mod relay;
mod routes;

use std::net::{IpAddr, SocketAddr};
use std::ops::RangeInclusive;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};
use std::{fmt, io};

pub use error::Error;
use lobby_core::Kind;
use lobby_core::nat::Key;
use lobby_core::title::Title;
pub use realm::Realm;
use store::Store;

#[derive(Debug)]
pub struct Config {
    pub titles: Vec<Title>,
    /// `None` is every interface.
    pub bind: Option<IpAddr>,
    /// The name of the UDP ports' host. `None` gives each player the one that they asked for.
    pub public_host: Option<String>,
    pub nat_port: u16,
    /// Port 0 stands for any number of free ones.
    pub relay_ports: RangeInclusive<u16>,
}

/// Who a request is from.
#[derive(Debug, Clone, Copy)]
pub struct Peer {
    pub address: IpAddr,
    /// What limits per address count by. `None` is exempt.
    pub neighbourhood: Option<IpAddr>,
    /// The address of ours that it connected to.
    pub reached: IpAddr,
}

pub type IsBanned = Box<dyn Fn(IpAddr) -> bool + Send + Sync>;

#[derive(Debug, thiserror::Error)]
pub enum StartError {
    #[error("cannot open UDP port {0}: {1}")]
    NatPort(u16, io::Error),
    #[error("two titles use the id {0}")]
    SameId(String),
    #[error(transparent)]
    Store(#[from] store::Error),
}

pub struct Service {
    realms: Vec<Realm>,
    store: Store,
    is_banned: IsBanned,
    public_host: Option<String>,
    started: Instant,
    limits: limits::Limits,
    nat: nat::Port,
    relays: Arc<relay::Relays>,
    /// Read by a sign-in and written by whatever ends a profile's sessions, so that none slips past.
    profiles: tokio::sync::RwLock<()>,
}

impl Service {
    pub async fn start(
        config: Config,
        store: Store,
        is_banned: IsBanned,
    ) -> Result<Arc<Self>, StartError> {
        let Config { titles, bind, public_host, nat_port, relay_ports } = config;
        let mut paths: Vec<_> = titles.iter().flat_map(Title::paths).collect();
        paths.sort_unstable();
        if let Some(pair) = paths.windows(2).find(|pair| pair[0] == pair[1]) {
            return Err(StartError::SameId(pair[0].to_owned()));
        }
        let mut realms = Vec::new();
        for title in titles {
            realms.push(Realm::load(title, &store).await?);
        }
        Ok(Arc::new(Self {
            realms,
            store,
            is_banned,
            public_host,
            started: Instant::now(),
            limits: limits::Limits::default(),
            nat: nat::Port::open(bind, nat_port)
                .map_err(|cause| StartError::NatPort(nat_port, cause))?,
            relays: Arc::new(relay::Relays::new(bind, relay_ports)),
            profiles: tokio::sync::RwLock::default(),
        }))
    }

    /// Answers on the NAT port and ends what has gone silent, for ever.
    pub async fn run(self: Arc<Self>) {
        let sweep = async {
            loop {
                tokio::time::sleep(Duration::from_secs(1)).await;
                self.realms.iter().for_each(|realm| realm.hub().expire(self.uptime()));
                self.close_relays_of_the_expelled();
                self.limits.forget_rested(self.uptime());
            }
        };
        tokio::join!(self.nat.answer(&self.realms), sweep);
    }

    /// `/v1` and each title's files. Requests must carry a [`Peer`].
    pub fn router(self: &Arc<Self>) -> axum::Router {
        routes::router(self)
    }

    pub fn realms(&self) -> &[Realm] {
        &self.realms
    }

    pub fn realm(&self, title: &str) -> Result<&Realm, Error> {
        self.realms.iter().find(|realm| realm.title.id == title).ok_or_else(|| {
            let known: Vec<_> = self.realms.iter().map(|realm| realm.title.id.as_str()).collect();
            Kind::NotFound
                .because("no_such_title", format_args!("the titles here are {}", known.join(", ")))
                .into()
        })
    }

    pub fn nat_address(&self) -> SocketAddr {
        self.nat.address
    }

    /// What the operator should know about the NAT port.
    pub fn warning(&self) -> Option<String> {
        self.nat.warning()
    }

    pub fn open_relays(&self) -> usize {
        self.relays.count()
    }

    /// The hubs' `now`.
    pub fn uptime(&self) -> Duration {
        self.started.elapsed()
    }

    /// The hubs' time at a moment given in Unix seconds.
    fn uptime_at(&self, unix: i64) -> Duration {
        match u64::try_from(unix.saturating_sub(unix_time())) {
            Ok(ahead @ 1..) => self.uptime() + Duration::from_secs(ahead),
            _ => Duration::ZERO,
        }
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

fn new_key() -> Key {
    Key(rand::random())
}

/// One request's panic must not take the service from everybody.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
