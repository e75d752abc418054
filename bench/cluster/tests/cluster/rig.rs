//! The cluster that each test starts, and the bounds that it is held to.

use std::fmt::Debug;
use std::thread::sleep;
use std::time::{Duration, Instant};

use cluster_bench::{Cluster, Fsync, Postgres, Recipe};

use crate::caller::Caller;

/// For what is promised without a bound. Only a failing test waits this long.
pub const PATIENCE: Duration = Duration::from_secs(30);
/// Added to each promised bound, since the tests share a machine.
const SLACK: Duration = Duration::from_secs(2);
/// For a change on one node to hold on the others.
pub const SPREAD: Duration = Duration::from_secs(2).saturating_add(SLACK);
/// For a dead node's games to leave the lists.
pub const FAILOVER: Duration = Duration::from_secs(15).saturating_add(SLACK);
/// By then, a lease that was not renewed has been taken.
pub const PAST_A_LEASE: Duration = Duration::from_secs(13);
pub const GLANCE: Duration = Duration::from_millis(100);

pub fn three_nodes() -> Cluster {
    nodes(3)
}

pub fn nodes(count: usize) -> Cluster {
    let program = std::env::var_os("REJOIN_PROGRAM").expect("REJOIN_PROGRAM names the program");
    let title = Some(include_str!("title.toml").to_owned());
    let recipe = Recipe { program: program.into(), title, connections: None };
    Cluster::start(recipe, Some(Postgres::create(Fsync::Off).unwrap()), count).unwrap()
}

/// An owner at each node's admin API.
pub fn owners(cluster: &Cluster) -> Vec<Caller> {
    let owner = |http| Caller::new(http).under("/admin/api").bearing(&cluster.admin_token);
    cluster.nodes.iter().map(|node| owner(node.http)).collect()
}

/// Looks until it sees `wanted`. A look that began in time counts, however long it takes.
#[track_caller]
pub fn sees_by<T: PartialEq<W> + Debug, W: Debug>(
    deadline: Instant,
    wanted: W,
    mut look: impl FnMut() -> T,
) {
    loop {
        let (began, seen) = (Instant::now(), look());
        if seen == wanted {
            return;
        }
        assert!(began < deadline, "time is up, with {seen:?} in place of {wanted:?}");
        sleep(GLANCE);
    }
}

#[track_caller]
pub fn eventually<T: PartialEq<W> + Debug, W: Debug>(wanted: W, look: impl FnMut() -> T) {
    sees_by(Instant::now() + PATIENCE, wanted, look);
}

/// For a change that was acknowledged just now.
#[track_caller]
pub fn spreads_to<N, T: PartialEq<W> + Debug, W: Debug + Clone>(
    nodes: impl IntoIterator<Item = N>,
    wanted: W,
    mut look: impl FnMut(&N) -> T,
) {
    let deadline = Instant::now() + SPREAD;
    for node in nodes {
        sees_by(deadline, wanted.clone(), || look(&node));
    }
}

/// Checks again and again.
pub fn throughout(time: Duration, mut check: impl FnMut()) {
    let end = Instant::now() + time;
    while Instant::now() < end {
        check();
        sleep(GLANCE * 3);
    }
    check();
}
