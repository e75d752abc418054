//! Why a move failed.

use sqlx::postgres::PgDatabaseError;

use crate::error::reason;

/// Why a move failed. No message quotes the database URL.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message says what it means")]
pub enum Error {
    #[error("SQLite: {0}")]
    Source(crate::Error),
    #[error("PostgreSQL: {0}")]
    Target(crate::Error),
    /// It lists each table that is not empty, and its number of rows.
    #[error("the PostgreSQL database already holds data ({})", listed(.0))]
    Occupied(Vec<(String, u64)>),
    #[error("table {table}: {cause}")]
    Table { table: String, cause: String },
    /// This is the only error after which the rows may be there.
    #[error(
        "PostgreSQL did not confirm the commit ({0}), so it holds either everything or nothing; \
         run this again, and it is refused if the data has arrived"
    )]
    Unconfirmed(sqlx::Error),
}

fn listed(tables: &[(String, u64)]) -> String {
    let entries = tables.iter().map(|(name, rows)| format!("{name}: {rows}"));
    entries.collect::<Vec<_>>().join(", ")
}

/// What is wrong with one table.
#[derive(Debug, thiserror::Error)]
pub(super) enum Fault {
    #[error("{}", explained(.0))]
    Database(#[from] sqlx::Error),
    #[error("column {column} cannot be read: {cause}")]
    Value { column: String, cause: sqlx::error::BoxDynError },
    #[error("column {column} has the type {name}, which cannot be moved")]
    Type { column: String, name: String },
    #[error("column {0} is in only one of the two databases")]
    Column(String),
    #[error("SQLite counts {counted} rows, but {stored} arrived")]
    Count { counted: u64, stored: u64 },
    #[error("the rows that arrived differ from those that were sent")]
    Checksum,
}

impl Fault {
    pub(super) fn in_table(self, table: &str) -> Error {
        Error::Table { table: table.to_owned(), cause: self.to_string() }
    }
}

/// Says why, and which foreign key dangles. Other details could quote a row with its secrets.
fn explained(error: &sqlx::Error) -> String {
    let dangling = error.as_database_error().filter(|refusal| refusal.is_foreign_key_violation());
    match dangling.and_then(|refusal| refusal.try_downcast_ref::<PgDatabaseError>()?.detail()) {
        Some(detail) => format!("{}: {detail}", reason(error)),
        None => reason(error),
    }
}
