//! A throw-away PostgreSQL.

use std::net::{Ipv4Addr, SocketAddr};
use std::os::unix::fs::chown;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use bench_rig::{Process, Signal, Usage};
use nix::unistd::{User, geteuid};
use tempfile::TempDir;

/// Whether a commit waits for the disk.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Fsync {
    /// As in production, for measuring.
    On,
    /// Faster, for tests.
    Off,
}

/// PostgreSQL's shutdown modes, for [`Postgres::stop`].
#[derive(Debug, Clone, Copy)]
pub enum Shutdown {
    /// Ends every connection and writes a checkpoint.
    Fast,
    /// As good as a crash: the next start recovers from the log.
    Immediate,
}

/// A server on loopback, with its data in a temporary folder.
#[derive(Debug)]
pub struct Postgres {
    server: Option<Process>,
    folder: TempDir,
    programs: PathBuf,
    /// The user and group to run as, since PostgreSQL refuses root.
    nobody: Option<(u32, u32)>,
    password: String,
    port: u16,
    fsync: Fsync,
}

impl Postgres {
    /// A running server with an empty database.
    pub fn create(fsync: Fsync) -> Result<Self> {
        let mut postgres = Self {
            server: None,
            folder: TempDir::new()?,
            programs: programs().context("PostgreSQL's server is not installed")?,
            nobody: geteuid().is_root().then(nobody).transpose()?,
            password: format!("{:032x}", rand::random::<u128>()),
            port: spare_port::reserve(),
            fsync,
        };
        postgres.initialise()?;
        postgres.start()?;
        Ok(postgres)
    }

    pub(crate) fn address(&self) -> SocketAddr {
        (Ipv4Addr::LOCALHOST, self.port).into()
    }

    /// For a node that reaches it at `address`.
    pub(crate) fn url(&self, address: SocketAddr) -> String {
        format!("postgres://rejoin:{}@{address}/postgres", self.password)
    }

    /// The data stays, for [`Postgres::start`].
    pub fn stop(&mut self, how: Shutdown) -> Result<()> {
        self.server.take().context("PostgreSQL is stopped already")?.end_by(match how {
            Shutdown::Fast => Signal::SIGINT,
            Shutdown::Immediate => Signal::SIGQUIT,
        })
    }

    /// On the port that it had. Unlike `pg_ctl`'s, this server is our child, so Ctrl-C reaches it.
    pub fn start(&mut self) -> Result<()> {
        ensure!(self.server.is_none(), "PostgreSQL is running already");
        let mut command = self.command("postgres");
        command.args(["-D", "data", "-h", "127.0.0.1", "-k", "", "-p", &self.port.to_string()]);
        command.args(["-c", if self.fsync == Fsync::On { "fsync=on" } else { "fsync=off" }]);
        let mut server = Process::spawn("PostgreSQL", &mut command)?;
        server.last_signal = Signal::SIGQUIT;
        server.wait_until(|log| log.contains("ready to accept connections").then_some(()))?;
        self.server = Some(server);
        Ok(())
    }

    /// The rows, one to a line, with `|` between their columns.
    pub fn query(&self, sql: &str) -> Result<String> {
        let mut psql = self.command("psql");
        psql.env("PGPASSWORD", &self.password).args(["-XAt", "-h", "127.0.0.1", "-U", "rejoin"]);
        output_of(psql.args(["-p", &self.port.to_string(), "-d", "postgres", "-c", sql]))
    }

    /// For reading the CPU time and memory of all its processes. Fails while it is stopped.
    pub fn usage(&self) -> Result<Usage> {
        Ok(self.server.as_ref().context("PostgreSQL is stopped")?.usage())
    }

    fn initialise(&self) -> Result<()> {
        let password = self.folder.path().join("password");
        fs::write(&password, &self.password)?;
        if let Some((user, group)) = self.nobody {
            chown(&self.folder, Some(user), Some(group))?;
            chown(&password, Some(user), Some(group))?;
        }
        // SCRAM would cost a node that is built without optimisation dearly for each connection.
        let arguments = "--pgdata data --username rejoin --pwfile password --auth password \
                         --encoding UTF8 --no-locale --no-sync";
        output_of(self.command("initdb").args(arguments.split_whitespace())).map(drop)
    }

    fn command(&self, program: &str) -> Command {
        let mut command = Command::new(self.programs.join(program));
        command.current_dir(&self.folder).env_clear();
        if let Some((user, group)) = self.nobody {
            command.uid(user).gid(group);
        }
        command
    }
}

/// The folder of the server's programs, which Debian keeps off the `PATH`.
fn programs() -> Option<PathBuf> {
    let path = env::var_os("PATH").unwrap_or_default();
    let versions = fs::read_dir("/usr/lib/postgresql").into_iter().flatten().flatten();
    let mut folders = env::split_paths(&path).chain(versions.map(|it| it.path().join("bin")));
    let initdb = folders.find_map(|folder| folder.join("initdb").canonicalize().ok())?;
    initdb.parent().map(Path::to_owned)
}

fn nobody() -> Result<(u32, u32)> {
    let nobody = User::from_name("nobody")?.context("there is no user nobody")?;
    Ok((nobody.uid.into(), nobody.gid.into()))
}

fn output_of(command: &mut Command) -> Result<String> {
    let program = command.get_program().display().to_string();
    let output = command.output().with_context(|| format!("cannot run {program}"))?;
    ensure!(output.status.success(), "{program}: {}", String::from_utf8_lossy(&output.stderr));
    Ok(String::from_utf8(output.stdout)?.trim().to_owned())
}
