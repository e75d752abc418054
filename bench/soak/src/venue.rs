//! What visitors know of the servers: where to find them, and whether they are in trouble.

use std::fmt;
use std::net::{Ipv4Addr, SocketAddr};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use bench_rig::{Caller, Node};
use cluster_bench::Cluster;

const PAUSE_AFTER_FAILURE: Duration = Duration::from_secs(1);

pub struct Venue {
    entrances: Mutex<Vec<Entrance>>,
    /// When the latest trouble was over, or will be.
    calm_from: Mutex<Instant>,
    has_failed: AtomicBool,
}

/// The way to one node.
#[derive(Clone)]
pub struct Entrance {
    pub address: Ipv4Addr,
    pub http: SocketAddr,
    pub owner: Caller,
}

/// When a visit that fails ends the soak.
#[derive(Clone, Copy, PartialEq)]
pub enum Blame {
    Always,
    WhenCalm,
}

#[derive(Default)]
pub struct Count {
    done: u32,
    spoilt: u32,
}

impl Venue {
    pub fn new(cluster: &Cluster) -> Self {
        let entrances = Mutex::new(cluster.nodes.iter().map(Entrance::to).collect());
        Self { entrances, calm_from: Instant::now().into(), has_failed: false.into() }
    }

    /// Returns each node in turn.
    pub fn entrance(&self, round: u32) -> Entrance {
        let entrances = self.entrances.lock().unwrap();
        entrances[round as usize % entrances.len()].clone()
    }

    /// Follows a node to the port that it has after a restart.
    pub fn reopen(&self, index: usize, node: &Node) {
        self.entrances.lock().unwrap()[index] = Entrance::to(node);
    }

    pub fn expect_trouble(&self, time: Duration) {
        *self.calm_from.lock().unwrap() = Instant::now() + time;
    }

    /// Marks the soak as failed, so that the visitors stop.
    pub fn fail(&self) {
        self.has_failed.store(true, Ordering::Relaxed);
    }

    pub fn has_failed(&self) -> bool {
        self.has_failed.load(Ordering::Relaxed)
    }

    /// Visits again and again, until the `end` or anybody's failure.
    pub fn repeat(
        &self,
        end: Instant,
        blame: Blame,
        visit: impl Fn(&Entrance, u32) -> Result<()>,
    ) -> Result<Count> {
        let mut count = Count::default();
        for round in (0..).take_while(|_| Instant::now() < end && !self.has_failed()) {
            let began = Instant::now();
            let outcome = catch_unwind(AssertUnwindSafe(|| visit(&self.entrance(round), round)));
            match outcome.unwrap_or_else(|_| Err(anyhow!("a request failed, as is printed above")))
            {
                Ok(()) => count.done += 1,
                Err(_) if blame == Blame::WhenCalm && began < *self.calm_from.lock().unwrap() => {
                    count.spoilt += 1;
                    sleep(PAUSE_AFTER_FAILURE);
                }
                Err(error) => {
                    self.fail();
                    return Err(error);
                }
            }
        }
        Ok(count)
    }
}

impl Entrance {
    fn to(node: &Node) -> Self {
        Self { address: node.address, http: node.http, owner: node.owner() }
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} done, and {} spoilt by a trouble", self.done, self.spoilt)
    }
}
