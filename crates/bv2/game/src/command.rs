//! The one command set. Scripts, the console, in-game admins, votes and the admin API all end here.

mod parse;
mod syntax;

use bv2_map::MapName;
use bv2_wire::{Flag, NetId, Primary, Secondary, Slot, Team, Text};
pub use parse::ParseError;
use serde::{Deserialize, Serialize};
pub use syntax::{SYNTAX, Syntax};

use crate::bans::{Subject, Terms};
use crate::variables::Assignment;
use crate::{BotFill, Identity, MatchPlan};

/// A parsed command for a session. [`SYNTAX`] has the console words that lead to each.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Command {
    /// Prints something, and changes nothing.
    Show(Topic),
    /// Changes a variable, and tells clients of it unless it is private.
    Set(Assignment),
    /// Starts a stopped session on this map; in a running one, changes to it.
    Dedicate(MapName),
    /// Adds a map to the rotation, unless it is there already.
    AddMap(MapName),
    /// Takes a map out of the rotation. That is refused for the one being played.
    RemoveMap(MapName),
    /// Replaces the whole rotation.
    SetRotation(Vec<MapName>),
    /// Changes to this map, or to the rotation's next if there is no name.
    ChangeMap(Option<MapName>),
    /// Sends a chat line from the server.
    Say {
        /// Who hears it. Anything but `Everyone` makes the line private.
        to: Target,
        /// The words, without the sender's name, which the session puts before them.
        text: Text,
    },
    /// Drops players without a word. They may come back at once.
    Kick(Target),
    /// Tells players that they were kicked or banned, and why, and drops them. It bans nobody.
    Dismiss {
        /// Who is dropped. [`Target::Connections`] also reaches those who have not finished
        /// joining.
        target: Target,
        /// Whether they are told that they are banned, and not that they may come back.
        banned: bool,
        /// The reason that they are given. It may be empty.
        reason: String,
    },
    /// Drops players, and asks the driver to ban their addresses.
    Ban {
        /// Who is banned. Bots among them are passed over.
        target: Target,
        /// The length and the reason, which are the same for each address.
        terms: Terms,
    },
    /// Withholds players' chat, or lets it through again.
    Mute {
        /// Who is muted. Their addresses are remembered, so reconnecting lifts no mute.
        target: Target,
        /// Whether to set the mute or to lift it.
        muted: bool,
    },
    /// Puts players on a team, or among the spectators.
    Move {
        /// Who is moved. A name moves only the first player who has it.
        target: Target,
        /// Where they go.
        team: Team,
    },
    /// Sets off a nuke on each of these players who is alive.
    Nuke(Target),
    /// Spawns a player at once. That is refused for a spectator, and outside play.
    Spawn {
        /// Who spawns. Only the first match counts.
        target: Target,
        /// Where they spawn, as x and y in cells, inside the map.
        at: [f32; 2],
        /// The gun to spawn with.
        primary: Primary,
        /// The secondary to spawn with.
        secondary: Secondary,
    },
    /// Counts `flag` as captured by the target.
    AwardCapture {
        /// The flag that is lost, so the other side scores.
        flag: Flag,
        /// Who gets the credit. Only the first match counts.
        target: Target,
    },
    /// Sends a flag home, and counts that as a return.
    ReturnFlag {
        /// The flag that goes home, wherever it is.
        flag: Flag,
        /// Who gets the credit. Only the first match counts.
        target: Target,
    },
    /// Lets players vote on this command word or variable, in lower case.
    AllowVote(String),
    /// Empties the list of what may be voted on.
    ForbidVotes,
    /// Opens one team, or both.
    OpenTeams(Option<Team>),
    /// Closes both teams and makes everybody a spectator.
    CloseTeams,
    /// Changes how many bots play, and how well. The driver adds and removes them.
    Bots(BotFill),
    /// Turns the recording of demos on or off.
    Record(bool),
    /// Opens a match that a moderator has set up, or runs it.
    Match(MatchCommand),
    /// Signs a player in, or takes in a change to their profile. Another connection with the same
    /// profile is dropped.
    Identify {
        /// Their connection.
        player: NetId,
        /// Who they are, or `None` to sign them out.
        identity: Option<Identity>,
    },
    /// Keeps a guest from going by a name that a profile owns. Give it before the message that asks
    /// for the name, so that nobody ever sees them under it.
    Withhold {
        /// Their slot, whether or not they have finished joining.
        slot: Slot,
        /// The name, exactly as they ask for it.
        name: Text,
    },
    /// A command that the session cannot carry out, and passes on as
    /// [`Output::Request`](crate::Output::Request).
    Host(HostCommand),
}

