//! The SQLite side of a move, which is only read.

use std::fs::File;
use std::path::{Path, PathBuf};

use sqlx::sqlite::SqliteRow;
use sqlx::{AssertSqlSafe, Connection, SqliteConnection};
use tempfile::TempDir;

use super::error::Fault;
use super::rows::{Rows, Table, quoted};
use crate::folder::{self, DATABASE};
use crate::schema::VERSION_TABLE;
use crate::{Error, FolderLock, Result, Store, backup, sqlite};

const UPGRADING: &str = ".migrate-upgrading";

pub(super) struct Source {
    connection: SqliteConnection,
    data_folder: PathBuf,
    version: i64,
    upgraded_copy: Option<TempDir>,
    _no_server: FolderLock,
    /// Holds off the commands that work beside a server, and so take no [`FolderLock`].
    _turn: File,
}

impl Source {
    pub(super) async fn open(data_folder: &Path) -> Result<Self> {
        let file = folder::existing_database(data_folder)?;
        let _no_server = FolderLock::exclusive(data_folder)?;
        let _turn = folder::wait_for_turn_to_open(data_folder).await?;
        backup::finish_restore(data_folder)?;
        let version = sqlite::schema_version(&file).await?;
        if version == 0 {
            return Err(Error::NoDatabase(data_folder.to_owned()));
        }
        let connection = sqlite::reader(&file).await?;
        let data_folder = data_folder.to_owned();
        Ok(Self { connection, data_folder, version, upgraded_copy: None, _no_server, _turn })
    }

    /// Turns to an upgraded copy if the file is older than `version`, so that the rejoin which
    /// wrote it can still use it.
    pub(super) async fn catch_up(&mut self, version: i64) -> Result<()> {
        if self.version >= version || self.upgraded_copy.is_some() {
            return Ok(());
        }
        let scratch = folder::private_scratch(&self.data_folder, UPGRADING)?;
        let copy = scratch.path().join(DATABASE);
        sqlite::snapshot(&self.data_folder.join(DATABASE), &copy).await?;
        Store::open(scratch.path(), None).await?.close().await?;
        let original = std::mem::replace(&mut self.connection, sqlite::reader(&copy).await?);
        self.upgraded_copy = Some(scratch);
        Ok(original.close().await?)
    }

    pub(super) async fn tables(&mut self) -> Result<Vec<String>> {
        let query = sqlx::query_scalar(
            "SELECT name FROM sqlite_schema
             WHERE type = 'table' AND name NOT GLOB 'sqlite_*' AND name <> $1 ORDER BY name",
        );
        Ok(query.bind(VERSION_TABLE).fetch_all(&mut self.connection).await?)
    }

    /// Checks that both sides have the same columns. One that only SQLite has would be lost, and
    /// for one that it lacks it would return the column's name.
    pub(super) async fn check_columns(&mut self, table: &Table) -> Result<(), Fault> {
        let query = sqlx::query_scalar("SELECT name FROM pragma_table_info($1)");
        let here: Vec<String> = query.bind(&table.name).fetch_all(&mut self.connection).await?;
        let there: Vec<String> = table.columns.iter().map(|column| column.name.clone()).collect();
        let is_lone = |name: &&String| !(here.contains(name) && there.contains(name));
        match here.iter().chain(&there).find(is_lone) {
            Some(name) => Err(Fault::Column(name.clone())),
            None => Ok(()),
        }
    }

    pub(super) fn rows(&mut self, table: &Table) -> Rows<'_, SqliteRow> {
        table.select(&mut self.connection)
    }

    pub(super) async fn count(&mut self, table: &str) -> Result<u64, Fault> {
        let count = AssertSqlSafe(format!("SELECT COUNT(*) FROM {}", quoted(table)));
        Ok(sqlx::query_scalar(count).fetch_one(&mut self.connection).await?)
    }

    /// Returns the highest id that was ever given out, even to a row that is gone, or else 0.
    pub(super) async fn last_id(&mut self, table: &str, column: &str) -> Result<i64, Fault> {
        let highest = AssertSqlSafe(format!(
            "SELECT MAX(0, COALESCE((SELECT seq FROM sqlite_sequence WHERE name = $1), 0),
                           COALESCE((SELECT MAX({}) FROM {}), 0))",
            quoted(column),
            quoted(table)
        ));
        Ok(sqlx::query_scalar(highest).bind(table).fetch_one(&mut self.connection).await?)
    }

    pub(super) async fn close(self) {
        // Nothing was written, so a failure here changes nothing about the move.
        let _ = self.connection.close().await;
    }
}
