//! Why the store failed, in words that tell an operator what to do.

use std::io;
use std::path::{Path, PathBuf};

use sqlx::error::{DatabaseError, ErrorKind};
use sqlx::sqlite::SqliteError;

// These are SQLite's result codes.
pub(crate) const CORRUPT: i32 = 11;
pub(crate) const FULL: i32 = 13;
pub(crate) const NOT_A_DATABASE: i32 = 26;

/// The result of a call to the store.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a call failed. No message quotes the database URL, which holds a password.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message says what it means")]
pub enum Error {
    #[error("that exists already")]
    Duplicate,
    #[error("that does not exist")]
    NotFound,
    #[error("somebody else has changed that meanwhile; look at it again")]
    Stale,
    #[error("the last owner can be neither demoted nor deleted; make another owner first")]
    LastOwner,
    #[error("too large to store: the limit is {limit_bytes} bytes")]
    TooLarge { limit_bytes: usize },
    #[error(
        "the database is from a newer rejoin (schema {found}; this one knows up to {known}) and \
         was left untouched; upgrade rejoin, or restore a backup made by this version"
    )]
    Newer { found: i64, known: i64 },
    #[error(
        "{} is not a rejoin database and was left untouched; move it away or use another data \
         folder", .0.display()
    )]
    NotOurs(PathBuf),
    #[error(
        "{} is damaged and was left untouched: {cause}. Put a backup in its place with `rejoin \
         restore FILE --force`, or move rejoin.db* away to start afresh", path.display()
    )]
    Damaged { path: PathBuf, cause: String },
    #[error(
        "the database URL must look like postgres://user:password@host/database, with special \
         characters percent-encoded"
    )]
    BadUrl,
    #[error(
        "cannot connect to the database: {0}; check that it is running, and each part of its URL"
    )]
    Unreachable(String),
    #[error(
        "PgBouncer refuses the connection ({0}); add `ignore_startup_parameters = \
         extra_float_digits` to pgbouncer.ini and reload it, or connect to PostgreSQL itself"
    )]
    PoolerRefuses(String),
    #[error(
        "the database is behind a pooler in transaction or statement mode, which loses prepared \
         statements and LISTEN; set `pool_mode = session`, or connect to PostgreSQL itself"
    )]
    SharedSessions,
    #[error("the database did not answer in time")]
    Timeout,
    #[error("database: {}{}", reason(.0), advice(.0))]
    Database(sqlx::Error),
    #[error("{}: {}", path.display(), Self::with_remedy(cause))]
    File { path: PathBuf, cause: io::Error },
    #[error("{} is in use by another rejoin; stop that one first", .0.display())]
    InUse(PathBuf),
    #[error(
        "the data folder {} is in use by another rejoin server; stop that one, or give this one a \
         --data folder of its own", .0.display()
    )]
    AlreadyServed(PathBuf),
    #[error("{} holds no rejoin database", .0.display())]
    NoDatabase(PathBuf),
    #[error("{} already holds data", .0.display())]
    Occupied(PathBuf),
    #[error(
        "a backup cannot be written to {}, among the data that it saves; choose another place",
        .0.display()
    )]
    ArchiveAmongData(PathBuf),
    #[error(
        "{} exists and is not a rejoin backup, so it was left untouched; choose another file name",
        .0.display()
    )]
    NotABackup(PathBuf),
    #[error(
        "{}: line {line} is no key; each line has 64 hex digits, as `openssl rand -hex 32` prints them",
        path.display()
    )]
    BadKey { path: PathBuf, line: usize },
    #[error("not a usable rejoin backup: {0}; use another file made by `rejoin backup`")]
    BadArchive(String),
}

impl Error {
    /// Returns the system's complaint about a file, and what an operator can do about it. An error
    /// that is in our own words already is left as it is.
    pub fn with_remedy(cause: &io::Error) -> String {
        match remedy(cause.kind()).filter(|_| cause.get_ref().is_none()) {
            Some(remedy) => format!("{cause}; {remedy}"),
            None => cause.to_string(),
        }
    }
}

fn remedy(kind: io::ErrorKind) -> Option<&'static str> {
    use io::ErrorKind::*;

    Some(match kind {
        NotFound => "check the spelling, and which folder the path starts from",
        PermissionDenied => {
            "give the user that runs rejoin access to it and its folder, or run as its owner"
        }
        StorageFull => "the disk is full, so free some space on it",
        QuotaExceeded => "this user's share of the disk is full, so free some space or raise it",
        FileTooLarge => "raise the limit on a file's size, or use another disk",
        ReadOnlyFilesystem => "mount the disk for writing, or choose a place on another",
        IsADirectory => "name a file, not a folder",
        NotADirectory => "a part of the path is a file where a folder is needed, so check the path",
        AlreadyExists => "a file or a broken link is in the way, so move that away",
        InvalidFilename => "choose a shorter or plainer name",
        ResourceBusy | CrossesDevices => {
            "it is a mount point or in use, so mount the folder around it instead, or stop its user"
        }
        _ => return None,
    })
}

impl From<sqlx::Error> for Error {
    fn from(error: sqlx::Error) -> Self {
        match error.as_database_error().map(|refusal| refusal.kind()) {
            Some(ErrorKind::UniqueViolation) => Self::Duplicate,
            Some(ErrorKind::ForeignKeyViolation) => Self::NotFound,
            _ if matches!(error, sqlx::Error::PoolTimedOut) => Self::Timeout,
            _ => Self::Database(error),
        }
    }
}

/// Returns the database's own words, without the line of its source code that sqlx adds.
pub(crate) fn reason(error: &sqlx::Error) -> String {
    error.as_database_error().map_or_else(|| error.to_string(), |refusal| refusal.message().into())
}

/// Returns what to add to SQLite's words when a query fails on a database that is open.
fn advice(error: &sqlx::Error) -> &'static str {
    match sqlite_code(error) {
        Some(CORRUPT) => {
            "; rejoin.db is damaged, so put a backup in its place with `rejoin restore`"
        }
        Some(FULL) => "; free some space on the disk that holds rejoin.db",
        _ => "",
    }
}

/// Returns SQLite's primary result code.
pub(crate) fn sqlite_code(error: &sqlx::Error) -> Option<i32> {
    let refusal: &SqliteError = error.as_database_error()?.try_downcast_ref()?;
    refusal.code()?.parse().ok().map(|extended: i32| extended & 0xff)
}

/// Names the file that an I/O error is about.
pub(crate) trait AtPath<T> {
    fn at(self, path: &Path) -> Result<T>;
}

impl<T> AtPath<T> for io::Result<T> {
    fn at(self, path: &Path) -> Result<T> {
        self.map_err(|cause| Error::File { path: path.to_owned(), cause })
    }
}
