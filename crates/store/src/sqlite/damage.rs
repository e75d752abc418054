//! Telling a sound SQLite file from a damaged one, and finding out why one cannot be used.

use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use sqlx::Connection;

use super::{WITHOUT_LOG, companion, inspect, open, schema_version};
use crate::error::{AtPath, CORRUPT, FULL, reason, sqlite_code};
use crate::folder::private_file;
use crate::{Error, Result};

/// A trial write is larger than what SQLite needs to open a database.
const TRIAL_BYTES: usize = 256 << 10;

/// Whether there is a database, or what one has left behind.
pub(crate) fn has_traces(file: &Path) -> bool {
    file.symlink_metadata().is_ok() || companion(file, "-wal").exists()
}

/// Refuses a file that is not ours, is too new, or has been emptied or cut short.
pub(crate) async fn check(file: &Path) -> Result<()> {
    let damaged = |cause: &str| Err(Error::Damaged { path: file.to_owned(), cause: cause.into() });
    if !file.exists() && companion(file, "-wal").exists() {
        return damaged("it is missing, though its write-ahead log is there");
    }
    if schema_version(file).await? == 0 {
        return damaged("it is empty");
    }
    match (is_whole(file).await?, companion(file, "-wal").exists()) {
        (true, _) => Ok(()),
        (false, false) => damaged("it has been cut short"),
        // A crash can leave the file short of pages that the log has. Only reading it all tells.
        (false, true) => find(file).await?.map_or(Ok(()), |cause| damaged(&cause)),
    }
}

/// Whether the file has all the pages that it says it has, without the help of its log.
async fn is_whole(file: &Path) -> Result<bool> {
    let mut connection = open(file, WITHOUT_LOG).await?;
    // SQLite itself notices a missing page, but not a missing part of the last.
    let query = sqlx::query_scalar("SELECT page_size FROM pragma_page_size, sqlite_schema");
    let page_bytes: sqlx::Result<i64> = query.fetch_one(&mut connection).await;
    connection.close().await?;
    let length = fs::metadata(file).at(file)?.len();
    Ok(page_bytes.is_ok_and(|bytes| length.is_multiple_of(bytes.unsigned_abs())))
}

/// Returns the first damage that SQLite finds.
pub(crate) async fn find(file: &Path) -> Result<Option<String>> {
    let mut connection = inspect(file).await?;
    let check = sqlx::query_scalar("PRAGMA integrity_check(1)");
    let verdict: Result<String, _> = check.fetch_one(&mut connection).await;
    connection.close().await?;
    Ok(Some(verdict?.replace('\n', " ")).filter(|verdict| verdict != "ok"))
}

/// Names the file and the real cause. SQLite calls a full disk an I/O error, and does not say why
/// it cannot open a file.
pub(crate) fn diagnose(file: &Path, error: Error) -> Error {
    let Error::Database(cause) = error else { return error };
    let path = file.to_owned();
    match sqlite_code(&cause) {
        Some(CORRUPT) => Error::Damaged { path, cause: reason(&cause) },
        Some(FULL) => Error::File { path, cause: ErrorKind::StorageFull.into() },
        _ => {
            let files = ["", "-wal", "-shm"].map(|suffix| companion(file, suffix));
            let mut present = files.iter().filter(|path| path.exists());
            let locked_out = present.find_map(|path| private_file().open(path).at(path).err());
            locked_out.or_else(|| obstacle(file.parent()?)).unwrap_or_else(|| {
                let advice = "check the disk, and that no other program has the file open";
                Error::File {
                    path,
                    cause: io::Error::other(format!("{}; {advice}", reason(&cause))),
                }
            })
        }
    }
}

/// Finds out what keeps us from writing to `folder`, if anything does.
pub(crate) fn obstacle(folder: &Path) -> Option<Error> {
    let trial = tempfile::tempfile_in(folder).and_then(|mut file| {
        file.write_all(&vec![1; TRIAL_BYTES])?;
        file.sync_all()
    });
    trial.at(folder).err()
}
