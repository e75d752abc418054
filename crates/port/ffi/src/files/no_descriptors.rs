//! The calls that need a descriptor, which a WASI guest does not have. They link, and fail.

use std::ffi::{c_char, c_int, c_void};
use std::ptr::null_mut;

use libc::FILE;

use super::calls::rejoin_unsupported;
use super::failure::set_errno;

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rejoin_open_descriptor(path: *const c_char, _flags: c_int) -> c_int {
    // SAFETY: the caller upholds the crate's contract.
    unsafe { rejoin_unsupported(c"descriptors".as_ptr(), path) }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rejoin_freopen(
    path: *const c_char,
    _letters: *const c_char,
    _stream: *mut FILE,
) -> *mut FILE {
    // SAFETY: the caller upholds the crate's contract.
    unsafe { rejoin_open_descriptor(path, 0) };
    null_mut()
}

#[unsafe(no_mangle)]
pub extern "C" fn rejoin_path_from(_: c_int, _: *const c_char, _: *mut c_char) -> *mut c_char {
    set_errno(libc::EBADF);
    null_mut()
}

#[unsafe(no_mangle)]
pub extern "C" fn rejoin_listing_descriptor(_: *mut c_void, _: c_int) -> c_int {
    set_errno(libc::ENOSYS);
    -1
}
