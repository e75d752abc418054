//! The lobby's titles as the public page shows them.

use lobby_core::ratings::{Feat, List, Row};
use lobby_service::Realm;

const PLAYERS_SHOWN: usize = 10;

#[derive(Debug)]
pub(crate) struct Leaderboard {
    pub title: String,
    pub online: usize,
    /// The players with the best ratings, in order.
    pub players: Vec<Holder>,
    pub records: Vec<Record>,
}

#[derive(Debug)]
pub(crate) struct Holder {
    pub name: String,
    pub points: u32,
}

#[derive(Debug)]
pub(crate) struct Record {
    pub level: String,
    pub score: Holder,
    pub combo: Option<Holder>,
}

impl Leaderboard {
    /// Returns `None` for a title that nobody plays, which a server for Babo Violent alone need not show.
    pub fn of(realm: &Realm) -> Option<Self> {
        let hub = realm.hub();
        let holder = |position: usize, feat: Feat| {
            let best = hub.book.top(List::Level { position, month: None, feat }).into_iter().next();
            best.map(|Row { name, points, .. }| Holder { name: name.to_owned(), points })
        };
        let records =
            realm.title.ranking.levels.iter().enumerate().filter_map(|(position, level)| {
                let score = holder(position, Feat::Score)?;
                Some(Record {
                    level: level.name.clone(),
                    score,
                    combo: holder(position, Feat::Combo),
                })
            });
        let players = hub.book.top(List::Players).into_iter().take(PLAYERS_SHOWN);
        let board = Self {
            title: realm.title.name.clone(),
            online: hub.counts().sessions,
            players: players
                .map(|Row { name, rating, .. }| Holder { name: name.to_owned(), points: rating })
                .collect(),
            records: records.collect(),
        };
        (board.online > 0 || !board.players.is_empty()).then_some(board)
    }
}
