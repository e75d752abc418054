//! Every console word: its arguments, its help, and how it is read.

use bv2_wire::{Flag, Primary, Secondary, Slot, Team};

use super::parse::{Fault, Words};
use super::{Command, HostCommand, MatchCommand, Target, Topic};
use crate::BotFill;
use crate::bans::{Subject, Terms};
use crate::variables::{Assignment, Variable};

/// One console word.
#[derive(Debug)]
pub struct Syntax {
    /// The word itself, which is matched in any letter case.
    pub word: &'static str,
    /// The arguments as `help` shows them: `<required>` and `[optional]`.
    pub arguments: &'static str,
    /// A description of one line, for `help` and the manual.
    pub help: &'static str,
    pub(super) read: fn(&mut Words) -> Result<Command, Fault>,
}

macro_rules! syntax {
    ($($word:literal $arguments:literal $help:literal, |$words:pat_param| $command:expr;)*) => {
        /// Every console word, in the order that `help` lists them.
        pub static SYNTAX: &[Syntax] = &[$(
            Syntax { word: $word, arguments: $arguments, help: $help, read: |$words| Ok($command) }
        ),*];
    };
}

use Command::{Host, Show};

syntax! {
    "help" "" "Lists the commands", |_| Show(Topic::Help);
    "?" "" "The same", |_| Show(Topic::Help);
    "info" "" "Shows the game type, port and name", |_| Show(Topic::Game);
    "get" "[part of a name]" "Shows variables", |words| Show(Topic::Variables { filter: words.filter() });
    "set" "<variable> <value>" "Changes a variable", |words| set(words)?;
    "execute" "<script>" "Runs a launch script", |words| execute(words)?;
    "dedicate" "<map>" "Starts the game on a map, or changes to it", |words| Command::Dedicate(words.map()?);
    "disconnect" "" "Stops the session", |_| Host(HostCommand::Stop);
    "restart" "" "Drops everybody and starts the session afresh", |_| Host(HostCommand::Restart);
    "quit" "" "Stops the whole server", |_| Host(HostCommand::Quit);

    "addmap" "<map>" "Adds a map to the rotation", |words| Command::AddMap(words.map()?);
    "removemap" "<map>" "Takes a map out of the rotation", |words| Command::RemoveMap(words.map()?);
    "changemap" "[map]" "Changes the map in ten seconds", |words| Command::ChangeMap(words.maybe(Words::map)?);
    "maplist" "" "Lists the rotation", |_| Show(Topic::Rotation);
    "maplistall" "" "Lists every map", |_| Show(Topic::AllMaps);
    "mapinfos" "" "Shows the map's name, size and spawn points", |_| Show(Topic::Map);
    "listbluespawns" "" "Lists the map's blue spawn points", |_| Show(Topic::TeamSpawns(Flag::Blue));
    "listredspawns" "" "Lists the map's red spawn points", |_| Show(Topic::TeamSpawns(Flag::Red));

    "playerlist" "" "Lists players with their slots and addresses", |_| Show(Topic::Players);
    "playerinfo" "<slot>" "Shows a player's team, weapons and position", |words| Show(Topic::PlayerDetails(words.slot()?));
    "playersinfo" "" "The same for everybody", |_| Show(Topic::PlayerDetails(Target::Everyone));
    "cachelist" "[filter]" "Lists the last 50 people who joined", |words| Show(Topic::RecentPlayers { filter: words.filter() });
    "sayall" "<text>" "Speaks to everybody", |words| Command::Say { to: Target::Everyone, text: words.text("the text")? };
    "sayid" "<slot> <text>" "Speaks to one player", |words| Command::Say { to: words.slot()?, text: words.text("the text")? };
    "kick" "<name>" "Drops all players of that name", |words| Command::Kick(words.named()?);
    "kickid" "<slot> [reason]" "Drops a player, and tells them why", |words| Command::Dismiss { target: words.slot()?, banned: false, reason: words.reason() };
    "muteid" "<slot>" "Withholds a player's chat", |words| Command::Mute { target: words.slot()?, muted: true };
    "unmuteid" "<slot>" "Lets them speak again", |words| Command::Mute { target: words.slot()?, muted: false };

    "ban" "<name>" "Bans the addresses of all players of that name", |words| Command::Ban { target: words.named()?, terms: Default::default() };
    "banid" "<slot> [duration] [reason]" "Bans a player's address, for ever or for 30m, 12h, 7d", |words| Command::Ban { target: words.slot()?, terms: words.terms()? };
    "banip" "<address or range> [confirm] [duration] [reason]" "Bans an address, or a range such as 203.0.113.0/24", |words| ban_range(words)?;
    "banmac" "<MAC> [duration] [reason]" "Bans the MAC that a client reports", |words| ban_mac(words)?;
    "banlist" "" "Lists the bans with their numbers", |_| Host(HostCommand::ListBans);
    "unban" "<number>" "Lifts a ban", |words| Host(HostCommand::Unban(words.parsed("a number from banlist")?));

    "move" "<team> <name>" "Moves a player: -1 spectators, 0 blue, 1 red", |words| Command::Move { team: words.team()?, target: words.named()? };
    "moveid" "<team> <slot>" "The same by slot; -1 is everybody", |words| Command::Move { team: words.team()?, target: words.slot_or_all()? };
    "allwatch" "" "Makes everybody a spectator", |_| Command::Move { team: Team::Spectator, target: Target::Everyone };
    "rejectallplayers" "" "The same, and closes both teams", |_| Command::CloseTeams;
    "approveall" "[team]" "Opens both teams, or one", |words| Command::OpenTeams(words.maybe(Words::team)?);
    "listapprovedplayers" "" "Shows which teams are open", |_| Show(Topic::Teams);

    "startmatch" "" "Starts the match that is warming up, whoever is ready", |_| Command::Match(MatchCommand::Start);
    "restartmatch" "" "Interrupts the match's map, and warms up for it again", |_| Command::Match(MatchCommand::Restart);
    "cancelmatch" "" "Ends the match where it stands", |_| Command::Match(MatchCommand::Cancel);
    "nuke" "<name>" "Sets off a nuke on a player", |words| Command::Nuke(words.named()?);
    "nukeid" "<slot>" "The same by slot; -1 is everybody", |words| Command::Nuke(words.slot_or_all()?);
    "nukeall" "" "The same on everybody", |_| Command::Nuke(Target::Everyone);
    "forceplayerspawn" "<slot> <x> <y> [primary] [secondary]" "Spawns a player at a point", |words| spawn(words)?;
    "blueTeamScore" "<slot>" "Gives blue a capture, credited to a player", |words| Command::AwardCapture { flag: Flag::Red, target: words.slot()? };
    "redTeamScore" "<slot>" "Gives red a capture, credited to a player", |words| Command::AwardCapture { flag: Flag::Blue, target: words.slot()? };
    "blueFlagReturn" "<slot>" "Sends the blue flag home, credited to a player", |words| Command::ReturnFlag { flag: Flag::Blue, target: words.slot()? };
    "redFlagReturn" "<slot>" "Sends the red flag home, credited to a player", |words| Command::ReturnFlag { flag: Flag::Red, target: words.slot()? };

    "voteon" "<command or variable>" "Lets players vote on it", |words| allow_vote(words)?;
    "novote" "" "Empties that list", |_| Command::ForbidVotes;
    "bots" "<players> [easy, normal or hard]" "Fills the game with bots up to that many players", |words| bots(words)?;
    "record" "<true or false>" "Records a demo of each match, from the next one", |words| Command::Record(words.word("true or false", |word| word.to_ascii_lowercase().parse().ok())?);
}

