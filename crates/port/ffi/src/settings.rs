//! The launch settings, for C.

use std::ffi::{c_char, c_int};

use c_boundary::{guard, text};
pub use port_settings::{get, set, start_log};

/// Does [`set`] for C, and returns 0, or -1 if a pointer is null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rejoin_port_set(name: *const c_char, value: *const c_char) -> c_int {
    // SAFETY: the caller upholds the crate's contract.
    guard(-1, || match unsafe { (text(name), text(value)) } {
        (Some(name), Some(value)) => {
            set(&name, &value);
            0
        }
        _ => -1,
    })
}
