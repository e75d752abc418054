//! Connecting to PostgreSQL.

use std::time::Duration;

use futures_util::FutureExt;
use sqlx::any::{AnyConnectOptions, AnyPoolOptions};
use sqlx::{AnyConnection, AnyPool, ConnectOptions, Connection, Row};

use crate::error::reason;
use crate::pool::{ACQUIRE_TIMEOUT, in_time, within};
use crate::{Error, Result};

const MAX_CONNECTIONS: u32 = 10;

/// Frees a transaction's locks if its node dies without closing the connection.
const SET_UP: &str = "SET idle_in_transaction_session_timeout = '10s'";
/// How long each answer may take. That outlasts a wait for a dead node's locks.
pub(crate) const PATIENCE: Duration = Duration::from_secs(14);

/// Holds a database-wide lock until the transaction ends. Its number is "rejoin" in ASCII.
pub(crate) const TAKE_TURN: &str =
    "DO $$ BEGIN PERFORM pg_advisory_xact_lock(x'72656a6f696e'::bigint); END $$";

pub(crate) async fn connect(url: &str, pool: AnyPoolOptions) -> Result<AnyPool> {
    let options = parse(url)?;
    // A pool retries in silence and then reports a timeout; a lone attempt reports the cause.
    let pair = [connect_once(&options).await?, connect_once(&options).await?];
    if !within(ACQUIRE_TIMEOUT, have_own_sessions(pair)).await? {
        return Err(Error::SharedSessions);
    }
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

pub(crate) async fn connect_once(options: &AnyConnectOptions) -> Result<AnyConnection> {
    sqlx::any::install_default_drivers();
    in_time(ACQUIRE_TIMEOUT, options.connect()).await.map_err(|error| match reason(&error) {
        // sqlx has a way to leave this parameter out, but not for the driver that serves both
        // databases.
        why if why.contains("extra_float_digits") => Error::PoolerRefuses(why),
        why => Error::Unreachable(why),
    })
}

/// Whether each connection keeps a server process of its own. Behind a pooler that lends them by
/// the transaction, the two share one or change theirs.
async fn have_own_sessions([mut one, mut other]: [AnyConnection; 2]) -> sqlx::Result<bool> {
    let first = [process_of(&mut one).await?, process_of(&mut other).await?];
    let second = [process_of(&mut one).await?, process_of(&mut other).await?];
    one.close().await?;
    other.close().await?;
    Ok(first == second && first[0] != first[1])
}

async fn process_of(connection: &mut AnyConnection) -> sqlx::Result<i64> {
    sqlx::raw_sql("SELECT pg_backend_pid()::bigint").fetch_one(connection).await?.try_get(0)
}

pub(crate) fn parse(url: &str) -> Result<AnyConnectOptions> {
    let options: AnyConnectOptions = url.parse().map_err(|_| Error::BadUrl)?;
    let url = &options.database_url;
    // An unescaped `/`, `?` or `#` spills a password into parts that error messages quote.
    let spilled = url.path().contains('@')
        || url.fragment().is_some()
        || url.query_pairs().any(|(name, _)| name.contains('@'));
    let is_postgres = matches!(url.scheme(), "postgres" | "postgresql") && url.has_authority();
    if is_postgres && !spilled { Ok(options) } else { Err(Error::BadUrl) }
}
