//! Finds a game by what a person calls it.

use std::fmt::Write;

use super::{Game, Games, check_text};

const MAX_NAMED: usize = 20;
/// A shorter word must be whole, or `a b` would fit something.
const SHORTEST_PREFIX: usize = 3;
const ROMAN_NUMERALS: [&str; 4] = ["ii", "iii", "iv", "v"];

/// The game that somebody most likely means.
#[derive(Debug)]
pub struct Found<'a> {
    /// That game.
    pub game: &'a Game,
    /// The others that fit too. Each edition of a game has a name, and needs lines, of its own.
    pub others: Vec<&'a Game>,
}

impl Games {
    /// Finds a game by its name, its title or some words of them. The error lists those that fit.
    pub fn search(&self, typed: &str) -> Result<Found<'_>, String> {
        check_text("a game's name or title", typed)?;
        let wanted = words(typed);
        let fits = |game: &&Game| {
            let known = words(&format!("{} {}", game.name, game.title));
            let is_known = |word: &String| {
                known
                    .iter()
                    .any(|it| it == word || (word.len() >= SHORTEST_PREFIX && it.starts_with(word)))
            };
            !wanted.is_empty() && wanted.iter().all(is_known)
        };
        let mut others: Vec<_> = self.all.iter().filter(fits).collect();
        others.sort_by_key(|game| game.keys.is_empty());
        let named = self.named(typed.trim().as_bytes()).map(|id| &self[id]);
        let titled =
            others.iter().filter(|game| words(&game.title) == wanted && !game.keys.is_empty());
        let game = match (named, &Vec::from_iter(titled)[..], &others[..]) {
            (Some(game), ..) | (_, &[&game], _) | (.., &[game]) => game,
            (.., []) => {
                return Err(format!(
                    "none of the {} known games is called {typed:?}",
                    self.all.len()
                ));
            }
            _ => {
                return Err(format!(
                    "{typed:?} fits {} games; give one's name:{}",
                    others.len(),
                    table(&others, "")
                ));
            }
        };
        others.retain(|other| other.name != game.name);
        Ok(Found { game, others })
    }
}

impl Found<'_> {
    /// Writes what a person should know about the choice, as comments for a hosts file.
    pub fn remarks(&self) -> String {
        let mut text = String::new();
        if self.game.keys.is_empty() {
            text += "# This server has no key for this game, so its list works only if it is from before late 2002.\n";
        }
        if !self.others.is_empty() {
            let _ = writeln!(
                text,
                "# If yours is one of these instead, ask for it by its name:{}",
                table(&self.others, "#")
            );
        }
        text
    }
}

fn table(games: &[&Game], margin: &str) -> String {
    let line = |game: &&Game| format!("\n{margin}  {:<18} {}", game.name, game.title);
    let more = (games.len() > MAX_NAMED)
        .then(|| format!("\n{margin}  and {} more", games.len() - MAX_NAMED));
    games.iter().take(MAX_NAMED).map(line).chain(more).collect()
}

/// Splits a title into words, without the case, punctuation and numerals in which people differ.
fn words(text: &str) -> Vec<String> {
    let text = text.to_lowercase().replace(['\'', '\u{2019}', '.'], "");
    let words = text.split(|character: char| !character.is_alphanumeric());
    let in_digits = |word: &str| match ROMAN_NUMERALS.iter().position(|&numeral| numeral == word) {
        Some(position) => (position + 2).to_string(),
        None => word.into(),
    };
    words.filter(|word| !["", "and", "the"].contains(word)).map(in_digits).collect()
}
