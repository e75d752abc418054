//! Reads a console line into a [`Command`].

use std::str::FromStr;

use bv2_map::MapName;
use bv2_wire::{Slot, Team, Text};

use super::syntax::{GONE, SYNTAX};
use super::{Command, Target, hint, nearest};
use crate::bans::{Terms, parse_duration};
use crate::variables::VariableError;

/// Why a line is not a command, in words for whoever typed it.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[allow(missing_docs, reason = "each variant's message describes it")]
pub enum ParseError {
    #[error("there is no command {word:?}{}", hint(.nearest))]
    Unknown { word: String, nearest: Option<&'static str> },
    #[error("{word} is not available: {why}")]
    Unavailable { word: &'static str, why: &'static str },
    #[error("{problem}; use: {word} {arguments}")]
    Usage { problem: String, word: &'static str, arguments: &'static str },
    #[error(transparent)]
    Variable(#[from] VariableError),
}

/// What is wrong with a command's arguments.
#[derive(derive_more::From)]
pub(super) enum Fault {
    Usage(String),
    Variable(VariableError),
}

impl Command {
    /// Reads one line of game text. Command words ignore case, and spare words are ignored.
    pub fn parse(line: &Text) -> Result<Self, ParseError> {
        let mut words = Words(line.as_bytes());
        let word = words.next().unwrap_or_default();
        if let Some(syntax) = SYNTAX.iter().find(|syntax| syntax.word.eq_ignore_ascii_case(&word)) {
            return (syntax.read)(&mut words).map_err(|fault| match fault {
                Fault::Variable(error) => error.into(),
                Fault::Usage(problem) => {
                    ParseError::Usage { problem, word: syntax.word, arguments: syntax.arguments }
                }
            });
        }
        for &(gone, why) in GONE {
            if let Some(word) = gone.iter().find(|gone| gone.eq_ignore_ascii_case(&word)) {
                return Err(ParseError::Unavailable { word, why });
            }
        }
        let nearest = nearest(&word, SYNTAX.iter().map(|syntax| syntax.word));
        // What follows may be a password.
        let word = word.split('=').next().unwrap_or_default().into();
        Err(ParseError::Unknown { word, nearest })
    }

    /// Returns the word under which `voteon` allows a line: its command, or the variable that it
    /// sets.
    pub(crate) fn vote_key(line: &Text) -> String {
        let mut words = Words(line.as_bytes()).map(|word| word.to_ascii_lowercase());
        words.find(|word| word != "set").unwrap_or_default()
    }
}

/// The unread part of a line. Only spaces separate words: a tab is the colour yellow.
#[derive(Clone)]
pub(super) struct Words<'a>(&'a [u8]);

impl Iterator for Words<'_> {
    type Item = String;

    fn next(&mut self) -> Option<String> {
        let line = self.rest();
        let (word, rest) =
            line.split_at(line.iter().position(|&b| b == b' ').unwrap_or(line.len()));
        self.0 = rest;
        (!word.is_empty()).then(|| Text::from_bytes(word).to_string())
    }
}

impl<'a> Words<'a> {
    pub fn rest(&self) -> &'a [u8] {
        let start = self.0.iter().position(|&byte| byte != b' ').unwrap_or(self.0.len());
        let end = self.0.iter().rposition(|&byte| byte != b' ').map_or(start, |last| last + 1);
        &self.0[start..end]
    }

    /// Reads an argument that may be left out.
    pub fn maybe<T>(
        &mut self,
        read: fn(&mut Self) -> Result<T, Fault>,
    ) -> Result<Option<T>, Fault> {
        let present = !self.rest().is_empty() && !self.rest().starts_with(b"//");
        present.then(|| read(self)).transpose()
    }

    /// Reads one word with `read`. `what` completes "is not ..." and "... is missing".
    pub fn word<T>(
        &mut self,
        what: &str,
        read: impl FnOnce(&str) -> Option<T>,
    ) -> Result<T, Fault> {
        let word = self.next().ok_or_else(|| Fault::Usage(format!("{what} is missing")))?;
        read(&word).ok_or_else(|| Fault::Usage(format!("{word:?} is not {what}")))
    }

    pub fn parsed<T: FromStr>(&mut self, what: &str) -> Result<T, Fault> {
        self.word(what, |word| word.parse().ok())
    }

    pub fn coded<T>(&mut self, what: &str, from_code: fn(i8) -> Option<T>) -> Result<T, Fault> {
        self.word(what, |word| from_code(word.parse().ok()?))
    }

    pub fn text(&mut self, what: &str) -> Result<Text, Fault> {
        match self.rest() {
            [] => Err(Fault::Usage(format!("{what} is missing"))),
            rest => Ok(Text::from_bytes(rest)),
        }
    }

    pub fn filter(&mut self) -> String {
        Text::from_bytes(self.rest()).to_string().to_lowercase()
    }

    /// Reads the rest of the line up to any comment, since a file's name may have spaces.
    pub fn file_name(&mut self, what: &str, extension: &str) -> Result<String, Fault> {
        let rest = self.text(what)?.to_string();
        let name = rest.split(" //").next().unwrap_or_default().trim().trim_matches('"');
        let stem = name.rsplit_once('.').filter(|(_, found)| found.eq_ignore_ascii_case(extension));
        Ok(stem.map_or(name, |(stem, _)| stem).into())
    }

    pub fn map(&mut self) -> Result<MapName, Fault> {
        let name = self.file_name("a map", "bvm")?;
        name.parse().map_err(|error| Fault::Usage(format!("{error}")))
    }

    pub fn named(&mut self) -> Result<Target, Fault> {
        self.text("a player's name").map(Target::Named)
    }

    pub fn slot(&mut self) -> Result<Target, Fault> {
        self.word("a slot from 0 to 31", |word| Slot::new(word.parse().ok()?)).map(Target::Slot)
    }

    /// Reads a slot, or -1 for everybody.
    pub fn slot_or_all(&mut self) -> Result<Target, Fault> {
        match self.clone().next().as_deref() {
            Some("-1") => Ok(Target::Everyone),
            _ => self.slot(),
        }
    }

    pub fn team(&mut self) -> Result<Team, Fault> {
        self.coded("a team (-1 spectators, 0 blue, 1 red)", Team::from_code)
    }

    /// Reads `[duration] [reason]`. A slip in the duration must not turn into a ban for ever.
    pub fn terms(&mut self) -> Result<Terms, Fault> {
        let timed = self.rest().first().is_some_and(u8::is_ascii_digit);
        let duration = || self.word("a duration such as 30m, 12h or 7d", parse_duration);
        let seconds = timed.then(duration).transpose()?;
        Ok(Terms { seconds, reason: self.reason(), ..Terms::default() })
    }

    pub fn reason(&self) -> String {
        Text::from_bytes(self.rest()).to_string()
    }

    /// Takes the next word if it is this one.
    pub fn keyword(&mut self, keyword: &str) -> bool {
        let found = self.clone().next().is_some_and(|word| word.eq_ignore_ascii_case(keyword));
        found && self.next().is_some()
    }

    /// Reads a variable's name. It also ends at `=`, so that `sv_password=hush` is neither skipped
    /// nor logged.
    pub fn variable(&mut self) -> Result<String, Fault> {
        let line = self.rest();
        let word: String = self.parsed("a variable")?;
        let Some(equals) = line.iter().take_while(|&&byte| byte != b' ').position(|&it| it == b'=')
        else {
            return Ok(word);
        };
        self.0 = &line[equals + 1..];
        Ok(Text::from_bytes(&line[..equals]).to_string())
    }
}
