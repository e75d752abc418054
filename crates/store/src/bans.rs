//! Who may not play.

use sqlx::Row;
use sqlx::any::AnyRow;

use crate::sql::text;
use crate::{Result, Store};

/// A ban from the games, as it is stored. A lobby profile's is part of the profile.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ban {
    /// Chosen by the caller.
    pub id: String,
    /// What is banned, such as an address. A subject has one ban at most.
    pub subject: String,
    /// The player's at the time. It may be empty.
    pub name: String,
    /// It may be empty.
    pub reason: String,
    /// Who made it.
    pub banned_by: String,
    /// In Unix seconds.
    pub created_at: i64,
    /// In Unix seconds. `None` is for ever.
    pub expires_at: Option<i64>,
}

impl Store {
    /// In insertion order, with those that have ended since the last [`Store::expire`].
    pub async fn bans(&self) -> Result<Vec<Ban>> {
        let query = sqlx::query("SELECT * FROM bans ORDER BY position");
        query.fetch_all(&self.pool).await?.iter().map(ban).collect()
    }

    /// Adds all of them or none. Of two on one subject the longer stays, or the new one of two alike,
    /// since a node that was cut off cannot have known of the other.
    pub async fn put_bans(&self, bans: &[Ban]) -> Result<()> {
        let work = async {
            let mut transaction = self.begin_alone().await?;
            for ban in bans {
                sqlx::query(
                    "DELETE FROM bans WHERE subject = $1 AND (expires_at <= $2 OR $2 IS NULL)",
                )
                .bind(text(&ban.subject)?)
                .bind(ban.expires_at)
                .execute(&mut *transaction)
                .await?;
                sqlx::query(
                    "INSERT INTO bans (id, subject, name, reason, banned_by, created_at,
                                       expires_at)
                     VALUES ($1, $2, $3, $4, $5, $6, $7) ON CONFLICT (subject) DO NOTHING",
                )
                .bind(text(&ban.id)?)
                .bind(text(&ban.subject)?)
                .bind(text(&ban.name)?)
                .bind(text(&ban.reason)?)
                .bind(text(&ban.banned_by)?)
                .bind(ban.created_at)
                .bind(ban.expires_at)
                .execute(&mut *transaction)
                .await?;
            }
            Ok(transaction.commit().await?)
        };
        // An imported list may have tens of thousands.
        let pool = if bans.len() > 1 { &self.pool.patient() } else { &self.pool };
        pool.in_time(work).await
    }

    /// Succeeds if there is no such ban, too: it may just have expired.
    pub async fn delete_ban(&self, id: &str) -> Result<()> {
        sqlx::query("DELETE FROM bans WHERE id = $1").bind(text(id)?).execute(&self.pool).await?;
        Ok(())
    }
}

fn ban(row: &AnyRow) -> Result<Ban> {
    Ok(Ban {
        id: row.try_get("id")?,
        subject: row.try_get("subject")?,
        name: row.try_get("name")?,
        reason: row.try_get("reason")?,
        banned_by: row.try_get("banned_by")?,
        created_at: row.try_get("created_at")?,
        expires_at: row.try_get("expires_at")?,
    })
}
