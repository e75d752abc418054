//! The cluster that each test starts, and the bounds that it is held to.

use std::fmt::Debug;
use std::thread::sleep;
use std::time::{Duration, Instant};

use bench_rig::{Caller, GLANCE, KARTS, Node, Recipe, sees_by};
use cluster_bench::{Cluster, Fsync, Postgres};

/// Added to each promised bound, since the tests share a machine.
const SLACK: Duration = Duration::from_secs(2);
/// For a change on one node to hold on the others.
pub const SPREAD: Duration = Duration::from_secs(2).saturating_add(SLACK);
/// For a dead node's games to leave the lists.
pub const FAILOVER: Duration = Duration::from_secs(15).saturating_add(SLACK);
/// By then, a lease that was not renewed has been taken.
pub const PAST_A_LEASE: Duration = Duration::from_secs(13);

pub fn three_nodes() -> Cluster {
    nodes(3)
}

pub fn nodes(count: usize) -> Cluster {
    let mut recipe = Recipe::for_tests();
    recipe.add_file("--title", "title.toml", KARTS);
    // All clients here are WebSockets, and on a busy machine one may be slow to send its request.
    recipe.add_option("--sniff-wait-ms", "60000");
    Cluster::start(recipe, Some(Postgres::create(Fsync::Off).unwrap()), count).unwrap()
}

/// An owner at each node's admin API.
pub fn owners(cluster: &Cluster) -> Vec<Caller> {
    cluster.nodes.iter().map(Node::owner).collect()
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
