//! Small values that are kept by name, such as certificates and markers.

use crate::sql::{blob, text};
use crate::{Error, Result, Store};

const READ: &str = "SELECT value FROM named_values WHERE name = $1";
const WRITE: &str = "INSERT INTO named_values (name, value) VALUES ($1, $2)
                     ON CONFLICT (name) DO UPDATE SET value = excluded.value";

impl Store {
    /// Returns the value under `key`, if there is one.
    pub async fn value(&self, key: &str) -> Result<Option<Vec<u8>>> {
        Ok(sqlx::query_scalar(READ).bind(text(key)?).fetch_optional(&self.pool).await?)
    }

    /// Adds a value, or replaces the one under `key`.
    pub async fn put_value(&self, key: &str, value: &[u8]) -> Result<()> {
        sqlx::query(WRITE).bind(text(key)?).bind(blob(value)?).execute(&self.pool).await?;
        Ok(())
    }

    /// Replaces the value under `key` with what `edit` makes of it, beside no other such change on
    /// any node. Returns the second thing that `edit` returns.
    pub async fn change_value<T, E: From<Error>>(
        &self,
        key: &str,
        edit: impl FnOnce(Option<Vec<u8>>) -> Result<(Vec<u8>, T), E>,
    ) -> Result<T, E> {
        let key = text(key)?;
        self.alone(async move |connection| {
            let old = sqlx::query_scalar(READ).bind(&key).fetch_optional(&mut *connection).await?;
            let edited = edit(old);
            if let Ok((new, _)) = &edited {
                sqlx::query(WRITE).bind(&key).bind(blob(new)?).execute(connection).await?;
            }
            Ok(edited.map(|(_, outcome)| outcome))
        })
        .await?
    }
}
