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
mod host;
pub mod list;
mod negotiation;
pub mod packets;

use std::net::{Ipv4Addr, SocketAddr, SocketAddrV4, UdpSocket};
use std::time::Duration;

use anyhow::{Context, Result};
pub use browser::{Browser, legacy_list};
pub use host::{Host, OldHost};
pub use negotiation::negotiate;

/// The key of `gmtest`, GameSpy's own game for tests.
pub const KEY: &str = "HA6zkS";
/// Only a failing test waits this long.
pub const PATIENCE: Duration = Duration::from_secs(20);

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
