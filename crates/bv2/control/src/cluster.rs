//! One node's part in a cluster. Two tasks do the work: `lease` keeps the node's row alive and reads
//! a [`Roster`] as it does so, and `placement` acts on each roster.

mod id_file;
mod lease;
mod placement;
mod roster;

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use bv2_host::{NodeAddress, SessionId};
use tokio::sync::{Notify, watch};
use tokio::time::timeout;

pub use self::roster::{Node, Roster};
use crate::{Control, Error, lock};

const TIME_TO_CATCH_UP: Duration = Duration::from_secs(2);

/// What [`Control::join_cluster`] needs to know of this node.
#[derive(Debug)]
pub struct NodeConfig {
    /// Shown on the admin page.
    pub name: String,
    /// Where the other nodes reach this one.
    pub address: NodeAddress,
    /// Whether this node makes the default session when the cluster has none at all.
    pub makes_default: bool,
    /// `--game-port`, which overrides the default session's port here.
    pub default_port: Option<u16>,
    /// Where the node notes its id, so that after a crash it need not wait for its own lease to end.
    pub id_file: PathBuf,
}

#[derive(Debug)]
pub(crate) struct Membership {
    config: NodeConfig,
    started_at: i64,
    /// A new one goes with each new lease.
    id: Mutex<String>,
    roster: watch::Sender<Arc<Roster>>,
    /// When the roster that was last acted on was asked for. `None` while the database is down.
    settled: watch::Sender<Option<Instant>>,
    /// Makes the next renewal come early.
    hurry: Notify,
    /// While draining: the sessions whose match has ended, and when.
    games_over: Mutex<HashMap<SessionId, Instant>>,
}

impl Control {
    /// Takes a lease. Call it before any session starts, and [`Control::follow_cluster`] after.
    ///
    /// # Panics
    /// On SQLite, or if called twice.
    pub async fn join_cluster(self: &Arc<Self>, config: NodeConfig) -> Result<(), Error> {
        let membership = Membership {
            config,
            started_at: crate::now(),
            id: Mutex::default(),
            roster: watch::Sender::default(),
            settled: watch::Sender::default(),
            hurry: Notify::new(),
            games_over: Mutex::default(),
        };
        self.membership.set(membership).expect("a node joins once");
        self.spawn(lease::Lease::take(Arc::clone(self)).await?.keep());
        Ok(())
    }

    /// From now on, takes over sessions that have no node, and other nodes' bans and maps.
    pub fn follow_cluster(self: &Arc<Self>) {
        self.spawn(Arc::clone(self).follow_rosters());
    }

    /// The cluster as this node last saw it. `None` outside one.
    pub fn roster(&self) -> Option<Arc<Roster>> {
        self.membership.get().map(|membership| Arc::clone(&membership.roster.borrow()))
    }

    /// `None` outside a cluster.
    pub fn node_name(&self) -> Option<&str> {
        self.membership.get().map(|membership| membership.config.name.as_str())
    }

    /// Tells the other nodes of this one's sessions, and takes in what they have changed. While the
    /// database is down, it returns at once.
    pub async fn catch_up(&self) {
        let Some(membership) = self.membership.get() else { return };
        let (asked_at, mut settled) = (Instant::now(), membership.settled.subscribe());
        membership.hurry.notify_one();
        let is_current = |settled: &Option<Instant>| settled.is_none_or(|at| at >= asked_at);
        let _ = timeout(TIME_TO_CATCH_UP, settled.wait_for(is_current)).await;
    }

    pub(crate) fn node_id(&self) -> Option<String> {
        self.membership.get().map(|membership| lock(&membership.id).clone())
    }

    pub(crate) fn note_game_over(&self, session: &SessionId) {
        if let Some(membership) = self.membership.get().filter(|_| self.host.nodes().is_draining())
        {
            lock(&membership.games_over).entry(session.clone()).or_insert_with(Instant::now);
        }
    }

    /// Frees this node's sessions at once. They must have stopped.
    pub(crate) async fn leave_cluster(&self) {
        if let Some(id) = self.node_id()
            && let Err(error) = self.store.remove_node(&id).await
        {
            tracing::warn!("this node's sessions must wait for its lease to end: {error}");
        }
    }

    fn membership(&self) -> &Membership {
        self.membership.get().expect("the cluster's tasks start once the node has joined")
    }
}
