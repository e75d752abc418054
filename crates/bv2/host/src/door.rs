//! Everything between `accept` and a connection that is ready to carry packets.
//!
//! Each listener is a task that owns a task per connection, so ending the first ends them all.

mod admission;
mod deadline;
mod express;
mod http;
mod listener;
mod node;
mod proxy;
mod routes;
mod sniff;

use std::fmt::Display;
use std::io;
use std::net::SocketAddr;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use bv2_wire::framing::Framing;
use tokio::net::TcpStream;
use tokio::task::JoinSet;
use tokio::time::{sleep, timeout};
use tracing::{debug, info, warn};

pub(crate) use self::admission::Peer;
pub use self::admission::neighbourhood;
use self::admission::{Admission, NoRoom};
pub use self::express::{Answer, Express, Site};
pub use self::listener::ListenError;
pub(crate) use self::listener::{Listener, bind};
pub use self::node::{FromNode, NodeAddress, NodePort};
pub use self::proxy::Client;
use self::proxy::Proxies;
use self::routes::Routes;
pub(crate) use self::sniff::{LATE_REQUEST, is_late_request};
use crate::config::{Config, Framings};
use crate::list::{GameList, Via, VisitError};
use crate::nodes::{Elsewhere, Nodes};
use crate::sessions::{Directory, SessionHandle};
use crate::socket::Socket;
use crate::stream::Arrival;
use crate::throttle::Throttle;

/// Out of file descriptors, `accept` fails at once and keeps failing until one is closed.
const PAUSE_AFTER_ACCEPT_ERROR: Duration = Duration::from_millis(100);

/// Where a connection that carries packets is going.
#[derive(Clone, Debug)]
pub(crate) enum Destination {
    Session(SessionHandle),
    Elsewhere(Box<Elsewhere>),
    GameList(Arc<GameList>, Via),
}

