//! Messages between friends, until their recipients have them.

use serde::Serialize;
use sqlx::Row;
use sqlx::any::AnyRow;
use utoipa::ToSchema;

use crate::sql::{number, text};
use crate::{Result, Store};

/// What one profile has written to another.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[schema(as = HomieMessage)]
pub struct Message {
    /// The title in which they are friends.
    pub title: String,
    /// The sender's profile.
    pub from: u32,
    /// The recipient's profile.
    pub to: u32,
    /// What it says.
    pub text: String,
    /// When it was sent, in Unix seconds.
    pub sent_at: i64,
}

impl Store {
    /// Stores a message. Returns false, with nothing stored, if `limit` wait for its recipient in its
    /// title, or `sender_limit` of them are its sender's.
    pub async fn add_message(
        &self,
        message: &Message,
        limit: u32,
        sender_limit: u32,
    ) -> Result<bool> {
        let query = sqlx::query(
            "INSERT INTO homie_messages (profile_id, title, sender_id, text, sent_at)
             SELECT $1, $2, $3, $4, $5
             WHERE (SELECT COUNT(*) FROM homie_messages WHERE profile_id = $1 AND title = $2) < $6
             AND (SELECT COUNT(*) FROM homie_messages WHERE profile_id = $1 AND title = $2 AND sender_id = $3) < $7",
        );
        let query = query.bind(i64::from(message.to)).bind(text(&message.title)?);
        let query =
            query.bind(i64::from(message.from)).bind(text(&message.text)?).bind(message.sent_at);
        let query = query.bind(i64::from(limit)).bind(i64::from(sender_limit));
        self.for_profile(message.to, async |it| Ok(query.execute(it).await?.rows_affected() > 0))
            .await
    }

    /// Lists the messages that wait for a profile in a title, oldest first, each with its id.
    pub async fn messages_for(&self, id: u32, title: &str) -> Result<Vec<(i64, Message)>> {
        let query = sqlx::query(
            "SELECT * FROM homie_messages WHERE profile_id = $1 AND title = $2 ORDER BY id",
        );
        let rows = query.bind(i64::from(id)).bind(text(title)?).fetch_all(&self.pool).await?;
        rows.iter().map(|row| Ok((row.try_get("id")?, message(row)?))).collect()
    }

    /// Lists the messages that a profile has sent or is sent, in any title, and that still wait.
    pub async fn messages_of(&self, id: u32) -> Result<Vec<Message>> {
        let query = sqlx::query(
            "SELECT * FROM homie_messages WHERE profile_id = $1 OR sender_id = $1 ORDER BY id",
        );
        query.bind(i64::from(id)).fetch_all(&self.pool).await?.iter().map(message).collect()
    }

    /// Deletes the messages for a profile in a title, up to the one with the id `last`.
    pub async fn delete_messages(&self, id: u32, title: &str, last: i64) -> Result<()> {
        let query = sqlx::query(
            "DELETE FROM homie_messages WHERE profile_id = $1 AND title = $2 AND id <= $3",
        );
        query.bind(i64::from(id)).bind(text(title)?).bind(last).execute(&self.pool).await?;
        Ok(())
    }

    /// Lists the unanswered requests that a profile has made or received, each as a message that gives
    /// its reason.
    pub async fn homie_requests_of(&self, id: u32) -> Result<Vec<Message>> {
        let query = sqlx::query(
            "SELECT title, profile_id AS sender_id, homie_id AS profile_id, reason AS text, asked_at AS sent_at
             FROM homie_requests r WHERE r.profile_id = $1 OR r.homie_id = $1 ORDER BY asked_at",
        );
        query.bind(i64::from(id)).fetch_all(&self.pool).await?.iter().map(message).collect()
    }
}

fn message(row: &AnyRow) -> Result<Message> {
    Ok(Message {
        title: row.try_get("title")?,
        from: number(row, "sender_id")?,
        to: number(row, "profile_id")?,
        text: row.try_get("text")?,
        sent_at: row.try_get("sent_at")?,
    })
}
