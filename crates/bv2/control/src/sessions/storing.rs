//! Writing a session's settings to the store, and reading them back.

use std::sync::Arc;

use bv2_game::Setup;
use bv2_host::SessionId;
use bv2_wire::Cause;
use serde::{Deserialize, Serialize};
use tracing::warn;

use super::{ManagedSession, Source};
use crate::backlog::Change;
use crate::{Control, Error, PlannedMatch};

/// The JSON in a session's row.
#[derive(Serialize, Deserialize)]
pub(crate) struct Settings {
    #[serde(flatten)]
    pub setup: Setup,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub replaced_port: Option<u16>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub planned: Option<PlannedMatch>,
}

impl Control {
    /// Notes a session's settings as they are now, and stores them if they have changed.
    pub(crate) async fn save_changes(&self, mut session: ManagedSession) {
        let before = Arc::clone(&session.setup);
        session.note_live_setup().await;
        if session.setup != before {
            self.commit(session).await;
        }
    }

    /// Publishes a session as an operator has left it, and stores it.
    pub(crate) async fn commit(&self, mut session: ManagedSession) -> ManagedSession {
        session.note_live_setup().await;
        if session.source == Source::Default {
            session.source = Source::Stored;
        }
        let before = self.session(session.id.as_str()).map(|it| it.setup.variables.port).ok();
        let replaced = before.filter(|&port| port != session.setup.variables.port);
        session.replaced_port = session.replaced_port.or(replaced);
        let session = self.publish(session);
        if session.source == Source::Stored {
            self.enqueue(Change::Session(session.id.clone()));
            self.save_if_possible().await;
        }
        session
    }

    pub(crate) async fn save_published(&self, id: &SessionId) -> store::Result<()> {
        let Ok(session) = self.session(id.as_str()) else { return Ok(()) };
        if matches!(session.source, Source::Script(_)) {
            return self.save_scripts_match(&session).await;
        }
        match self.save(&session).await {
            Err(store::Error::NotFound) => {
                warn!(session = %id, "stopping: it was deleted, or has passed to another node");
                self.drop_session(id, Cause::Restarting).await;
                Ok(())
            }
            saved => saved,
        }
    }

    pub(super) async fn save(&self, session: &ManagedSession) -> store::Result<()> {
        let (setup, replaced_port) = (Setup::clone(&session.setup), session.replaced_port);
        let planned = session.planned.as_deref().cloned();
        let setup = serde_json::to_string(&Settings { setup, replaced_port, planned })
            .expect("a setup has only string keys");
        let running = session.running.is_some() || session.problem.is_some();
        let stored = store::StoredSession { id: session.id.to_string(), setup, running };
        match self.cluster().node_id() {
            Some(node) => self.store.put_held_session(&node, &stored).await,
            None => self.store.put_session(&stored).await,
        }
    }
}

pub(crate) fn read_settings(stored: &store::StoredSession) -> Result<Settings, Error> {
    serde_json::from_str(&stored.setup)
        .map_err(|why| Error::Unreadable(format!("session {}", stored.id), why.to_string()))
}
