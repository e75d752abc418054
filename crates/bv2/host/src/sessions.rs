//! The running sessions, as the async side sees them.

use std::fmt;
use std::net::SocketAddr;
use std::sync::{Arc, PoisonError, RwLock};

use bv2_game::Listing;
use bv2_player::Arena;
use tokio::sync::{oneshot, watch};

use crate::nodes::Nodes;
use crate::stream::{Arrival, Stream};
use crate::worker::TableHandle;

/// A session's name in URLs and logs: lower-case letters, digits, `-`, `_` and inner dots.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct SessionId(Arc<str>);

impl SessionId {
    const MAX_STEM_CHARS: usize = 48;

    /// The id closest to `name` that is not `taken`.
    pub fn like(name: &str, taken: impl Fn(&str) -> bool) -> Self {
        let safe = |c: char| match c {
            'a'..='z' | 'A'..='Z' | '0'..='9' | '_' | '.' => c.to_ascii_lowercase(),
            _ => '-',
        };
        let stem: String = name.chars().take(Self::MAX_STEM_CHARS).map(safe).collect();
        let stem = match stem.trim_matches(['-', '.']) {
            "" => "session",
            stem => stem,
        };
        let (mut id, mut copy) = (stem.to_owned(), 1);
        while taken(&id) {
            copy += 1;
            id = format!("{stem}-{copy}");
        }
        Self(id.into())
    }

    /// Equal to no session's id.
    pub(crate) fn nobody() -> Self {
        Self("".into())
    }

    /// Needs no escaping in a URL or a file name.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for SessionId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

/// A session that runs on a worker. Cheap to clone.
#[derive(Clone, Debug)]
pub struct SessionHandle {
    pub(crate) id: SessionId,
    pub(crate) address: SocketAddr,
    pub(crate) listing: watch::Receiver<Listing>,
    pub(crate) table: TableHandle,
}

impl SessionHandle {
    /// No other session that runs on this host has it.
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

    /// Runs `work` on the session's worker, between two ticks, so keep it short. `None` if the
    /// session has stopped.
    pub async fn with<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Arena) -> T + Send + 'static,
    ) -> Option<T> {
        let (answer, answered) = oneshot::channel();
        self.table.visit(Box::new(|arena| drop(answer.send(work(arena)))));
        answered.await.ok()
    }

    pub(crate) fn seat(&self, arrival: Arrival<Stream>) {
        self.table.seat(arrival);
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
    pub nodes: Arc<Nodes>,
}

impl Directory {
    pub fn add(&self, session: SessionHandle) {
        let mut sessions = self.sessions.write().unwrap_or_else(PoisonError::into_inner);
        sessions.retain(SessionHandle::is_running);
        sessions.push(session);
    }

    pub fn all(&self) -> Vec<SessionHandle> {
        let sessions = self.sessions.read().unwrap_or_else(PoisonError::into_inner);
        sessions.iter().filter(|session| session.is_running()).cloned().collect()
    }

    pub fn with_id(&self, id: &str) -> Option<SessionHandle> {
        self.find(|session| session.id.as_str().eq_ignore_ascii_case(id))
    }

    pub fn on_port(&self, port: u16) -> Option<SessionHandle> {
        self.find(|session| session.address.port() == port)
    }

    fn find(&self, wanted: impl Fn(&SessionHandle) -> bool) -> Option<SessionHandle> {
        let sessions = self.sessions.read().unwrap_or_else(PoisonError::into_inner);
        sessions.iter().find(|session| wanted(session) && session.is_running()).cloned()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_id_is_safe_in_a_url_and_unique() {
        let id = |name| SessionId::like(name, |id| ["ctf", "ctf-2"].contains(&id)).to_string();

        assert_eq!(id("Friday Flags/1.5"), "friday-flags-1.5");
        assert_eq!(id("CTF"), "ctf-3");
        assert_eq!(id(".."), "session");
    }
}
