//! `rejoin mesh`: a reference pod, and the console that leads pods through a mission.

mod console;
mod pod;
mod progress;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use rejoin_mesh::Ports;

use crate::shutdown::Signals;

#[derive(Debug, clap::Subcommand)]
pub enum Tool {
    /// Run a reference pod, which exchanges numbered state with its peers and checks theirs
    #[command(after_help = "Example:\n  rejoin mesh pod --address 127.0.0.2")]
    Pod(pod::Args),
    /// Run one mission on the pods that an egg lists
    #[command(after_help = "Example:\n  rejoin mesh console two-pods.egg")]
    Console(console::Args),
}

#[derive(Debug, clap::Args)]
struct PortArgs {
    /// The port on which pods listen for the console; the same on all of them
    #[arg(long, value_name = "PORT", default_value_t = Ports::default().console, value_parser = port())]
    console_port: u16,
}

fn port() -> clap::builder::RangedI64ValueParser<u16> {
    clap::value_parser!(u16).range(1..)
}

impl Tool {
    pub fn run(self) -> anyhow::Result<()> {
        let interrupt = Interrupt::listen()?;
        match self {
            Self::Pod(args) => pod::run(&args, &interrupt),
            Self::Console(args) => console::run(&args, &interrupt),
        }
    }
}

/// Whether Ctrl-C or SIGTERM has come. A second one ends the process at once.
struct Interrupt(Arc<AtomicBool>);

impl Interrupt {
    fn listen() -> std::io::Result<Self> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_io().build()?;
        let mut signals = runtime.block_on(async { Signals::listen() })?;
        let flag = Arc::new(AtomicBool::new(false));
        let interrupt = Self(Arc::clone(&flag));
        std::thread::spawn(move || {
            runtime.block_on(signals.next());
            flag.store(true, Ordering::Relaxed);
            runtime.block_on(signals.next());
            std::process::exit(1);
        });
        Ok(interrupt)
    }

    fn has_come(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// A closed pipe must not take a pod out of its mission, as `println!` would.
fn say(line: impl std::fmt::Display) {
    use std::io::Write;

    let _ = writeln!(std::io::stdout(), "{line}");
}
