//! The pool of connections, and transactions on it.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use sqlx::any::AnyPoolOptions;
use sqlx::postgres::PgConnectOptions;
use sqlx::{Any, AnyConnection, Connection};

use crate::pool::{Pool, within};
use crate::{Error, Map, Result, postgres, sqlite};

/// The wait for a connection is short, so that during an outage requests fail with a reason instead of piling up.
pub(crate) const ACQUIRE_TIMEOUT: Duration = Duration::from_secs(5);

pub(crate) type Transaction = sqlx::Transaction<'static, Any>;

/// A handle to the database. Clones share their connections.
#[derive(Clone, derive_more::Debug)]
#[debug("Store")]
pub struct Store {
    pub(crate) pool: Pool,
    /// How a cluster opens the connections that it keeps outside the pool. SQLite has none.
    pub(crate) postgres: Option<Arc<PgConnectOptions>>,
}

impl Store {
    /// Opens PostgreSQL at `database_url`, or without one `rejoin.db` in `data_folder`, and brings
    /// the schema up to date. Creates the folder and the file if need be.
    pub async fn open(data_folder: &Path, database_url: Option<&str>) -> Result<Self> {
        crate::folder::create_private_folder(data_folder)?;
        let Some(url) = database_url else { return sqlite::open_store(data_folder).await };
        let options = AnyPoolOptions::new().acquire_timeout(ACQUIRE_TIMEOUT);
        let connections = postgres::connect(url, options).await?;
        let pool = Pool { connections, patience: postgres::PATIENCE };
        let postgres = Some(Arc::new(url.parse().map_err(|_| Error::BadUrl)?));
        Self { pool, postgres }.migrated().await
    }

    pub(crate) async fn migrated(self) -> Result<Self> {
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
            None => sqlite::inspect(&crate::folder::existing_database(data_folder)?).await?,
        };
        let query = sqlx::query_as("SELECT name, bvm FROM maps").fetch_all(&mut connection);
        let maps = within(postgres::PATIENCE, query).await?;
        connection.close().await?;
        Ok(maps)
    }

    /// Whether this is SQLite, whose data no other node shares.
    pub fn is_sqlite(&self) -> bool {
        self.postgres.is_none()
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

    /// Begins a transaction that runs beside no other of its kind, on any node. It is for rare
    /// changes that depend on what they first read.
    pub(crate) async fn begin_alone(&self) -> Result<Transaction> {
        let mut transaction = self.begin().await?;
        if !self.is_sqlite() {
            sqlx::raw_sql(postgres::TAKE_TURN).execute(&mut *transaction).await?;
        }
        Ok(transaction)
    }

    /// Does `work` in such a transaction, within the pool's deadline, and commits if it succeeds.
    pub(crate) async fn alone<T>(
        &self,
        work: impl AsyncFnOnce(&mut AnyConnection) -> Result<T>,
    ) -> Result<T> {
        let whole = async {
            let mut transaction = self.begin_alone().await?;
            let outcome = work(&mut transaction).await?;
            transaction.commit().await?;
            Ok(outcome)
        };
        self.pool.in_time(whole).await
    }
}
