//! What every function that is exported to C needs: a panic guard, and checked pointers.
//!
//! ```
//! use std::ffi::{c_char, c_int};
//!
//! unsafe extern "C" fn count_letters(name: *const c_char) -> c_int {
//!     c_boundary::guard(-1, || {
//!         // SAFETY: the caller passes null or text that ends in NUL.
//!         let name = unsafe { c_boundary::text(name) };
//!         name.map_or(-1, |name| name.chars().count() as c_int)
//!     })
//! }
//!
//! assert_eq!(unsafe { count_letters(c"Zoé".as_ptr()) }, 3);
//! assert_eq!(unsafe { count_letters(std::ptr::null()) }, -1);
//! ```
#![allow(unsafe_code)]

use std::cell::RefCell;
use std::ffi::{CStr, CString, c_char};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::LocalKey;

/// Runs `body`, and returns the API's own `failure` if it panics.
#[inline]
pub fn guard<T>(failure: T, body: impl FnOnce() -> T) -> T {
    catch_unwind(AssertUnwindSafe(body)).unwrap_or(failure)
}

/// Locks `mutex` even if it is poisoned, so that one caught panic does not fail every later call.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Borrows a C string without its NUL, or returns `None` for null.
///
/// # Safety
/// `text` is null, or ends in NUL and is valid for `'a`.
pub unsafe fn bytes<'a>(text: *const c_char) -> Option<&'a [u8]> {
    // SAFETY: the caller upholds the contract above.
    (!text.is_null()).then(|| unsafe { CStr::from_ptr(text) }.to_bytes())
}

/// Copies a C string that is in UTF-8 or, as in old games, in Latin-1.
///
/// # Safety
/// `text` is null or ends in NUL.
pub unsafe fn text(text: *const c_char) -> Option<String> {
    // SAFETY: the caller upholds the contract above.
    Some(decode::name(unsafe { bytes(text) }?).into())
}

/// Borrows a C array, or returns `None` if it is null but should have items.
///
/// # Safety
/// `items` is null, or holds `count` items for `'a`.
pub unsafe fn slice<'a, T>(items: *const T, count: usize) -> Option<&'a [T]> {
    match count {
        0 => Some(&[]),
        _ if items.is_null() => None,
        // SAFETY: the caller upholds the contract above.
        _ => Some(unsafe { std::slice::from_raw_parts(items, count) }),
    }
}

/// Writes an output argument, unless the caller passed null for it.
///
/// # Safety
/// `out` is null or valid for a write. It need not be aligned.
pub unsafe fn store<T>(out: *mut T, value: T) {
    if !out.is_null() {
        // SAFETY: the caller upholds the contract above.
        unsafe { out.write_unaligned(value) };
    }
}

/// Copies `text` for C, with a question mark in place of any NUL.
pub fn c_string(text: &str) -> CString {
    CString::new(text.replace('\0', "?")).unwrap_or_default()
}

/// Why a thread's last failed call failed. Each library keeps its own in a `thread_local!`.
#[derive(Debug, Default)]
pub struct LastError(RefCell<CString>);

impl LastError {
    /// Keeps `why`, unless the thread is ending.
    pub fn set(slot: &'static LocalKey<Self>, why: &str) {
        let _ = slot.try_with(|error| error.0.replace(c_string(why)));
    }

    /// Returns the text, which is never null and is valid until the next [`LastError::set`].
    pub fn get(slot: &'static LocalKey<Self>) -> *const c_char {
        slot.try_with(|error| error.0.borrow().as_ptr()).unwrap_or(c"".as_ptr())
    }
}
