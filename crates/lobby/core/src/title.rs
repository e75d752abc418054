//! A title is data: everything that differs from game to game, read from TOML.

use std::collections::{BTreeMap, HashSet};
use std::hash::Hash;
use std::num::NonZeroU32;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::api::{LobbyId, ProfileId};
use crate::budget::Rate;
use crate::text::TextRules;
use crate::{Kind, Result};

pub const MAX_FILE_BYTES: usize = 1 << 20;
/// Games read numbers into a signed 32-bit integer.
pub const MAX_NUMBER: u32 = i32::MAX as u32;
const MAX_LEVELS: usize = 1000;
const MAX_PLAYERS: u32 = 256;
const MAX_SESSIONS: u32 = 1_000_000;
/// The fields of a report and of a listed game, and the first part of the program's own routes.
const TAKEN_KEYS: [&str; 9] = [
    "id",
    "name",
    "mode",
    "level",
    "max_players",
    "ranked",
    "players",
    "local_address",
    "relay_only",
];
const TAKEN_PATHS: [&str; 6] = ["v1", "admin", "assets", "maps", "bv2", "play"];

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Title {
    /// What clients sign in with, and the folder of the top lists.
    pub id: String,
    pub name: String,
    /// More folders for the top lists.
    #[serde(default)]
    pub aliases: Vec<String>,
    #[serde(default = "greeting")]
    pub motd: String,
    #[serde(default = "thirty")]
    pub max_homies: u8,
    /// Players signed in at once, on all nodes together.
    #[serde(default = "fifty_thousand")]
    pub max_sessions: u32,
    #[serde(default)]
    pub text: TextRules,
    #[serde(default = "talkative")]
    pub chat: Rate,
    #[serde(default)]
    pub games: GameRules,
    #[serde(default)]
    pub ranking: Ranking,
    pub lobbies: Vec<LobbyRules>,
}

fn greeting() -> String {
    "Welcome back.".to_owned()
}

fn thirty() -> u8 {
    30
}

fn fifty_thousand() -> u32 {
    50_000
}

