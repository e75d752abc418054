//! Measures the lobby service on SQLite, on one node with PostgreSQL and on three. Linux only.
//!
//! It starts the database and the nodes itself, on loopback, and cannot be aimed at anything else.
//! A refusal, or a lost, repeated or reordered line fails the run.
//!
//! ```text
//! cluster-bench --rejoin target/release/rejoin
//! ```

mod chat;
mod link;
mod load;
mod parked;
mod player;
mod writes;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use bench_rig::{Audience, Figures, LOBBY_SIZE, Recipe, allow_open_files, load_average, markdown};
use clap::{Parser, ValueEnum, value_parser};
use cluster_bench::{Cluster, Fsync, Postgres};
use tokio::runtime::Builder;

/// Each has a name, whether it has PostgreSQL, and its nodes.
const SET_UPS: [(&str, bool, usize); 3] =
    [("SQLite", false, 1), ("One node", true, 1), ("Three nodes", true, 3)];

/// Measures the lobby service on SQLite, on one node with PostgreSQL and on three. Starts them
/// itself, on loopback.
#[derive(Debug, Parser)]
struct Options {
    /// The rejoin program, built for release
    #[arg(long, value_name = "FILE")]
    rejoin: PathBuf,
    /// Run one part alone
    #[arg(long)]
    only: Option<Part>,
    /// Measure three nodes this many times, in place of the three set-ups
    #[arg(long, value_parser = value_parser!(u8).range(1..=20))]
    repeat: Option<u8>,
    /// Players who hear the chat, 80 to a lobby
    #[arg(long, default_value_t = 2000, value_parser = value_parser!(u16).range(1..=8000))]
    players: u16,
    /// Chat lines a second, over all lobbies
    // Any slower, and the speakers of 100 lobbies would idle long enough to be disconnected.
    #[arg(long, default_value_t = 100, value_parser = value_parser!(u32).range(20..=5000))]
    rate: u32,
    /// Players who do nothing but poll
    #[arg(long, default_value_t = 5000, value_parser = value_parser!(u16).range(1..=18_000))]
    parked: u16,
    /// Players who each write as fast as they are answered
    #[arg(long, default_value_t = 64, value_parser = value_parser!(u16).range(1..=1000))]
    writers: u16,
    /// Seconds of each measurement, after its warm-up [default: chat 10, parked 25, writes 6]
    // A writer does not poll, so its session lasts for 60 s.
    #[arg(long, value_parser = value_parser!(u64).range(1..=50))]
    seconds: Option<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
enum Part {
    Chat,
    Unheard,
    Parked,
    Writes,
}

impl Options {
    fn audience(&self, part: Part) -> Audience {
        let (players, lobby_size) = match part {
            Part::Chat | Part::Unheard => (self.players, LOBBY_SIZE),
            Part::Parked => (self.parked, LOBBY_SIZE),
            Part::Writes => (self.writers, 1),
        };
        Audience { players: players.into(), lobby_size }
    }

    fn seconds(&self, part: Part) -> u64 {
        self.seconds.unwrap_or(match part {
            Part::Chat | Part::Unheard => 10,
            // One whole round of polls.
            Part::Parked => 25,
            Part::Writes => 6,
        })
    }

    fn heading(&self, part: Part) -> String {
        let Self { players, rate, parked, writers, .. } = self;
        match part {
            Part::Chat => format!("Chat among {players} players, {rate} lines a second"),
            Part::Unheard => "The same chat, with everybody on the first node".into(),
            Part::Parked => format!("{parked} idle players, who all use the first node"),
            Part::Writes => format!("{writers} writers, each alone in a lobby, chatting flat out"),
        }
    }

    /// On fresh servers, so that no part inherits another's heap or tables.
    fn measure(&self, part: Part, has_postgres: bool, nodes: usize) -> Result<Figures> {
        let (audience, time) = (self.audience(part), Duration::from_secs(self.seconds(part)));
        allow_open_files(audience.connections())?;
        let mut recipe = Recipe::new(&self.rejoin);
        recipe.add_file("--title", "title.toml", audience.title());
        let postgres = has_postgres.then(|| Postgres::create(Fsync::On)).transpose()?;
        let cluster = Cluster::start(recipe, postgres, nodes)?;
        // The players share one thread, and this one is free to block on readings.
        let runtime = Builder::new_multi_thread().worker_threads(1).enable_all().build()?;
        runtime.block_on(async {
            match part {
                Part::Chat => chat::measure(&cluster, nodes, audience, self.rate, time).await,
                Part::Unheard => chat::measure(&cluster, 1, audience, self.rate, time).await,
                Part::Parked => parked::measure(&cluster, audience, time).await,
                Part::Writes => writes::measure(&cluster, audience, time).await,
            }
        })
    }
}

fn main() -> Result<()> {
    let options = Options::parse();
    println!("Load average: {}. 100% of CPU is one core.", load_average()?);
    for &part in options.only.as_ref().map_or(Part::value_variants(), std::slice::from_ref) {
        let measure = |(name, has_postgres, nodes)| {
            Ok((name, options.measure(part, has_postgres, nodes).context(name)?))
        };
        let set_ups = options.repeat.map_or(SET_UPS.into(), |runs| vec![SET_UPS[2]; runs.into()]);
        let columns = set_ups.into_iter().map(measure).collect::<Result<Vec<_>>>()?;
        println!("\n{}, for {} s\n", options.heading(part), options.seconds(part));
        print!("{}", markdown(&columns));
    }
    println!("\nLoad average: {}", load_average()?);
    Ok(())
}
