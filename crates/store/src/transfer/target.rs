//! The PostgreSQL side of a move: one connection, and one transaction on it.

use sqlx::any::AnyPoolOptions;
use sqlx::sqlite::SqliteRow;
use sqlx::{AssertSqlSafe, Connection, PgConnection};

use super::error::Fault;
use super::rows::{COPY_HEADER, COPY_TRAILER, Column, Kind, Rows, Table, Tally, quoted};
use crate::pool::ACQUIRE_TIMEOUT;
use crate::{Error, Result, postgres, schema};

/// Rows are sent once this much has gathered.
const BATCH_BYTES: usize = 256 << 10;

/// A large table may take longer than the server allows a statement, but no lock should take long.
const BEGIN: &str = "BEGIN ISOLATION LEVEL READ COMMITTED;
    SET LOCAL statement_timeout = 0;
    SET LOCAL lock_timeout = '30s'";

/// The transaction stands idle while SQLite counts a table, for longer than a server's ever does.
const ALLOW_PAUSES: &str = "SET LOCAL idle_in_transaction_session_timeout = '10min'";

/// A connection to the target. It is not from the pool, whose kind cannot `COPY`.
pub(super) struct Target(PgConnection);

#[derive(Debug)]
pub(super) struct ForeignKey {
    pub table: String,
    name: String,
    definition: String,
}

impl Target {
    /// Connects, and returns the version of the schema, or 0 if there is none. It changes nothing.
    pub(super) async fn connect(url: &str) -> Result<(Self, i64)> {
        // Connecting as a server does refuses a URL that would spill its password into an error.
        let pool = postgres::connect(url, AnyPoolOptions::new()).await?;
        let attempt = tokio::time::timeout(ACQUIRE_TIMEOUT, PgConnection::connect(url)).await;
        let mut target = Self(attempt.map_err(|_| Error::Timeout)??);
        let version = match target.is_ours().await? {
            true => schema::usable_version(&mut *pool.acquire().await?).await?,
            false => 0,
        };
        pool.close().await;
        Ok((target, version))
    }

    async fn is_ours(&mut self) -> Result<bool> {
        Ok(!self.existing(&[schema::VERSION_TABLE.to_owned()]).await?.is_empty())
    }

    async fn existing(&mut self, tables: &[String]) -> Result<Vec<String>> {
        let query = sqlx::query_scalar(
            "SELECT name FROM unnest($1::text[]) AS name
             WHERE to_regclass(quote_ident(name)) IS NOT NULL ORDER BY name COLLATE \"C\"",
        );
        Ok(query.bind(tables).fetch_all(&mut self.0).await?)
    }

    pub(super) async fn refuse_data(&mut self, tables: &[String]) -> Result<(), super::Error> {
        let filled = self.filled(tables).await.map_err(super::Error::Target)?;
        if filled.is_empty() { Ok(()) } else { Err(super::Error::Occupied(filled)) }
    }

    async fn filled(&mut self, tables: &[String]) -> Result<Vec<(String, u64)>> {
        let mut filled = Vec::new();
        // Another program's tables of the same names are refused when the schema is made.
        if !self.is_ours().await? {
            return Ok(filled);
        }
        for name in self.existing(tables).await? {
            let count = AssertSqlSafe(format!("SELECT COUNT(*) FROM {}", quoted(&name)));
            let rows: i64 = sqlx::query_scalar(count).fetch_one(&mut self.0).await?;
            if rows > 0 {
                filled.push((name, rows.unsigned_abs()));
            }
        }
        Ok(filled)
    }

    /// Begins the transaction, and returns those of `tables` that exist here, all locked.
    pub(super) async fn begin(&mut self, tables: &[String]) -> Result<Vec<String>> {
        self.execute(BEGIN).await?;
        // A server that starts meanwhile waits for this, and then finds everything.
        self.execute(postgres::TAKE_TURN).await?;
        self.execute(ALLOW_PAUSES).await?;
        let tables = self.existing(tables).await?;
        for table in &tables {
            self.execute(&format!("LOCK TABLE {}", quoted(table))).await?;
        }
        Ok(tables)
    }

