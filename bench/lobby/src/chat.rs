//! What delivering chat costs, and how long it takes.

use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

use crate::crowd::{Crowd, Tally};
use crate::server::{Audience, Server};
use crate::table;

/// The servers alternate this often, so that whatever else the machine does hits both alike.
const TURN: Duration = Duration::from_millis(250);

#[derive(Debug)]
pub struct Outcome {
    /// Its latencies are sorted.
    tally: Tally,
    cpu: Duration,
}

impl Outcome {
    fn deliveries(&self) -> f64 {
        self.tally.latencies.len() as f64
    }

    fn latency_ms(&self, percentile: usize) -> f64 {
        let sorted = &self.tally.latencies;
        sorted[(sorted.len() * percentile).div_ceil(100) - 1].as_secs_f64() * 1000.0
    }
}

/// Each server gets `rate` lines a second for `seconds`, evenly spaced, lobby after lobby.
pub fn measure(
    [rejoin, nchan]: &[Box<dyn Server>; 2],
    audience: Audience,
    rate: u32,
    seconds: u32,
) -> Result<[Outcome; 2]> {
    let mut ours = Contender::new(&**rejoin, audience).context("rejoin")?;
    let mut theirs = Contender::new(&**nchan, audience).context("Nchan")?;
    let before = [rejoin.process().usage().cpu()?, nchan.process().usage().cpu()?];

    let gap = Duration::from_secs(1) / rate;
    let lobbies: Vec<_> = (0..audience.lobbies()).cycle().take((rate * seconds) as usize).collect();
    for turn in lobbies.chunks(TURN.div_duration_f64(gap).ceil() as usize) {
        ours.take_turn(turn, gap).context("rejoin")?;
        theirs.take_turn(turn, gap).context("Nchan")?;
    }
    Ok([ours.finish(before[0])?, theirs.finish(before[1])?])
}

struct Contender<'a> {
    server: &'a dyn Server,
    crowd: Crowd<'a>,
}

impl<'a> Contender<'a> {
    fn new(server: &'a dyn Server, audience: Audience) -> Result<Self> {
        let mut crowd = Crowd::new(server, audience, server.seat(audience)?)?;
        crowd.connect_players()?;
        crowd.listen_until(Instant::now() + TURN)?;
        Ok(Self { server, crowd })
    }

    /// Says a line in each of `lobbies`.
    fn take_turn(&mut self, lobbies: &[usize], gap: Duration) -> Result<()> {
        let mut due = Instant::now();
        for &lobby in lobbies {
            self.crowd.say(lobby)?;
            due += gap;
            self.crowd.listen_until(due)?;
        }
        self.crowd.hear_out()
    }

    fn finish(self, cpu_before: Duration) -> Result<Outcome> {
        let cpu = self.server.process().usage().cpu()? - cpu_before;
        ensure!(!cpu.is_zero(), "too little chat to measure: raise --rate or --seconds");
        let mut tally = self.crowd.tally;
        tally.latencies.sort_unstable();
        Ok(Outcome { tally, cpu })
    }
}

pub fn print(outcomes: &[Outcome; 2]) {
    table::heading();
    table::row("Deliveries, none lost", 0, outcomes, Outcome::deliveries);
    table::row("Deliveries per answered poll", 2, outcomes, |it| {
        it.deliveries() / it.tally.answered_polls as f64
    });
    table::row("CPU seconds", 2, outcomes, |it| it.cpu.as_secs_f64());
    table::compare("Deliveries per CPU-second", 0, outcomes, |it| {
        it.deliveries() / it.cpu.as_secs_f64()
    });
    table::compare("Median latency, ms", 2, outcomes, |it| it.latency_ms(50));
    table::compare("p99 latency, ms", 2, outcomes, |it| it.latency_ms(99));
}
