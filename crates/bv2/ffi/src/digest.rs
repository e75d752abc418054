//! OpenSSL's one-shot `MD5`, with which the game hashes account passwords.

use std::cell::Cell;
use std::ptr;

use c_boundary::{guard, slice};
use md5::{Digest, Md5};

thread_local! {
    /// The buffer for a caller that brings none.
    static SPARE: Cell<[u8; 16]> = const { Cell::new([0; 16]) };
}

#[unsafe(export_name = "MD5")]
pub unsafe extern "C" fn md5(
    bytes: *const u8,
    size: usize,
    digest: *mut [u8; 16],
) -> *mut [u8; 16] {
    guard(ptr::null_mut(), || {
        // SAFETY: the caller upholds the crate's contract.
        let Some(bytes) = isize::try_from(size).ok().and_then(|_| unsafe { slice(bytes, size) })
        else {
            log::warn!("MD5: the bytes are null, or their size is negative");
            return ptr::null_mut();
        };
        let digest = if digest.is_null() { SPARE.with(Cell::as_ptr) } else { digest };
        // SAFETY: the buffer is the caller's, under the crate's contract, or ours, to which there
        // is no reference.
        unsafe { digest.write(Md5::digest(bytes).into()) };
        digest
    })
}
