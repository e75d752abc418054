//! Why a game could not begin or go on, in words for the player.

use bv2_babonet::Error;
use bv2_wire::{Cause, GAME_VERSION};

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
    /// A rejoin server has said why it hangs up. Any server that hangs up on a password counts as
    /// having said that it is wrong.
    #[error("{}", farewell(*.0, .1))]
    Told(Cause, String),
    #[error("The server has stopped answering.")]
    Silent,
    #[error("{0}")]
    Lost(Error),
}

/// Spells a version out, so that 21100 is 2.11.00.
fn version(number: u32) -> String {
    format!("{}.{:02}.{:02}", number / 10_000, number / 100 % 100, number % 100)
}

fn farewell(cause: Cause, reason: &str) -> String {
    let words = match cause {
        Cause::Restarting => "The game is restarting.",
        Cause::Stopped => "The game has been stopped.",
        Cause::Full => "The game is full. Try again when somebody has left.",
        Cause::Kicked => "You were kicked from the game.",
        Cause::Banned => "You are banned from the game.",
        Cause::WrongPassword => "This game needs a password.",
        Cause::TooManyGuesses => {
            "Too many wrong passwords have come from your address. Wait a little, and try again."
        }
        Cause::TimedOut => return "The server did not hear from you for too long.".to_owned(),
        Cause::Dropped => return format!("The server dropped you, because your game {reason}."),
    };
    if reason.is_empty() { words.to_owned() } else { format!("{words}\nReason: {reason}") }
}

impl Failure {
    /// Returns whether it is worth coming back unasked. A rejoin server says why it sends a player
    /// away, so if it is gone without a word, it or the network has failed.
    pub(super) fn is_passing(&self, is_rejoins: bool) -> bool {
        matches!(self, Self::Told(Cause::Restarting | Cause::TimedOut, _))
            || is_rejoins
                && matches!(self, Self::Silent | Self::Lost(Error::Closed | Error::Network(_)))
    }

    /// Returns whether this is how a server answers that is not back yet.
    pub(super) fn is_absence(&self) -> bool {
        self.is_passing(true) || matches!(self, Self::Unreachable(_) | Self::TurnedAway)
    }

    pub(super) fn cannot_host(why: impl ToString) -> Self {
        Self::CannotHost(super::names::sentence(&why.to_string()))
    }

    /// Returns the title of the dialog that shows it.
    pub fn heading(&self) -> &'static str {
        match self {
            Self::CannotHost(_) => "Cannot host the game",
            Self::Unreachable(Error::NoSuchGame) => "No such game",
            Self::Unreachable(_) => "Cannot connect",
            Self::TurnedAway | Self::Told(Cause::Full, _) => "No room for you",
            Self::Told(Cause::WrongPassword | Cause::TooManyGuesses, _) => "Password",
            Self::Told(Cause::Restarting, _) => "Back in a moment",
            Self::Told(Cause::Stopped, _) => "The game is over",
            Self::Told(Cause::Kicked, _) => "Kicked",
            Self::Told(Cause::Banned, _) => "Banned",
            Self::WrongVersion(_) => "Another version",
            Self::BadMap(_) => "Damaged map",
            Self::Dropped | Self::Told(Cause::Dropped, _) => "Disconnected",
            Self::Silent | Self::Lost(_) | Self::Told(Cause::TimedOut, _) => "Connection lost",
        }
    }
}
