//! Rating matches in their order. A new match is the shortest such replay, and a ruling on an old
//! one starts a longer one.
//!
//! A transaction rates one stretch of matches and notes where the next begins. So none misses its
//! deadline or keeps new matches waiting, and a replay survives a restart.

use std::collections::{BTreeSet, HashMap};
use std::time::Duration;

use sqlx::{AnyConnection, AssertSqlSafe, FromRow};

use super::method::{Contender, Rating, rate};
use crate::{Result, Store};

/// The most steps in a stretch. It is far more than one match has.
const STRETCH: usize = 4000;
/// SQLite has no queue for writers. Those that wait try again every 100 ms.
const PAUSE: Duration = Duration::from_millis(110);

/// A player's part in a rated match, and their rating after it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, FromRow)]
pub(super) struct Step {
    pub match_id: i64,
    pub profile_id: i64,
    pub side: i64,
    pub score: i64,
    #[sqlx(flatten)]
    pub rating: Rating,
    pub gain: i64,
}

impl Store {
    /// Rates again the matches that rulings have left out of date. Any node may do so at any time.
    pub async fn finish_replays(&self) -> Result<()> {
        while self.is_replaying().await? {
            tokio::time::sleep(PAUSE).await;
            self.alone(async |database| {
                let next = sqlx::query_as(
                    "DELETE FROM rating_replays
                     WHERE game_type = (SELECT MIN(game_type) FROM rating_replays)
                     RETURNING game_type, match_id",
                );
                let next: Option<(String, i64)> = next.fetch_optional(&mut *database).await?;
                let Some((game_type, first)) = next else { return Ok(()) };
                rate_from(database, &game_type, first).await
            })
            .await?;
        }
        Ok(())
    }

    /// Returns whether some ratings still wait for [`Store::finish_replays`].
    pub async fn is_replaying(&self) -> Result<bool> {
        let query = sqlx::query("SELECT match_id FROM rating_replays");
        Ok(query.fetch_optional(&self.pool).await?.is_some())
    }
}

/// Rates a stretch of matches from the id `first` on, and writes what has changed.
pub(super) async fn rate_from(
    database: &mut AnyConnection,
    game_type: &str,
    first: i64,
) -> Result<()> {
    let steps = take_stretch(database, game_type, first).await?;
    if steps.is_empty() {
        return Ok(());
    }
    let players = steps.iter().map(|step| step.profile_id).collect();
    let mut pasts = Pasts::read(database, game_type, &players, first).await?;
    let mut changed = Vec::new();
    for played in steps.chunk_by(|one, other| one.match_id == other.match_id) {
        changed.extend(pasts.play(played).into_iter().filter(|step| !played.contains(step)));
    }
    write(database, game_type, &changed).await?;
    update_ladder(database, game_type, &changed.iter().map(|step| step.profile_id).collect()).await
}

/// Reads the steps of some whole matches, and notes where to go on if there are more.
async fn take_stretch(
    database: &mut AnyConnection,
    game_type: &str,
    first: i64,
) -> Result<Vec<Step>> {
    let query = sqlx::query_as(
        "SELECT * FROM rating_steps WHERE game_type = $1 AND match_id >= $2
         ORDER BY match_id, profile_id LIMIT $3",
    );
    let query = query.bind(game_type).bind(first).bind(STRETCH as i64);
    let mut steps: Vec<Step> = query.fetch_all(&mut *database).await?;
    if let Some(&Step { match_id: next, .. }) = steps.get(STRETCH - 1) {
        steps.retain(|step| step.match_id < next);
        let note = sqlx::query(
            "INSERT INTO rating_replays (game_type, match_id) VALUES ($1, $2)
             ON CONFLICT (game_type) DO UPDATE SET match_id = excluded.match_id
             WHERE excluded.match_id < rating_replays.match_id",
        );
        note.bind(game_type).bind(next).execute(database).await?;
    }
    Ok(steps)
}

/// What the players of a stretch bring to their next match.
struct Pasts {
    last_steps: HashMap<i64, Step>,
    /// Each is a profile, and the last match before its reset.
    resets: BTreeSet<(i64, i64)>,
}

