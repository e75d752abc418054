//! Game sessions that come back after a restart.

use sqlx::Row;
use sqlx::any::AnyRow;

use crate::sql::text;
use crate::{Result, Store};

/// A session's settings, as they are stored.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StoredSession {
    /// Its id, which is unique in the cluster.
    pub id: String,
    /// What it takes to start the session, in a form that the store does not read.
    pub setup: String,
    /// Whether it should be started, which it should until an operator stops it.
    pub running: bool,
}

impl Store {
    /// All stored sessions, in the order of their creation.
    pub async fn sessions(&self) -> Result<Vec<StoredSession>> {
        let query = sqlx::query("SELECT * FROM sessions ORDER BY position");
        query.fetch_all(&self.pool).await?.iter().map(session).collect()
    }

    /// Adds a session, or changes the one with its id, which keeps its place.
    pub async fn put_session(&self, session: &StoredSession) -> Result<()> {
        sqlx::query(
            "INSERT INTO sessions (id, setup, running) VALUES ($1, $2, $3)
             ON CONFLICT (id) DO UPDATE SET setup = excluded.setup, running = excluded.running",
        )
        .bind(text(&session.id)?)
        .bind(text(&session.setup)?)
        .bind(i64::from(session.running))
        .execute(&self.pool)
        .await?;
        Ok(())
    }

    /// Deletes a session. It also succeeds if there is none with this id.
    pub async fn delete_session(&self, id: &str) -> Result<()> {
        let query = sqlx::query("DELETE FROM sessions WHERE id = $1").bind(text(id)?);
        query.execute(&self.pool).await?;
        Ok(())
    }
}

pub(crate) fn session(row: &AnyRow) -> Result<StoredSession> {
    Ok(StoredSession {
        id: row.try_get("id")?,
        setup: row.try_get("setup")?,
        running: row.try_get::<i64, _>("running")? != 0,
    })
}
