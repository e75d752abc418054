//! What every exported function needs at the border with C.

use std::ffi::{CStr, c_char};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// Runs `body`, and returns the API's own `failure` if it panics.
#[inline]
pub fn guard<T>(failure: T, body: impl FnOnce() -> T) -> T {
    catch_unwind(AssertUnwindSafe(body)).unwrap_or(failure)
}

/// A caught panic must not fail every later call.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// # Safety
/// `text` is null, or ends in NUL and is valid for `'a`.
pub unsafe fn bytes<'a>(text: *const c_char) -> Option<&'a [u8]> {
    // SAFETY: as above.
    (!text.is_null()).then(|| unsafe { CStr::from_ptr(text) }.to_bytes())
}

/// UTF-8, or failing that Latin-1, since old games know only their code page.
///
/// # Safety
/// `text` is null or ends in NUL.
pub unsafe fn text(text: *const c_char) -> Option<String> {
    // SAFETY: as above.
    let bytes = unsafe { bytes(text) }?;
    Some(
        str::from_utf8(bytes)
            .map_or_else(|_| bytes.iter().copied().map(char::from).collect(), str::to_owned),
    )
}
