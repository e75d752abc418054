use std::fmt::Display;
use std::time::Duration;

/// What the rules answer: it was done, or it was refused.
pub type Result<T, E = Refusal> = std::result::Result<T, E>;

/// Why a request was not carried out.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Refusal {
    /// Decides the HTTP status.
    pub kind: Kind,
    /// A word for programs, such as `lobby_full`.
    pub code: &'static str,
    /// The cause, for a person.
    pub message: String,
}

/// The classes of refusal, one for each HTTP status.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// 400: the request is wrong in itself.
    Invalid,
    /// 401: there is no such session, or the password is wrong.
    SignedOut,
    /// 403: not for this player.
    Forbidden,
    /// 404: what it names does not exist.
    NotFound,
    /// 409: not as things stand.
    Conflict,
    /// With the time to wait.
    TooFast(Duration),
    /// 503: the service is full, or its database is away.
    Unavailable,
}

impl Kind {
    /// A refusal of this kind.
    pub fn because(self, code: &'static str, message: impl Display) -> Refusal {
        Refusal { kind: self, code, message: message.to_string() }
    }
}
