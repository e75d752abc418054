//! Why a game could not begin or go on, in words for the player.

use bv2_babonet::Error;
use bv2_wire::GAME_VERSION;

/// What ended a visit. The message goes under its [`heading`](Failure::heading).
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each variant's message says what it is")]
pub enum Failure {
    #[error("{0}")]
    CannotHost(String),
    #[error("{0}")]
    Unreachable(Error),
    #[error("The server hung up at once. Either the game is full, or you are banned from it.")]
    TurnedAway,
    #[error("This game needs a password.")]
    WrongPassword,
    #[error(
        "The server runs version {} of Babo Violent 2, and this client plays {}.",
        version(*.0),
        version(GAME_VERSION)
    )]
    WrongVersion(u32),
    #[error("The game cannot be played, because {0}.")]
    BadMap(String),
    #[error("The server closed the connection. You were kicked or banned, or the game has ended.")]
    Dropped,
    #[error("The server has stopped answering.")]
    Silent,
    #[error("{0}")]
    Lost(Error),
}

/// Spells a version out, so that 21100 is 2.11.00.
fn version(number: u32) -> String {
    format!("{}.{:02}.{:02}", number / 10_000, number / 100 % 100, number % 100)
}

impl Failure {
    pub(super) fn cannot_host(why: impl ToString) -> Self {
        Self::CannotHost(super::names::sentence(&why.to_string()))
    }

    /// Returns the title of the dialog that shows it.
    pub fn heading(&self) -> &'static str {
        match self {
            Self::CannotHost(_) => "Cannot host the game",
            Self::Unreachable(_) => "Cannot connect",
            Self::TurnedAway => "No room for you",
            Self::WrongPassword => "Password",
            Self::WrongVersion(_) => "Another version",
            Self::BadMap(_) => "Damaged map",
            Self::Dropped => "Disconnected",
            Self::Silent | Self::Lost(_) => "Connection lost",
        }
    }
}
