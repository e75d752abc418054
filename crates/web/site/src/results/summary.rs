//! A match in one line, as every list of matches shows it.

use std::cmp::Ordering;

use serde::Serialize;
use store::Match;
use utoipa::ToSchema;

use super::game_type_title;
use crate::figures::{clock, date_and_time};

/// A finished public match, whose page is `matches/ID`.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub(crate) struct MatchSummary {
    pub id: i64,
    /// The name of the game that played it.
    pub game: String,
    pub map: String,
    /// `dm`, `tdm`, `ctf` or `champion`.
    pub game_type: String,
    /// Seconds since 1970.
    pub ended_at: i64,
    /// How long it was played.
    pub seconds: i64,
    /// Who won, in words.
    pub outcome: String,
    /// Whether a moderator has ruled that it does not count.
    pub is_void: bool,
}

impl MatchSummary {
    pub fn of(played: &Match) -> Self {
        let name = played.session_name.trim();
        Self {
            id: played.id,
            game: if name.is_empty() { played.session.clone() } else { name.into() },
            map: played.map.clone(),
            game_type: played.game_type.clone(),
            ended_at: played.ended_at,
            seconds: played.seconds,
            outcome: outcome(played),
            is_void: played.is_void,
        }
    }

    pub fn details(&self) -> String {
        let (kind, ended) = (game_type_title(&self.game_type), date_and_time(self.ended_at));
        format!("{} · {kind} · {} · {} · {ended}", self.game, self.map, clock(self.seconds))
    }
}

pub(super) fn team_names(played: &Match) -> [&str; 2] {
    played.team_names.as_ref().map_or(["Blue", "Red"], |[blue, red]| [blue, red])
}

fn outcome(played: &Match) -> String {
    let (&Match { blue, red, .. }, [blues, reds]) = (played, team_names(played));
    match (played.has_teams(), played.interrupted) {
        (true, true) => format!("{blues} against {reds}, interrupted at {blue} : {red}"),
        (true, false) => match blue.cmp(&red) {
            Ordering::Greater => format!("{blues} beat {reds} {blue} : {red}"),
            Ordering::Less => format!("{reds} beat {blues} {red} : {blue}"),
            Ordering::Equal => format!("{blues} and {reds} drew {blue} : {red}"),
        },
        (false, true) => "Interrupted".into(),
        (false, false) => match &played.players[..] {
            [first, second, ..] if first.score == second.score => {
                format!("A draw at {}", first.score)
            }
            [first, ..] => format!("{} won with {}", first.name, first.score),
            [] => "Nobody played".into(),
        },
    }
}
