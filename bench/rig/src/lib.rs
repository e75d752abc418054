//! What the benchmarks and the tests from outside share: real servers on loopback, clients for them,
//! what they use, and tables of figures. Linux only. Whatever it starts ends when it is dropped.
//!
//! ```
//! use bench_rig::{Figures, Usage, markdown};
//!
//! let mut figures = Figures::default();
//! figures.add("Open files", 0, Usage::of(std::process::id()).open_files()? as f64);
//! assert!(markdown(&[("This test", figures)]).contains("| Open files |"));
//! # anyhow::Ok(())
//! ```

mod audience;
mod caller;
mod figures;
pub mod http;
pub mod line;
mod member;
mod node;
mod process;
mod recipe;
mod usage;
mod wait;

use std::time::Duration;

pub use audience::{Audience, LOBBY_SIZE};
pub use caller::{Answer, Caller, NODE_HEADER, column, items};
pub use figures::{Figures, markdown};
pub use member::{KARTS, Member, credentials, game_report, match_start, results};
pub use nix::sys::signal::Signal;
pub use node::Node;
pub use process::Process;
pub use recipe::Recipe;
pub use usage::{Usage, allow_open_files, load_average, stalls};
pub use wait::{GLANCE, eventually, sees_by};

/// How long to wait for what is promised without a bound. Only a failing run waits this long.
pub const PATIENCE: Duration = Duration::from_secs(30);
