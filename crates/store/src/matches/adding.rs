//! Adding a match, together with its effect on the ladder.

use sqlx::AnyConnection;

use super::{Match, MatchCapture, MatchPlayer};
use crate::sql::{optional_text, text};
use crate::{Result, Store, ladder};

/// A signed-in player's name is read from their profile, so that it goes with the profile. Their
/// line holds what is shown after that.
const DELETED_PLAYER: &str = "Deleted player";

impl Store {
    /// Adds and rates a match, and returns its id. Trying again is safe, because a second match
    /// with this `receipt` fails with [`Error::Duplicate`](crate::Error::Duplicate).
    pub async fn add_match(&self, played: &Match, receipt: &str) -> Result<i64> {
        // Nodes take turns, so that matches are rated in the order of their ids.
        self.alone(async |database| {
            let id = add_heading(database, played, receipt).await?;
            for (position, player) in (0..).zip(&played.players) {
                add_player(database, id, position, player, played.ended_at).await?;
            }
            for (position, capture) in (0..).zip(&played.captures) {
                add_capture(database, id, position, capture).await?;
            }
            if played.counts() {
                ladder::count(database, id, &text(&played.game_type)?).await?;
            }
            Ok(id)
        })
        .await
    }
}

async fn add_heading(database: &mut AnyConnection, played: &Match, receipt: &str) -> Result<i64> {
    let team_name = |team: usize| played.team_names.as_ref().map(|it| text(&it[team])).transpose();
    let query = sqlx::query_scalar(
        "INSERT INTO matches (session, map, game_type, ended_at, seconds, blue, red, demo,
                              interrupted, receipt, session_name, is_public, is_void,
                              is_demo_kept, blue_name, red_name)
         VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16)
         RETURNING id",
    )
    .bind(text(&played.session)?)
    .bind(text(&played.map)?)
    .bind(text(&played.game_type)?)
    .bind(played.ended_at)
    .bind(played.seconds)
    .bind(played.blue)
    .bind(played.red)
    .bind(optional_text(&played.demo)?)
    .bind(i64::from(played.interrupted))
    .bind(text(receipt)?)
    .bind(text(&played.session_name)?)
    .bind(i64::from(played.is_public))
    .bind(i64::from(played.is_void))
    .bind(i64::from(played.is_demo_kept))
    .bind(team_name(0)?)
    .bind(team_name(1)?);
    Ok(query.fetch_one(database).await?)
}

async fn add_player(
    database: &mut AnyConnection,
    id: i64,
    position: i64,
    player: &MatchPlayer,
    seen_at: i64,
) -> Result<()> {
    sqlx::query(
        "INSERT INTO match_players (match_id, position, name, profile_id, team, is_bot, score,
                                    kills, deaths, captures, returns, damage, shots_fired,
                                    shots_hit, address, seen_at, is_late)
         VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17)",
    )
    .bind(id)
    .bind(position)
    .bind(text(if player.profile_id.is_some() { DELETED_PLAYER } else { &player.name })?)
    .bind(player.profile_id.map(i64::from))
    .bind(text(&player.team)?)
    .bind(i64::from(player.is_bot))
    .bind(player.score)
    .bind(player.kills)
    .bind(player.deaths)
    .bind(player.captures)
    .bind(player.returns)
    .bind(player.damage)
    .bind(player.shots_fired)
    .bind(player.shots_hit)
    .bind(optional_text(&player.address)?)
    .bind(seen_at)
    .bind(i64::from(player.is_late))
    .execute(database)
    .await?;
    Ok(())
}

async fn add_capture(
    database: &mut AnyConnection,
    id: i64,
    position: i64,
    capture: &MatchCapture,
) -> Result<()> {
    let query = sqlx::query(
        "INSERT INTO match_captures (match_id, position, second, team, player)
         VALUES ($1, $2, $3, $4, $5)",
    );
    let query = query.bind(id).bind(position).bind(capture.second).bind(text(&capture.team)?);
    query.bind(capture.player).execute(database).await?;
    Ok(())
}
