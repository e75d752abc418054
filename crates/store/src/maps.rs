//! Uploaded maps. They are in the database so that every node has them.

use crate::sql::{blob, key, text};
use crate::{Result, Store};

/// An uploaded map. Names are unique, ignoring ASCII case.
#[derive(Clone, Debug, PartialEq, Eq, sqlx::FromRow)]
pub struct Map {
    /// The map's name, without an extension.
    pub name: String,
    /// The file in the original's format.
    pub bvm: Vec<u8>,
}

impl Store {
    /// Lists the maps in order of name.
    pub async fn maps(&self) -> Result<Vec<Map>> {
        let mut maps: Vec<Map> =
            sqlx::query_as("SELECT name, bvm FROM maps").fetch_all(&self.pool).await?;
        // PostgreSQL's order would depend on its locale.
        maps.sort_by_cached_key(|map| map.name.to_ascii_lowercase());
        Ok(maps)
    }

    /// Lists each map's name with a number that changes whenever the map does. It needs PostgreSQL.
    pub async fn map_editions(&self) -> Result<Vec<(String, i64)>> {
        let query = sqlx::query_as("SELECT name, xmin::text::bigint FROM maps");
        Ok(query.fetch_all(&self.pool).await?)
    }

    /// Returns the map of this name.
    pub async fn map(&self, name: &str) -> Result<Option<Map>> {
        let query = sqlx::query_as("SELECT name, bvm FROM maps WHERE name_key = $1");
        Ok(query.bind(key(name)?).fetch_optional(&self.pool).await?)
    }

    /// Adds a map, or replaces the one of that name.
    pub async fn put_map(&self, map: &Map) -> Result<()> {
        sqlx::query(
            "INSERT INTO maps (name_key, name, bvm) VALUES ($1, $2, $3)
             ON CONFLICT (name_key) DO UPDATE SET name = excluded.name, bvm = excluded.bvm",
        )
        .bind(key(&map.name)?)
        .bind(text(&map.name)?)
        .bind(blob(&map.bvm)?)
        .execute(&self.pool)
        .await?;
        Ok(())
    }

    /// Deletes a map, if it exists.
    pub async fn delete_map(&self, name: &str) -> Result<()> {
        let query = sqlx::query("DELETE FROM maps WHERE name_key = $1").bind(key(name)?);
        query.execute(&self.pool).await?;
        Ok(())
    }
}
