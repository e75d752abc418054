//! The one command set. Scripts, the console, in-game admins, votes and the admin API all end here.

mod parse;
mod syntax;

use bv2_map::MapName;
use bv2_wire::{Flag, NetId, Primary, Secondary, Slot, Team, Text};
pub use parse::ParseError;
use serde::{Deserialize, Serialize};
pub use syntax::{SYNTAX, Syntax};

use crate::BotFill;
use crate::bans::{Subject, Terms};
use crate::variables::Assignment;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Command {
    Show(Topic),
    Set(Assignment),
    /// Starts a stopped session on this map; in a running one, changes to it.
    Dedicate(MapName),
    AddMap(MapName),
    RemoveMap(MapName),
    /// Replaces the whole rotation.
    SetRotation(Vec<MapName>),
    /// Without a name the rotation chooses.
    ChangeMap(Option<MapName>),
    Say {
        to: Target,
        text: Text,
    },
    Kick(Target),
    Ban {
        target: Target,
        terms: Terms,
    },
    Mute {
        target: Target,
        muted: bool,
    },
    Move {
        target: Target,
        team: Team,
    },
    Nuke(Target),
    Spawn {
        target: Target,
        at: [f32; 2],
        primary: Primary,
        secondary: Secondary,
    },
    /// Counts `flag` as captured by the target.
    AwardCapture {
        flag: Flag,
        target: Target,
    },
    ReturnFlag {
        flag: Flag,
        target: Target,
    },
    AllowVote(String),
    ForbidVotes,
    /// Opens one team, or both.
    OpenTeams(Option<Team>),
    /// Closes both teams and makes everybody a spectator.
    CloseTeams,
    Bots(BotFill),
    Record(bool),
    Host(HostCommand),
}

/// Something to print.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Topic {
    Help,
    Game,
    Variables { filter: String },
    Rotation,
    AllMaps,
    Map,
    TeamSpawns(Flag),
    Players,
    PlayerDetails(Target),
    RecentPlayers { filter: String },
    Teams,
}

/// What a session cannot do itself, and passes to whoever runs it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum HostCommand {
    /// Runs the launch script of this name.
    Execute(String),
    Stop,
    Restart,
    Quit,
    Ban {
        subject: Subject,
        name: String,
        terms: Terms,
    },
    ListBans,
    /// By the number that `ListBans` shows.
    Unban(usize),
}

/// The players that a command is about.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Target {
    Everyone,
    /// All who go by this name.
    Named(Text),
    Slot(Slot),
    /// Unlike a slot, a connection cannot pass to somebody else while the command waits.
    Connections(Vec<NetId>),
}

impl Command {
    /// For a log: the `line` that this command was read from, without any secret in it.
    pub fn summary(&self, line: &Text) -> String {
        match self {
            Self::Set(assignment) => format!("set {assignment}"),
            _ => line.to_string(),
        }
    }

    pub(crate) fn target_mut(&mut self) -> Option<&mut Target> {
        match self {
            Self::Say { to: target, .. }
            | Self::Kick(target)
            | Self::Ban { target, .. }
            | Self::Mute { target, .. }
            | Self::Move { target, .. }
            | Self::Nuke(target)
            | Self::Spawn { target, .. }
            | Self::AwardCapture { target, .. }
            | Self::ReturnFlag { target, .. } => Some(target),
            _ => None,
        }
    }

    /// Whether an in-game admin may run this. Their login crosses the network as a bare hash, so
    /// it opens nothing that reaches the machine or ends the session.
    pub(crate) fn suits_admins(&self) -> bool {
        use HostCommand::{Execute, Quit, Restart, Stop};
        match self {
            Self::Host(Execute(_) | Stop | Restart | Quit) | Self::Record(_) => false,
            Self::Set(assignment) => assignment.variable().name != "sv_port",
            _ => true,
        }
    }

    /// Whether players may vote on this, given that the operator lists it.
    pub(crate) fn suits_votes(&self) -> bool {
        match self {
            Self::Show(_) | Self::Host(_) | Self::AllowVote(_) | Self::ForbidVotes => false,
            Self::Set(assignment) if assignment.variable().is_secret() => false,
            _ => self.suits_admins(),
        }
    }
}

/// The name that `typed` is most likely a slip for.
pub(crate) fn nearest(
    typed: &str,
    names: impl Iterator<Item = &'static str>,
) -> Option<&'static str> {
    let typed = typed.to_ascii_lowercase();
    let slips = names.map(|name| (strsim::osa_distance(&typed, &name.to_ascii_lowercase()), name));
    slips.min().filter(|&(slips, name)| slips <= name.len().div_ceil(4)).map(|(_, name)| name)
}

pub(crate) fn hint(nearest: &Option<&'static str>) -> String {
    nearest.map_or(String::new(), |name| format!("; did you mean {name}?"))
}
