//! Running a server for long: reloads, stops, scheduled backups and their metrics.

use std::fs;
use std::net::TcpStream;

use rcgen::{CertificateParams, KeyPair, date_time_ymd};
use sqlx::{Connection, SqliteConnection};

use crate::program::Folder;
use crate::server::*;
use crate::webhooks::receiver::Receiver;

fn reload(server: &Server, configuration: &str) -> Answer {
    fs::write(server.program.path("rejoin.toml"), configuration).unwrap();
    server.root().api("POST", "/reload", json!({}))
}

fn metric(server: &Server, name: &str) -> Option<i64> {
    let metrics = server.root().page("/metrics").text();
    metrics.lines().find_map(|line| line.strip_prefix(&format!("rejoin_{name} "))?.parse().ok())
}

/// A key and its certificate, and when that expires.
fn certificate_until(year: i32) -> (String, i64) {
    let key = KeyPair::generate().unwrap();
    let mut contents = CertificateParams::new(["localhost".to_owned()]).unwrap();
    contents.not_after = date_time_ymd(year, 1, 1);
    let pem = key.serialize_pem() + &contents.self_signed(&key).unwrap().pem();
    (pem, contents.not_after.unix_timestamp())
}

#[tokio::main(flavor = "current_thread")]
async fn run_sql(server: &Server, statement: &'static str) {
    let url = format!("sqlite:{}", server.program.path("rejoin-data/rejoin.db").display());
    let mut connection = SqliteConnection::connect(&url).await.unwrap();
    sqlx::raw_sql(statement).execute(&mut connection).await.unwrap();
    connection.close().await.unwrap();
}

fn hear(player: &mut tungstenite::WebSocket<TcpStream>, words: &str) {
    while !String::from_utf8_lossy(&player.read().unwrap().into_data()).contains(words) {}
}

#[test]
fn a_reload_applies_what_it_can_and_names_the_rest_for_as_long_as_that_waits() {
    let folder = Folder::new().with("game/main/maps/Fresh.bvm", map_file());
    let server = Server::start_in(folder, "--contact from-the-flag");
    let changed = "community-name = 'Friday Babos'\ncontact = 'from-the-file'\ncontent = 'game'\n\
                   workers = 1\n[limits]\nconnections = 99";

    let outcome = reload(&server, changed).json();

    assert_eq!(outcome["applied"], json!(["community-name", "content"]));
    assert_eq!(outcome["needs_restart"], json!(["limits.connections", "workers"]));
    let page = server.nobody().page("/").text();
    assert!(page.contains("Friday Babos") && page.contains("from-the-flag"));
    assert!(server.root().get("/maps").to_string().contains("Fresh"));
    let again = reload(&server, changed).json();
    assert_eq!(
        (&again["applied"], &again["needs_restart"]),
        (&json!([]), &outcome["needs_restart"])
    );
}

#[test]
#[ignore = "needs PostgreSQL; scripts/test starts one"]
fn one_node_reloads_another_on_postgres() {
    let database = new_postgres_database();
    let start = |name| {
        Server::start_in(Folder::new(), &format!("--database {database} --node-name {name}"))
    };
    let (near, far) = (start("near"), start("far"));
    fs::write(far.program.path("rejoin.toml"), "community-name = 'Far away'").unwrap();
    let nodes = eventually(|| {
        Some(near.root().get("/nodes")["nodes"].clone()).filter(|it| it[1].is_object())
    });
    let which = format!("?node={}", nodes[0]["id"].as_str().unwrap());

    near.root().ok("POST", &format!("/reload{which}"), json!({}));

    assert!(far.nobody().page("/").text().contains("Far away"));
    assert_eq!(near.root().get(&format!("/server{which}"))["node"], "far");
    assert_eq!(near.root().get("/server")["last_reload"], Value::Null);
}

#[test]
fn a_broken_configuration_changes_nothing_and_says_why() {
    let server =
        Server::start_in(Folder::new().with("rejoin.toml", "community-name = 'Before'"), "");

    for (mistake, why) in [
        ("http-port = 'x'", "rejoin.toml:2: http-port"),
        ("privacy-notice = 'gone.txt'", "gone.txt"),
        ("title = ['gone.toml']", "gone.toml"),
        ("script = ['gone.cfg']", "gone.cfg"),
    ] {
        reload(&server, &format!("community-name = 'After'\n{mistake}")).is_refused(409, why);
    }

    assert!(server.nobody().page("/").text().contains("Before"));
    assert_eq!(server.root().get("/server")["troubles"].as_array().unwrap().len(), 1);
}

