//! What the admin page asks of the program that serves it.

use std::fmt::Debug;
use std::time::Duration;

use edge::BoxFuture;
use serde::Serialize;
use utoipa::ToSchema;
use webhooks::Webhooks;

/// The longest that a stop can wait for matches to end.
pub const MAX_STOP_WAIT_SECONDS: u32 = 86_400;

/// The running program.
pub trait Program: Debug + Send + Sync {
    /// Says how it is doing.
    fn state(&self) -> BoxFuture<'_, ServerState>;
    /// Reads its configuration again.
    fn reload(&self) -> BoxFuture<'_, Reload>;
    /// Begins to stop, and waits for matches for at most `wait`. A second call can only shorten that.
    fn stop(&self, wait: Duration);
    /// Its webhooks.
    fn webhooks(&self) -> &Webhooks;
    /// The URL of its public page without a final slash, if its configuration tells.
    fn public_address(&self) -> Option<&str>;
}

/// How one node is doing.
#[derive(Debug, Serialize, ToSchema)]
pub struct ServerState {
    /// Its name, in a cluster.
    pub node: Option<String>,
    /// When it started.
    pub started_at: i64,
    /// In how many sessions people are in the middle of a match.
    pub games_in_play: usize,
    /// When it will stop at the latest, if it has been told to.
    pub stops_by: Option<i64>,
    /// What needs the owner's attention.
    pub troubles: Vec<String>,
    /// When its TLS certificate expires, if it has one.
    pub certificate_expires_at: Option<i64>,
    /// Its scheduled backups, if it makes any.
    pub backups: Option<Backups>,
    /// The latest reload, if there has been one.
    pub last_reload: Option<Reload>,
}

/// A schedule of backups.
#[derive(Debug, Serialize, ToSchema)]
pub struct Backups {
    /// Where they go.
    pub folder: String,
    /// How often one is made.
    pub every_hours: u16,
    /// How many are kept.
    pub keep: u16,
    /// When the last good one was made.
    pub last_at: Option<i64>,
}

/// What came of reading the configuration again.
#[derive(Clone, Debug, Default, Serialize, ToSchema)]
pub struct Reload {
    /// When it was read.
    pub at: i64,
    /// Why nothing was changed, if it has a mistake.
    pub error: Option<String>,
    /// The keys whose new values hold from now on.
    pub applied: Vec<String>,
    /// The keys whose new values, or whose files' new contents, wait for a restart.
    pub needs_restart: Vec<String>,
    /// What became of the maps and the scripts.
    pub notes: Vec<String>,
}
