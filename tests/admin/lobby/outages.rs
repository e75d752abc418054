//! Matches, mutes and bans while the database takes nothing.

use sqlx::{AssertSqlSafe, Executor, SqlitePool};

use super::journals::{node, run};
use super::*;

const FILL_DISK: &str = "
    CREATE TRIGGER a BEFORE INSERT ON ranked_matches BEGIN SELECT RAISE(ABORT, 'no room'); END;
    CREATE TRIGGER b BEFORE UPDATE ON profiles BEGIN SELECT RAISE(ABORT, 'no room'); END;
    CREATE TRIGGER c BEFORE INSERT ON audit_log BEGIN SELECT RAISE(ABORT, 'no room'); END;";
const FREE_DISK: &str = "DROP TRIGGER a; DROP TRIGGER b; DROP TRIGGER c;";

#[tokio::main(flavor = "current_thread")]
async fn alter(data: &std::path::Path, sql: &str) {
    let pool = SqlitePool::connect(&format!("sqlite:{}/rejoin.db", data.display())).await.unwrap();
    pool.execute(sqlx::raw_sql(AssertSqlSafe(sql))).await.unwrap();
    pool.close().await;
}

fn has_waiting(server: &Server, changes: u32) -> Option<()> {
    let line = format!("rejoin_unsaved_changes {changes}\n");
    server.root().page("/metrics").text().contains(&line).then_some(())
}

fn all_is_stored_once(finish: fn(&mut Server)) {
    let data = tempfile::tempdir().unwrap();
    let flags = format!("--data {}", data.path().display());
    let mut server = Server::start_in(Folder::new(), &flags);
    let [host, rude, cheat] = ["Host", "Rude", "Cheat"].map(|name| member(&server, name));
    let (root, path) = (server.root(), host.start_match("load_nj", &[&rude]));
    let is_silenced = |server: &Server| {
        let rude = member(server, "Rude");
        rude.call("POST", "/lobby/chat", json!({"text": "boo"})).is_refused(403, "muted");
        send(&server.nobody(), "POST", "/sessions", credentials("Cheat")).is_refused(403, "bots");
        rude
    };
    alter(data.path(), FILL_DISK);

    for points in [100, 900] {
        host.call("POST", &path, results(&[(&host, 0), (&rude, points)])).is_refused(503, "kept");
    }
    host.ok("DELETE", "/sessions", Value::Null);
    assert!(root.get("/overview")["warnings"].to_string().contains("not saved yet: 1 wait"));
    let rude_path = format!("/titles/thug/players/{}", rude.session["player_id"]);
    root.api("POST", &rude_path, json!({"action": "mute"})).is_refused(503, "holds for now");
    let ban = |terms| root.api("POST", "/profile-bans", terms);
    ban(json!({"profile_id": 3, "reason": "bots"})).is_refused(503, "holds for now");
    ban(json!({"profile_id": 3, "seconds": 60})).is_refused(409, "for ever: bots");
    ban(json!({"profile_id": 99})).is_refused(404, "no such profile");
    rude.call("POST", "/lobby/chat", json!({"text": "boo"})).is_refused(403, "muted");
    cheat.call("GET", "/lobbies", Value::Null).is_refused(401, "banned: bots");
    is_silenced(&server);
    assert!(has_waiting(&server, 5).is_some(), "the match, two sanctions and their audit rows");

    alter(data.path(), FREE_DISK);
    finish(&mut server);
    server.program.exit();

    let server = Server::start_in(Folder::new(), &flags);
    let matches = is_silenced(&server).get("/profile")["matches"].clone();
    assert_eq!((matches.as_array().unwrap().len(), &matches[0]["score"]), (1, &json!(100)));
    let log = server.root().get("/audit")["entries"].clone();
    assert_eq!([&log[0]["action"], &log[1]["action"]], ["banned a profile", "muted in the lobby"]);
}

#[test]
fn a_match_a_mute_and_a_ban_are_stored_once_there_is_room() {
    all_is_stored_once(|server| {
        eventually(|| has_waiting(server, 0));
        assert_eq!(member(server, "Rude").rating(), 210);
        server.program.child.kill().unwrap();
    });
}

#[cfg(unix)]
#[test]
fn a_match_a_mute_and_a_ban_are_stored_at_shutdown() {
    use rustix::process::{Pid, Signal, kill_process};
    all_is_stored_once(|it| {
        kill_process(Pid::from_child(&it.program.child), Signal::TERM).unwrap()
    });
}

#[test]
#[ignore = "needs PostgreSQL; scripts/test starts one"]
fn without_the_journal_a_match_waits_and_a_ban_is_refused_on_postgres() {
    let database = new_postgres_database();
    let server = node(&database);
    let [host, winner] = ["Host", "Winner"].map(|name| member(&server, name));
    let path = host.start_match("load_nj", &[&winner]);
    let report = results(&[(&host, 0), (&winner, 100)]);
    for table in ["journal_entries", "ranked_matches"] {
        run(&database, &format!("ALTER TABLE {table} ADD CONSTRAINT away CHECK (false) NOT VALID"));
    }

    host.call("POST", &path, report.clone()).is_refused(503, "kept");
    let ban = server.root().api("POST", "/profile-bans", json!({"profile_id": 2}));
    ban.is_refused(503, "nothing was changed");
    eventually(|| has_waiting(&server, 1));

    for table in ["journal_entries", "ranked_matches"] {
        run(&database, &format!("ALTER TABLE {table} DROP CONSTRAINT away"));
    }
    eventually(|| (winner.rating() == 210).then_some(()));
    assert_eq!(host.post(&path, report), json!({"ranked": true}));
    assert_eq!(winner.get("/stats")["games"], 1);
}
