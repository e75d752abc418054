//! Starts and stops everything.

use std::io;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use bv2_game::{Setup, SetupError};
use bv2_map::MapLibrary;
use tokio::task::JoinSet;
use tokio::time::timeout;
use tracing::warn;

use crate::config::Config;
use crate::door::{Destination, Door, ListenError, Listener};
use crate::list::{self, GameList, PublicAddress};
use crate::sessions::{Directory, SessionHandle, SessionId};
use crate::worker::{Game, Pool};

/// How long stopping waits for players' last bytes and for outside masters.
const STOP_TIME: Duration = Duration::from_secs(3);

#[derive(Debug, thiserror::Error)]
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
    door: Arc<Door>,
    workers: Pool,
    /// Listeners and other tasks that are simply cut off at the end.
    services: JoinSet<()>,
    /// These end by themselves, once their session has.
    reporters: JoinSet<()>,
}

impl Host {
    pub fn new(config: Config) -> Self {
        let mut services = JoinSet::new();
        let sessions = Arc::new(Directory::default());
        let public_address = PublicAddress::track(config.public_address.clone(), &mut services);
        Self {
            list: Arc::new(GameList::new(&config, Arc::clone(&sessions), public_address)),
            door: Arc::new(Door::new(&config)),
            workers: Pool::new(config.workers, config.limits.send_queue_bytes),
            reporters: JoinSet::new(),
            config,
            sessions,
            services,
        }
    }

    /// Runs a session on the port that `setup` names; 0 picks a free one. Its id is made from `name`.
    pub fn start_session(
        &mut self,
        name: &str,
        mut setup: Setup,
        maps: Arc<MapLibrary>,
    ) -> Result<SessionHandle, StartError> {
        let port = setup.variables.port;
        if let Some(other) = self.sessions.on_port(port) {
            return Err(StartError::PortTaken { port, session: other.id });
        }
        let listener = Listener::open(self.config.bind, port)?;
        let address = listener.address();
        setup.variables.port = address.port();

        let id = SessionId::like(name, |id| self.sessions.with_id(id).is_some());
        let game = Game::new(setup, maps)?;
        let listing = game.watch_listing();
        let table = self.workers.place(id.clone(), game).map_err(StartError::Worker)?;
        let session = SessionHandle { id, address, listing, table };
        self.sessions.add(session.clone());

        let framings = self.config.game_framings;
        let destination = Destination::Session(session.clone());
        self.services.spawn(Arc::clone(&self.door).serve_packets(listener, framings, destination));
        for master in &self.config.report_to {
            if framings.accepts(master.framing()) {
                self.reporters.spawn(list::report(
                    session.clone(),
                    master.clone(),
                    self.config.bind,
                ));
            } else {
                let (session, framing) = (&session.id, master.framing());
                warn!(%session, "not reporting to {master}: the game port refuses {framing}");
            }
        }
        Ok(session)
    }

    /// Opens the master port, where the Game Browser asks for its list.
    pub fn serve_game_list(&mut self, port: u16) -> Result<SocketAddr, ListenError> {
        let listener = Listener::open(self.config.bind, port)?;
        let address = listener.address();
        let framings = self.config.master_framings;
        let destination = Destination::GameList(Arc::clone(&self.list));
        self.services.spawn(Arc::clone(&self.door).serve_packets(listener, framings, destination));
        Ok(address)
    }

    /// Opens the HTTP port: `/bv2/...`, `/master` and `/healthz`, and `router` for the rest.
    ///
    /// Handlers find the client's address in `axum::extract::ConnectInfo<SocketAddr>`.
    pub fn serve_http(&mut self, port: u16, router: Router) -> Result<SocketAddr, ListenError> {
        let listener = Listener::open(self.config.bind, port)?;
        let address = listener.address();
        let (sessions, list) = (Arc::clone(&self.sessions), Arc::clone(&self.list));
        self.services.spawn(Arc::clone(&self.door).serve_http(listener, router, sessions, list));
        Ok(address)
    }

    /// Closes the ports, sends players what is queued for them, and withdraws our reports.
    pub async fn stop(mut self) {
        self.services.shutdown().await;
        let finished = timeout(STOP_TIME, async {
            self.workers.stop().await;
            while self.reporters.join_next().await.is_some() {}
        });
        if finished.await.is_err() {
            warn!("stopping without waiting any longer for players or outside masters");
        }
    }
}
