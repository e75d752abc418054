//! The games that are known: those built in, those of public lists, and the operator's own.

pub mod lists;
mod search;

use std::collections::{BTreeMap, HashMap, HashSet};
use std::ops::Index;

use lobby_core::api::LobbyId;
use serde::Deserialize;

pub use self::search::Found;
use crate::wire::proof::proof;

const MAX_NAME_BYTES: usize = 63;
const MAX_KEY_BYTES: usize = 63;
const MAX_TITLE_BYTES: usize = 255;
const MAX_LOBBIES: usize = 1000;

/// A game's place in [`Games`].
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct GameId(u32);

/// One of GameSpy's game names. A demo or a port usually has its own.
#[derive(Debug, Clone)]
pub struct Game {
    /// The name on the wire, such as `thps5pc`.
    pub name: String,
    /// The name that people know.
    pub title: String,
    /// Its secret key, and then those that other lists give for it. A proof may use any of them.
    pub keys: Vec<String>,
    /// Whether its hosts demand a token with each query.
    pub query_token: bool,
    /// Whether its hosts give a valid proof. If not, they need only show that they receive.
    pub proof: bool,
    /// Its lobbies, of which there is at least one.
    pub lobbies: Lobbies,
    /// The DNS names outside GameSpy's domain that it needs, in lower case.
    pub other_names: Vec<String>,
}

/// Where a game's lobbies come from.
#[derive(Debug, Clone)]
pub enum Lobbies {
    /// They are the game's own.
    Own(Vec<Lobby>),
    /// They are those of the lobby service's title with this id.
    OfTitle(String),
}

/// One of a game's own lobbies, which GameSpy calls a group.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lobby {
    /// The number that hosts report as their `groupid`.
    pub id: LobbyId,
    /// Its name in the game's menu.
    pub name: String,
    /// Further fields that the game asks for.
    #[serde(default)]
    pub keys: BTreeMap<String, String>,
}

/// What one table of the configuration says about a game. What it leaves out stays as it was.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Entry {
    name: String,
    title: Option<String>,
    key: Option<String>,
    #[serde(default)]
    other_keys: Vec<String>,
    query_token: Option<bool>,
    proof: Option<bool>,
    lobbies: Option<Vec<LobbyEntry>>,
    lobbies_of: Option<String>,
    #[serde(default)]
    products: Vec<i32>,
    #[serde(default)]
    other_names: Vec<String>,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(
    untagged,
    expecting = "a lobby is a name in quotes, or { id = 7, name = \"Europe\", keys = { key = \"text\" } }"
)]
enum LobbyEntry {
    Name(String),
    Whole(Lobby),
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
struct BuiltIn {
    query_token: HashSet<String>,
    games: Vec<Entry>,
}

/// All known games.
#[derive(Debug)]
pub struct Games {
    all: Vec<Game>,
    by_name: HashMap<Vec<u8>, GameId>,
    by_product: HashMap<i32, GameId>,
    /// No public list says which games demand a token, so these names are built in.
    token_names: HashSet<String>,
}

impl Games {
    /// Returns the games that need no set-up.
    pub fn built_in() -> Self {
        let BuiltIn { query_token, games: entries } =
            toml::from_str(include_str!("games/built_in.toml")).expect("a test reads this file");
        let (all, by_name, by_product) = Default::default();
        let mut games = Self { all, by_name, by_product, token_names: query_token };
        games.configure(entries).expect("a test reads this file");
        games
    }

    /// Adds the games of a public list. A game that is known keeps its key, and accepts the list's too.
    pub fn add_listed(&mut self, mut rows: Vec<lists::Row>) {
        for row in &rows {
            self.entry(&row.name, Some(row.title.clone()));
        }
        // gslist repeats some names. The right key is the one that it calls so, or else the last.
        rows.sort_by_key(|row| row.title.contains("correct gamekey"));
        for lists::Row { name, key, .. } in rows.into_iter().rev() {
            let game = self.entry(&name, None);
            game.keys.extend(key.filter(|key| !game.keys.contains(key)));
        }
    }

    /// Adds games, or changes them. The error names the game and its mistake.
    pub fn configure(&mut self, entries: Vec<Entry>) -> Result<(), String> {
        let mut seen = HashSet::new();
        for entry in entries {
            let name = entry.name.trim().to_owned();
            let outcome = match seen.insert(name.to_ascii_lowercase()) {
                true => self.apply(&name, entry),
                false => Err("it has two tables; make them one".into()),
            };
            outcome.map_err(|why| format!("the game {name:?}: {why}"))?;
        }
        Ok(())
    }

    /// Finds a game by its name on the wire, in any letter case.
    pub fn named(&self, name: &[u8]) -> Option<GameId> {
        self.by_name.get(&name.to_ascii_lowercase()).copied()
    }

    /// Finds a game by the number that it logs in with.
    pub fn of_product(&self, product: i32) -> Option<GameId> {
        self.by_product.get(&product).copied()
    }

    /// Lists all games, in the order in which they were added.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &Game> {
        self.all.iter()
    }

