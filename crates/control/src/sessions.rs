//! The sessions that exist, running or not.

use std::path::PathBuf;
use std::sync::Arc;

use bv2_game::Setup;
use bv2_host::{SessionHandle, SessionId};

use crate::{Control, Error};

/// Where a session's settings come from.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Source {
    Default,
    Script(PathBuf),
}

#[derive(Debug)]
pub(crate) struct Managed {
    pub id: SessionId,
    pub source: Source,
    /// As it was when it last started or stopped.
    pub setup: Setup,
    pub running: Option<SessionHandle>,
}

pub(crate) fn find<'a>(
    sessions: &'a mut [Managed],
    id: &SessionId,
) -> Result<&'a mut Managed, Error> {
    let found = sessions.iter_mut().find(|session| session.id == *id);
    found.ok_or_else(|| Error::NoSuchSession(id.to_string()))
}

impl Control {
    /// Starts a session. Its id is made from `name`.
    pub async fn add_session(
        &self,
        name: &str,
        source: Source,
        setup: Setup,
    ) -> Result<SessionHandle, Error> {
        let mut sessions = self.sessions.lock().await;
        let id = SessionId::like(name, |id| sessions.iter().any(|other| other.id.as_str() == id));
        let mut session = Managed { id, source, setup, running: None };
        let handle = self.launch(&mut session)?;
        sessions.push(session);
        Ok(handle)
    }

    /// Each session's id, and its handle while it runs.
    pub async fn sessions(&self) -> Vec<(SessionId, Option<SessionHandle>)> {
        let sessions = self.sessions.lock().await;
        sessions.iter().map(|session| (session.id.clone(), session.running.clone())).collect()
    }

    pub(crate) fn launch(&self, session: &mut Managed) -> Result<SessionHandle, Error> {
        let maps = Arc::clone(&self.content.maps);
        let handle = self.host.start_session(session.id.as_str(), session.setup.clone(), maps)?;
        Ok(session.running.insert(handle).clone())
    }

    /// Stops a session, and keeps its settings as they are for its next start.
    pub(crate) async fn halt(&self, session: &mut Managed) {
        let Some(handle) = session.running.take() else { return };
        if let Some(setup) = handle.with(|arena| arena.session().setup()).await {
            session.setup = setup;
        }
        self.host.stop_session(&session.id).await;
    }
}
