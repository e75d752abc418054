//! What a host tells the game as it starts.

use std::rc::Rc;
use std::sync::Arc;

use bv2_game::Setup;
use bv2_map::MapLibrary;

use crate::web::{Site, Web};

/// What a command line, a link or a runner's parameters ask for. The default opens the title.
#[derive(Debug, Default)]
pub struct Launch {
    /// The seed from which all chance comes.
    pub seed: u64,
    /// A game to go straight into.
    pub destination: Option<Destination>,
    /// A demo to watch, in place of the menus and of any game.
    pub screening: Option<Screening>,
    /// Where the Game Browser asks unless the player has chosen: `host:port`, or a WebSocket URL.
    pub master: Option<String>,
    /// A name that takes the place of the saved one.
    pub name: Option<String>,
    /// Whether a player who has never chosen a name is asked for one before joining a server.
    pub asks_for_name: bool,
    /// Where the game's end leads, if the menus are to offer that.
    pub exit: Option<Exit>,
    /// The way to servers' pages. Without one, the menus offer no sign-in.
    pub web: Option<Rc<dyn Web>>,
    /// The server that the game came from, if it runs in a browser.
    pub site: Option<Site>,
}

/// A demo to watch.
#[derive(Debug)]
pub struct Screening {
    /// Where the demo is.
    pub source: DemoSource,
    /// Where to begin, in the match's own played time.
    pub start_seconds: u32,
}

/// Where a demo is.
#[derive(Debug)]
pub enum DemoSource {
    /// The contents of a file.
    File(Vec<u8>),
    /// An address to download it from.
    Url(String),
}

/// What a player finds after the game's end.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Exit {
    /// Whatever the game was started from.
    Desktop,
    /// A page of the server that the game came from: its games, or the match that was watched.
    PublicPage,
}

impl Exit {
    pub(crate) fn label(self) -> &'static str {
        match self {
            Self::Desktop => "Quit",
            Self::PublicPage => "All games",
        }
    }
}

/// A game to play.
#[derive(Debug, Clone)]
pub enum Destination {
    /// A game that runs elsewhere, on rejoin's server or the original's.
    Server {
        /// The server, as `host`, `host:port` or a WebSocket URL.
        address: String,
        /// The game's password. An empty one is none.
        password: String,
    },
    /// A game that runs in this process.
    Hosted {
        /// Its variables, rotation and bots. It is never recorded.
        setup: Box<Setup>,
        /// Where the rotation's maps are looked up.
        maps: Arc<MapLibrary>,
        /// The port at which others can join, where the host is able to listen.
        port: Option<u16>,
    },
}
