//! The SQLite file: recognising it, connecting to it and copying it.

use std::path::{Path, PathBuf};
use std::{fs, io};

use percent_encoding::{NON_ALPHANUMERIC, percent_encode};
use sqlx::any::{AnyConnectOptions, AnyPoolOptions};
use sqlx::sqlite::SqliteConnectOptions;
use sqlx::{AnyConnection, AnyPool, AssertSqlSafe, ConnectOptions, Connection, SqliteConnection};

use crate::error::AtPath;
use crate::folder::{self, DATABASE};
use crate::{Error, Result, backup, schema};

/// Each connection is a thread, and only one of them writes at a time.
const MAX_CONNECTIONS: u32 = 4;

/// `secure_delete` zeroes what is erased, so that an expired address does not linger in the file.
const CONNECTION_SETTINGS: &str = "
    PRAGMA busy_timeout = 5000;
    PRAGMA synchronous = FULL;
    PRAGMA fullfsync = ON;
    PRAGMA foreign_keys = ON;
    PRAGMA secure_delete = ON;";

const SQLITE_NOTADB: &str = "26";

pub(crate) async fn connect(data_folder: &Path, pool: AnyPoolOptions) -> Result<AnyPool> {
    let file = data_folder.join(DATABASE);
    let turn = folder::wait_for_turn_to_open(data_folder).await?;
    backup::finish_restore(data_folder)?;
    // SQLite gives its companion files the permissions of this one.
    match folder::private_file().create_new(true).open(&file) {
        Ok(_) => {}
        Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {
            schema_version(&file).await?;
        }
        Err(error) => return Err(error).at(&file),
    }
    let pool = pool
        .max_connections(MAX_CONNECTIONS)
        .test_before_acquire(false)
        .after_connect(|connection, _| {
            Box::pin(async {
                sqlx::raw_sql(CONNECTION_SETTINGS).execute(connection).await.map(drop)
            })
        })
        .connect_with(options(&file, "mode=rw")?)
        .await?;
    sqlx::raw_sql("PRAGMA journal_mode = WAL").execute(&pool).await?;
    drop(turn);
    Ok(pool)
}

/// The version of a database that we can use, 0 if it is blank. Changes not a byte of it.
pub(crate) async fn schema_version(file: &Path) -> Result<i64> {
    let mut connection = open(file, read_only(file)).await?;
    let tables = sqlx::query_scalar("SELECT name FROM sqlite_schema WHERE type = 'table'");
    let tables: Result<Vec<String>, _> = tables.fetch_all(&mut connection).await;
    let version = match tables {
        Ok(tables) if tables.iter().any(|name| name == schema::VERSION_TABLE) => {
            schema::usable_version(&mut connection).await
        }
        Ok(tables) if tables.is_empty() && is_whole_pages(file)? => Ok(0),
        Err(error) if !is_not_a_database(&error) => Err(error.into()),
        _ => Err(Error::NotOurs(file.to_owned())),
    };
    connection.close().await?;
    version
}

/// Reads a database that nobody is writing to. Changes not a byte of it.
pub(crate) async fn reader(file: &Path) -> Result<SqliteConnection> {
    Ok(SqliteConnectOptions::try_from(&options(file, read_only(file))?)?.connect().await?)
}

/// Even a reader would leave a write-ahead log behind, unless told that there is none to read.
fn read_only(file: &Path) -> &'static str {
    if companion(file, "-wal").exists() { "mode=ro" } else { "mode=ro&immutable=1" }
}

/// SQLite takes a file of one byte for a blank database, and would overwrite it.
fn is_whole_pages(file: &Path) -> Result<bool> {
    Ok(fs::metadata(file).at(file)?.len().is_multiple_of(512))
}

fn is_not_a_database(error: &sqlx::Error) -> bool {
    error.as_database_error().and_then(|error| error.code()).as_deref() == Some(SQLITE_NOTADB)
}

/// Copies the database as it stands at one instant, without holding up its writers.
pub(crate) async fn snapshot(file: &Path, copy: &Path) -> Result<()> {
    let copy = std::path::absolute(copy).at(copy)?;
    let mut connection = open(file, "mode=ro").await?;
    let vacuum = sqlx::query("VACUUM INTO $1").bind(copy.to_string_lossy().into_owned());
    vacuum.execute(&mut connection).await?;
    Ok(connection.close().await?)
}

/// The first damage that SQLite finds in a database that nobody has open.
pub(crate) async fn find_damage(file: &Path) -> Result<Option<String>> {
    let mut connection = open(file, "mode=ro&immutable=1").await?;
    let check = sqlx::query_scalar("PRAGMA integrity_check(1)");
    let verdict: Result<String, _> = check.fetch_one(&mut connection).await;
    connection.close().await?;
    Ok(Some(verdict?).filter(|verdict| verdict != "ok"))
}

/// The bytes of a fresh SQLite file made by `statements`, with 1024-byte pages and no write-ahead
/// log, as old games expect. The statements run as given: quote whatever goes into them.
pub async fn sqlite_file(statements: &str) -> Result<Vec<u8>> {
    let scratch = tempfile::tempdir().at(&std::env::temp_dir())?;
    let file = scratch.path().join("fresh.db");
    let mut connection = open(&file, "mode=rwc").await?;
    let script = format!("PRAGMA page_size = 1024; PRAGMA synchronous = OFF; {statements}");
    let outcome = sqlx::raw_sql(AssertSqlSafe(script)).execute(&mut connection).await;
    connection.close().await?;
    outcome?;
    fs::read(&file).at(&file)
}

fn companion(file: &Path, suffix: &str) -> PathBuf {
    let mut name = file.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

async fn open(file: &Path, parameters: &str) -> Result<AnyConnection> {
    sqlx::any::install_default_drivers();
    Ok(options(file, parameters)?.connect().await?)
}

fn options(file: &Path, parameters: &str) -> Result<AnyConnectOptions> {
    let file = std::path::absolute(file).at(file)?;
    let file = percent_encode(file.as_os_str().as_encoded_bytes(), NON_ALPHANUMERIC);
    Ok(format!("sqlite:{file}?{parameters}").parse()?)
}
