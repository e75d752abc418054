//! Keeps a lone server and a cluster busy with people who come and go, in the games, the lobby, GameSpy's
//! services and the admin API. The cluster loses nodes and its database meanwhile. The run fails unless
//! memory and open files end flat. Linux only, and all on loopback.
//!
//! ```text
//! soak --rejoin target/release/rejoin
//! ```

mod samples;
mod troubles;
mod venue;
mod visits;

use std::path::PathBuf;
use std::thread::{scope, sleep};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use bench_rig::{KARTS, Recipe};
use clap::{Parser, value_parser};
use cluster_bench::{Cluster, Fsync, Postgres};
use game_bench::{Transport, open_games};

use crate::samples::Quarters;
use crate::venue::{Blame, Venue};

/// For abandoned relays and idle connections to time out.
const TIME_TO_EMPTY: Duration = Duration::from_secs(70);
/// A node opens further connections to its database when it is busy.
const DATABASE_FILES: u64 = 6;

/// Keeps a lone server and a troubled cluster busy, and fails unless memory and open files end flat.
#[derive(Debug, Parser)]
struct Options {
    /// The rejoin program, built for release
    #[arg(long, value_name = "FILE")]
    rejoin: PathBuf,
    /// How long to keep them busy
    #[arg(long, default_value_t = 60, value_parser = value_parser!(u64).range(1..=1440))]
    minutes: u64,
}

fn main() -> Result<()> {
    let options = Options::parse();
    let mut recipe = Recipe::new(&options.rejoin);
    recipe.add_file("--title", "title.toml", KARTS);
    recipe.add_option("--gamespy", "true");
    let tls = Transport::tls_for(&mut recipe)?;
    let lone = Cluster::start(recipe.clone(), None, 1)?;
    let three = Cluster::start(recipe, Some(Postgres::create(Fsync::On)?), 3)?;
    let time = Duration::from_secs(60 * options.minutes);
    scope(|threads| {
        let soaks = [("A lone server", lone), ("A cluster", three)].map(|(name, cluster)| {
            let tls = &tls;
            // The other half may have most of its hour to go.
            let report = move |error: &_| eprintln!("{name} has failed: {error:#}");
            threads.spawn(move || soak(name, cluster, tls, time).inspect_err(report).is_ok())
        });
        let passed = soaks.map(|soak| soak.join().expect("a soak has panicked"));
        ensure!(passed == [true; 2], "the soak has failed, as is printed above");
        Ok(())
    })
}

/// The first node has the games. It is never killed, and it is the one that is measured.
fn soak(name: &str, mut cluster: Cluster, tls: &Transport, time: Duration) -> Result<()> {
    let games = open_games(&cluster.nodes[0], 6, &visits::short_game());
    let (venue, usage) = (Venue::new(&cluster), cluster.nodes[0].usage());
    visits::make_profiles(&venue.entrance(0))?;
    let (idle_files, end) = (usage.open_files()?, Instant::now() + time);

    let (samples, troubles, counts) = scope(|threads| {
        let venue = &venue;
        let play = |games, transport| {
            threads.spawn(move || {
                venue.repeat(end, Blame::Always, |_, _| visits::play(games, transport))
            })
        };
        let call = |visit| threads.spawn(move || venue.repeat(end, Blame::WhenCalm, visit));
        let visitors = [
            ("baboNet parties", play(&games[..2], &Transport::BaboNet)),
            ("WebSocket parties", play(&games[2..4], &Transport::WebSocket)),
            ("TLS parties", play(&games[4..], tls)),
            ("Ranked matches in the lobby", call(visits::meet as visits::Visit)),
            ("Evenings on GameSpy", call(visits::use_gamespy)),
            ("Rounds of the admin API", call(visits::administer)),
        ];
        let troubles = threads
            .spawn(|| troubles::cause(&mut cluster, venue, end).inspect_err(|_| venue.fail()));
        let samples = Quarters::take(usage, time, || venue.has_failed());
        let counts = visitors.map(|(what, it)| (what, it.join().expect("a visitor has panicked")));
        (samples, troubles.join().expect("a trouble has panicked"), counts)
    });
    let (troubles, excused) = troubles?;
    let mut report = format!("\n{name}\n\n{troubles}\n");
    for (what, count) in counts {
        report += &format!("{what}: {}\n", count.context(what)?);
    }
    let samples = samples?;
    sleep(TIME_TO_EMPTY);
    let files = usage.open_files()?;
    println!(
        "{report}Open files: {idle_files} before anybody came, {files} after all had left\n\n{samples}"
    );

    troubles::check_logs(&cluster, &excused)?;
    ensure!(files <= idle_files + DATABASE_FILES, "files were left open");
    samples.check_flat()
}
