//! The `rejoin` program: command line, configuration, start and stop. The rules live in the crates.
//!
//! ```text
//! rejoin serve --content ~/BaboViolent2 --script ctf.cfg
//! ```

mod backup;
mod banner;
mod bv2;

mod config_command;
mod config_file;
mod console;
mod limits;
mod lobby;
mod logging;
mod mesh;
mod migrate;
mod node;
mod options;
mod ports;
mod serve;
mod settings;
mod shutdown;
mod stored;
mod typed;
mod variables;
mod web_module;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::options::Options;
use crate::settings::Settings;
use crate::stored::Place;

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
    /// Simulator pods, peer to peer: a reference pod and the console
    #[command(subcommand)]
    Mesh(mesh::Tool),
    /// Print a commented configuration file, or check one
    Config(config_command::Args),
    /// Save the SQLite database, uploaded maps and demos to one file, even while the server runs
    Backup {
        #[command(flatten)]
        args: backup::BackupArgs,
        #[command(flatten)]
        place: Place,
    },
    /// Put a backup in place, while the server is stopped
    Restore {
        #[command(flatten)]
        args: backup::RestoreArgs,
        #[command(flatten)]
        place: Place,
    },
    /// Move the SQLite database to PostgreSQL, while the server is stopped
    Migrate(migrate::Args),
    /// Print a one-time link at which an admin account's password can be chosen anew
    ResetPassword {
        /// The account's name
        name: String,
        #[command(flatten)]
        place: Place,
    },
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
}

fn main() -> ExitCode {
    match variables::parse().and_then(|Cli { command }| run(command)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            // `eprintln!` would panic on a terminal that has been closed.
            let _ = writeln!(io::stderr(), "error: {}", explain(&error));
            ExitCode::FAILURE
        }
    }
}

/// The error and its causes, with the remedy if the system has refused a file.
fn explain(error: &anyhow::Error) -> String {
    let causes = error.chain().map(|cause| {
        cause.downcast_ref().map_or_else(|| cause.to_string(), store::Error::with_remedy)
    });
    causes.collect::<Vec<_>>().join(": ")
}

fn run(command: Command) -> anyhow::Result<()> {
    match command {
        Command::Serve(options) => {
            let settings = Settings::load(*options)?;
            let _flush_on_return = logging::start(settings.log_format)?;
            block_on(serve::run(settings))
        }
        Command::Bv2(tool) => tool.run(),
        Command::Mesh(tool) => tool.run(),
        Command::Config(args) => config_command::run(args),
        Command::Backup { args, place } => {
            let settings = place.settings()?;
            block_on(backup::back_up(args, &settings.data, settings.database.as_deref()))
        }
        Command::Restore { args, place } => {
            let settings = place.settings()?;
            block_on(backup::restore(args, &settings.data, settings.database.as_deref()))
        }
        Command::Migrate(args) => block_on(migrate::run(args)),
        Command::ResetPassword { name, place } => {
            block_on(stored::reset_password(&name, place.settings()?))
        }
        Command::Completions { shell } => {
            // Straight to standard output, it would panic on a closed pipe.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "rejoin", &mut script);
            Ok(io::stdout().write_all(&script)?)
        }
    }
}

fn block_on(work: impl Future<Output = anyhow::Result<()>>) -> anyhow::Result<()> {
    let runtime = tokio::runtime::Runtime::new()?;
    let outcome = runtime.block_on(work);
    // A name look-up that hangs must not hold up the exit.
    runtime.shutdown_background();
    outcome
}
