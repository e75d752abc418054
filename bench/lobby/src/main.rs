//! Measures what the lobby's long polls cost, beside nginx's Nchan on the same work, and what ten
//! times the players or the scores cost. Linux only.
//!
//! It starts both servers itself, on loopback, and cannot be aimed at anything else. A lost,
//! repeated or reordered message fails the run; a missed aim is only reported.
//!
//! ```text
//! lobby-bench --rejoin target/release/rejoin
//! ```

mod chat;
mod nchan;
mod parked;
mod pollers;
mod rejoin;
mod scores;
mod server;

use std::path::PathBuf;

use anyhow::{Context, Result};
use bench_rig::{Audience, Figures, Node, allow_open_files, load_average, markdown};
use clap::{Parser, ValueEnum, value_parser};

use crate::chat::Chat;
use crate::nchan::Nchan;
use crate::scores::Archive;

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
    // At a lower rate, the speakers of 100 lobbies would idle long enough to be disconnected.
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
    TenfoldPlayers,
    TenfoldScores,
}

impl Options {
    /// Starts fresh servers, so that no part inherits another's heap.
    fn start(&self, audience: Audience) -> Result<(Nchan, Node)> {
        allow_open_files(audience.connections())?;
        let nchan = Nchan::start(&self.nginx, &self.nchan, self.nginx_workers, audience)?;
        Ok((nchan, rejoin::start(&self.rejoin, audience)?))
    }

    fn parked(&self) -> Result<()> {
        let audience = Audience::of(self.polls.into());
        let (nchan, rejoin) = self.start(audience)?;
        let figures = [parked::measure(&nchan, audience)?, parked::measure(&rejoin, audience)?];
        print(&format!("{} long polls", self.polls), ["Nchan", "rejoin"], figures);
        Ok(())
    }

    fn chat(&self) -> Result<()> {
        let &Self { players, rate, seconds, .. } = self;
        let audience = Audience::of(players.into());
        allow_open_files(2 * audience.connections())?;
        let (nchan, rejoin) = self.start(audience)?;
        let chats = [Chat::new(&nchan, audience, rate)?, Chat::new(&rejoin, audience, rate)?];
        let heading = format!("Chat among {players} players, {rate} lines a second");
        print(&heading, ["Nchan", "rejoin"], chat::measure(chats, seconds)?);
        Ok(())
    }

    /// Each player hears as much on both servers.
    fn tenfold_players(&self) -> Result<()> {
        let [few, many] = [800, 8000].map(Audience::of);
        allow_open_files(few.connections() + many.connections())?;
        let start = |audience| rejoin::start(&self.rejoin, audience);
        let parked = [parked::measure(&start(few)?, few)?, parked::measure(&start(many)?, many)?];
        let (small, large) = (start(few)?, start(many)?);
        let chats = [Chat::new(&small, few, 20)?, Chat::new(&large, many, 200)?];
        let ([a, b], [c, d]) = (parked, chat::measure(chats, self.seconds)?);
        print("Ten times the players", ["800", "8,000"], [a.and(c), b.and(d)]);
        Ok(())
    }

    fn tenfold_scores(&self) -> Result<()> {
        let start = |scores| Archive::start(&self.rejoin, scores);
        let figures = scores::measure([start(100_000)?, start(1_000_000)?])?;
        print("Ten times the stored scores", ["100,000", "1,000,000"], figures);
        Ok(())
    }
}

fn print(heading: &str, names: [&str; 2], figures: [Figures; 2]) {
    println!("\n{heading}\n\n{}", markdown(&names.into_iter().zip(figures).collect::<Vec<_>>()));
}

fn main() -> Result<()> {
    let options = Options::parse();
    println!("Load average: {}", load_average()?);
    for part in options.only.as_ref().map_or(Part::value_variants(), std::slice::from_ref) {
        let done = match part {
            Part::Parked => options.parked(),
            Part::Chat => options.chat(),
            Part::TenfoldPlayers => options.tenfold_players(),
            Part::TenfoldScores => options.tenfold_scores(),
        };
        done.with_context(|| format!("{part:?}"))?;
    }
    Ok(())
}
