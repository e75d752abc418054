use std::fmt::Display;
use std::time::Duration;

/// The outcome of a request, which is either carried out or refused.
pub type Result<T, E = Refusal> = std::result::Result<T, E>;

/// Why a request was not carried out.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Refusal {
    /// What sort of thing went wrong.
    pub kind: Kind,
    /// A word for programs, such as `lobby_full`.
    pub code: &'static str,
    /// The cause, for a person.
    pub message: String,
}

/// What sort of thing went wrong. Each wire has its own way to say it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// The request is wrong in itself.
    Invalid,
    /// The caller is not signed in, or gave a wrong password to sign in.
    SignedOut,
    /// This player may not do that.
    Forbidden,
    /// The request names something that does not exist.
    NotFound,
    /// The request does not fit the way that things stand now.
    Conflict,
    /// The caller is over a rate limit, and should wait this long.
    TooFast(Duration),
    /// The service or its relay has no room.
    Full,
    /// The database does not take the change.
    NoDatabase,
    /// This node is about to stop, so another should take the request.
    Draining,
    /// This node has lost touch with its cluster, so the player should connect to another.
    CutOff,
    /// The service has hit a bug of its own.
    Bug,
}

impl Kind {
    /// Makes a refusal of this kind.
    pub fn because(self, code: &'static str, message: impl Display) -> Refusal {
        Refusal { kind: self, code, message: message.to_string() }
    }

    /// Fails with a refusal of this kind, as any error that can hold one.
    pub fn refuse<T, E: From<Refusal>>(
        self,
        code: &'static str,
        why: impl Display,
    ) -> Result<T, E> {
        Err(self.because(code, why).into())
    }
}
