//! The log: standard error, written by a thread of its own so that a full pipe stalls no game.

use std::backtrace::{Backtrace, BacktraceStatus};
use std::env;
use std::io::{self, IsTerminal};

use anyhow::Context;
use serde::{Deserialize, Serialize};
use tracing::error;
use tracing::level_filters::LevelFilter;
use tracing_appender::non_blocking::{NonBlockingBuilder, WorkerGuard};
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;
use tracing_subscriber::{Registry, reload};

use crate::variables;

const FILTER_VARIABLE: &str = "REJOIN_LOG";

/// While this many lines are waiting to be written, further ones are dropped.
const MAX_WAITING_LINES: usize = 8192;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum LogFormat {
    #[default]
    Text,
    /// Each line is one object.
    Json,
}

#[derive(Clone, Copy, Debug, Default, clap::ValueEnum, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum LogLevel {
    Warn,
    #[default]
    Info,
    Debug,
}

/// The log's level, which can be changed while it runs.
pub struct Verbosity(reload::Handle<Targets, Registry>);

impl Verbosity {
    pub fn set(&self, level: LogLevel) -> anyhow::Result<()> {
        Ok(self.0.reload(filter(level)?)?)
    }
}

/// Dropping the guard writes out the lines that still wait.
pub fn start(format: LogFormat, level: LogLevel) -> anyhow::Result<(WorkerGuard, Verbosity)> {
    let (filter, verbosity) = reload::Layer::new(filter(level)?);
    let (writer, guard) = NonBlockingBuilder::default()
        .lossy(true)
        .buffered_lines_limit(MAX_WAITING_LINES)
        .thread_name("log")
        .finish(io::stderr());
    let filtered = tracing_subscriber::registry().with(filter);
    let log = tracing_subscriber::fmt::layer().with_writer(writer).with_target(false);
    match format {
        LogFormat::Text => filtered.with(log.with_ansi(shows_colours())).init(),
        LogFormat::Json => filtered.with(log.json().flatten_event(true)).init(),
    }

    // The standard hook would write to standard error from the worker that panicked.
    std::panic::set_hook(Box::new(|panic| match Backtrace::capture() {
        trace if trace.status() == BacktraceStatus::Captured => error!("{panic}\n{trace}"),
        _ => error!("{panic}"),
    }));
    Ok((guard, Verbosity(verbosity)))
}

fn shows_colours() -> bool {
    // A Windows console prints the codes as text, unless it is asked to obey them.
    io::stderr().is_terminal()
        && env::var_os("NO_COLOR").is_none_or(|it| it.is_empty())
        && anstyle_query::windows::enable_ansi_colors() != Some(false)
}

/// The variable, which can also name modules, beats `level`.
fn filter(level: LogLevel) -> anyhow::Result<Targets> {
    let level = match level {
        LogLevel::Warn => LevelFilter::WARN,
        LogLevel::Info => LevelFilter::INFO,
        LogLevel::Debug => LevelFilter::DEBUG,
    };
    let wanted = variables::get(FILTER_VARIABLE)?.unwrap_or_default();
    let filter = parse_filter(level, &wanted.to_string_lossy())
        .with_context(|| format!("{FILTER_VARIABLE} should be a level: warn, info or debug"))?;
    // PostgreSQL remarks on every table that is there already.
    Ok(filter.with_target("sqlx::postgres::notice", LevelFilter::WARN))
}

fn parse_filter(level: LevelFilter, wanted: &str) -> Option<Targets> {
    let mut parts = wanted.split(',').map(str::trim).filter(|part| !part.is_empty());
    parts.try_fold(Targets::new().with_default(level), |filter, part| {
        Some(match part.split_once('=') {
            Some((module, level)) => filter.with_target(module, level.parse::<LevelFilter>().ok()?),
            None => filter.with_default(part.parse::<LevelFilter>().ok()?),
        })
    })
}

#[cfg(test)]
mod tests {
    use tracing::Level;

    use super::*;

    #[test]
    fn a_filter_may_have_spaces_and_empty_parts() {
        let shows_debug = |wanted| {
            let filter = parse_filter(LevelFilter::INFO, wanted).unwrap();
            assert!(filter.would_enable("edge", &Level::INFO), "{wanted}");
            ["edge", "store"].map(|module| filter.would_enable(module, &Level::DEBUG))
        };
        assert_eq!(shows_debug(""), [false, false]);
        assert_eq!(shows_debug("DEBUG,"), [true, true]);
        assert_eq!(shows_debug("info, store=debug"), [false, true]);
        assert_eq!(shows_debug("store=debug"), [false, true]);
    }
}
