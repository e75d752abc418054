//! The five `sqlite3_*` calls that the game makes, on `bv2-db` and the game's files.

mod file;

use std::collections::BTreeMap;
use std::ffi::{c_char, c_int, c_void};
use std::ptr::{self, null_mut};
use std::sync::Mutex;

use bv2_db::{Answer, Database, Error};
use c_boundary::{bytes, c_string, guard, lock, store, text};
use rejoin_port::files;

use crate::babonet::master;

const OK: c_int = 0;
const INTERNAL: c_int = 2;
const ABORT: c_int = 4;
const MISUSE: c_int = 21;

/// Past either limit the oldest is dropped, so that a game which leaks them carries on.
const MAX_HANDLES: usize = 256;
const MAX_RESULTS: usize = 1024;

type Callback =
    unsafe extern "C" fn(*mut c_void, c_int, *mut *mut c_char, *mut *mut c_char) -> c_int;

/// The open databases. A handle is a number that stands for a path. Each statement reads the file
/// afresh, so that two handles never undo each other's changes.
struct Handles {
    paths: BTreeMap<usize, String>,
    last: usize,
}

static HANDLES: Mutex<Handles> = Mutex::new(Handles { paths: BTreeMap::new(), last: 0 });
static RESULTS: Mutex<Vec<Strings>> = Mutex::new(Vec::new());

/// An array of C strings, some of them null.
struct Strings {
    pointers: Vec<*mut c_char>,
    _texts: Vec<Option<Vec<u8>>>,
}

// SAFETY: the pointers lead only into the value's own texts.
unsafe impl Send for Strings {}

impl Strings {
    /// Lays out the column names, then each row.
    fn of(answer: &Answer) -> Self {
        let names = answer.columns.iter().map(|name| Some(name.clone()));
        let cells = names.chain(answer.rows.iter().flatten().cloned());
        let mut texts = Vec::from_iter(cells.map(|text| Some([text?, vec![0]].concat())));
        let pointer = |text: &mut Option<Vec<u8>>| {
            text.as_mut().map_or(null_mut(), |text| text.as_mut_ptr().cast())
        };
        // The extra entry gives even an empty result an address of its own.
        Self {
            pointers: texts.iter_mut().map(pointer).chain([null_mut()]).collect(),
            _texts: texts,
        }
    }
}

/// Reads and prepares a database. The game crashes on an empty answer, so a file that cannot be
/// read still gives a database.
fn load(path: &str) -> (Database, Option<Error>) {
    let prepared = |mut database: Database| {
        database.prepare_for_game(master::for_database().as_ref()).map(|()| database)
    };
    match files::with(|files| file::read(files, path)).and_then(prepared) {
        Ok(database) => (database, None),
        Err(error) => {
            let mut stock = prepared(Database::default()).unwrap_or_default();
            stock.forbid_changes("its file could not be read");
            (stock, Some(error))
        }
    }
}

fn run(handle: *mut c_void, sql: Option<&[u8]>) -> Result<Answer, Error> {
    let handles = lock(&HANDLES);
    let misuse = |what: &str| Error::new(MISUSE, what);
    let path =
        handles.paths.get(&handle.addr()).ok_or_else(|| misuse("the database is not open"))?;
    let (mut database, _) = load(path);
    let answer = database.run(sql.ok_or_else(|| misuse("the statement is null"))?)?;
    if answer.changed_rows > 0 {
        files::with(|files| file::write(files, path, &database))?;
    }
    Ok(answer)
}

/// Logs a failure, and gives the caller a copy of its text from `malloc`.
///
/// # Safety
/// `message` is null or valid for a write.
unsafe fn conclude(result: Result<(), Error>, message: *mut *mut c_char) -> c_int {
    // SAFETY: the caller upholds the contract above.
    unsafe { store(message, null_mut()) };
    let Err(Error { code, message: why }) = result else { return OK };
    log::warn!("database: {why}");
    if !message.is_null() {
        // SAFETY: the caller upholds the contract above, and the text ends in NUL.
        unsafe { store(message, libc::strdup(c_string(&why).as_ptr())) };
    }
    code
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sqlite3_open(path: *const c_char, handle: *mut *mut c_void) -> c_int {
    rejoin_port::settings::start_log();
    // SAFETY: the caller upholds the crate's contract.
    guard(INTERNAL, || unsafe {
        store(handle, null_mut());
        let Some(path) = text(path).filter(|_| !handle.is_null()) else {
            return conclude(Err(Error::new(MISUSE, "an argument is null")), null_mut());
        };
        let path = files::resolve(&path);
        let remedy = "The stock settings stand in until you repair or delete it";
        let failure =
            load(&path).1.map(|it| Error::new(it.code, format!("{path}: {it}. {remedy}")));
        let Handles { paths, last } = &mut *lock(&HANDLES);
        if paths.len() >= MAX_HANDLES {
            paths.pop_first();
        }
        *last += 1;
        paths.insert(*last, path);
        store(handle, ptr::without_provenance_mut(*last));
        conclude(failure.map_or(Ok(()), Err), null_mut())
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn sqlite3_close(handle: *mut c_void) -> c_int {
    let closed = handle.is_null() || lock(&HANDLES).paths.remove(&handle.addr()).is_some();
    if closed { OK } else { MISUSE }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sqlite3_get_table(
    handle: *mut c_void,
    sql: *const c_char,
    result: *mut *mut *mut c_char,
    rows: *mut c_int,
    columns: *mut c_int,
    message: *mut *mut c_char,
) -> c_int {
    // SAFETY: the caller upholds the crate's contract.
    guard(INTERNAL, || unsafe {
        store(result, null_mut());
        store(rows, 0);
        store(columns, 0);
        if result.is_null() {
            return conclude(Err(Error::new(MISUSE, "the result is null")), message);
        }
        let outcome = run(handle, bytes(sql)).map(|answer| {
            // With no rows, SQLite gives no names either.
            let answer = if answer.rows.is_empty() { Answer::default() } else { answer };
            let mut strings = Strings::of(&answer);
            store(result, strings.pointers.as_mut_ptr());
            store(rows, answer.rows.len() as c_int);
            store(columns, answer.columns.len() as c_int);
            let mut results = lock(&RESULTS);
            if results.len() >= MAX_RESULTS {
                results.remove(0);
            }
            results.push(strings);
        });
        conclude(outcome, message)
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn sqlite3_free_table(result: *mut *mut c_char) {
    lock(&RESULTS).retain(|strings| !ptr::eq(strings.pointers.as_ptr(), result));
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sqlite3_exec(
    handle: *mut c_void,
    sql: *const c_char,
    callback: Option<Callback>,
    context: *mut c_void,
    message: *mut *mut c_char,
) -> c_int {
    // SAFETY: the caller upholds the crate's contract. The strings have a name for each column,
    // then whole rows.
    guard(INTERNAL, || unsafe {
        let outcome = run(handle, bytes(sql)).and_then(|answer| {
            let Some(callback) = callback else { return Ok(()) };
            let (mut strings, width) = (Strings::of(&answer), answer.columns.len());
            let names = strings.pointers.as_mut_ptr();
            let stops = |row| callback(context, width as c_int, names.add(row * width), names) != 0;
            let stopped = (1..=answer.rows.len()).any(stops);
            if stopped { Err(Error::new(ABORT, "query aborted")) } else { Ok(()) }
        });
        conclude(outcome, message)
    })
}
