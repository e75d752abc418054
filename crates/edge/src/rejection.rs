//! Why a connection ended early, in words for the log.

use std::error::Error;
use std::io;

use crate::admission::NoRoom;

/// Why a connection ended before it was done.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each variant's message describes it")]
pub enum Rejection {
    #[error("it left without a word")]
    Left,
    #[error("it speaks TLS, and no certificate is configured")]
    NoCertificate,
    #[error("its TLS handshake failed: {0}")]
    Tls(io::Error),
    #[error(transparent)]
    NoRoom(#[from] NoRoom),
    #[error("it did not finish its handshake in time")]
    TooSlow(#[from] tokio::time::error::Elapsed),
    #[error("bad HTTP: {0}{cause}", cause = cause(.0))]
    Http(#[from] hyper::Error),
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("{0}")]
    ByProtocol(Box<dyn Error + Send + Sync>),
}

impl Rejection {
    /// Wraps a reason that only the connection's own protocol knows.
    pub fn because(reason: impl Into<Box<dyn Error + Send + Sync>>) -> Self {
        Self::ByProtocol(reason.into())
    }
}

/// hyper keeps the telling part of an error in its source.
fn cause(error: &dyn Error) -> String {
    error.source().map(|cause| format!(": {cause}")).unwrap_or_default()
}
