//! Measures the pages of results on a server with 1,000 matches, beside one with 100,000. Linux only.
//!
//! It starts both servers itself, on loopback. A page that lacks its rows fails the run.
//!
//! ```text
//! ladder-bench --rejoin target/release/rejoin
//! ```

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use bench_rig::{Caller, Figures, GLANCE, Node, Recipe, load_average, markdown};
use clap::Parser;
use serde_json::json;

const SHORT_HISTORY: u32 = 1000;
/// The ladder grows with the history, so that each player has 30 matches in both.
const MATCHES_PER_PROFILE: u32 = 5;
const TURNS: u32 = 10;
const REQUESTS_A_TURN: u32 = 30;

/// Each page's name and path, a link that each of its rows has, and how many rows it has.
const PAGES: [(&str, &str, &str, usize); 4] = [
    ("A ladder page", "/ladder/ctf", "players/", 50),
    ("A player's page", "/players/100", "matches/", 25),
    ("A page of matches", "/matches?before=500", "matches/", 25),
    ("A match's page", "/matches/500", "players/", 6),
];

/// Measures the pages of results. Starts every server itself, on loopback.
#[derive(Debug, Parser)]
struct Options {
    /// The rejoin program
    #[arg(long, value_name = "FILE")]
    rejoin: PathBuf,
    /// How many matches the long history has
    #[arg(long, default_value_t = 100_000, value_parser = clap::value_parser!(u32).range(1000..))]
    matches: u32,
}

/// A server on SQLite with a history.
struct Community {
    node: Node,
    replay: Duration,
    /// The CPU time spent on each of [`PAGES`].
    cpu: [Duration; PAGES.len()],
}

impl Community {
    fn start(program: &Path, matches: u32) -> Result<Self> {
        let node = Node::start(&Recipe::new(program))?;
        fill(&node.data().join("rejoin.db"), matches)?;
        let began = Instant::now();
        node.owner().ok("PATCH", "/matches/1", json!({"is_void": true}));
        while Caller::new(node.http).page("/ladder/ctf").contains("about to change") {
            ensure!(node.errors().is_empty(), "{:?}", node.errors());
            std::thread::sleep(GLANCE);
        }
        Ok(Self { node, replay: began.elapsed(), cpu: Default::default() })
    }

    fn take_turn(&mut self) -> Result<()> {
        let (visitor, usage) = (Caller::new(self.node.http), self.node.usage());
        for ((_, path, link, rows), cpu) in PAGES.into_iter().zip(&mut self.cpu) {
            let began = usage.cpu()?;
            for _ in 0..REQUESTS_A_TURN {
                ensure!(visitor.page(path).matches(link).count() == rows, "{path} is not whole");
            }
            *cpu += usage.cpu()? - began;
        }
        Ok(())
    }

    fn figures(self) -> Figures {
        let mut figures = Figures::default();
        for ((name, ..), cpu) in PAGES.into_iter().zip(self.cpu) {
            let each = cpu.as_secs_f64() * 1000.0 / f64::from(TURNS * REQUESTS_A_TURN);
            figures.add(format!("{name}: CPU, ms"), 2, each);
        }
        figures.add("Rating every match again, s", 1, self.replay.as_secs_f64());
        figures
    }
}

/// Writes the matches straight to the database, since playing them would take two years.
fn fill(database: &Path, matches: u32) -> Result<()> {
    let sql = include_str!("history.sql")
        .replace("MATCHES", &matches.to_string())
        .replace("PLAYERS", &(matches / MATCHES_PER_PROFILE).to_string());
    let sql = format!("PRAGMA busy_timeout = 5000; {sql} PRAGMA wal_checkpoint(TRUNCATE);");
    let output = Command::new("sqlite3").arg(database).arg(sql).output();
    let output = output.context("cannot run sqlite3")?;
    ensure!(output.status.success(), "sqlite3: {}", String::from_utf8_lossy(&output.stderr));
    Ok(())
}

fn main() -> Result<()> {
    let Options { rejoin, matches } = Options::parse();
    let mut short = Community::start(&rejoin, SHORT_HISTORY)?;
    let mut long = Community::start(&rejoin, matches)?;
    // The servers take turns, so that whatever else the machine does hits both alike.
    for _ in 0..TURNS {
        short.take_turn()?;
        long.take_turn()?;
    }
    let column = |count, it: Community| (format!("{count} matches"), it.figures());
    println!("{}", markdown(&[column(SHORT_HISTORY, short), column(matches, long)]));
    println!("Load average: {}", load_average()?);
    Ok(())
}
