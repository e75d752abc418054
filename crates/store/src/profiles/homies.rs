//! Who follows whom, who has asked to, and who has blocked whom.
//!
//! Each list is by profile id, with the name last used in the title. One who has not played it has none.

use sqlx::Row;

use super::Statement;
use crate::sql::{number, text};
use crate::{Message, Result, Store};

type Named = Vec<(u32, Option<String>)>;

/// Selects the profiles in the column `$listed` of the rows that meet `$condition`.
macro_rules! named {
    ($listed:literal, $table:literal, $condition:literal) => {
        concat!(
            "SELECT t.",
            $listed,
            " AS id, n.name FROM ",
            $table,
            " t
             LEFT JOIN profile_names n ON n.profile_id = t.",
            $listed,
            " AND n.title = $2
             WHERE ",
            $condition,
            " ORDER BY 1"
        )
    };
}

macro_rules! insert_unless_blocked {
    ($table:literal, $more_columns:literal, $more_values:literal) => {
        concat!(
            "INSERT INTO ", $table, " (profile_id, title, homie_id", $more_columns, ")
             SELECT $1, $2, $3", $more_values, "
             WHERE NOT EXISTS (SELECT 1 FROM profile_blocks WHERE profile_id = $1 AND blocked_id = $3)
             AND NOT EXISTS (SELECT 1 FROM profile_blocks WHERE profile_id = $3 AND blocked_id = $1)
             ON CONFLICT DO NOTHING"
        )
    };
}

const DROP_REQUEST: &str =
    "DELETE FROM homie_requests WHERE profile_id = $1 AND title = $2 AND homie_id = $3";

impl Store {
    /// Lists those whom the profile follows.
    pub async fn homies(&self, id: u32, title: &str) -> Result<Named> {
        let sql = named!("homie_id", "homies", "t.profile_id = $1 AND t.title = $2");
        self.named(sql, id, title).await
    }

    /// Lists those who follow the profile.
    pub async fn followers(&self, id: u32, title: &str) -> Result<Named> {
        let sql = named!("profile_id", "homies", "t.homie_id = $1 AND t.title = $2");
        self.named(sql, id, title).await
    }

    /// Lists the followers whom the profile has neither accepted nor been told of.
    pub async fn unannounced_followers(&self, id: u32, title: &str) -> Result<Named> {
        let sql =
            named!("profile_id", "homies", "t.homie_id = $1 AND t.title = $2 AND t.announced = 0");
        self.named(sql, id, title).await
    }

    /// Lists those who wait for the profile's answer.
    pub async fn homie_requests_to(&self, id: u32, title: &str) -> Result<Named> {
        let sql = named!("profile_id", "homie_requests", "t.homie_id = $1 AND t.title = $2");
        self.named(sql, id, title).await
    }

    /// Lists those whose answer the profile waits for.
    pub async fn homie_requests_by(&self, id: u32, title: &str) -> Result<Named> {
        let sql = named!("homie_id", "homie_requests", "t.profile_id = $1 AND t.title = $2");
        self.named(sql, id, title).await
    }

    /// Lists those whom the profile has blocked. `title` only chooses their names.
    pub async fn blocked_profiles(&self, id: u32, title: &str) -> Result<Named> {
        self.named(named!("blocked_id", "profile_blocks", "t.profile_id = $1"), id, title).await
    }

    /// Tells whether `id` has blocked `other`.
    pub async fn has_blocked(&self, id: u32, other: u32) -> Result<bool> {
        let query =
            sqlx::query("SELECT 1 FROM profile_blocks WHERE profile_id = $1 AND blocked_id = $2");
        let query = query.bind(i64::from(id)).bind(i64::from(other));
        Ok(query.fetch_optional(&self.pool).await?.is_some())
    }

    /// Lists the titles in which the profile has a follower or a request, made or received.
    pub async fn titles_with_followers(&self, id: u32) -> Result<Vec<String>> {
        let query = sqlx::query_scalar(
            "SELECT title FROM homies WHERE homie_id = $1
             UNION SELECT title FROM homie_requests WHERE profile_id = $1 OR homie_id = $1 ORDER BY 1",
        );
        Ok(query.bind(i64::from(id)).fetch_all(&self.pool).await?)
    }

    /// Lets `id` follow `homie`, unless either has blocked the other.
    /// It fails with [`Error::NotFound`](crate::Error::NotFound) if either profile does not exist.
    pub async fn add_homie(&self, id: u32, title: &str, homie: u32) -> Result<()> {
        let steps = [DROP_REQUEST, insert_unless_blocked!("homies", "", "")];
        self.change_tie(&steps, id, title, homie).await.map(drop)
    }

