//! Finished matches and their scoreboards.

mod adding;
mod reading;
mod rulings;

use serde::Serialize;
use sqlx::FromRow;
use utoipa::ToSchema;

/// One finished game of Babo Violent.
#[derive(Clone, Debug, Default, PartialEq, Eq, FromRow)]
pub struct Match {
    /// The store gives out ids in rising order.
    pub id: i64,
    /// The id of the session that played it, which may be gone.
    pub session: String,
    /// The session's name at the time. It is empty in what release 0.1.0 stored.
    pub session_name: String,
    /// The map's name.
    pub map: String,
    /// The game type: `dm`, `tdm`, `ctf` or `champion`.
    pub game_type: String,
    /// When it ended.
    pub ended_at: i64,
    /// How long it was played.
    pub seconds: i64,
    /// The blue team's score.
    pub blue: i64,
    /// The red team's score.
    pub red: i64,
    /// Blue's name and red's, in a match that a moderator set up.
    #[sqlx(skip)]
    pub team_names: Option<[String; 2]>,
    /// Whether it was cut short, so that nobody won it.
    #[sqlx(try_from = "i64")]
    pub interrupted: bool,
    /// Whether anybody may see it and its demo.
    #[sqlx(try_from = "i64")]
    pub is_public: bool,
    /// Whether a moderator has ruled that it does not count.
    #[sqlx(try_from = "i64")]
    pub is_void: bool,
    /// The name of its recording, if one was made.
    pub demo: Option<String>,
    /// Whether its recording is safe from automatic deletion.
    #[sqlx(try_from = "i64")]
    pub is_demo_kept: bool,
    /// Those who played in it, in the order in which they were given.
    #[sqlx(skip)]
    pub players: Vec<MatchPlayer>,
    /// The flags that were captured, in order.
    #[sqlx(skip)]
    pub captures: Vec<MatchCapture>,
}

/// One row of a match's final scoreboard, as it is stored and as the admin API shows it. The
/// figures that may be absent are so in what release 0.1.0 stored.
#[derive(Clone, Debug, Default, PartialEq, Eq, FromRow, Serialize, ToSchema)]
pub struct MatchPlayer {
    /// A guest's name at the end, or the name that a signed-in player owns now.
    pub name: String,
    /// The profile of a signed-in player, until it is deleted.
    #[sqlx(skip)]
    pub profile_id: Option<u32>,
    /// The player's team: `blue` or `red`.
    pub team: String,
    /// Whether it was one of the server's own bots.
    #[sqlx(try_from = "i64")]
    pub is_bot: bool,
    /// Whether a signed-in player came too late to be rated.
    #[sqlx(try_from = "i64")]
    pub is_late: bool,
    /// The score, by the game type's rules.
    pub score: i64,
    /// How often the player killed.
    pub kills: i64,
    /// How often the player died.
    pub deaths: i64,
    /// How many flags the player captured.
    pub captures: Option<i64>,
    /// How many fallen flags the player sent home.
    pub returns: Option<i64>,
    /// The damage done to others, of which a full life takes 100.
    pub damage: Option<i64>,
    /// How many shots the player fired.
    pub shots_fired: Option<i64>,
    /// How many of those hit.
    pub shots_hit: Option<i64>,
    /// The player's rating after the match, if it was rated. The store works it out.
    pub rating: Option<i64>,
    /// What the match added to that rating.
    pub rating_change: Option<i64>,
    /// The player's address, until it expires.
    pub address: Option<String>,
}

/// A flag that was brought home.
#[derive(Clone, Debug, PartialEq, Eq, FromRow)]
pub struct MatchCapture {
    /// How far into the match it happened.
    pub second: i64,
    /// The team that scored: `blue` or `red`.
    pub team: String,
    /// The carrier's position among the match's players, if that is known.
    pub player: Option<i64>,
}

impl Match {
    /// Returns whether blue and red fought as sides, and not each player alone.
    pub fn has_teams(&self) -> bool {
        has_teams(&self.game_type)
    }

    /// Returns whether it counts for its players' totals, and may count for the ladder.
    pub fn counts(&self) -> bool {
        self.is_public && !self.is_void && !self.interrupted
    }
}

pub(crate) fn has_teams(game_type: &str) -> bool {
    matches!(game_type, "tdm" | "ctf")
}
