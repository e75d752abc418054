//! Measures the game server beside the floor, or beside another server that is running already.
//! Linux only, and all on loopback. A dropped player fails the run; a missed aim is only reported.
//!
//! ```text
//! game-bench --rejoin target/release/rejoin
//! game-bench --rejoin target/release/rejoin --other-ports 4000-4007 --other-pids 1234,1235
//! ```

mod contender;
mod floor;
mod parts;

use std::net::Ipv4Addr;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use bench_rig::{Recipe, Usage, allow_open_files, load_average};
use clap::{Parser, ValueEnum, value_parser};
use game_bench::Transport;

use crate::contender::{Contender, PLAYERS};
use crate::parts::{Bench, Variant};

const MAX_SESSIONS: u16 = 256;

/// Measures the game server beside the floor, or beside another server that is running already.
#[derive(Debug, Parser)]
struct Options {
    /// The rejoin program, built for release
    #[arg(long, value_name = "FILE")]
    rejoin: PathBuf,
    /// Run one part alone
    #[arg(long, conflicts_with = "other_ports")]
    only: Option<Part>,
    /// The numbers of sessions to compare with the floor
    #[arg(long, value_delimiter = ',', default_value = "8,32")]
    #[arg(value_parser = value_parser!(u16).range(1..=MAX_SESSIONS.into()))]
    sessions: Vec<u16>,
    /// The ways to run rejoin [default: all]
    #[arg(long, value_delimiter = ',')]
    variants: Vec<Variant>,
    /// Seconds of each measurement
    #[arg(long, default_value_t = 10, value_parser = value_parser!(u64).range(1..=600))]
    seconds: u64,
    /// An original game folder, for rejoin's maps
    #[arg(long, value_name = "DIR")]
    content: Option<PathBuf>,
    /// The map that rejoin plays capture the flag on
    #[arg(long, default_value = "CTF-Terminus")]
    map: String,
    /// Compare with the server that has one empty session on each of these ports of 127.0.0.1
    #[arg(long, value_name = "A-B", value_parser = ports, requires = "other_pids")]
    other_ports: Option<RangeInclusive<u16>>,
    /// That server's processes
    #[arg(long, value_name = "PID,..", value_delimiter = ',', requires = "other_ports")]
    other_pids: Vec<u32>,
    /// Reach that server by WebSocket instead of baboNet
    #[arg(long, requires = "other_ports")]
    other_websocket: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
enum Part {
    Floor,
    Scale,
    Timers,
}

fn ports(text: &str) -> Result<RangeInclusive<u16>, String> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    match (first.parse::<u16>(), last.parse()) {
        (Ok(first), Ok(last)) if first <= last && last - first < MAX_SESSIONS => Ok(first..=last),
        _ => Err(format!("expected a range of up to {MAX_SESSIONS} ports, such as 4000-4007")),
    }
}

impl Options {
    fn bench(&self) -> Result<Bench> {
        let mut recipe = Recipe::new(&self.rejoin);
        if let Some(content) = &self.content {
            let content = content.canonicalize().with_context(|| content.display().to_string())?;
            recipe.add_option("--content", content);
        }
        let variants = match &self.variants[..] {
            [] => Variant::value_variants().to_vec(),
            chosen => chosen.to_vec(),
        };
        let (map, time) = (self.map.clone(), Duration::from_secs(self.seconds));
        Ok(Bench { recipe, map, time, variants })
    }

    fn other(&self) -> Option<Contender> {
        let games = self.other_ports.clone()?.map(|port| (Ipv4Addr::LOCALHOST, port).into());
        let transport =
            if self.other_websocket { Transport::WebSocket } else { Transport::BaboNet };
        let usages = self.other_pids.iter().map(|&pid| Usage::of(pid));
        Some(Contender::other(games.collect(), transport, usages.collect()))
    }

    fn run(&self, bench: &Bench, part: Part) -> Result<()> {
        let beside_floor = |&games: &u16| bench.beside("Floor", Contender::floor(games.into())?);
        match part {
            Part::Floor => self.sessions.iter().try_for_each(beside_floor),
            Part::Scale => bench.scale(6),
            Part::Timers => bench.punctuality(64),
        }
    }
}

fn main() -> Result<()> {
    if std::env::args().nth(1).as_deref() == Some("floor") {
        return floor::serve();
    }
    let options = Options::parse();
    allow_open_files(2 * usize::from(MAX_SESSIONS) * PLAYERS as usize)?;
    println!("Load average: {}", load_average()?);
    let bench = options.bench()?;
    if let Some(other) = options.other() {
        return bench.beside("Other", other);
    }
    let parts = options.only.as_ref().map_or(Part::value_variants(), std::slice::from_ref);
    parts.iter().try_for_each(|&part| options.run(&bench, part))
}
