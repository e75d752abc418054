//! The lobby's titles as the public page shows them.

use lobby_core::ratings::{List, Row};
use lobby_service::ServedTitle;
use serde::Serialize;
use utoipa::ToSchema;

const PLAYERS_SHOWN: usize = 10;

#[derive(Debug, Serialize, ToSchema)]
pub(crate) struct Leaderboard {
    pub title: String,
    pub online: usize,
    /// The players with the best ratings, in order.
    pub players: Vec<Holder>,
    pub records: Vec<Record>,
    /// The name of the title's second measure, such as `combo`.
    pub second_measure: String,
}

#[derive(Debug, Serialize, ToSchema)]
pub(crate) struct Holder {
    pub name: String,
    pub points: u32,
}

#[derive(Debug, Serialize, ToSchema)]
pub(crate) struct Record {
    pub level: String,
    /// Each of the title's measures has its own record.
    pub first: Holder,
    pub second: Option<Holder>,
}

impl Leaderboard {
    /// Returns `None` for a title that nobody plays, which a server for Babo Violent alone need not show.
    pub fn of(served: &ServedTitle) -> Option<Self> {
        let hub = served.hub();
        let holder = |position: usize, measure: usize| {
            let best =
                hub.ratings.top(List::Level { position, month: None, measure }).into_iter().next();
            best.map(|Row { name, points, .. }| Holder { name: name.to_owned(), points })
        };
        let records =
            served.rules.ranking.levels.iter().enumerate().filter_map(|(position, level)| {
                let first = holder(position, 0)?;
                Some(Record { level: level.name.clone(), first, second: holder(position, 1) })
            });
        let players = hub.ratings.top(List::Players).into_iter().take(PLAYERS_SHOWN);
        let board = Self {
            title: served.rules.name.clone(),
            online: hub.counts().players,
            players: players
                .map(|Row { name, rating, .. }| Holder { name: name.to_owned(), points: rating })
                .collect(),
            records: records.collect(),
            second_measure: served.rules.ranking.measures.get(1).cloned().unwrap_or_default(),
        };
        (board.online > 0 || !board.players.is_empty()).then_some(board)
    }
}
