//! The handle to the database, and transactions on it.

use std::sync::Arc;

use sqlx::postgres::PgConnectOptions;
use sqlx::{Any, AnyConnection};

use crate::pool::Pool;
use crate::{Result, postgres};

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
