//! The lobby's ranked matches. Ratings are not stored: they follow from [`Store::ranked_bests`].

use sqlx::Row;
use sqlx::any::AnyRow;

use crate::sql::{containing, number, page_rows, text};
use crate::{Error, FOR_EVER, Result, Store};

/// Whether a stored match goes into the ratings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    /// The match counts.
    Counted,
    /// The match waits for a moderator.
    Held,
    /// A moderator has struck it out.
    Void,
}

impl Standing {
    /// Returns its name in the database and in the API.
    pub fn key(self) -> &'static str {
        match self {
            Self::Counted => "counted",
            Self::Held => "held",
            Self::Void => "void",
        }
    }

    /// Reads a name that [`Standing::key`] gave.
    pub fn from_key(key: &str) -> Option<Self> {
        [Self::Counted, Self::Held, Self::Void].into_iter().find(|standing| standing.key() == key)
    }
}

/// A match whose results were accepted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RankedMatch {
    /// The title's id.
    pub title: String,
    /// The level's id in the title.
    pub level: String,
    /// The game's own word for its rules.
    pub mode: String,
    /// Only [`Standing::Counted`] goes into the ratings.
    pub standing: Standing,
    /// When it was reported, in Unix seconds.
    pub played_at: i64,
    /// The month of play, counted from January of the year 0.
    pub month: u32,
    /// The result of each profile that it counts for.
    pub scores: Vec<RankedScore>,
}

/// One profile's result.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RankedScore {
    /// The score is deleted with this profile.
    pub profile_id: u32,
    /// The name that they played under.
    pub name: String,
    /// Their points in the title's first and second measure.
    pub points: [u32; 2],
}

impl RankedScore {
    /// The columns that hold the points, whatever a title calls its measures.
    pub const COLUMNS: [&str; 2] = ["score", "combo"];
}

/// A player's best of their counted matches on one level in one month, under their last name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RankedBest {
    /// The level's id in the title.
    pub level: String,
    /// The month of play, counted from January of the year 0.
    pub month: u32,
    /// How many matches it stands for.
    pub games: u32,
    /// The best points in each measure, which may come from different matches.
    pub best: RankedScore,
}

/// `CROSS JOIN` makes SQLite start from the scores, where a profile has few and a title has all.
macro_rules! bests_where {
    ($condition:literal) => {
        concat!(
            "SELECT s.profile_id, COALESCE(MAX(n.name), MAX(s.name)) AS name, m.level, m.month,
                    COUNT(*) AS games, MAX(s.score) AS score, MAX(s.combo) AS combo
             FROM ranked_scores s CROSS JOIN ranked_matches m
             JOIN profiles p ON p.id = s.profile_id AND p.banned_until < $2
             LEFT JOIN profile_names n ON n.profile_id = s.profile_id AND n.title = m.title
             WHERE s.match_id = m.id AND m.title = $1 AND m.standing = 'counted' AND ",
            $condition,
            " GROUP BY s.profile_id, m.level, m.month"
        )
    };
}

macro_rules! page_where {
    ($condition:literal) => {
        concat!(
            "SELECT m.*, s.profile_id, s.name, s.score, s.combo FROM (
                 SELECT * FROM ranked_matches r WHERE title = $1 AND id < $2 AND ",
            $condition,
            " AND EXISTS (SELECT 1 FROM ranked_scores WHERE match_id = r.id
                          AND LOWER(name) LIKE LOWER($4) ESCAPE '!')
                 ORDER BY id DESC LIMIT $3
             ) m JOIN ranked_scores s ON s.match_id = m.id
             ORDER BY m.id DESC, s.score DESC, s.profile_id"
        )
    };
}

/// Like [`bests_where`], it starts from one profile's scores.
const OPPONENTS: &str = "SELECT theirs.profile_id, COUNT(*) AS matches
    FROM ranked_scores mine CROSS JOIN ranked_matches m CROSS JOIN ranked_scores theirs
    WHERE mine.profile_id = $2 AND m.id = mine.match_id AND m.title = $1 AND m.played_at >= $3
    AND theirs.match_id = m.id AND theirs.profile_id <> $2 GROUP BY theirs.profile_id";