    fn apply(&mut self, name: &str, entry: Entry) -> Result<(), String> {
        check_name(name)?;
        let (title, key) = (entry.title, entry.key.map(|key| key.trim().to_owned()));
        key.as_deref().map(check_key).transpose()?;
        entry.other_keys.iter().try_for_each(|key| check_key(key))?;
        let other_names =
            entry.other_names.iter().map(|it| host_name(it)).collect::<Result<Vec<_>, _>>()?;
        title.as_deref().map(|title| check_text("its title", title)).transpose()?;
        if key.is_none() && entry.proof != Some(false) && self.named(name.as_bytes()).is_none() {
            return Err(
                "it is not known yet, so give its key; if it has none, add proof = false".into()
            );
        }
        let lobbies = match (entry.lobbies, entry.lobbies_of) {
            (Some(_), Some(_)) => return Err("give lobbies or lobbies-of, not both".into()),
            (Some(own), None) => Some(Lobbies::Own(number_lobbies(own)?)),
            (None, title) => title.map(Lobbies::OfTitle),
        };
        let game = self.entry(name, None);
        game.query_token = entry.query_token.unwrap_or(game.query_token);
        game.proof = entry.proof.unwrap_or(game.proof);
        if let Some(title) = title {
            game.title = title;
        }
        if let Some(key) = key {
            game.keys = vec![key];
        }
        if let Some(lobbies) = lobbies {
            game.lobbies = lobbies;
        }
        game.keys.extend(entry.other_keys);
        game.other_names.extend(other_names);
        let id = self.by_name[name.to_ascii_lowercase().as_bytes()];
        self.by_product.extend(entry.products.into_iter().map(|product| (product, id)));
        Ok(())
    }

    /// Returns the game of that name, which gets this `title` if it is new.
    fn entry(&mut self, name: &str, title: Option<String>) -> &mut Game {
        let lower_case = name.to_ascii_lowercase();
        let query_token = self.token_names.contains(&lower_case);
        let next = GameId(self.all.len() as u32);
        let id = *self.by_name.entry(lower_case.into_bytes()).or_insert(next);
        if id == next {
            // A game that has lobbies can do nothing without one.
            let main = Lobby { id: 1, name: "Main".into(), keys: BTreeMap::new() };
            let title = title.filter(|title| !title.is_empty()).unwrap_or(name.into());
            let (name, lobbies) = (name.into(), Lobbies::Own(vec![main]));
            self.all.push(Game {
                name,
                title,
                keys: Vec::new(),
                query_token,
                proof: true,
                lobbies,
                other_names: Vec::new(),
            });
        }
        &mut self.all[id.0 as usize]
    }
}

impl Index<GameId> for Games {
    type Output = Game;

    fn index(&self, id: GameId) -> &Game {
        &self.all[id.0 as usize]
    }
}

impl Game {
    /// Tells whether its hosts are asked for a proof, and not only for an echo.
    pub fn is_provable(&self) -> bool {
        self.proof && !self.keys.is_empty()
    }

    /// Returns the key for which `answer` is the right proof of `challenge`.
    pub fn key_proven_by(&self, challenge: &[u8], answer: &[u8]) -> Option<&String> {
        self.keys.iter().find(|key| proof(key.as_bytes(), challenge).as_bytes() == answer)
    }
}

/// A lobby that has only a name is numbered by its position.
fn number_lobbies(entries: Vec<LobbyEntry>) -> Result<Vec<Lobby>, String> {
    if !(1..=MAX_LOBBIES).contains(&entries.len()) {
        return Err(format!("it needs from 1 to {MAX_LOBBIES} lobbies"));
    }
    let mut ids = HashSet::new();
    let checked = (1..).zip(entries).map(|(id, entry)| {
        let lobby = match entry {
            LobbyEntry::Name(name) => Lobby { id, name, keys: BTreeMap::new() },
            LobbyEntry::Whole(lobby) => lobby,
        };
        check_text("a lobby's name", &lobby.name)?;
        lobby.keys.keys().try_for_each(|name| check_word("a lobby's key", name, MAX_NAME_BYTES))?;
        lobby.keys.values().try_for_each(|value| check_text("a lobby's value", value))?;
        match lobby.id {
            id if !(1..=i32::MAX as u32).contains(&id) => {
                Err(format!("a lobby's id is from 1 to {}", i32::MAX))
            }
            id if !ids.insert(id) => Err(format!("two lobbies have the id {id}")),
            _ => Ok(lobby),
        }
    });
    checked.collect()
}

/// A name stands in a hosts file, where `#` starts a comment, and between a metric's quotes.
fn check_name(name: &str) -> Result<(), String> {
    check_word("its name", name, MAX_NAME_BYTES)?;
    match name.chars().find(|&character| "\"#".contains(character)) {
        Some(character) => Err(format!("its name cannot hold {character}")),
        None => Ok(()),
    }
}

fn host_name(typed: &str) -> Result<String, String> {
    let name = typed.trim().trim_end_matches('.').to_ascii_lowercase();
    let is_plain = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b".-_".contains(&byte));
    match is_plain && (1..=MAX_TITLE_BYTES).contains(&name.len()) {
        true => Ok(name),
        false => Err(format!("{typed:?} is no DNS name; write one such as www.example.com")),
    }
}

fn check_key(key: &str) -> Result<(), String> {
    check_word("its key", key, MAX_KEY_BYTES)
}

fn check_word(what: &str, word: &str, max_bytes: usize) -> Result<(), String> {
    let is_plain = word.bytes().all(|byte| byte.is_ascii_graphic() && byte != b'\\');
    match is_plain && (1..=max_bytes).contains(&word.len()) {
        true => Ok(()),
        false => Err(format!(
            "{what} takes 1 to {max_bytes} ASCII characters, without spaces or backslashes"
        )),
    }
}

fn check_text(what: &str, text: &str) -> Result<(), String> {
    match (1..=MAX_TITLE_BYTES).contains(&text.len()) && !text.contains(char::is_control) {
        true => Ok(()),
        false => {
            Err(format!("{what} takes 1 to {MAX_TITLE_BYTES} bytes, without control characters"))
        }
    }
}
