//! The audit log, which says who did what.

use crate::sql::{optional_text, page_rows, text};
use crate::{Result, Store, secrets};

/// One act in the audit log, as it is stored and as the admin API shows it.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, sqlx::FromRow, utoipa::ToSchema)]
pub struct AuditEntry {
    /// Ids are given out in rising order.
    pub id: i64,
    /// When it was done.
    pub at: i64,
    /// Who did it, as text that outlasts their account.
    pub actor: String,
    /// What was done, in a short phrase such as "uploaded a map".
    pub action: String,
    /// What it was done to.
    pub detail: String,
    /// The address that it concerns. This one is erased in time, unlike one in `detail`.
    pub address: Option<String>,
}

impl Store {
    /// Appends to the log. The entry's `id` is ignored.
    pub async fn audit(&self, entry: &AuditEntry) -> Result<()> {
        self.audit_once(entry, &secrets::new_id()).await
    }

    /// Appends to the log. Trying again is safe, because a second entry with this `receipt` fails
    /// with [`Error::Duplicate`](crate::Error::Duplicate).
    pub async fn audit_once(&self, entry: &AuditEntry, receipt: &str) -> Result<()> {
        sqlx::query(
            "INSERT INTO audit_log (at, actor, action, detail, address, receipt)
             VALUES ($1, $2, $3, $4, $5, $6)",
        )
        .bind(entry.at)
        .bind(text(&entry.actor)?)
        .bind(text(&entry.action)?)
        .bind(text(&entry.detail)?)
        .bind(optional_text(&entry.address)?)
        .bind(text(receipt)?)
        .execute(&self.pool)
        .await?;
        Ok(())
    }

    /// Returns a page of entries, newest first. Pass its last id as `before` to get the next.
    pub async fn audit_log(&self, before: Option<i64>, limit: u32) -> Result<Vec<AuditEntry>> {
        let query =
            sqlx::query_as("SELECT * FROM audit_log WHERE id < $1 ORDER BY id DESC LIMIT $2")
                .bind(before.unwrap_or(i64::MAX))
                .bind(page_rows(limit));
        Ok(query.fetch_all(&self.pool).await?)
    }
}
