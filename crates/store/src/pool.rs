//! The pool of connections, with a deadline on each answer. Without one, a connection that went
//! silent would hang its caller, and whoever waits for that caller's locks, for hours.

use std::io::{self, ErrorKind};
use std::time::Duration;

use futures_util::future::BoxFuture;
use futures_util::stream::{BoxStream, unfold};
use futures_util::{FutureExt, StreamExt};
use sqlx::any::{AnyQueryResult, AnyRow, AnyStatement, AnyTypeInfo};
use sqlx::{Any, AnyPool, Either, Execute, Executor, SqlStr};
use tokio::time::timeout;

use crate::{Error, Result};

/// The wait for a connection is short, so that during an outage requests fail with a reason instead of piling up.
pub(crate) const ACQUIRE_TIMEOUT: Duration = Duration::from_secs(5);

#[derive(Clone, Debug)]
pub(crate) struct Pool {
    /// A query that goes to these directly has no deadline.
    pub connections: AnyPool,
    pub patience: Duration,
}

impl Pool {
    /// Allows more time, for a query that reads or changes a whole table.
    pub fn patient(&self) -> Self {
        Self { patience: self.patience.saturating_mul(20), ..self.clone() }
    }

    /// Gives several queries on one connection a deadline. Missing it is an [`Error::Database`],
    /// because [`Error::Timeout`] from the pool promises that nothing was sent.
    pub async fn in_time<T>(&self, work: impl Future<Output = Result<T>>) -> Result<T> {
        in_time(self.patience, work.map(Ok)).await?
    }
}

/// Fails with [`Error::Timeout`] once `patience` has run out.
pub(crate) async fn within<T, E: Into<Error>>(
    patience: Duration,
    work: impl Future<Output = Result<T, E>>,
) -> Result<T> {
    timeout(patience, work).await.map_err(|_| Error::Timeout)?.map_err(Into::into)
}

/// Sets a deadline where sqlx wants an error of its own, which becomes [`Error::Database`].
pub(crate) async fn in_time<T>(
    patience: Duration,
    work: impl Future<Output = sqlx::Result<T>>,
) -> sqlx::Result<T> {
    let silent = |_| io::Error::new(ErrorKind::TimedOut, "it did not answer in time");
    timeout(patience, work).await.map_err(silent)?
}

impl<'c> Executor<'c> for &Pool {
    type Database = Any;

    fn fetch_many<'e, 'q: 'e, E: 'q + Execute<'q, Any>>(
        self,
        query: E,
    ) -> BoxStream<'e, sqlx::Result<Either<AnyQueryResult, AnyRow>>>
    where
        'c: 'e,
    {
        let patience = self.patience;
        let next = move |mut rows: BoxStream<'e, _>| async move {
            let row = in_time(patience, rows.next().map(Option::transpose)).await;
            Some((row.transpose()?, rows))
        };
        unfold(self.connections.fetch_many(query), next).boxed()
    }

    fn fetch_optional<'e, 'q: 'e, E: 'q + Execute<'q, Any>>(
        self,
        query: E,
    ) -> BoxFuture<'e, sqlx::Result<Option<AnyRow>>>
    where
        'c: 'e,
    {
        in_time(self.patience, self.connections.fetch_optional(query)).boxed()
    }

    fn prepare_with<'e>(
        self,
        sql: SqlStr,
        parameters: &'e [AnyTypeInfo],
    ) -> BoxFuture<'e, sqlx::Result<AnyStatement>>
    where
        'c: 'e,
    {
        in_time(self.patience, self.connections.prepare_with(sql, parameters)).boxed()
    }
}
