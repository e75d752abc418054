//! Keeping this node's lease, ending those of dead nodes, and giving up once ours is gone.

use std::mem::take;
use std::net::Ipv4Addr;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant, SystemTime};

use store::{Registrar, Store, Survey, secrets};
use tokio::task::JoinSet;
use tokio::time::{sleep, timeout};
use tracing::{info, warn};

use crate::call::NodeAddress;
use crate::id_file::IdFile;
use crate::membership::Cluster;
use crate::roster::{Report, Roster, RunningSession};

const RENEWAL_INTERVAL: Duration = Duration::from_millis(500);
/// Renewals are at least this far apart, however many requests want a fresh roster.
const SHORTEST_INTERVAL: Duration = Duration::from_millis(20);
/// A lease may be ended after this long, by a node that has had the database for as long. So after
/// an outage, every node has a whole lease's time in which to come back.
const LEASE: Duration = Duration::from_secs(10);
/// A longer wait between two renewals is a break in having the database.
const LONGEST_GAP: Duration = Duration::from_secs(3);
/// A node that cannot renew for this long gives up if another can, before that one takes over.
const GIVE_UP_AFTER: Duration = Duration::from_secs(7);
const TIME_TO_ASK: Duration = Duration::from_millis(500);

/// What [`Cluster::join`] needs to know of this node.
#[derive(Debug)]
pub struct NodeConfig {
    /// The name that the admin page shows.
    pub name: String,
    /// Where the other nodes reach this one.
    pub address: NodeAddress,
    /// Where players reach it, if the operator has said.
    pub public_address: Option<String>,
    /// Where the node notes its id, so that after a crash it need not wait for its own lease to end.
    pub id_file: PathBuf,
}

/// The sessions that a node runs under its lease.
pub trait Workload: Send + Sync + 'static {
    /// Describes the running sessions, for the other nodes.
    fn running(&self) -> Vec<RunningSession>;

    /// What the public address was last found to be.
    fn public_ipv4(&self) -> Option<Ipv4Addr>;

    /// Stops the sessions that another node may start, since the lease is gone.
    fn give_up(&self) -> impl Future<Output = ()> + Send;
}

impl Cluster {
    /// Takes a lease, and keeps it until [`Cluster::leave`]. Call it once, before any session starts.
    ///
    /// # Panics
    /// If the store is on SQLite.
    pub async fn join(
        self: &Arc<Self>,
        store: &Store,
        config: NodeConfig,
        workload: Arc<impl Workload>,
    ) -> store::Result<()> {
        let (id_file, earlier_id) =
            IdFile::open(&config.id_file, config.address.address.ip()).ok().unzip();
        self.standing.lock().name = Some(config.name.clone());
        let mut lease = Lease {
            cluster: Arc::clone(self),
            workload,
            config,
            registrar: store.registrar().expect("a cluster is on PostgreSQL"),
            id: earlier_id.unwrap_or_default(),
            id_file,
            started_at: SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs() as i64,
            renewed_at: Instant::now(),
            steady_since: None,
            outages: 0,
        };
        lease.take().await?;
        lease.renew().await?;
        self.standing.lock().keeper.spawn(lease.keep());
        Ok(())
    }

    /// Ends the lease, which frees this node's sessions at once. They must have stopped.
    pub async fn leave(&self, store: &Store) {
        let mut keeper = take(&mut self.standing.lock().keeper);
        keeper.shutdown().await;
        if let Some(id) = self.node_id()
            && let Err(error) = store.remove_node(&id).await
        {
            warn!("this node's sessions must wait for its lease to end: {error}");
        }
    }
}

struct Lease<W> {
    cluster: Arc<Cluster>,
    workload: Arc<W>,
    config: NodeConfig,
    registrar: Registrar,
    /// Each new lease has a new id.
    id: String,
    id_file: Option<IdFile>,
    started_at: i64,
    renewed_at: Instant,
    /// Since when every renewal has worked.
    steady_since: Option<Instant>,
    outages: u32,
}

