//! What happens while the database takes nothing is stored once it does.

use sqlx::{AssertSqlSafe, Connection, SqliteConnection};

use crate::program::Folder;
use crate::server::*;

const TABLES: [&str; 4] = ["bans", "sessions", "matches", "audit_log"];

/// Makes every insertion fail as it would on a full disk, or work again.
#[tokio::main(flavor = "current_thread")]
async fn set_full(data: &std::path::Path, is_full: bool) {
    let url = format!("sqlite:{}", data.join("rejoin.db").display());
    let statements = TABLES.map(|table| match is_full {
        true => format!(
            "CREATE TRIGGER full_{table} BEFORE INSERT ON {table}
             BEGIN SELECT RAISE(ABORT, 'the disk is full'); END;"
        ),
        false => format!("DROP TRIGGER full_{table};"),
    });
    let mut connection = SqliteConnection::connect(&url).await.unwrap();
    sqlx::raw_sql(AssertSqlSafe(statements.concat())).execute(&mut connection).await.unwrap();
}

fn waiting(root: &Caller) -> u32 {
    let metrics = root.page("/metrics").text();
    metrics.lines().find_map(|it| it.strip_prefix("rejoin_unsaved_changes ")?.parse().ok()).unwrap()
}

fn nothing_is_lost(finish: fn(&mut Server)) {
    let data = tempfile::tempdir().unwrap();
    let flags = format!("--data {}", data.path().display());
    let mut server = Server::behind_a_proxy(&flags);
    let root = server.root();
    let eve = server.player_from("203.0.113.7", "default", "Eve", "hi");
    let _bob = server.player("default", "Bob", "hi");
    set_full(data.path(), true);

    root.api("POST", "/bans", json!({"subject": "203.0.113.7"})).is_refused(503, "holds for now");
    last_words(eve);
    root.api("PATCH", "/sessions/default", json!({"name": "Friday"}))
        .is_refused(503, "disk is full");
    root.api("POST", "/sessions/default/map", json!({})).is_refused(503, "holds for now");
    eventually(|| (waiting(&root) >= 6).then_some(()));
    assert!(root.get("/overview")["warnings"].to_string().contains("not saved yet"));

    set_full(data.path(), false);
    finish(&mut server);
    server.program.exit();

    let server = Server::start_in(Folder::new(), &flags);
    let root = server.root();
    assert_eq!(root.get("/bans")["bans"][0]["subject"], "203.0.113.7");
    assert_eq!(root.get("/sessions/default")["name"], "Friday");
    let matches = root.get("/matches")["matches"].clone();
    assert_eq!((matches.as_array().unwrap().len(), &matches[0]["interrupted"]), (1, &json!(true)));
    assert!(["Eve", "Bob"].iter().all(|name| matches[0]["players"].to_string().contains(name)));
    let log = root.get("/audit")["entries"].clone();
    let actions: Vec<_> = log.as_array().unwrap().iter().map(|it| &it["action"]).collect();
    assert_eq!(actions, ["changed the map", "changed a session", "added a ban"]);
}

#[test]
fn changes_are_stored_by_themselves_once_there_is_room() {
    nothing_is_lost(|server| {
        eventually(|| (waiting(&server.root()) == 0).then_some(()));
        assert!(!server.root().get("/overview")["warnings"].to_string().contains("not saved"));
        server.program.child.kill().unwrap();
    });
}

#[cfg(unix)]
#[test]
fn changes_are_stored_at_shutdown() {
    use rustix::process::{Pid, Signal, kill_process};
    nothing_is_lost(|server| {
        kill_process(Pid::from_child(&server.program.child), Signal::TERM).unwrap();
    });
}
