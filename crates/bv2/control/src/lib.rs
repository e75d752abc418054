//! Runs sessions on an operator's behalf. It starts and stops them, keeps the bans and maps that
//! they share, carries out the commands that reach beyond one of them, and stores what must last.
//!
//! In a cluster, each node's `Control` has the sessions that it holds, as the cluster's [`Workload`](cluster::Workload).
//!
//! A change is stored by the time that it has been audited. While the database is away or its disk is full, a
//! ban, an edit or a match holds all the same and waits in memory; [`Control::audit`] then says so.
//!
//! ```
//! use std::net::Ipv4Addr;
//!
//! use bv2_game::Command;
//! use bv2_host::{Config, Host};
//! use bv2_control::{Control, content::Content};
//! use edge::Edge;
//! use store::Store;
//!
//! # #[tokio::main] async fn main() -> anyhow::Result<()> {
//! # let folder = tempfile::tempdir()?;
//! let edge = Edge::new(edge::Config { bind: Some(Ipv4Addr::LOCALHOST.into()), ..Default::default() });
//! let host = Host::new(Config::default(), edge, Default::default());
//! let store = Store::open(folder.path(), None).await?;
//! let control = Control::start(host, Content::load(None)?, store, 30).await?;
//!
//! let mut setup = control.default_setup();
//! setup.variables.port = 0;
//! let session = control.create_session(setup).await?;
//! let command = Command::parse(&"set sv_winLimit 3".into())?;
//!
//! assert_eq!(control.execute("ada", session.id.as_str(), command).await?, ["sv_winLimit = 3"]);
//! control.stop().await;
//! # Ok(()) }
//! ```

mod addresses;
mod audit;
mod backlog;
mod bans;
mod commands;
pub mod content;
mod feed;
pub mod files;
mod happenings;
mod history;
mod identities;
mod maps;
mod mutes;
mod notices;
mod placement;
mod planned_matches;
mod reports;
mod sessions;
mod upkeep;

use std::sync::Arc;

pub use audit::Deed;
pub use bans::{Actor, BanEntry};
use bv2_game::bans::Subject;
use bv2_game::{CommandError, SetupError};
use bv2_host::{Host, StartError};
use bv2_map::{MapLibrary, MapName};
use cluster::Cluster;
pub use feed::{Author, Feed, Line, LineKind};
pub use happenings::{FullGame, Happening, MatchStart};
pub use history::*;
pub use identities::CODE_SECONDS;
pub use maps::MapOrigin;
use parking_lot::Mutex;
pub use placement::DefaultSession;
pub use planned_matches::{PlannedMatch, WARM_UP_SECONDS};
pub use sessions::{ManagedSession, Source};
use store::Store;
use tokio::sync::{Notify, broadcast};
use tokio::task::JoinSet;

use crate::content::Content;

