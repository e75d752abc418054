//! What the nodes and the database do during a stretch of time.

use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::Result;
use bench_rig::{Figures, stalls};
use cluster_bench::{Cluster, Postgres};

/// A busy connection reports to PostgreSQL's statistics once a second. With the same load before
/// a measurement as at its end, that delay cancels out.
pub const WARM_UP: Duration = Duration::from_secs(2);
/// An idle connection reports within 10 s.
pub const SETTLING: Duration = Duration::from_secs(11);

pub const ALL_CPU: &str = "CPU of them all, %";

const COUNTERS: &str =
    "SELECT xact_commit + xact_rollback, pg_snapshot_xmax(pg_current_snapshot()),
    tup_inserted + tup_updated + tup_deleted, pg_current_wal_insert_lsn() - '0/0'
    FROM pg_stat_database WHERE datname = current_database()";
const COUNTER_NAMES: [&str; 4] = [
    "Transactions a second",
    "Of those, ones that write",
    "Rows written a second",
    "WAL bytes a second",
];

/// Blocks for `time`. The figures are for the load that runs meanwhile on other threads.
pub fn watch(cluster: &Cluster, time: Duration) -> Result<Figures> {
    let postgres = cluster.postgres.as_ref();
    let nodes = cluster.nodes.iter().map(|node| (node.name.as_str(), node.usage()));
    let database = postgres.map(Postgres::usage).transpose()?;
    let servers: Vec<_> = nodes.chain(database.map(|usage| ("PostgreSQL", usage))).collect();
    let cpu = || servers.iter().map(|(_, usage)| usage.cpu()).collect::<Result<Vec<_>>>();

    // The counters are read outside the CPU's stretch, since reading them takes some.
    let (counted_before, counted_since) = (counters(postgres)?, Instant::now());
    let (cpu_before, stalls_before, cpu_since) = (cpu()?, stalls()?, Instant::now());
    sleep(time);
    let (cpu_after, stalls_after, cpu_time) = (cpu()?, stalls()?, cpu_since.elapsed());
    let (counted_after, counted_time) = (counters(postgres)?, counted_since.elapsed());

    let mut figures = Figures::default();
    for (name, (before, after)) in
        COUNTER_NAMES.iter().zip(counted_before.iter().zip(counted_after))
    {
        figures.add(*name, 0, (after - before) / counted_time.as_secs_f64());
    }
    let share =
        |(after, before): (&Duration, _)| after.saturating_sub(before).div_duration_f64(cpu_time);
    let shares: Vec<_> = cpu_after.iter().zip(cpu_before).map(share).collect();
    for ((name, _), share) in servers.iter().zip(&shares) {
        figures.add(format!("CPU of {name}, %"), 1, 100.0 * share);
    }
    figures.add(ALL_CPU, 1, 100.0 * shares.iter().sum::<f64>());
    let stalls = stalls_after.iter().zip(stalls_before).map(share);
    for (name, share) in ["Waiting for the disk, %", "Withheld by the host, %"].iter().zip(stalls) {
        figures.add(*name, 1, 100.0 * share);
    }
    for (name, usage) in servers {
        figures.add(format!("PSS of {name}, MiB"), 1, usage.memory_kib()? as f64 / 1024.0);
    }
    Ok(figures)
}

fn counters(postgres: Option<&Postgres>) -> Result<Vec<f64>> {
    let Some(postgres) = postgres else { return Ok(Vec::new()) };
    postgres.query(COUNTERS)?.split('|').map(|number| Ok(number.parse()?)).collect()
}
