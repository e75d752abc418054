//! The SQLite file: recognising it, connecting to it and copying it.

pub(crate) mod damage;

use std::fs;
use std::path::{Path, PathBuf};

use percent_encoding::{NON_ALPHANUMERIC, percent_encode};
use sqlx::any::AnyConnectOptions;
use sqlx::sqlite::SqliteConnectOptions;
use sqlx::{AnyConnection, AssertSqlSafe, ConnectOptions, Connection, SqliteConnection};

use crate::error::{AtPath, NOT_A_DATABASE, sqlite_code};
use crate::{Error, Result, schema};

const WITHOUT_LOG: &str = "mode=ro&immutable=1";

/// Returns the version of a database that we can use, or 0 if it is blank. It writes nothing.
pub(crate) async fn schema_version(file: &Path) -> Result<i64> {
    // SQLite would take these for a blank database, and delete the log beside them.
    match fs::metadata(file).at(file)?.len() {
        0 => return Ok(0),
        1 => return Err(Error::NotOurs(file.to_owned())),
        _ => {}
    }
    let mut connection = inspect(file).await?;
    let tables = sqlx::query_scalar("SELECT name FROM sqlite_schema WHERE type = 'table'");
    let tables: Result<Vec<String>, _> = tables.fetch_all(&mut connection).await;
    let version = match tables {
        Ok(tables) if tables.iter().any(|name| name == schema::VERSION_TABLE) => {
            schema::usable_version(&mut connection).await
        }
        Ok(tables) if tables.is_empty() => Ok(0),
        Err(error) if sqlite_code(&error) != Some(NOT_A_DATABASE) => Err(error.into()),
        _ => Err(Error::NotOurs(file.to_owned())),
    };
    connection.close().await?;
    version
}

/// Opens a database for a short look that writes nothing.
pub(crate) async fn inspect(file: &Path) -> Result<AnyConnection> {
    open(file, read_only(file)).await
}

/// Opens for reading a database that nobody is writing to.
pub(crate) async fn reader(file: &Path) -> Result<SqliteConnection> {
    Ok(SqliteConnectOptions::try_from(&options(file, read_only(file))?)?.connect().await?)
}

/// Even a reader would leave a write-ahead log behind, unless told that there is none to read.
fn read_only(file: &Path) -> &'static str {
    if companion(file, "-wal").exists() { "mode=ro" } else { WITHOUT_LOG }
}

/// Copies the database as it stands at one instant, without holding up its writers.
pub(crate) async fn snapshot(file: &Path, copy: &Path) -> Result<()> {
    let copy = std::path::absolute(copy).at(copy)?;
    let mut connection = open(file, "mode=ro").await?;
    let vacuum = sqlx::query("VACUUM INTO $1").bind(copy.to_string_lossy().into_owned());
    vacuum.execute(&mut connection).await?;
    Ok(connection.close().await?)
}

/// Returns a fresh SQLite file made by `statements`, with 1024-byte pages and no write-ahead log,
/// as old games expect. The statements run as given, so quote whatever goes into them.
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
    // SQLite keeps them beside the file that a link leads to.
    let mut name = file.canonicalize().unwrap_or_else(|_| file.to_owned()).into_os_string();
    name.push(suffix);
    name.into()
}

pub(crate) async fn open(file: &Path, parameters: &str) -> Result<AnyConnection> {
    sqlx::any::install_default_drivers();
    Ok(options(file, parameters)?.connect().await?)
}

pub(crate) fn options(file: &Path, parameters: &str) -> Result<AnyConnectOptions> {
    let file = std::path::absolute(file).at(file)?;
    let file = percent_encode(file.as_os_str().as_encoded_bytes(), NON_ALPHANUMERIC);
    Ok(format!("sqlite:{file}?{parameters}").parse()?)
}
