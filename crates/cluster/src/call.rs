//! Calling another node.
//!
//! A call is TLS to the certificate that the called node has published. It opens with one line of
//! JSON, padded to a fixed length: that node's key, which proves that the caller can read the
//! database, and an [`Errand`].

use std::net::{IpAddr, SocketAddr};
use std::time::Duration;
use std::{fmt, io};

use axum::body::Body;
use axum::extract::Request;
use axum::response::Response;
use edge::Client;
use hyper_util::rt::TokioIo;
use serde::{Deserialize, Serialize};
use tls::{ClientStream, PinnedCertificate};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::time::timeout;

pub(crate) const OPENING_BYTES: usize = 256;
const TIME_TO_CONNECT: Duration = Duration::from_secs(2);
const TIME_TO_ANSWER: Duration = Duration::from_secs(15);

/// What a caller wants.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum Errand {
    /// WebSocket frames follow. The upgrade is done.
    Play { session: String, player: IpAddr },
    /// HTTP follows.
    Ask { client: IpAddr, secure: bool },
    /// The answer is one byte.
    HasDatabase,
}

/// An extension of each request that has come from another node.
#[derive(Clone, Copy, Debug)]
pub struct FromNode;

/// How to reach a node's port. It holds the port's key, so it stays among the nodes.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct NodeAddress {
    /// Where other nodes dial it.
    pub address: SocketAddr,
    pub(crate) key: String,
    /// A node without one cannot be called, but its sessions must still count as held.
    #[serde(default)]
    pub(crate) certificate: PinnedCertificate,
}

impl NodeAddress {
    /// Has that node answer a request of `client`'s. The answer's body is streamed.
    pub async fn ask(&self, client: Client, request: Request) -> io::Result<Response> {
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

    /// Asks whether that node has been renewing its lease for a while.
    pub(crate) async fn has_database(&self) -> io::Result<bool> {
        Ok(self.call(Errand::HasDatabase).await?.read_u8().await? == 1)
    }

    /// The stream is boxed, or every future that might call would be as large as rustls's state.
    pub(crate) async fn call(&self, errand: Errand) -> io::Result<Box<ClientStream>> {
        let opening = serde_json::to_string(&(&self.key, errand))?;
        let open = Box::pin(async {
            let socket = TcpStream::connect(self.address).await?;
            socket.set_nodelay(true)?;
            let mut stream = Box::new(self.certificate.connect(socket).await?);
            stream.write_all(format!("{opening:OPENING_BYTES$}").as_bytes()).await?;
            stream.flush().await.map(|()| stream)
        });
        timeout(TIME_TO_CONNECT, open).await?
    }
}

impl fmt::Debug for NodeAddress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.address.fmt(f)
    }
}
