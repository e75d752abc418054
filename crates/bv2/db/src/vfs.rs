//! The file system that SQLite sees: one database, its journal and its log, all in memory.
//!
//! `sqlite3_deserialize` would do for the database alone, but it cannot roll back a journal or
//! replay a write-ahead log.

use std::cell::RefCell;
use std::ffi::{CStr, c_char, c_int, c_void};
use std::sync::{Mutex, PoisonError};
use std::{mem, slice};

use crate::sys::*;

/// The largest database. The one that the game ships has 3 kB.
pub const MAX_FILE_BYTES: usize = 4 << 20;

/// What SQLite calls the database, its rollback journal and its write-ahead log.
pub const NAMES: [&CStr; 3] = [c"db", c"db-journal", c"db-wal"];

/// The contents of the files in [`NAMES`]. An empty one counts as missing.
pub type Files = [Vec<u8>; 3];

thread_local! {
    static FILES: RefCell<Files> = RefCell::default();
}

/// Lets SQLite use `files` while `body` runs, and returns the database as it was left.
pub fn mount<T>(files: Files, body: impl FnOnce() -> T) -> (T, Vec<u8>) {
    static IS_REGISTERED: Mutex<bool> = Mutex::new(false);
    // The lock is held to the end, because this build of SQLite has no locks of its own.
    let mut is_registered = IS_REGISTERED.lock().unwrap_or_else(PoisonError::into_inner);
    if !mem::replace(&mut *is_registered, true) {
        // SAFETY: the description is leaked, so it outlives SQLite.
        unsafe { sqlite3_vfs_register(Box::leak(Box::new(VFS)), 1) };
    }
    FILES.set(files);
    let result = body();
    let [database, ..] = FILES.take();
    (result, database)
}

const VFS: sqlite3_vfs = sqlite3_vfs {
    iVersion: 1,
    szOsFile: size_of::<OpenFile>() as c_int,
    mxPathname: 512,
    zName: c"memory".as_ptr(),
    xOpen: Some(open),
    xDelete: Some(delete),
    xAccess: Some(access),
    xFullPathname: Some(full_path),
    xRandomness: Some(no_randomness),
    xSleep: Some(no_sleep),
    xCurrentTime: Some(no_clock),
    // SAFETY: the other fields are optional, and zero leaves them out.
    ..unsafe { mem::zeroed() }
};

static METHODS: sqlite3_io_methods = sqlite3_io_methods {
    iVersion: 1,
    xClose: Some(nothing_to_do),
    xRead: Some(read),
    xWrite: Some(write),
    xTruncate: Some(truncate),
    xSync: Some(granted),
    xFileSize: Some(size),
    xLock: Some(granted),
    xUnlock: Some(granted),
    xCheckReservedLock: Some(not_reserved),
    xFileControl: Some(no_controls),
    xDeviceCharacteristics: Some(nothing_to_do),
    // SAFETY: the other fields are optional, and zero leaves them out.
    ..unsafe { mem::zeroed() }
};

#[repr(C)]
struct OpenFile {
    base: sqlite3_file,
    index: usize,
}

// Only SQLite calls the functions below. Their unsafe blocks rely on its contract for a VFS: names
// end in NUL, buffers are as long as it says, and a file is one that `open` has filled in.

unsafe fn index_of(name: *const c_char) -> Option<usize> {
    NAMES.iter().position(|&known| !name.is_null() && known == unsafe { CStr::from_ptr(name) })
}

unsafe fn with_bytes<T>(file: *mut sqlite3_file, body: impl FnOnce(&mut Vec<u8>) -> T) -> T {
    let index = unsafe { (*file.cast::<OpenFile>()).index };
    FILES.with_borrow_mut(|files| body(&mut files[index]))
}

unsafe extern "C" fn open(
    _: *mut sqlite3_vfs,
    name: *const c_char,
    file: *mut sqlite3_file,
    _: c_int,
    _: *mut c_int,
) -> c_int {
    let Some(index) = (unsafe { index_of(name) }) else { return SQLITE_CANTOPEN };
    let opened = OpenFile { base: sqlite3_file { pMethods: &METHODS }, index };
    unsafe { file.cast::<OpenFile>().write(opened) };
    SQLITE_OK
}

