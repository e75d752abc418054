//! A safe way to run statements on SQLite.

use std::cell::Cell;
use std::ffi::{CStr, c_char, c_int, c_void};
use std::ptr::{null, null_mut};

use crate::sys::*;
use crate::vfs::{self, Files, MAX_FILE_BYTES};

/// A statement is stopped after this many of SQLite's instructions, so that a view or a trigger
/// cannot hang the game. Checking the largest database takes far fewer.
const MAX_INSTRUCTIONS: c_int = 50_000_000;

/// Why a file could not be read or a statement run.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    /// SQLite's result code, such as 11 for `SQLITE_CORRUPT`.
    pub code: i32,
    /// The reason, in SQLite's words where it has some.
    pub message: String,
}

impl Error {
    /// Makes an error with one of SQLite's result codes.
    pub fn new(code: i32, message: impl Into<String>) -> Self {
        Self { code, message: message.into() }
    }

    pub(crate) fn too_big() -> Self {
        Self::new(SQLITE_TOOBIG, "the database is too big")
    }
}

/// What a statement gave. Text is bytes, because the game stores names in its own code page.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Answer {
    /// The headings of a `select`, which are there even if no row matched.
    pub columns: Vec<Vec<u8>>,
    /// Each row's values as text, with `None` for `NULL`.
    pub rows: Vec<Vec<Option<Vec<u8>>>>,
    /// How many rows the statement changed. The database needs saving unless this is 0.
    pub changed_rows: usize,
}

pub(crate) struct Connection {
    handle: *mut sqlite3,
    /// What the authorizer has met so far.
    activity: Cell<Option<Activity>>,
}

/// A statement may do either of these, but not both.
#[derive(Clone, Copy, PartialEq)]
enum Activity {
    Changing,
    Computing,
}

/// Runs `body` on a connection to `files`, and returns the database's bytes afterwards.
pub(crate) fn connect<T>(
    files: Files,
    body: impl FnOnce(&Connection) -> Result<T, Error>,
) -> Result<(T, Vec<u8>), Error> {
    let (result, database) = vfs::mount(files, || {
        let mut connection = Connection { handle: null_mut(), activity: Cell::new(None) };
        let (name, flags) = (vfs::NAMES[0].as_ptr(), SQLITE_OPEN_READWRITE);
        // SAFETY: the name ends in NUL, and the handle is used only if it was opened.
        unsafe {
            let code = sqlite3_open_v2(name, &mut connection.handle, flags, null());
            connection.check(code)?;
            // The game's own SQLite prints a real number with 15 digits.
            sqlite3_db_config(
                connection.handle,
                SQLITE_DBCONFIG_FP_DIGITS,
                15,
                null_mut::<c_int>(),
            );
            sqlite3_progress_handler(connection.handle, MAX_INSTRUCTIONS, Some(stop), null_mut());
        }
        body(&connection)
    });
    if database.len() > MAX_FILE_BYTES { Err(Error::too_big()) } else { Ok((result?, database)) }
}

impl Connection {
    /// Runs one statement. Anything but a comment after it is an error, and then nothing runs.
    pub fn run(&self, sql: impl AsRef<[u8]>) -> Result<Answer, Error> {
        let (statement, rest) = self.prepare(sql.as_ref())?;
        if !self.prepare(rest)?.0.0.is_null() {
            return Err(Error::new(SQLITE_ERROR, "a call takes only one statement"));
        }
        let (mut answer, statement) = (Answer::default(), statement.0);
        if statement.is_null() {
            return Ok(answer);
        }
        // SAFETY: the statement is prepared, and each text is copied before the next call.
        unsafe {
            let copy = |text| c_boundary::bytes(text).map(Vec::from);
            let columns = 0..sqlite3_column_count(statement);
            let name = |column| copy(sqlite3_column_name(statement, column)).unwrap_or_default();
            let value = |column| copy(sqlite3_column_text(statement, column).cast());
            answer.columns = columns.clone().map(name).collect();
            while self.check(sqlite3_step(statement))? == SQLITE_ROW {
                answer.rows.push(columns.clone().map(value).collect());
            }
            answer.changed_rows = sqlite3_changes(self.handle) as usize;
        }
        Ok(answer)
    }

