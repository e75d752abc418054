//! A C game has no logger for the crates to use, so they get standard error.

use std::io::Write;

use log::{LevelFilter, Log, Metadata, Record};

struct StandardError;

impl Log for StandardError {
    fn enabled(&self, metadata: &Metadata) -> bool {
        metadata.level() <= log::max_level()
    }

    fn log(&self, record: &Record) {
        // A name in the line may have come over the network.
        let line = record.args().to_string().replace(char::is_control, "?");
        let _ = writeln!(std::io::stderr(), "rejoin: {line}");
    }

    fn flush(&self) {}
}

/// At the level of the setting `log`. Later calls do nothing.
pub fn start() {
    if log::set_logger(&StandardError).is_ok() {
        let level = crate::settings::get("log").and_then(|level| level.parse().ok());
        log::set_max_level(level.unwrap_or(LevelFilter::Warn));
    }
}