/// Why a connection ended before it was done.
#[derive(Debug, thiserror::Error)]
enum Rejection {
    #[error("it left without a word")]
    Left,
    #[error("it speaks TLS, and no certificate is configured")]
    NoCertificate,
    #[error("its TLS handshake failed: {0}")]
    Tls(io::Error),
    #[error(transparent)]
    NoRoom(#[from] NoRoom),
    #[error("it opened with \"{}\", which is neither baboNet nor WebSocket", .0.escape_ascii())]
    Gibberish(Vec<u8>),
    #[error("it called the node port without this node's key")]
    NoNode,
    #[error("this node is being drained")]
    Draining,
    #[error("it did not finish its handshake in time")]
    TooSlow,
    #[error("bad HTTP: {0}{cause}", cause = cause(.0))]
    Http(#[from] hyper::Error),
    #[error(transparent)]
    GameList(#[from] VisitError),
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// hyper keeps the telling part of an error in its source.
fn cause(error: &dyn std::error::Error) -> String {
    error.source().map(|cause| format!(": {cause}")).unwrap_or_default()
}

#[derive(Debug)]
pub(crate) struct Door {
    tls: Option<tls::Acceptor>,
    admission: Arc<Admission>,
    nodes: Arc<Nodes>,
    allow_plain_passwords: bool,
    sniff_wait: Duration,
    handshake_time: Duration,
    complaints: Mutex<Throttle>,
}

impl Door {
    pub fn new(config: &Config, nodes: Arc<Nodes>) -> Self {
        let proxies = Proxies(config.trusted_proxies.clone());
        Self {
            tls: config.tls.clone(),
            admission: Arc::new(Admission::new(config.limits, proxies)),
            nodes,
            allow_plain_passwords: config.allow_plain_passwords,
            sniff_wait: config.sniff_wait,
            handshake_time: config.limits.handshake_time(),
            complaints: Mutex::new(Throttle::new(20, Duration::from_secs(1))),
        }
    }

    /// Serves a game port or the master port.
    pub async fn serve_packets(
        self: Arc<Self>,
        listener: Listener,
        framings: Framings,
        destination: Destination,
    ) {
        let routes = Arc::new(Routes::AllTo(destination.clone()));
        self.accept(listener, move |door, stream, mut peer| {
            let (routes, destination) = (Arc::clone(&routes), destination.clone());
            async move {
                let framing = match framings {
                    Framings::Both => sniff::framing(&stream, door.sniff_wait).await?,
                    Framings::Only(framing) => framing,
                };
                let arrival = match framing {
                    Framing::BaboNet => {
                        // baboNet has no headers, so a proxy can only speak for itself.
                        if door.admission.proxies.trusts(peer.address.ip()) {
                            peer.speak_for(peer.address.ip())?;
                        }
                        let stream = Socket::Plain(stream);
                        Arrival { stream, peer, framing, early_bytes: Vec::new() }
                    }
                    Framing::WebSocket => {
                        let upgrade = door.converse(stream, peer, &routes);
                        let upgrade = timeout(door.handshake_time, upgrade).await;
                        match upgrade.map_err(|_| Rejection::TooSlow)?? {
                            Some((arrival, _)) => arrival,
                            None => return Ok(()),
                        }
                    }
                };
                door.lead(arrival, destination).await
            }
        })
        .await;
    }

    pub async fn serve_http(
        self: Arc<Self>,
        listener: Listener,
        site: Site,
        sessions: Arc<Directory>,
        list: Arc<GameList>,
    ) {
        let routes = Arc::new(Routes::ByPath { sessions, list, site });
        self.accept(listener, move |door, stream, peer| {
            let routes = Arc::clone(&routes);
            async move {
                match door.converse(stream, peer, &routes).await? {
                    Some((arrival, destination)) => door.lead(arrival, destination).await,
                    None => Ok(()),
                }
            }
        })
        .await;
    }

    /// Serves HTTP or HTTPS, and returns the connection if it has become a WebSocket.
    async fn converse(
        &self,
        stream: TcpStream,
        peer: Peer,
        routes: &Routes,
    ) -> Result<Option<(Arrival<Socket>, Destination)>, Rejection> {
        let is_tls = timeout(self.handshake_time, sniff::is_tls(&stream)).await;
        let socket = if is_tls.map_err(|_| Rejection::Left)?? {
            let acceptor = self.tls.as_ref().ok_or(Rejection::NoCertificate)?;
            let handshake = Box::pin(timeout(self.handshake_time, acceptor.accept(stream))).await;
            match handshake.map_err(|_| Rejection::TooSlow)?.map_err(Rejection::Tls)? {
                Some(stream) => Socket::Tls(stream),
                None => return Ok(None),
            }
        } else {
            Socket::Plain(stream)
        };
        http::serve(self, socket, peer, routes, None).await
    }

    async fn lead(&self, arrival: Arrival<Socket>, to: Destination) -> Result<(), Rejection> {
        // The waiting kinds are boxed, or every parked HTTP connection would have room for them.
        match to {
            Destination::GameList(list, via) => Box::pin(list.serve(arrival, via)).await?,
            _ if self.nodes.is_draining() => return Err(Rejection::Draining),
            Destination::Session(session) => session.seat(arrival.for_worker()?),
            Destination::Elsewhere(session) => {
                let _counted = Arc::clone(&self.nodes.tunnels);
                Box::pin(session.node.tunnel(session.id.clone(), arrival)).await?;
            }
        }
        Ok(())
    }

    async fn accept<F>(
        self: Arc<Self>,
        listener: Listener,
        welcome: impl Fn(Arc<Self>, TcpStream, Peer) -> F,
    ) where
        F: Future<Output = Result<(), Rejection>> + Send + 'static,
    {
        let port = listener.address().port();
        let mut connections = JoinSet::new();
        loop {
            let accepted = tokio::select! {
                accepted = listener.accept() => accepted,
                Some(_) = connections.join_next() => continue,
            };
            let (stream, from, reached) = match accepted {
                Ok(accepted) => accepted,
                Err(error) => {
                    self.complain(|held_back| warn!(port, held_back, "cannot accept: {error}"));
                    sleep(PAUSE_AFTER_ACCEPT_ERROR).await;
                    continue;
                }
            };
            match self.admission.admit(from, reached.ip()) {
                Ok(peer) => {
                    let (door, from) = (Arc::clone(&self), peer.address);
                    let welcome = welcome(Arc::clone(&self), stream, peer);
                    connections.spawn(async move {
                        match welcome.await {
                            Ok(()) => {}
                            // Port probes and health checks do this all day.
                            Err(Rejection::Left) => debug!(port, %from, "left without a word"),
                            Err(rejection) => door.log_closed(port, from, rejection),
                        }
                    });
                }
                Err(refusal) => self.log_closed(port, from, refusal),
            }
        }
    }

    fn log_closed(&self, port: u16, from: SocketAddr, why: impl Display) {
        self.complain(|held_back| info!(port, %from, held_back, "closed a connection: {why}"));
    }

    fn complain(&self, log: impl FnOnce(Option<u64>)) {
        self.complaints.lock().unwrap_or_else(PoisonError::into_inner).pass(Instant::now(), log);
    }
}
