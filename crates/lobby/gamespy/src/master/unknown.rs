//! The names of games that were asked for and are not known, which show an operator what to add.

use std::time::Duration;

use hashlink::LinkedHashMap;

use super::insert_newest;

const MAX_NAMES: usize = 200;
const MAX_NAME_BYTES: usize = 63;

/// A name that no known game has.
#[derive(Debug, Clone)]
pub struct UnknownName {
    /// The name, with escapes for whatever is not printable.
    pub name: String,
    /// How often it has been asked for.
    pub count: u64,
    /// When it was last asked for.
    pub asked_at: Duration,
}

#[derive(Debug, Default)]
pub(super) struct UnknownNames(LinkedHashMap<String, (u64, Duration)>);

impl UnknownNames {
    pub fn note(&mut self, name: String, now: Duration) {
        let count = self.0.get(&name).map_or(0, |&(count, _)| count);
        insert_newest(&mut self.0, MAX_NAMES, name, (count + 1, now));
    }

    pub fn all(&self) -> Vec<UnknownName> {
        let describe = |(name, &(count, asked_at)): (&String, &_)| UnknownName {
            name: name.clone(),
            count,
            asked_at,
        };
        self.0.iter().rev().map(describe).collect()
    }
}

/// Makes a stranger's name for a game fit for a log or a page.
pub(super) fn printable(name: &[u8]) -> String {
    name[..name.len().min(MAX_NAME_BYTES)].to_ascii_lowercase().escape_ascii().to_string()
}
