//! Making and removing folders, and paths that start at one: the working one, or a descriptor's.

use std::ffi::{c_char, c_int};
use std::io::{ErrorKind, Result};
use std::ptr::null_mut;

use c_boundary::{lock, text};
use port_files::{Files, MAX_PATH_BYTES, ROOT, plain};

use super::failure::{change, on_path, set_errno};
use super::{WORKING_FOLDER, from_working_folder, mounts, with};

/// Returns the absolute path of a folder that exists.
pub fn folder_at(files: &Files, path: &str) -> Result<String> {
    match files.stat(path)?.is_folder {
        true => files.canonical(path),
        false => Err(ErrorKind::NotADirectory.into()),
    }
}

/// Copies `text` with a NUL. A null buffer is allocated, and then a size of 0 is whatever it takes.
///
/// # Safety
/// `buffer` is null or has `size` bytes.
unsafe fn hand_over(text: &str, buffer: *mut c_char, size: usize) -> *mut c_char {
    let size = if buffer.is_null() && size == 0 { text.len() + 1 } else { size };
    if size <= text.len() {
        set_errno(libc::ERANGE);
        return null_mut();
    }
    // SAFETY: the buffer has `size` bytes, as above or from malloc.
    unsafe {
        let buffer = if buffer.is_null() { libc::malloc(size).cast() } else { buffer };
        if !buffer.is_null() {
            buffer.copy_from(text.as_ptr().cast(), text.len());
            buffer.add(text.len()).write(0);
        }
        buffer
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rejoin_getcwd(buffer: *mut c_char, size: usize) -> *mut c_char {
    // SAFETY: the caller upholds the crate's contract.
    unsafe { hand_over(lock(&WORKING_FOLDER).as_deref().unwrap_or(ROOT), buffer, size) }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rejoin_chdir(path: *const c_char) -> c_int {
    // SAFETY: the caller upholds the crate's contract.
    let spelled = unsafe { text(path) }.and_then(|path| plain(&from_working_folder(&path)));
    let mounted = spelled.filter(|spelled| mounts::resolve(spelled).is_some());
    let enter = |files: &mut Files, path: &str| {
        folder_at(files, path).map(|folder| *lock(&WORKING_FOLDER) = mounted.or(Some(folder)))
    };
    // SAFETY: the caller upholds the crate's contract.
    unsafe { change("enter", path, enter) }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rejoin_realpath(path: *const c_char, buffer: *mut c_char) -> *mut c_char {
    // SAFETY: the caller upholds the crate's contract. Every system's PATH_MAX is at least our
    // limit.
    unsafe {
        on_path("find", path, null_mut(), |path| {
            let real = with(|files| files.canonical(path?))?;
            Ok(hand_over(&real, buffer, if buffer.is_null() { 0 } else { MAX_PATH_BYTES }))
        })
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rejoin_make_folder(path: *const c_char) -> c_int {
    // SAFETY: the caller upholds the crate's contract.
    unsafe { change("make", path, Files::make_folder) }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rejoin_rmdir(path: *const c_char) -> c_int {
    // SAFETY: the caller upholds the crate's contract.
    unsafe { change("remove", path, |files, path| files.remove(&folder_at(files, path)?)) }
}

#[cfg(unix)]
pub use descriptors::{descriptor_for, open};

/// A folder's descriptor is that of a nameless file which holds its path, so it needs no table, and
/// `dup` and `close` work on it.
#[cfg(unix)]
mod descriptors {
    use std::fs::File;

    use super::super::descriptor::nameless;
    use super::super::open::Mode;
    use super::*;

    /// This is `REJOIN_PATH_BYTES`.
    const PATH_BYTES: usize = 4096;
    const MARK: &str = "\0rejoin folder\0";

    pub fn descriptor_for(folder: &str) -> Result<File> {
        nameless(format!("{MARK}{folder}").as_bytes())
    }

    /// Opens a folder. It returns `None` if `path` is not a folder, and need not be.
    pub fn open(path: &str, mode: Mode, flags: c_int) -> Result<Option<File>> {
        match with(|files| folder_at(files, path)) {
            Ok(folder) if !mode.changes() => descriptor_for(&folder).map(Some),
            Err(error) if flags & libc::O_DIRECTORY != 0 => Err(error),
            _ => Ok(None),
        }
    }

    #[unsafe(no_mangle)]
    pub unsafe extern "C" fn rejoin_path_from(
        folder: c_int,
        path: *const c_char,
        buffer: *mut c_char,
    ) -> *mut c_char {
        let mut held = [0_u8; PATH_BYTES];
        // SAFETY: the caller upholds the crate's contract, and `held` has the room that is stated.
        unsafe {
            let count = libc::pread(folder, held.as_mut_ptr().cast(), held.len(), 0);
            let held = str::from_utf8(&held[..count.max(0).cast_unsigned()]).unwrap_or_default();
            let (Some(folder), Some(path)) = (held.strip_prefix(MARK), text(path)) else {
                set_errno(if count < 0 { libc::EBADF } else { libc::ENOTDIR });
                return null_mut();
            };
            hand_over(&format!("{folder}/{path}"), buffer, PATH_BYTES)
        }
    }
}
