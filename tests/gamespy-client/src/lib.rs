//! A GameSpy game's side of the protocols, for tests and benchmarks. It shares only the ciphers with
//! the server, and the SDK's vectors pin those. It fails on whatever would break the SDK.
//!
//! ```
//! use gamespy_client::{Report, packets};
//!
//! let report = Report::of("gmtest").with("hostname", "Park");
//! assert!(packets::heartbeat(*b"INST", &report).starts_with(b"\x03INSTgamename\0gmtest\0hostname\0Park\0\0"));
//! ```

mod browser;
pub mod chat;
mod host;
pub mod list;
mod negotiation;
pub mod packets;
pub mod presence;
pub mod rehearsal;
mod stats;

use std::io::Read;
use std::net::{Ipv4Addr, SocketAddr, SocketAddrV4, TcpStream, UdpSocket};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
pub use browser::{Browser, legacy_list};
pub use chat::Chat;
pub use host::{Host, OldHost};
pub use negotiation::negotiate;
pub use presence::{Account, Presence};
use socket2::{Domain, Socket, Type};
pub use stats::Stats;

/// The key of `gmtest`, GameSpy's own game for tests.
pub const KEY: &str = "HA6zkS";
/// Only a failing test waits this long.
pub const PATIENCE: Duration = Duration::from_secs(20);

/// Where a game is, and where it finds the server.
#[derive(Debug, Clone, Copy)]
pub struct Way {
    /// The game's own address, which may be unspecified.
    pub from: Ipv4Addr,
    /// The server's address.
    pub to: Ipv4Addr,
}

impl From<Ipv4Addr> for Way {
    fn from(to: Ipv4Addr) -> Self {
        Self { from: Ipv4Addr::UNSPECIFIED, to }
    }
}

impl Way {
    /// Opens a connection, whose reads give up in the end.
    pub fn connect(self, port: u16) -> Result<TcpStream> {
        let socket = Socket::new(Domain::IPV4, Type::STREAM, None)?;
        if !self.from.is_unspecified() {
            socket.bind(&SocketAddrV4::new(self.from, 0).into())?;
        }
        socket.connect(&SocketAddrV4::new(self.to, port).into())?;
        socket.set_read_timeout(Some(PATIENCE))?;
        socket.set_tcp_nodelay(true)?;
        Ok(socket.into())
    }
}

/// Returns what one read gives. It fails once the server has closed the connection.
fn read_some(mut stream: &TcpStream) -> Result<Vec<u8>> {
    let mut buffer = [0; 8192];
    let length = stream.read(&mut buffer)?;
    ensure!(length > 0, "the connection is closed");
    Ok(buffer[..length].into())
}

/// Takes all that comes before the first `end`, as the SDK does.
fn cut_at(unread: &mut Vec<u8>, end: &[u8]) -> Option<Vec<u8>> {
    let length = unread.windows(end.len()).position(|it| it == end)?;
    Some(unread.drain(..length + end.len()).take(length).collect())
}

/// Finds a value as the SDK does: by searching the text for its name between two `mark`s.
pub fn value<'a>(message: &'a str, mark: char, name: &str) -> Option<&'a str> {
    message.split_once(&format!("{mark}{name}{mark}"))?.1.split(mark).next()
}

/// What a host says about itself.
#[derive(Debug, Clone, Default)]
pub struct Report {
    /// Its own keys, in order.
    pub keys: Vec<(String, String)>,
    /// Its players' names. Each has a score of ten times their number.
    pub players: Vec<String>,
}

impl Report {
    /// Begins the report of a host of this game.
    pub fn of(game: &str) -> Self {
        Self::default().with("gamename", game)
    }

    /// Adds a key, or changes it.
    pub fn with(mut self, name: &str, value: impl ToString) -> Self {
        match self.keys.iter_mut().find(|(known, _)| known == name) {
            Some((_, known)) => *known = value.to_string(),
            None => self.keys.push((name.into(), value.to_string())),
        }
        self
    }

    /// Sets the players, and their number.
    pub fn with_players(self, names: &[&str]) -> Self {
        Self {
            players: names.iter().map(|&name| name.into()).collect(),
            ..self.with("numplayers", names.len())
        }
    }
}

/// Opens a UDP socket on a free port, whose reads give up in the end.
pub fn socket(address: Ipv4Addr) -> Result<UdpSocket> {
    let socket = UdpSocket::bind((address, 0))?;
    socket.set_read_timeout(Some(PATIENCE))?;
    Ok(socket)
}

/// Returns the next datagram, and its sender.
pub fn receive(socket: &UdpSocket) -> Result<(Vec<u8>, SocketAddrV4)> {
    let mut buffer = [0; 2048];
    let (length, from) = socket.recv_from(&mut buffer).context("no datagram came")?;
    Ok((buffer[..length].into(), ipv4(from)?))
}

/// Returns the address as GameSpy's protocols know it.
pub fn ipv4(address: SocketAddr) -> Result<SocketAddrV4> {
    match address {
        SocketAddr::V4(address) => Ok(address),
        SocketAddr::V6(_) => anyhow::bail!("{address} is not IPv4"),
    }
}
