//! Measures what the lobby's long polls cost, beside nginx's Nchan on the same work. Linux only.
//!
//! It starts both servers itself, on loopback, and cannot be aimed at anything else. A lost,
//! repeated or reordered message fails the run; a missed aim is only reported.
//!
//! ```text
//! lobby-bench --rejoin target/release/rejoin
//! ```

mod chat;
mod crowd;
mod nchan;
mod parked;
mod process;
mod rejoin;
mod server;
mod table;

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::{Parser, ValueEnum, value_parser};
use lobby_bench::usage::load_average;

use crate::nchan::Nchan;
use crate::rejoin::Rejoin;
use crate::server::{Audience, LOBBY_SIZE, Server};

/// Beyond the polls: speakers, listeners and logs.
const SPARE_FILES: usize = 1024;

/// Measures the lobby's long polls beside nginx's Nchan. Starts both servers itself, on loopback.
#[derive(Debug, Parser)]
struct Options {
    /// The rejoin program, built for release
    #[arg(long, value_name = "FILE")]
    rejoin: PathBuf,
    /// The nginx program
    #[arg(long, value_name = "FILE", default_value = "/usr/sbin/nginx")]
    nginx: PathBuf,
    /// nginx's Nchan module
    #[arg(long, value_name = "FILE", default_value = "/usr/lib/nginx/modules/ngx_nchan_module.so")]
    nchan: PathBuf,
    /// nginx's worker processes. One spares Nchan passing messages between them
    #[arg(long, default_value_t = 1, value_parser = value_parser!(u16).range(1..=64))]
    nginx_workers: u16,
    /// Run one part alone
    #[arg(long)]
    only: Option<Part>,
    /// Long polls to park and abandon
    #[arg(long, default_value_t = 10_000, value_parser = value_parser!(u16).range(1..=20_000))]
    polls: u16,
    /// Players who hear the chat, 80 to a lobby
    #[arg(long, default_value_t = 2000, value_parser = value_parser!(u16).range(1..=8000))]
    players: u16,
    /// Chat lines a second, over all lobbies
    // Any slower, and the speakers of 100 lobbies would idle long enough to be disconnected.
    #[arg(long, default_value_t = 100, value_parser = value_parser!(u32).range(50..=5000))]
    rate: u32,
    /// Seconds of chat for each server
    #[arg(long, default_value_t = 10, value_parser = value_parser!(u32).range(1..=120))]
    seconds: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
enum Part {
    Parked,
    Chat,
}

impl Options {
    fn includes(&self, part: Part) -> bool {
        self.only.is_none_or(|only| only == part)
    }

    /// Fresh servers, so that no part inherits another's heap.
    fn start(&self, audience: Audience) -> Result<[Box<dyn Server>; 2]> {
        let rejoin = Rejoin::start(&self.rejoin, audience).context("cannot start rejoin")?;
        let nchan = Nchan::start(&self.nginx, &self.nchan, self.nginx_workers, audience)
            .context("cannot start nginx")?;
        Ok([Box::new(rejoin), Box::new(nchan)])
    }
}

fn main() -> Result<()> {
    let options = Options::parse();
    println!("Load average: {}", load_average()?);

    if options.includes(Part::Parked) {
        let audience = Audience { players: options.polls.into() };
        allow_open_files(audience.connections())?;
        let [rejoin, nchan] = options.start(audience)?;
        let ours = parked::measure(&*rejoin, audience).context("rejoin")?;
        let theirs = parked::measure(&*nchan, audience).context("Nchan")?;
        println!("\n{} long polls, {LOBBY_SIZE} to a lobby", audience.players);
        parked::print(&[ours, theirs]);
    }

    if options.includes(Part::Chat) {
        let audience = Audience { players: options.players.into() };
        allow_open_files(2 * audience.connections())?;
        let Options { players, rate, seconds, .. } = options;
        let outcomes = chat::measure(&options.start(audience)?, audience, rate, seconds)?;
        println!("\nChat among {players} players, {rate} lines a second for {seconds} s");
        chat::print(&outcomes);
    }

    println!("\nLoad average: {}", load_average()?);
    Ok(())
}

/// The servers inherit the limit.
fn allow_open_files(connections: usize) -> Result<()> {
    let wanted = (connections + SPARE_FILES) as u64;
    let allowed = rlimit::increase_nofile_limit(wanted)?;
    ensure!(allowed >= wanted, "this takes {wanted} open files, and the system allows {allowed}");
    Ok(())
}
