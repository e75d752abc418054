//! Who has been in the games, for as long as addresses are kept.

use sqlx::FromRow;

use crate::sql::{containing, page_rows, text};
use crate::{Error, Result, Store};

/// Somebody joined a game, or took another name there.
#[derive(Clone, Debug, PartialEq, Eq, FromRow, serde::Serialize, utoipa::ToSchema)]
pub struct Visit {
    /// The store gives out ids in rising order.
    pub id: i64,
    /// When it was.
    pub at: i64,
    /// The id of the session.
    pub session: String,
    /// The name that other players saw.
    pub name: String,
    /// Their profile, if they had signed in.
    pub profile_id: Option<i64>,
    /// Where they came from.
    pub address: String,
}

impl Store {
    /// Adds visits, all or none.
    pub async fn add_visits(&self, visits: &[Visit]) -> Result<()> {
        let work = async {
            let mut transaction = self.begin().await?;
            for visit in visits {
                // The profile may have been deleted since.
                sqlx::query(
                    "INSERT INTO visits (at, session, name, name_key, address, profile_id)
                     VALUES ($1, $2, $3, $4, $5, (SELECT id FROM profiles WHERE id = $6))",
                )
                .bind(visit.at)
                .bind(text(&visit.session)?)
                .bind(text(&visit.name)?)
                .bind(text(&visit.name.to_lowercase())?)
                .bind(text(&visit.address)?)
                .bind(visit.profile_id.unwrap_or(0))
                .execute(&mut *transaction)
                .await?;
            }
            Ok(transaction.commit().await?)
        };
        self.pool.in_time(work).await
    }

    /// Returns a page of the visits whose name, address or session contains `search`, newest first.
    pub async fn visits(
        &self,
        search: &str,
        before: Option<i64>,
        limit: u32,
    ) -> Result<Vec<Visit>> {
        let query = sqlx::query_as(
            "SELECT * FROM visits WHERE id < $1
             AND name_key || ' ' || address || ' ' || session LIKE $3 ESCAPE '!'
             ORDER BY id DESC LIMIT $2",
        );
        let query = query.bind(before.unwrap_or(i64::MAX)).bind(page_rows(limit));
        Ok(query.bind(containing(&search.to_lowercase())?).fetch_all(&self.pool).await?)
    }

    /// Reads a visit, or fails with [`Error::NotFound`].
    pub async fn visit(&self, id: i64) -> Result<Visit> {
        let query = sqlx::query_as("SELECT * FROM visits WHERE id = $1").bind(id);
        query.fetch_optional(&self.pool).await?.ok_or(Error::NotFound)
    }

    /// Lists a profile's visits, oldest first.
    pub async fn visits_of(&self, profile: u32) -> Result<Vec<Visit>> {
        let query = sqlx::query_as("SELECT * FROM visits WHERE profile_id = $1 ORDER BY id");
        Ok(query.bind(i64::from(profile)).fetch_all(&self.pool).await?)
    }
}
