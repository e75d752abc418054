//! A client's way from an address to an open stream.

use std::io::{self, Read, Write};
use std::net::{SocketAddr, TcpStream, ToSocketAddrs};
use std::sync::Arc;
use std::task::Poll;
use std::time::Instant;

use bv2_wire::framing::{Framing, Greeting, Link, Pace};
use rustls::pki_types::ServerName;
use rustls::{ClientConfig, ClientConnection, StreamOwned};
use rustls_platform_verifier::Verifier;
use tungstenite::handshake::client::generate_key;
use tungstenite::handshake::derive_accept_key;

use super::background::{Job, TIMEOUT};
use super::stream::{Bytes, Stream};
use super::{MAX_HEAD_BYTES, MAX_HEADERS, header, network_error};
use crate::{Address, Error, Socket, State};

#[derive(Debug)]
pub(super) enum Dialling {
    Waiting(Job<Box<Stream>>),
    Open(Box<Stream>),
    Failed(Error),
}

impl Socket for Dialling {
    fn state(&mut self) -> State {
        if let Self::Waiting(job) = self
            && let Poll::Ready(result) = job.result()
        {
            *self = result.map_or_else(Self::Failed, Self::Open);
        }
        match self {
            Self::Waiting(_) => State::Connecting,
            Self::Open(stream) => stream.state(),
            Self::Failed(error) => State::Failed(error.clone()),
        }
    }

    fn send(&mut self, message: &[u8]) {
        if let Self::Open(stream) = self {
            stream.send(message);
        }
    }

    fn receive(&mut self) -> Option<Vec<u8>> {
        if let Self::Open(stream) = self { stream.receive() } else { None }
    }

    fn flush(&mut self) {
        if let Self::Open(stream) = self {
            stream.flush();
        }
    }

    fn queued_bytes(&self) -> usize {
        if let Self::Open(stream) = self { stream.queued_bytes() } else { 0 }
    }
}

/// Opens a stream to the address, and blocks until it is ready.
pub(super) fn dial(
    address: &Address,
    framing: Framing,
    extra_roots: Vec<Vec<u8>>,
) -> Result<Box<Stream>, Error> {
    let deadline = Instant::now() + TIMEOUT;
    let tcp = connect(address, deadline)?;
    let control = tcp.try_clone().map_err(network_error)?;
    tcp.set_nodelay(true).map_err(network_error)?;
    let mut bytes: Box<dyn Bytes> = if address.is_secure() {
        Box::new(StreamOwned::new(tls(address, extra_roots)?, Unvectored(tcp)))
    } else {
        Box::new(tcp)
    };
    let mut handshake = Handshake { bytes: &mut *bytes, control: &control, deadline };
    let link = match framing {
        Framing::WebSocket => handshake.upgrade(address)?,
        Framing::BaboNet => handshake.be_greeted()?,
    };
    control.set_nonblocking(true).map_err(network_error)?;
    Ok(Box::new(Stream::new(bytes, link)))
}

/// Looks a host up, and blocks meanwhile. IPv4 comes first, since the game's own servers listen on
/// nothing else.
pub(super) fn resolve(host: &str, port: u16) -> Result<Vec<SocketAddr>, Error> {
    let found = (host, port).to_socket_addrs().map_err(|_| Error::UnknownHost(host.into()))?;
    let mut found = Vec::from_iter(found);
    found.sort_by_key(SocketAddr::is_ipv6);
    Ok(found)
}

fn connect(address: &Address, deadline: Instant) -> Result<TcpStream, Error> {
    let mut first_failure = None;
    for target in resolve(address.host(), address.port())? {
        // Half of the time is kept for the next address, or for the handshake.
        let patience = deadline.saturating_duration_since(Instant::now()) / 2;
        match TcpStream::connect_timeout(&target, patience) {
            Ok(tcp) => return Ok(tcp),
            Err(error) => first_failure = first_failure.or(Some(network_error(error))),
        }
    }
    Err(first_failure.unwrap_or_else(|| Error::UnknownHost(address.host().into())))
}

