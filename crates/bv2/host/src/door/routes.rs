//! Where an HTTP request leads.

use std::sync::Arc;

use axum::Router;

use super::{Destination, Express, Site};
use crate::list::GameList;
use crate::sessions::Directory;

#[derive(Debug)]
pub(super) enum Routes {
    /// A game port or the master port, where openbv may ask for any path.
    AllTo(Destination),
    /// The HTTP port.
    ByPath { sessions: Arc<Directory>, list: Arc<GameList>, site: Site },
}

pub(super) enum Route<'a> {
    WebSocket(Destination),
    NoSuchSession,
    Health,
    Program(&'a Router),
}

impl Routes {
    pub fn express(&self) -> Option<&dyn Express> {
        match self {
            Self::AllTo(_) => None,
            Self::ByPath { site, .. } => site.express.as_deref(),
        }
    }

    pub fn find(&self, path: &str) -> Route<'_> {
        let (sessions, list, router) = match self {
            Self::AllTo(destination) => return Route::WebSocket(destination.clone()),
            Self::ByPath { sessions, list, site } => (sessions, list, &site.router),
        };
        let session = match path.trim_matches('/').splitn(3, '/').collect::<Vec<_>>()[..] {
            ["bv2", "port", port] => port.parse().ok().and_then(|port| sessions.on_port(port)),
            ["bv2", id] => sessions.with_id(id),
            ["master"] => return Route::WebSocket(Destination::GameList(Arc::clone(list))),
            ["healthz"] => return Route::Health,
            _ => return Route::Program(router),
        };
        session.map_or(Route::NoSuchSession, |found| Route::WebSocket(Destination::Session(found)))
    }
}
