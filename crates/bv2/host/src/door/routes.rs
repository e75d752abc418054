//! Where an HTTP request leads.

use std::sync::Arc;

use axum::Router;

use super::{Destination, Express, Site};
use crate::list::{GameList, Via};
use crate::sessions::Directory;

#[derive(Debug)]
pub(super) enum Routes {
    /// A game port or the master port, where openbv may ask for any path.
    AllTo(Destination),
    /// The HTTP port.
    ByPath { sessions: Arc<Directory>, list: Arc<GameList>, site: Site },
    /// The node port.
    Program(Router),
}

pub(super) enum Route<'a> {
    WebSocket(Destination),
    NoSuchSession,
    /// With the reason.
    Unavailable(&'static str),
    Health,
    Program(&'a Router),
}

impl Routes {
    pub fn express(&self) -> Option<&dyn Express> {
        match self {
            Self::AllTo(_) | Self::Program(_) => None,
            Self::ByPath { site, .. } => site.express.as_deref(),
        }
    }

    pub async fn find(&self, path: &str) -> Route<'_> {
        let (sessions, list, router) = match self {
            Self::AllTo(destination) => return Route::WebSocket(destination.clone()),
            Self::ByPath { sessions, list, site } => (sessions, list, &site.router),
            Self::Program(router) => return Route::Program(router),
        };
        let wanted = match path.trim_matches('/').splitn(3, '/').collect::<Vec<_>>()[..] {
            ["bv2", ..] | ["healthz"] if sessions.nodes.is_draining() => {
                return Route::Unavailable("This node is being drained.\n");
            }
            ["bv2", ..] | ["healthz"] if sessions.nodes.is_cut_off() => {
                return Route::Unavailable("This node cannot reach the database.\n");
            }
            ["bv2", "port", port] => port.parse().ok().map(Wanted::Port),
            ["bv2", id] => Some(Wanted::Id(id)),
            ["master"] => {
                return Route::WebSocket(Destination::GameList(Arc::clone(list), Via::HttpPort));
            }
            ["healthz"] => return Route::Health,
            _ => return Route::Program(router),
        };
        let Some(wanted) = wanted else { return Route::NoSuchSession };
        // Boxed, or every request would have room for the wait.
        Box::pin(wanted.find(sessions)).await.map_or(Route::NoSuchSession, Route::WebSocket)
    }
}

#[derive(Clone, Copy)]
enum Wanted<'a> {
    Id(&'a str),
    Port(u16),
}

impl Wanted<'_> {
    async fn find(self, sessions: &Directory) -> Option<Destination> {
        let here = match self {
            Self::Id(id) => sessions.with_id(id),
            Self::Port(port) => sessions.on_port(port),
        };
        if let Some(session) = here {
            return Some(Destination::Session(session));
        }
        let elsewhere = sessions.nodes.find(|session| match self {
            Self::Id(id) => session.id.eq_ignore_ascii_case(id),
            Self::Port(port) => session.port == port,
        });
        elsewhere.await.map(Box::new).map(Destination::Elsewhere)
    }
}
