//! What `/proc` says that a server uses, together with its workers.

use std::fs;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use nix::time::clock_getcpuclockid;
use nix::unistd::Pid;

/// The unit of CPU time in `/proc`, whatever the kernel's own tick.
const TICK: Duration = Duration::from_millis(10);

// Fields of /proc/PID/stat, numbered as in proc(5).
const PARENT: usize = 4;
/// The user and kernel time of the children that it has waited for.
const CHILDRENS_TICKS: [usize; 2] = [16, 17];
// Words of /proc/stat.
const DISK_WAIT: usize = 5;
const STOLEN: usize = 8;
/// A server needs this many files beyond its connections, for listeners, logs and the like.
const SPARE_FILES: usize = 1024;

/// Takes one server's readings.
#[derive(Debug, Clone, Copy)]
pub struct Usage {
    server: u64,
}

impl Usage {
    /// Reads a process together with its children.
    pub fn of(pid: u32) -> Self {
        Self { server: pid.into() }
    }

    /// Returns the user and kernel time of every thread and worker that has run.
    pub fn cpu(self) -> Result<Duration> {
        let nanos = self.sum(|pid| {
            let own = Duration::from(clock_getcpuclockid(Pid::from_raw(pid.try_into()?))?.now()?);
            let ticks =
                CHILDRENS_TICKS.iter().map(|&field| stat(pid, field)).sum::<Result<u64>>()?;
            Ok((own + TICK * u32::try_from(ticks)?).as_nanos().try_into()?)
        });
        nanos.map(Duration::from_nanos)
    }

    /// Returns the PSS, which counts once the memory that the processes share.
    pub fn memory_kib(self) -> Result<u64> {
        self.rollup("Pss:")
    }

    /// Returns the PSS without mapped files, such as the program's own code.
    pub fn heap_kib(self) -> Result<u64> {
        self.rollup("Pss_Anon:")
    }

    fn rollup(self, label: &str) -> Result<u64> {
        self.sum(|pid| {
            let rollup = fs::read_to_string(format!("/proc/{pid}/smaps_rollup"))?;
            let kib = rollup.lines().find_map(|line| line.strip_prefix(label));
            Ok(kib.context("no PSS in /proc")?.trim_end_matches("kB").trim().parse()?)
        })
    }

    /// Counts the open files, sockets included.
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

/// Raises this process's limit, which the servers that it starts inherit.
pub fn allow_open_files(connections: usize) -> Result<()> {
    let wanted = (connections + SPARE_FILES) as u64;
    let allowed = rlimit::increase_nofile_limit(wanted)?;
    ensure!(allowed >= wanted, "this takes {wanted} open files, and the system allows {allowed}");
    Ok(())
}

/// Returns how long the cores have waited for the disk, and how long a virtual machine's host has
/// withheld them.
pub fn stalls() -> Result<[Duration; 2]> {
    let stat = fs::read_to_string("/proc/stat")?;
    let time = |field| {
        let ticks: u64 =
            stat.split_whitespace().nth(field).context("a short /proc/stat")?.parse()?;
        anyhow::Ok(TICK.mul_f64(ticks as f64))
    };
    Ok([time(DISK_WAIT)?, time(STOLEN)?])
}

/// Returns the last minute's load. Figures from a busy machine are not to be trusted.
pub fn load_average() -> Result<String> {
    let loads = fs::read_to_string("/proc/loadavg")?;
    Ok(loads.split(' ').next().unwrap_or_default().to_owned())
}
