//! Migrations, each one text for both databases.
//!
//! sqlx's runner can neither read nor write our table `rejoin_schema`, by which a released rejoin
//! refuses a newer database. It also commits each migration alone, where we apply all or none.

use sqlx::{AnyConnection, AssertSqlSafe};

use crate::{Error, Result, Store};

/// A schema's version is how many of these it has had. Append; never edit a released one.
const MIGRATIONS: &[&str] = &[
    include_str!("../migrations/0001_community.sql"),
    include_str!("../migrations/0002_lobby.sql"),
    include_str!("../migrations/0003_nodes.sql"),
    include_str!("../migrations/0004_journals.sql"),
    include_str!("../migrations/0005_ranked_pages.sql"),
    include_str!("../migrations/0006_consent.sql"),
    include_str!("../migrations/0007_receipts_and_identities.sql"),
    include_str!("../migrations/0008_game_profiles.sql"),
    include_str!("../migrations/0009_readable_history.sql"),
    include_str!("../migrations/0010_players.sql"),
    include_str!("../migrations/0011_results.sql"),
];

pub(crate) const NEWEST_VERSION: i64 = MIGRATIONS.len() as i64;

/// This table marks a database as ours.
pub(crate) const VERSION_TABLE: &str = "rejoin_schema";

impl Store {
    pub(crate) async fn migrate(&self) -> Result<()> {
        // Of nodes that start together, the first migrates and the others find it done.
        let mut transaction = self.begin_alone().await?;
        sqlx::raw_sql("CREATE TABLE IF NOT EXISTS rejoin_schema (version BIGINT PRIMARY KEY)")
            .execute(&mut *transaction)
            .await?;
        let applied = usable_version(&mut transaction).await?;
        for version in applied + 1..=NEWEST_VERSION {
            let mut migration = MIGRATIONS[version as usize - 1].to_owned();
            if self.is_sqlite() {
                migration = migration
                    .replace("BIGSERIAL PRIMARY KEY", "INTEGER PRIMARY KEY AUTOINCREMENT")
                    .replace("BYTEA", "BLOB");
            }
            sqlx::raw_sql(AssertSqlSafe(migration)).execute(&mut *transaction).await?;
            sqlx::query("INSERT INTO rejoin_schema (version) VALUES ($1)")
                .bind(version)
                .execute(&mut *transaction)
                .await?;
        }
        Ok(transaction.commit().await?)
    }
}

/// Returns the schema's version, and refuses one that is newer than this program.
pub(crate) async fn usable_version(connection: &mut AnyConnection) -> Result<i64> {
    let newest = "SELECT COALESCE(MAX(version), 0) FROM rejoin_schema WHERE version > 0";
    let found = sqlx::query_scalar(newest).fetch_one(connection).await?;
    if found > NEWEST_VERSION {
        return Err(Error::Newer { found, known: NEWEST_VERSION });
    }
    Ok(found)
}
