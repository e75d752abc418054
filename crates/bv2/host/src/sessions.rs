//! The running sessions, as the async side sees them.

use std::net::SocketAddr;

use bv2_game::Listing;
use bv2_player::Arena;
use parking_lot::RwLock;
use tokio::sync::{oneshot, watch};

use crate::session_id::SessionId;
use crate::worker::TableHandle;

/// A session that runs on a worker. Clones are cheap.
#[derive(Clone, Debug)]
pub struct SessionHandle {
    pub(crate) id: SessionId,
    pub(crate) address: SocketAddr,
    pub(crate) listing: watch::Receiver<Listing>,
    pub(crate) table: TableHandle,
}

impl SessionHandle {
    /// Its id, which no other session on this host has.
    pub fn id(&self) -> &SessionId {
        &self.id
    }

    /// Where its game port listens.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// How it looked at most a second ago.
    pub fn listing(&self) -> Listing {
        self.listing.borrow().clone()
    }

    /// Runs `work` on the session's worker, between two ticks, so keep it short. It returns `None` if
    /// the session has stopped.
    pub async fn with<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Arena) -> T + Send + 'static,
    ) -> Option<T> {
        let (answer, answered) = oneshot::channel();
        self.table.visit(Box::new(|arena| drop(answer.send(work(arena)))));
        answered.await.ok()
    }

    /// Waits until its worker has let go of it.
    pub(crate) async fn stopped(&self) {
        let mut listing = self.listing.clone();
        while listing.changed().await.is_ok() {}
    }

    fn is_running(&self) -> bool {
        self.listing.has_changed().is_ok()
    }
}

/// Every session, in the order that they were started.
#[derive(Debug, Default)]
pub(crate) struct Directory {
    sessions: RwLock<Vec<SessionHandle>>,
}

impl Directory {
    pub fn add(&self, session: SessionHandle) {
        let mut sessions = self.sessions.write();
        sessions.retain(SessionHandle::is_running);
        sessions.push(session);
    }

    pub fn all(&self) -> Vec<SessionHandle> {
        let sessions = self.sessions.read();
        sessions.iter().filter(|session| session.is_running()).cloned().collect()
    }

    pub fn with_id(&self, id: &str) -> Option<SessionHandle> {
        self.find(|session| session.id.as_str().eq_ignore_ascii_case(id))
    }

    pub fn on_port(&self, port: u16) -> Option<SessionHandle> {
        self.find(|session| session.address.port() == port)
    }

    pub fn find(&self, wanted: impl Fn(&SessionHandle) -> bool) -> Option<SessionHandle> {
        let sessions = self.sessions.read();
        sessions.iter().find(|session| wanted(session) && session.is_running()).cloned()
    }
}