    /// Runs a statement that gives a single value.
    pub fn value(&self, sql: &str) -> Result<String, Error> {
        let value = self.run(sql)?.rows.into_iter().flatten().flatten().next();
        Ok(String::from_utf8_lossy(&value.unwrap_or_default()).into())
    }

    /// Refuses every later statement but `select`, `insert`, `update` and `delete`. The last three may
    /// hold no function and no subquery.
    pub fn allow_only_rows(&self) {
        let activity = self.activity.as_ptr().cast();
        // SAFETY: the connection is open, and stays in its place until it is closed.
        unsafe { sqlite3_set_authorizer(self.handle, Some(authorize), activity) };
    }

    /// Tells whether a row has been inserted since the connection was opened.
    pub fn has_inserted(&self) -> bool {
        // SAFETY: the connection is open.
        unsafe { sqlite3_last_insert_rowid(self.handle) != 0 }
    }

    /// Compiles the first statement in `sql`, and returns it with the text that follows it.
    fn prepare<'a>(&self, sql: &'a [u8]) -> Result<(Statement, &'a [u8]), Error> {
        let (text, mut statement, mut rest) = ([sql, b"\0"].concat(), null_mut(), null());
        // SAFETY: the connection is open, and the text ends in NUL.
        self.check(unsafe {
            sqlite3_prepare_v2(self.handle, text.as_ptr().cast(), -1, &mut statement, &mut rest)
        })?;
        Ok((Statement(statement), &sql[rest.addr() - text.as_ptr().addr()..]))
    }

    /// Turns a failure into an error whose code is among those in the game's `sqlite3.h`.
    fn check(&self, code: c_int) -> Result<c_int, Error> {
        let code = match code {
            SQLITE_OK | SQLITE_ROW | SQLITE_DONE => return Ok(code),
            SQLITE_FULL => return Err(Error::too_big()),
            SQLITE_AUTH | SQLITE_INTERRUPT => SQLITE_ERROR,
            code => code,
        };
        // SAFETY: SQLite has a message even for a connection that failed to open.
        Err(Error::new(
            code,
            unsafe { CStr::from_ptr(sqlite3_errmsg(self.handle)) }.to_string_lossy(),
        ))
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        // SAFETY: the handle is null or SQLite's, and is not used again.
        unsafe { sqlite3_close_v2(self.handle) };
    }
}

/// A compiled statement. It is null if the text held only white space and comments.
struct Statement(*mut sqlite3_stmt);

impl Drop for Statement {
    fn drop(&mut self) {
        // SAFETY: the handle is null or SQLite's, and is not used again.
        unsafe { sqlite3_finalize(self.0) };
    }
}

extern "C" fn stop(_: *mut c_void) -> c_int {
    1
}

type Name = *const c_char;

extern "C" fn authorize(
    seen: *mut c_void,
    act: c_int,
    _: Name,
    _: Name,
    _: Name,
    trigger: Name,
) -> c_int {
    let activity = match act {
        SQLITE_INSERT | SQLITE_UPDATE | SQLITE_DELETE => Activity::Changing,
        SQLITE_SELECT | SQLITE_FUNCTION if trigger.is_null() => Activity::Computing,
        SQLITE_SELECT | SQLITE_FUNCTION | SQLITE_READ => return SQLITE_OK,
        _ => return SQLITE_DENY,
    };
    // SAFETY: `allow_only_rows` has passed its connection's cell.
    let seen = unsafe { &*seen.cast::<Cell<Option<Activity>>>() };
    if seen.replace(Some(activity)).is_none_or(|it| it == activity) {
        SQLITE_OK
    } else {
        SQLITE_DENY
    }
}
