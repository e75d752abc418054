//! Measures what GameSpy's players cost on presence and chat, beside ngIRCd and InspIRCd. Linux only.
//!
//! It starts every server itself, on loopback. A line that is lost or repeated fails the run.
//!
//! ```text
//! chat-bench --rejoin target/release/rejoin
//! ```

mod rivals;
mod rooms;

use std::path::{Path, PathBuf};

use anyhow::Result;
use bench_rig::{Audience, Figures, Node, Recipe, Usage, allow_open_files, load_average, markdown};
use clap::Parser;
use gamespy_client::{Account, Chat, KEY, Presence};

use crate::rivals::Rival;
use crate::rooms::Rooms;

/// Measures presence and chat. Starts every server itself, on loopback.
#[derive(Debug, Parser)]
struct Options {
    /// The rejoin program, built for release
    #[arg(long, value_name = "FILE")]
    rejoin: PathBuf,
    /// How many players there are, in rooms of 80
    #[arg(long, default_value_t = 9000)]
    players: usize,
    /// The lines a second in all rooms together; repeatable
    #[arg(long, default_values_t = [50, 400])]
    rate: Vec<u32>,
    /// How long each server chats at each rate
    #[arg(long, default_value_t = 15)]
    seconds: u32,
    /// The servers to measure beside rejoin
    #[arg(long, value_enum, num_args = 0.., default_values = ["ngircd", "inspircd"])]
    rivals: Vec<Rival>,
}

fn main() -> Result<()> {
    let options = Options::parse();
    allow_open_files(2 * options.players)?;
    println!("The load is {}. {} players sit in rooms of 80.\n", load_average()?, options.players);
    let mut columns = Vec::new();
    // The servers take turns, since one process may not hold all their connections at once.
    for rival in &options.rivals {
        let server = rival.start()?;
        let connect = |_| Ok((server.connect()?, None));
        columns.push((format!("{rival:?}"), measure(&options, server.process.usage(), connect)?));
    }
    columns.push(("rejoin".into(), measure_rejoin(&options, &options.rejoin)?));
    println!("{}", markdown(&columns));
    Ok(())
}

/// Each player has a profile and a status, and chats under the cipher.
fn measure_rejoin(options: &Options, program: &Path) -> Result<Figures> {
    let mut recipe = Recipe::new(program);
    recipe.add_option("--gamespy", "true");
    let (node, mut sessions) = (Node::start(&recipe)?, Vec::new());
    measure(options, node.usage(), |player| {
        let mut presence =
            Presence::register(node.address, &Account::of(&format!("player{player}")))?;
        presence.exchange(r"\status\4\statstring\Chatting\locstring\West Coast 1")?;
        let profile = presence.profile;
        sessions.push(presence);
        Ok((Chat::encrypted(node.address, ("gmtest", KEY))?, Some(profile)))
    })
}

fn measure(
    options: &Options,
    usage: Usage,
    connect: impl FnMut(usize) -> Result<(Chat, Option<u32>)>,
) -> Result<Figures> {
    let (empty_kib, mut figures) = (usage.memory_kib()?, Figures::default());
    let mut rooms = Rooms::fill(Audience::of(options.players), connect)?;
    for &rate in &options.rate {
        let before = usage.cpu()?;
        let latencies = rooms.chat(rate, options.seconds)?;
        let (cpu_us, lines) = ((usage.cpu()? - before).as_secs_f64() * 1e6, rate * options.seconds);
        figures.add(
            format!("At {rate} lines a second: CPU a line, µs"),
            0,
            cpu_us / f64::from(lines),
        );
        figures.add_latency(&format!("At {rate}: latency"), latencies)?;
    }
    let grown_kib = usage.memory_kib()?.saturating_sub(empty_kib);
    figures.add("Memory for each player, KiB", 1, grown_kib as f64 / options.players as f64);
    Ok(figures)
}
