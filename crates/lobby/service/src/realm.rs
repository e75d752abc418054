//! One title: its hub, and the way by which changes reach that hub.

use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, Instant};

use lobby_core::api::PlayerId;
use lobby_core::hub::{Hub, NatPort, Ticket};
use lobby_core::title::Title;
use store::Store;

use crate::error::Result;
use crate::follower::{Follower, JournalError};
use crate::lock;
use crate::orders::{Order, Retitle, VERSION, journal_name};
use crate::ratings::{Ratings, Stale};
use crate::replica::Replica;

/// The other nodes hear of one player's polls this often at most.
const POLL_NOTE_INTERVAL: Duration = Duration::from_secs(5);

/// One title, as this node serves it.
#[derive(Debug)]
pub struct Realm {
    /// As this node read it. In a cluster, the hub follows that of the node that started last.
    pub title: Title,
    hub: Mutex<Hub>,
    started: Instant,
    /// `None` outside a cluster.
    pub(crate) replica: Option<Arc<Replica>>,
    pub(crate) store: Store,
    pub(crate) ratings: Ratings,
    /// Held across a change that depends on what the store holds.
    pub(crate) saving: tokio::sync::Mutex<()>,
}

impl Realm {
    pub(crate) async fn load(
        title: Title,
        store: Store,
        port: &NatPort,
    ) -> std::result::Result<(Self, Option<Follower>), JournalError> {
        let [name, predecessor] = [VERSION, VERSION - 1].map(|it| journal_name(it, &title));
        let journal = store.journal(&name, &predecessor).await?;
        let realm = Self {
            hub: Hub::new(title.clone()).into(),
            title,
            started: Instant::now(),
            replica: journal.is_some().then(Arc::default),
            store,
            ratings: Ratings::default(),
            saving: Default::default(),
        };
        let motd = realm.store.value(&realm.motd_key()).await?;
        let motd = motd.and_then(|motd| String::from_utf8(motd).ok());
        // The title's limits may have changed since.
        let motd = motd.filter(|motd| realm.title.text.check_motd(motd).is_ok());
        let motd = motd.unwrap_or_else(|| realm.title.motd.clone());

        let mut follower = None;
        if let Some((journal, replica)) = journal.zip(realm.replica.clone()) {
            lock(&replica.work).port = Some(port.clone());
            let rules = Retitle { title: realm.title.clone(), motd }.into();
            follower = Some(Follower::start(journal, replica, &realm, rules).await?);
        } else {
            realm.hub().motd = motd;
        }
        realm.ratings.mark([Stale::Everything]);
        realm.refresh_ratings().await?;
        Ok((realm, follower))
    }

    /// For reading. In a cluster, a change made through this would reach no other node.
    pub fn hub(&self) -> MutexGuard<'_, Hub> {
        lock(&self.hub)
    }

    /// The hub's time.
    pub fn now(&self) -> Duration {
        self.replica.as_ref().map_or_else(|| self.started.elapsed(), |it| lock(&it.applied).at)
    }

    /// Waits until the hub and its ratings show all that any node has acknowledged. While the
    /// database is down, they stay as they are.
    pub async fn freshen(&self) {
        if self.catch_up().await {
            self.refresh_ratings_if_possible().await;
        }
    }

    pub(crate) async fn catch_up(&self) -> bool {
        match &self.replica {
            Some(replica) => replica.catch_up().await,
            None => true,
        }
    }

    /// Whether a cluster's journal is known to be away.
    pub(crate) fn is_cut_off(&self) -> bool {
        self.replica.as_ref().is_some_and(|replica| replica.is_down())
    }

    pub(crate) async fn refresh_ratings_if_possible(&self) {
        if !self.is_cut_off()
            && let Err(error) = self.refresh_ratings().await
        {
            tracing::warn!(title = self.title.id, "the ratings are behind for now: {error}");
        }
    }

    pub(crate) async fn order<O: Order>(&self, order: O) -> Result<O::Answer> {
        Ok(match &self.replica {
            // Boxed, to keep small the requests of a server that is no cluster.
            Some(replica) => Box::pin(replica.order(order)).await,
            None => order.carry_out(self, self.now()),
        }?)
    }

    pub(crate) fn begin_poll(&self, player: PlayerId, after: u64) -> lobby_core::Result<Ticket> {
        let Some(replica) = &self.replica else {
            return self.hub().begin_poll(player, after, self.now());
        };
        let ticket = self.hub().open_poll(player, after)?;
        self.note_poll(replica, player, after).map(|()| ticket)
    }

    pub(crate) fn end_poll(&self, player: PlayerId, after: u64) -> lobby_core::Result<String> {
        let Some(replica) = &self.replica else {
            return self.hub().take_events(player, self.now());
        };
        self.note_poll(replica, player, after)?;
        self.hub().events(player)
    }

    fn note_poll(&self, replica: &Replica, player: PlayerId, after: u64) -> lobby_core::Result<()> {
        let noted_at = self.hub().last_noted_poll(player)?;
        if self.now() >= noted_at + POLL_NOTE_INTERVAL {
            lock(&replica.work).polls.insert(player, after);
        }
        Ok(())
    }

    /// For an order that cannot be refused.
    pub(crate) fn change(&self, change: impl FnOnce(&mut Hub)) -> lobby_core::Result<()> {
        change(&mut self.hub());
        Ok(())
    }

    /// For an order that spends one of the player's requests.
    pub(crate) fn charged(
        &self,
        player: PlayerId,
        now: Duration,
    ) -> lobby_core::Result<MutexGuard<'_, Hub>> {
        let mut hub = self.hub();
        hub.charge(player, now).map(|()| hub)
    }

    pub(crate) fn motd_key(&self) -> String {
        format!("lobby-motd/{}", self.title.id)
    }
}