#[test]
fn an_expired_certificate_is_trouble_until_a_reload_brings_another() {
    let [(old, old_expiry), (new, new_expiry)] = [2001, 4001].map(certificate_until);
    let files = |name| format!("tls-cert = '{name}'\ntls-key = '{name}'");
    let folder = Folder::new().with("old.pem", old).with("new.pem", new);
    let mut server = Server::start_in(folder.with("rejoin.toml", files("old.pem")), "");
    server.program.logged("valid until 2001-01-01, and has not been renewed");
    assert_eq!(metric(&server, "certificate_expiry_timestamp_seconds"), Some(old_expiry));

    assert_eq!(
        reload(&server, &files("new.pem")).json()["applied"],
        json!(["tls-cert", "tls-key"])
    );

    assert_eq!(metric(&server, "certificate_expiry_timestamp_seconds"), Some(new_expiry));
    eventually(|| (server.root().get("/server")["troubles"] == json!([])).then_some(()));
    assert_eq!(reload(&server, "").json()["needs_restart"], json!(["tls-cert", "tls-key"]));
}

#[test]
fn refused_joins_are_counted_by_cause() {
    let folder = Folder::new().with("rejoin.toml", "[limits]\nconnections-per-address = 2");
    let server = Server::start_in(folder, "--trusted-proxy 127.0.0.1");
    let refused = |cause| metric(&server, &format!("refused_joins_total{{cause=\"{cause}\"}}"));
    server.root().console("default", "banip 198.51.100.9");

    let _banned = server.socket_from("198.51.100.9", "default");
    let _both = [(); 2].map(|()| server.socket_from("198.51.100.7", "default"));
    let third = server.nobody().with("x-forwarded-for", "198.51.100.7").page("/");

    assert_eq!(third.status, 429);
    eventually(|| (refused("banned") == Some(1)).then_some(()));
    assert!(refused("connections_per_address") >= Some(1));
    assert_eq!(refused("connections"), Some(0));
}

#[test]
fn a_stop_waits_for_the_match_and_tells_its_result() {
    let (mut server, receiver) = (Server::start(), Receiver::start());
    receiver.subscribe(&server.root(), "json", &["match_ended"]);
    let mut ada = server.player("default", "Ada", "hello");
    let stop = |seconds| server.root().api("POST", "/stop", json!({"wait_seconds": seconds}));
    stop(86_401).is_refused(400, "at most 86400");

    assert_eq!(stop(600).status, 204);

    hear(&mut ada, "in 10 minutes at most");
    assert_eq!(server.root().get("/server")["games_in_play"], 1);
    server.root().console("default", "set sv_gameTimeLimit 1");
    assert_eq!(receiver.next().json()["data"]["interrupted"], false);
    assert!(server.program.exit().success());
}

#[test]
#[ignore = "needs PostgreSQL; scripts/test starts one"]
fn a_node_that_waits_for_a_match_drains_and_another_takes_its_game_on_postgres() {
    let flags = format!("--database {}", new_postgres_database());
    let [mut leaving, staying] = [(); 2].map(|()| Server::start_in(Folder::new(), &flags));
    eventually(|| leaving.root().get("/nodes")["nodes"].get(1).cloned());
    let _ada = leaving.player("default", "Ada", "hello");

    leaving.root().ok("POST", "/stop", json!({"wait_seconds": 600}));

    eventually(|| (leaving.nobody().page("/healthz").status == 503).then_some(()));
    staying.root().console("default", "set sv_gameTimeLimit 1");
    assert!(leaving.program.exit().success());
    eventually(|| metric(&staying, "session_running{session=\"default\"}").filter(|it| *it == 1));
    assert_eq!(staying.root().get("/matches")["matches"][0]["interrupted"], false);
}

#[test]
fn a_stop_warns_the_lobby() {
    let mut server = Server::start();
    let post =
        |caller: &Caller, path, body: Value| caller.send("POST", path, body.to_string().as_bytes());
    let session = post(&server.nobody(), "/v1/sessions", json!({"title": "thug", "name": "Ada"}));
    let ada = server.bearer(session.json()["token"].as_str().unwrap());
    post(&ada, "/v1/lobby/join", json!({"lobby": 1}));

    server.root().console("default", "quit");

    eventually(|| {
        ada.page("/v1/events?after=0").text().contains("The server is stopping now.").then_some(())
    });
    assert!(server.program.exit().success());
}

