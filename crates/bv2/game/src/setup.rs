//! All that it takes to start a session.

use std::str::FromStr;
use std::sync::Arc;

use bv2_map::{MapFile, MapLibrary, MapName};
use bv2_wire::{GameType, Team};
use serde::{Deserialize, Serialize};

use crate::{Command, Variables, map_names};

/// A session's settings, as a launch script gives them and as they are stored.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Setup {
    /// The variables' values at the start.
    pub variables: Variables,
    /// The maps to play. Play starts on the first of these that suits the game type.
    pub rotation: Vec<MapName>,
    /// The command words and variable names that players may vote on, in lower case.
    pub votable: Vec<String>,
    /// The teams that nobody may join.
    pub closed_teams: Vec<Team>,
    /// How many bots play. By default there are none.
    pub bots: BotFill,
    /// Whether each match is recorded as a demo.
    pub record: bool,
    /// Whether a launch script gave these. The session then chooses maps by size, and its clock
    /// runs while it is empty, as in the original.
    pub scripted: bool,
    /// The commands to run once the session has started.
    pub commands: Vec<Command>,
}

impl Setup {
    /// Returns the first map of the rotation that suits the game type, or what is wrong with the
    /// first of all.
    pub fn first_map(&self, maps: &MapLibrary) -> Result<Arc<MapFile>, SetupError> {
        let verdicts = self.rotation.iter().map(|name| {
            let file = map_names::look_up(maps, name)?;
            check_map(file, self.variables.game_type).map(|()| file.clone())
        });
        verdicts.min_by_key(Result::is_err).unwrap_or(Err(SetupError::EmptyRotation))
    }

    /// Returns the standard session with another game type, on the built-in maps that were drawn
    /// for it.
    pub fn for_game_type(game_type: GameType, base: Variables, maps: &MapLibrary) -> Self {
        let prefixes: &[&str] = match game_type {
            GameType::Deathmatch | GameType::TeamDeathmatch => &["DM-", "TDM-"],
            GameType::CaptureTheFlag => &["CTF-"],
            GameType::Champion => &["CHP-"],
        };
        let mut setup = Self::standard(base, maps);
        setup
            .rotation
            .retain(|name| prefixes.iter().any(|prefix| name.as_str().starts_with(prefix)));
        setup.variables.game_type = game_type;
        setup
    }

    /// Returns a deathmatch that goes round the built-in maps, with a few bots.
    pub fn standard(base: Variables, maps: &MapLibrary) -> Self {
        let mut rotation: Vec<MapName> = MapLibrary::built_in_names()
            .filter_map(|name| maps.get(name.as_str()))
            .map(|file| file.name().clone())
            .collect();
        rotation.sort_by_key(|name| !name.as_str().starts_with("DM-"));
        Self {
            variables: Variables { game_type: GameType::Deathmatch, ..base },
            rotation,
            votable: vec!["changemap".into()],
            bots: BotFill { players: 4, skill: Skill::Normal },
            ..Self::default()
        }
    }
}

/// Bots join until the session has this many players, and leave as people arrive.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct BotFill {
    /// The number of people and bots together, up to 32. With 0 there are no bots.
    pub players: u8,
    /// How well the bots play. It is the same for all of them.
    pub skill: Skill,
}

/// How well a bot plays. None knows more than another, or moves or fires faster.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Skill {
    /// Reacts in 0.67 s, and aims up to 14° off.
    Easy,
    /// Reacts in 0.4 s, and aims up to 8° off.
    #[default]
    Normal,
    /// Reacts in 0.2 s, and aims up to 3.5° off.
    Hard,
}

impl Skill {
    /// Every skill, weakest first.
    pub const ALL: [Self; 3] = [Self::Easy, Self::Normal, Self::Hard];
}

impl FromStr for Skill {
    type Err = &'static str;

    fn from_str(word: &str) -> Result<Self, Self::Err> {
        let skill =
            Self::ALL.into_iter().find(|skill| skill.to_string().eq_ignore_ascii_case(word));
        skill.ok_or("a skill is easy, normal or hard")
    }
}

/// Why a map, or a whole rotation, cannot be played.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[allow(missing_docs, reason = "each variant's message describes it")]
pub enum SetupError {
    #[error("the rotation is empty; name at least one map")]
    EmptyRotation,
    #[error("there is no map {0}; `maplistall` names them all, and --content adds a game folder's")]
    UnknownMap(MapName),
    #[error("{0} has no spawn points, so nothing can be played on it; add some in a map editor")]
    NoSpawns(MapName),
    #[error(
        "{0} lacks a flag, so capture the flag cannot be played on it; choose another map or game type, or put both flags on its grid"
    )]
    NoFlags(MapName),
}

/// Checks that `file` has what `game_type` needs.
pub fn check_map(file: &MapFile, game_type: GameType) -> Result<(), SetupError> {
    if file.map().spawns().is_empty() {
        return Err(SetupError::NoSpawns(file.name().clone()));
    }
    if game_type == GameType::CaptureTheFlag && !file.map().has_pods() {
        return Err(SetupError::NoFlags(file.name().clone()));
    }
    Ok(())
}
