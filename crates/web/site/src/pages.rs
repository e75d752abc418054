//! What the public pages are made from.

use std::sync::Arc;
use std::time::{Duration, Instant};

use bv2_control::Control;
use parking_lot::RwLock;
use tokio::sync::Mutex;
use tokio::time::timeout;

use crate::community::Community;
use crate::games::{self, Game};
use crate::gamespy::Hosted;
use crate::leaderboards::Leaderboard;
use crate::play::WebModule;
use crate::results::MatchSummary;

/// However many visitors there are, the workers are asked this often at most.
const FRESH_FOR: Duration = Duration::from_secs(1);
const RESULTS_SHOWN: u32 = 5;
/// The games are shown without the database, so a page waits no longer than this for its results.
const PATIENCE: Duration = Duration::from_millis(500);

/// What the public pages show besides the games.
#[derive(Debug, Default)]
pub struct Config {
    /// What the operator says about the server, until [`Pages::set_community`].
    pub community: Community,
    /// The game list's port, which goes into `bv2.db`.
    pub master_port: u16,
    /// The lobby, whose titles get leaderboards.
    pub lobby: Option<Arc<lobby_service::Service>>,
    /// GameSpy's services, whose games are shown while they have hosts.
    pub gamespy: Option<Arc<lobby_gamespy::GameSpy>>,
    /// The game for `/play`. Without one, that page says how to build it.
    pub web_module: Option<Arc<WebModule>>,
}

/// The state behind the public pages.
#[derive(Debug)]
pub struct Pages {
    pub(crate) control: Arc<Control>,
    pub(crate) config: Config,
    community: RwLock<Arc<Community>>,
    latest: Mutex<Option<Arc<Snapshot>>>,
}

/// The games, results and leaderboards at one moment.
#[derive(Debug)]
pub(crate) struct Snapshot {
    pub games: Vec<Game>,
    pub results: Vec<MatchSummary>,
    pub leaderboards: Vec<Leaderboard>,
    pub hosted: Vec<Hosted>,
    taken: Instant,
}

impl Pages {
    /// Shows the games of `control`, and those of the other nodes in its cluster.
    pub fn new(control: Arc<Control>, mut config: Config) -> Arc<Self> {
        let community = RwLock::new(Arc::new(std::mem::take(&mut config.community)));
        Arc::new(Self { control, config, community, latest: Mutex::default() })
    }

    /// Replaces what the operator says about the server.
    pub fn set_community(&self, community: Community) {
        *self.community.write() = Arc::new(community);
    }

    pub(crate) fn community(&self) -> Arc<Community> {
        Arc::clone(&self.community.read())
    }

    /// Makes the next visitor see a change that an operator has just made.
    pub async fn refresh(&self) {
        *self.latest.lock().await = None;
    }

    pub(crate) async fn snapshot(&self) -> Arc<Snapshot> {
        let mut latest = self.latest.lock().await;
        if let Some(fresh) = latest.as_ref().filter(|it| it.taken.elapsed() < FRESH_FOR) {
            return Arc::clone(fresh);
        }
        let titles = self.config.lobby.iter().flat_map(|lobby| lobby.titles());
        let leaderboards = titles.filter_map(Leaderboard::of).collect();
        let hosted = self.config.gamespy.as_deref().map(Hosted::busiest).unwrap_or_default();
        let games = games::of_all_nodes(&self.control).await;
        let matches = self.control.store().public_matches(None, RESULTS_SHOWN);
        let results = match timeout(PATIENCE, matches).await {
            Ok(Ok(matches)) => matches.iter().map(MatchSummary::of).collect(),
            _ => latest.as_ref().map(|it| it.results.clone()).unwrap_or_default(),
        };
        Arc::clone(latest.insert(Arc::new(Snapshot {
            games,
            results,
            leaderboards,
            hosted,
            taken: Instant::now(),
        })))
    }
}
