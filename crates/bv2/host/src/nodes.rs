//! What the door and the game list need to know of a cluster. The program keeps it current.

use std::net::Ipv4Addr;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use bv2_game::Listing;
use tokio::sync::watch;
use tokio::time::timeout;

use crate::door::NodeAddress;

/// How long a player waits for news of a session that another node may just have started.
const TIME_FOR_NEWS: Duration = Duration::from_secs(1);

/// A session that runs on another node.
#[derive(Clone, Debug)]
pub struct Elsewhere {
    /// Its [`SessionId`](crate::SessionId) there.
    pub id: String,
    /// Where its WebSocket players are tunnelled to.
    pub node: NodeAddress,
    /// `None` if players find that node where they find this one.
    pub ipv4: Option<Ipv4Addr>,
    /// Its game port on that node.
    pub port: u16,
    /// As that node last published it.
    pub listing: Listing,
}

/// This node's standing in its cluster, and the others' sessions. The default is a lone server.
#[derive(Debug, Default)]
pub struct Nodes {
    /// `None` while there is no other node.
    elsewhere: watch::Sender<Option<Vec<Elsewhere>>>,
    /// `None` outside a cluster.
    listed_until: Mutex<Option<Instant>>,
    is_draining: AtomicBool,
    is_cut_off: AtomicBool,
    has_database: AtomicBool,
    /// Each tunnel holds a clone.
    pub(crate) tunnels: Arc<()>,
}

impl Nodes {
    /// `None` if there is no other node.
    pub fn set_elsewhere(&self, sessions: Option<Vec<Elsewhere>>) {
        self.elsewhere.send_replace(sessions);
    }

    /// After `time`, this node's sessions may have passed to another, and leave its game list.
    pub fn list_until(&self, time: Instant) {
        *self.listed_until.lock().unwrap_or_else(PoisonError::into_inner) = Some(time);
    }

    /// False while draining, and once the time given to [`Nodes::list_until`] has passed.
    pub fn lists_own_sessions(&self) -> bool {
        let until = *self.listed_until.lock().unwrap_or_else(PoisonError::into_inner);
        !self.is_draining() && until.is_none_or(|until| Instant::now() < until)
    }

    /// From now on no player is let in, and `/healthz` fails.
    pub fn drain(&self) {
        self.is_draining.store(true, Ordering::Relaxed);
    }

    /// Whether [`Nodes::drain`] has been called. It cannot be undone.
    pub fn is_draining(&self) -> bool {
        self.is_draining.load(Ordering::Relaxed)
    }

    /// While other nodes have the database and this one has not, `/healthz` fails.
    pub fn set_cut_off(&self, is_cut_off: bool) {
        self.is_cut_off.store(is_cut_off, Ordering::Relaxed);
    }

    /// What was last given to [`Nodes::set_cut_off`].
    pub fn is_cut_off(&self) -> bool {
        self.is_cut_off.load(Ordering::Relaxed)
    }

    /// The answer to other nodes' [`NodeAddress::has_database`].
    pub fn set_has_database(&self, has_database: bool) {
        self.has_database.store(has_database, Ordering::Relaxed);
    }

    pub(crate) fn has_database(&self) -> bool {
        self.has_database.load(Ordering::Relaxed)
    }

    /// How many players reach other nodes' sessions through this one.
    pub fn open_tunnels(&self) -> usize {
        Arc::strong_count(&self.tunnels) - 1
    }

    pub(crate) fn elsewhere(&self) -> Vec<Elsewhere> {
        self.elsewhere.borrow().clone().unwrap_or_default()
    }

    pub(crate) async fn find(&self, wanted: impl Fn(&Elsewhere) -> bool) -> Option<Elsewhere> {
        let mut news = self.elsewhere.subscribe();
        let is_settled =
            |all: &Option<Vec<Elsewhere>>| all.as_ref().is_none_or(|all| all.iter().any(&wanted));
        let all = timeout(TIME_FOR_NEWS, news.wait_for(is_settled)).await.ok()?.ok()?;
        all.iter().flatten().find(|session| wanted(session)).cloned()
    }
}
