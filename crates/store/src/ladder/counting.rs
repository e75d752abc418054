//! Giving a stored match its effect on its players' totals and ratings, and taking that back.

use sqlx::AnyConnection;

use super::replay::{self, Step};
use crate::Result;
use crate::matches::has_teams;

/// Makes a match count. It is rated only if signed-in players were on different sides.
pub(crate) async fn count(database: &mut AnyConnection, id: i64, game_type: &str) -> Result<()> {
    add_to_totals(database, id, 1).await?;
    let lines = sqlx::query_as(if has_teams(game_type) {
        "SELECT profile_id, CAST(CASE team WHEN 'blue' THEN 0 ELSE 1 END AS BIGINT),
                CASE team WHEN 'blue' THEN blue ELSE red END
         FROM match_players JOIN matches ON id = match_id
         WHERE match_id = $1 AND profile_id IS NOT NULL AND is_late = 0
         ORDER BY profile_id, position"
    } else {
        "SELECT profile_id, position, score FROM match_players
         WHERE match_id = $1 AND profile_id IS NOT NULL AND is_late = 0
         ORDER BY profile_id, position"
    });
    let step = |(profile_id, side, score)| Step {
        match_id: id,
        profile_id,
        side,
        score,
        ..Step::default()
    };
    let mut steps: Vec<_> =
        lines.bind(id).fetch_all(&mut *database).await?.into_iter().map(step).collect();
    // A second line of one profile would fail for ever, and hold up every later match.
    steps.dedup_by_key(|step| step.profile_id);
    if steps.iter().all(|step| step.side == steps[0].side) {
        return Ok(());
    }
    replay::write(database, game_type, &steps).await?;
    replay::rate_from(database, game_type, id).await
}

/// Undoes [`count`].
pub(crate) async fn discount(database: &mut AnyConnection, id: i64, game_type: &str) -> Result<()> {
    add_to_totals(database, id, -1).await?;
    let query =
        sqlx::query_scalar("DELETE FROM rating_steps WHERE match_id = $1 RETURNING profile_id");
    let players: Vec<i64> = query.bind(id).fetch_all(&mut *database).await?;
    if players.is_empty() {
        return Ok(());
    }
    replay::update_ladder(database, game_type, &players.into_iter().collect()).await?;
    replay::rate_from(database, game_type, id).await
}

async fn add_to_totals(database: &mut AnyConnection, id: i64, times: i64) -> Result<()> {
    let query = sqlx::query(
        "INSERT INTO player_totals AS t (profile_id, matches, kills, deaths, captures, returns,
                                         damage, shots_fired, shots_hit)
         SELECT id, $2, $2 * SUM(kills), $2 * SUM(deaths), $2 * SUM(COALESCE(captures, 0)),
                $2 * SUM(COALESCE(returns, 0)), $2 * SUM(COALESCE(damage, 0)),
                $2 * SUM(COALESCE(shots_fired, 0)), $2 * SUM(COALESCE(shots_hit, 0))
         FROM match_players JOIN profiles ON id = profile_id WHERE match_id = $1 GROUP BY id
         ON CONFLICT (profile_id) DO UPDATE SET
             matches = t.matches + excluded.matches,
             kills = t.kills + excluded.kills,
             deaths = t.deaths + excluded.deaths,
             captures = t.captures + excluded.captures,
             returns = t.returns + excluded.returns,
             damage = t.damage + excluded.damage,
             shots_fired = t.shots_fired + excluded.shots_fired,
             shots_hit = t.shots_hit + excluded.shots_hit",
    );
    query.bind(id).bind(times).execute(database).await?;
    Ok(())
}
