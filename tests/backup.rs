//! `rejoin backup`, `rejoin restore` and `rejoin migrate`, through the real program.

#[path = "backup/migrate.rs"]
mod migrate;
#[cfg(target_os = "linux")]
#[path = "backup/mounts.rs"]
mod mounts;
#[cfg(unix)]
#[path = "backup/owners.rs"]
mod owners;
#[cfg(unix)]
#[path = "backup/pooler.rs"]
mod pooler;
#[allow(dead_code, reason = "shared with the other test programs")]
#[path = "serve/program.rs"]
mod program;
#[allow(dead_code, reason = "shared with the other test programs")]
#[path = "admin/server.rs"]
mod server;
#[cfg(unix)]
#[path = "backup/setup.rs"]
mod setup;

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use store::{AuditEntry, Store};
use tempfile::TempDir;

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(20);

struct Folder(TempDir);

/// Dropping it is `kill -9`.
struct Server(Child);

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

impl Folder {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn rejoin(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_rejoin"));
        for (name, _) in std::env::vars_os() {
            if name.to_string_lossy().starts_with("REJOIN_") {
                command.env_remove(name);
            }
        }
        command.args(arguments.split_whitespace()).current_dir(self.0.path()).stdin(Stdio::null());
        command
    }

    fn succeed(&self, arguments: &str) -> String {
        let output = self.rejoin(arguments).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    #[track_caller]
    fn refuse(&self, arguments: &str, reason: &str) {
        let output = self.rejoin(arguments).output().unwrap();
        let errors = String::from_utf8_lossy(&output.stderr);
        assert!(!output.status.success() && errors.contains(reason), "{arguments}: {errors}");
    }

    fn serve(&self, data: &str) -> Server {
        let ports = "--http-port 0 --master-port 0 --nat-port 0 --game-port 0";
        let mut command = self.rejoin(&format!("serve --data {data} --bind 127.0.0.1 {ports}"));
        let mut server =
            Server(command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap());
        let banner = BufReader::new(server.0.stdout.take().unwrap());
        let (ready, is_ready) = std::sync::mpsc::channel();
        std::thread::spawn(move || {
            for _ in banner.lines().map_while(Result::ok).filter(|line| line.contains("Ctrl-C")) {
                let _ = ready.send(());
            }
        });
        is_ready.recv_timeout(PATIENCE).expect("the server starts");
        server
    }

    async fn open(&self, data: &str) -> Store {
        Store::open(&self.0.path().join(data), None).await.unwrap()
    }

    async fn note(&self, data: &str, detail: &str) {
        let [actor, action, detail] = ["ada", "note", detail].map(String::from);
        let entry =
            AuditEntry { id: 0, at: 0, actor, action, detail, address: None, ..Default::default() };
        let store = self.open(data).await;
        store.audit(&entry).await.unwrap();
        store.close().await.unwrap();
    }

    async fn notes(&self, data: &str) -> Vec<String> {
        let log = self.open(data).await.audit_log("", None, 100).await.unwrap();
        log.into_iter().filter(|entry| entry.action == "note").map(|entry| entry.detail).collect()
    }
}

#[tokio::test]
async fn a_running_server_moves_to_a_new_folder() {
    let folder = Folder::new();
    let _old = folder.serve("old");
    folder.note("old", "hello").await;
    fs::create_dir_all(folder.0.path().join("old/demos")).unwrap();
    fs::write(folder.0.path().join("old/demos/final"), "a close match").unwrap();

    let saved = folder.succeed("backup all.tar.gz --data old");
    let restored = folder.succeed("restore all.tar.gz --data new");
    let _new = folder.serve("new");

    assert_eq!(saved, "Saved the database, the configuration and 1 demo to all.tar.gz\n");
    assert!(restored.starts_with("Restored the database, the configuration and 1 demo to new\n"));
    assert_eq!(folder.notes("new").await, ["hello"]);
    assert_eq!(fs::read(folder.0.path().join("new/demos/final")).unwrap(), b"a close match");
    let sessions = folder.open("old").await.sessions().await.unwrap();
    assert_eq!(folder.open("new").await.sessions().await.unwrap(), sessions);
}

#[tokio::test]
async fn going_back_takes_a_stopped_server_and_force_and_loses_nothing() {
    let folder = Folder::new();
    let server = folder.serve("data");
    folder.note("data", "before").await;
    folder.succeed("backup all.tar.gz --data data");
    folder.note("data", "after").await;

    folder.refuse("restore all.tar.gz --data data --force", "in use by another rejoin");
    drop(server);
    folder.refuse("restore all.tar.gz --data data", "add --force");
    let report = folder.succeed("restore all.tar.gz --data data --force");

    assert!(report.contains("before-restore-1"), "{report}");
    assert_eq!(folder.notes("data").await, ["before"]);
    assert_eq!(folder.notes("data/before-restore-1").await, ["after", "before"]);
}

#[test]
fn a_backup_replaces_only_a_backup() {
    let folder = Folder::new();
    let _server = folder.serve("rejoin-data");
    let configuration = folder.0.path().join("rejoin.toml");
    fs::write(&configuration, "http-port = 80").unwrap();

    folder.refuse("backup rejoin.toml", "rejoin.toml exists and is not a rejoin backup");
    folder.succeed("backup nightly.tar.gz");
    folder.succeed("backup nightly.tar.gz");

    assert_eq!(fs::read(configuration).unwrap(), b"http-port = 80");
}

#[test]
fn an_empty_variable_is_unset_for_every_subcommand() {
    let folder = Folder::new();
    let _server = folder.serve("rejoin-data");
    let empty = ["CONFIG", "DATA", "DATABASE", "LOG"].map(|name| (format!("REJOIN_{name}"), ""));
    for (command, said) in [
        ("backup all.tar.gz", "Saved the database"),
        ("restore all.tar.gz", "rejoin-data is in use"),
        ("reset-password ada", "there is no account yet"),
        ("migrate", "name the database to move to"),
    ] {
        let output = folder.rejoin(command).envs(empty.clone()).output().unwrap();
        let output = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(output.contains(said), "{command}: {output}");
    }
}

#[test]
fn mistakes_are_explained_and_leave_nothing_behind() {
    let folder = Folder::new();
    folder.refuse("backup all.tar.gz --data typo", "typo holds no rejoin database");
    folder.refuse("reset-password ada --data .", "there is no data in .");
    folder.refuse("restore absent.tar.gz", "absent.tar.gz");
    for command in ["backup", "restore"] {
        let arguments = format!("{command} all.tar.gz --database postgres://127.0.0.1:0/rejoin");
        folder.refuse(&arguments, "pg_dump");
    }
    assert_eq!(fs::read_dir(folder.0.path()).unwrap().count(), 0);
}
