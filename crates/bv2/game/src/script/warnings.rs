//! What is amiss in a file, and where.

use std::fmt;

/// The most warnings about one script, with those that it executes. One more counts the rest.
pub const MAX_WARNINGS: usize = 100;
/// A cause may quote a word as long as the file.
const MAX_CAUSE_CHARACTERS: usize = 400;

/// A line of a file.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Place {
    /// The file, as messages name it.
    pub file: String,
    /// The line, counted from 1.
    pub line: usize,
}

/// Something amiss that does not stop the reading. It displays as `file:line: cause`.
#[derive(Debug, Clone, PartialEq, Eq, derive_more::Display)]
#[display("{}:{}: {cause}", place.file, place.line)]
pub struct Warning {
    /// The line that it is about.
    pub place: Place,
    /// What is wrong, in words for the operator.
    pub cause: String,
}

impl Place {
    /// Makes a warning about this line.
    pub fn warn(&self, cause: impl fmt::Display) -> Warning {
        let cause = cause.to_string().chars().take(MAX_CAUSE_CHARACTERS).collect();
        Warning { place: self.clone(), cause }
    }
}

/// The first [`MAX_WARNINGS`] warnings, and then one that counts the rest.
#[derive(Debug, Default)]
pub struct Warnings {
    kept: Vec<Warning>,
    left_out: usize,
}

impl Warnings {
    /// Keeps a warning, or counts it.
    pub fn push(&mut self, warning: Warning) {
        if self.kept.len() <= MAX_WARNINGS {
            self.kept.push(warning);
        }
        if let Some(last) = self.kept.get_mut(MAX_WARNINGS) {
            self.left_out += 1;
            last.cause =
                format!("{} more warnings are left out; mend those above first", self.left_out);
        }
    }

    /// Returns the warnings in the order that they came.
    pub fn iter(&self) -> impl Iterator<Item = &Warning> {
        self.kept.iter()
    }

    /// Returns the warnings sorted by line, those about `file` before the others.
    pub(super) fn sorted(mut self, file: &str) -> Vec<Warning> {
        let whole = self.kept.len().min(MAX_WARNINGS);
        self.kept[..whole].sort_by_key(|warning| (warning.place.file != file, warning.place.line));
        self.kept
    }
}

impl Extend<Warning> for Warnings {
    fn extend<T: IntoIterator<Item = Warning>>(&mut self, warnings: T) {
        warnings.into_iter().for_each(|warning| self.push(warning));
    }
}
