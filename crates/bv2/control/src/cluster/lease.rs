//! Keeping this node's lease, ending those of dead nodes, and giving up once ours is gone.

use std::sync::Arc;
use std::time::{Duration, Instant};

use store::{Registrar, Survey, secrets};
use tokio::task::JoinSet;
use tokio::time::{sleep, timeout};
use tracing::{info, warn};

use super::Roster;
use super::id_file::IdFile;
use super::roster::{Game, Report};
use crate::{Control, Source, lock};

const RENEWAL_INTERVAL: Duration = Duration::from_millis(500);
/// However many requests want a fresh roster.
const SHORTEST_INTERVAL: Duration = Duration::from_millis(20);
/// A lease may be ended after this long, by a node that has had the database for as long. So after
/// an outage, every node has a whole lease's time in which to come back.
const LEASE: Duration = Duration::from_secs(10);
/// A longer wait between two renewals is a break in having the database.
const LONGEST_GAP: Duration = Duration::from_secs(3);
/// A node that cannot renew for this long gives up if another can, before that one takes over.
const GIVE_UP_AFTER: Duration = Duration::from_secs(7);
const TIME_TO_ASK: Duration = Duration::from_millis(500);

pub(super) struct Lease {
    control: Arc<Control>,
    registrar: Registrar,
    id_file: Option<IdFile>,
    renewed_at: Instant,
    /// Since when every renewal has worked.
    steady_since: Option<Instant>,
    outages: u32,
}

impl Lease {
    pub async fn take(control: Arc<Control>) -> store::Result<Self> {
        let registrar = control.store.registrar().expect("a cluster is on PostgreSQL");
        let membership = control.membership();
        let config = &membership.config;
        let (id_file, earlier) =
            IdFile::open(&config.id_file, config.address.address.ip()).ok().unzip();
        *lock(&membership.id) = earlier.unwrap_or_default();
        let renewed_at = Instant::now();
        let mut lease =
            Self { control, registrar, id_file, renewed_at, steady_since: None, outages: 0 };
        lease.join().await?;
        lease.renew().await?;
        Ok(lease)
    }

    pub async fn keep(mut self) {
        loop {
            sleep(SHORTEST_INTERVAL).await;
            let hurry = self.control.membership().hurry.notified();
            let _ = timeout(RENEWAL_INTERVAL - SHORTEST_INTERVAL, hurry).await;
            match self.renew().await {
                Ok(true) => {}
                Ok(false) => self.start_over("its lease has been taken").await,
                Err(error) => {
                    self.note_outage(&error);
                    self.consult_others().await;
                }
            }
        }
    }

    async fn join(&mut self) -> store::Result<()> {
        let (id, report) = (secrets::new_id(), self.report().await);
        let earlier = lock(&self.control.membership().id).clone();
        let is_draining = self.control.host.nodes().is_draining();
        self.registrar.join(&id, &report, &earlier, is_draining).await?;
        if let Some(Err(error)) = self.id_file.as_mut().map(|file| file.write(&id)) {
            warn!("after a crash, this node's sessions will wait for its lease to end: {error}");
        }
        *lock(&self.control.membership().id) = id;
        self.renewed_at = Instant::now();
        Ok(())
    }

    /// False if the lease is gone.
    async fn renew(&mut self) -> store::Result<bool> {
        let (began, id) = (Instant::now(), lock(&self.control.membership().id).clone());
        let steady_since = self.steady_since.filter(|_| began - self.renewed_at < LONGEST_GAP);
        let steady_for = steady_since.map_or(Duration::ZERO, |since| began - since);
        let report = self.report().await;
        let survey =
            self.registrar.renew(&id, &report, (steady_for >= LEASE).then_some(LEASE)).await?;
        if survey.nodes.iter().all(|node| node.id != id) {
            return Ok(false);
        }
        if self.steady_since.is_none() && self.outages > 0 {
            info!("this node has the database again");
        }
        (self.renewed_at, self.steady_since) = (began, steady_since.or(Some(began)));
        self.control.host.nodes().set_has_database(steady_for >= LEASE / 2);
        self.publish(survey, &id, began);
        Ok(true)
    }

