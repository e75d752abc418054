//! What befalls the cluster: a node is killed, or the database crashes, in turns.

use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use bench_rig::Node;
use cluster_bench::{Cluster, Shutdown};

use crate::venue::Venue;

const CALM: Duration = Duration::from_secs(180);
/// This is longer than a lease, so a dead node's sessions move.
const DOWNTIME: Duration = Duration::from_secs(20);
/// By then every node must serve as before.
const RECOVERY: Duration = Duration::from_secs(25);

/// Troubles a cluster until the `end`, but leaves a lone server in peace. It returns what it did, and the
/// errors that nodes rightly logged while their database was away.
pub fn cause(cluster: &mut Cluster, venue: &Venue, end: Instant) -> Result<(String, Vec<String>)> {
    let (mut kills, mut crashes, mut excused) = (0, 0, Vec::new());
    while cluster.postgres.is_some() && Instant::now() + CALM + DOWNTIME + RECOVERY < end {
        sleep(CALM);
        if venue.has_failed() {
            break;
        }
        check_logs(cluster, &excused)?;
        venue.expect_trouble(DOWNTIME + RECOVERY);
        if kills == crashes {
            let victim = 1 + kills % 2;
            let node = &mut cluster.nodes[victim];
            node.kill()?;
            sleep(DOWNTIME);
            node.restart()?;
            venue.reopen(victim, node);
            sleep(RECOVERY);
            kills += 1;
        } else {
            cluster.database()?.stop(Shutdown::Immediate)?;
            sleep(DOWNTIME);
            cluster.database()?.start()?;
            sleep(RECOVERY);
            excused = cluster.nodes.iter().flat_map(Node::errors).collect();
            excused.retain(|error| error.contains("database"));
            crashes += 1;
        }
    }
    Ok((format!("Troubles: {kills} nodes killed, and {crashes} crashes of the database"), excused))
}

pub fn check_logs(cluster: &Cluster, excused: &[String]) -> Result<()> {
    for node in &cluster.nodes {
        let errors = Vec::from_iter(node.errors().into_iter().filter(|it| !excused.contains(it)));
        ensure!(errors.is_empty(), "{} logged errors: {errors:#?}", node.name);
    }
    Ok(())
}
