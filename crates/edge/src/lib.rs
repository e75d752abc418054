//! The front door of every port: listeners, limits on connections, reverse proxies, TLS and HTTP.
//!
//! The edge knows no game. A family of games gives it a [`Site`] with its routes and the protocols
//! behind its WebSockets, or opens a port of its own with [`Edge::serve`].
//!
//! ```
//! use std::io::{Read, Write};
//! use std::net::{Ipv4Addr, TcpStream};
//!
//! use axum::{Extension, Router, routing::get};
//! use edge::{Client, Config, Edge, Site};
//!
//! # #[tokio::main] async fn main() -> Result<(), Box<dyn std::error::Error>> {
//! let edge = Edge::new(Config { bind: Some(Ipv4Addr::LOCALHOST.into()), ..Config::default() });
//! let who = async |Extension(client): Extension<Client>| format!("hello, {}", client.address);
//! let listener = edge.listen(0)?;
//! let address = listener.address();
//! tokio::spawn(edge.serve_site(listener, Site::from(Router::new().route("/", get(who)))));
//!
//! let (mut visitor, mut answer) = (TcpStream::connect(address)?, String::new());
//! visitor.write_all(b"GET / HTTP/1.0\r\n\r\n")?;
//! visitor.read_to_string(&mut answer)?;
//! assert!(answer.ends_with("hello, 127.0.0.1"));
//! # Ok(()) }
//! ```
//!
//! Everything that waits for a stranger happens here, in a task per connection. A connection that is
//! ready for its [`Protocol`] is handed over as an [`Arrival`]. It can then leave tokio, with its TLS
//! keys, as a [`PolledSocket`].

mod accept;
mod address;
mod admission;
mod config;
mod deadline;
mod fast_path;
mod http;
mod listener;
mod polled;
mod proxy;
mod rejection;
mod site;
mod socket;
mod throttle;

pub use accept::Edge;
pub use address::{HostName, NotAHost, is_local, neighbourhood, own_address_towards};
pub use admission::{NoRoom, Peer, Refusals};
pub use config::Config;
pub use fast_path::FastPath;
pub use listener::{ListenError, Listener, open_udp};
pub use polled::PolledSocket;
pub use proxy::Client;
pub use rejection::Rejection;
pub use site::{Arrival, Protocol, Route, Site, WebSockets};
pub use socket::Socket;
pub use throttle::LogThrottle;

/// What the edge's traits return where they would have an `async fn`.
pub type BoxFuture<'a, T> = std::pin::Pin<Box<dyn Future<Output = T> + Send + 'a>>;
