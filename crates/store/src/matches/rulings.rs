//! What operators decide about a stored match. After each of these that moves the ladder, call
//! [`Store::finish_replays`].

use sqlx::AnyConnection;

use super::Match;
use super::reading::heading;
use crate::sql::found;
use crate::{Error, Result, Store, ladder};

impl Store {
    /// Voids a match or lets it count again, and returns whether that is a change.
    pub async fn void_match(&self, id: i64, is_void: bool) -> Result<bool> {
        self.rule(id, move |played| played.is_void = is_void).await
    }

    /// Publishes or hides a match, and returns whether that is a change. A hidden one does not count.
    pub async fn publish_match(&self, id: i64, is_public: bool) -> Result<bool> {
        self.rule(id, move |played| played.is_public = is_public).await
    }

    /// Deletes a match, and takes its effect back. Its demo is left to the caller.
    pub async fn delete_match(&self, id: i64) -> Result<()> {
        self.alone(async |database| {
            let played = stored(database, id).await?;
            if played.counts() {
                ladder::discount(database, id, &played.game_type).await?;
            }
            found(
                sqlx::query("DELETE FROM matches WHERE id = $1").bind(id).execute(database).await?,
            )
        })
        .await
    }

    /// Notes whether a match's demo is safe from automatic deletion.
    pub async fn note_demo_kept(&self, id: i64, is_kept: bool) -> Result<()> {
        let query = sqlx::query("UPDATE matches SET is_demo_kept = $1 WHERE id = $2");
        found(query.bind(i64::from(is_kept)).bind(id).execute(&self.pool).await?)
    }

    /// Notes that a match has no demo any more.
    pub async fn forget_demo(&self, id: i64) -> Result<()> {
        let query = sqlx::query("UPDATE matches SET demo = NULL, is_demo_kept = 0 WHERE id = $1");
        found(query.bind(id).execute(&self.pool).await?)
    }

    async fn rule(&self, id: i64, change: impl FnOnce(&mut Match) + Send) -> Result<bool> {
        self.alone(async |database| {
            let was = stored(database, id).await?;
            let mut now = was.clone();
            change(&mut now);
            let query =
                sqlx::query("UPDATE matches SET is_public = $1, is_void = $2 WHERE id = $3");
            let query = query.bind(i64::from(now.is_public)).bind(i64::from(now.is_void)).bind(id);
            query.execute(&mut *database).await?;
            match (was.counts(), now.counts()) {
                (false, true) => ladder::count(database, id, &now.game_type).await?,
                (true, false) => ladder::discount(database, id, &now.game_type).await?,
                _ => {}
            }
            Ok(now != was)
        })
        .await
    }
}

/// Reads a match without its players.
async fn stored(database: &mut AnyConnection, id: i64) -> Result<Match> {
    let query = sqlx::query("SELECT * FROM matches WHERE id = $1").bind(id);
    heading(&query.fetch_optional(database).await?.ok_or(Error::NotFound)?)
}
