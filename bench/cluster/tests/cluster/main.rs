//! Three real nodes on a real PostgreSQL, seen from outside. `REJOIN_PROGRAM` names the program.
//!
//! Each test has a cluster of its own and mostly sleeps, so give each a thread:
//!
//! ```text
//! REJOIN_PROGRAM=$PWD/target/debug/rejoin cargo test --test cluster -p cluster-bench -- --ignored --test-threads 16
//! ```

mod cut_off;
mod draining;
mod failover;
mod gamer;
mod games;
mod outage;
mod ranked_story;
mod rig;
mod steady;
mod traffic;