fn tls(address: &Address, extra_roots: Vec<Vec<u8>>) -> Result<ClientConnection, Error> {
    let insecure = |error: rustls::Error| Error::Insecure(error.to_string());
    #[allow(deprecated)] // ring lacks post-quantum key exchange, but needs only a C compiler.
    let provider = Arc::new(rustls::crypto::ring::default_provider());
    let roots = extra_roots.into_iter().map(Into::into);
    let verifier = Verifier::new_with_extra_roots(roots, provider.clone()).map_err(insecure)?;
    let config = ClientConfig::builder_with_provider(provider)
        .with_safe_default_protocol_versions()
        .map_err(insecure)?
        .dangerous() // How rustls takes any verifier but its own.
        .with_custom_certificate_verifier(Arc::new(verifier))
        .with_no_client_auth();
    let name = ServerName::try_from(address.host().to_owned())
        .map_err(|_| Error::BadAddress("no certificate can have that name"))?;
    ClientConnection::new(Arc::new(config), name).map_err(insecure)
}

/// A stream that makes only plain writes. rustls prefers vectored writes, which raise SIGPIPE in a
/// C program when the server has gone.
struct Unvectored(TcpStream);

impl Read for Unvectored {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer)
    }
}

impl Write for Unvectored {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

struct Handshake<'a> {
    bytes: &'a mut dyn Bytes,
    control: &'a TcpStream,
    deadline: Instant,
}

impl Handshake<'_> {
    fn arm_timeouts(&self) -> Result<(), Error> {
        let left = self.deadline.saturating_duration_since(Instant::now());
        if left.is_zero() {
            return Err(Error::TimedOut);
        }
        self.control.set_read_timeout(Some(left)).map_err(network_error)?;
        self.control.set_write_timeout(Some(left)).map_err(network_error)
    }

    /// Reads byte by byte, to leave the packets that follow in the socket.
    fn read_until(&mut self, done: impl Fn(&[u8]) -> bool) -> Result<Vec<u8>, Error> {
        let mut read = Vec::new();
        while !done(&read) {
            self.arm_timeouts()?;
            let mut byte = [0];
            self.bytes.read_exact(&mut byte).map_err(network_error)?;
            read.extend(byte);
        }
        Ok(read)
    }

    fn be_greeted(&mut self) -> Result<Link, Error> {
        let greeting = self.read_until(|read| read.len() == Greeting::BYTES)?;
        let mut link = Link::babonet_client(Pace::PerTick);
        link.next_packet(&mut &greeting[..]).map_err(|error| Error::Garbled(error.to_string()))?;
        Ok(link)
    }

    fn upgrade(&mut self, address: &Address) -> Result<Link, Error> {
        let (path, host, key) = (address.path(), address.authority(), generate_key());
        let request = format!(
            "GET {path} HTTP/1.1\r\nHost: {host}\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n\
             Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: {key}\r\n\r\n"
        );
        self.arm_timeouts()?;
        self.bytes.write_all(request.as_bytes()).map_err(network_error)?;
        self.bytes.flush().map_err(network_error)?;

        // An original server greets us instead, and would never end a head.
        let is_http = |read: &[u8]| read.iter().zip(b"HTTP/").all(|(a, b)| a == b);
        let head = self.read_until(|read| {
            read.ends_with(b"\r\n\r\n") || read.len() >= MAX_HEAD_BYTES || !is_http(read)
        })?;
        let mut headers = [httparse::EMPTY_HEADER; MAX_HEADERS];
        let mut response = httparse::Response::new(&mut headers);
        let complete = response.parse(&head).is_ok_and(|status| status.is_complete());
        let accept = derive_accept_key(key.as_bytes());
        let agreed = header(response.headers, "Sec-WebSocket-Accept") == Some(accept.as_bytes());
        match response.code.filter(|_| complete) {
            Some(101) if agreed => Ok(Link::websocket_client()),
            None | Some(101) => Err(Error::Rejected("it does not speak WebSocket".into())),
            Some(code) => Err(Error::for_status(code)),
        }
    }
}
