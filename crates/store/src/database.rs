//! The pool of connections, and transactions on it.

use std::fmt;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use sqlx::Any;
use sqlx::any::AnyPoolOptions;
use sqlx::postgres::PgConnectOptions;

use crate::pool::Pool;
use crate::{Error, Result, postgres, sqlite};

/// Short, so that during an outage requests fail with a reason instead of piling up.
pub(crate) const ACQUIRE_TIMEOUT: Duration = Duration::from_secs(5);

pub(crate) type Transaction = sqlx::Transaction<'static, Any>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Engine {
    Sqlite,
    Postgres,
}

/// A handle to the database. Clones share their connections.
#[derive(Clone)]
pub struct Store {
    pub(crate) pool: Pool,
    pub(crate) engine: Engine,
    /// For the connections that a cluster keeps outside the pool.
    pub(crate) postgres: Option<Arc<PgConnectOptions>>,
}

impl Store {
    /// Opens PostgreSQL at `database_url`, or without one `rejoin.db` in `data_folder`, and brings
    /// the schema up to date. Creates the folder and the file if need be.
    pub async fn open(data_folder: &Path, database_url: Option<&str>) -> Result<Self> {
        sqlx::any::install_default_drivers();
        crate::folder::create_private_folder(data_folder)?;
        let options = AnyPoolOptions::new().acquire_timeout(ACQUIRE_TIMEOUT);
        let (connections, engine, patience) = match database_url {
            Some(url) => {
                (postgres::connect(url, options).await?, Engine::Postgres, postgres::PATIENCE)
            }
            None => (sqlite::connect(data_folder, options).await?, Engine::Sqlite, Duration::MAX),
        };
        let pool = Pool { connections, patience };
        let postgres =
            database_url.map(|url| url.parse().map_err(|_| Error::BadUrl)).transpose()?;
        let store = Self { pool, engine, postgres: postgres.map(Arc::new) };
        if let Err(error) = store.migrate().await {
            store.pool.connections.close().await;
            return Err(error);
        }
        Ok(store)
    }

    /// False on PostgreSQL, where other nodes may share the data.
    pub fn is_sqlite(&self) -> bool {
        self.engine == Engine::Sqlite
    }

    /// Checks that the database answers.
    pub async fn ping(&self) -> Result<()> {
        sqlx::query("SELECT 1").execute(&self.pool).await?;
        Ok(())
    }

    /// Waits for running queries, then disconnects this handle and its clones.
    pub async fn close(&self) -> Result<()> {
        self.pool.connections.close().await;
        Ok(())
    }

    /// Begins a transaction that writes.
    pub(crate) async fn begin(&self) -> Result<Transaction> {
        // SQLite waits for the write lock only if it is asked for before the first read.
        let statement = if self.is_sqlite() { "BEGIN IMMEDIATE" } else { "BEGIN" };
        Ok(self.pool.connections.begin_with(statement).await?)
    }

    /// Begins a transaction that runs beside no other of its kind, on any node: for rare changes
    /// that depend on what they first read.
    pub(crate) async fn begin_alone(&self) -> Result<Transaction> {
        let mut transaction = self.begin().await?;
        if self.engine == Engine::Postgres {
            sqlx::raw_sql(postgres::TAKE_TURN).execute(&mut *transaction).await?;
        }
        Ok(transaction)
    }
}

impl fmt::Debug for Store {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Store").field("engine", &self.engine).finish_non_exhaustive()
    }
}
