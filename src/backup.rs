//! `rejoin backup` and `rejoin restore`.

#[cfg(unix)]
mod owner;
mod schedule;
mod setup;

use std::fs::File;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use store::backup::SETUP;

pub use self::schedule::{Schedule, Scheduler};
use self::setup::Setup;
use crate::options::Options;
use crate::settings::Settings;
use crate::{config_file, typed};

#[derive(Debug, clap::Args)]
pub struct BackupArgs {
    /// The .tar.gz to write, or - for standard output; it replaces only an earlier backup
    #[arg(value_name = "FILE")]
    archive: PathBuf,
}

#[derive(Debug, clap::Args)]
pub struct RestoreArgs {
    /// A file made by `rejoin backup`, or - for standard input
    #[arg(value_name = "FILE")]
    archive: PathBuf,
    /// Restore into a folder that holds data, which is moved aside
    #[arg(long)]
    force: bool,
}

pub async fn back_up(args: BackupArgs, settings: Settings) -> anyhow::Result<()> {
    let data = &settings.data;
    ensure!(
        settings.database.is_none(),
        "rejoin backup is for SQLite; back up PostgreSQL with pg_dump, and copy {}",
        data.join("demos").display()
    );
    let archive = file_or_pipe(&args.archive).context("no backup was made")?;
    ensure!(
        archive.is_some() || !io::stdout().is_terminal(),
        "standard output is a terminal; name a file, or pipe the backup somewhere"
    );
    let keys = setup::recall(data).context("no backup was made")?;
    let keys = match (keys, unused_setup(&settings)) {
        (Some(keys), _) => keys,
        (None, None) => setup::keys(&settings)?,
        (None, config) => setup::keys(&Settings::load(Options { config, ..Options::default() })?)?,
    };
    let Setup { files, gaps, .. } = Setup::gather(keys)?;
    let saved = match &archive {
        Some(archive) => store::backup::back_up(data, files, archive).await,
        None => store::backup::back_up_to(data, files, io::stdout()).await,
    };
    let demos = match saved {
        Err(error @ store::Error::NoDatabase(_)) => {
            bail!("no backup was made: {error}; name the server's folder with --data")
        }
        outcome => outcome.context("no backup was made")?,
    };
    for gap in gaps {
        eprintln!("warning: the backup lacks {gap}");
    }
    match archive {
        Some(archive) => println!("Saved {} to {}", contents(true, demos), archive.display()),
        None => eprintln!("Saved {} to standard output", contents(true, demos)),
    }
    Ok(())
}

pub async fn restore(args: RestoreArgs, settings: Settings) -> anyhow::Result<()> {
    let data = &settings.data;
    ensure!(
        settings.database.is_none(),
        "rejoin restore is for SQLite; restore what pg_dump saved with pg_restore or psql"
    );
    let (archive, source) = match file_or_pipe(&args.archive).context("cannot restore")? {
        Some(path) => {
            let archive = File::open(&path);
            (archive.with_context(|| format!("cannot restore {}", path.display()))?, path)
        }
        None => (piped_input()?, "from standard input".into()),
    };
    #[cfg(unix)]
    owner::become_owner_of(data)
        .with_context(|| format!("cannot restore as the owner of {}", data.display()))?;
    let restored = match store::backup::restore(archive, data, args.force).await {
        Err(error @ store::Error::Occupied(_)) => {
            bail!("{error}; add --force to move that aside, or choose another --data")
        }
        outcome => outcome.with_context(|| format!("cannot restore {}", source.display()))?,
    };
    println!("Restored {} to {}", contents(restored.has_setup, restored.demos), data.display());
    if let Some(folder) = restored.moved_aside {
        println!("What was there before is now in {}", folder.display());
    }
    if restored.has_setup {
        let config = data.join(SETUP).join(config_file::DEFAULT_NAME);
        let ties = setup::ties_to_old_machine(&config);
        if !ties.is_empty() {
            println!("\nOn another machine, first check these keys in {}:", config.display());
            ties.iter().for_each(|tie| println!("  {tie}"));
        }
        println!(
            "\nTo start the server as it was:\n  rejoin serve --config {}",
            for_shell(&config)
        );
    }
    Ok(())
}

/// Returns the configuration that a restore has left in the data folder, unless any other is in use.
pub fn unused_setup(settings: &Settings) -> Option<PathBuf> {
    let restored = settings.data.join(SETUP).join(config_file::DEFAULT_NAME);
    (settings.options.config.is_none() && restored.is_file()).then_some(restored)
}

/// Returns `None` for `-`.
fn file_or_pipe(typed: &Path) -> anyhow::Result<Option<PathBuf>> {
    (typed != Path::new("-")).then(|| typed::path(Path::new(""), typed)).transpose()
}

fn piped_input() -> anyhow::Result<File> {
    ensure!(
        !io::stdin().is_terminal(),
        "standard input is a terminal; name a file, or pipe one in"
    );
    #[cfg(unix)]
    let input = std::os::fd::AsFd::as_fd(&io::stdin()).try_clone_to_owned();
    #[cfg(windows)]
    let input = std::os::windows::io::AsHandle::as_handle(&io::stdin()).try_clone_to_owned();
    Ok(input.context("cannot read standard input")?.into())
}

fn contents(has_setup: bool, demos: usize) -> String {
    let demos = match demos {
        0 => None,
        1 => Some("1 demo".to_owned()),
        _ => Some(format!("{demos} demos")),
    };
    match (has_setup, demos) {
        (false, None) => "the database".into(),
        (false, Some(demos)) => format!("the database and {demos}"),
        (true, None) => "the database and the configuration".into(),
        (true, Some(demos)) => format!("the database, the configuration and {demos}"),
    }
}

fn for_shell(path: &Path) -> String {
    let path = path.to_string_lossy();
    match path.chars().all(|it| it.is_alphanumeric() || "/._-".contains(it)) {
        true => path.into(),
        false if cfg!(windows) => format!("\"{path}\""),
        false => format!("'{}'", path.replace('\'', r"'\''")),
    }
}
