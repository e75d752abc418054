//! A child process whose output goes to a file.

use std::fs;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::thread::{panicking, sleep};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use nix::sys::signal::kill;
use nix::unistd::Pid;
use tempfile::NamedTempFile;

use crate::{Signal, Usage};

/// Only a failing run waits this long for a start or an end.
const PATIENCE: Duration = Duration::from_secs(60);
const GLANCE: Duration = Duration::from_millis(50);
const LAST_LINES: usize = 40;

/// A child process that ends when it is dropped. After a panic, it shows the end of its output.
#[derive(Debug)]
pub struct Process {
    name: String,
    child: Child,
    output: NamedTempFile,
    /// What ends it when it is dropped. `SIGKILL` would leave a server's workers behind.
    pub last_signal: Signal,
}

impl Process {
    /// Starts a process. `name` is for error messages.
    pub fn spawn(name: &str, command: &mut Command) -> Result<Self> {
        let output = NamedTempFile::new()?;
        let file = output.as_file();
        let child =
            command.stdin(Stdio::null()).stdout(file.try_clone()?).stderr(file.try_clone()?);
        let child = child.spawn().with_context(|| format!("cannot start {name}"))?;
        Ok(Self { name: name.to_owned(), child, output, last_signal: Signal::SIGKILL })
    }

    pub(crate) fn id(&self) -> u32 {
        self.child.id()
    }

    /// Waits until `ready` makes something of the output so far.
    pub fn wait_until<T>(&mut self, ready: impl Fn(&str) -> Option<T>) -> Result<T> {
        let deadline = Instant::now() + PATIENCE;
        loop {
            let (running, output) = (self.exit_status()?.is_none(), self.output());
            ensure!(
                running && Instant::now() < deadline,
                "{} never got ready:\n{output}",
                self.name
            );
            if let Some(found) = ready(&output) {
                return Ok(found);
            }
            sleep(GLANCE);
        }
    }

    /// Sends it a signal, unless it has ended.
    pub fn signal(&mut self, signal: Signal) -> Result<()> {
        // Once it has been waited for, its id may be another process's.
        ensure!(self.exit_status()?.is_none(), "{} has ended:\n{}", self.name, self.output());
        Ok(kill(Pid::from_raw(self.id().try_into()?), signal)?)
    }

    /// Sends it a signal, and waits for its end.
    pub fn end_by(&mut self, signal: Signal) -> Result<()> {
        self.signal(signal)?;
        let deadline = Instant::now() + PATIENCE;
        while self.exit_status()?.is_none() {
            ensure!(Instant::now() < deadline, "{} does not end", self.name);
            sleep(GLANCE);
        }
        Ok(())
    }

    /// Returns its exit status, or `None` while it runs.
    pub fn exit_status(&mut self) -> Result<Option<ExitStatus>> {
        Ok(self.child.try_wait()?)
    }

    /// Returns the readings of what it uses.
    pub fn usage(&self) -> Usage {
        Usage::of(self.child.id())
    }

    /// Returns all that it has printed.
    pub fn output(&self) -> String {
        String::from_utf8_lossy(&fs::read(&self.output).unwrap_or_default()).into_owned()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if panicking() {
            let output = self.output();
            let lines: Vec<_> = output.lines().collect();
            let last = &lines[lines.len().saturating_sub(LAST_LINES)..];
            eprintln!("--- the last words of {} ---\n{}", self.name, last.join("\n"));
        }
        if self.end_by(self.last_signal).is_err() {
            let _ = self.child.kill();
            let _ = self.child.wait();
        }
    }
}
