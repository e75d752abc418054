//! What players report to the moderators.

use serde::{Deserialize, Serialize};
use sqlx::FromRow;

use crate::sql::{containing, found, page_rows, text};
use crate::{Result, Store};

/// A player's call for a moderator.
#[derive(Clone, Debug, Default, PartialEq, Eq, FromRow, Serialize, utoipa::ToSchema)]
pub struct Report {
    /// The store gives out ids in rising order.
    pub id: i64,
    /// When it was made.
    pub at: i64,
    /// The id of the session in which it was made.
    pub session: String,
    /// That session's name at the time.
    pub session_name: String,
    /// The name of the player who made it.
    pub reporter: String,
    /// What they wrote.
    pub text: String,
    /// The chat before it, oldest first.
    #[sqlx(try_from = "String")]
    pub chat: RecentChat,
    /// The moderator who has dealt with it, if one has.
    pub closed_by: Option<String>,
}

/// The lines of chat that go with a report.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, utoipa::ToSchema)]
pub struct RecentChat(pub Vec<ChatLine>);

/// One line of chat.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, utoipa::ToSchema)]
pub struct ChatLine {
    /// When it was said.
    pub at: i64,
    /// The name of the player who said it, or nothing for the server.
    pub author: Option<String>,
    /// The line as players saw it, with its author's name.
    pub text: String,
}

impl TryFrom<String> for RecentChat {
    type Error = serde_json::Error;

    fn try_from(json: String) -> Result<Self, Self::Error> {
        serde_json::from_str(&json)
    }
}

impl Store {
    /// Adds a report, unless one with this `receipt` is there already.
    pub async fn add_report(&self, report: &Report, receipt: &str) -> Result<()> {
        sqlx::query(
            "INSERT INTO reports (receipt, at, session, session_name, reporter, text, chat)
             VALUES ($1, $2, $3, $4, $5, $6, $7) ON CONFLICT (receipt) DO NOTHING",
        )
        .bind(text(receipt)?)
        .bind(report.at)
        .bind(text(&report.session)?)
        .bind(text(&report.session_name)?)
        .bind(text(&report.reporter)?)
        .bind(text(&report.text)?)
        .bind(text(&serde_json::json!(report.chat).to_string())?)
        .execute(&self.pool)
        .await?;
        Ok(())
    }

    /// Returns a page of the reports whose session, reporter or text contains `search`, newest first.
    pub async fn reports(
        &self,
        search: &str,
        before: Option<i64>,
        limit: u32,
    ) -> Result<Vec<Report>> {
        let query = sqlx::query_as(
            "SELECT * FROM reports WHERE id < $1
             AND LOWER(session_name || ' ' || reporter || ' ' || text) LIKE LOWER($3) ESCAPE '!'
             ORDER BY id DESC LIMIT $2",
        );
        let query = query.bind(before.unwrap_or(i64::MAX)).bind(page_rows(limit));
        Ok(query.bind(containing(search)?).fetch_all(&self.pool).await?)
    }

    /// Counts the reports that nobody has dealt with.
    pub async fn open_reports(&self) -> Result<i64> {
        let query = sqlx::query_scalar("SELECT COUNT(*) FROM reports WHERE closed_by IS NULL");
        Ok(query.fetch_one(&self.pool).await?)
    }

    /// Notes who has dealt with a report, or with `None` that it is open again.
    pub async fn close_report(&self, id: i64, by: Option<&str>) -> Result<()> {
        let query = sqlx::query("UPDATE reports SET closed_by = $2 WHERE id = $1").bind(id);
        found(query.bind(by.map(text).transpose()?).execute(&self.pool).await?)
    }
}
