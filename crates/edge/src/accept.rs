//! The accept loop, and the handshakes between it and a connection that is ready.
//!
//! Each listener is a task that owns a task per connection, so ending the first ends them all.
//!
//! HTTP's futures are boxed. Otherwise each crate that awaits one would compile hyper again, and not for speed.

use std::fmt::Display;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use tokio::net::TcpStream;
use tokio::task::JoinSet;
use tokio::time::{sleep, timeout};
use tracing::{debug, info, warn};

use crate::BoxFuture;
use crate::admission::{Admission, Peer, Refusals};
use crate::config::Config;
use crate::http::{self, Upgraded};
use crate::listener::{ListenError, Listener};
use crate::proxy::Client;
use crate::rejection::Rejection;
use crate::site::Site;
use crate::socket::Socket;

/// Out of file descriptors, `accept` fails at once and keeps failing until one is closed.
const PAUSE_AFTER_ACCEPT_ERROR: Duration = Duration::from_millis(100);

/// The door that all of a server's TCP ports share, with one count of connections. Clones are cheap.
#[derive(Clone, Debug)]
pub struct Edge(Arc<Admission>);

impl Edge {
    /// Makes an edge, which opens no port yet.
    pub fn new(config: Config) -> Self {
        Self(Arc::new(Admission::new(config)))
    }

    /// The settings that it was made with.
    pub fn config(&self) -> &Config {
        &self.0.config
    }

    /// Counts the connections that its limits have turned away, on all ports.
    pub fn refusals(&self) -> Refusals {
        self.0.refusals()
    }

    /// Opens a TCP port on the configured address. Port 0 picks a free one.
    pub fn listen(&self, port: u16) -> Result<Listener, ListenError> {
        Listener::open(self.config().bind, port)
    }

    /// Serves HTTP, HTTPS and WebSockets on `listener`, until the future is dropped.
    pub fn serve_site(self, listener: Listener, site: Site) -> BoxFuture<'static, ()> {
        let site = Arc::new(site);
        Box::pin(self.serve(listener, move |edge, stream, peer| {
            let site = Arc::clone(&site);
            async move { hand_over(edge.converse(stream, peer, &site).await?).await }
        }))
    }

    /// Gives each connection that there is room for to `welcome`, in a task of its own, and logs
    /// why one was rejected. It runs until the future is dropped.
    pub async fn serve<F>(self, listener: Listener, welcome: impl Fn(Self, TcpStream, Peer) -> F)
    where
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
                    self.0.log.pass(|held_back| warn!(port, held_back, "cannot accept: {error}"));
                    sleep(PAUSE_AFTER_ACCEPT_ERROR).await;
                    continue;
                }
            };
            match self.0.admit(from, reached.ip()) {
                Ok(peer) => {
                    let (edge, from) = (self.clone(), peer.address);
                    let welcome = welcome(self.clone(), stream, peer);
                    connections.spawn(async move {
                        match welcome.await {
                            Ok(()) => {}
                            // Port probes and health checks do this all day.
                            Err(Rejection::Left) => debug!(port, %from, "left without a word"),
                            Err(rejection) => edge.log_closed(port, from, rejection),
                        }
                    });
                }
                Err(refusal) => self.log_closed(port, from, refusal),
            }
        }
    }

    /// Serves one connection that has to become a WebSocket of `site` within the handshake time.
    pub fn serve_websocket<'a>(
        &'a self,
        stream: TcpStream,
        peer: Peer,
        site: &'a Site,
    ) -> BoxFuture<'a, Result<(), Rejection>> {
        Box::pin(async move {
            let upgraded = timeout(self.config().handshake_time, self.converse(stream, peer, site));
            hand_over(upgraded.await??).await
        })
    }

    /// Serves the requests that another node passes on for `client`.
    pub fn serve_for<'a>(
        &'a self,
        client: Client,
        socket: Socket,
        peer: Peer,
        site: &'a Site,
    ) -> BoxFuture<'a, Result<(), Rejection>> {
        Box::pin(async move {
            hand_over(http::serve(&self.0, socket, peer, site, Some(client)).await?).await
        })
    }

    /// Serves HTTP or HTTPS, and returns the connection if it has become a WebSocket.
    async fn converse(
        &self,
        stream: TcpStream,
        peer: Peer,
        site: &Site,
    ) -> Result<Option<Upgraded>, Rejection> {
        let (config, mut first_byte) = (self.config(), [0]);
        let peeked = timeout(config.handshake_time, stream.peek(&mut first_byte)).await;
        if peeked.unwrap_or(Ok(0))? == 0 {
            return Err(Rejection::Left);
        }
        let socket = if first_byte == [tls::FIRST_BYTE] {
            let acceptor = config.tls.as_ref().ok_or(Rejection::NoCertificate)?;
            let handshake = Box::pin(timeout(config.handshake_time, acceptor.accept(stream)));
            let Some(stream) = handshake.await?.map_err(Rejection::Tls)? else { return Ok(None) };
            Socket::Tls(stream)
        } else {
            Socket::Plain(stream)
        };
        http::serve(&self.0, socket, peer, site, None).await
    }

    fn log_closed(&self, port: u16, from: SocketAddr, why: impl Display) {
        self.0.log.pass(|held_back| info!(port, %from, held_back, "closed a connection: {why}"));
    }
}

async fn hand_over(upgraded: Option<Upgraded>) -> Result<(), Rejection> {
    let Some(Upgraded { arrival, protocol }) = upgraded else { return Ok(()) };
    protocol.serve(arrival).await
}
