//! A server's processes.

use std::fs::{self, File};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use lobby_bench::http::PATIENCE;
use lobby_bench::usage::Usage;
use tempfile::TempDir;

const GLANCE: Duration = Duration::from_millis(20);
const OUTPUT: &str = "output";

/// Stops the server and removes its folder when dropped.
#[derive(Debug)]
pub struct Process {
    child: Child,
    folder: TempDir,
}

impl Process {
    /// Runs `program` in `folder`, with no environment that could configure it.
    pub fn start(program: &Path, arguments: &[&str], folder: TempDir) -> Result<Self> {
        let program = program.canonicalize().with_context(|| program.display().to_string())?;
        let output = File::create(folder.path().join(OUTPUT))?;
        let child = Command::new(program)
            .args(arguments)
            .current_dir(&folder)
            .env_clear()
            .stdin(Stdio::null())
            .stdout(output.try_clone()?)
            .stderr(output)
            .spawn()?;
        Ok(Self { child, folder })
    }

    /// Waits until `ready` makes something of the server's output so far.
    pub fn wait_until<T>(&mut self, ready: impl Fn(&str) -> Option<T>) -> Result<T> {
        let deadline = Instant::now() + PATIENCE;
        loop {
            let running = self.child.try_wait()?.is_none();
            let output = fs::read_to_string(self.folder.path().join(OUTPUT))?;
            ensure!(running && Instant::now() < deadline, "it never got ready:\n{output}");
            if let Some(found) = ready(&output) {
                return Ok(found);
            }
            sleep(GLANCE);
        }
    }

    pub fn usage(&self) -> Usage {
        Usage::of(self.child.id())
    }

    fn is_running(&mut self) -> bool {
        matches!(self.child.try_wait(), Ok(None))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // `Child::kill` alone would leave nginx's workers behind.
        if self.is_running() {
            let _ = Command::new("sh").args(["-c", &format!("kill {}", self.child.id())]).status();
        }
        let deadline = Instant::now() + PATIENCE;
        while self.is_running() && Instant::now() < deadline {
            sleep(GLANCE);
        }
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
