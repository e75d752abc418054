//! What a family of games gives to the edge: routes, and the protocols behind its WebSockets.

use std::fmt::Debug;
use std::sync::Arc;

use axum::Router;

use crate::BoxFuture;
use crate::admission::Peer;
use crate::fast_path::FastPath;
use crate::rejection::Rejection;
use crate::socket::Socket;

/// Everything that one HTTP port serves. A request is offered to the fields in their order.
#[derive(Clone, Debug, Default)]
pub struct Site {
    /// Answers long polls without hyper.
    pub fast_path: Option<Arc<dyn FastPath>>,
    /// The paths at which a connection becomes a WebSocket.
    pub websockets: Vec<Arc<dyn WebSockets>>,
    /// Gets the rest, with a [`Client`](crate::Client) in each request's extensions.
    pub router: Router,
    /// Whether headers are written as in `Content-Length`, which is the only spelling that old games know.
    pub title_case_headers: bool,
}

impl Site {
    /// Where `path` leads, if it is a WebSocket's.
    pub(crate) async fn route(&self, path: &str) -> Option<Route> {
        Some(self.websockets.iter().find_map(|family| family.route(path))?.await)
    }
}

impl From<Router> for Site {
    fn from(router: Router) -> Self {
        Self { router, ..Self::default() }
    }
}

/// A family's WebSocket paths.
pub trait WebSockets: Debug + Send + Sync {
    /// Where `path` leads, or `None` if it is not one of this family's.
    fn route<'a>(&'a self, path: &'a str) -> Option<BoxFuture<'a, Route>>;
}

/// Where a WebSocket path leads. Each text is the body of the refusal.
#[derive(Debug)]
pub enum Route {
    /// The connection is upgraded, and handed to this protocol.
    To(Box<dyn Protocol>),
    /// The answer is 404.
    NotFound(&'static str),
    /// The answer is 503.
    Unavailable(&'static str),
}

/// Takes over a connection once the edge is done with it.
pub trait Protocol: Debug + Send + Sync {
    /// Names the clients that speak it, for somebody who opens its address in a browser.
    fn clients(&self) -> &'static str;

    /// Serves a WebSocket whose upgrade is done, or passes it on.
    fn serve(self: Box<Self>, arrival: Arrival) -> BoxFuture<'static, Result<(), Rejection>>;
}

/// A connection that is past its handshakes.
#[derive(Debug)]
pub struct Arrival<S = Socket> {
    /// The connection itself.
    pub socket: S,
    /// Who it is from. Dropping this gives its place back.
    pub peer: Peer,
    /// What came in right behind the handshakes, and is to be read first.
    pub early_bytes: Vec<u8>,
}
