//! Giving freed memory back to the system.
//!
//! glibc has a heap for each thread, and returns only what is free at its very end. So each heap would stay
//! as large as it has ever been, and the server would grow slowly for hours.

use std::time::Duration;

const INTERVAL: Duration = Duration::from_secs(60);

/// Releases the free pages of every heap, now and for ever.
#[allow(unsafe_code, reason = "only the C library can do it")]
pub async fn release_freed() {
    loop {
        // SAFETY: the call has no conditions.
        unsafe { libc::malloc_trim(0) };
        tokio::time::sleep(INTERVAL).await;
    }
}
