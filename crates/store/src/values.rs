//! Small values that are kept by name, such as certificates and markers.

use crate::sql::{blob, text};
use crate::{Result, Store};

impl Store {
    /// Returns the value under `key`, if there is one.
    pub async fn value(&self, key: &str) -> Result<Option<Vec<u8>>> {
        let query = sqlx::query_scalar("SELECT value FROM named_values WHERE name = $1");
        Ok(query.bind(text(key)?).fetch_optional(&self.pool).await?)
    }

    /// Adds a value, or replaces the one under `key`.
    pub async fn put_value(&self, key: &str, value: &[u8]) -> Result<()> {
        let query = sqlx::query(
            "INSERT INTO named_values (name, value) VALUES ($1, $2)
             ON CONFLICT (name) DO UPDATE SET value = excluded.value",
        );
        query.bind(text(key)?).bind(blob(value)?).execute(&self.pool).await?;
        Ok(())
    }
}
