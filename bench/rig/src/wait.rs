//! Waiting for something to show.

use std::fmt::Debug;
use std::thread::sleep;
use std::time::{Duration, Instant};

use crate::PATIENCE;

/// The time between two looks.
pub const GLANCE: Duration = Duration::from_millis(100);

/// Looks until it sees `wanted`. A look that began in time counts, however long it takes.
#[track_caller]
pub fn sees_by<T: PartialEq<W> + Debug, W: Debug>(
    deadline: Instant,
    wanted: W,
    mut look: impl FnMut() -> T,
) {
    loop {
        let (began, seen) = (Instant::now(), look());
        if seen == wanted {
            return;
        }
        assert!(began < deadline, "time is up, with {seen:?} in place of {wanted:?}");
        sleep(GLANCE);
    }
}

/// Looks until it sees `wanted`, which is promised without a bound.
#[track_caller]
pub fn eventually<T: PartialEq<W> + Debug, W: Debug>(wanted: W, look: impl FnMut() -> T) {
    sees_by(Instant::now() + PATIENCE, wanted, look);
}
