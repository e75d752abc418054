//! The comparisons. Each prints a table.

use std::time::Duration;

use anyhow::{Context, Result};
use bench_rig::{Figures, Recipe, markdown};
use clap::ValueEnum;
use game_bench::Transport;

use crate::contender::{Contender, PLAYERS, Reading, watch};

/// With 16 players, the game syncs their timers on every fourth tick.
const NOMINAL_SYNC: Duration = Duration::from_nanos(4_000_000_000 / 30);

/// A way to run rejoin and to reach it.
#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
pub enum Variant {
    Babonet,
    Websocket,
    Tls,
    /// baboNet, with --effects-wait-ms 0
    NoWait,
    /// baboNet, with --effects-wait-ms 100
    LongWait,
    /// The floor in rejoin's place
    Floor,
}

pub struct Bench {
    pub recipe: Recipe,
    pub map: String,
    pub time: Duration,
    pub variants: Vec<Variant>,
}

impl Variant {
    fn name(self) -> &'static str {
        match self {
            Self::Babonet => "baboNet",
            Self::Websocket => "WebSocket",
            Self::Tls => "WebSocket over TLS",
            Self::NoWait => "baboNet, no effect waiting",
            Self::LongWait => "baboNet, effects waiting 100 ms",
            Self::Floor => "The floor in rejoin's place",
        }
    }
}

impl Bench {
    /// A fresh server, so that no measurement inherits another's heap.
    fn start(&self, variant: Variant, games: usize) -> Result<Contender> {
        let mut recipe = self.recipe.clone();
        let (transport, framing) = match variant {
            Variant::Babonet | Variant::NoWait | Variant::LongWait => {
                (Transport::BaboNet, "babonet")
            }
            Variant::Websocket => (Transport::WebSocket, "websocket"),
            Variant::Tls => (Transport::tls_for(&mut recipe)?, "websocket"),
            Variant::Floor => return Contender::floor(games),
        };
        // This only spares each newcomer the wait that tells the framings apart.
        recipe.add_option("--game-framing", framing);
        match variant {
            Variant::NoWait => recipe.add_option("--effects-wait-ms", "0"),
            Variant::LongWait => recipe.add_option("--effects-wait-ms", "100"),
            _ => {}
        }
        Contender::rejoin(&recipe, transport, games, &self.map)
    }

    /// Each variant in turn, while the rival has the same load.
    pub fn beside(&self, name: &str, mut rival: Contender) -> Result<()> {
        let (games, players) = (rival.games.len(), rival.players());
        let mut columns = [(name, Figures::default()), ("rejoin", Figures::default())];

        let empty = self.start(Variant::Babonet, games)?;
        for ((_, figures), idle) in columns.iter_mut().zip(watch([&rival, &empty], self.time)?) {
            figures.add("An empty session: CPU, ms a second", 3, idle.cpu / games as f64);
        }
        drop(empty);

        let rival_empty = rival.memory()?;
        rival.fill()?;
        for &variant in &self.variants {
            let mut ours = self.start(variant, games)?;
            let empty = [rival_empty, ours.memory()?];
            ours.fill()?;
            let readings = watch([&rival, &ours], self.time)?;
            let full = [rival.memory()?, ours.memory()?];

            let row = |figure| format!("{}: {figure}", variant.name());
            for (side, (_, figures)) in columns.iter_mut().enumerate() {
                let Reading { cpu, seconds, tally } = &readings[side];
                let each = |count: usize| count as f64 / seconds / players;
                figures.add(row("CPU, ms a player-second"), 3, cpu / players);
                figures.add(row("writes a player-second"), 1, each(tally.reads));
                figures.add(row("bytes a player-second"), 0, each(tally.bytes));
                if !tally.shot_delays.is_empty() {
                    figures.add_latency(&row("a shot to the others"), tally.shot_delays.clone())?;
                }
                let Some((empty, full)) = empty[side].zip(full[side]) else { continue };
                figures.add(row("PSS, MiB"), 1, full.kib / 1024.0);
                figures.add(row("PSS without code, MiB"), 1, full.heap_kib / 1024.0);
                figures.add(row("KiB a connection"), 1, (full.heap_kib - empty.heap_kib) / players);
            }
        }
        println!("\n{games} sessions of {PLAYERS}\n\n{}", markdown(&columns));
        Ok(())
    }

    /// Ten times the sessions, at the same time.
    pub fn scale(&self, few: usize) -> Result<()> {
        let mut servers =
            [self.start(Variant::Babonet, few)?, self.start(Variant::Babonet, 10 * few)?];
        servers.iter_mut().try_for_each(Contender::fill)?;
        let readings = watch(servers.each_ref(), self.time)?;
        let mut columns = Vec::new();
        for (server, reading) in servers.iter().zip(readings) {
            let (games, mut figures) = (server.games.len(), Figures::default());
            figures.add("CPU, ms a player-second", 3, reading.cpu / server.players());
            let memory = server.memory()?.context("rejoin has memory")?;
            figures.add("PSS without code, KiB a session", 0, memory.heap_kib / games as f64);
            columns.push((format!("{games} sessions"), figures));
        }
        println!("\nTen times the sessions\n\n{}", markdown(&columns));
        Ok(())
    }

    /// How far timer syncs come from their nominal interval.
    pub fn punctuality(&self, games: usize) -> Result<()> {
        let mut columns = Vec::new();
        for variant in [Variant::Babonet, Variant::Websocket] {
            let mut server = self.start(variant, games)?;
            server.fill()?;
            let [Reading { tally, .. }] = watch([&server], self.time)?;
            let errors = tally.clock_gaps.iter().map(|gap| gap.abs_diff(NOMINAL_SYNC)).collect();
            let mut figures = Figures::default();
            figures.add_latency("Interval", tally.clock_gaps)?;
            figures.add_latency("Its distance from nominal", errors)?;
            columns.push((variant.name(), figures));
        }
        println!("\nTimer syncs at {} players\n\n{}", games * PLAYERS as usize, markdown(&columns));
        Ok(())
    }
}
