//! How long chat takes at a fixed rate, with speakers and listeners spread over the first few nodes.

use std::collections::HashMap;
use std::net::SocketAddr;
use std::time::Duration;

use anyhow::{Result, ensure};
use bench_rig::{Audience, Figures};
use cluster_bench::Cluster;
use tokio::time::{Instant, sleep_until};

use crate::link::{LONGEST_POLL, Link};
use crate::load::{self, WARM_UP};
use crate::player::{Player, few_at_a_time, seat};

/// The chat goes on while the last readings are taken.
const TAIL: Duration = Duration::from_millis(500);

pub async fn measure(
    cluster: &Cluster,
    used_nodes: usize,
    audience: Audience,
    rate: u32,
    time: Duration,
) -> Result<Figures> {
    let nodes: Vec<_> = cluster.nodes.iter().take(used_nodes).map(|node| node.http).collect();
    let players = seat(audience, &nodes).await?;
    // Where a player polls has nothing to do with where they signed in.
    let polled = nodes.iter().flat_map(|&node| [node].repeat(nodes.len())).cycle();
    let tuning = players.iter().cloned().zip(polled).map(|(player, node)| player.tune_in(node));
    let listeners = few_at_a_time(tuning).await?;

    let (start, gap) = (Instant::now() + TAIL, Duration::from_secs(1) / rate);
    let mut schedules = vec![Vec::new(); audience.lobbies()];
    for line in 0..(WARM_UP + time + TAIL).div_duration_f64(gap) as u32 {
        schedules[line as usize % audience.lobbies()].push(start + gap * line);
    }
    let listeners = listeners.into_iter().map(|(player, link)| {
        let lobby = player.lobby;
        (lobby, tokio::spawn(listen(player, link, schedules[lobby].len())))
    });
    let listeners: Vec<_> = listeners.collect();
    let speakers = players.into_iter().step_by(audience.lobby_size).zip(nodes.iter().cycle());
    let speakers =
        speakers.zip(schedules).map(|((it, &node), due)| tokio::spawn(speak(it, node, due)));
    let speakers: Vec<_> = speakers.collect();

    let measured = start + WARM_UP..start + WARM_UP + time;
    sleep_until(measured.start).await;
    let load = load::watch(cluster, time)?;

    let mut said = Vec::new();
    for speaker in speakers {
        said.push(speaker.await??);
    }
    let (mut deliveries, mut slowest) = (Vec::new(), HashMap::new());
    for (lobby, listener) in listeners {
        let lines = said[lobby].iter().zip(listener.await??).enumerate();
        for (line, (&said, heard)) in lines.filter(|(_, (said, _))| measured.contains(*said)) {
            deliveries.push(heard - said);
            let slowest = slowest.entry((lobby, line)).or_default();
            *slowest = (heard - said).max(*slowest);
        }
    }
    let mut figures = Figures::default();
    figures.add("Deliveries, none lost", 0, deliveries.len() as f64);
    figures.add_latency("To a listener", deliveries)?;
    figures.add_latency("To the last listener", slowest.into_values().collect())?;
    Ok(figures.and(load))
}

/// Returns when each line was said.
async fn speak(player: Player, node: SocketAddr, schedule: Vec<Instant>) -> Result<Vec<Instant>> {
    let (mut link, mut said) = (Link::open(node).await?, Vec::new());
    for (number, due) in schedule.into_iter().enumerate() {
        // Waiting for the line before counts as latency. The timer's own lateness does not.
        let is_held_up = Instant::now() > due;
        sleep_until(due).await;
        said.push(if is_held_up { due } else { Instant::now() });
        player.say(&mut link, number).await?;
    }
    Ok(said)
}

/// Returns when each line came.
async fn listen(mut player: Player, mut link: Link, lines: usize) -> Result<Vec<Instant>> {
    let (mut heard, since) = (Vec::new(), Instant::now());
    while heard.len() < lines {
        ensure!(heard.last().unwrap_or(&since).elapsed() < LONGEST_POLL, "a line never came");
        for line in player.poll(&mut link, LONGEST_POLL.as_secs()).await? {
            let due = (player.lobby, heard.len());
            ensure!(line == due, "a player heard line {line:?} in place of {due:?}");
            heard.push(Instant::now());
        }
    }
    Ok(heard)
}