impl<W: Workload> Lease<W> {
    async fn keep(mut self) {
        loop {
            sleep(SHORTEST_INTERVAL).await;
            let _ =
                timeout(RENEWAL_INTERVAL - SHORTEST_INTERVAL, self.cluster.hurry.notified()).await;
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

    async fn take(&mut self) -> store::Result<()> {
        let (id, report) = (secrets::new_id(), self.report());
        self.registrar.join(&id, &report, &self.id, self.cluster.is_draining()).await?;
        if let Some(Err(error)) = self.id_file.as_mut().map(|file| file.write(&id)) {
            warn!("after a crash, this node's sessions will wait for its lease to end: {error}");
        }
        self.cluster.standing.lock().lease_id = Some(id.clone());
        (self.id, self.renewed_at) = (id, Instant::now());
        Ok(())
    }

    /// Returns false if the lease is gone.
    async fn renew(&mut self) -> store::Result<bool> {
        let (began, report) = (Instant::now(), self.report());
        let steady_since = self.steady_since.filter(|_| began - self.renewed_at < LONGEST_GAP);
        let steady_for = steady_since.map_or(Duration::ZERO, |since| began - since);
        let lapse = (steady_for >= LEASE).then_some(LEASE);
        let survey = self.registrar.renew(&self.id, &report, lapse).await?;
        if survey.nodes.iter().all(|node| node.id != self.id) {
            return Ok(false);
        }
        if self.steady_since.is_none() && self.outages > 0 {
            info!("this node has the database again");
        }
        (self.renewed_at, self.steady_since) = (began, steady_since.or(Some(began)));
        self.cluster.standing.lock().has_database = steady_for >= LEASE / 2;
        self.publish(survey, began);
        Ok(true)
    }

    fn publish(&self, survey: Survey, asked_at: Instant) {
        let roster = Roster::new(survey, &self.id, self.config.address.address.ip());
        if roster.this().is_some_and(|node| node.draining) && !self.cluster.is_draining() {
            info!("draining: this node takes no new players, and stops when its games end");
            self.cluster.standing.lock().is_draining = true;
        }
        self.cluster.standing.lock().holds_until = Some(asked_at + GIVE_UP_AFTER);
        let roster = Roster { asked_at: Some(asked_at), outages: self.outages, ..roster };
        self.cluster.roster.send_replace(Arc::new(roster));
    }

    fn note_outage(&mut self, error: &store::Error) {
        if self.steady_since.take().is_some() {
            warn!("this node cannot renew its lease, and its games go on: {error}");
            self.outages += 1;
        }
        self.cluster.standing.lock().has_database = false;
        self.cluster.settled.send_replace(None);
    }

    /// Tells a broken link of our own from an outage, in which nobody will take our sessions.
    async fn consult_others(&mut self) {
        let roster = self.cluster.roster().unwrap_or_default();
        let questions = roster
            .others()
            .map(|node| node.address.clone())
            .map(|node| async move { timeout(TIME_TO_ASK, node.has_database()).await.ok()?.ok() });
        let answers = questions.collect::<JoinSet<_>>().join_all().await;
        if answers.contains(&Some(true)) && self.renewed_at.elapsed() > GIVE_UP_AFTER {
            self.cluster.standing.lock().is_cut_off = true;
            self.start_over("it cannot reach the database, and other nodes can").await;
            self.cluster.standing.lock().is_cut_off = false;
        } else if answers.iter().all(|&answer| answer == Some(false)) {
            // A node that is silent may have the database, so then our games go on unlisted.
            self.cluster.standing.lock().holds_until = Some(Instant::now() + GIVE_UP_AFTER);
        }
    }

    /// Stops the sessions that another node may start, and takes a new lease.
    async fn start_over(&mut self, why: &str) {
        warn!("this node gives up its stored sessions: {why}");
        self.cluster.standing.lock().holds_until = Some(Instant::now());
        self.workload.give_up().await;
        while let Err(error) = self.take().await {
            self.note_outage(&error);
            sleep(RENEWAL_INTERVAL).await;
        }
        self.cluster.hurry();
    }

    fn report(&self) -> String {
        let report = Report {
            name: self.config.name.clone(),
            version: env!("CARGO_PKG_VERSION").into(),
            started_at: self.started_at,
            address: self.config.address.clone(),
            public_address: self.config.public_address.clone(),
            public_ipv4: self.workload.public_ipv4(),
            games: self.workload.running(),
        };
        serde_json::to_string(&report).expect("a report is plain data")
    }
}