    /// Stores a request. Returns false if it was there already, or either has blocked the other.
    pub async fn request_homie(&self, request: &Message) -> Result<bool> {
        let sql = insert_unless_blocked!("homie_requests", ", reason, asked_at", ", $4, $5");
        let step = tie(sql, request.from, &request.title, request.to)?;
        self.change_in_turn(vec![step.bind(text(&request.text)?).bind(request.sent_at)]).await
    }

    /// Grants the request of `id` to follow `homie`. Returns false if there is none.
    pub async fn grant_homie_request(&self, id: u32, title: &str, homie: u32) -> Result<bool> {
        let follow = "INSERT INTO homies (profile_id, title, homie_id, announced)
            SELECT profile_id, title, homie_id, 1 FROM homie_requests
            WHERE profile_id = $1 AND title = $2 AND homie_id = $3 ON CONFLICT DO NOTHING";
        self.change_tie(&[follow, DROP_REQUEST], id, title, homie).await
    }

    /// Ends the following of `homie` by `id`, or the request for it, if there is either.
    pub async fn remove_homie(&self, id: u32, title: &str, homie: u32) -> Result<()> {
        let unfollow = "DELETE FROM homies WHERE profile_id = $1 AND title = $2 AND homie_id = $3";
        self.change_tie(&[DROP_REQUEST, unfollow], id, title, homie).await.map(drop)
    }

    /// Notes that `homie` has been told of the follower `id`.
    pub async fn note_follower_announced(&self, id: u32, title: &str, homie: u32) -> Result<()> {
        let sql = "UPDATE homies SET announced = 1 WHERE profile_id = $1 AND title = $2 AND homie_id = $3";
        tie(sql, id, title, homie)?.execute(&self.pool).await?;
        Ok(())
    }

    /// Blocks a profile, and ends every following, request and message between the two in every title.
    pub async fn block_profile(&self, id: u32, other: u32) -> Result<()> {
        let steps = [
            "INSERT INTO profile_blocks (profile_id, blocked_id) VALUES ($1, $2) ON CONFLICT DO NOTHING",
            "DELETE FROM homies WHERE profile_id IN ($1, $2) AND homie_id IN ($1, $2)",
            "DELETE FROM homie_requests WHERE profile_id IN ($1, $2) AND homie_id IN ($1, $2)",
            "DELETE FROM homie_messages WHERE profile_id IN ($1, $2) AND sender_id IN ($1, $2)",
        ];
        let steps = steps.map(|sql| sqlx::query(sql).bind(i64::from(id)).bind(i64::from(other)));
        self.change_in_turn(steps.into()).await.map(drop)
    }

    /// Lifts a block, if there is one.
    pub async fn unblock_profile(&self, id: u32, other: u32) -> Result<()> {
        let query =
            sqlx::query("DELETE FROM profile_blocks WHERE profile_id = $1 AND blocked_id = $2");
        query.bind(i64::from(id)).bind(i64::from(other)).execute(&self.pool).await?;
        Ok(())
    }

    async fn named(&self, sql: &'static str, id: u32, title: &str) -> Result<Named> {
        let query = sqlx::query(sql).bind(i64::from(id)).bind(text(title)?);
        let rows = query.fetch_all(&self.pool).await?;
        rows.iter().map(|row| Ok((number(row, "id")?, row.try_get("name")?))).collect()
    }

    async fn change_tie(
        &self,
        steps: &[&'static str],
        id: u32,
        title: &str,
        homie: u32,
    ) -> Result<bool> {
        let steps = steps.iter().map(|sql| tie(sql, id, title, homie)).collect::<Result<_>>()?;
        self.change_in_turn(steps).await
    }

    /// Returns whether a row changed. Changes take turns, so that no following slips past a block that
    /// another node is making.
    async fn change_in_turn(&self, steps: Vec<Statement>) -> Result<bool> {
        let work = async {
            let (mut transaction, mut changed_rows) = (self.begin_alone().await?, 0);
            for step in steps {
                changed_rows += step.execute(&mut *transaction).await?.rows_affected();
            }
            transaction.commit().await?;
            Ok(changed_rows > 0)
        };
        self.pool.in_time(work).await
    }
}

fn tie(sql: &'static str, id: u32, title: &str, homie: u32) -> Result<Statement> {
    Ok(sqlx::query(sql).bind(i64::from(id)).bind(text(title)?).bind(i64::from(homie)))
}
