//! Makes several servers on one PostgreSQL database into one: nodes, leases, drain, and calls between
//! nodes. It knows no game. A family's sessions are a [`Workload`] that runs on it.
//!
//! A node's row in the database is its lease. It renews that twice a second, and reads a [`Roster`]
//! of all nodes as it does so. Nodes call each other over TLS at their [`NodePort`], with
//! certificates that they make themselves and publish in their rows.
//!
//! A server that never joins is a cluster too, so that callers need no second way of doing things:
//!
//! ```
//! # #[tokio::main] async fn main() {
//! let cluster = cluster::Cluster::default();
//!
//! cluster.catch_up().await;
//! assert!(cluster.roster().is_none());
//! assert!(cluster.holds_its_sessions() && !cluster.is_draining());
//! # }
//! ```

mod call;
mod feed;
mod health;
mod id_file;
mod lease;
mod membership;
mod port;
mod requests;
mod roster;
mod tunnel;

pub use call::{FromNode, NodeAddress};
pub use feed::offer_feed;
pub use lease::{NodeConfig, Workload};
pub use membership::Cluster;
pub use port::NodePort;
pub use roster::{Node, Roster, RunningSession};
pub use tunnel::Tunnel;
