//! A server with its games, and what it costs beside another.

use std::net::SocketAddr;
use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use bench_rig::{Node, Process, Recipe, Usage};
use game_bench::{Swarm, Tally, Transport, endless_game, open_games};

use crate::floor;

pub const PLAYERS: u32 = 16;
const WARM_UP: Duration = Duration::from_secs(2);

pub struct Contender {
    pub games: Vec<SocketAddr>,
    transport: Transport,
    usages: Vec<Usage>,
    swarm: Option<Swarm>,
    /// What was started for it, to end with it.
    _started: (Option<Node>, Option<Process>),
}

pub struct Reading {
    /// Milliseconds of CPU a second.
    pub cpu: f64,
    pub seconds: f64,
    pub tally: Tally,
}

/// PSS, and the part of it that is not the program's code.
#[derive(Clone, Copy)]
pub struct Memory {
    pub kib: f64,
    pub heap_kib: f64,
}

impl Contender {
    pub fn rejoin(recipe: &Recipe, transport: Transport, games: usize, map: &str) -> Result<Self> {
        let node = Node::start(recipe)?;
        let (games, usage) = (open_games(&node, games, &endless_game(map)), node.usage());
        Ok(Self { _started: (Some(node), None), ..Self::other(games, transport, vec![usage]) })
    }

    pub fn floor(games: usize) -> Result<Self> {
        let (process, address) = floor::start()?;
        let floor = Self::other(vec![address; games], Transport::Floor, vec![process.usage()]);
        Ok(Self { _started: (None, Some(process)), ..floor })
    }

    /// One that is running already.
    pub fn other(games: Vec<SocketAddr>, transport: Transport, usages: Vec<Usage>) -> Self {
        Self { games, transport, usages, swarm: None, _started: (None, None) }
    }

    pub fn fill(&mut self) -> Result<()> {
        self.swarm = Some(Swarm::join(&self.games, PLAYERS, &self.transport)?);
        Ok(())
    }

    pub fn players(&self) -> f64 {
        self.games.len() as f64 * f64::from(PLAYERS)
    }

    /// `None` for the floor, which holds no games.
    pub fn memory(&self) -> Result<Option<Memory>> {
        let sum = |kib: fn(Usage) -> Result<u64>| {
            self.usages.iter().map(|&usage| Ok(kib(usage)? as f64)).sum::<Result<f64>>()
        };
        let memory = Memory { kib: sum(Usage::memory_kib)?, heap_kib: sum(Usage::heap_kib)? };
        Ok((!matches!(self.transport, Transport::Floor)).then_some(memory))
    }

    fn sample(&self) -> Result<(Instant, Duration, Tally)> {
        let tally = self.swarm.as_ref().map(Swarm::take_tally).transpose()?.unwrap_or_default();
        let cpu = self.usages.iter().map(|usage| usage.cpu()).sum::<Result<_>>();
        Ok((Instant::now(), cpu.context("a server has ended")?, tally))
    }
}

/// Watches them all over the same stretch, so that whatever else the machine does hits each alike.
pub fn watch<const N: usize>(all: [&Contender; N], time: Duration) -> Result<[Reading; N]> {
    sleep(WARM_UP);
    let before = all.iter().map(|it| it.sample()).collect::<Result<Vec<_>>>()?;
    sleep(time);
    let mut readings = Vec::new();
    for (contender, (since, cpu_before, _)) in all.into_iter().zip(before) {
        let (now, cpu, tally) = contender.sample()?;
        let seconds = (now - since).as_secs_f64();
        let cpu = cpu.saturating_sub(cpu_before).as_secs_f64() * 1000.0 / seconds;
        readings.push(Reading { cpu, seconds, tally });
    }
    readings.try_into().ok().context("each has a reading")
}
