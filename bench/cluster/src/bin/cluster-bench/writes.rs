//! The most small writes that the service takes. Each is a chat line that only its writer gets.

use std::net::SocketAddr;
use std::ops::Range;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use bench_rig::{Audience, Figures, PATIENCE};
use cluster_bench::Cluster;
use tokio::time::{Instant, sleep_until};

use crate::link::Link;
use crate::load::{self, WARM_UP};
use crate::player::{Player, seat};

pub async fn measure(cluster: &Cluster, audience: Audience, time: Duration) -> Result<Figures> {
    let nodes: Vec<_> = cluster.nodes.iter().map(|node| node.http).collect();
    let players = seat(audience, &nodes).await?;
    let start = Instant::now() + WARM_UP;
    let writers = players.into_iter().enumerate().map(|(number, player)| {
        let [written, read] = [number, number + 1].map(|turn| nodes[turn % nodes.len()]);
        tokio::spawn(write(player, written, read, start..start + time))
    });
    let writers: Vec<_> = writers.collect();

    sleep_until(start).await;
    let load = load::watch(cluster, time)?;

    let (mut latencies, mut lag) = (Vec::new(), Duration::ZERO);
    for writer in writers {
        let outcome = writer.await??;
        latencies.extend(outcome.latencies);
        lag = lag.max(outcome.lag);
    }
    let mut figures = Figures::default();
    let rate = latencies.len() as f64 / time.as_secs_f64();
    figures.add("Writes a second", 0, rate);
    let cores = load.get(load::ALL_CPU).context("no CPU was measured")? / 100.0;
    figures.add("Writes a CPU-second", 0, rate / cores);
    figures.add_latency("To the answer", latencies)?;
    figures.add("Then to read the last back, at worst, ms", 1, lag.as_secs_f64() * 1000.0);
    Ok(figures.and(load))
}

struct Outcome {
    latencies: Vec<Duration>,
    /// Until the next node had the last line. A rate is sustained only if this stays small.
    lag: Duration,
}

async fn write(
    mut player: Player,
    written: SocketAddr,
    read: SocketAddr,
    measured: Range<Instant>,
) -> Result<Outcome> {
    let (mut link, mut latencies, mut lines) = (Link::open(written).await?, Vec::new(), 0);
    while lines == 0 || Instant::now() < measured.end {
        let sent = Instant::now();
        player.say(&mut link, lines).await?;
        lines += 1;
        latencies.extend(measured.contains(&Instant::now()).then(|| sent.elapsed()));
    }

    let (stopped, last) = (Instant::now(), (player.lobby, lines - 1));
    let mut link = Link::open(read).await?;
    while !player.poll(&mut link, 1).await?.contains(&last) {
        ensure!(stopped.elapsed() < PATIENCE, "an acknowledged line never came");
    }
    Ok(Outcome { latencies, lag: stopped.elapsed() })
}
