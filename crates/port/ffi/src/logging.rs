//! A C game has no logger for the crates to use, so they get standard error.

use std::io::Write;

/// Starts the log at the level of the setting `log`. Later calls do nothing.
pub fn start() {
    if port_host::log_to(write_line)
        && let Some(level) = crate::settings::get("log").and_then(|level| level.parse().ok())
    {
        log::set_max_level(level);
    }
}

fn write_line(_: log::Level, line: &str) {
    let _ = writeln!(std::io::stderr(), "rejoin: {line}");
}