fn talkative() -> Rate {
    Rate::new(10, 60)
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct GameRules {
    pub min_players: u32,
    pub max_players: u32,
    pub keys: BTreeMap<String, GameKey>,
}

impl Default for GameRules {
    fn default() -> Self {
        Self { min_players: 2, max_players: 16, keys: BTreeMap::new() }
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(
    untagged,
    deny_unknown_fields,
    expecting = "expected { default = \"text\" } or { default = 0, min = 0, max = 1 }"
)]
pub enum GameKey {
    Number { default: i32, min: i32, max: i32 },
    Text { default: String },
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LobbyRules {
    pub id: LobbyId,
    pub name: String,
    pub max_players: u32,
    pub max_games: u32,
    #[serde(default)]
    pub min_rating: u32,
    #[serde(default = "any_rating")]
    pub max_rating: u32,
    /// Makes the lobby official: only these may host in it.
    pub hosts: Option<Vec<ProfileId>>,
}

fn any_rating() -> u32 {
    100_000
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Ranking {
    pub levels: Vec<Level>,
    pub per_game: u16,
    pub games_credit: u16,
    pub score_credit: u16,
    pub combo_credit: u16,
    pub per_rank: NonZeroU32,
    pub max_score: u32,
    pub max_combo: u32,
    pub review_above: u32,
    pub daily_matches_per_pair: u32,
}

impl Default for Ranking {
    fn default() -> Self {
        Self {
            levels: Vec::new(),
            per_game: 10,
            games_credit: 500,
            score_credit: 100,
            combo_credit: 100,
            per_rank: NonZeroU32::new(100).expect("100 is not zero"),
            max_score: MAX_NUMBER,
            max_combo: MAX_NUMBER,
            review_above: MAX_NUMBER,
            daily_matches_per_pair: 60,
        }
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Level {
    /// What hosts report, and what the top lists sum.
    pub id: String,
    pub name: String,
}

impl Ranking {
    /// Where a ranked level stands in the title's order.
    pub fn position(&self, level: &str) -> Option<usize> {
        self.levels.iter().position(|ranked| ranked.id.eq_ignore_ascii_case(level))
    }
}

#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct BadTitle(String);

impl FromStr for Title {
    type Err = BadTitle;

    fn from_str(text: &str) -> Result<Self, BadTitle> {
        let mut title: Self = toml::from_str(text).map_err(|error| BadTitle(error.to_string()))?;
        title.lobbies.sort_by_key(|lobby| lobby.id);
        title.check().map_err(|refusal| BadTitle(refusal.message))?;
        Ok(title)
    }
}

impl Title {
    /// Tony Hawk's Underground.
    pub fn thug() -> Self {
        include_str!("../titles/thug.toml").parse().expect("the built-in title is valid")
    }

    /// The folders that hold the top lists.
    pub fn paths(&self) -> impl Iterator<Item = &str> {
        [&self.id].into_iter().chain(&self.aliases).map(String::as_str)
    }

    /// Every key of the title, as reported or by default. Keys that it does not know are dropped.
    pub fn game_keys(&self, reported: &BTreeMap<String, Value>) -> Result<BTreeMap<String, Value>> {
        let keys = self.games.keys.iter();
        keys.map(|(name, key)| Ok((name.clone(), self.game_key(name, key, reported.get(name))?)))
            .collect()
    }

    fn game_key(&self, name: &str, key: &GameKey, reported: Option<&Value>) -> Result<Value> {
        let expected =
            |what: String| Kind::Invalid.because("bad_key", format_args!("{name} must be {what}"));
        match (key, reported.filter(|value| !value.is_null())) {
            (GameKey::Number { default, .. }, None) => Ok((*default).into()),
            (GameKey::Text { default }, None) => Ok(default.as_str().into()),
            (&GameKey::Number { min, max, .. }, Some(value)) => {
                let number = value.as_i64().or(value.as_bool().map(i64::from));
                let number = number.filter(|number| (min.into()..=max.into()).contains(number));
                number
                    .map(Value::from)
                    .ok_or_else(|| expected(format!("a whole number from {min} to {max}")))
            }
            (GameKey::Text { .. }, Some(value)) => {
                let text = value.as_str().ok_or_else(|| expected("text".to_owned()))?;
                if !text.is_empty() {
                    self.text.check_name(name, text, self.text.label)?;
                }
                Ok(text.into())
            }
        }
    }

    fn check(&self) -> Result<()> {
        let Self { text, games, ranking, lobbies, .. } = self;
        for path in self.paths() {
            let plain =
                path.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-' | b'_'));
            require(
                plain && (1..=32).contains(&path.len()),
                format!("the id {path:?} must be 1 to 32 of a-z, 0-9, - and _"),
            )?;
            require(
                !TAKEN_PATHS.contains(&path),
                format!("the id {path:?} is one of rejoin's own paths"),
            )?;
        }
        TextRules::default().check_name("the title's name", &self.name, u8::MAX)?;
        text.check_motd(&self.motd)?;
        require(
            (1..=MAX_SESSIONS).contains(&self.max_sessions),
            format!("max_sessions is from 1 to {MAX_SESSIONS}"),
        )?;

        let sizes = 1 <= games.min_players
            && games.min_players <= games.max_players
            && games.max_players <= MAX_PLAYERS;
        require(sizes, format!("games need 1 <= min_players <= max_players <= {MAX_PLAYERS}"))?;
        for (name, key) in &games.keys {
            require(
                !TAKEN_KEYS.contains(&name.as_str()),
                format!("every game has {name}; give the key another name"),
            )?;
            self.game_key(name, key, Some(&self.game_key(name, key, None)?))?;
        }

        require(
            ranking.levels.len() <= MAX_LEVELS,
            format!("a title has at most {MAX_LEVELS} levels"),
        )?;
        require(
            ranking.max_score.max(ranking.max_combo) <= MAX_NUMBER,
            format!("max_score and max_combo are at most {MAX_NUMBER}"),
        )?;
        for level in &ranking.levels {
            text.check_name("a level's id", &level.id, text.label)?;
        }
        all_differ("levels", ranking.levels.iter().map(|level| level.id.to_ascii_lowercase()))?;

        require(!lobbies.is_empty(), "a title needs a lobby".to_owned())?;
        for LobbyRules { id, name, min_rating, max_rating, .. } in lobbies {
            require(
                (1..=MAX_NUMBER).contains(id),
                format!("a lobby's id is from 1 to {MAX_NUMBER}"),
            )?;
            require(
                min_rating <= max_rating,
                format!("lobby {id} has a min_rating above its max_rating"),
            )?;
            text.check_name(&format!("the name of lobby {id}"), name, text.lobby_name)?;
        }
        all_differ("lobbies", lobbies.iter().map(|lobby| lobby.id))
    }
}

fn require(holds: bool, otherwise: String) -> Result<()> {
    if holds { Ok(()) } else { Err(Kind::Invalid.because("bad_title", otherwise)) }
}

fn all_differ<T: Hash + Eq + Clone + std::fmt::Display>(
    what: &str,
    mut ids: impl Iterator<Item = T>,
) -> Result<()> {
    let mut seen = HashSet::new();
    ids.try_for_each(|id| require(seen.insert(id.clone()), format!("two {what} have the id {id}")))
}
