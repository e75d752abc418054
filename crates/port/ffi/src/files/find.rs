//! `FindFirstFile` and its two companions.

use std::cell::Cell;
use std::ffi::{c_char, c_int};
use std::io::{ErrorKind, Result};
use std::ptr::without_provenance_mut;

use port_files::{Entry, matches, split_pattern};

use super::failure::{invalid, on_path};
use super::listing::{self, Handle};
use super::with;

const INVALID_HANDLE_VALUE: Handle = without_provenance_mut(usize::MAX);

const ERROR_FILE_NOT_FOUND: u32 = 2;
const ERROR_PATH_NOT_FOUND: u32 = 3;
const ERROR_TOO_MANY_OPEN_FILES: u32 = 4;
const ERROR_ACCESS_DENIED: u32 = 5;
const ERROR_INVALID_HANDLE: u32 = 6;
const ERROR_NO_MORE_FILES: u32 = 18;
const ERROR_INVALID_PARAMETER: u32 = 87;
const ERROR_INVALID_NAME: u32 = 123;

thread_local! {
    static ERROR: Cell<u32> = const { Cell::new(0) };
}

/// Windows' `WIN32_FIND_DATAA`.
#[derive(Debug)]
#[repr(C)]
pub struct FindData {
    attributes: u32,
    /// When the file was created, read and written, each with its low half first.
    times: [[u32; 2]; 3],
    size_high: u32,
    size_low: u32,
    reserved: [u32; 2],
    name: [u8; 260],
    short_name: [u8; 14],
}

impl From<Entry> for FindData {
    fn from(Entry { name, metadata }: Entry) -> Self {
        const SECONDS_FROM_1601_TO_1970: u64 = 11_644_473_600;
        const DIRECTORY: u32 = 0x10;
        const NORMAL: u32 = 0x80;
        let time =
            metadata.modified.saturating_add(SECONDS_FROM_1601_TO_1970).saturating_mul(10_000_000);
        Self {
            attributes: if metadata.is_folder { DIRECTORY } else { NORMAL },
            times: [[time as u32, (time >> 32) as u32]; 3],
            size_high: (metadata.bytes >> 32) as u32,
            size_low: metadata.bytes as u32,
            reserved: [0; 2],
            name: std::array::from_fn(|at| name.as_bytes().get(at).copied().unwrap_or(0)),
            short_name: [0; 14],
        }
    }
}

/// Records an error, and returns FALSE.
pub fn fail(error: u32) -> c_int {
    ERROR.set(error);
    #[cfg(windows)]
    {
        #[link(name = "kernel32")]
        unsafe extern "system" {
            safe fn SetLastError(error: u32);
        }
        SetLastError(error);
    }
    0
}

fn search(pattern: &str) -> Result<Vec<Entry>> {
    let found = with(|files| files.find(pattern))?;
    let (_, wanted) = split_pattern(pattern);
    Ok(listing::dots().filter(|dot| matches(wanted, &dot.name)).chain(found).collect())
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rejoin_FindFirstFileA(
    pattern: *const c_char,
    found: *mut FindData,
) -> Handle {
    let mut error = ERROR_FILE_NOT_FOUND;
    let start = |pattern: Result<&str>| {
        let entries = if found.is_null() {
            Err(invalid("a pointer is null"))
        } else {
            pattern.and_then(search)
        };
        let handle = match entries {
            Ok(entries) if entries.is_empty() => return Err(ErrorKind::NotFound.into()),
            entries => entries.and_then(|entries| listing::open(entries, String::new())),
        };
        handle.inspect_err(|cause| {
            error = match cause.kind() {
                ErrorKind::PermissionDenied => ERROR_ACCESS_DENIED,
                ErrorKind::InvalidInput => ERROR_INVALID_PARAMETER,
                ErrorKind::InvalidFilename => ERROR_INVALID_NAME,
                ErrorKind::QuotaExceeded => ERROR_TOO_MANY_OPEN_FILES,
                _ => ERROR_PATH_NOT_FOUND,
            }
        })
    };
    // SAFETY: the caller upholds the crate's contract.
    let handle = unsafe { on_path("find", pattern, INVALID_HANDLE_VALUE, start) };
    // SAFETY: the caller upholds the crate's contract.
    if handle == INVALID_HANDLE_VALUE {
        fail(error)
    } else {
        unsafe { rejoin_FindNextFileA(handle, found) }
    };
    handle
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rejoin_FindNextFileA(handle: Handle, found: *mut FindData) -> c_int {
    if found.is_null() {
        return fail(ERROR_INVALID_PARAMETER);
    }
    match listing::next(handle) {
        None => fail(ERROR_INVALID_HANDLE),
        Some(None) => fail(ERROR_NO_MORE_FILES),
        Some(Some(entry)) => {
            // SAFETY: the caller upholds the crate's contract.
            unsafe { found.write_unaligned(entry.into()) };
            1
        }
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn rejoin_FindClose(handle: Handle) -> c_int {
    if listing::close(handle) { 1 } else { fail(ERROR_INVALID_HANDLE) }
}

#[unsafe(no_mangle)]
pub extern "C" fn rejoin_find_error() -> u32 {
    ERROR.take()
}

/// On Windows these names are taken.
#[cfg(not(windows))]
mod original_names {
    use super::{FindData, Handle, c_char, c_int};

    #[unsafe(no_mangle)]
    pub unsafe extern "C" fn FindFirstFileA(
        pattern: *const c_char,
        found: *mut FindData,
    ) -> Handle {
        // SAFETY: the caller upholds the crate's contract.
        unsafe { super::rejoin_FindFirstFileA(pattern, found) }
    }

    #[unsafe(no_mangle)]
    pub unsafe extern "C" fn FindNextFileA(handle: Handle, found: *mut FindData) -> c_int {
        // SAFETY: the caller upholds the crate's contract.
        unsafe { super::rejoin_FindNextFileA(handle, found) }
    }

    #[unsafe(no_mangle)]
    pub extern "C" fn FindClose(handle: Handle) -> c_int {
        super::rejoin_FindClose(handle)
    }
}
