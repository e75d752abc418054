//! What the unpatched games mean by their nicks, locations, statistics and reports.

use lobby_core::api::Stats;
use lobby_core::dialect::{Dialect, Location, RatingKey};
use lobby_core::title::Title;

use crate::MEASURES;
use crate::lists::checksum;

/// The games pick a rank's icon by the rating, and have none beyond this.
const MAX_RATING: u32 = 2900;
const RANKED_LEVELS: u32 = 12;
/// The games' names for [`MEASURES`].
const BESTS: [&str; 2] = ["HighScore", "HighCombo"];

/// The conventions of Underground, which its neighbours in the series are taken to share.
#[derive(Debug)]
pub struct Underground;

impl Dialect for Underground {
    /// A nick is `a`, a number, `_` and the name.
    fn name_in<'a>(&self, nick: &'a str) -> &'a str {
        nick.split_once('_').map_or(nick, |(_, name)| name)
    }

    /// The game would list the old name until it leaves the lobby itself.
    fn follows_renaming(&self) -> bool {
        false
    }

    fn rating_key(&self) -> Option<RatingKey> {
        Some(RatingKey { name: "b_rating", max: MAX_RATING })
    }

    /// The game checks nothing about a location's layout.
    fn location<'a>(&self, location: &'a str) -> Location<'a> {
        Location::addressed(location).unwrap_or(Location::Malformed)
    }

    /// The first record has the rating, and each further one a level's bests.
    fn statistics(&self, stats: &Stats, index: u32) -> Option<Vec<(&'static str, u32)>> {
        let Some(position) = index.checked_sub(1) else {
            return Some(vec![("Rating", stats.rating.min(MAX_RATING))]);
        };
        let level = stats.levels.get(position as usize);
        let best = |measure| level.and_then(|it| it.points.get(measure)).copied().unwrap_or(0);
        Some(BESTS.into_iter().zip(MEASURES.map(best)).collect())
    }

    /// The game stops reading once the last but one has come.
    fn statistics_in_a_row(&self) -> u32 {
        1 + RANKED_LEVELS
    }

    /// Despite its name, `highscore` says whether cheats were on.
    fn level_and_cheats(&self, title: &Title, value: &dyn Fn(&str) -> String) -> (String, bool) {
        let played = value("mapcrc").parse::<i64>().ok().map(|sum| sum as i32);
        let mut levels = title.ranking.levels.iter().map(|level| &level.id);
        let level = levels.find(|id| Some(checksum(&title.text.encode(id))) == played);
        (level.cloned().unwrap_or_default(), !matches!(&*value("highscore"), "" | "0"))
    }
}