impl Pasts {
    async fn read(
        database: &mut AnyConnection,
        game_type: &str,
        players: &BTreeSet<i64>,
        before: i64,
    ) -> Result<Self> {
        let query = sqlx::query_as(AssertSqlSafe(last_steps(players))).persistent(false);
        let steps: Vec<Step> = query.bind(game_type).bind(before).fetch_all(&mut *database).await?;
        let resets = format!(
            "SELECT profile_id, match_id FROM rating_resets WHERE profile_id IN ({})",
            list(players)
        );
        let resets = sqlx::query_as(AssertSqlSafe(resets)).persistent(false);
        Ok(Self {
            last_steps: steps.into_iter().map(|step| (step.profile_id, step)).collect(),
            resets: resets.fetch_all(database).await?.into_iter().collect(),
        })
    }

    fn rating_before(&self, &Step { profile_id, match_id, .. }: &Step) -> Rating {
        let still_holds = |last: &&Step| {
            self.resets.range((profile_id, last.match_id)..(profile_id, match_id)).next().is_none()
        };
        let last = self.last_steps.get(&profile_id).filter(still_holds);
        last.map(|step| step.rating).unwrap_or_default()
    }

    /// Returns the steps of one match as they should be.
    fn play(&mut self, played: &[Step]) -> Vec<Step> {
        let contender = |it: &Step| Contender {
            side: it.side,
            score: it.score,
            rating: self.rating_before(it),
        };
        let contenders: Vec<_> = played.iter().map(contender).collect();
        let mut steps = played.to_vec();
        for ((step, before), after) in steps.iter_mut().zip(&contenders).zip(rate(&contenders)) {
            (step.rating, step.gain) = (after, after.points() - before.rating.points());
            self.last_steps.insert(step.profile_id, *step);
        }
        steps
    }
}

/// Adds or replaces steps, in one statement.
pub(super) async fn write(
    database: &mut AnyConnection,
    game_type: &str,
    steps: &[Step],
) -> Result<()> {
    if steps.is_empty() {
        return Ok(());
    }
    let row = |&Step { match_id, profile_id, side, score, rating, gain }: &Step| {
        let (Rating { skill, uncertainty, matches, wins }, points) = (rating, rating.points());
        format!(
            "({match_id}, {profile_id}, $1, {side}, {score}, {skill}, {uncertainty}, {points}, \
             {matches}, {wins}, {gain})"
        )
    };
    let statement = format!(
        "INSERT INTO rating_steps (match_id, profile_id, game_type, side, score, skill,
                                   uncertainty, points, matches, wins, gain)
         VALUES {} ON CONFLICT (match_id, profile_id) DO UPDATE
         SET skill = excluded.skill, uncertainty = excluded.uncertainty, points = excluded.points,
             matches = excluded.matches, wins = excluded.wins, gain = excluded.gain",
        list(steps.iter().map(row))
    );
    sqlx::query(AssertSqlSafe(statement))
        .persistent(false)
        .bind(game_type)
        .execute(database)
        .await?;
    Ok(())
}

/// Copies each player's last step to the ladder, unless they have been reset or deleted since.
pub(super) async fn update_ladder(
    database: &mut AnyConnection,
    game_type: &str,
    players: &BTreeSet<i64>,
) -> Result<()> {
    if players.is_empty() {
        return Ok(());
    }
    let clear =
        format!("DELETE FROM ladders WHERE game_type = $1 AND profile_id IN ({})", list(players));
    let clear = sqlx::query(AssertSqlSafe(clear)).persistent(false);
    clear.bind(game_type).execute(&mut *database).await?;
    let copy = format!(
        "INSERT INTO ladders (profile_id, game_type, points, matches, wins)
         SELECT profile_id, game_type, points, matches, wins FROM ({}) AS latest
         WHERE EXISTS (SELECT 1 FROM profiles WHERE id = latest.profile_id)
         AND NOT EXISTS (SELECT 1 FROM rating_resets r
                         WHERE r.profile_id = latest.profile_id AND r.match_id >= latest.match_id)",
        last_steps(players)
    );
    let copy = sqlx::query(AssertSqlSafe(copy)).persistent(false);
    copy.bind(game_type).bind(i64::MAX).execute(database).await?;
    Ok(())
}

/// Returns the query for each player's last step in the game type `$1` before the match `$2`.
fn last_steps(players: &BTreeSet<i64>) -> String {
    format!(
        "SELECT s.* FROM (VALUES {}) AS player JOIN rating_steps s
         ON s.profile_id = player.column1 AND s.match_id = (
             SELECT MAX(match_id) FROM rating_steps
             WHERE profile_id = player.column1 AND game_type = $1 AND match_id < $2
         )",
        list(players.iter().map(|player| format!("({player})")))
    )
}

fn list(items: impl IntoIterator<Item: ToString>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}
