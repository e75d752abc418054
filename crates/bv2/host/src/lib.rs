//! Puts Babo Violent 2 sessions and their game list on the network.
//!
//! ```
//! use std::net::Ipv4Addr;
//! use std::sync::Arc;
//!
//! use bv2_game::{Setup, Variables};
//! use bv2_host::{Config, Host};
//! use bv2_map::MapLibrary;
//! use edge::Edge;
//!
//! # #[tokio::main] async fn main() -> Result<(), bv2_host::StartError> {
//! let maps = Arc::new(MapLibrary::built_in());
//! let mut setup = Setup::standard(Variables::pro(), &maps);
//! setup.variables.port = 0;
//!
//! let edge = Edge::new(edge::Config { bind: Some(Ipv4Addr::LOCALHOST.into()), ..Default::default() });
//! let host = Host::new(Config::default(), edge, Arc::default());
//! let session = host.start_session("Friday Flags", setup, maps)?;
//! let list = host.serve_game_list(0)?;
//!
//! assert_eq!(session.id().as_str(), "friday-flags");
//! println!("playing on {}, listed on {list}", session.address());
//! host.stop().await;
//! # Ok(()) }
//! ```
//!
//! # Who owns a connection
//!
//! ```text
//!  game port ──┐   edge (tokio)              ┌─> worker (a thread): ticks its sessions
//!  master port ┼─> admit, tell the framings ─┼─> list (tokio): answers the Game Browser
//!  HTTP port ──┘   apart, upgrade            └─> a tunnel (tokio) to another node
//! ```
//!
//! Everything that waits for a stranger happens on tokio, in a task per connection. A player's
//! socket then moves, with its TLS keys if it has any, to the `worker` thread that owns the session.
//! Nearly all of a tick's cost is system calls, so a worker polls once per tick, and reads and
//! writes each socket once at most.

mod bans;
mod config;
mod demos;
mod destination;
mod door;
mod framing;
mod host;
mod list;
mod meter;
mod notice;
mod remote;
mod routes;
mod session_id;
mod sessions;
mod udp;
mod visitor;
mod worker;

pub use bans::unix_time;
pub use config::{Config, Framings};
pub use door::OwnedNames;
pub use host::{Host, StartError};
pub use meter::Meter;
pub use notice::{News, Notice};
pub use remote::{Address, AddressError, ChannelError, DialError, GameAddress, MasterAddress};
pub use session_id::SessionId;
pub use sessions::SessionHandle;
pub use visitor::visit;
