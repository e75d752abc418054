//! What idle players cost the node that they poll, the other nodes and the database.

use std::time::Duration;

use anyhow::Result;
use bench_rig::{Audience, Figures};
use cluster_bench::Cluster;
use tokio::task::JoinSet;
use tokio::time::sleep;

use crate::link::{LONGEST_POLL, Link};
use crate::load::{self, SETTLING};
use crate::player::{Player, few_at_a_time, seat};

pub async fn measure(cluster: &Cluster, audience: Audience, time: Duration) -> Result<Figures> {
    let memory =
        || cluster.nodes.iter().map(|it| it.usage().memory_kib()).collect::<Result<Vec<_>>>();
    let (polled, idle) = (cluster.nodes[0].http, memory()?);
    let players = seat(audience, &[polled]).await?;
    let players = few_at_a_time(players.into_iter().map(|player| player.tune_in(polled))).await?;
    // The first polls differ in length, so that the later ones end evenly spread, as in life.
    let first_waits = (1..=LONGEST_POLL.as_secs()).cycle();
    let polls = players.into_iter().zip(first_waits).map(|((it, link), wait)| park(it, link, wait));
    let mut polls: JoinSet<_> = polls.collect();

    // Only PostgreSQL's statistics need that long.
    sleep(if cluster.postgres.is_some() { SETTLING } else { load::WARM_UP }).await;
    let load = load::watch(cluster, time)?;
    let growth = |(now, idle): (u64, u64)| (now as f64 - idle as f64) / audience.players as f64;
    let growth: Vec<_> = memory()?.into_iter().zip(idle).map(growth).collect();
    if let Some(failed) = polls.try_join_next() {
        failed??;
    }

    let mut figures = Figures::default();
    figures.add("KiB for each player, on the polled node", 2, growth[0]);
    if let Some(most) = growth[1..].iter().copied().reduce(f64::max) {
        figures.add("KiB for each player, on another node", 2, most);
    }
    Ok(figures.and(load))
}

async fn park(mut player: Player, mut link: Link, first_wait: u64) -> Result<()> {
    player.poll(&mut link, first_wait).await?;
    loop {
        player.poll(&mut link, LONGEST_POLL.as_secs()).await?;
    }
}