#[cfg(unix)]
#[test]
fn a_second_signal_ends_the_wait_and_the_players_are_still_warned() {
    use rustix::process::{Pid, Signal, kill_process};

    let mut server = Server::start_in(Folder::new(), "--stop-wait-seconds 600");
    let mut ada = server.player("default", "Ada", "hello");
    let terminate = || kill_process(Pid::from_child(&server.program.child), Signal::TERM).unwrap();

    terminate();
    hear(&mut ada, "The server stops when");
    terminate();

    assert!(last_words(ada).contains("The server is stopping now."));
    assert!(server.program.exit().success());
    assert!(!server.program.path("rejoin-data/rejoin.db-wal").exists(), "the database was closed");
}

#[test]
fn the_schedule_catches_up_and_deletes_only_its_own_oldest_backups() {
    let schedule = "backup-folder = 'saved'\nbackup-keep = 2";
    let mut server = Server::start_in(Folder::new().with("rejoin.toml", schedule), "");
    server.program.logged("saved a backup");
    let folder = server.program.path("saved");
    let names = || {
        let files = bv2_control::files::list(&folder).unwrap().into_iter();
        Vec::from_iter(files.map(|path| path.file_name().unwrap().to_str().unwrap().to_owned()))
    };
    let [first] = names().try_into().unwrap();
    assert!(metric(&server, "last_backup_timestamp_seconds") > Some(0));
    // Had the backup cost the server its lock, this would take the log from under it.
    run_sql(&server, "SELECT * FROM bans");
    assert!(server.program.path("rejoin-data/rejoin.db-wal").exists());

    // It is as if the server had been down since 2020.
    let ours =
        |day| format!("{}2020-01-{day}-000000.tar.gz", &first[.."rejoin-0123456789ab-".len()]);
    let (oldest, older) = (ours("01"), ours("02"));
    let others = [
        "friday.tar.gz".into(),
        "rejoin-000000000000-2020-01-01-000000.tar.gz".into(),
        oldest.clone() + ".keep",
    ];
    for name in others.iter().chain([&oldest, &older]) {
        fs::copy(folder.join(&first), folder.join(name)).unwrap();
    }
    fs::remove_file(folder.join(&first)).unwrap();
    reload(&server, schedule);

    let left = eventually(|| Some(names()).filter(|names| !names.contains(&oldest)));
    assert!(
        left.len() == 5 && others.iter().chain([&older]).all(|it| left.contains(it)),
        "{left:?}"
    );
}

#[test]
fn a_database_that_takes_nothing_is_told_of_and_so_is_its_recovery() {
    let (server, receiver) = (Server::start(), Receiver::start());
    receiver.subscribe(&server.root(), "json", &["trouble"]);
    run_sql(
        &server,
        "CREATE TRIGGER no_room BEFORE INSERT ON bans BEGIN SELECT RAISE(ABORT, 'no room'); END",
    );

    server
        .root()
        .api("POST", "/bans", json!({"subject": "203.0.113.7"}))
        .is_refused(503, "no room");

    let trouble = &receiver.next().json()["data"];
    assert!(trouble["topic"] == "database" && trouble["is_over"] == false, "{trouble}");
    run_sql(&server, "DROP TRIGGER no_room");
    assert_eq!(receiver.next().json()["data"]["is_over"], true);
}

#[test]
fn a_failed_backup_is_told_and_so_is_the_next_good_one() {
    let (server, receiver) =
        (Server::start_in(Folder::new().with("a-file", ""), ""), Receiver::start());
    receiver.subscribe(&server.root(), "json", &["trouble"]);

    reload(&server, "backup-folder = 'a-file'");

    let trouble = &receiver.next().json()["data"];
    assert!(trouble["message"].as_str().unwrap().contains("a-file: this is a file"), "{trouble}");
    assert_eq!(metric(&server, "last_backup_timestamp_seconds"), Some(0));
    reload(&server, "backup-folder = 'saved'");
    assert_eq!(receiver.next().json()["data"]["is_over"], true);
}
