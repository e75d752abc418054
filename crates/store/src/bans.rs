//! Bans, which say who may not play.

use crate::sql::text;
use crate::{Result, Store};

/// A ban from the games, as it is stored. A lobby profile's is part of the profile.
#[derive(Clone, Debug, PartialEq, Eq, sqlx::FromRow)]
pub struct Ban {
    /// The caller chooses the id.
    pub id: String,
    /// What is banned, such as an address. A subject has one ban at most.
    pub subject: String,
    /// The player's name at the time, which may be empty.
    pub name: String,
    /// Why the ban was made, which may be empty.
    pub reason: String,
    /// Who made it.
    pub banned_by: String,
    /// When it was made.
    pub created_at: i64,
    /// When it ends, if ever.
    pub expires_at: Option<i64>,
}

impl Store {
    /// Lists the bans, oldest first, including those that have ended since the last [`Store::expire`].
    pub async fn bans(&self) -> Result<Vec<Ban>> {
        let query = sqlx::query_as("SELECT * FROM bans ORDER BY position");
        Ok(query.fetch_all(&self.pool).await?)
    }

    /// Adds all of these bans or none. Where a subject has a longer ban already, that one stays,
    /// since a node that was cut off cannot have known of it.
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

    /// Deletes a ban. A missing one is no error, since it may just have expired.
    pub async fn delete_ban(&self, id: &str) -> Result<()> {
        sqlx::query("DELETE FROM bans WHERE id = $1").bind(text(id)?).execute(&self.pool).await?;
        Ok(())
    }
}
