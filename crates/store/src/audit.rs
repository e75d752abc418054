//! The audit log, which says who did what.

use crate::sql::{containing, optional_text, page_rows, text};
use crate::{Result, Store, secrets};

/// One act in the audit log, as it is stored and as the admin API shows it.
#[derive(
    Clone, Debug, Default, PartialEq, Eq, serde::Serialize, sqlx::FromRow, utoipa::ToSchema,
)]
pub struct AuditEntry {
    /// Ids are given out in rising order.
    pub id: i64,
    /// When it was done.
    pub at: i64,
    /// Who did it, as text that outlasts their account.
    pub actor: String,
    /// What was done, in a short phrase such as "uploaded a map".
    pub action: String,
    /// To whom or what it was done, for how long, and why.
    pub detail: String,
    /// `detail` without its addresses, if it has any. It takes that one's place in time.
    #[serde(skip)]
    pub lasting_detail: Option<String>,
    /// The address that it concerns, which is erased in time.
    pub address: Option<String>,
    /// The place on the admin page that it is about, such as `#/bans/ID`.
    pub link: Option<String>,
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
            "INSERT INTO audit_log (at, actor, action, detail, lasting_detail, address, link, receipt)
             VALUES ($1, $2, $3, $4, $5, $6, $7, $8)",
        )
        .bind(entry.at)
        .bind(text(&entry.actor)?)
        .bind(text(&entry.action)?)
        .bind(text(&entry.detail)?)
        .bind(optional_text(&entry.lasting_detail)?)
        .bind(optional_text(&entry.address)?)
        .bind(optional_text(&entry.link)?)
        .bind(text(receipt)?)
        .execute(&self.pool)
        .await?;
        Ok(())
    }

    /// Returns a page of the entries that contain `search`, newest first. Pass its last id as
    /// `before` to get the next.
    pub async fn audit_log(
        &self,
        search: &str,
        before: Option<i64>,
        limit: u32,
    ) -> Result<Vec<AuditEntry>> {
        let query = sqlx::query_as(
            "SELECT * FROM audit_log WHERE id < $1
             AND LOWER(actor || ' ' || action || ' ' || detail || ' ' || COALESCE(address, ''))
                 LIKE LOWER($3) ESCAPE '!'
             ORDER BY id DESC LIMIT $2",
        );
        let query =
            query.bind(before.unwrap_or(i64::MAX)).bind(page_rows(limit)).bind(containing(search)?);
        Ok(query.fetch_all(&self.pool).await?)
    }
}
