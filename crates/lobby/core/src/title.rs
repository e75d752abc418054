//! A title is data: everything that differs from game to game, read from TOML.

use std::collections::{BTreeMap, HashSet};
use std::hash::Hash;
use std::num::NonZeroU32;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::api::{LobbyId, ProfileId};
use crate::budget::Rate;
use crate::text::TextRules;
use crate::{Kind, Refusal, Result};

/// The most that should be read of a title's file.
pub const MAX_FILE_BYTES: usize = 1 << 20;
/// Games read numbers into a signed 32-bit integer.
pub const MAX_NUMBER: u32 = i32::MAX as u32;
/// The database has this many columns for a player's points.
const MAX_MEASURES: usize = 2;
const SEE_DOCS: &str = "docs/lobby.md lists a title's keys";
const MAX_LEVELS: usize = 1000;
const MAX_PLAYERS: u32 = 256;
const MAX_SESSIONS: u32 = 1_000_000;
/// A record this many times the last one is suspect.
const SUSPECT_LEAP: u32 = 10;
/// Where review begins at the latest, in a title that does not say.
const DEFAULT_REVIEW_ABOVE: u32 = 1_000_000;
/// Every report and every listed game has these fields already.
const TAKEN_KEYS: &str = "id name mode level max_players ranked players local_address relay_only";
/// These names stand beside the measures, in results, exports and the title's file.
const TAKEN_MEASURES: &str = "player_id profile_id name level mode title played_at standing games";
/// The program's own routes begin with these.
const TAKEN_PATHS: [&str; 6] = ["v1", "admin", "assets", "maps", "bv2", "play"];

/// One game's rules. [`Title::parse`] reads and checks them.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Title {
    /// The id that clients sign in with, which is also the folder of the top lists.
    pub id: String,
    /// The name that people see, as on the admin page.
    pub name: String,
    /// More folders for the top lists.
    #[serde(default)]
    pub aliases: Vec<String>,
    /// The message of the day, until an operator sets another.
    #[serde(default = "greeting")]
    pub motd: String,
    /// The most homies on one profile's list.
    #[serde(default = "thirty")]
    pub max_homies: u8,
    /// Whether a homie must consent. In a game with no screen for that, they are told afterwards.
    #[serde(default = "yes")]
    pub ask_homies: bool,
    /// Whether ported games may sign in. A title that only unpatched ones use needs no lobby.
    #[serde(default = "yes", skip_serializing_if = "Clone::clone")]
    pub ported: bool,
    /// The most players who are signed in at once, on all nodes together.
    #[serde(default = "fifty_thousand")]
    pub max_sessions: u32,
    /// What names and chat may hold.
    #[serde(default)]
    pub text: TextRules,
    /// How fast one player may chat.
    #[serde(default = "talkative")]
    pub chat: Rate,
    /// What hosts may report.
    #[serde(default)]
    pub games: GameRules,
    /// Which matches count. By default no level is ranked.
    #[serde(default)]
    pub ranking: Ranking,
    /// The lobbies, sorted by id. A title for ported games has at least one.
    pub lobbies: Vec<LobbyRules>,
}

fn greeting() -> String {
    "Welcome back.".to_owned()
}

fn yes() -> bool {
    true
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

/// What a host's report must keep to.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct GameRules {
    /// The lowest `max_players` that a host may report.
    pub min_players: u32,
    /// The highest `max_players` that a host may report, up to 256.
    pub max_players: u32,
    /// The title's own fields of a report, by name.
    pub keys: BTreeMap<String, GameKey>,
}

impl Default for GameRules {
    fn default() -> Self {
        Self { min_players: 2, max_players: 16, keys: BTreeMap::new() }
    }
}

/// A field that the title adds to its games.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(
    untagged,
    deny_unknown_fields,
    expecting = "expected { default = \"text\" } or { default = 0, min = 0, max = 1 }"
)]
pub enum GameKey {
    /// A whole number. A host may send `true` and `false` for 1 and 0.
    Number {
        /// The value in a report that leaves the key out.
        default: i32,
        /// The least that a host may report.
        min: i32,
        /// The most that a host may report.
        max: i32,
    },
    /// Text, which is either empty or a label by the [`TextRules`].
    Text {
        /// The value in a report that leaves the key out.
        default: String,
    },
}

/// One lobby of a title.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LobbyRules {
    /// Its id, from 1 to [`MAX_NUMBER`], which is unique in the title.
    pub id: LobbyId,
    /// Its name in the game's menu.
    pub name: String,
    /// The most players who are in it at once.
    pub max_players: u32,
    /// The most games that are listed in it at once.
    pub max_games: u32,
    /// The lowest rating that may enter. A guest's rating is 0.
    #[serde(default)]
    pub min_rating: u32,
    /// The highest rating that may enter, which is 100,000 by default.
    #[serde(default = "any_rating")]
    pub max_rating: u32,
    /// The only profiles that may host in it. A lobby with such a list is official.
    pub hosts: Option<Vec<ProfileId>>,
}