/// A step in a match that a moderator has set up.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum MatchCommand {
    /// Ends everyday play, and begins the warm-up on the plan's next map.
    Open {
        /// The match.
        plan: Box<MatchPlan>,
        /// How long the warm-up lasts at least.
        seconds_to_start: u32,
    },
    /// Starts the map without waiting for the start time, or for anybody's `!ready`.
    Start,
    /// Interrupts the map, and goes back to its warm-up.
    Restart,
    /// Ends the match where it stands.
    Cancel,
}

/// Something to print.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Topic {
    /// Every command, with its arguments.
    Help,
    /// The game's name, type and port.
    Game,
    /// Variables with their values.
    Variables {
        /// A part of a name, in lower case. An empty one matches all.
        filter: String,
    },
    /// The maps in the rotation.
    Rotation,
    /// Every map in the library.
    AllMaps,
    /// The current map's name, size and spawn points.
    Map,
    /// One side's spawn points from the retired bomb mode.
    TeamSpawns(Flag),
    /// Who is here, with slots and addresses.
    Players,
    /// A player's team, weapons and position.
    PlayerDetails(Target),
    /// The last 50 people who joined, whether or not they are still here.
    RecentPlayers {
        /// A part of a name, an address or a MAC, in lower case. An empty one matches all.
        filter: String,
    },
    /// Which teams are open.
    Teams,
}

/// What a session cannot do itself, and passes to whoever runs it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum HostCommand {
    /// Runs the launch script of this name.
    Execute(String),
    /// Ends this session.
    Stop,
    /// Drops everybody and starts this session afresh.
    Restart,
    /// Ends the whole program.
    Quit,
    /// Adds to the ban list that all sessions share. It drops nobody.
    Ban {
        /// Who is to be kept out.
        subject: Subject,
        /// The player's name, or empty for a ban that was typed as an address or a MAC.
        name: String,
        /// How long the ban lasts, and why.
        terms: Terms,
    },
    /// Prints the ban list, numbered.
    ListBans,
    /// Lifts the ban with the number that `ListBans` shows.
    Unban(usize),
}

/// The players that a command is about.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Target {
    /// All who have given the password. Unlike the others, it may match nobody.
    Everyone,
    /// All who go by this name.
    Named(Text),
    /// Whoever holds this slot when the command runs.
    Slot(Slot),
    /// The players on these connections. Unlike a slot, a connection cannot pass to somebody else
    /// while the command waits.
    Connections(Vec<NetId>),
}

impl Command {
    /// Returns the `line` that this command was read from, without any secret in it, for a log.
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
            | Self::Dismiss { target, .. }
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

    /// Returns whether an in-game admin may run this. Their login crosses the network as a bare
    /// hash, so it opens nothing that reaches the machine or ends the session.
    pub(crate) fn suits_admins(&self) -> bool {
        use HostCommand::{Execute, Quit, Restart, Stop};
        match self {
            Self::Host(Execute(_) | Stop | Restart | Quit) | Self::Record(_) => false,
            Self::Set(assignment) => assignment.variable().name != "sv_port",
            _ => true,
        }
    }

    /// Returns whether a signed-in moderator may run this. It is what the admin page lets them do.
    pub(crate) fn suits_moderators(&self) -> bool {
        use HostCommand::{Ban, ListBans, Unban};
        matches!(
            self,
            Self::Show(_)
                | Self::Say { .. }
                | Self::Kick(_)
                | Self::Dismiss { .. }
                | Self::Ban { .. }
                | Self::Mute { .. }
                | Self::Move { .. }
                | Self::ChangeMap(_)
                | Self::Match(_)
                | Self::Host(Ban { .. } | ListBans | Unban(_))
        )
    }

    /// Returns whether players may vote on this, given that the operator lists it.
    pub(crate) fn suits_votes(&self) -> bool {
        match self {
            Self::Show(_)
            | Self::Host(_)
            | Self::AllowVote(_)
            | Self::ForbidVotes
            | Self::Match(_) => false,
            Self::Set(assignment) if assignment.variable().is_secret() => false,
            _ => self.suits_admins(),
        }
    }
}

/// Returns the name that `typed` is most likely a slip for.
pub(crate) fn nearest(
    typed: &str,
    names: impl Iterator<Item = &'static str>,
) -> Option<&'static str> {
    let typed = typed.to_ascii_lowercase();
    let slips = names.map(|name| (strsim::osa_distance(&typed, &name.to_ascii_lowercase()), name));
    let is_close =
        |&(slips, name): &(usize, &str)| slips <= name.len().div_ceil(4).min(name.len() - 1);
    slips.min().filter(is_close).map(|(_, name)| name)
}

pub(crate) fn hint(nearest: &Option<&'static str>) -> String {
    nearest.map_or(String::new(), |name| format!("; did you mean {name}?"))
}
