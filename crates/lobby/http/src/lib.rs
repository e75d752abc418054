//! The lobby over HTTP: `/v1` with its long poll, and each title's top-list files. This is a wire. It
//! turns requests into calls of `lobby_service`, and answers and events into JSON, and holds no policy.
//!
//! ```
//! use lobby_service::{Config, Service};
//!
//! # #[tokio::main] async fn main() -> Result<(), Box<dyn std::error::Error>> {
//! # let folder = tempfile::tempdir()?;
//! # let store = store::Store::open(folder.path(), None).await?;
//! let bind = Some([127, 0, 0, 1].into());
//! # let (titles, encode_packet) = (vec![lobby_thug::title()], lobby_thug::encode);
//! # let config = Config { titles, bind, public_host: None, nat_port: 0, relay_ports: 0..=0, encode_packet };
//! let service = Service::start(config, store, Box::new(())).await?;
//! let site = lobby_http::site(&service, Default::default(), &[]);
//!
//! let edge = edge::Edge::new(edge::Config { bind, ..Default::default() });
//! let listener = edge.listen(0)?;
//! tokio::spawn(edge.serve_site(listener, site));
//! # Ok(()) }
//! ```

mod downloads;
mod error;
mod extract;
mod poll;
mod router;
mod routes;

pub use downloads::Downloads;
pub use error::status;
pub use router::site;