fn any_rating() -> u32 {
    100_000
}

/// Which matches count, and the weights of the rating.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(default)]
pub struct Ranking {
    /// The ranked levels, up to 1000. A match anywhere else does not count.
    pub levels: Vec<Level>,
    /// The rating for each match that counted.
    pub per_game: u16,
    /// The most rating that `per_game` can add up to.
    pub games_credit: u16,
    /// The rating from one rank to the next.
    pub per_rank: NonZeroU32,
    /// A record above this, and over ten times the last, is held for a moderator. Left out, it
    /// follows from the caps.
    pub review_above: Option<u32>,
    /// How many matches against one opponent count in a day, in UTC.
    pub daily_matches_per_pair: u32,
    /// The names of the one or two things that a host reports for each player, such as `laps`. More is
    /// better. Points are stored by their position here, so the order must not change.
    pub measures: Vec<String>,
    /// Each measure's own keys, such as `laps_credit` and `max_laps`.
    #[serde(flatten)]
    measure_keys: BTreeMap<String, Value>,
}

/// A player's points in each of the title's measures, in their order. Unused places hold 0.
pub type Points = [u32; MAX_MEASURES];

/// Something that players are ranked by.
#[derive(Debug, Clone)]
pub struct Measure {
    /// Its name in reports and in statistics.
    pub id: String,
    /// The rating for holding a level's record. A lower best earns its share of that.
    pub credit: u32,
    /// Higher points are cut to this.
    pub max: u32,
}

impl Default for Ranking {
    fn default() -> Self {
        Self {
            levels: Vec::new(),
            per_game: 10,
            games_credit: 500,
            per_rank: NonZeroU32::new(100).expect("100 is not zero"),
            review_above: None,
            daily_matches_per_pair: 60,
            measures: Vec::new(),
            measure_keys: BTreeMap::new(),
        }
    }
}

/// A level on which matches count.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Level {
    /// The id by which hosts and the top lists name it.
    pub id: String,
    /// Its name on the public page and the admin page.
    pub name: String,
}

impl Ranking {
    /// Returns where a ranked level stands in the title's order.
    pub fn position(&self, level: &str) -> Option<usize> {
        self.levels.iter().position(|ranked| ranked.id.eq_ignore_ascii_case(level))
    }

    /// Returns the measures with their weights and caps. It fails on a key that is no measure's.
    pub fn measures(&self) -> Result<Vec<Measure>> {
        let mut keys = self.measure_keys.clone();
        let mut take = |key: String, default: u32, most: u32| {
            let number = keys.remove(&key).map_or(Some(default.into()), |value| value.as_u64());
            let number = number.filter(|&number| number <= most.into()).map(|number| number as u32);
            number.ok_or_else(|| bad_title(format!("{key} is a whole number of at most {most}")))
        };
        let mut measures = Vec::new();
        for id in self.measures.iter().cloned() {
            let credit = take(format!("{id}_credit"), 100, u16::MAX.into())?;
            let max = take(format!("max_{id}"), MAX_NUMBER, MAX_NUMBER)?;
            measures.push(Measure { id, credit, max });
        }
        let unknown = |key| bad_title(format!("unknown field `{key}` in [ranking]; {SEE_DOCS}"));
        keys.into_keys().next().map_or(Ok(measures), |key| Err(unknown(key)))
    }

    /// Gives each of a player's points its measure's name.
    pub fn by_name(&self, points: Points) -> BTreeMap<String, u32> {
        self.measures.iter().cloned().zip(points).collect()
    }

    /// Tells whether `new` points should wait for a moderator, in a measure whose cap is `cap`.
    pub(crate) fn is_suspect(&self, new: u32, record: u32, cap: u32) -> bool {
        // A level's first result is always a leap, so it gets the highest threshold.
        let by_cap = if record == 0 { cap } else { cap / SUSPECT_LEAP };
        new > self.review_above.unwrap_or(by_cap.min(DEFAULT_REVIEW_ABOVE))
            && new > record.saturating_mul(SUSPECT_LEAP)
    }
}

/// What is wrong with a title's file, for its author.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct BadTitle(String);

impl BadTitle {
    /// Adds advice to TOML's message, since a word processor's character looks right where it points.
    fn new(text: &str, error: &toml::de::Error) -> Self {
        let at = text.floor_char_boundary(error.span().map_or(0, |span| span.start));
        let line = text[text[..at].rfind('\n').map_or(0, |end| end + 1)..].lines().next();
        let advice = match line.unwrap_or_default() {
            line if line.contains(['“', '”', '„', '‘', '’']) => {
                "Put text in straight quotes: \"like this\"."
            }
            line if line.contains(|it: char| it.is_whitespace() && !it.is_ascii()) => {
                "The line has a no-break space or the like; type plain spaces."
            }
            line if line.contains('\\') => "Put text with a backslash in single quotes: 'a\\b'.",
            _ => &format!("Correct the file; {SEE_DOCS}."),
        };
        Self(format!("{}\n{advice}", error.to_string().trim_end()))
    }
}

