//! What a parked long poll costs, and whether an abandoned one is let go.

use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

use crate::crowd::Crowd;
use crate::server::{Audience, Server};
use crate::table;

/// An allocator keeps what is freed, so only repetition tells that from a leak.
const ROUNDS: usize = 5;

/// Lets a server take in the last polls before it is measured.
const SETTLING: Duration = Duration::from_millis(500);

/// Well short of a poll's own 25 s, so that only noticing the close can free it.
const RELEASE_TIME: Duration = Duration::from_secs(5);

#[derive(Debug)]
struct Usage {
    memory_kib: f64,
    open_files: u64,
}

impl Usage {
    fn of(server: &dyn Server) -> Result<Self> {
        let usage = server.process().usage();
        Ok(Self { memory_kib: usage.memory_kib()? as f64, open_files: usage.open_files()? })
    }
}

#[derive(Debug)]
struct Round {
    parked: Usage,
    abandoned: Usage,
}

#[derive(Debug)]
pub struct Outcome {
    polls: usize,
    idle: Usage,
    seated: Usage,
    rounds: Vec<Round>,
}

impl Outcome {
    fn kib_per_poll(&self, usage: &Usage) -> f64 {
        (usage.memory_kib - self.idle.memory_kib) / self.polls as f64
    }
}

pub fn measure(server: &dyn Server, audience: Audience) -> Result<Outcome> {
    sleep(SETTLING);
    let idle = Usage::of(server)?;
    let seats = server.seat(audience)?;
    let seated = Usage::of(server)?;

    let mut crowd = Crowd::new(server, audience, seats)?;
    let round = |_| {
        let parked = park(server, &mut crowd, audience)?;
        Ok(Round { parked, abandoned: abandon(server, &mut crowd, &idle)? })
    };
    let rounds = (0..ROUNDS).map(round).collect::<Result<_>>()?;
    Ok(Outcome { polls: audience.players, idle, seated, rounds })
}

fn park(server: &dyn Server, crowd: &mut Crowd, audience: Audience) -> Result<Usage> {
    crowd.connect_players()?;
    crowd.listen_until(Instant::now() + SETTLING)?;
    let usage = Usage::of(server)?;
    ensure!(usage.open_files >= audience.players as u64, "the server does not hold every poll");
    Ok(usage)
}

fn abandon(server: &dyn Server, crowd: &mut Crowd, idle: &Usage) -> Result<Usage> {
    crowd.abandon();
    let deadline = Instant::now() + RELEASE_TIME;
    while server.process().usage().open_files()? > idle.open_files && Instant::now() < deadline {
        sleep(Duration::from_millis(50));
    }
    Usage::of(server)
}

pub fn print(outcomes: &[Outcome; 2]) {
    table::heading();
    table::compare("KiB per parked poll, first round", 1, outcomes, |it| {
        it.kib_per_poll(&it.rounds[0].parked)
    });
    table::compare("KiB per parked poll, worst round", 1, outcomes, |it| {
        it.rounds.iter().map(|round| it.kib_per_poll(&round.parked)).fold(0.0, f64::max)
    });
    table::row("  of which for signing in and joining", 1, outcomes, |it| {
        it.kib_per_poll(&it.seated)
    });
    print_stages("MiB", 1, outcomes, |usage| usage.memory_kib / 1024.0);
    print_stages("Open files", 0, outcomes, |usage| usage.open_files as f64);
}

fn print_stages(name: &str, decimals: usize, outcomes: &[Outcome; 2], figure: fn(&Usage) -> f64) {
    table::row(&format!("{name}, idle"), decimals, outcomes, |it| figure(&it.idle));
    for round in 0..ROUNDS {
        let name = format!("{name}, round {}", round + 1);
        table::row(&format!("{name}, parked"), decimals, outcomes, |it| {
            figure(&it.rounds[round].parked)
        });
        table::row(&format!("{name}, abandoned"), decimals, outcomes, |it| {
            figure(&it.rounds[round].abandoned)
        });
    }
}
