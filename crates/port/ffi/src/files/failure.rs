//! Errors as C sees them.

use std::ffi::{c_char, c_int};
use std::io::{Error, ErrorKind, Result};

use c_boundary::{guard, text};
use log::Level;
use port_files::Files;

use super::{resolve, with};

unsafe extern "C" {
    #[cfg_attr(any(target_os = "linux", target_family = "wasm"), link_name = "__errno_location")]
    #[cfg_attr(any(target_vendor = "apple", target_os = "freebsd"), link_name = "__error")]
    #[cfg_attr(windows, link_name = "_errno")]
    safe fn errno_location() -> *mut c_int;
}

pub fn set_errno(number: c_int) {
    // SAFETY: the C library gives the address of this thread's errno.
    unsafe { *errno_location() = number };
}

pub fn errno(error: &Error) -> c_int {
    match error.kind() {
        ErrorKind::NotFound => libc::ENOENT,
        ErrorKind::PermissionDenied => libc::EACCES,
        ErrorKind::AlreadyExists => libc::EEXIST,
        ErrorKind::IsADirectory => libc::EISDIR,
        ErrorKind::NotADirectory => libc::ENOTDIR,
        ErrorKind::DirectoryNotEmpty => libc::ENOTEMPTY,
        ErrorKind::InvalidInput | ErrorKind::InvalidFilename => libc::EINVAL,
        ErrorKind::FileTooLarge => libc::EFBIG,
        ErrorKind::StorageFull => libc::ENOSPC,
        ErrorKind::QuotaExceeded => libc::EMFILE,
        ErrorKind::ReadOnlyFilesystem => libc::EROFS,
        ErrorKind::Unsupported => libc::ENOSYS,
        _ => libc::EIO,
    }
}

pub fn invalid(what: &'static str) -> Error {
    Error::new(ErrorKind::InvalidInput, what)
}

/// Logs a failure and sets errno.
pub fn complain(verb: &str, path: &str, error: &Error) {
    // Games open files before they open a window, which is what otherwise starts the log.
    crate::settings::start_log();
    // They also look for files that they do not expect to find, and make folders that they have.
    let is_expected = matches!(error.kind(), ErrorKind::NotFound | ErrorKind::AlreadyExists);
    let level = if is_expected { Level::Debug } else { Level::Warn };
    log::log!(level, "cannot {verb} {path:?}: {error}");
    set_errno(errno(error));
}

/// Returns a path from C, as the files take it.
///
/// # Safety
/// `path` is null or ends in NUL.
pub unsafe fn given(path: *const c_char) -> Result<String> {
    // SAFETY: the caller upholds the contract above.
    match unsafe { text(path) }.as_deref() {
        None => Err(invalid("a pointer is null")),
        Some("") => Err(ErrorKind::NotFound.into()),
        Some(path) => Ok(resolve(path)),
    }
}

/// Runs the whole of an exported function that takes a path.
///
/// # Safety
/// `path` is null or ends in NUL.
pub unsafe fn on_path<T: Copy>(
    verb: &str,
    path: *const c_char,
    failed: T,
    body: impl FnOnce(Result<&str>) -> Result<T>,
) -> T {
    guard(failed, || {
        // SAFETY: the caller upholds the contract above.
        let (path, outcome) = match unsafe { given(path) } {
            Ok(path) => (path.clone(), body(Ok(&path))),
            Err(error) => (String::new(), body(Err(error))),
        };
        outcome.inspect_err(|error| complain(verb, &path, error)).unwrap_or(failed)
    })
}

/// Runs the whole of an exported function that takes a path and gives 0 or -1.
///
/// # Safety
/// As for [`on_path`].
pub unsafe fn change(
    verb: &str,
    path: *const c_char,
    body: impl FnOnce(&mut Files, &str) -> Result<()>,
) -> c_int {
    // SAFETY: the caller upholds the contract above.
    unsafe { on_path(verb, path, -1, |path| with(|files| body(files, path?)).map(|()| 0)) }
}
