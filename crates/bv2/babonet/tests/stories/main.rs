//! The library as a game uses it. All traffic stays in memory or on loopback.

mod hosted;
mod peers;
mod sockets;

use std::time::{Duration, Instant};

/// Only a failing test waits out the deadline.
fn eventually<T>(mut attempt: impl FnMut() -> Option<T>) -> T {
    let deadline = Instant::now() + Duration::from_secs(20);
    loop {
        if let Some(found) = attempt() {
            return found;
        }
        assert!(Instant::now() < deadline, "it never happened");
        std::thread::sleep(Duration::from_millis(1));
    }
}
