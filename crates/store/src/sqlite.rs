//! The SQLite file: recognising it, connecting to it and copying it.

pub(crate) mod damage;

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use percent_encoding::{NON_ALPHANUMERIC, percent_encode};
use sqlx::any::{AnyConnectOptions, AnyPoolOptions};
use sqlx::sqlite::SqliteConnectOptions;
use sqlx::{AnyConnection, AssertSqlSafe, ConnectOptions, Connection, SqliteConnection};

use crate::database::ACQUIRE_TIMEOUT;
use crate::error::AtPath;
use crate::folder::{self, DATABASE};
use crate::pool::Pool;
use crate::{Error, Result, Store, backup, schema};

/// Each connection is a thread, and only one of them writes at a time.
const MAX_CONNECTIONS: u32 = 4;

/// `secure_delete` zeroes what is erased, so that an expired address does not linger in the file.
const CONNECTION_SETTINGS: &str = "
    PRAGMA busy_timeout = 5000;
    PRAGMA synchronous = FULL;
    PRAGMA fullfsync = ON;
    PRAGMA foreign_keys = ON;
    PRAGMA secure_delete = ON;";

const WITHOUT_LOG: &str = "mode=ro&immutable=1";
const CREATING: &str = ".creating";

/// Opens the data folder's database, and makes one only if there is no sign of an earlier one.
pub(crate) async fn open_store(data_folder: &Path) -> Result<Store> {
    let file = data_folder.join(DATABASE);
    let _turn = folder::wait_for_turn_to_open(data_folder).await?;
    backup::finish_restore(data_folder)?;
    let opening = async {
        if !damage::has_traces(&file) {
            create(data_folder).await?;
        }
        damage::check(&file).await?;
        connect(&file, "PRAGMA journal_mode = WAL").await
    };
    opening.await.map_err(|error| damage::diagnose(&file, error))
}

/// Creates the file with all its tables or not at all, so that a blank one always means a loss.
async fn create(data_folder: &Path) -> Result<()> {
    let scratch = folder::private_scratch(data_folder, CREATING)?;
    let (draft, file) = (scratch.path().join(DATABASE), data_folder.join(DATABASE));
    // SQLite gives its companion files the permissions of this one.
    folder::private_file().create_new(true).open(&draft).at(&file)?;
    connect(&draft, "PRAGMA journal_mode = DELETE").await?.close().await?;
    folder::rename(&draft, &file)
}

async fn connect(file: &Path, set_journal_mode: &'static str) -> Result<Store> {
    // A pool retries in silence and then reports a timeout; a lone attempt reports the cause.
    let mut first = open(file, "mode=rw").await?;
    for statements in [CONNECTION_SETTINGS, set_journal_mode] {
        sqlx::raw_sql(statements).execute(&mut first).await?;
    }
    let connections = AnyPoolOptions::new()
        .acquire_timeout(ACQUIRE_TIMEOUT)
        .max_connections(MAX_CONNECTIONS)
        .test_before_acquire(false)
        .after_connect(|connection, _| {
            Box::pin(async {
                sqlx::raw_sql(CONNECTION_SETTINGS).execute(connection).await.map(drop)
            })
        })
        .connect_with(options(file, "mode=rw")?)
        .await?;
    first.close().await?;
    let pool = Pool { connections, patience: Duration::MAX };
    let store = Store { pool, postgres: None }.migrated().await?;
    // SQLite opens a file that it may not write to, and complains only at the first change.
    sqlx::query("DELETE FROM rejoin_schema WHERE false").execute(&store.pool).await?;
    Ok(store)
}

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
        Err(error) if damage::code(&error) != Some(damage::NOT_A_DATABASE) => Err(error.into()),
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

async fn open(file: &Path, parameters: &str) -> Result<AnyConnection> {
    sqlx::any::install_default_drivers();
    Ok(options(file, parameters)?.connect().await?)
}

fn options(file: &Path, parameters: &str) -> Result<AnyConnectOptions> {
    let file = std::path::absolute(file).at(file)?;
    let file = percent_encode(file.as_os_str().as_encoded_bytes(), NON_ALPHANUMERIC);
    Ok(format!("sqlite:{file}?{parameters}").parse()?)
}
