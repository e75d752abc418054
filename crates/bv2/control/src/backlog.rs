//! The changes that hold already and wait for the store, and how each is written.

use std::sync::Arc;

use bv2_host::SessionId;
use store::reports::Report;
use store::{AuditEntry, Match, Unsaved, secrets};
use tracing::error;

use crate::{BanEntry, Control, Happening};

/// Each change has a receipt, by which the store knows a write whose answer was lost.
pub(crate) type Backlog = store::Backlog<Arc<(Change, String)>>;

#[derive(Debug)]
pub(crate) enum Change {
    Ban(BanEntry),
    /// The ban with this id is lifted.
    Unban(String),
    /// Its settings are stored as they are when its turn comes.
    Session(SessionId),
    Match(Match),
    Audit(AuditEntry),
    Report(Arc<Report>),
}

impl Control {
    /// The bans, edits, matches and audit entries that wait, if the database has refused them.
    pub fn unsaved(&self) -> Option<Unsaved> {
        self.backlog.unsaved()
    }

    pub(crate) fn enqueue(&self, change: Change) {
        let mut waiting = self.backlog.waiting();
        // Bans and sessions have limits of their own.
        if waiting.len() >= Backlog::MOST_WAITING
            && matches!(change, Change::Match(_) | Change::Audit(_) | Change::Report(_))
        {
            return error!("a record is lost: {} are waiting for the database", waiting.len());
        }
        waiting.push_back(Arc::new((change, secrets::new_id() + &secrets::new_id())));
    }

    /// Stores what waits, unless the database is known to be away.
    pub(crate) async fn save_if_possible(&self) {
        if self.unsaved().is_none() {
            let _ = self.save_all().await;
        }
    }

    /// Stores what waits, or returns the cause of the failure.
    pub(crate) async fn save_all(&self) -> Result<(), String> {
        self.backlog.save(|entry| async move { self.write(&entry.0, &entry.1).await }).await
    }

    pub(crate) async fn retry_for_ever(self: Arc<Self>) {
        loop {
            tokio::time::sleep(Backlog::RETRY_INTERVAL).await;
            let _ = self.save_all().await;
        }
    }

    async fn write(&self, change: &Change, receipt: &str) -> store::Result<()> {
        match change {
            Change::Ban(entry) => self.store.put_bans(&[entry.to_stored()]).await,
            Change::Unban(id) => self.store.delete_ban(id).await,
            Change::Session(id) => self.save_published(id).await,
            Change::Match(played) => {
                let id = self.store.add_match(played, receipt).await?;
                self.tell(Happening::MatchEnded(Arc::new(Match { id, ..played.clone() })));
                Ok(())
            }
            Change::Report(report) => self.store.add_report(report, receipt).await,
            Change::Audit(entry) => self.store.audit_once(entry, receipt).await,
        }
    }

    /// Logs each change that still waits. Call it last at shutdown.
    pub fn report_losses(&self) {
        self.backlog.waiting().iter().for_each(|entry| match &entry.0 {
            Change::Ban(entry) => error!("never stored: the ban on {}", entry.describe()),
            Change::Unban(id) => error!("never stored: the lifting of ban {id}"),
            Change::Session(id) => error!("never stored: a change to the session {id}"),
            Change::Match(it) => error!("never stored: a match of {} on {}", it.session, it.map),
            Change::Report(it) => error!("never stored: {}'s report: {}", it.reporter, it.text),
            Change::Audit(it) => error!("never stored: {} {} {}", it.actor, it.action, it.detail),
        });
    }
}