    pub(super) async fn lift_foreign_keys(&mut self, tables: &[String]) -> Result<Vec<ForeignKey>> {
        let query = sqlx::query_as(
            "SELECT name, conname::text, pg_get_constraintdef(oid)
             FROM unnest($1::text[]) AS name JOIN pg_constraint
             ON conrelid = to_regclass(quote_ident(name)) AND contype = 'f' ORDER BY oid",
        );
        let mut keys = Vec::new();
        for (table, name, definition) in query.bind(tables).fetch_all(&mut self.0).await? {
            let key = ForeignKey { table, name, definition };
            let (table, name) = (quoted(&key.table), quoted(&key.name));
            self.execute(&format!("ALTER TABLE {table} DROP CONSTRAINT {name}")).await?;
            keys.push(key);
        }
        Ok(keys)
    }

    /// Puts a foreign key back, which fails if any row breaks it.
    pub(super) async fn restore_foreign_key(&mut self, key: &ForeignKey) -> Result<(), Fault> {
        let (table, name, definition) = (quoted(&key.table), quoted(&key.name), &key.definition);
        Ok(self.execute(&format!("ALTER TABLE {table} ADD CONSTRAINT {name} {definition}")).await?)
    }

    pub(super) async fn describe(&mut self, table: &str) -> Result<Table, Fault> {
        let query = sqlx::query_as(
            "SELECT attname::text, format_type(atttypid, NULL), pg_get_serial_sequence($1, attname)
             FROM pg_attribute WHERE attrelid = to_regclass($1) AND attnum > 0 AND NOT attisdropped
             ORDER BY attnum",
        );
        let column = |(name, type_name, sequence): (String, String, Option<String>)| {
            let kind = match &*type_name {
                "bigint" => Kind::Integer,
                "text" => Kind::Text,
                "bytea" => Kind::Blob,
                _ => return Err(Fault::Type { column: name, name: type_name }),
            };
            Ok(Column { name, kind, sequence })
        };
        let columns = query.bind(quoted(table)).fetch_all(&mut self.0).await?;
        let columns = columns.into_iter().map(column).collect::<Result<_, _>>()?;
        Ok(Table { name: table.to_owned(), columns })
    }

    /// Copies `rows` into the table, and returns the tally of what was sent.
    pub(super) async fn load(
        &mut self,
        table: &Table,
        mut rows: Rows<'_, SqliteRow>,
    ) -> Result<Tally, Fault> {
        let (name, columns) = (quoted(&table.name), table.column_list());
        let statement = format!("COPY {name} ({columns}) FROM STDIN (FORMAT binary)");
        let mut copy = self.0.copy_in_raw(&statement).await?;
        let (mut batch, mut sent) = (COPY_HEADER.to_vec(), Tally::default());
        while rows.next_into(table, &mut batch, &mut sent).await? {
            if batch.len() >= BATCH_BYTES {
                copy.send(&*batch).await?;
                batch.clear();
            }
        }
        batch.extend(COPY_TRAILER);
        copy.send(batch).await?;
        copy.finish().await?;
        Ok(sent)
    }

    pub(super) async fn read_back(&mut self, table: &Table) -> Result<Tally, Fault> {
        let mut rows = table.select(&mut self.0);
        let (mut row, mut stored) = (Vec::new(), Tally::default());
        while rows.next_into(table, &mut row, &mut stored).await? {
            row.clear();
        }
        Ok(stored)
    }

    pub(super) async fn continue_sequence(
        &mut self,
        sequence: &str,
        last_id: i64,
    ) -> Result<(), Fault> {
        // Unlike `setval`, this is undone with the transaction.
        let next_id = i128::from(last_id) + 1;
        Ok(self.execute(&format!("ALTER SEQUENCE {sequence} RESTART WITH {next_id}")).await?)
    }

    /// Gathers statistics, so that the server's first queries are not planned for empty tables.
    pub(super) async fn analyze(&mut self, table: &str) -> Result<(), Fault> {
        Ok(self.execute(&format!("ANALYZE {}", quoted(table))).await?)
    }

    /// Disconnects, which undoes whatever has not been committed.
    pub(super) async fn finish(mut self, commit: bool) -> Result<(), super::Error> {
        if commit {
            self.execute("COMMIT").await.map_err(super::Error::Unconfirmed)?;
        }
        // The outcome is settled, however the goodbye goes.
        let _ = self.0.close().await;
        Ok(())
    }

    async fn execute(&mut self, statements: &str) -> sqlx::Result<()> {
        sqlx::raw_sql(AssertSqlSafe(statements)).execute(&mut self.0).await.map(drop)
    }
}
