//! One title: its hub, the way by which changes reach that hub, and its ratings.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::{Duration, Instant};

use lobby_core::api::PlayerId;
use lobby_core::hub::{Hub, NatPort, NodeId};
use lobby_core::ratings::{MonthlyBest, Ratings, Stale};
use lobby_core::title::Title;
use parking_lot::{Mutex, MutexGuard};
use store::{PostgresJournal, RankedBest, RankedScore, Store};

use crate::commands::{Command, SetTitle};
use crate::error::{JournalError, Result};
use crate::journal::{self, Follower, Replica, VERSION};

/// One title, as this node serves it.
#[derive(Debug)]
pub struct ServedTitle {
    /// The rules as this node read them. In a cluster, the hub follows the node that started last.
    pub rules: Title,
    hub: Arc<Mutex<Hub>>,
    started: Instant,
    /// There is a replica only in a cluster.
    pub(crate) replica: Option<Arc<Replica>>,
    pub(crate) store: Store,
    /// This is held across a change that depends on what the store holds.
    pub(crate) saving: tokio::sync::Mutex<()>,
    reading_ratings: tokio::sync::Mutex<()>,
}

impl ServedTitle {
    pub(crate) async fn load(
        rules: Title,
        store: Store,
        node: NodeId,
        port: &NatPort,
    ) -> Result<(Self, Option<Follower<PostgresJournal>>), JournalError> {
        let [name, predecessor] = [VERSION, VERSION - 1].map(|it| journal::name(it, &rules.id));
        let journal = store.journal(&name, &predecessor).await?;
        let hub = Arc::new(Mutex::new(Hub::new(rules.clone())));
        let replica =
            journal.is_some().then(|| Replica::new(hub.clone(), node, Some(port.clone())));
        let (saving, reading_ratings) = Default::default();
        let started = Instant::now();
        let title = Self { rules, hub, started, replica, store, saving, reading_ratings };

        let motd = title.store.value(&title.motd_key()).await?;
        let motd = motd.and_then(|motd| String::from_utf8(motd).ok());
        // The title's limits may have changed since the message was stored.
        let motd = motd.filter(|motd| motd.is_empty() || title.rules.text.check_motd(motd).is_ok());
        let motd = motd.unwrap_or_else(|| title.rules.motd.clone());
        let mut follower = None;
        if let Some((journal, replica)) = journal.zip(title.replica.clone()) {
            let rules = SetTitle { title: title.rules.clone(), motd };
            follower = Some(Follower::start(journal, replica, rules).await?);
        } else {
            title.hub().motd = motd;
        }
        title.hub().stale_ratings.push(Stale::Everything);
        title.refresh_ratings().await?;
        Ok((title, follower))
    }

    /// Locks the hub for reading. In a cluster, a change made through this would reach no other node.
    pub fn hub(&self) -> MutexGuard<'_, Hub> {
        self.hub.lock()
    }

    /// Returns the time by the hub's clock.
    pub fn now(&self) -> Duration {
        self.replica.as_ref().map_or_else(|| self.started.elapsed(), |replica| replica.now())
    }

    /// Waits until the hub and its ratings show all that any node has acknowledged. While the
    /// database is down, they stay as they are.
    pub async fn freshen(&self) {
        if self.catch_up().await {
            self.refresh_ratings_if_possible().await;
        }
    }

    /// Waits for what other nodes have done. Returns false if the database is away.
    pub(crate) async fn catch_up(&self) -> bool {
        match &self.replica {
            Some(replica) => replica.catch_up().await,
            None => true,
        }
    }

    pub(crate) fn is_journal_down(&self) -> bool {
        self.replica.as_ref().is_some_and(|replica| replica.is_down())
    }

    pub(crate) async fn execute<C: Command>(&self, command: C) -> Result<C::Answer> {
        match &self.replica {
            // The box keeps small the requests of a server that is no cluster.
            Some(replica) => Box::pin(replica.execute(command)).await,
            None => Ok(command.apply(&mut self.hub(), self.now())?),
        }
    }

    /// From now on this node reads at once all the chat that the player hears.
    pub(crate) fn note_reader(&self, hub: &mut Hub, player: PlayerId) {
        if let Some(replica) = &self.replica
            && hub.note_reader(player)
        {
            replica.look_ahead();
        }
    }

    /// Counts a player's reading of events as a sign of life, on every node.
    pub(crate) fn note_reading(&self, hub: &mut Hub, player: PlayerId, after: u64) {
        match &self.replica {
            Some(replica) => replica.note_reading(hub, player, after),
            None => hub.note_reading(player, after, self.now()),
        }
    }

    pub(crate) fn motd_key(&self) -> String {
        format!("lobby-motd/{}", self.rules.id)
    }

    pub(crate) async fn refresh_ratings_if_possible(&self) {
        if !self.is_journal_down()
            && let Err(error) = self.refresh_ratings().await
        {
            tracing::warn!(title = self.rules.id, "the ratings are behind for now: {error}");
        }
    }

    /// Reads the stale ratings from the store. Commands only say what has gone stale, so a match counts
    /// once however often it is announced.
    pub(crate) async fn refresh_ratings(&self) -> store::Result<()> {
        if self.hub().stale_ratings.is_empty() {
            return Ok(());
        }
        let _reading = self.reading_ratings.lock().await;
        // They stay listed until they are mended, since the request that reads may be dropped.
        let taken = self.hub().stale_ratings.clone();
        for &stale in BTreeSet::from_iter(&taken) {
            let Stale::Career(profile) = stale else {
                let mut ratings = Ratings::new(self.rules.ranking.clone());
                let bests = self.store.ranked_bests(&self.rules.id).await?;
                bests.into_iter().for_each(|best| ratings.add(monthly_best(best)));
                self.hub().ratings = ratings;
                break;
            };
            let career = self.store.ranked_bests_of(&self.rules.id, profile).await?;
            self.hub().ratings.replace(profile, career.into_iter().map(monthly_best));
        }
        self.hub().stale_ratings.drain(..taken.len());
        Ok(())
    }
}

fn monthly_best(RankedBest { level, month, games, best }: RankedBest) -> MonthlyBest {
    let RankedScore { profile_id: profile, name, points } = best;
    MonthlyBest { profile, name, level, month, games, points }
}
