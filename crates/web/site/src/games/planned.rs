//! A match that a moderator has set up, as its game's card shows it.

use bv2_control::PlannedMatch;
use bv2_game::{MatchStatus, Stage};
use bv2_wire::Team;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::figures::date_and_time;

/// A match that a moderator has set up, and that is not over.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub(crate) struct Planned {
    /// Blue's name and red's.
    pub team_names: [String; 2],
    progress: Progress,
    /// When its present map was due or is due, in seconds since 1970.
    starts_at: i64,
    maps: Vec<String>,
    /// Which of the maps is being played or comes next, from 1.
    map_number: usize,
    /// How many maps blue and red have won.
    maps_won: [usize; 2],
}

#[derive(Debug, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum Progress {
    Waiting,
    WarmUp,
    Live,
}

impl Planned {
    /// The game has a `status` once the warm-up has begun.
    pub fn new(
        PlannedMatch { plan, starts_at }: &PlannedMatch,
        status: Option<MatchStatus>,
    ) -> Self {
        let won = |team| plan.winners.iter().filter(|&&winner| winner == Some(team)).count();
        Self {
            team_names: plan.team_names.clone(),
            progress: match status.map(|status| status.stage) {
                None => Progress::Waiting,
                Some(Stage::WarmUp) => Progress::WarmUp,
                Some(Stage::Live) => Progress::Live,
            },
            starts_at: *starts_at,
            maps: plan.maps.iter().map(ToString::to_string).collect(),
            map_number: plan.winners.len() + 1,
            maps_won: [Team::Blue, Team::Red].map(won),
        }
    }

    pub fn label(&self) -> &'static str {
        match self.progress {
            Progress::Waiting => "Next match",
            Progress::WarmUp => "Warming up",
            Progress::Live => "Live",
        }
    }

    pub fn details(&self) -> String {
        let (number, count, [blue, red]) = (self.map_number, self.maps.len(), self.maps_won);
        match self.progress {
            Progress::Waiting | Progress::WarmUp if number == 1 => {
                format!("{} · {}", date_and_time(self.starts_at), self.maps.join(", "))
            }
            _ => format!("Map {number} of {count} · maps won {blue} : {red}"),
        }
    }
}
