//! The `rejoin` program reads and checks the configuration, joins the crates, and starts and stops them.
//!
//! ```text
//! rejoin serve --content ~/BaboViolent2 --script ctf.cfg
//! ```

mod backup;
mod banner;
mod bv2;

mod community;
mod config_command;
mod config_file;
mod console;
mod farewell;
mod gamespy;
mod limits;
mod lobby;
mod logging;
#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod memory;
mod mesh;
mod migrate;
mod news;
mod node;
mod options;
mod ports;
mod reload;
mod running;
mod serve;
mod settings;
mod shutdown;
mod stored;
mod troubles;
mod typed;
mod variables;
mod web_module;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::options::Options;
use crate::reload::Reloader;
use crate::settings::Settings;
use crate::stored::Place;

/// Brings old multiplayer games back online.
#[derive(Debug, Parser)]
#[command(version, after_help = "Example:\n  rejoin serve")]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// Run the server: Babo Violent 2 games, the game list, the lobby and the admin page
    #[command(after_help = "Flags beat REJOIN_* variables, which beat the configuration file.\n\n\
        Example:\n  rejoin serve --script friday.cfg --public-address play.example.org")]
    Serve(Box<Options>),
    /// Tools for Babo Violent 2: bots, maps and demos
    #[command(subcommand, after_help = "Example:\n  rejoin bv2 bots 127.0.0.1")]
    Bv2(bv2::Tool),
    /// Tools for GameSpy games: the lines for a player's hosts file
    #[command(subcommand, after_help = "Example:\n  rejoin gamespy hosts battlefield2")]
    Gamespy(gamespy::Tool),
    /// Tools for simulator pods: a reference pod, and the console that starts a mission
    #[command(subcommand, after_help = "Example:\n  rejoin mesh pod --address 127.0.0.2")]
    Mesh(mesh::Tool),
    /// Print a commented configuration file, or check one
    #[command(after_help = "Example:\n  rejoin config rejoin.toml")]
    Config(config_command::Args),
    /// Save the SQLite database, demos, configuration and scripts to one file, even while the server runs
    #[command(after_help = "Example:\n  rejoin backup friday.tar.gz --data /var/lib/rejoin")]
    Backup {
        #[command(flatten)]
        args: backup::BackupArgs,
        #[command(flatten)]
        place: Place,
    },
    /// Put a backup in place, while the server is stopped
    #[command(after_help = "Example:\n  rejoin restore friday.tar.gz --data /var/lib/rejoin")]
    Restore {
        #[command(flatten)]
        args: backup::RestoreArgs,
        #[command(flatten)]
        place: Place,
    },
    /// Move the SQLite database to PostgreSQL, while the server is stopped
    #[command(after_help = "Example:\n  rejoin migrate --database postgres://localhost/rejoin")]
    Migrate(migrate::Args),
    /// Print a one-time link at which an operator can choose a new password
    #[command(after_help = "Example:\n  rejoin reset-password Ada --data /var/lib/rejoin")]
    ResetPassword {
        /// The account's name
        name: String,
        #[command(flatten)]
        place: Place,
    },
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  rejoin completions bash")]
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
            #[cfg(all(target_os = "linux", target_env = "gnu"))]
            memory::limit_heaps();
            let settings = Settings::load(Options::clone(&options))?;
            let (_flush_on_return, verbosity) =
                logging::start(settings.log_format, settings.log_level)?;
            let reloader = Reloader::new(*options, &settings, verbosity)?;
            block_on(serve::run(settings, reloader))
        }
        Command::Bv2(tool) => tool.run(),
        Command::Gamespy(tool) => tool.run(),
        Command::Mesh(tool) => tool.run(),
        Command::Config(args) => config_command::run(args),
        Command::Backup { args, place } => block_on(backup::back_up(args, place.settings()?)),
        Command::Restore { args, place } => block_on(backup::restore(args, place.settings()?)),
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

#[cfg(test)]
mod tests {
    use super::*;

    /// Checks the example of `command`, which is typed as `name`, and those of its subcommands.
    fn check_examples(command: &clap::Command, name: &str) {
        let help = command.get_after_help().map(ToString::to_string).unwrap_or_default();
        let Some((_, example)) = help.split_once("Example:\n  ") else {
            panic!("`{name} --help` shows no example");
        };
        assert!(example.starts_with(name), "`{example}` is no example of `{name}`");
        if let Err(error) = Cli::try_parse_from(example.split(' ')) {
            panic!("`{example}` does not parse: {error}");
        }
        for subcommand in command.get_subcommands() {
            check_examples(subcommand, &format!("{name} {}", subcommand.get_name()));
        }
    }

    #[test]
    fn every_help_has_an_example_that_parses() {
        check_examples(&Cli::command(), "rejoin");
    }
}
