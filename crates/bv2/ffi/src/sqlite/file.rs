//! A database among the game's files, with the journal and the log that SQLite may have left there.

use std::io::ErrorKind;

use bv2_db::{Database, Error};
use port_files::Files;

const IOERR: i32 = 10;
const CANTOPEN: i32 = 14;

const JOURNAL: &str = "-journal";
const LOG: &str = "-wal";
/// An index of the log, which SQLite makes again.
const LOG_INDEX: &str = "-shm";

/// Reads the database. A file that is missing gives one without tables.
pub fn read(files: &Files, path: &str) -> Result<Database, Error> {
    Ok(recovered(files, path)?.unwrap_or_default())
}

/// Saves the database. A journal or a log would ruin any other file than its own. So it is first
/// folded into that one, then removed, and only then is the file replaced. A crash between any two
/// steps loses nothing.
pub fn write(files: &mut Files, path: &str, database: &Database) -> Result<(), Error> {
    let failure = |error| Error::new(IOERR, format!("{path} could not be saved: {error}"));
    let companions = [JOURNAL, LOG, LOG_INDEX].map(|ending| format!("{path}{ending}"));
    let companions = Vec::from_iter(companions.into_iter().filter(|it| files.is_written(it)));
    if !companions.is_empty()
        && files.is_written(path)
        && let Some(folded) = recovered(files, path)?
    {
        files.write(path, folded.as_bytes()).map_err(failure)?;
    }
    companions.iter().try_for_each(|companion| files.remove(companion)).map_err(failure)?;
    files.write(path, database.as_bytes()).map_err(failure)
}

fn recovered(files: &Files, path: &str) -> Result<Option<Database>, Error> {
    let Some(file) = read_if_there(files, path)? else { return Ok(None) };
    let companion = |ending| {
        // A shipped log belongs to the shipped file, and not to the saved one that shadows that.
        let companion = format!("{path}{ending}");
        match files.is_written(&companion) == files.is_written(path) {
            true => read_if_there(files, &companion).map(Option::unwrap_or_default),
            false => Ok(Vec::new()),
        }
    };
    Database::recover(file, companion(JOURNAL)?, companion(LOG)?).map(Some)
}

fn read_if_there(files: &Files, path: &str) -> Result<Option<Vec<u8>>, Error> {
    match files.read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        read => read.map(Some).map_err(|error| Error::new(CANTOPEN, error.to_string())),
    }
}