unsafe extern "C" fn delete(_: *mut sqlite3_vfs, name: *const c_char, _: c_int) -> c_int {
    if let Some(index) = unsafe { index_of(name) } {
        FILES.with_borrow_mut(|files| files[index].clear());
    }
    SQLITE_OK
}

unsafe extern "C" fn access(
    _: *mut sqlite3_vfs,
    name: *const c_char,
    _: c_int,
    exists: *mut c_int,
) -> c_int {
    // The journal of a transaction over several databases names a file elsewhere. Only that file
    // tells whether the transaction ended, so it must not be reported as missing.
    let Some(index) = (unsafe { index_of(name) }) else { return SQLITE_CORRUPT };
    unsafe { *exists = FILES.with_borrow(|files| !files[index].is_empty()).into() };
    SQLITE_OK
}

unsafe extern "C" fn full_path(
    _: *mut sqlite3_vfs,
    name: *const c_char,
    capacity: c_int,
    out: *mut c_char,
) -> c_int {
    unsafe { sqlite3_snprintf(capacity, out, c"%s".as_ptr(), name) };
    SQLITE_OK
}

unsafe extern "C" fn read(file: *mut sqlite3_file, out: *mut c_void, len: c_int, at: i64) -> c_int {
    let (out, len) = (out.cast::<u8>(), len as usize);
    unsafe {
        with_bytes(file, |bytes| {
            let rest = usize::try_from(at).ok().and_then(|at| bytes.get(at..)).unwrap_or_default();
            out.write_bytes(0, len);
            out.copy_from(rest.as_ptr(), len.min(rest.len()));
            if rest.len() < len { SQLITE_IOERR_SHORT_READ } else { SQLITE_OK }
        })
    }
}

unsafe extern "C" fn write(
    file: *mut sqlite3_file,
    data: *const c_void,
    len: c_int,
    at: i64,
) -> c_int {
    // A journal holds each page with a header, so it may be larger than its database.
    if at + i64::from(len) > 2 * MAX_FILE_BYTES as i64 {
        return SQLITE_FULL;
    }
    let (start, end) = (at as usize, at as usize + len as usize);
    unsafe {
        with_bytes(file, |bytes| {
            bytes.resize(bytes.len().max(end), 0);
            bytes[start..end].copy_from_slice(slice::from_raw_parts(data.cast(), end - start));
        });
    }
    SQLITE_OK
}

unsafe extern "C" fn truncate(file: *mut sqlite3_file, size: i64) -> c_int {
    unsafe { with_bytes(file, |bytes| bytes.truncate(size.try_into().unwrap_or(usize::MAX))) };
    SQLITE_OK
}

unsafe extern "C" fn size(file: *mut sqlite3_file, size: *mut i64) -> c_int {
    unsafe { *size = with_bytes(file, |bytes| bytes.len() as i64) };
    SQLITE_OK
}

unsafe extern "C" fn not_reserved(_: *mut sqlite3_file, is_reserved: *mut c_int) -> c_int {
    unsafe { *is_reserved = 0 };
    SQLITE_OK
}

extern "C" fn nothing_to_do(_: *mut sqlite3_file) -> c_int {
    SQLITE_OK
}

extern "C" fn granted(_: *mut sqlite3_file, _: c_int) -> c_int {
    SQLITE_OK
}

extern "C" fn no_controls(_: *mut sqlite3_file, _: c_int, _: *mut c_void) -> c_int {
    SQLITE_NOTFOUND
}

extern "C" fn no_randomness(_: *mut sqlite3_vfs, _: c_int, _: *mut c_char) -> c_int {
    0
}

extern "C" fn no_sleep(_: *mut sqlite3_vfs, _: c_int) -> c_int {
    0
}

extern "C" fn no_clock(_: *mut sqlite3_vfs, _: *mut f64) -> c_int {
    SQLITE_ERROR
}
