//! The `rejoin` program: command line, configuration, start and stop. The rules live in the crates.
//!
//! ```text
//! rejoin serve --content ~/BaboViolent2 --script ctf.cfg
//! ```

mod banner;
mod bv2;
mod console;
mod logging;
mod options;
mod serve;
mod settings;
mod shutdown;

use std::process::ExitCode;

use clap::{Parser, Subcommand};
use control::{content, files};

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
    Serve(Box<Options>),
    /// Tools for Babo Violent 2: bots, maps and demos
    #[command(subcommand)]
    Bv2(bv2::Tool),
}

fn main() -> ExitCode {
    let outcome = match Cli::parse().command {
        Command::Serve(options) => serve(*options),
        Command::Bv2(tool) => tool.run(),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn serve(options: Options) -> anyhow::Result<()> {
    let _flush_on_return = logging::start()?;
    block_on(serve::run(Settings::load(options)?))
}

fn block_on(work: impl Future<Output = anyhow::Result<()>>) -> anyhow::Result<()> {
    let runtime = tokio::runtime::Runtime::new()?;
    let outcome = runtime.block_on(work);
    // A name look-up that hangs must not hold up the exit.
    runtime.shutdown_background();
    outcome
}
