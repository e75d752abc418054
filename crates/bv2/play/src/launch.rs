//! What a host tells the game as it starts.

use std::sync::Arc;

use bv2_game::Setup;
use bv2_map::MapLibrary;

/// What a command line, a link or a runner's parameters ask for. The default opens the title.
#[derive(Debug, Default)]
pub struct Launch {
    /// All chance comes from it.
    pub seed: u64,
    /// A game to go straight into.
    pub destination: Option<Destination>,
    /// Where the Game Browser asks unless the player has chosen: `host:port`, or a WebSocket URL.
    pub master: Option<String>,
    /// Takes the place of the saved name.
    pub name: Option<String>,
    /// A page cannot be quit, so its menu does not offer to.
    pub can_quit: bool,
}

/// A game to play.
#[derive(Debug, Clone)]
pub enum Destination {
    /// It runs elsewhere, on rejoin's server or the original's.
    Server {
        /// `host`, `host:port` or a WebSocket URL.
        address: String,
        /// Empty is none.
        password: String,
    },
    /// It runs in this process.
    Hosted {
        /// Its variables, rotation and bots. It is never recorded.
        setup: Box<Setup>,
        /// Where the rotation's maps are looked up.
        maps: Arc<MapLibrary>,
        /// With one, others can join where the host is able to listen.
        port: Option<u16>,
    },
}