impl Store {
    /// Stores a match, or fails with [`Error::Duplicate`] if one was stored for `report` before.
    /// The score of a profile that has been deleted since is left out.
    pub async fn add_ranked_match(&self, report: &str, played: &RankedMatch) -> Result<()> {
        let work = async {
            let mut transaction = self.begin().await?;
            let id: i64 = sqlx::query_scalar(
                "INSERT INTO ranked_matches (report, title, level, mode, standing, played_at,
                                             month)
                 VALUES ($1, $2, $3, $4, $5, $6, $7) RETURNING id",
            )
            .bind(text(report)?)
            .bind(text(&played.title)?)
            .bind(text(&played.level)?)
            .bind(text(&played.mode)?)
            .bind(played.standing.key())
            .bind(played.played_at)
            .bind(i64::from(played.month))
            .fetch_one(&mut *transaction)
            .await?;
            for score in &played.scores {
                sqlx::query(
                    "INSERT INTO ranked_scores (match_id, profile_id, name, score, combo)
                     SELECT $1, id, $2, $3, $4 FROM profiles WHERE id = $5",
                )
                .bind(id)
                .bind(text(&score.name)?)
                .bind(i64::from(score.points[0]))
                .bind(i64::from(score.points[1]))
                .bind(i64::from(score.profile_id))
                .execute(&mut *transaction)
                .await?;
            }
            Ok(transaction.commit().await?)
        };
        self.pool.in_time(work).await
    }

    /// Rules on one of the title's matches, and returns false if it stood so already. It fails with
    /// [`Error::Stale`] if `was` is given, and somebody has ruled otherwise since.
    pub async fn set_standing(
        &self,
        title: &str,
        id: i64,
        standing: Standing,
        was: Option<Standing>,
    ) -> Result<bool> {
        let update = sqlx::query(
            "UPDATE ranked_matches SET standing = $1
             WHERE title = $2 AND id = $3 AND standing <> $1 AND (standing = $4 OR $4 IS NULL)",
        );
        let update =
            update.bind(standing.key()).bind(text(title)?).bind(id).bind(was.map(Standing::key));
        if update.execute(&self.pool).await?.rows_affected() > 0 {
            return Ok(true);
        }
        let query =
            sqlx::query_scalar("SELECT standing FROM ranked_matches WHERE title = $1 AND id = $2");
        let now: Option<String> =
            query.bind(text(title)?).bind(id).fetch_optional(&self.pool).await?;
        if now.ok_or(Error::NotFound)? == standing.key() { Ok(false) } else { Err(Error::Stale) }
    }

    /// Lists the profiles that have a score in the match.
    pub async fn profiles_in_match(&self, id: i64) -> Result<Vec<u32>> {
        let query = sqlx::query("SELECT profile_id FROM ranked_scores WHERE match_id = $1");
        let rows = query.bind(id).fetch_all(&self.pool).await?;
        rows.iter().map(|row| number(row, "profile_id")).collect()
    }

    /// Lists a page of matches with their ids, newest first, from below the id `before`. Each has
    /// somebody whose name contains `player`.
    pub async fn ranked_matches(
        &self,
        title: &str,
        only: Option<Standing>,
        player: &str,
        before: Option<i64>,
        limit: u32,
    ) -> Result<Vec<(i64, RankedMatch)>> {
        let sql = if only.is_some() { page_where!("standing = $5") } else { page_where!("1 = 1") };
        let mut query = sqlx::query(sql).bind(text(title)?).bind(before.unwrap_or(i64::MAX));
        query = query.bind(page_rows(limit)).bind(containing(player)?);
        if let Some(standing) = only {
            query = query.bind(standing.key());
        }
        matches(&query.fetch_all(&self.pool).await?)
    }

    /// Lists a profile's matches, oldest first, each with that profile's score alone.
    pub async fn ranked_matches_of(&self, profile: u32) -> Result<Vec<(i64, RankedMatch)>> {
        let query = sqlx::query(
            "SELECT m.*, s.profile_id, s.name, s.score, s.combo FROM ranked_scores s
             JOIN ranked_matches m ON m.id = s.match_id WHERE s.profile_id = $1 ORDER BY m.id",
        );
        matches(&query.bind(i64::from(profile)).fetch_all(&self.pool).await?)
    }

    /// Returns the standing of the match that was stored for `report`, if one was.
    pub async fn standing_of(&self, report: &str) -> Result<Option<Standing>> {
        let query = sqlx::query_scalar("SELECT standing FROM ranked_matches WHERE report = $1");
        let key: Option<String> = query.bind(text(report)?).fetch_optional(&self.pool).await?;
        Ok(key.as_deref().and_then(Standing::from_key))
    }

    /// Lists everybody's bests in a title, except those of profiles that are banned for ever.
    pub async fn ranked_bests(&self, title: &str) -> Result<Vec<RankedBest>> {
        let query = sqlx::query(bests_where!("1 = 1")).bind(text(title)?).bind(FOR_EVER);
        query.fetch_all(&self.pool.patient()).await?.iter().map(best).collect()
    }

    /// Lists one profile's part of [`Store::ranked_bests`].
    pub async fn ranked_bests_of(&self, title: &str, profile: u32) -> Result<Vec<RankedBest>> {
        let query = sqlx::query(bests_where!("s.profile_id = $3")).bind(text(title)?);
        let query = query.bind(FOR_EVER).bind(i64::from(profile));
        query.fetch_all(&self.pool).await?.iter().map(best).collect()
    }

    /// Lists each profile that this one has met from `since` on, and in how many matches.
    pub async fn opponents(
        &self,
        title: &str,
        profile: u32,
        since: i64,
    ) -> Result<Vec<(u32, u32)>> {
        let query = sqlx::query(OPPONENTS).bind(text(title)?).bind(i64::from(profile)).bind(since);
        let rows = query.fetch_all(&self.pool).await?;
        rows.iter().map(|row| Ok((number(row, "profile_id")?, number(row, "matches")?))).collect()
    }
}

