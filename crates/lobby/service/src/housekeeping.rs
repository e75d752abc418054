//! What a node clears away by itself.

use std::time::Duration;

use tokio::time::sleep;
use tracing::{info, warn};

use crate::orders::{VERSION, journal_name};
use crate::{Realm, Service};

/// Every node writes to each of its journals once a second.
const ABANDONED_AFTER: Duration = Duration::from_secs(30);
const JOURNAL_INTERVAL_SECONDS: u32 = 5;

impl Service {
    pub(crate) async fn sweep_for_ever(&self) {
        loop {
            sleep(Duration::from_secs(1)).await;
            for realm in &self.realms {
                // In a cluster, that goes by the journal's clock.
                if realm.replica.is_none() {
                    realm.hub().expire(realm.now());
                }
                realm.refresh_ratings_if_possible().await;
            }
            self.close_relays_of_the_expelled();
            self.limits.forget_rested(self.uptime());
        }
    }

    /// A ban takes a moment to reach this node, and a guest may sign in here meanwhile.
    pub(crate) async fn watch_new_guests(&self) {
        loop {
            sleep(Duration::from_secs(1)).await;
            if let Err(error) = self.drop_banned_arrivals().await {
                warn!("cannot drop a banned guest yet: {error}");
            }
        }
    }

    /// After an outage every journal has been silent, so the other nodes get time to write first.
    pub(crate) async fn watch_journals(&self) {
        let mut steady_seconds = 0;
        loop {
            sleep(Duration::from_secs(1)).await;
            let is_down = self.realms.iter().any(Realm::is_cut_off);
            steady_seconds = if is_down { 0 } else { steady_seconds + 1 };
            if steady_seconds == JOURNAL_INTERVAL_SECONDS {
                steady_seconds = 0;
                self.erase_abandoned_journals().await;
            }
        }
    }

    /// That of a removed title or an older version would keep names, addresses and chat for ever.
    pub(crate) async fn erase_abandoned_journals(&self) {
        let ours: Vec<_> = self.realms.iter().map(|it| journal_name(VERSION, &it.title)).collect();
        match self.store.erase_silent_journals(&ours, ABANDONED_AFTER).await {
            Ok(erased) => erased.iter().for_each(|it| info!("erased the unused journal {it}")),
            Err(error) => warn!("cannot erase unused journals yet: {error}"),
        }
    }
}
