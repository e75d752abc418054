//! The ways to a game.

use std::io::{Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::sync::Arc;

use anyhow::{Result, ensure};
use bench_rig::Recipe;
use bv2_wire::framing::{Link, Pace};
use rustls::{ClientConfig, ClientConnection, RootCertStore, StreamOwned};

const NAME: &str = "play.rejoin.test";
const UPGRADE: &str = "GET / HTTP/1.1\r\nHost: localhost\r\nConnection: Upgrade\r\n\
    Upgrade: websocket\r\nSec-WebSocket-Version: 13\r\n\
    Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n";

pub(crate) trait Stream: Read + Write + Send + std::fmt::Debug {}

impl<S: Read + Write + Send + std::fmt::Debug> Stream for S {}

/// How a player reaches a game.
#[derive(Debug, Clone)]
pub enum Transport {
    /// As the original client does.
    BaboNet,
    /// As a browser does.
    WebSocket,
    /// The same over TLS.
    Tls(Arc<ClientConfig>),
    /// To the floor program: WebSocket frames with no handshake, whose answers mean nothing.
    Floor,
}

impl Transport {
    /// Gives a server a new certificate, and returns the transport that trusts it.
    pub fn tls_for(recipe: &mut Recipe) -> Result<Self> {
        let made = rcgen::generate_simple_self_signed([NAME.into()])?;
        recipe.add_file("--tls-cert", "cert.pem", made.cert.pem());
        recipe.add_file("--tls-key", "key.pem", made.signing_key.serialize_pem());
        let mut roots = RootCertStore::empty();
        roots.add(made.cert.der().clone())?;
        let config = ClientConfig::builder_with_provider(tls::provider())
            .with_safe_default_protocol_versions()?;
        Ok(Self::Tls(config.with_root_certificates(roots).with_no_client_auth().into()))
    }

    /// Does the handshakes on a blocking socket.
    pub(crate) fn open(&self, socket: TcpStream) -> Result<(Box<dyn Stream>, Link)> {
        let game = socket.peer_addr()?;
        let mut stream: Box<dyn Stream> = match self {
            Self::BaboNet => return Ok((Box::new(socket), Link::babonet_client(Pace::AtOnce))),
            Self::Floor => return Ok((Box::new(socket), Link::websocket_client())),
            Self::WebSocket => Box::new(socket),
            Self::Tls(config) => {
                let session = ClientConnection::new(Arc::clone(config), NAME.try_into()?)?;
                Box::new(StreamOwned::new(session, socket))
            }
        };
        upgrade(&mut *stream, game)?;
        Ok((stream, Link::websocket_client()))
    }
}

fn upgrade(stream: &mut dyn Stream, game: SocketAddr) -> Result<()> {
    stream.write_all(UPGRADE.as_bytes())?;
    // A byte at a time, since the game's first messages follow at once.
    let (mut head, mut byte) = (Vec::new(), [0]);
    while !head.ends_with(b"\r\n\r\n") {
        stream.read_exact(&mut byte)?;
        head.extend(byte);
    }
    ensure!(head.starts_with(b"HTTP/1.1 101"), "{game} answered {}", head.escape_ascii());
    Ok(())
}