/// Reads matches from one row per score, where the rows of a match stand together.
fn matches(rows: &[AnyRow]) -> Result<Vec<(i64, RankedMatch)>> {
    let id = |row: &AnyRow| row.try_get::<i64, _>("id");
    let one = |rows: &[AnyRow]| {
        let row = &rows[0];
        let played = RankedMatch {
            title: row.try_get("title")?,
            level: row.try_get("level")?,
            mode: row.try_get("mode")?,
            standing: Standing::from_key(&row.try_get::<String, _>("standing")?)
                .unwrap_or(Standing::Void),
            played_at: row.try_get("played_at")?,
            month: number(row, "month")?,
            scores: rows.iter().map(score).collect::<Result<_>>()?,
        };
        Ok((id(row)?, played))
    };
    rows.chunk_by(|a, b| id(a).ok() == id(b).ok()).map(one).collect()
}

fn best(row: &AnyRow) -> Result<RankedBest> {
    Ok(RankedBest {
        level: row.try_get("level")?,
        month: number(row, "month")?,
        games: number(row, "games")?,
        best: score(row)?,
    })
}

fn score(row: &AnyRow) -> Result<RankedScore> {
    Ok(RankedScore {
        profile_id: number(row, "profile_id")?,
        name: row.try_get("name")?,
        points: [number(row, "score")?, number(row, "combo")?],
    })
}

#[cfg(test)]
mod tests {
    use sqlx::AssertSqlSafe;

    use super::*;

    async fn plan(store: &Store, sql: &str) -> String {
        let query = sqlx::query(AssertSqlSafe(format!("EXPLAIN QUERY PLAN {sql}")));
        let query = (1..=sql.matches('$').count() as i64).fold(query, |query, it| query.bind(it));
        let steps = query.fetch_all(&store.pool).await.unwrap();
        steps.iter().map(|step| step.get::<String, _>("detail") + "\n").collect()
    }

    #[tokio::test]
    async fn no_request_goes_through_all_of_a_titles_matches() {
        let folder = tempfile::tempdir().unwrap();
        let store = Store::open(folder.path(), None).await.unwrap();
        for (sql, first_step) in [
            (OPPONENTS, "ranked_scores_by_profile (profile_id=?)"),
            (bests_where!("s.profile_id = $3"), "ranked_scores_by_profile (profile_id=?)"),
            (page_where!("1 = 1"), "ranked_matches_by_title (title=? AND id<?)"),
            (page_where!("standing = $5"), "by_standing (title=? AND standing=? AND id<?)"),
        ] {
            let plan = plan(&store, sql).await;
            assert!(plan.contains(first_step), "{sql}\n{plan}");
        }
    }
}
