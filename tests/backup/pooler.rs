//! PostgreSQL behind PgBouncer.

use std::fs;
use std::net::TcpStream;
use std::os::unix::fs::PermissionsExt;
use std::process::{Command, Stdio};

use sqlx::any::AnyConnectOptions;

use crate::server::{self, eventually, json, new_postgres_database};
use crate::{Folder, program};

const TOLERANT: &str = "ignore_startup_parameters = extra_float_digits";

/// A PgBouncer with `settings`, and the URL of an empty database behind it.
fn pgbouncer(folder: &Folder, settings: &str) -> (crate::Server, String) {
    let mut url = new_postgres_database().parse::<AnyConnectOptions>().unwrap().database_url;
    let (host, theirs) = (url.host_str().unwrap(), url.port().unwrap_or(5432));
    let (ours, path) = (spare_port::reserve(), folder.0.path());
    // It refuses to run as root.
    let user = if rustix::process::geteuid().is_root() { "user = nobody" } else { "" };
    let configuration = format!(
        "[databases]\n* = host={host} port={theirs}\n[pgbouncer]\nlisten_addr = 127.0.0.1\n\
         listen_port = {ours}\nunix_socket_dir =\nauth_type = scram-sha-256\nauth_file = users\n\
         {user}\n{settings}\n"
    );
    let users = format!("\"{}\" \"{}\"\n", url.username(), url.password().unwrap());
    fs::write(path.join("pgbouncer.ini"), configuration).unwrap();
    fs::write(path.join("users"), users).unwrap();
    fs::set_permissions(path, fs::Permissions::from_mode(0o755)).unwrap();

    let mut command = Command::new("pgbouncer");
    command.env("PATH", format!("{}:/usr/sbin", std::env::var("PATH").unwrap()));
    command.arg("pgbouncer.ini").current_dir(path).stderr(Stdio::null());
    let pooler = crate::Server(command.spawn().expect("pgbouncer is installed"));
    eventually(|| TcpStream::connect(("127.0.0.1", ours)).ok());
    url.set_host(Some("127.0.0.1")).unwrap();
    url.set_port(Some(ours)).unwrap();
    (pooler, url.into())
}

#[test]
#[ignore = "needs PostgreSQL and PgBouncer; scripts/test provides them"]
fn postgres_behind_a_pooler_in_session_mode_takes_a_move_and_two_nodes() {
    let folder = Folder::new();
    let (_pooler, url) = pgbouncer(&folder, &format!("{TOLERANT}\ndefault_pool_size = 30"));
    drop(folder.serve("data"));
    folder.succeed(&format!("migrate --data data --to {url}"));

    let flags = format!("--database {url} --data {}", folder.0.path().join("data").display());
    let [one, other] = [(); 2].map(|()| server::Server::start_in(program::Folder::new(), &flags));
    one.root().ok("POST", "/bans", json!({"subject": "203.0.113.7"}));

    eventually(|| other.root().get("/bans")["bans"].get(0).cloned());
}

#[test]
#[ignore = "needs PostgreSQL and PgBouncer; scripts/test provides them"]
fn postgres_behind_a_pooler_that_cannot_work_is_refused_with_the_setting_to_change() {
    for (settings, remedy) in [
        (String::new(), TOLERANT),
        (format!("{TOLERANT}\npool_mode = transaction"), "pool_mode = session"),
        (format!("{TOLERANT}\npool_mode = statement"), "pool_mode = session"),
    ] {
        let folder = Folder::new();
        let (_pooler, url) = pgbouncer(&folder, &settings);
        let failure = program::Folder::new().serve(&format!("--database {url}")).failure();
        assert!(failure.contains(remedy), "{failure}");
    }
}
