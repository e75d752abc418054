//! One `rejoin serve`, on a loopback address and in a folder of its own.

use std::net::{Ipv4Addr, SocketAddr};
use std::path::PathBuf;
use std::process::Command;
use std::sync::atomic::{AtomicU32, Ordering};
use std::{env, fs};

use anyhow::{Context, Result};
use tempfile::TempDir;

use crate::{Caller, Process, Recipe, Signal, Usage};

const ARGUMENTS: &str = "serve --http-port 0 --master-port 0 --game-port 0 --nat-port 0 \
                         --lan-discovery false --data data";

/// A running server.
#[derive(Debug)]
pub struct Node {
    /// Its name in a cluster.
    pub name: String,
    /// What it binds to, and its public address.
    pub address: Ipv4Addr,
    /// Its HTTP address, whose port a restart changes.
    pub http: SocketAddr,
    /// Its master port, which a restart changes too.
    pub game_list: SocketAddr,
    /// Its process, for signals and for its exit status.
    pub process: Process,
    /// A token with an owner's rights.
    pub admin_token: String,
    command: Command,
    _folder: TempDir,
}

impl Node {
    /// Starts a server on SQLite, and waits until it is ready.
    pub fn start(recipe: &Recipe) -> Result<Self> {
        let mut node = Self::launch("rejoin".into(), recipe, None)?;
        node.wait_until_ready()?;
        Ok(node)
    }

    /// Starts a server, on SQLite if there is no database. It has no port until
    /// [`Node::wait_until_ready`].
    pub fn launch(name: String, recipe: &Recipe, database: Option<String>) -> Result<Self> {
        let (folder, address) = (TempDir::new()?, next_address());
        for (name, text) in &recipe.files {
            fs::write(folder.path().join(name), text)?;
        }
        let Recipe { program, options, admin_token, wrapper, .. } = recipe;
        let program = program.canonicalize().with_context(|| program.display().to_string())?;
        let words: Vec<_> = wrapper.iter().map(PathBuf::from).chain([program]).collect();
        let mut command = Command::new(&words[0]);
        command.current_dir(&folder).args(&words[1..]).args(ARGUMENTS.split_whitespace());
        command.args(["--bind", &address.to_string(), "--public-address", &address.to_string()]);
        command.args(options).env_clear().env("REJOIN_ADMIN_TOKEN", admin_token);
        command.envs(env::var_os("REJOIN_LOG").map(|level| ("REJOIN_LOG", level)));
        if let Some(url) = database {
            command.env("REJOIN_DATABASE", url).args(["--node-name", &name]);
        }
        let (process, admin_token) = (Process::spawn(&name, &mut command)?, admin_token.clone());
        let http = (address, 0).into();
        Ok(Self {
            name,
            address,
            http,
            game_list: http,
            process,
            admin_token,
            command,
            _folder: folder,
        })
    }

    /// Waits for its banner.
    pub fn wait_until_ready(&mut self) -> Result<()> {
        (self.http, self.game_list) = self.process.wait_until(|banner| {
            let address =
                |name| banner.lines().find_map(|it| it.trim().strip_suffix(name)?.parse().ok());
            address("  HTTP").zip(address("  game list"))
        })?;
        Ok(())
    }

    /// Kills it, as `kill -9` does.
    pub fn kill(&mut self) -> Result<()> {
        self.process.end_by(Signal::SIGKILL)
    }

    /// Starts it again with the same name, address and data. One that still runs is killed first.
    pub fn restart(&mut self) -> Result<()> {
        if self.process.exit_status()?.is_none() {
            self.kill()?;
        }
        self.process = Process::spawn(&self.name, &mut self.command)?;
        self.wait_until_ready()
    }

    /// Returns an owner at its admin API.
    pub fn owner(&self) -> Caller {
        Caller::new(self.http).under("/admin/api").bearing(&self.admin_token)
    }

    /// Its data folder as it sees it, which a mount of its own may change.
    pub fn data(&self) -> PathBuf {
        format!("/proc/{}/cwd/data", self.process.id()).into()
    }

    /// Returns the errors in its log.
    pub fn errors(&self) -> Vec<String> {
        let output = self.process.output();
        output.lines().filter(|line| line.contains(" ERROR ")).map(str::to_owned).collect()
    }

    /// Returns the readings of what it uses.
    pub fn usage(&self) -> Usage {
        self.process.usage()
    }
}

/// Picks a loopback address that no other server has, so none is found on a dead one's port.
fn next_address() -> Ipv4Addr {
    static NEXT: AtomicU32 = AtomicU32::new(0);
    Ipv4Addr::new(127, 0, 0, 2 + (NEXT.fetch_add(1, Ordering::Relaxed) % 250) as u8)
}