    fn publish(&self, survey: Survey, id: &str, asked_at: Instant) {
        let (membership, nodes) = (self.control.membership(), self.control.host.nodes());
        let roster = Roster::new(survey, id, membership.config.address.address.ip());
        if roster.this().is_some_and(|node| node.draining) && !nodes.is_draining() {
            info!("draining: this node takes no new players, and stops when its games end");
            nodes.drain();
        }
        nodes.set_elsewhere(roster.elsewhere());
        nodes.list_until(asked_at + GIVE_UP_AFTER);
        let roster = Roster { asked_at: Some(asked_at), outages: self.outages, ..roster };
        membership.roster.send_replace(Arc::new(roster));
    }

    fn note_outage(&mut self, error: &store::Error) {
        if self.steady_since.take().is_some() {
            warn!("this node cannot renew its lease, and its games go on: {error}");
            self.outages += 1;
        }
        self.control.host.nodes().set_has_database(false);
        self.control.membership().settled.send_replace(None);
    }

    /// Tells a broken link of our own from an outage, in which nobody will take our sessions.
    async fn consult_others(&mut self) {
        let roster = self.control.roster().unwrap_or_default();
        let questions = roster
            .others()
            .map(|node| node.address.clone())
            .map(|node| async move { timeout(TIME_TO_ASK, node.has_database()).await.ok()?.ok() });
        let answers = questions.collect::<JoinSet<_>>().join_all().await;
        if answers.contains(&Some(true)) && self.renewed_at.elapsed() > GIVE_UP_AFTER {
            self.control.host.nodes().set_cut_off(true);
            self.start_over("it cannot reach the database, and other nodes can").await;
            self.control.host.nodes().set_cut_off(false);
        } else if answers.iter().all(|&answer| answer == Some(false)) {
            // A node that is silent may have the database, so then our games go on unlisted.
            self.control.host.nodes().list_until(Instant::now() + GIVE_UP_AFTER);
        }
    }

    /// Stops the sessions that another node may start, and takes a new lease.
    async fn start_over(&mut self, why: &str) {
        warn!("this node gives up its stored sessions: {why}");
        let control = Arc::clone(&self.control);
        control.host.nodes().list_until(Instant::now());
        let stored = || {
            let sessions = control.sessions().into_iter();
            sessions.filter(|session| !matches!(session.source, Source::Script(_)))
        };
        // First, since a change that waits for the database may hold the lock for a while.
        for session in stored() {
            control.host.stop_session(&session.id).await;
        }
        let changing = control.changing.lock().await;
        for session in stored() {
            control.drop_session(&session.id).await;
        }
        drop(changing);
        while let Err(error) = self.join().await {
            self.note_outage(&error);
            sleep(RENEWAL_INTERVAL).await;
        }
        control.membership().hurry.notify_one();
    }

    async fn report(&self) -> String {
        let (host, membership) = (&self.control.host, self.control.membership());
        let running = self.control.sessions().into_iter().filter_map(|session| session.running);
        let game = |it: bv2_host::SessionHandle| Game {
            id: it.id().to_string(),
            port: it.address().port(),
            listing: it.listing(),
        };
        let report = Report {
            name: membership.config.name.clone(),
            version: env!("CARGO_PKG_VERSION").into(),
            started_at: membership.started_at,
            address: membership.config.address.clone(),
            public_address: host.config().public_address.as_ref().map(ToString::to_string),
            // A name server that hangs must not cost the lease.
            public_ipv4: timeout(Duration::ZERO, host.public_ipv4()).await.ok().flatten(),
            games: running.map(game).collect(),
        };
        serde_json::to_string(&report).expect("a report is plain data")
    }
}
