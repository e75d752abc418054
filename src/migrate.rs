//! `rejoin migrate`.

use std::fmt::Write as _;
use std::io::Write as _;
use std::path::Path;

use anyhow::{Context, anyhow};
use store::transfer::{self, Error, Moved};

use crate::stored::Place;

#[derive(Debug, clap::Args)]
#[command(mut_arg("database", |url| {
    url.visible_alias("to").help("The empty PostgreSQL database to move to, as a postgres:// URL")
}))]
pub struct Args {
    #[command(flatten)]
    place: Place,
}

pub async fn run(args: Args) -> anyhow::Result<()> {
    let settings = args.place.settings()?;
    let url = settings.database.as_deref().context(
        "name the database to move to, with --database postgres://user:password@host/database",
    )?;
    let moved = transfer::to_postgres(&settings.data, url).await.map_err(explain)?;
    // The move has succeeded, whether or not anybody reads about it.
    let _ = std::io::stdout().write_all(report(&moved, &settings.data)?.as_bytes());
    Ok(())
}

/// Adds the way out.
fn explain(error: Error) -> anyhow::Error {
    match &error {
        Error::Unconfirmed(_) => error.into(),
        Error::Source(store::Error::NoDatabase(_)) => {
            anyhow!("nothing was moved: {error}; name the server's folder with --data")
        }
        Error::Occupied(tables) => {
            let names: Vec<&str> = tables.iter().map(|(name, _)| name.as_str()).collect();
            anyhow!(
                "nothing was moved: {error}.\n\
                 If an earlier move put it there, start `rejoin serve` with this URL; if it is \
                 another installation's, name an empty database.\n\
                 Only if all of it comes from a `rejoin serve` started there by mistake, stop that \
                 server, erase it in psql with\n  TRUNCATE {} CASCADE;\nand run this again.",
                names.join(", ")
            )
        }
        _ => anyhow!("nothing was moved: {error}"),
    }
}

fn report(moved: &Moved, data: &Path) -> Result<String, std::fmt::Error> {
    let width = moved.tables.iter().map(|table| table.name.len()).max().unwrap_or_default();
    let mut text = format!("{:width$} {:>10} {:>10}\n", "Table", "SQLite", "PostgreSQL");
    for table in &moved.tables {
        writeln!(
            text,
            "{:width$} {:>10} {:>10}",
            table.name, table.source_rows, table.target_rows
        )?;
    }
    writeln!(text, "\nMoved to PostgreSQL. Every table's count and checksum match.")?;
    if !moved.left_behind.is_empty() {
        writeln!(text, "Left behind, as they are not rejoin's: {}", moved.left_behind.join(", "))?;
    }
    let (demos, file) = (data.join("demos"), data.join("rejoin.db"));
    write!(
        text,
        "Next, start `rejoin serve` with the same --data, and this URL as --database or \
         REJOIN_DATABASE.\n\
         Demos are files, and stay in {}; copy that folder if the server moves too.\n\
         {} is unchanged, and a server started without the URL still uses it. \
         Delete it when you are sure.\n",
        demos.display(),
        file.display()
    )?;
    Ok(text)
}
