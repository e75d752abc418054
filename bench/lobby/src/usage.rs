//! What `/proc` says that a server uses, together with its workers.

use std::fs;
use std::time::Duration;

use anyhow::{Context, Result};

/// The unit of CPU time in `/proc`, whatever the kernel's own tick.
const TICK: Duration = Duration::from_millis(10);

// Fields of /proc/PID/stat, numbered as in proc(5).
const PARENT: usize = 4;
/// User and kernel time: the process's own, then that of the children that it has waited for.
const TICKS: [usize; 4] = [14, 15, 16, 17];

#[derive(Debug, Clone, Copy)]
pub struct Usage {
    server: u64,
}

impl Usage {
    pub fn of(pid: u32) -> Self {
        Self { server: pid.into() }
    }

    /// User and kernel time, of every thread and worker that has run.
    pub fn cpu(self) -> Result<Duration> {
        let ticks = self.sum(|pid| TICKS.iter().map(|&field| stat(pid, field)).sum())?;
        Ok(TICK * u32::try_from(ticks)?)
    }

    /// PSS, which counts the memory that the processes share once.
    pub fn memory_kib(self) -> Result<u64> {
        self.sum(|pid| {
            let rollup = fs::read_to_string(format!("/proc/{pid}/smaps_rollup"))?;
            let pss = rollup.lines().find_map(|line| line.strip_prefix("Pss:"));
            Ok(pss.context("no PSS in /proc")?.trim_end_matches("kB").trim().parse()?)
        })
    }

    pub fn open_files(self) -> Result<u64> {
        self.sum(|pid| Ok(fs::read_dir(format!("/proc/{pid}/fd"))?.count() as u64))
    }

    fn sum(self, usage: impl Fn(u64) -> Result<u64>) -> Result<u64> {
        let workers = fs::read_dir("/proc")?
            .filter_map(|entry| entry.ok()?.file_name().to_str()?.parse().ok())
            .filter(|&pid| stat(pid, PARENT).is_ok_and(|parent| parent == self.server));
        // A worker may end while it is being read.
        Ok(usage(self.server)? + workers.filter_map(|pid| usage(pid).ok()).sum::<u64>())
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
