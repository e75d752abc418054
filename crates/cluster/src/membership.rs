//! Where this node stands in its cluster. The lease keeps it current, and everybody may ask.

use std::sync::Arc;
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use tokio::sync::{Notify, watch};
use tokio::task::JoinSet;
use tokio::time::timeout;

use crate::roster::Roster;

const TIME_TO_CATCH_UP: Duration = Duration::from_secs(2);

/// This node's view of its cluster. The default is a lone server.
#[derive(Debug, Default)]
pub struct Cluster {
    pub(crate) standing: Mutex<Standing>,
    pub(crate) roster: watch::Sender<Arc<Roster>>,
    /// When the roster that was last acted on was asked for. It is `None` while the database is down.
    pub(crate) settled: watch::Sender<Option<Instant>>,
    pub(crate) hurry: Notify,
    /// Each tunnel holds a clone.
    pub(crate) tunnels: Arc<()>,
}

#[derive(Debug, Default)]
pub(crate) struct Standing {
    pub name: Option<String>,
    pub lease_id: Option<String>,
    /// The task that keeps the lease.
    pub keeper: JoinSet<()>,
    /// After this moment, the node's sessions may have passed to another.
    pub holds_until: Option<Instant>,
    pub is_draining: bool,
    pub is_cut_off: bool,
    pub has_database: bool,
}

impl Cluster {
    /// The name that the admin page shows for this node. A lone server has none.
    pub fn node_name(&self) -> Option<String> {
        self.standing.lock().name.clone()
    }

    /// The id of this node's lease, by which it holds sessions. A lone server has none.
    pub fn node_id(&self) -> Option<String> {
        self.standing.lock().lease_id.clone()
    }

    /// The cluster as this node last saw it. A lone server has no roster.
    pub fn roster(&self) -> Option<Arc<Roster>> {
        self.standing.lock().name.as_ref().map(|_| Arc::clone(&self.roster.borrow()))
    }

    /// Waits for a roster other than `seen`. Call [`Cluster::acted_on`] when it has been dealt with.
    pub async fn roster_after(&self, seen: &Arc<Roster>) -> Arc<Roster> {
        let mut rosters = self.roster.subscribe();
        let newer = rosters.wait_for(|roster| !Arc::ptr_eq(roster, seen)).await;
        Arc::clone(&newer.expect("the cluster holds the sender"))
    }

    /// Lets those go on who wait in [`Cluster::catch_up`] for what `roster` shows.
    pub fn acted_on(&self, roster: &Roster) {
        self.settled.send_replace(roster.asked_at);
    }

    /// Renews the lease early, so that the other nodes soon learn of a change here.
    pub fn hurry(&self) {
        self.hurry.notify_one();
    }

    /// Tells the other nodes of this one's sessions, and takes in what they have changed. On a lone
    /// server, and while the database is down, it returns at once.
    pub async fn catch_up(&self) {
        let (asked_at, mut settled) = (Instant::now(), self.settled.subscribe());
        self.hurry();
        let is_current = |settled: &Option<Instant>| settled.is_none_or(|at| at >= asked_at);
        let _ = timeout(TIME_TO_CATCH_UP, settled.wait_for(is_current)).await;
    }

    /// Whether this node's sessions are sure to stay its own, so that players may be sent to them.
    pub fn holds_its_sessions(&self) -> bool {
        let standing = self.standing.lock();
        !standing.is_draining && standing.holds_until.is_none_or(|until| Instant::now() < until)
    }

    /// Whether an operator has told this node to take no new players and stop. It cannot be undone.
    pub fn is_draining(&self) -> bool {
        self.standing.lock().is_draining
    }

    /// Whether other nodes have the database while this one has not.
    pub fn is_cut_off(&self) -> bool {
        self.standing.lock().is_cut_off
    }
}
