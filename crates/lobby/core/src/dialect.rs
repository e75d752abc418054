//! What a title's unpatched games mean by the fields that their protocol leaves to them.

use std::fmt::Debug;

use crate::api::Stats;
use crate::title::Title;

/// One family of games' own conventions. Each default is right for a game that has none.
pub trait Dialect: Debug + Send + Sync {
    /// Returns the end of a nick, which is the part that the game shows as the player's name.
    fn name_in<'a>(&self, nick: &'a str) -> &'a str {
        nick
    }

    /// Tells whether the game follows a player who takes another nick in a room.
    fn follows_renaming(&self) -> bool {
        true
    }

    /// Returns the key under which players tell a room their rating, if they do.
    fn rating_key(&self) -> Option<RatingKey> {
        None
    }

    /// Reads the location of a player who says that they are playing.
    fn location<'a>(&self, location: &'a str) -> Location<'a> {
        // A game whose product is unknown has no dialect, and may be one of those that write this.
        Location::addressed(location).unwrap_or(Location::Opaque)
    }

    /// Returns the numbers that the game reads from the record at `index`, if the service is to work
    /// them out.
    fn statistics(&self, _stats: &Stats, _index: u32) -> Option<Vec<(&'static str, u32)>> {
        None
    }

    /// Returns how many records the game asks for in a row, and must get all at once.
    fn statistics_in_a_row(&self) -> u32 {
        0
    }

    /// Returns the id of a reported match's level, and whether cheats were on. `value` looks up a
    /// field of the report.
    fn level_and_cheats(&self, _title: &Title, value: &dyn Fn(&str) -> String) -> (String, bool) {
        (value("mapname"), false)
    }
}

/// The dialect of a game that has no conventions of its own.
#[derive(Debug)]
pub struct Plain;

impl Dialect for Plain {}

/// A key that holds a rating. A game that has one takes every key that it is told of for this one.
#[derive(Debug, Clone, Copy)]
pub struct RatingKey {
    /// The key's name.
    pub name: &'static str,
    /// The highest rating that the game can show.
    pub max: u32,
}

/// What the location of a player in a game gives away.
#[derive(Debug, PartialEq, Eq)]
pub enum Location<'a> {
    /// Only the game knows.
    Opaque,
    /// It has the game's address, and then these names.
    Addressed(&'a str),
    /// It would crash the game that reads it.
    Malformed,
}

impl<'a> Location<'a> {
    /// Reads `public address:private address:port:names`, whose addresses are whole numbers.
    pub fn addressed(location: &'a str) -> Option<Self> {
        let mut parts = location.splitn(4, ':');
        let has_numbers = parts.by_ref().take(3).all(|it| it.parse::<i64>().is_ok());
        parts.next().filter(|_| has_numbers).map(Self::Addressed)
    }
}
