//! A cluster of real rejoin nodes on a real PostgreSQL, for tests to break and a benchmark to
//! measure. Linux only. It starts all of it on loopback, cannot be aimed at anything else, and
//! removes it when dropped.
//!
//! ```no_run
//! use bench_rig::Recipe;
//! use cluster_bench::{Cluster, Fsync, Postgres, Proxy};
//!
//! let recipe = Recipe::new("target/debug/rejoin".as_ref());
//! let mut cluster = Cluster::start(recipe, Some(Postgres::create(Fsync::Off)?), 3)?;
//! let proxy = Proxy::start(&cluster.nodes)?;
//! cluster.nodes[0].kill()?;
//! println!("two nodes answer at {}", proxy.address());
//! # anyhow::Ok(())
//! ```
//!
//! That needs the built program and PostgreSQL. The [`checker`], which judges a run, needs neither:
//!
//! ```
//! use cluster_bench::checker::results::{Fault, Scores, check};
//!
//! let reported = [Scores::from([(1, 500), (2, 300)])];
//! assert_eq!(check(&reported, &reported, &[]), []);
//! assert_eq!(check(&reported, &[], &[]), [Fault::Lost(reported[0].clone())]);
//! ```

mod cable;
pub mod checker;
mod cluster;
mod postgres;
mod proxy;

pub use cable::Cable;
pub use cluster::Cluster;
pub use postgres::{Fsync, Postgres, Shutdown};
pub use proxy::Proxy;
