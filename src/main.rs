//! The `rejoin` program: command line, configuration, start and stop. The rules live in the crates.
//!
//! ```text
//! rejoin serve --content ~/BaboViolent2 --script ctf.cfg
//! ```

mod banner;
mod content;
mod files;
mod logging;
mod options;
mod serve;
mod settings;
mod shutdown;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::options::Options;
use crate::settings::Settings;

/// Brings old multiplayer games back online.
#[derive(Debug, Parser)]
#[command(version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// Host Babo Violent 2 games and their game list
    #[command(after_help = "Flags beat REJOIN_* variables, which beat the configuration file.")]
    Serve(Options),
}

fn main() -> ExitCode {
    let Command::Serve(options) = Cli::parse().command;
    match run(options) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn run(options: Options) -> anyhow::Result<()> {
    let _flush_on_return = logging::start()?;
    let settings = Settings::load(options)?;
    let runtime = tokio::runtime::Runtime::new()?;
    let served = runtime.block_on(serve::run(settings));
    // A name look-up that hangs must not hold up the exit.
    runtime.shutdown_background();
    served
}
