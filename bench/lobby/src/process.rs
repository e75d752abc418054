//! A server's processes, and what `/proc` says that they use.

use std::fs::{self, File};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

use crate::http::PATIENCE;

/// The unit of CPU time in `/proc`, whatever the kernel's own tick.
const TICK: Duration = Duration::from_millis(10);
const GLANCE: Duration = Duration::from_millis(20);
const OUTPUT: &str = "output";

// Fields of /proc/PID/stat, numbered as in proc(5).
const PARENT: usize = 4;
const USER_TICKS: usize = 14;
const KERNEL_TICKS: usize = 15;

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

    /// User and kernel time, of every thread that has run.
    pub fn cpu(&self) -> Result<Duration> {
        let ticks = self.sum(|pid| Ok(stat(pid, USER_TICKS)? + stat(pid, KERNEL_TICKS)?))?;
        Ok(TICK * u32::try_from(ticks)?)
    }

    /// PSS, which counts the memory that nginx's processes share once.
    pub fn memory_kib(&self) -> Result<u64> {
        self.sum(|pid| {
            let rollup = fs::read_to_string(format!("/proc/{pid}/smaps_rollup"))?;
            let pss = rollup.lines().find_map(|line| line.strip_prefix("Pss:"));
            Ok(pss.context("no PSS in /proc")?.trim_end_matches("kB").trim().parse()?)
        })
    }

    pub fn open_files(&self) -> Result<u64> {
        self.sum(|pid| Ok(fs::read_dir(format!("/proc/{pid}/fd"))?.count() as u64))
    }

    /// Adds up over the server and its workers.
    fn sum(&self, usage: impl Fn(u64) -> Result<u64>) -> Result<u64> {
        let server = u64::from(self.child.id());
        fs::read_dir("/proc")?
            .filter_map(|entry| entry.ok()?.file_name().to_str()?.parse().ok())
            .filter(|&pid| pid == server || stat(pid, PARENT).is_ok_and(|parent| parent == server))
            .map(usage)
            .sum()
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

fn stat(pid: u64, field: usize) -> Result<u64> {
    let stat = fs::read_to_string(format!("/proc/{pid}/stat"))?;
    // The second field is the program's name, which may hold anything.
    let from_third = stat.rsplit_once(") ").map_or("", |(_, rest)| rest);
    Ok(from_third.split(' ').nth(field - 3).context("a short stat in /proc")?.parse()?)
}

pub fn load_average() -> Result<String> {
    let loads = fs::read_to_string("/proc/loadavg")?;
    Ok(loads.split(' ').next().unwrap_or_default().to_owned())
}
