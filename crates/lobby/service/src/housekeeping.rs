//! What a node does by itself: it stores what waits, and clears away what has gone silent.

use std::sync::Arc;
use std::time::Duration;

use lobby_core::Kind;
use store::Unsaved;
use tokio::task::JoinSet;
use tokio::time::sleep;
use tracing::{error, info, warn};

use crate::backlog::Change;
use crate::error::Result;
use crate::journal::{self, Follower, VERSION};
use crate::served::ServedTitle;
use crate::service::Service;

/// Every node writes to each of its journals once a second.
const ABANDONED_AFTER: Duration = Duration::from_secs(30);
const JOURNAL_INTERVAL_SECONDS: u32 = 5;

impl Service {
    /// Answers on the NAT port, follows the other nodes and ends what has gone silent, for ever.
    pub async fn run(self: Arc<Self>) {
        let _followers = JoinSet::from_iter(self.followers.lock().drain(..).map(Follower::run));
        tokio::join!(
            self.answer_nat(),
            each_second(|| self.sweep()),
            each_second(|| self.save()),
            each_second(|| self.drop_banned_arrivals()),
            each_second(|| self.follow_names()),
            self.watch_journals()
        );
    }

    /// Tries to store what waits. Call it at shutdown, and then [`Service::report_losses`].
    pub async fn save(&self) {
        let write = |change| async {
            match change {
                Change::Match(reported) => self.store_match(&reported).await,
                Change::Sanction(profile, it) => self.store_sanction(profile, &it).await.map(drop),
            }
        };
        // The backlog logs a failure, and `unsaved` reports it.
        let _ = self.backlog.save(write).await;
    }

    /// Returns how many changes wait and why, if the database has refused them.
    pub fn unsaved(&self) -> Option<Unsaved> {
        self.backlog.unsaved()
    }

    /// Refuses while an operator's last change is in memory only, so that they can be told.
    pub fn check_saved(&self) -> Result<()> {
        let Some(Unsaved { cause, .. }) = self.unsaved() else { return Ok(()) };
        let why = format!("that holds for now, and is stored once the database takes it: {cause}");
        Kind::NoDatabase.refuse("database", why)
    }

    /// Logs each change that still waits.
    pub fn report_losses(&self) {
        for change in self.backlog.waiting().iter() {
            match change {
                Change::Match(it) => {
                    error!("never stored: a match of {}: {:?}", it.title, it.report)
                }
                Change::Sanction(profile, it) => error!("never stored: profile {profile}'s {it:?}"),
            }
        }
    }

    async fn sweep(&self) {
        for title in &self.titles {
            // In a cluster the follower does this, by the journal's clock.
            if title.replica.is_none() {
                title.hub().note_node(self.node_id, title.now());
                title.hub().expire(title.now());
            }
            title.refresh_ratings_if_possible().await;
        }
        // Other relays outlive their players' sign-ins, so that a game goes on without the lobby.
        self.relays.close(|token| self.titles.iter().any(|title| title.hub().was_expelled(token)));
        self.limits.forget_rested();
    }

    /// After an outage every journal has been silent, so the other nodes get time to write first.
    async fn watch_journals(&self) {
        let mut steady_seconds = 0;
        loop {
            sleep(Duration::from_secs(1)).await;
            let is_down = self.titles.iter().any(ServedTitle::is_journal_down);
            steady_seconds = if is_down { 0 } else { steady_seconds + 1 };
            if steady_seconds == JOURNAL_INTERVAL_SECONDS {
                steady_seconds = 0;
                self.erase_abandoned_journals().await;
            }
        }
    }

    /// The journal of a removed title or an older version would keep names, addresses and chat for
    /// ever.
    pub(crate) async fn erase_abandoned_journals(&self) {
        let ours: Vec<_> =
            self.titles.iter().map(|it| journal::name(VERSION, &it.rules.id)).collect();
        match self.store.erase_silent_journals(&ours, ABANDONED_AFTER).await {
            Ok(erased) => erased.iter().for_each(|it| info!("erased the unused journal {it}")),
            Err(error) => warn!("cannot erase unused journals yet: {error}"),
        }
    }
}

async fn each_second<F: Future>(chore: impl Fn() -> F) {
    loop {
        sleep(Duration::from_secs(1)).await;
        chore().await;
    }
}
