//! Connections that we open: to outside masters, and for bots that visit other servers.

mod address;
mod channel;

use std::io;
use std::net::{IpAddr, SocketAddr};
use std::time::Duration;

use axum::body::Body;
use bv2_wire::framing::{Link, Pace};
use hyper::upgrade::Parts;
use hyper::{Request, StatusCode, header};
use hyper_util::rt::TokioIo;
use tokio::net::{TcpSocket, TcpStream};
use tokio::time::timeout;
use tungstenite::handshake::client::generate_key;

pub use self::address::{Address, AddressError, GameAddress, HostName, MasterAddress};
pub(crate) use self::channel::Channel;
pub use self::channel::ChannelError;
use crate::socket::Socket;

const CONNECT_TIME: Duration = Duration::from_secs(10);

/// Why a connection to somebody else's server failed.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each variant's message describes it")]
pub enum DialError {
    #[error("{0}")]
    Lookup(String),
    #[error("it did not answer in time")]
    TooSlow,
    #[error("it answered {0} instead of opening a WebSocket")]
    NoUpgrade(StatusCode),
    #[error(transparent)]
    Request(#[from] hyper::http::Error),
    #[error(transparent)]
    Http(#[from] hyper::Error),
    #[error(transparent)]
    Channel(#[from] ChannelError),
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl<const PORT: u16> Address<PORT> {
    /// `bind` is the address of ours to come from.
    pub(crate) async fn dial(&self, bind: Option<IpAddr>) -> Result<Channel, DialError> {
        timeout(CONNECT_TIME, self.connect(bind)).await.map_err(|_| DialError::TooSlow)?
    }

    async fn connect(&self, bind: Option<IpAddr>) -> Result<Channel, DialError> {
        // A master lists the address that we come from: IPv4, and one that the session is on.
        let address = self.host.ipv4().await.map_err(DialError::Lookup)?;
        let socket = TcpSocket::new_v4()?;
        if let Some(ours @ IpAddr::V4(_)) = bind {
            socket.bind(SocketAddr::new(ours, 0))?;
        }
        let stream = socket.connect((address, self.port).into()).await?;
        stream.set_nodelay(true)?;
        match &self.websocket_path {
            Some(path) => self.upgrade(stream, path).await,
            None => Ok(Channel::new(
                Socket::Plain(stream),
                Link::babonet_client(Pace::AtOnce),
                Vec::new(),
            )),
        }
    }

    async fn upgrade(&self, stream: TcpStream, path: &str) -> Result<Channel, DialError> {
        let request = Request::get(path)
            .header(header::HOST, format!("{}:{}", self.host, self.port))
            .header(header::CONNECTION, "Upgrade")
            .header(header::UPGRADE, "websocket")
            .header(header::SEC_WEBSOCKET_VERSION, "13")
            .header(header::SEC_WEBSOCKET_KEY, generate_key())
            .body(Body::empty())?;
        let (mut sender, connection) =
            hyper::client::conn::http1::handshake(TokioIo::new(stream)).await?;
        let exchange = async {
            let response = sender.send_request(request).await?;
            match response.status() {
                StatusCode::SWITCHING_PROTOCOLS => Ok(hyper::upgrade::on(response).await?),
                status => Err(DialError::NoUpgrade(status)),
            }
        };
        let (upgraded, ()) =
            tokio::try_join!(exchange, async { Ok(connection.with_upgrades().await?) })?;
        let Parts { io, read_buf, .. } =
            upgraded.downcast::<TokioIo<TcpStream>>().expect("hyper returns what it was given");
        Ok(Channel::new(
            Socket::Plain(io.into_inner()),
            Link::websocket_client(),
            read_buf.to_vec(),
        ))
    }
}
