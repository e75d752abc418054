//! Connecting to PostgreSQL.

use std::time::Duration;

use futures_util::FutureExt;
use sqlx::any::{AnyConnectOptions, AnyPoolOptions};
use sqlx::{AnyPool, ConnectOptions, Connection};

use crate::database::ACQUIRE_TIMEOUT;
use crate::pool::in_time;
use crate::{Error, Result};

const MAX_CONNECTIONS: u32 = 10;

/// Frees a transaction's locks if its node dies without closing the connection.
const SET_UP: &str = "SET idle_in_transaction_session_timeout = '10s'";
/// For each answer. It outlasts a wait for such locks.
pub(crate) const PATIENCE: Duration = Duration::from_secs(14);

/// Holds a database-wide lock until the transaction ends. Its number is "rejoin" in ASCII.
pub(crate) const TAKE_TURN: &str =
    "DO $$ BEGIN PERFORM pg_advisory_xact_lock(x'72656a6f696e'::bigint); END $$";

pub(crate) async fn connect(url: &str, pool: AnyPoolOptions) -> Result<AnyPool> {
    let options = parse(url).ok_or(Error::BadUrl)?;
    // A pool retries in silence and then reports a timeout; a lone attempt reports the cause.
    let attempt = tokio::time::timeout(ACQUIRE_TIMEOUT, options.connect()).await;
    attempt.map_err(|_| Error::Timeout)??.close().await?;
    let pool = pool
        .max_connections(MAX_CONNECTIONS)
        .after_connect(|connection, _| {
            async { sqlx::raw_sql(SET_UP).execute(connection).await.map(drop) }.boxed()
        })
        // The pool's own check has no deadline, so a silent connection would keep its place.
        .after_release(|connection, _| {
            async { in_time(ACQUIRE_TIMEOUT, connection.ping()).await.map(|()| true) }.boxed()
        });
    Ok(pool.connect_lazy_with(options))
}

fn parse(url: &str) -> Option<AnyConnectOptions> {
    let options: AnyConnectOptions = url.parse().ok()?;
    let url = &options.database_url;
    // An unescaped `/`, `?` or `#` spills a password into parts that error messages quote.
    let spilled = url.path().contains('@')
        || url.fragment().is_some()
        || url.query_pairs().any(|(name, _)| name.contains('@'));
    let is_postgres = matches!(url.scheme(), "postgres" | "postgresql") && url.has_authority();
    (is_postgres && !spilled).then_some(options)
}
