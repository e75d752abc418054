use std::io;
use std::path::{Path, PathBuf};

use sqlx::error::ErrorKind;

/// With the store's [`Error`], unless another is named.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Each message is complete in itself, and none quotes the database URL, which holds a password.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message says what it means")]
pub enum Error {
    #[error("that exists already")]
    Duplicate,
    #[error("that does not exist")]
    NotFound,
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
        "the database URL must look like postgres://user:password@host/database, with special \
         characters percent-encoded"
    )]
    BadUrl,
    #[error("the database did not answer in time")]
    Timeout,
    #[error("database: {}", reason(.0))]
    Database(sqlx::Error),
    #[error("{}: {cause}", path.display())]
    File { path: PathBuf, cause: io::Error },
    #[error("{} is in use by another rejoin; stop that one first", .0.display())]
    InUse(PathBuf),
    #[error("{} holds no rejoin database", .0.display())]
    NoDatabase(PathBuf),
    #[error("{} already holds data", .0.display())]
    Occupied(PathBuf),
    #[error("a backup cannot be written to {}, among the data that it saves", .0.display())]
    ArchiveAmongData(PathBuf),
    #[error("not a usable rejoin backup: {0}")]
    BadArchive(String),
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

/// A refusal in the database's own words, without the line of its source code that sqlx adds.
pub(crate) fn reason(error: &sqlx::Error) -> String {
    error.as_database_error().map_or_else(|| error.to_string(), |refusal| refusal.message().into())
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