/// The original's other words, and why they do nothing here.
pub(super) static GONE: &[(&[&str], &str)] = &[
    (
        &["approveplayer", "rejectplayer"],
        "it names accounts, and RndLabs' account service is gone; close the teams with \
         rejectallplayers and place players with move",
    ),
    (
        &["addreporturl", "removereporturl", "removeallreporturls", "listreporturls"],
        "match reports went to RndLabs' ladder and named its accounts, and both are gone",
    ),
    (
        &["cacheban", "cachebanned", "cacheunban", "cachelistremote", "cachebanremote"],
        "it used the ban list on RndLabs' master, which is gone; use cachelist with banip or banmac",
    ),
    (
        &["getinvalidchecksums", "invalidchecksumsinfo", "deleteinvalidchecksums"],
        "RndLabs' list of approved client programs is gone, so no checksums are judged",
    ),
    (&["allplayerpos"], "it fed the clear-text remote admin, which is left out; use playersinfo"),
    (
        &["admin", "remoteAdmin", "-", "vote", "savemap", "savemapforce"],
        "it belongs to a game client's console",
    ),
];

fn set(words: &mut Words) -> Result<Command, Fault> {
    let name = words.variable()?;
    Ok(Command::Set(Assignment::parse(&name, words.rest())?))
}

