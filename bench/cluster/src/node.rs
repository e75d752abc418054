//! One `rejoin serve`, on a loopback address and in a folder of its own.

use std::net::{Ipv4Addr, SocketAddr};
use std::path::PathBuf;
use std::process::{Command, ExitStatus};
use std::sync::atomic::{AtomicU32, Ordering};
use std::{env, fs};

use anyhow::{Context, Result};
use lobby_bench::usage::Usage;
use rustix::process::Signal;
use tempfile::TempDir;

use crate::process::Process;

const ARGUMENTS: &str = "serve --http-port 0 --master-port 0 --game-port 0 --nat-port 0 \
                         --lan-discovery false --data data";

/// What the nodes of a cluster have in common.
#[derive(Debug, Clone)]
pub struct Recipe {
    pub program: PathBuf,
    /// The text of a title file.
    pub title: Option<String>,
    /// The limit on each node's connections, if not the default.
    pub connections: Option<usize>,
}

#[derive(Debug)]
pub struct Node {
    pub name: String,
    /// What it binds to, and its public address.
    pub address: Ipv4Addr,
    /// A restart changes the port.
    pub http: SocketAddr,
    command: Command,
    process: Process,
    folder: TempDir,
}

impl Node {
    /// It has no port until [`Node::wait_until_ready`]. Without a database it uses SQLite.
    pub(crate) fn launch(
        name: String,
        recipe: &Recipe,
        database: Option<String>,
        admin_token: &str,
    ) -> Result<Self> {
        let (folder, address) = (TempDir::new()?, next_address());
        let program = &recipe.program;
        let program = program.canonicalize().with_context(|| program.display().to_string())?;
        let mut command = Command::new(program);
        command.current_dir(&folder).args(ARGUMENTS.split_whitespace());
        command.args(["--bind", &address.to_string(), "--public-address", &address.to_string()]);
        command.env_clear().env("REJOIN_ADMIN_TOKEN", admin_token);
        command.envs(env::var_os("REJOIN_LOG").map(|level| ("REJOIN_LOG", level)));
        if let Some(url) = database {
            command.env("REJOIN_DATABASE", url).args(["--node-name", &name]);
        }
        if let Some(title) = &recipe.title {
            fs::write(folder.path().join("title.toml"), title)?;
            command.args(["--title", "title.toml"]);
        }
        if let Some(connections) = recipe.connections {
            let limits = format!("[limits]\nconnections = {connections}\n");
            fs::write(folder.path().join("rejoin.toml"), limits)?;
        }
        let process = spawn(&name, &mut command, &folder)?;
        Ok(Self { name, address, http: (address, 0).into(), command, process, folder })
    }

    pub(crate) fn wait_until_ready(&mut self) -> Result<()> {
        self.http = self.process.wait_until(|banner| {
            banner.lines().find_map(|line| line.trim().strip_suffix("  HTTP")?.parse().ok())
        })?;
        Ok(())
    }

    /// `kill -9`.
    pub fn kill(&mut self) -> Result<()> {
        self.process.end_by(Signal::KILL)
    }

    pub fn freeze(&mut self) -> Result<()> {
        self.process.signal(Signal::STOP)
    }

    pub fn wake(&mut self) -> Result<()> {
        self.process.signal(Signal::CONT)
    }

    /// With the same name, address and data. One that still runs is killed first.
    pub fn restart(&mut self) -> Result<()> {
        if self.exit_status()?.is_none() {
            self.kill()?;
        }
        self.process = spawn(&self.name, &mut self.command, &self.folder)?;
        self.wait_until_ready()
    }

    /// `None` while it runs.
    pub fn exit_status(&mut self) -> Result<Option<ExitStatus>> {
        self.process.exit_status()
    }

    pub fn usage(&self) -> Usage {
        self.process.usage()
    }
}

fn spawn(name: &str, command: &mut Command, folder: &TempDir) -> Result<Process> {
    Process::spawn(name, command, folder.path().join("output"), Signal::KILL)
}

/// Clusters that run side by side share none, so none finds another's node on a dead node's port.
fn next_address() -> Ipv4Addr {
    static NEXT: AtomicU32 = AtomicU32::new(0);
    Ipv4Addr::new(127, 0, 0, 2 + (NEXT.fetch_add(1, Ordering::Relaxed) % 250) as u8)
}
