//! What delivering chat costs, and how long it takes.

use std::time::{Duration, Instant};

use anyhow::Result;
use bench_rig::{Audience, Figures};

use crate::pollers::Pollers;
use crate::server::Server;

/// The servers alternate this often, so that whatever else the machine does hits both alike.
const TURN: Duration = Duration::from_millis(250);

/// A server whose lobbies get `rate` lines a second, evenly spaced, one lobby after another.
pub struct Chat<'a> {
    server: &'a dyn Server,
    pollers: Pollers<'a>,
    lobbies: usize,
    gap: Duration,
    said: usize,
    cpu: Duration,
}

impl<'a> Chat<'a> {
    pub fn new(server: &'a dyn Server, audience: Audience, rate: u32) -> Result<Self> {
        let mut pollers = Pollers::new(server, audience, server.seat(audience)?)?;
        pollers.connect_players()?;
        pollers.listen_until(Instant::now() + TURN)?;
        let (lobbies, gap) = (audience.lobbies(), Duration::from_secs(1) / rate);
        Ok(Self { server, pollers, lobbies, gap, said: 0, cpu: Duration::ZERO })
    }

    fn take_turn(&mut self) -> Result<()> {
        let (cpu_before, mut due) = (self.server.usage().cpu()?, Instant::now());
        for _ in 0..TURN.div_duration_f64(self.gap).ceil() as usize {
            self.pollers.say(self.said % self.lobbies)?;
            (self.said, due) = (self.said + 1, due + self.gap);
            self.pollers.listen_until(due)?;
        }
        self.pollers.hear_out()?;
        self.cpu += self.server.usage().cpu()? - cpu_before;
        Ok(())
    }

    fn figures(self) -> Result<Figures> {
        let (tally, mut figures) = (self.pollers.tally, Figures::default());
        let deliveries = tally.latencies.len() as f64;
        figures.add("Deliveries, none lost", 0, deliveries);
        figures.add("Deliveries an answered poll", 2, deliveries / tally.answered_polls as f64);
        figures.add("CPU a delivery, µs", 1, self.cpu.as_secs_f64() * 1e6 / deliveries);
        figures.add_latency("Latency", tally.latencies)?;
        Ok(figures)
    }
}

/// Has each server deliver chat for `seconds`, in turns.
pub fn measure([mut one, mut other]: [Chat; 2], seconds: u32) -> Result<[Figures; 2]> {
    for _ in 0..Duration::from_secs(seconds.into()).div_duration_f64(TURN) as u32 {
        one.take_turn()?;
        other.take_turn()?;
    }
    Ok([one.figures()?, other.figures()?])
}
