//! How a call can fail, and how the start can.

use std::io;
use std::time::Duration;

use identity::{Busy, TooMany};
use lobby_core::{Kind, Refusal};

/// The outcome of a call.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a call failed. Whatever the cause, the caller gets a refusal that is fit to show to a player.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct Error(#[from] pub Refusal);

/// Why [`Service::start`](crate::Service::start) failed.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each variant's message says what it means")]
pub enum StartError {
    #[error("cannot open UDP port {0}: {1}")]
    NatPort(u16, io::Error),
    #[error(transparent)]
    Store(#[from] JournalError),
}

/// Why a node cannot load or follow a title's shared state.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each variant's message says what it means")]
pub enum JournalError {
    #[error(transparent)]
    Store(#[from] store::Error),
    #[error("another node has written what this version of rejoin cannot read: {0}")]
    Unreadable(#[from] serde_json::Error),
}

impl From<store::Error> for Error {
    fn from(error: store::Error) -> Self {
        Self(match error {
            store::Error::NotFound => {
                Kind::NotFound.because("not_found", "there is no such profile or match")
            }
            store::Error::Stale => Kind::Conflict.because("stale", error),
            _ => {
                tracing::error!("lobby: {error}");
                Kind::NoDatabase.because("database", "the service's database failed; try again")
            }
        })
    }
}

impl From<Busy> for Error {
    fn from(busy: Busy) -> Self {
        Self(Kind::TooFast(Duration::from_secs(5)).because("rate_limited", busy))
    }
}

impl From<TooMany> for Error {
    fn from(limit: TooMany) -> Self {
        Self(Kind::TooFast(limit.wait).because("rate_limited", limit))
    }
}

pub(crate) fn no_database(detail: &str) -> Error {
    Error(Kind::NoDatabase.because("database", format!("the database is not answering{detail}")))
}
