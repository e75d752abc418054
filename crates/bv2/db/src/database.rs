//! A database as bytes, and the rules for the statements that the game runs on it.

use crate::connection::{Answer, Connection, Error, connect};
use crate::sys::{SQLITE_CORRUPT, SQLITE_ERROR, SQLITE_NOTADB, SQLITE_READONLY};
use crate::vfs::MAX_FILE_BYTES;

const HEADER_BYTES: usize = 100;

/// A SQLite file in memory. The default has no tables.
#[derive(Clone, Debug, Default)]
pub struct Database {
    file: Vec<u8>,
    /// Why changes are refused, if they are.
    read_only: Option<&'static str>,
}

impl Database {
    /// Reads a SQLite file, and checks that it is whole. No bytes at all are an empty database.
    pub fn from_bytes(file: &[u8]) -> Result<Self, Error> {
        Self::recover(file.into(), Vec::new(), Vec::new())
    }

    /// Reads a file together with the `NAME-journal` and `NAME-wal` that lay beside it, of which a
    /// missing one has no bytes. The result needs neither of them.
    pub fn recover(file: Vec<u8>, journal: Vec<u8>, log: Vec<u8>) -> Result<Self, Error> {
        match file.len() {
            0 => return Ok(Self::default()),
            1..HEADER_BYTES => return Err(Error::new(SQLITE_NOTADB, "file is not a database")),
            length if length > MAX_FILE_BYTES => return Err(Error::too_big()),
            _ => {}
        }
        let ((verdict, page_bytes), file) = connect([file, journal, log], |connection| {
            connection.run("pragma journal_mode = delete")?;
            Ok((connection.value("pragma quick_check(1)")?, connection.value("pragma page_size")?))
        })?;
        // SQLite reads the missing end of a page as zeros, which its check may not notice.
        let is_whole = page_bytes.parse().is_ok_and(|bytes| file.len().is_multiple_of(bytes));
        if verdict != "ok" || !is_whole {
            return Err(Error::new(SQLITE_CORRUPT, "database disk image is malformed"));
        }
        Ok(Self { file, read_only: None })
    }

    /// Returns the file to save.
    pub fn as_bytes(&self) -> &[u8] {
        &self.file
    }

    /// Makes every later change by [`Database::run`] an error that gives this reason.
    pub fn forbid_changes(&mut self, reason: &'static str) {
        self.read_only = Some(reason);
    }

    /// Runs one `select`, `insert`, `update` or `delete`. If it fails, nothing has changed.
    ///
    /// The game pastes players' names into its statements unescaped. So that a name cannot add SQL
    /// of its own, a call takes only one statement, a change only plain values, and an insert
    /// only one row.
    pub fn run(&mut self, sql: &[u8]) -> Result<Answer, Error> {
        let read_only = self.read_only;
        self.change(|connection| {
            connection.allow_only_rows();
            let answer = connection.run(sql)?;
            match (answer.changed_rows, read_only) {
                (1.., Some(why)) => {
                    Err(Error::new(SQLITE_READONLY, format!("the database is read-only: {why}")))
                }
                (2.., _) if connection.has_inserted() => {
                    Err(Error::new(SQLITE_ERROR, "an insert takes only one row"))
                }
                _ => Ok(answer),
            }
        })
    }

    /// Runs `body` on a copy of the file, and keeps the copy only if `body` succeeds.
    pub(crate) fn change<T>(
        &mut self,
        body: impl FnOnce(&Connection) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let (result, file) = connect([self.file.clone(), Vec::new(), Vec::new()], body)?;
        self.file = file;
        Ok(result)
    }
}
