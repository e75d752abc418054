//! Who did what.

use sqlx::Row;
use sqlx::any::AnyRow;

use crate::sql::{optional_text, page_rows, text};
use crate::{Result, Store, secrets};

/// One act in the audit log.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AuditEntry {
    /// Assigned by the store, in rising order.
    pub id: i64,
    /// In Unix seconds.
    pub at: i64,
    /// Who did it, as text that outlasts their account.
    pub actor: String,
    /// A short phrase, such as "uploaded a map".
    pub action: String,
    /// What it was done to.
    pub detail: String,
    /// Erased by [`Store::expire`], unlike an address written into `detail`.
    pub address: Option<String>,
}

impl Store {
    /// Appends to the log. The entry's `id` is ignored.
    pub async fn audit(&self, entry: &AuditEntry) -> Result<()> {
        self.audit_once(entry, &secrets::new_id()).await
    }

    /// [`Error::Duplicate`](crate::Error::Duplicate) if an entry has been stored with this
    /// `receipt`, so that trying again is safe.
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

    /// A page of entries, newest first. Pass its last id as `before` to get the next.
    pub async fn audit_log(&self, before: Option<i64>, limit: u32) -> Result<Vec<AuditEntry>> {
        let query = sqlx::query("SELECT * FROM audit_log WHERE id < $1 ORDER BY id DESC LIMIT $2")
            .bind(before.unwrap_or(i64::MAX))
            .bind(page_rows(limit));
        query.fetch_all(&self.pool).await?.iter().map(entry).collect()
    }
}

fn entry(row: &AnyRow) -> Result<AuditEntry> {
    Ok(AuditEntry {
        id: row.try_get("id")?,
        at: row.try_get("at")?,
        actor: row.try_get("actor")?,
        action: row.try_get("action")?,
        detail: row.try_get("detail")?,
        address: row.try_get("address")?,
    })
}
