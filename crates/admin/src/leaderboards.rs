//! The lobby's titles as the public page shows them.

use lobby_core::ratings::{Marks, Row};
use lobby_server::Realm;

const PLAYERS_SHOWN: usize = 10;

#[derive(Debug)]
pub(crate) struct Leaderboard {
    pub title: String,
    pub online: usize,
    /// By rating.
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
    /// `None` for a title that nobody plays, which a server for Babo Violent alone need not show.
    pub fn of(realm: &Realm) -> Option<Self> {
        let hub = realm.hub();
        let holder = |level: usize, points: fn(Marks) -> u32| {
            let best = hub.book.top_of_level(level, None, points).into_iter().next();
            best.map(|Row { name, points, .. }| Holder { name: name.to_owned(), points })
        };
        let records =
            realm.title.ranking.levels.iter().enumerate().filter_map(|(position, level)| {
                let score = holder(position, |marks| marks.score)?;
                Some(Record {
                    level: level.name.clone(),
                    score,
                    combo: holder(position, |marks| marks.combo),
                })
            });
        let players = hub.book.top_players().into_iter().take(PLAYERS_SHOWN);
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
