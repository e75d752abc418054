//! The wall clock, by which the store keeps its times.

use std::time::Duration;

use jiff::Timestamp;
use jiff::tz::Offset;
use lobby_core::ratings::Month;

/// Returns the seconds since 1970.
pub fn unix_time() -> i64 {
    Timestamp::now().as_second()
}

pub(crate) fn time_until(unix: i64) -> Duration {
    Duration::from_secs(unix.saturating_sub(unix_time()).try_into().unwrap_or(0))
}

/// Returns the month that the monthly top lists are for.
pub fn this_month() -> Month {
    let today = Offset::UTC.to_datetime(Timestamp::now());
    Month::from(today.year().unsigned_abs()) * 12 + Month::from(today.month().unsigned_abs()) - 1
}
