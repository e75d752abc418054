//! Opening the database, which creates it or brings it up to date.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use sqlx::Connection;
use sqlx::any::AnyPoolOptions;

use crate::error::AtPath;
use crate::folder::{self, DATABASE};
use crate::pool::{ACQUIRE_TIMEOUT, Pool, within};
use crate::sqlite::{self, damage};
use crate::{Error, Map, Result, Store, backup, postgres};

/// Each connection is a thread, and only one of them writes at a time.
const MAX_SQLITE_CONNECTIONS: u32 = 4;

/// `secure_delete` zeroes what is erased, so that an expired address does not linger in the file.
/// Each connection's cache is only 256 KiB, since the system caches the file too, and any write by
/// another connection empties it.
const SQLITE_SETTINGS: &str = "
    PRAGMA busy_timeout = 5000;
    PRAGMA cache_size = -256;
    PRAGMA synchronous = FULL;
    PRAGMA fullfsync = ON;
    PRAGMA foreign_keys = ON;
    PRAGMA secure_delete = ON;";

const CREATING: &str = ".creating";

impl Store {
    /// Opens PostgreSQL at `database_url`, or without one `rejoin.db` in `data_folder`, and brings
    /// the schema up to date. Creates the folder and the file if need be.
    pub async fn open(data_folder: &Path, database_url: Option<&str>) -> Result<Self> {
        folder::create_private_folder(data_folder)?;
        let Some(url) = database_url else { return open_sqlite(data_folder).await };
        let options = AnyPoolOptions::new().acquire_timeout(ACQUIRE_TIMEOUT);
        let connections = postgres::connect(url, options).await?;
        let pool = Pool { connections, patience: postgres::PATIENCE };
        let postgres = Some(Arc::new(url.parse().map_err(|_| Error::BadUrl)?));
        Self { pool, postgres }.migrated().await
    }

    async fn migrated(self) -> Result<Self> {
        if let Err(error) = self.migrate().await {
            self.pool.connections.close().await;
            return Err(error);
        }
        Ok(self)
    }

    /// Finds the mistakes in a PostgreSQL URL that show without connecting.
    pub fn check_url(database_url: &str) -> Result<()> {
        postgres::parse(database_url).map(drop)
    }

    /// Reads the uploaded maps of the database that [`Store::open`] would open, without creating
    /// or upgrading it.
    pub async fn peek_at_maps(data_folder: &Path, database_url: Option<&str>) -> Result<Vec<Map>> {
        let mut connection = match database_url {
            Some(url) => postgres::connect_once(&postgres::parse(url)?).await?,
            None => sqlite::inspect(&folder::existing_database(data_folder)?).await?,
        };
        let query = sqlx::query_as("SELECT name, bvm FROM maps").fetch_all(&mut connection);
        let maps = within(postgres::PATIENCE, query).await?;
        connection.close().await?;
        Ok(maps)
    }
}

/// Opens the data folder's database, and makes one only if there is no sign of an earlier one.
async fn open_sqlite(data_folder: &Path) -> Result<Store> {
    let file = data_folder.join(DATABASE);
    let _turn = folder::wait_for_turn_to_open(data_folder).await?;
    backup::finish_restore(data_folder)?;
    let opening = async {
        if !damage::has_traces(&file) {
            create_sqlite(data_folder).await?;
        }
        damage::check(&file).await?;
        connect_sqlite(&file, "PRAGMA journal_mode = WAL").await
    };
    opening.await.map_err(|error| damage::diagnose(&file, error))
}

/// Creates the file with all its tables or not at all, so that a blank one always means a loss.
async fn create_sqlite(data_folder: &Path) -> Result<()> {
    let scratch = folder::private_scratch(data_folder, CREATING)?;
    let (draft, file) = (scratch.path().join(DATABASE), data_folder.join(DATABASE));
    // SQLite gives its companion files the permissions of this one.
    folder::private_file().create_new(true).open(&draft).at(&file)?;
    connect_sqlite(&draft, "PRAGMA journal_mode = DELETE").await?.close().await?;
    folder::rename(&draft, &file)
}

async fn connect_sqlite(file: &Path, set_journal_mode: &'static str) -> Result<Store> {
    // A pool retries in silence and then reports a timeout; a lone attempt reports the cause.
    let mut first = sqlite::open(file, "mode=rw").await?;
    for statements in [SQLITE_SETTINGS, set_journal_mode] {
        sqlx::raw_sql(statements).execute(&mut first).await?;
    }
    let connections = AnyPoolOptions::new()
        .acquire_timeout(ACQUIRE_TIMEOUT)
        .max_connections(MAX_SQLITE_CONNECTIONS)
        .test_before_acquire(false)
        .after_connect(|connection, _| {
            Box::pin(async { sqlx::raw_sql(SQLITE_SETTINGS).execute(connection).await.map(drop) })
        })
        .connect_with(sqlite::options(file, "mode=rw")?)
        .await?;
    first.close().await?;
    let pool = Pool { connections, patience: Duration::MAX };
    let store = Store { pool, postgres: None }.migrated().await?;
    // SQLite opens a file that it may not write to, and complains only at the first change.
    sqlx::query("DELETE FROM rejoin_schema WHERE false").execute(&store.pool).await?;
    Ok(store)
}
