use std::fmt::Display;
use std::time::Duration;

pub type Result<T, E = Refusal> = std::result::Result<T, E>;

/// Why a request was not carried out.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Refusal {
    pub kind: Kind,
    /// A word for programs, such as `lobby_full`.
    pub code: &'static str,
    pub message: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Invalid,
    SignedOut,
    Forbidden,
    NotFound,
    Conflict,
    /// With the time to wait.
    TooFast(Duration),
    Unavailable,
}

impl Kind {
    pub fn because(self, code: &'static str, message: impl Display) -> Refusal {
        Refusal { kind: self, code, message: message.to_string() }
    }
}
