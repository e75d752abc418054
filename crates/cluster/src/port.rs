//! The node port, which answers other nodes' calls.

use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;

use axum::{Extension, Router};
use edge::{Arrival, Client, Edge, ListenError, Listener, Peer, Protocol, Rejection, Site, Socket};
use subtle::ConstantTimeEq;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::time::timeout;

use crate::call::{Errand, FromNode, NodeAddress, OPENING_BYTES};
use crate::membership::Cluster;

/// A node port that is open, but not served yet. Its key and certificate are new with each start.
#[derive(Debug)]
pub struct NodePort {
    listener: Listener,
    address: NodeAddress,
    tls: tls::Acceptor,
}

impl NodePort {
    /// Other nodes dial `named`. If a NAT keeps that from being this machine's, it listens where
    /// the edge's other ports do.
    pub fn open(edge: &Edge, named: IpAddr, port: u16) -> Result<Self, ListenError> {
        let listener = match Listener::open(Some(named), port) {
            Err(ListenError::ForeignAddress(_)) => edge.listen(port),
            opened => opened,
        }?;
        let address = SocketAddr::new(named, listener.address().port());
        let (key, (tls, certificate)) =
            (store::secrets::new_secret(), tls::Acceptor::self_signed());
        Ok(Self { listener, address: NodeAddress { address, key, certificate }, tls })
    }

    /// What other nodes need to call this one.
    pub fn address(&self) -> &NodeAddress {
        &self.address
    }

    /// Gives other nodes' requests to `router`, and their players to the session that
    /// `find_session` has for an id. It runs until the future is dropped.
    pub async fn serve(
        self,
        edge: Edge,
        cluster: Arc<Cluster>,
        router: Router,
        find_session: impl Fn(&str) -> Option<Box<dyn Protocol>> + Send + Sync + 'static,
    ) {
        let (tls, key, site) =
            (self.tls, self.address.key, router.layer(Extension(FromNode)).into());
        let calls = Arc::new(Calls { tls, key, cluster, site, find_session });
        edge.serve(self.listener, |edge, stream, peer| {
            let calls = Arc::clone(&calls);
            async move { calls.answer(&edge, stream, peer).await }
        })
        .await;
    }
}

struct Calls<F> {
    tls: tls::Acceptor,
    key: String,
    cluster: Arc<Cluster>,
    site: Site,
    find_session: F,
}

impl<F: Fn(&str) -> Option<Box<dyn Protocol>>> Calls<F> {
    async fn answer(
        &self,
        edge: &Edge,
        stream: TcpStream,
        mut peer: Peer,
    ) -> Result<(), Rejection> {
        let (mut socket, errand) =
            timeout(edge.config().handshake_time, self.greet(stream)).await??;
        match errand {
            Errand::Play { session, player } => {
                peer.stand_in_for(player)?;
                let session = (self.find_session)(&session).ok_or(Rejection::Left)?;
                session.serve(Arrival { socket, peer, early_bytes: Vec::new() }).await
            }
            Errand::Ask { client: address, secure } => {
                peer.stand_in_for(address)?;
                let client = Client { address, reached: peer.reached, secure, confidential: false };
                edge.serve_for(client, socket, peer, &self.site).await
            }
            Errand::HasDatabase => {
                let has_database = self.cluster.standing.lock().has_database;
                socket.write_u8(has_database.into()).await?;
                Ok(socket.flush().await?)
            }
        }
    }

    async fn greet(&self, stream: TcpStream) -> Result<(Socket, Errand), Rejection> {
        let mut opening = [0; OPENING_BYTES];
        if stream.peek(&mut opening[..1]).await? == 0 {
            return Err(Rejection::Left);
        }
        let stream = self.tls.accept(stream).await.map_err(Rejection::Tls)?;
        let mut socket = Socket::Tls(stream.ok_or(Rejection::Left)?);
        socket.read_exact(&mut opening).await.map_err(|_| Rejection::Left)?;
        match serde_json::from_slice::<(String, Errand)>(&opening) {
            Ok((key, errand)) if key.as_bytes().ct_eq(self.key.as_bytes()).into() => {
                Ok((socket, errand))
            }
            _ => Err(Rejection::because("it called the node port without this node's key")),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::net::Ipv4Addr;

    use axum::body::{Body, to_bytes};
    use axum::extract::Request;
    use axum::routing::get;

    use super::*;

    fn node() -> NodeAddress {
        let edge = Edge::new(edge::Config::default());
        let port = NodePort::open(&edge, Ipv4Addr::LOCALHOST.into(), 0).unwrap();
        let address = port.address().clone();
        let who =
            async |_: Extension<FromNode>, client: Extension<Client>| client.address.to_string();
        let router = Router::new().route("/who", get(who));
        tokio::spawn(port.serve(edge, Arc::default(), router, |_| None));
        address
    }

    async fn who(node: &NodeAddress) -> std::io::Result<String> {
        let client = Client { address: [192, 0, 2, 1].into(), ..Client::LOCAL };
        let answer = node.ask(client, Request::get("/who").body(Body::empty()).unwrap()).await?;
        Ok(to_bytes(answer.into_body(), 100).await.unwrap().escape_ascii().to_string())
    }

    #[tokio::test]
    async fn a_call_needs_the_nodes_key_and_trusts_only_its_certificate() {
        let (node, other) = (node(), node());
        assert_eq!(who(&node).await.unwrap(), "192.0.2.1");

        assert!(who(&NodeAddress { key: other.key.clone(), ..node.clone() }).await.is_err());
        let at_an_impostor = who(&NodeAddress { address: other.address, ..node }).await;
        assert!(at_an_impostor.unwrap_err().to_string().contains("certificate"));
    }

    #[tokio::test]
    async fn the_right_key_in_clear_opens_nothing() {
        let node = node();
        let opening = serde_json::to_string(&(&node.key, Errand::HasDatabase)).unwrap();
        let mut socket = TcpStream::connect(node.address).await.unwrap();
        socket.write_all(format!("{opening:OPENING_BYTES$}").as_bytes()).await.unwrap();

        const TLS_ALERT: u8 = 21;
        assert_eq!(socket.read_u8().await.unwrap(), TLS_ALERT);
    }
}
