//! A logger for places that bring none: a C game, a gasm guest or a page.

use std::io::Write;
use std::sync::OnceLock;

use log::{Level, LevelFilter, Log, Metadata, Record};

struct Lines(fn(Level, &str));

impl Log for Lines {
    fn enabled(&self, metadata: &Metadata) -> bool {
        metadata.level() <= log::max_level()
    }

    fn log(&self, record: &Record) {
        // A name in the line may have come over the network.
        let line = record.args().to_string().replace(char::is_control, "?");
        (self.0)(record.level(), &line);
    }

    fn flush(&self) {}
}

/// Gives warnings and errors to `write`, with `?` for each control character. Returns false if the
/// process has a logger already, which is then left as it is.
pub fn log_to(write: fn(Level, &str)) -> bool {
    static LOGGER: OnceLock<Lines> = OnceLock::new();
    let logger: &'static Lines = LOGGER.get_or_init(|| Lines(write));
    let is_first = log::set_logger(logger).is_ok();
    if is_first {
        log::set_max_level(LevelFilter::Warn);
    }
    is_first
}

/// Starts a log on standard error, at the level of the setting `log`. Later calls do nothing.
pub fn start_log() {
    if log_to(|_, line| _ = writeln!(std::io::stderr(), "rejoin: {line}"))
        && let Some(level) = crate::get("log").and_then(|level| level.parse().ok())
    {
        log::set_max_level(level);
    }
}
