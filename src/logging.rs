//! The log: standard error, written by a thread of its own so that a full pipe stalls no game.

use std::backtrace::{Backtrace, BacktraceStatus};
use std::env;
use std::io::{self, IsTerminal};

use anyhow::Context;
use serde::Deserialize;
use tracing::error;
use tracing::level_filters::LevelFilter;
use tracing_appender::non_blocking::{NonBlockingBuilder, WorkerGuard};
use tracing_subscriber::EnvFilter;

use crate::variables;

const FILTER_VARIABLE: &str = "REJOIN_LOG";

/// While this many lines are waiting to be written, further ones are dropped.
const MAX_WAITING_LINES: usize = 8192;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum LogFormat {
    #[default]
    Text,
    /// Each line is one object.
    Json,
}

/// Dropping the guard writes out the lines that still wait.
pub fn start(format: LogFormat) -> anyhow::Result<WorkerGuard> {
    let wanted = variables::get(FILTER_VARIABLE)?.unwrap_or_default();
    let filter = filter(&wanted.to_string_lossy())
        .with_context(|| format!("{FILTER_VARIABLE} should be a level: warn, info or debug"))?
        // PostgreSQL remarks on every table that is there already.
        .add_directive("sqlx::postgres::notice=warn".parse()?);
    let (writer, guard) = NonBlockingBuilder::default()
        .lossy(true)
        .buffered_lines_limit(MAX_WAITING_LINES)
        .thread_name("log")
        .finish(io::stderr());
    let log =
        tracing_subscriber::fmt().with_env_filter(filter).with_writer(writer).with_target(false);
    let colours =
        io::stderr().is_terminal() && env::var_os("NO_COLOR").is_none_or(|it| it.is_empty());
    match format {
        LogFormat::Text => log.with_ansi(colours).init(),
        LogFormat::Json => log.json().flatten_event(true).init(),
    }

    // The standard hook would write to standard error from the worker that panicked.
    std::panic::set_hook(Box::new(|panic| match Backtrace::capture() {
        trace if trace.status() == BacktraceStatus::Captured => error!("{panic}\n{trace}"),
        _ => error!("{panic}"),
    }));
    Ok(guard)
}

fn filter(wanted: &str) -> Option<EnvFilter> {
    // A word such as `warning` would be taken for a module's name, and silence everything else.
    let is_clear = |part: &str| part.contains('=') || part.parse::<LevelFilter>().is_ok();
    let builder = EnvFilter::builder().with_default_directive(LevelFilter::INFO.into());
    builder.parse(wanted).ok().filter(|_| wanted.split(',').all(is_clear))
}
