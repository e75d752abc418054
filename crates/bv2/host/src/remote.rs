//! Connections that we open: to outside masters, and for bots that visit other servers.

mod address;
mod channel;

use std::io;
use std::net::{IpAddr, SocketAddr};
use std::time::Duration;

use bv2_wire::framing::{Link, Pace};
use edge::Socket;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpSocket, TcpStream};
use tokio::time::timeout;
use tungstenite::client::IntoClientRequest;
use tungstenite::handshake::client::{Response, generate_request};
use tungstenite::handshake::machine::TryParse;
use tungstenite::http::StatusCode;

pub use self::address::{Address, AddressError, GameAddress, MasterAddress};
pub(crate) use self::channel::Channel;
pub use self::channel::ChannelError;

const MAX_ANSWER_BYTES: u64 = 32 * 1024;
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
    Handshake(#[from] tungstenite::Error),
    #[error(transparent)]
    Channel(#[from] ChannelError),
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl<const PORT: u16> Address<PORT> {
    /// Connects to it, from our address `bind` if one is given.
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
            Some(_) => self.upgrade(stream).await,
            None => Ok(Channel::new(
                Socket::Plain(stream),
                Link::babonet_client(Pace::AtOnce),
                Vec::new(),
            )),
        }
    }

    async fn upgrade(&self, mut stream: TcpStream) -> Result<Channel, DialError> {
        let (request, _key) = generate_request(self.to_string().into_client_request()?)?;
        stream.write_all(&request).await?;
        let (mut limited, mut answer) = ((&mut stream).take(MAX_ANSWER_BYTES), Vec::new());
        let (head_bytes, response) = loop {
            if limited.read_buf(&mut answer).await? == 0 {
                return Err(io::Error::from(io::ErrorKind::UnexpectedEof).into());
            }
            if let Some(parsed) = Response::try_parse(&answer)? {
                break parsed;
            }
        };
        if response.status() != StatusCode::SWITCHING_PROTOCOLS {
            return Err(DialError::NoUpgrade(response.status()));
        }
        let early_bytes = answer.split_off(head_bytes);
        Ok(Channel::new(Socket::Plain(stream), Link::websocket_client(), early_bytes))
    }
}
