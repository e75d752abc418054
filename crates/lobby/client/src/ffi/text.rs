//! Converts between the game's Windows-1252 and the library's UTF-8.

use std::ffi::c_char;

use super::boundary::{self, Status, catch_panic};
use crate::cp1252;

/// Writes Windows-1252 `text` to `out` as UTF-8, with a NUL. Each byte takes at most three.
/// Text that does not fit leaves `out` empty. `out` may be `text`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rejoin_lobby_from_cp1252(
    text: *const c_char,
    out: *mut c_char,
    capacity: usize,
) -> Status {
    // SAFETY: the caller upholds the module's contract.
    catch_panic(|| unsafe {
        let converted = cp1252::decode(boundary::bytes(text)?);
        write(converted.as_bytes(), out, capacity)
    })
}

/// Writes UTF-8 `text` to `out` as Windows-1252, with a NUL, and `?` for what that lacks.
/// Text that does not fit leaves `out` empty. `out` may be `text`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rejoin_lobby_to_cp1252(
    text: *const c_char,
    out: *mut c_char,
    capacity: usize,
) -> Status {
    // SAFETY: the caller upholds the module's contract.
    catch_panic(|| unsafe { write(&cp1252::encode(&boundary::text(text)?), out, capacity) })
}

/// # Safety
/// `out` is null or has room for `capacity` bytes.
pub(super) unsafe fn write(text: &[u8], out: *mut c_char, capacity: usize) -> Result<(), Status> {
    if out.is_null() {
        return Err(Status::NullPointer);
    }
    let fits = text.len() < capacity;
    let text = if fits { text } else { &[] };
    if capacity > 0 {
        // SAFETY: the text and its NUL are within `capacity`.
        unsafe {
            out.copy_from(text.as_ptr().cast(), text.len());
            out.add(text.len()).write(0);
        }
    }
    if fits { Ok(()) } else { Err(Status::BufferTooSmall) }
}
