//! `rejoin backup` and `rejoin restore`.

use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};

use crate::typed;

#[derive(Debug, clap::Args)]
pub struct BackupArgs {
    /// The .tar.gz to write; it replaces only an earlier backup
    #[arg(value_name = "FILE")]
    archive: PathBuf,
}

#[derive(Debug, clap::Args)]
pub struct RestoreArgs {
    /// A file made by `rejoin backup`
    #[arg(value_name = "FILE")]
    archive: PathBuf,
    /// Restore into a folder that holds data, which is moved aside
    #[arg(long)]
    force: bool,
}

pub async fn back_up(args: BackupArgs, data: &Path, database: Option<&str>) -> anyhow::Result<()> {
    ensure!(
        database.is_none(),
        "rejoin backup is for SQLite; back up PostgreSQL with pg_dump, and copy {}",
        data.join("demos").display()
    );
    let archive = typed::path(Path::new(""), &args.archive).context("no backup was made")?;
    let demos = match store::backup::back_up(data, &archive).await {
        Err(error @ store::Error::NoDatabase(_)) => {
            bail!("no backup was made: {error}; name the server's folder with --data")
        }
        outcome => outcome.context("no backup was made")?,
    };
    println!("Saved {} to {}", contents(demos), archive.display());
    Ok(())
}

pub async fn restore(args: RestoreArgs, data: &Path, database: Option<&str>) -> anyhow::Result<()> {
    ensure!(
        database.is_none(),
        "rejoin restore is for SQLite; restore what pg_dump saved with pg_restore or psql"
    );
    let archive = typed::path(Path::new(""), &args.archive).context("cannot restore")?;
    let restored = match store::backup::restore(&archive, data, args.force).await {
        Err(error @ store::Error::Occupied(_)) => {
            bail!("{error}; add --force to move that aside, or choose another --data")
        }
        outcome => outcome.with_context(|| format!("cannot restore {}", archive.display()))?,
    };
    println!("Restored {} to {}", contents(restored.demos), data.display());
    if let Some(folder) = restored.moved_aside {
        println!("What was there before is now in {}", folder.display());
    }
    Ok(())
}

fn contents(demos: usize) -> String {
    match demos {
        0 => "the database".to_owned(),
        1 => "the database and 1 demo".to_owned(),
        _ => format!("the database and {demos} demos"),
    }
}
