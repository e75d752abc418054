//! Keeps one server's games, lobby and admin API busy with people who come and go, and fails unless
//! its memory and its open files end flat. Linux only, and all on loopback.
//!
//! ```text
//! soak --rejoin target/release/rejoin
//! ```

mod visits;

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{scope, sleep};
use std::time::Duration;

use anyhow::{Result, anyhow, ensure};
use bench_rig::{Figures, KARTS, Node, Recipe, Usage, markdown};
use clap::{Parser, value_parser};
use game_bench::{Transport, open_games};

const SAMPLES: u32 = 240;
/// The first quarter fills caches and buffers, so the last is held against the second.
const MEMORY_TOLERANCE: f64 = 1.05;
/// Open files follow the number of players, who come at random.
const FILES_TOLERANCE: f64 = 1.25;
/// For abandoned relays and idle connections to time out.
const TIME_TO_EMPTY: Duration = Duration::from_secs(70);
/// The database opens further connections when it is busy, each with two files.
const DATABASE_FILES: u64 = 6;

/// Keeps one server busy, and fails unless its memory and its open files end flat.
#[derive(Debug, Parser)]
struct Options {
    /// The rejoin program, built for release
    #[arg(long, value_name = "FILE")]
    rejoin: PathBuf,
    /// How long to keep it busy
    #[arg(long, default_value_t = 20, value_parser = value_parser!(u64).range(1..=1440))]
    minutes: u64,
}

struct Sample {
    memory_kib: f64,
    heap_kib: f64,
    files: f64,
}

impl Sample {
    fn take(usage: Usage) -> Result<Self> {
        Ok(Self {
            memory_kib: usage.memory_kib()? as f64,
            heap_kib: usage.heap_kib()? as f64,
            files: usage.open_files()? as f64,
        })
    }

    /// A mean would follow how many samples happen to catch the 19 MiB of a password's hash.
    fn median(samples: &[Self]) -> Self {
        let of = |figure: fn(&Self) -> f64| {
            let mut values: Vec<_> = samples.iter().map(figure).collect();
            values.sort_by(f64::total_cmp);
            values[values.len() / 2]
        };
        Self {
            memory_kib: of(|it| it.memory_kib),
            heap_kib: of(|it| it.heap_kib),
            files: of(|it| it.files),
        }
    }
}

type Visit<'a> = (&'static str, &'a (dyn Fn(u32) -> Result<()> + Sync));

fn main() -> Result<()> {
    let options = Options::parse();
    let mut recipe = Recipe::new(&options.rejoin);
    recipe.add_file("--title", "title.toml", KARTS);
    let tls = Transport::tls_for(&mut recipe)?;
    let node = Node::start(&recipe)?;
    let games = open_games(&node, 6, &visits::short_game());
    let idle_files = node.usage().open_files()?;

    let visits: [Visit; 5] = [
        ("baboNet parties", &|_| visits::play(&games[..2], &Transport::BaboNet)),
        ("WebSocket parties", &|_| visits::play(&games[2..4], &Transport::WebSocket)),
        ("TLS parties", &|_| visits::play(&games[4..], &tls)),
        ("ranked matches in the lobby", &|round| visits::meet(&node, round)),
        ("rounds of the admin API", &|round| visits::administer(&node, round)),
    ];
    let samples = keep_busy(&visits, node.usage(), Duration::from_secs(60 * options.minutes))?;
    let quarters = samples.chunks(SAMPLES as usize / 4).map(Sample::median).collect::<Vec<_>>();
    let column = |(number, quarter): (u8, &Sample)| {
        let mut figures = Figures::default();
        figures.add("PSS, MiB", 1, quarter.memory_kib / 1024.0);
        figures.add("PSS without code, MiB", 1, quarter.heap_kib / 1024.0);
        figures.add("Open files", 0, quarter.files);
        (format!("Quarter {number}"), figures)
    };
    println!("\n{}", markdown(&(1..).zip(&quarters).map(column).collect::<Vec<_>>()));

    sleep(TIME_TO_EMPTY);
    let files = node.usage().open_files()?;
    println!("Open files: {idle_files} before anybody came, {files} after all had left");
    ensure!(node.errors().is_empty(), "the server logged errors: {:#?}", node.errors());
    let (second, last) = (&quarters[1], &quarters[3]);
    ensure!(last.memory_kib <= second.memory_kib * MEMORY_TOLERANCE, "memory has grown");
    ensure!(last.files <= second.files * FILES_TOLERANCE, "open files have grown");
    ensure!(files <= idle_files + DATABASE_FILES, "files were left open");
    Ok(())
}

/// Repeats each visit on a thread of its own, and samples the server meanwhile.
fn keep_busy(visits: &[Visit], usage: Usage, time: Duration) -> Result<Vec<Sample>> {
    let over = &AtomicBool::new(false);
    scope(|threads| {
        let repeat = |&(name, visit): &Visit| {
            let rounds = (0..).take_while(|_| !over.load(Ordering::Relaxed));
            let done = rounds.map(visit).collect::<Result<Vec<()>>>()?;
            println!("{} {name}", done.len());
            anyhow::Ok(())
        };
        let visitors: Vec<_> = visits.iter().map(|it| threads.spawn(move || repeat(it))).collect();
        let moments = (0..SAMPLES).take_while(|_| {
            sleep(time / SAMPLES);
            !visitors.iter().any(|visitor| visitor.is_finished())
        });
        let samples = moments.map(|_| Sample::take(usage)).collect();
        over.store(true, Ordering::Relaxed);
        let outcomes: Vec<_> = visitors.into_iter().map(|visitor| visitor.join()).collect();
        outcomes.into_iter().try_for_each(|it| it.map_err(|_| anyhow!("a request failed"))?)?;
        samples
    })
}