impl Title {
    /// Reads a title's file. One that names no measures gets the `usual_measures`.
    pub fn parse(text: &str, usual_measures: &[&str]) -> Result<Self, BadTitle> {
        let mut title: Self = toml::from_str(text).map_err(|error| BadTitle::new(text, &error))?;
        if title.ranking.measures.is_empty() {
            title.ranking.measures = usual_measures.iter().map(|&id| id.to_owned()).collect();
        }
        title.motd = title.text.fit(title.motd.trim());
        title.lobbies.iter_mut().for_each(|lobby| lobby.name = title.text.fit(&lobby.name));
        title.lobbies.sort_by_key(|lobby| lobby.id);
        title.check().map_err(|refusal| BadTitle(refusal.message))?;
        Ok(title)
    }

    /// Lists the folders that hold the top lists.
    pub fn paths(&self) -> impl Iterator<Item = &str> {
        [&self.id].into_iter().chain(&self.aliases).map(String::as_str)
    }

    /// Checks that `profile`, with so many `others` on its list, may have `homie` there too.
    pub fn check_homie(
        &self,
        profile: Option<ProfileId>,
        homie: ProfileId,
        others: usize,
    ) -> Result<()> {
        let limit = self.max_homies;
        if profile == Some(homie) {
            return Kind::Invalid.refuse("own_profile", "you cannot be your own homie");
        }
        if others >= limit.into() {
            let why = format!("you have or have asked {limit} homies, which is the limit");
            return Kind::Conflict.refuse("too_many_homies", why);
        }
        Ok(())
    }

    /// Returns every key of the title, as reported or by default. Other keys are dropped.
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
                let text = self.text.tidy(text);
                if !text.is_empty() {
                    self.text.check_name(name, &text, self.text.label)?;
                }
                Ok(text.into())
            }
        }
    }

    fn check(&self) -> Result<()> {
        let Self { text, games, ranking, lobbies, .. } = self;
        for path in self.paths() {
            require(
                is_plain(path),
                format!("the id {path:?} must be 1 to 32 of a-z, 0-9, - and _"),
            )?;
            require(
                !TAKEN_PATHS.contains(&path),
                format!("the id {path:?} is one of rejoin's own paths; choose another"),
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
                TAKEN_KEYS.split(' ').all(|taken| taken != name),
                format!("every game has {name}; give the key another name"),
            )?;
            self.game_key(name, key, Some(&self.game_key(name, key, None)?))?;
        }

        require(
            ranking.levels.len() <= MAX_LEVELS,
            format!("a title has at most {MAX_LEVELS} levels"),
        )?;
        let Ranking { measures, .. } = ranking;
        require(
            measures.len() <= MAX_MEASURES,
            format!("a title has at most {MAX_MEASURES} measures"),
        )?;
        for id in measures {
            let is_free = is_plain(id) && TAKEN_MEASURES.split(' ').all(|taken| taken != id);
            require(is_free, format!("a measure cannot be called {id:?}; use a word like laps"))?;
        }
        all_differ("measures", measures.iter())?;
        ranking.measures()?;
        for level in &ranking.levels {
            text.check_name("a level's id", &level.id, text.label)?;
        }
        all_differ("levels", ranking.levels.iter().map(|level| level.id.to_ascii_lowercase()))?;

        require(
            !self.ported || !lobbies.is_empty(),
            "a title needs a lobby; add one to `lobbies`".to_owned(),
        )?;
        for LobbyRules { id, name, min_rating, max_rating, .. } in lobbies {
            require(
                (1..=MAX_NUMBER).contains(id),
                format!("a lobby's id is from 1 to {MAX_NUMBER}"),
            )?;
            require(
                min_rating <= max_rating,
                format!("lobby {id} has a min_rating above its max_rating; change either"),
            )?;
            text.check_name(&format!("the name of lobby {id}"), name, text.lobby_name)?;
        }
        all_differ("lobbies", lobbies.iter().map(|lobby| lobby.id))
    }
}

fn is_plain(id: &str) -> bool {
    let is_allowed = |byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-' | b'_');
    (1..=32).contains(&id.len()) && id.bytes().all(is_allowed)
}

fn bad_title(why: String) -> Refusal {
    Kind::Invalid.because("bad_title", why)
}

fn require(holds: bool, otherwise: String) -> Result<()> {
    if holds { Ok(()) } else { Err(bad_title(otherwise)) }
}

fn all_differ<T: Hash + Eq + Clone + std::fmt::Display>(
    what: &str,
    mut ids: impl Iterator<Item = T>,
) -> Result<()> {
    let mut seen = HashSet::new();
    ids.try_for_each(|id| {
        require(seen.insert(id.clone()), format!("two {what} have the id {id}; give each its own"))
    })
}