/// Why an operator's request failed. Each message is fit to show them.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each variant's message says what it means")]
pub enum Error {
    #[error("there is no session {0:?}")]
    NoSuchSession(String),
    #[error("the session is stopped; `restart` or `dedicate <map>` starts it")]
    Stopped,
    #[error("this session comes from a launch script; take its --script away to remove it")]
    Scripted,
    #[error("the session {0} is on another node")]
    OnAnotherNode(String),
    #[error("this node is being drained, and there is no other")]
    Draining,
    #[error("this session has a match already, {0}; cancel that first")]
    MatchPlanned(String),
    #[error("this session has no match")]
    NoMatch,
    #[error("there is no such ban")]
    NoSuchBan,
    #[error("there is no such mute")]
    NoSuchMute,
    #[error(
        "{0} is a huge range, which shuts out many who have done nothing; confirm it if it is meant"
    )]
    HugeBan(Subject),
    #[error("a longer ban holds already; to shorten it, lift it first: {0}")]
    LongerBan(String),
    #[error("the session {session} could no longer play it: {why}")]
    MapNeeded { session: String, why: SetupError },
    #[error("{0} is not an uploaded map")]
    NoSuchUpload(MapName),
    #[error("{map} is in the rotation of {session}, or in its match; take it out of there first")]
    MapInUse { map: MapName, session: String },
    #[error("there are {limit} {what} already, which is the limit")]
    TooMany { what: &'static str, limit: usize },
    #[error("{0:#}")]
    Script(anyhow::Error),
    #[error("the stored {0} cannot be read: {1}")]
    Unreadable(String, String),
    #[error(transparent)]
    Command(#[from] CommandError),
    #[error(transparent)]
    Setup(#[from] SetupError),
    #[error(transparent)]
    Start(#[from] StartError),
    #[error(transparent)]
    Store(#[from] store::Error),
    #[error("that holds for now, and will be stored as soon as the database takes it: {0}")]
    NotSaved(String),
    #[error("earlier changes must be stored first, and the database does not take them: {0}")]
    Backlog(String),
}

/// The line that a terminal shows.
impl From<Error> for String {
    fn from(error: Error) -> Self {
        error.to_string()
    }
}

/// The owner of one node's sessions, bans and maps. Consoles and the API act through it.
#[derive(Debug)]
pub struct Control {
    host: Host,
    content: Mutex<Arc<Content>>,
    store: Store,
    /// It is held through each change to a session or to the maps, so that two cannot interleave.
    changing: tokio::sync::Mutex<()>,
    sessions: Mutex<Vec<ManagedSession>>,
    maps: Mutex<maps::Maps>,
    bans: bans::Bans,
    backlog: backlog::Backlog,
    moderation: reports::Moderation,
    quit: Notify,
    happenings: broadcast::Sender<Happening>,
    /// These are cut off at the end.
    tasks: Mutex<JoinSet<()>>,
    /// These are waited for at the end.
    writes: Mutex<JoinSet<()>>,
}

impl Control {
    /// Loads the stored bans and maps, and starts no session yet. End it with [`Control::stop`].
    pub async fn start(
        host: Host,
        content: Content,
        store: Store,
        keep_addresses_days: u32,
    ) -> Result<Arc<Self>, Error> {
        let maps = Mutex::new(maps::Maps::load(&content, &store).await?);
        let (changing, sessions, bans, moderation, quit, tasks, writes) = Default::default();
        let control = Arc::new(Self {
            host,
            content: Mutex::new(Arc::new(content)),
            store,
            changing,
            sessions,
            maps,
            bans,
            backlog: backlog::Backlog::new("the changes"),
            moderation,
            quit,
            happenings: broadcast::Sender::new(happenings::MOST_UNHEARD),
            tasks,
            writes,
        });
        control.load_bans().await?;
        control.spawn(Arc::clone(&control).heed_sessions());
        control.spawn(Arc::clone(&control).retry_for_ever());
        control.spawn(Arc::clone(&control).review_players_for_ever());
        control.spawn(Arc::clone(&control).keep_appointments_for_ever());
        control.spawn(Arc::clone(&control).save_visits_for_ever());
        control.spawn(history::expire_for_ever(control.store.clone(), keep_addresses_days));
        control.spawn(history::replay_for_ever(control.store.clone()));
        Ok(control)
    }

    /// The cluster that this node is in.
    pub fn cluster(&self) -> &Arc<Cluster> {
        self.host.cluster()
    }

    /// The host, for its listeners and meters. A session started through it directly is unknown here.
    pub fn host(&self) -> &Host {
        &self.host
    }

    /// The store. Sessions, bans and maps must be changed through `Control`, not through this.
    pub fn store(&self) -> &Store {
        &self.store
    }

    /// The content as it was last read.
    pub fn content(&self) -> Arc<Content> {
        Arc::clone(&self.content.lock())
    }

    /// The built-in, content and uploaded maps as they are now. Later uploads do not show in it.
    pub fn maps(&self) -> Arc<MapLibrary> {
        Arc::clone(&self.maps.lock().library)
    }

    /// Runs `task` until it ends or the server stops.
    pub fn spawn(&self, task: impl Future<Output = ()> + Send + 'static) {
        spawn_in(&self.tasks, task);
    }

    /// Waits until somebody runs `quit`.
    pub async fn asked_to_quit(&self) {
        self.quit.notified().await;
    }

    /// Stops every session, and tries to store all that waits. With the database away that can
    /// take long, so the caller sets a deadline.
    pub async fn stop(&self) {
        self.host.stop().await;
        self.host.flush_notices().await;
        let [writes, mut tasks] =
            [&self.writes, &self.tasks].map(|set| std::mem::take(&mut *set.lock()));
        writes.join_all().await;
        tasks.shutdown().await;
        if self.save_all().await.is_ok() {
            let _ = self.save_visits().await;
        }
    }
}

fn spawn_in(set: &Mutex<JoinSet<()>>, task: impl Future<Output = ()> + Send + 'static) {
    let mut set = set.lock();
    while set.try_join_next().is_some() {}
    set.spawn(task);
}
