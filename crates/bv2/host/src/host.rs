//! Starts and stops everything.

use std::collections::HashMap;
use std::io;
use std::mem::take;
use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use bv2_game::bans::Ban;
use bv2_game::{Setup, SetupError};
use bv2_map::MapLibrary;
use bv2_wire::Cause;
use cluster::Cluster;
use edge::{Edge, ListenError, Listener, Protocol, WebSockets, open_udp};
use parking_lot::Mutex;
use tokio::sync::mpsc;
use tokio::task::JoinSet;
use tokio::time::timeout;
use tracing::warn;

use crate::bans::Bans;
use crate::config::Config;
use crate::demos::Demos;
use crate::destination::Destination;
use crate::door::OwnedNames;
use crate::list::{self, GameList, PublicAddress, Via};
use crate::meter::{Meter, Totals};
use crate::notice::{Notice, Notices};
use crate::routes::Routes;
use crate::session_id::SessionId;
use crate::sessions::{Directory, SessionHandle};
use crate::udp;
use crate::worker::{Game, Pool, Shared};

/// How long stopping waits for players' last bytes and for outside masters.
const STOP_TIME: Duration = Duration::from_secs(3);

/// Why a session did not start.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each variant's message describes it")]
pub enum StartError {
    #[error(transparent)]
    Listen(#[from] ListenError),
    #[error("port {port} is already taken by the session \"{session}\"")]
    PortTaken { port: u16, session: SessionId },
    #[error(transparent)]
    Setup(#[from] SetupError),
    #[error("cannot start a tick worker: {0}")]
    Worker(io::Error),
}

/// Sessions, the game list and the ports that lead to them. Use it inside a tokio runtime.
#[derive(Debug)]
pub struct Host {
    config: Config,
    sessions: Arc<Directory>,
    list: Arc<GameList>,
    edge: Edge,
    cluster: Arc<Cluster>,
    shared: Arc<Shared>,
    notices: tokio::sync::Mutex<mpsc::Receiver<Notice>>,
    running: Mutex<Running>,
}

#[derive(Debug)]
struct Running {
    workers: Pool,
    /// Listeners and other tasks that are simply cut off at the end.
    services: JoinSet<()>,
    /// Each session's listeners, which are cut off too.
    ports: HashMap<SessionId, (SessionHandle, JoinSet<()>)>,
    /// These report to outside masters, and end by themselves once their session has.
    reporters: JoinSet<()>,
}

impl Host {
    /// Opens no port yet: `start_session` and the `serve_` methods do.
    pub fn new(config: Config, edge: Edge, cluster: Arc<Cluster>) -> Self {
        let mut services = JoinSet::new();
        let sessions = Arc::new(Directory::default());
        let public_address =
            PublicAddress::track(edge.config().public_address.clone(), &mut services);
        let (notices, posted) = Notices::new();
        let shared = Arc::new(Shared {
            send_queue_bytes: config.send_queue_bytes,
            effects_wait: config.effects_wait,
            bans: Bans::default(),
            owned_names: OwnedNames::default(),
            refusals: Default::default(),
            demos: Demos::start(config.demos.clone(), config.demo_megabytes),
            notices,
            totals: Totals::default(),
        });
        let workers = Pool::new(config.workers, Arc::clone(&shared));
        let list = GameList::new(
            &config,
            edge.config(),
            Arc::clone(&sessions),
            Arc::clone(&cluster),
            public_address,
        );
        Self {
            list: Arc::new(list),
            notices: posted.into(),
            running: Mutex::new(Running {
                workers,
                services,
                ports: HashMap::new(),
                reporters: JoinSet::new(),
            }),
            config,
            sessions,
            edge,
            cluster,
            shared,
        }
    }

    /// The settings that it was made with.
    pub fn config(&self) -> &Config {
        &self.config
    }

    /// The edge that its ports are on.
    pub fn edge(&self) -> &Edge {
        &self.edge
    }

    /// The cluster that it is a node of.
    pub fn cluster(&self) -> &Arc<Cluster> {
        &self.cluster
    }

    /// Runs a session on the port that `setup` names; 0 picks a free one. Its id is made from `name`.
    pub fn start_session(
        &self,
        name: &str,
        mut setup: Setup,
        maps: Arc<MapLibrary>,
    ) -> Result<SessionHandle, StartError> {
        let mut running = self.running.lock();
        let listener = self.open_game_port(setup.variables.port)?;
        let address = listener.address();
        setup.variables.port = address.port();

        let id = SessionId::like(name, |id| self.sessions.with_id(id).is_some());
        let game = Game::new(setup, maps)?;
        let listing = game.watch_listing();
        let table = running.workers.place(id.clone(), game).map_err(StartError::Worker)?;
        let session = SessionHandle { id: id.clone(), address, listing, table };
        self.sessions.add(session.clone());

        let (framings, bind) = (self.config.game_framings, self.edge.config().bind);
        let destination = Destination::Session(session.clone(), Arc::clone(&self.cluster));
        let mut ports = JoinSet::new();
        ports.spawn(destination.serve_port(
            self.edge.clone(),
            listener,
            framings,
            self.config.sniff_wait,
        ));
        match open_udp(bind, address.port(), false) {
            Ok(socket) => drop(ports.spawn(udp::answer_pings(socket))),
            Err(why) => warn!(session = %id, "the Game Browser will show no ping: {why}"),
        }
        running.ports.insert(id.clone(), (session.clone(), ports));

        while running.reporters.try_join_next().is_some() {}
        for master in &self.config.report_to {
            if framings.accepts(master.framing()) {
                running.reporters.spawn(list::report(session.clone(), master.clone(), bind));
            } else {
                warn!(session = %id, "not reporting to {master}: the game port refuses {}", master.framing());
            }
        }
        Ok(session)
    }

    /// Fails unless a session could start on `port` at this moment.
    pub fn check_game_port(&self, port: u16) -> Result<(), StartError> {
        self.open_game_port(port).map(drop)
    }

    fn open_game_port(&self, port: u16) -> Result<Listener, StartError> {
        match self.sessions.on_port(port) {
            Some(other) => Err(StartError::PortTaken { port, session: other.id }),
            None => Ok(self.edge.listen(port)?),
        }
    }

    /// Drops a session's players, who are told the cause, and closes its port, which is free again
    /// when this returns.
    pub async fn stop_session(&self, id: &SessionId, cause: Cause) {
        let Some((session, mut ports)) = self.running.lock().ports.remove(id) else { return };
        self.running.lock().workers.close(&session.table, cause);
        ports.shutdown().await;
        session.stopped().await;
    }

    /// Returns what a newcomer from `address` is told, if it is banned. Bans on MACs play no part.
    pub fn ban_reason(&self, address: std::net::IpAddr) -> Option<String> {
        self.shared.bans.check(address, None).err().map(|banned| banned.reason)
    }

    /// Replaces the bans that every session applies to newcomers.
    pub fn set_bans(&self, bans: Vec<Ban>) {
        self.shared.bans.replace(bans);
    }

    /// The names that every session keeps from guests.
    pub fn owned_names(&self) -> OwnedNames {
        self.shared.owned_names.clone()
    }

    /// Counts the connections that sessions have turned away, by cause.
    pub fn refused_joins(&self) -> Vec<(&'static str, u64)> {
        self.shared.refusals.read()
    }

    /// The next thing that a session has to say. If nobody asks, notices are dropped.
    pub async fn next_notice(&self) -> Notice {
        self.notices.lock().await.recv().await.expect("the host holds a sender")
    }

    /// Waits until the reader of [`Host::next_notice`] has dealt with all that is waiting now.
    pub async fn flush_notices(&self) {
        self.shared.notices.flush().await;
    }

    /// The totals at this moment. Subtract two readings for a rate.
    pub fn meter(&self) -> Meter {
        self.shared.totals.read()
    }

    /// What the configured public address resolves to. `None` without one, or if it never has.
    pub async fn public_ipv4(&self) -> Option<Ipv4Addr> {
        self.list.public_address.get().await
    }

    /// The same without waiting, so it is also `None` before the first look-up has ended.
    pub fn known_public_ipv4(&self) -> Option<Ipv4Addr> {
        self.list.public_address.known()
    }

    /// Opens the master port, where the Game Browser asks for its list.
    pub fn serve_game_list(&self, port: u16) -> Result<SocketAddr, ListenError> {
        let listener = self.edge.listen(port)?;
        let address = listener.address();
        let framings = self.config.master_framings;
        let destination = Destination::GameList(Arc::clone(&self.list), Via::MasterPort);
        self.running.lock().services.spawn(destination.serve_port(
            self.edge.clone(),
            listener,
            framings,
            self.config.sniff_wait,
        ));
        Ok(address)
    }

    /// Answers the Game Browser's search of the local network. The game sends it to
    /// [`bv2_wire::peer::LAN_PORT`], which every copy of the game on a machine shares.
    pub fn serve_lan_discovery(&self, port: u16) -> Result<SocketAddr, ListenError> {
        let address = self.edge.config().bind.unwrap_or(Ipv4Addr::UNSPECIFIED.into());
        let socket = open_udp(Some(address), port, true)?;
        let bound = socket
            .local_addr()
            .map_err(|error| ListenError::Other((address, port).into(), error))?;
        self.running
            .lock()
            .services
            .spawn(udp::answer_lan_queries(socket, Arc::clone(&self.sessions)));
        Ok(bound)
    }

    /// The paths `/bv2/...` and `/master`, for the HTTP port's [`Site`](edge::Site).
    pub fn websockets(&self) -> Arc<dyn WebSockets> {
        let (sessions, list) = (Arc::clone(&self.sessions), Arc::clone(&self.list));
        Arc::new(Routes { sessions, list, cluster: Arc::clone(&self.cluster) })
    }

    /// The way into one of this node's sessions, for a player whom another node passes on.
    pub fn entrance(&self, id: &str) -> Option<Box<dyn Protocol>> {
        Some(Box::new(Destination::Session(self.sessions.with_id(id)?, Arc::clone(&self.cluster))))
    }

    /// Closes the ports, sends players what is queued for them, finishes demos and withdraws our
    /// reports.
    pub async fn stop(&self) {
        let (workers, mut services, mut reporters) = {
            let mut running = self.running.lock();
            running.ports.clear();
            (running.workers.stop(), take(&mut running.services), take(&mut running.reporters))
        };
        services.shutdown().await;
        let finished = timeout(STOP_TIME, async {
            workers.await;
            self.shared.demos.flush().await;
            while reporters.join_next().await.is_some() {}
        });
        if finished.await.is_err() {
            warn!("stopping without waiting any longer for players or outside masters");
        }
    }
}
