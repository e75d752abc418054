//! What can go wrong, in words that a player can be shown.

use crate::PeerId;

/// Why a call failed or a connection ended. Each message is a whole sentence.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each variant's message says what it is")]
pub enum Error {
    #[error("No address was given.")]
    NoAddress,
    #[error("That is not a server's address: {0}.")]
    BadAddress(&'static str),
    #[error("There is no network here; only a game that you host can be joined.")]
    Offline,
    #[error("The name {0} could not be found.")]
    UnknownHost(String),
    #[error("No server is running at that address.")]
    Refused,
    #[error("The server has no such game. It may have been stopped or deleted.")]
    NoSuchGame,
    #[error("The server did not answer in time.")]
    TimedOut,
    #[error("A secure connection could not be made: {0}.")]
    Insecure(String),
    #[error("The server turned the connection down: {0}.")]
    Rejected(String),
    #[error("The other side closed the connection.")]
    Closed,
    #[error("The other side sent something that is not this game's: {0}.")]
    Garbled(String),
    #[error("The connection is too slow to keep up with the game.")]
    TooSlow,
    #[error("The network failed: {0}.")]
    Network(String),
    #[error("Port {port} cannot be used: {reason}.")]
    Port { port: u16, reason: String },
    #[error("A packet of {size} bytes is over the limit of {limit}.")]
    Oversized { size: usize, limit: usize },
    #[error("That connection does not exist, or has ended.")]
    Unknown,
    #[error("That peer is already open.")]
    AlreadyOpen(PeerId),
    #[error("Too many connections are open.")]
    TooMany,
}

impl Error {
    /// Returns what it means that a request for a WebSocket got this HTTP status.
    pub fn for_status(status: u16) -> Self {
        match status {
            404 => Self::NoSuchGame,
            429 => Self::Rejected("too many connections come from your address".into()),
            502..=504 => Self::Rejected("it is not ready for players".into()),
            _ => Self::Rejected(format!("it answered with HTTP status {status}")),
        }
    }
}
