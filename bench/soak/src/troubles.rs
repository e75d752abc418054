//! What befalls the cluster: a node is killed, or the database crashes, in turns.

use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use cluster_bench::{Cluster, Shutdown};

use crate::venue::Venue;

const CALM: Duration = Duration::from_secs(180);
/// This is longer than a lease, so a dead node's sessions move.
const DOWNTIME: Duration = Duration::from_secs(20);
/// By then every node must serve as before.
const RECOVERY: Duration = Duration::from_secs(25);

/// Troubles a cluster until the `end`, and says what it did. A lone server is left in peace.
pub fn cause(cluster: &mut Cluster, venue: &Venue, end: Instant) -> Result<String> {
    let (mut kills, mut crashes) = (0, 0);
    while cluster.postgres.is_some() && Instant::now() + CALM + DOWNTIME + RECOVERY < end {
        sleep(CALM);
        if venue.has_failed() {
            break;
        }
        venue.expect_trouble(DOWNTIME + RECOVERY);
        if kills == crashes {
            let victim = 1 + kills % 2;
            let node = &mut cluster.nodes[victim];
            node.kill()?;
            ensure!(node.errors().is_empty(), "{} logged errors: {:#?}", node.name, node.errors());
            sleep(DOWNTIME);
            node.restart()?;
            venue.reopen(victim, node);
            kills += 1;
        } else {
            cluster.database()?.stop(Shutdown::Immediate)?;
            sleep(DOWNTIME);
            cluster.database()?.start()?;
            crashes += 1;
        }
        sleep(RECOVERY);
    }
    Ok(format!("Troubles: {kills} nodes killed, and {crashes} crashes of the database"))
}