fn execute(words: &mut Words) -> Result<Command, Fault> {
    let name = words.file_name("a script", "cfg")?;
    if name.contains(['/', '\\', ':']) || name.contains("..") {
        return Err(Fault::Usage(format!("{name:?} is a path, not the plain name of a script")));
    }
    Ok(Host(HostCommand::Execute(name)))
}

fn ban_range(words: &mut Words) -> Result<Command, Fault> {
    let subject = words.parsed("an address or a range")?;
    if let Subject::Mac(mac) = subject {
        return Err(Fault::Usage(format!("{mac} is a MAC, which banmac bans")));
    }
    let confirmed = words.keyword("confirm");
    let terms = Terms { confirmed, ..words.terms()? };
    Ok(Host(HostCommand::Ban { subject, name: String::new(), terms }))
}

fn ban_mac(words: &mut Words) -> Result<Command, Fault> {
    let subject = words.parsed("a MAC")?;
    if let Subject::Range(_) = subject {
        return Err(Fault::Usage(format!("{subject} is an address or a range, which banip bans")));
    }
    Ok(Host(HostCommand::Ban { subject, name: String::new(), terms: words.terms()? }))
}

fn spawn(words: &mut Words) -> Result<Command, Fault> {
    let target = words.slot()?;
    let at = [words.parsed("a number for x")?, words.parsed("a number for y")?];
    let primary = words.maybe(|words| words.coded("a primary from 0 to 7", Primary::from_code))?;
    let secondary =
        words.maybe(|words| words.coded("a secondary from 10 to 13", Secondary::from_code))?;
    Ok(Command::Spawn {
        target,
        at,
        primary: primary.unwrap_or_default(),
        secondary: secondary.unwrap_or_default(),
    })
}

fn allow_vote(words: &mut Words) -> Result<Command, Fault> {
    Command::allow_vote(&words.parsed::<String>("a command or a variable")?).map_err(Fault::Usage)
}

impl Command {
    /// Lets players vote on the command or variable of this name, if there is one.
    pub fn allow_vote(name: &str) -> Result<Self, String> {
        let key = name.to_ascii_lowercase();
        if key == "set" {
            return Err("name each variable, as in voteon sv_gameType".into());
        }
        if key.contains('_') {
            Variable::named(name).map_err(|error| error.to_string())?;
        } else if !SYNTAX.iter().any(|syntax| syntax.word.eq_ignore_ascii_case(name)) {
            return Err(format!("{name:?} is not a command"));
        }
        Ok(Self::AllowVote(key))
    }
}

fn bots(words: &mut Words) -> Result<Command, Fault> {
    let count = |word: &str| word.parse().ok().filter(|&count| usize::from(count) <= Slot::COUNT);
    let players = words.word("a number from 0 to 32", count)?;
    let skill = words.maybe(|words| words.parsed("a skill"))?.unwrap_or_default();
    Ok(Command::Bots(BotFill { players, skill }))
}
