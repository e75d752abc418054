//! Writing a session's settings to the store, and reading them back.

use std::sync::Arc;

use bv2_game::Setup;

use super::{Session, Source};
use crate::{Control, Error};

impl Control {
    /// Notes a session's settings as they are now, and stores them if they have changed.
    pub(crate) async fn save_changes(&self, mut session: Session) -> Result<(), Error> {
        let before = Arc::clone(&session.setup);
        session.note_live_setup().await;
        if session.setup != before {
            self.commit(session).await?;
        }
        Ok(())
    }

    pub(crate) async fn commit(&self, mut session: Session) -> Result<Session, Error> {
        session.note_live_setup().await;
        if session.source == Source::Default {
            session.source = Source::Stored;
        }
        let session = self.publish(session);
        self.save(&session).await.map_err(Error::NotSaved)?;
        Ok(session)
    }

    pub(super) async fn save(&self, session: &Session) -> Result<(), store::Error> {
        if session.source != Source::Stored {
            return Ok(());
        }
        let setup = serde_json::to_string(&*session.setup).expect("a setup has only string keys");
        let running = session.running.is_some() || session.problem.is_some();
        let stored = store::Session { id: session.id.to_string(), setup, running };
        match self.node_id() {
            Some(node) => self.store.put_held_session(&node, &stored).await,
            None => self.store.put_session(&stored).await,
        }
    }
}

pub(crate) fn read_setup(stored: &store::Session) -> Result<Setup, Error> {
    serde_json::from_str(&stored.setup)
        .map_err(|why| Error::Unreadable(format!("session {}", stored.id), why.to_string()))
}
