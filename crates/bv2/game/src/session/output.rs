//! What a session tells its driver.

use std::fmt;
use std::net::IpAddr;

use bv2_map::MapName;
use bv2_wire::{Cause, GameType, NetId, ServerMessage, Slot, SlotSet, Text, Weapon};

use super::{Code, CommandError, Issuer, MatchPlan, PlayerView, Scoreboard, demo};
use crate::command::HostCommand;

/// One thing for the driver to do. Order matters: a slot can change hands after a `Close`.
#[derive(Debug, Clone, PartialEq)]
pub enum Output {
    /// Send one message for any number of connections.
    Send {
        /// Who gets the message. It is never empty.
        to: SlotSet,
        /// The message, which is the same for all of them and so need be encoded only once.
        message: ServerMessage,
    },
    /// Flush the connection and close it. Its slot is already free.
    Close {
        /// The slot that the connection held.
        slot: Slot,
        /// Why it is closed, for the log.
        reason: Dismissal,
    },
    /// News for the log and the history. Ignoring it does the game no harm.
    Event(Event),
    /// A piece of a demo. It comes only while the session records.
    Demo(demo::Piece),
    /// A command for the driver. It answers an in-game admin with [`super::Session::tell_admin`].
    Request {
        /// Who is owed the answer.
        issuer: Issuer,
        /// The command, already checked against what the issuer may do.
        command: Box<HostCommand>,
    },
}

/// Why a connection got no slot.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each variant's message describes it")]
pub enum Refusal {
    #[error("all {0} slots are taken")]
    Full(u8),
}

/// Why a session ended a connection. A player who is kicked or banned has been told so in chat.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each variant's message describes it")]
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

impl Dismissal {
    pub(super) fn cause(self) -> Cause {
        match self {
            Self::WrongPassword => Cause::WrongPassword,
            Self::Kicked => Cause::Kicked,
            Self::Banned => Cause::Banned,
            Self::JoinTimeout | Self::HashTimeout | Self::PingTimeout => Cause::TimedOut,
            Self::InvalidWeapon | Self::Speeding | Self::RaisedCamera => Cause::Dropped,
        }
    }
}

/// Why a message was dropped.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[allow(missing_docs, reason = "each variant's message describes it")]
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

/// Something worth a line in the log. None prints a secret.
#[derive(Debug, Clone, PartialEq)]
pub enum Event {
    /// Somebody got past the password.
    Joined {
        /// Their slot, which is theirs until `Left`.
        slot: Slot,
        /// Their name, or a placeholder if the client has not introduced itself.
        name: Text,
        /// Their address, or `None` for a bot.
        address: Option<IpAddr>,
    },
    /// Somebody who had joined is gone. A connection that never got past the password leaves no event.
    Left {
        /// Their slot, which is free again.
        slot: Slot,
        /// The last name that they went by.
        name: Text,
        /// Why the session dropped them, if it did.
        reason: Option<Dismissal>,
    },
    /// The others were told of a new name. Of several in quick succession, some are left out.
    Renamed {
        /// The player who changed their name.
        slot: Slot,
        /// The new name.
        name: Text,
    },
    /// A player has said `!login`. The driver checks the code, and gives `Command::Identify` or an
    /// [answer](super::Session::answer).
    CodeGiven {
        /// Their connection.
        player: NetId,
        /// What they typed.
        code: Code,
    },
    /// A player has proved who they are.
    SignedIn {
        /// Their slot.
        slot: Slot,
        /// The name that their profile owns.
        name: Text,
    },
    /// A player has said `!report`. The driver [answers](super::Session::answer) them.
    Reported {
        /// The player.
        by: Box<PlayerView>,
        /// What they wrote.
        text: String,
    },
    /// A map of a match that was set up has been played, and this is the match with its winner.
    MatchAdvanced(Box<MatchPlan>),
    /// A match that was set up is over, or was cancelled.
    MatchClosed {
        /// Its id.
        plan: u32,
    },
    /// A chat line was passed on.
    Said {
        /// The player that it really came from.
        slot: Slot,
        /// The line as players saw it, with the sender's name before the words.
        line: Text,
        /// Whether it went to the sender's team alone.
        to_team: bool,
    },
    /// The console spoke to everybody.
    Announced {
        /// The line as players saw it, with `console : ` before it.
        line: Text,
    },
    /// A player was killed. This comes only with `sv_showKills`.
    Killed {
        /// The name of whoever is credited, which may be the victim's own.
        killer: Text,
        /// The name of whoever died.
        victim: Text,
        /// What dealt the last hit.
        weapon: Weapon,
    },
    /// A player was made a spectator for lagging or idling.
    Benched {
        /// The player's name.
        name: Text,
        /// A few words for the log.
        why: &'static str,
    },
    /// Play began anew, after an intermission or a restart, with somebody there.
    GameStarted {
        /// The map that it is played on.
        map: MapName,
        /// The rules that it is played by.
        game_type: GameType,
    },
    /// A game ended or was cut short, and somebody was there or had played in it.
    GameOver(Box<Scoreboard>),
    /// A player gave the right admin name and password.
    AdminLoggedIn {
        /// The connection that may now give commands.
        slot: Slot,
        /// The player's name, not the login's.
        name: Text,
    },
    /// An in-game admin gave a command. It may yet be refused.
    AdminCommand {
        /// The player's name, not the login's.
        name: Text,
        /// A summary, without any secret that was typed.
        command: String,
    },
    /// A vote was decided, ran out of time or lost its target.
    VoteEnded {
        /// As it was called, with the names of its targets added.
        command: Text,
        /// Whether the vote passed. If so, the command runs next.
        passed: bool,
    },
    /// A command of the setup or of a vote was refused, and there is nobody to tell.
    CommandFailed(CommandError),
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
            Self::CodeGiven { player, .. } => write!(f, "connection {player} gave a code"),
            Self::SignedIn { slot, name } => write!(f, "slot {slot} signed in as {name}"),
            Self::Reported { by, .. } => write!(f, "{} made a report", by.name),
            Self::MatchAdvanced(plan) => write!(f, "{plan} goes on to its next map"),
            Self::MatchClosed { .. } => write!(f, "everyday play resumes"),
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
