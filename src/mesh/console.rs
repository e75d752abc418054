//! `rejoin mesh console`

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, ensure};
use rejoin_mesh::console::{Config, Event};
use rejoin_mesh::driver::SocketConsole;
use rejoin_mesh::wire::Phase;
use rejoin_mesh::{Egg, Ports};

use super::{Interrupt, PortArgs, progress, say};

const PROGRESS_EVERY: Duration = Duration::from_secs(1);
const POLL: Duration = Duration::from_millis(100);

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The file that describes the mission and lists its pods
    egg: PathBuf,
    /// End with one line of JSON in place of the table of links
    #[arg(long)]
    json: bool,
    /// Only read the egg, and print what it says
    #[arg(long, conflicts_with = "json")]
    check: bool,
    /// How long to wait for every pod to answer, and again for the mesh to form
    #[arg(long, value_name = "SECONDS", default_value_t = Config::default().connect_wait.as_secs(), value_parser = seconds())]
    connect_wait: u64,
    /// How long to wait for every pod to load the map
    #[arg(long, value_name = "SECONDS", default_value_t = Config::default().load_wait.as_secs(), value_parser = seconds())]
    load_wait: u64,
    #[command(flatten)]
    ports: PortArgs,
}

fn seconds() -> clap::builder::RangedU64ValueParser {
    clap::value_parser!(u64).range(1..=86_400)
}

pub fn run(args: &Args, interrupt: &Interrupt) -> anyhow::Result<()> {
    let egg = read_egg(&args.egg).with_context(|| format!("cannot use {}", args.egg.display()))?;
    say(progress::mission(&egg));
    if args.check {
        return Ok(());
    }
    let mut console = SocketConsole::open(Config {
        ports: Ports { console: args.ports.console_port, ..Ports::default() },
        connect_wait: Duration::from_secs(args.connect_wait),
        load_wait: Duration::from_secs(args.load_wait),
    })?;
    console.start(egg.clone())?;

    let mut last_progress = Instant::now();
    loop {
        match console.wait(POLL) {
            Some(Event::Phase(Phase::Ended)) => break,
            Some(Event::Phase(phase)) => say(progress::phase(phase)),
            Some(Event::Problem(problem)) => say(format_args!("problem: {problem}")),
            Some(Event::Packet(_)) | None => {}
        }
        if interrupt.has_come() {
            console.stop("the console was interrupted");
        }
        if last_progress.elapsed() >= PROGRESS_EVERY {
            last_progress = Instant::now();
            say(progress::now(&console));
        }
    }

    let report = console.report();
    say(if args.json { progress::json(&report) } else { progress::summary(&egg, &report) });
    ensure!(report.problems.is_empty(), "{}", progress::first_few(&report.problems));
    Ok(())
}

fn read_egg(path: &Path) -> anyhow::Result<Egg> {
    let mut bytes = Vec::new();
    File::open(path)?.take(Egg::MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(Egg::parse(&bytes)?)
}
