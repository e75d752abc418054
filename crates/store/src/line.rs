//! A connection to PostgreSQL outside the pool, for work that must not queue behind requests.

use std::sync::Arc;
use std::time::Duration;

use sqlx::postgres::PgConnectOptions;
use sqlx::{ConnectOptions, PgConnection};

use crate::Result;
use crate::pool::within;

/// Holds one connection between uses. A user puts it back only after success, since one that has
/// failed or timed out may never answer again.
#[derive(Debug)]
pub(crate) struct Line {
    options: Arc<PgConnectOptions>,
    idle: Option<PgConnection>,
}

impl Line {
    pub fn new(options: Arc<PgConnectOptions>) -> Self {
        Self { options, idle: None }
    }

    pub async fn take(&mut self, patience: Duration) -> Result<PgConnection> {
        match self.idle.take() {
            Some(connection) => Ok(connection),
            None => within(patience, self.options.connect()).await,
        }
    }

    pub fn put_back(&mut self, connection: PgConnection) {
        self.idle = Some(connection);
    }
}
