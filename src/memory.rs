//! Keeping glibc's heaps from growing slowly for hours.
//!
//! It makes up to eight heaps for each core, and each would stay as large as it has ever been.
#![allow(unsafe_code, reason = "only the C library can do it")]

use std::time::Duration;

const INTERVAL: Duration = Duration::from_secs(60);
/// This is glibc's own first value. Unless it is set, one password's hash raises it to 38 MiB.
const FREE_BYTES_KEPT_AT_THE_END: i32 = 128 << 10;

/// Has the threads share one heap for each core. It must come before they start.
pub fn limit_heaps() {
    let cores = std::thread::available_parallelism().map_or(1, |cores| cores.get() as i32);
    // SAFETY: the calls have no conditions.
    unsafe {
        libc::mallopt(libc::M_ARENA_MAX, cores);
        libc::mallopt(libc::M_TRIM_THRESHOLD, FREE_BYTES_KEPT_AT_THE_END);
    }
}

/// Releases the free pages inside every heap, now and for ever.
pub async fn release_freed() {
    loop {
        // SAFETY: the call has no conditions.
        unsafe { libc::malloc_trim(0) };
        tokio::time::sleep(INTERVAL).await;
    }
}
