//! The node port, through which the nodes of a cluster pass each other players and requests.
//!
//! A connection opens with one line of JSON, padded to a fixed length: the called node's key, which
//! the caller has from the database, and an [`Errand`].

use std::io;
use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use axum::body::Body;
use axum::response::Response;
use bv2_wire::framing::Framing;
use hyper::Request;
use hyper_util::rt::TokioIo;
use serde::{Deserialize, Serialize};
use subtle::ConstantTimeEq;
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::time::timeout;

use super::routes::Routes;
use super::{Client, Destination, Door, ListenError, Listener, Peer, Rejection, http};
use crate::sessions::Directory;
use crate::socket::Socket;
use crate::stream::Arrival;

const OPENING_BYTES: usize = 256;
const TIME_TO_CONNECT: Duration = Duration::from_secs(2);
const TIME_TO_ANSWER: Duration = Duration::from_secs(15);
/// A session pings each second, and drops a player who does not answer long before this.
const LONGEST_STALL: Duration = Duration::from_secs(120);
const TUNNEL_BUFFER_BYTES: usize = 2048;

#[derive(Debug, Serialize, Deserialize)]
enum Errand {
    /// WebSocket frames follow. The upgrade is done.
    Play { session: String, player: IpAddr },
    /// HTTP follows.
    Ask { client: IpAddr, secure: bool },
    /// The answer is one byte.
    HasDatabase,
}

/// An extension of each request that has come through the node port.
#[derive(Clone, Copy, Debug)]
pub struct FromNode;

/// How to reach a node's port.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct NodeAddress {
    /// Where other nodes dial it.
    pub address: SocketAddr,
    key: String,
}

/// Open, but not served yet.
#[derive(Debug)]
pub struct NodePort {
    listener: Listener,
    address: NodeAddress,
}

impl NodePort {
    /// Other nodes dial `named`. If a NAT keeps that from being this machine's, it listens on `bind`.
    pub fn open(named: IpAddr, port: u16, bind: Option<IpAddr>) -> Result<Self, ListenError> {
        let listener = match Listener::open(Some(named), port) {
            Err(ListenError::ForeignAddress(_)) => Listener::open(bind, port),
            opened => opened,
        }?;
        let address = SocketAddr::new(named, listener.address().port());
        let key = format!("{:032x}", rand::random::<u128>());
        Ok(Self { listener, address: NodeAddress { address, key } })
    }

    /// What other nodes need to call this one. It holds the port's key, so keep it among them.
    pub fn address(&self) -> &NodeAddress {
        &self.address
    }
}

impl NodeAddress {
    /// Has that node answer a request of `client`'s. The answer's body is streamed.
    pub async fn ask(&self, client: Client, request: Request<Body>) -> io::Result<Response> {
        let stream =
            self.call(Errand::Ask { client: client.address, secure: client.secure }).await?;
        let exchange = async {
            let (mut sender, connection) =
                hyper::client::conn::http1::handshake(TokioIo::new(stream)).await?;
            tokio::spawn(connection);
            sender.send_request(request).await
        };
        let mut response = timeout(TIME_TO_ANSWER, exchange).await?.map_err(io::Error::other)?;
        response.headers_mut().remove(hyper::header::CONNECTION);
        Ok(response.map(Body::new))
    }

    /// What that node last gave to [`Nodes::set_has_database`](crate::Nodes::set_has_database).
    pub async fn has_database(&self) -> io::Result<bool> {
        Ok(self.call(Errand::HasDatabase).await?.read_u8().await? == 1)
    }

    /// Carries a player's bytes to a session there, and back, until either end hangs up.
    pub(super) async fn tunnel(&self, session: String, arrival: Arrival<Socket>) -> io::Result<()> {
        let Arrival { mut stream, peer, early_bytes, .. } = arrival;
        let mut node = self.call(Errand::Play { session, player: peer.address.ip() }).await?;
        node.write_all(&early_bytes).await?;
        let (mut from_node, mut to_node) = node.split();
        let (mut from_player, mut to_player) = tokio::io::split(&mut stream);
        // The first end to finish ends both, or a dead player's half would stay open for ever.
        tokio::select! {
            carried = carry(&mut from_player, &mut to_node) => carried,
            carried = carry(&mut from_node, &mut to_player) => carried,
        }
    }

    async fn call(&self, errand: Errand) -> io::Result<TcpStream> {
        let opening = serde_json::to_string(&(&self.key, errand))?;
        let mut stream = timeout(TIME_TO_CONNECT, TcpStream::connect(self.address)).await??;
        stream.set_nodelay(true)?;
        stream.write_all(format!("{opening:OPENING_BYTES$}").as_bytes()).await?;
        Ok(stream)
    }
}

async fn carry(
    from: &mut (impl AsyncRead + Unpin),
    to: &mut (impl AsyncWrite + Unpin),
) -> io::Result<()> {
    let mut buffer = [0; TUNNEL_BUFFER_BYTES];
    loop {
        let length = timeout(LONGEST_STALL, from.read(&mut buffer)).await??;
        if length == 0 {
            return Ok(());
        }
        let write = async { to.write_all(&buffer[..length]).await.and(to.flush().await) };
        timeout(LONGEST_STALL, write).await??;
    }
}

impl std::fmt::Debug for NodeAddress {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.address.fmt(f)
    }
}

impl Door {
    pub async fn serve_nodes(
        self: Arc<Self>,
        port: NodePort,
        router: axum::Router,
        sessions: Arc<Directory>,
    ) {
        let shared = Arc::new((port.address.key, Routes::Program(router), sessions));
        self.accept(port.listener, move |door, stream, peer| {
            let shared = Arc::clone(&shared);
            async move {
                let (key, routes, sessions) = &*shared;
                door.run_errand(stream, peer, key, routes, sessions).await
            }
        })
        .await;
    }

    async fn run_errand(
        &self,
        mut stream: TcpStream,
        mut peer: Peer,
        own_key: &str,
        routes: &Routes,
        sessions: &Directory,
    ) -> Result<(), Rejection> {
        let mut opening = [0; OPENING_BYTES];
        let read = timeout(self.handshake_time, stream.read_exact(&mut opening)).await;
        read.map_err(|_| Rejection::TooSlow)?.map_err(|_| Rejection::Left)?;
        let (_, errand) = (serde_json::from_slice::<(String, Errand)>(&opening).ok())
            .filter(|(key, _)| key.as_bytes().ct_eq(own_key.as_bytes()).into())
            .ok_or(Rejection::NoNode)?;
        match errand {
            Errand::Play { session, player } => {
                peer.stand_in_for(player)?;
                let session = sessions.with_id(&session).ok_or(Rejection::Left)?;
                let (stream, framing) = (Socket::Plain(stream), Framing::WebSocket);
                let arrival = Arrival { stream, peer, framing, early_bytes: Vec::new() };
                self.lead(arrival, Destination::Session(session)).await
            }
            Errand::Ask { client, secure } => {
                peer.stand_in_for(client)?;
                let client =
                    Client { address: client, reached: peer.reached, secure, confidential: false };
                http::serve(self, Socket::Plain(stream), peer, routes, Some(client)).await.map(drop)
            }
            Errand::HasDatabase => Ok(stream.write_u8(self.nodes.has_database().into()).await?),
        }
    }
}
