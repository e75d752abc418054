//! The ladders of Babo Violent, one for each game type, and each signed-in player's totals.
//!
//! Both are kept up to date as matches are added and ruled on, so reading them touches no match.

mod counting;
mod method;
mod replay;

use serde::Serialize;
use sqlx::{AssertSqlSafe, FromRow};
use utoipa::ToSchema;

pub(crate) use self::counting::{count, discount};
use crate::sql::{page_rows, text};
use crate::{Result, Store};

/// A player's place on one ladder.
#[derive(Clone, Debug, PartialEq, Eq, FromRow, Serialize, ToSchema)]
pub struct Rung {
    /// The ladder's game type.
    pub game_type: String,
    /// The best has rank 1. Of two with the same rating, the older profile comes first.
    pub rank: i64,
    /// The player's profile.
    #[sqlx(try_from = "i64")]
    pub profile_id: u32,
    /// The name that the player owns.
    pub name: String,
    /// A newcomer's rating is 1000.
    pub rating: i64,
    /// How many matches the rating rests on.
    pub matches: i64,
    /// In how many of them the player beat every signed-in opponent.
    pub wins: i64,
}

/// The sums of a player's lines in the matches that [count](crate::Match::counts), rated or not.
#[derive(Clone, Debug, Default, PartialEq, Eq, FromRow)]
#[allow(missing_docs, reason = "each is the sum of its namesake in `MatchPlayer`")]
pub struct Totals {
    /// How many matches they are.
    pub matches: i64,
    pub kills: i64,
    pub deaths: i64,
    pub captures: i64,
    pub returns: i64,
    pub damage: i64,
    pub shots_fired: i64,
    pub shots_hit: i64,
}

/// Returns the SQL for a profile's name, given `player_names n`. It is NULL if the id is.
pub(crate) fn shown_name(id: &str) -> String {
    format!("COALESCE(n.name, 'Player ' || CAST({id} AS TEXT))")
}

impl Store {
    /// Returns a page of a ladder, after its `skipped` best players.
    pub async fn ladder(&self, game_type: &str, skipped: u32, limit: u32) -> Result<Vec<Rung>> {
        let query = sqlx::query_as(AssertSqlSafe(format!(
            "SELECT game_type, l.profile_id, {} AS name, points AS rating, matches, wins,
                    $2 + ROW_NUMBER() OVER (ORDER BY points DESC, l.profile_id) AS rank
             FROM (SELECT * FROM ladders WHERE game_type = $1
                   ORDER BY points DESC, profile_id LIMIT $3 OFFSET $2) AS l
             LEFT JOIN player_names n ON n.profile_id = l.profile_id ORDER BY rank",
            shown_name("l.profile_id")
        )));
        let query = query.bind(text(game_type)?).bind(i64::from(skipped)).bind(page_rows(limit));
        Ok(query.fetch_all(&self.pool).await?)
    }

    /// Returns a player's place on each ladder that they are on, the most played first.
    pub async fn rungs_of(&self, profile: u32) -> Result<Vec<Rung>> {
        let query = sqlx::query_as(AssertSqlSafe(format!(
            "SELECT game_type, l.profile_id, {} AS name, points AS rating, matches, wins, (
                 SELECT COUNT(*) FROM ladders o
                 WHERE o.game_type = l.game_type AND o.points >= l.points
                 AND (o.points > l.points OR o.profile_id <= l.profile_id)
             ) AS rank
             FROM ladders l LEFT JOIN player_names n ON n.profile_id = l.profile_id
             WHERE l.profile_id = $1 ORDER BY matches DESC, game_type",
            shown_name("l.profile_id")
        )));
        Ok(query.bind(i64::from(profile)).fetch_all(&self.pool).await?)
    }

    /// Returns a player's totals.
    pub async fn totals_of(&self, profile: u32) -> Result<Totals> {
        let query = sqlx::query_as("SELECT * FROM player_totals WHERE profile_id = $1");
        Ok(query.bind(i64::from(profile)).fetch_optional(&self.pool).await?.unwrap_or_default())
    }

    /// Takes a player off every ladder, to start as a newcomer in their next match. Their past
    /// matches and totals stay, and so does what others won from them.
    pub async fn reset_ratings(&self, profile: u32) -> Result<()> {
        self.alone(async |database| {
            for statement in [
                "INSERT INTO rating_resets (profile_id, match_id)
                 SELECT $1, COALESCE(MAX(id), 0) FROM matches WHERE true ON CONFLICT DO NOTHING",
                "DELETE FROM ladders WHERE profile_id = $1",
            ] {
                sqlx::query(statement).bind(i64::from(profile)).execute(&mut *database).await?;
            }
            Ok(())
        })
        .await
    }
}
