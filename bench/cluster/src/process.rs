//! A child process whose output goes to a file.

use std::fs::{self, File};
use std::path::PathBuf;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::thread::{panicking, sleep};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use lobby_bench::usage::Usage;
use rustix::process::{Pid, Signal, kill_process};

/// Only a failing run waits this long.
const PATIENCE: Duration = Duration::from_secs(60);
const GLANCE: Duration = Duration::from_millis(50);
const LAST_LINES: usize = 40;

/// Ends when dropped. If that is by a panic, it shows the end of its output.
#[derive(Debug)]
pub(crate) struct Process {
    name: String,
    child: Child,
    output: PathBuf,
    last_signal: Signal,
}

impl Process {
    pub fn spawn(
        name: &str,
        command: &mut Command,
        output: PathBuf,
        last_signal: Signal,
    ) -> Result<Self> {
        let file = File::create(&output)?;
        let child = command.stdin(Stdio::null()).stdout(file.try_clone()?).stderr(file).spawn();
        let child = child.with_context(|| format!("cannot start {name}"))?;
        Ok(Self { name: name.to_owned(), child, output, last_signal })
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

    pub fn signal(&mut self, signal: Signal) -> Result<()> {
        // Once it has been waited for, its id may be another process's.
        ensure!(self.exit_status()?.is_none(), "{} has ended:\n{}", self.name, self.output());
        Ok(kill_process(Pid::from_child(&self.child), signal)?)
    }

    pub fn end_by(&mut self, signal: Signal) -> Result<()> {
        self.signal(signal)?;
        let deadline = Instant::now() + PATIENCE;
        while self.exit_status()?.is_none() {
            ensure!(Instant::now() < deadline, "{} does not end", self.name);
            sleep(GLANCE);
        }
        Ok(())
    }

    pub fn exit_status(&mut self) -> Result<Option<ExitStatus>> {
        Ok(self.child.try_wait()?)
    }

    pub fn usage(&self) -> Usage {
        Usage::of(self.child.id())
    }

    fn output(&self) -> String {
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
