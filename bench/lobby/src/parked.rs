//! What a parked long poll costs, and whether an abandoned one is let go.

use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use bench_rig::{Audience, Figures};

use crate::pollers::Pollers;
use crate::server::Server;

/// An allocator keeps what is freed, so only repetition tells that from a leak.
const ROUNDS: usize = 5;

/// This pause lets a server take in the last polls before it is measured.
const SETTLING: Duration = Duration::from_millis(500);

/// This is well short of a poll's own 25 s, so that only noticing the close can free it.
const RELEASE_TIME: Duration = Duration::from_secs(5);

#[derive(Debug)]
struct Usage {
    memory_kib: f64,
    open_files: u64,
}

impl Usage {
    fn of(server: &dyn Server) -> Result<Self> {
        let usage = server.usage();
        Ok(Self { memory_kib: usage.memory_kib()? as f64, open_files: usage.open_files()? })
    }
}

#[derive(Debug)]
struct Round {
    parked: Usage,
    abandoned: Usage,
}

pub fn measure(server: &dyn Server, audience: Audience) -> Result<Figures> {
    sleep(SETTLING);
    let idle = Usage::of(server)?;
    let seats = server.seat(audience)?;
    let seated = Usage::of(server)?;

    let mut pollers = Pollers::new(server, audience, seats)?;
    let round = |_| {
        let parked = park(server, &mut pollers, audience)?;
        Ok(Round { parked, abandoned: abandon(server, &mut pollers, &idle)? })
    };
    let rounds = (0..ROUNDS).map(round).collect::<Result<Vec<_>>>()?;

    let per_poll = |usage: &Usage| (usage.memory_kib - idle.memory_kib) / audience.players as f64;
    let worst = rounds.iter().map(|round| per_poll(&round.parked)).fold(0.0, f64::max);
    let left_open = rounds.iter().map(|it| it.abandoned.open_files.saturating_sub(idle.open_files));
    let mut figures = Figures::default();
    figures.add("KiB a parked poll, first round", 1, per_poll(&rounds[0].parked));
    figures.add("KiB a parked poll, worst round", 1, worst);
    figures.add("Of which for the session", 1, per_poll(&seated));
    figures.add("Files left open by abandoned polls", 0, left_open.max().unwrap_or(0) as f64);
    Ok(figures)
}

fn park(server: &dyn Server, pollers: &mut Pollers, audience: Audience) -> Result<Usage> {
    pollers.connect_players()?;
    pollers.listen_until(Instant::now() + SETTLING)?;
    let usage = Usage::of(server)?;
    ensure!(usage.open_files >= audience.players as u64, "the server does not hold every poll");
    Ok(usage)
}

fn abandon(server: &dyn Server, pollers: &mut Pollers, idle: &Usage) -> Result<Usage> {
    pollers.abandon();
    let deadline = Instant::now() + RELEASE_TIME;
    while server.usage().open_files()? > idle.open_files && Instant::now() < deadline {
        sleep(Duration::from_millis(50));
    }
    Usage::of(server)
}
