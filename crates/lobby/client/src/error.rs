//! Why a request failed, or the player was signed out.

/// Why a request failed. Each message is fit to show the player.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message says what it means")]
pub enum Error {
    /// The request broke a limit of the library, and was not queued.
    #[error("{0}")]
    Invalid(&'static str),
    #[error("too many requests are waiting; pump, and try again")]
    QueueFull,
    #[error("not signed in")]
    SignedOut,
    #[error("already signed in; sign out first")]
    AlreadySignedIn,
    /// The service said no. `code` is a word for programs, such as `lobby_full`.
    #[error("{message}")]
    Refused { status: u16, code: String, message: String },
    /// The service did not answer. With `maybe_delivered`, the service may have acted on the
    /// request all the same.
    #[error("cannot reach the service: {cause}")]
    Unreachable { cause: String, maybe_delivered: bool },
    #[error("the answer is not a lobby service's: {0}")]
    BadReply(String),
    #[error("hosting and joining need the game's socket; attach it first")]
    NoSocket,
    #[error("the service does not answer the game's socket; a firewall may be blocking UDP")]
    UdpBlocked,
    #[error("the host did not answer, directly or through the relay")]
    NoPath,
    #[error("the join was abandoned")]
    Cancelled,
    #[error("cannot start a worker thread: {0}")]
    NoThread(String),
    /// The URL is `http://` to a public address, so the request with its password was not sent.
    #[error(
        "a password is not sent in clear to a public address; use the service's https:// URL, or \
         play as a guest"
    )]
    PlainPassword,
}

impl Error {
    pub(crate) fn is_unauthorized(&self) -> bool {
        matches!(self, Self::Refused { status: 401, .. })
    }

    /// Returns whether the same request could succeed a little later.
    pub(crate) fn may_pass(&self) -> bool {
        !matches!(self, Self::Refused { status, .. } if *status < 500 && *status != 429)
    }
}
