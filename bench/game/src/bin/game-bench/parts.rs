//! The comparisons. Each prints a table.

use std::time::Duration;

use anyhow::Result;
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
    /// baboNet, with --effects-wait-ms 100
    BabonetWaiting,
    /// WebSocket, with --effects-wait-ms 100
    WebsocketWaiting,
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
            Self::BabonetWaiting => "baboNet, effects waiting",
            Self::WebsocketWaiting => "WebSocket, effects waiting",
        }
    }
}

impl Bench {
    /// A fresh server, so that no measurement inherits another's heap.
    fn start(&self, variant: Variant, games: usize) -> Result<Contender> {
        let mut recipe = self.recipe.clone();
        let (transport, framing) = match variant {
            Variant::Babonet | Variant::BabonetWaiting => (Transport::BaboNet, "babonet"),
            Variant::Websocket | Variant::WebsocketWaiting => (Transport::WebSocket, "websocket"),
            Variant::Tls => (Transport::tls_for(&mut recipe)?, "websocket"),
        };
        // This only spares each newcomer the wait that tells the framings apart.
        recipe.add_option("--game-framing", framing);
        if let Variant::BabonetWaiting | Variant::WebsocketWaiting = variant {
            recipe.add_option("--effects-wait-ms", "100");
        }
        Contender::rejoin(&recipe, transport, games, &self.map)
    }

    /// Each variant in turn, while the rival has the same load.
    pub fn beside(&self, name: &str, mut rival: Contender) -> Result<()> {
        let (games, players) = (rival.games.len(), rival.players());
        let mut columns = [(name, Figures::default()), ("rejoin", Figures::default())];
        let mut add = |row: String, decimals, values: [f64; 2]| {
            columns.iter_mut().zip(values).for_each(|(it, value)| it.1.add(&row, decimals, value));
        };

        let empty = self.start(Variant::Babonet, games)?;
        let idle = watch([&rival, &empty], self.time)?.map(|it| it.cpu / games as f64);
        add("An empty session: CPU, ms a second".into(), 3, idle);
        drop(empty);

        let rival_empty = rival.memory_kib()?;
        rival.fill()?;
        for &variant in &self.variants {
            let mut ours = self.start(variant, games)?;
            let ours_empty = ours.memory_kib()?;
            ours.fill()?;
            let readings = watch([&rival, &ours], self.time)?;
            let [theirs, ours] = [rival.memory_kib()?, ours.memory_kib()?];

            let row = |figure| format!("{}: {figure}", variant.name());
            let each =
                |figure: fn(&Reading) -> f64| readings.each_ref().map(|it| figure(it) / players);
            add(row("CPU, ms a player-second"), 3, each(|it| it.cpu));
            add(row("writes a player-second"), 1, each(|it| it.tally.reads as f64 / it.seconds));
            add(row("bytes a player-second"), 0, each(|it| it.tally.bytes as f64 / it.seconds));
            add(row("PSS, MiB"), 1, [theirs, ours].map(|kib| kib / 1024.0));
            let growth = [theirs - rival_empty, ours - ours_empty];
            add(row("KiB a connection"), 1, growth.map(|kib| kib / players));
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
            figures.add("PSS, KiB a session", 0, server.memory_kib()? / games as f64);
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
