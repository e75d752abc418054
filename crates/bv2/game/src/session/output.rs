//! What a session tells its driver.

use std::fmt;
use std::net::IpAddr;

use bv2_map::MapName;
use bv2_wire::{GameType, ServerMessage, Slot, SlotSet, Text, Weapon};

use super::{CommandError, Issuer, Scoreboard, demo};
use crate::command::{HostCommand, ParseError};

#[derive(Debug, Clone, PartialEq)]
pub enum Output {
    Send {
        to: SlotSet,
        message: ServerMessage,
    },
    /// Flush the connection and close it. Its slot is already free.
    Close {
        slot: Slot,
        reason: Dismissal,
    },
    Event(Event),
    Demo(demo::Piece),
    /// A command for the driver. It answers an in-game admin with [`super::Session::tell_admin`].
    Request {
        issuer: Issuer,
        command: Box<HostCommand>,
    },
}

/// Why a connection got no slot.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("all {0} slots are taken")]
    Full(u8),
}

/// Why a session ended a connection. The protocol has no way to tell the player.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum Dismissal {
    #[error("wrong password")]
    WrongPassword,
    #[error("did not finish joining within 30 s")]
    JoinTimeout,
    #[error("did not answer the client check within 10 s")]
    HashTimeout,
    #[error("did not answer a ping within 10 s")]
    PingTimeout,
    #[error("asked to spawn with a weapon that does not exist")]
    InvalidWeapon,
    #[error("moved faster than the game allows, or ran a fast clock")]
    Speeding,
    #[error("raised the camera without a sniper rifle")]
    RaisedCamera,
    #[error("kicked")]
    Kicked,
    #[error("banned")]
    Banned,
}

/// Why a message was dropped.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum Violation {
    #[error("the slot is empty")]
    NotSeated,
    #[error("it came before the password")]
    NotAdmitted,
    #[error("it claims to be from slot {claimed}")]
    Impersonation { claimed: Slot },
    #[error("{0} came too often")]
    TooOften(&'static str),
    #[error("{0} was not due")]
    NotDue(&'static str),
    #[error("no honest client sends {0}")]
    Impossible(&'static str),
    #[error("{0:?} is not a map of this server")]
    UnknownMap(String),
    #[error("wrong admin name or password")]
    WrongLogin,
    #[error("a console command came without an admin login")]
    NotAdmin,
    #[error("a vote was refused: {0}")]
    VoteRefused(String),
}

/// Something worth a line in the log. None holds a secret.
#[derive(Debug, Clone, PartialEq)]
pub enum Event {
    /// `address` is `None` for a bot.
    Joined {
        slot: Slot,
        name: Text,
        address: Option<IpAddr>,
    },
    Left {
        slot: Slot,
        name: Text,
        reason: Option<Dismissal>,
    },
    Renamed {
        slot: Slot,
        name: Text,
    },
    Said {
        slot: Slot,
        line: Text,
        to_team: bool,
    },
    /// The console spoke to everybody.
    Announced {
        line: Text,
    },
    /// Only with `sv_showKills`.
    Killed {
        killer: Text,
        victim: Text,
        weapon: Weapon,
    },
    Benched {
        name: Text,
        why: &'static str,
    },
    GameStarted {
        map: MapName,
        game_type: GameType,
    },
    GameOver(Box<Scoreboard>),
    AdminLoggedIn {
        slot: Slot,
        name: Text,
    },
    /// `command` is a summary, without any secret that was typed.
    AdminCommand {
        name: Text,
        command: String,
    },
    VoteEnded {
        command: Text,
        passed: bool,
    },
    CommandFailed(CommandError),
}

impl From<ParseError> for Violation {
    fn from(error: ParseError) -> Self {
        Self::VoteRefused(error.to_string())
    }
}

impl fmt::Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Joined { slot, name, address: Some(address) } => {
                write!(f, "{name} joined in slot {slot} from {address}")
            }
            Self::Joined { slot, name, address: None } => {
                write!(f, "the bot {name} joined in slot {slot}")
            }
            Self::Left { name, reason: Some(reason), .. } => {
                write!(f, "{name} was dropped: {reason}")
            }
            Self::Left { name, reason: None, .. } => write!(f, "{name} left"),
            Self::Renamed { slot, name } => write!(f, "slot {slot} is now called {name}"),
            Self::Said { slot, line, .. } => write!(f, "chat from slot {slot}: {line}"),
            Self::Announced { line } => write!(f, "{line}"),
            Self::Killed { killer, victim, weapon } => {
                write!(f, "{killer} killed {victim} ({weapon:?})")
            }
            Self::Benched { name, why } => write!(f, "{name} was made a spectator: {why}"),
            Self::GameStarted { map, game_type } => {
                write!(f, "{} starts on {map}", game_type.label())
            }
            Self::GameOver(board) => {
                write!(f, "{} on {} is over", board.game_type.label(), board.map)
            }
            Self::AdminLoggedIn { name, .. } => write!(f, "{name} logged in as admin"),
            Self::AdminCommand { name, command } => write!(f, "admin {name} ran: {command}"),
            Self::VoteEnded { command, passed: true } => write!(f, "a vote passed: {command}"),
            Self::VoteEnded { command, passed: false } => write!(f, "a vote failed: {command}"),
            Self::CommandFailed(error) => write!(f, "a command failed: {error}"),
        }
    }
}
