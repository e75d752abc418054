use std::process::Command;

use crate::program::Folder;
use crate::server::*;

/// Makes one of everything, kills the server at once, and finds it all again.
fn all_that_was_acknowledged_survives_a_kill(flags: &str) {
    let data = tempfile::tempdir().unwrap();
    let flags = format!("--data {} {flags}", data.path().display());
    let mut server = Server::start_in(Folder::new(), &flags);
    let ada = server.person("Ada", "owner");
    let token =
        ada.ok("POST", "/tokens", json!({"label": "script"}))["token"].as_str().unwrap().to_owned();
    assert_eq!(ada.send("PUT", "/admin/api/maps/Mine", &map_file()).status, 201);
    ada.ok("POST", "/sessions", json!({"name": "^4Café", "port": 0, "game_type": "tdm", "record": true, "rotation": ["Mine", "DM-Souk"]}));
    let _player = server.player("caf", "Bob", "hello");
    ada.console("caf", "changemap");
    let played = eventually(|| {
        ada.get("/matches")["matches"].get(0).cloned().filter(|played| played["has_demo"] == true)
    });
    ada.ok("POST", "/sessions/default/stop", Value::Null);
    ada.ok(
        "POST",
        "/bans",
        json!({"subject": "203.0.113.0/24", "seconds": 3600, "reason": "it's \"rude\""}),
    );
    ada.console("caf", "set sv_scoreLimit 7");
    ada.console("caf", "banid 0 spam");

    let stored = |caller: &Caller| {
        let mut sessions = ["/sessions/caf", "/sessions/default"].map(|path| caller.get(path));
        sessions.iter_mut().for_each(|session| session["map"] = Value::Null);
        (
            sessions,
            ["/bans", "/maps", "/matches", "/accounts", "/audit"].map(|path| caller.get(path)),
        )
    };
    let before = stored(&server.root());
    server.program.child.kill().unwrap();
    server.program.exit();

    let mut server = Server::start_in(Folder::new(), &flags);
    let script = server.bearer(&token);
    assert_eq!(stored(&script), before);
    assert!(!server.program.banner().contains("one-time link"));

    let demo = server.program.path("downloaded.demo");
    std::fs::write(&demo, script.page(&format!("/admin/api/matches/{}/demo", played["id"])).body)
        .unwrap();
    let replay = Command::new(env!("CARGO_BIN_EXE_rejoin"))
        .args(["bv2", "replay"])
        .arg(demo)
        .output()
        .unwrap();
    assert!(replay.status.success() && String::from_utf8_lossy(&replay.stdout).contains("Bob"));
}

#[test]
fn on_sqlite() {
    all_that_was_acknowledged_survives_a_kill("");
}

#[test]
#[ignore = "needs PostgreSQL; scripts/test starts one"]
fn on_postgres() {
    let url = new_postgres_database();
    all_that_was_acknowledged_survives_a_kill(&format!("--database {url}"));
}

#[test]
fn a_stored_session_whose_port_is_taken_leaves_the_admin_page_up() {
    let data = tempfile::tempdir().unwrap();
    let flags = format!("--data {}", data.path().display());
    let port = Server::start_in(Folder::new(), &flags).root().ok(
        "POST",
        "/sessions",
        json!({"name": "Mine", "port": 0}),
    )["port"]
        .as_u64();
    let _rival = std::net::TcpListener::bind(("127.0.0.1", port.unwrap() as u16)).unwrap();

    let server = Server::start_in(Folder::new(), &flags);
    assert!(
        server.root().get("/overview")["warnings"].to_string().contains("mine could not start")
    );
    server.root().ok("PATCH", "/sessions/mine", json!({"port": 0}));
    assert_eq!(
        server.root().ok("POST", "/sessions/mine/restart", Value::Null)["problem"],
        Value::Null
    );
}

#[test]
fn a_deleted_default_session_stays_deleted() {
    for changed_first in [false, true] {
        let data = tempfile::tempdir().unwrap();
        let flags = format!("--data {}", data.path().display());
        let server = Server::start_in(Folder::new(), &flags);
        if changed_first {
            server.root().ok("PATCH", "/sessions/default", json!({"bots": 0}));
        }
        server.root().ok("DELETE", "/sessions/default", Value::Null);
        drop(server);

        let server = Server::start_in(Folder::new(), &flags);
        assert_eq!(server.root().get("/sessions")["sessions"], json!([]));
    }
}

#[test]
fn the_default_games_saved_port_outlasts_a_restart_until_the_option_changes() {
    let data = tempfile::tempdir().unwrap();
    let [configured, saved, reconfigured] = [(); 3].map(|()| spare_port::reserve());
    let start = |port| {
        Server::start_in(
            Folder::new(),
            &format!("--data {} --game-port {port}", data.path().display()),
        )
    };
    start(configured).root().ok("PATCH", "/sessions/default", json!({"port": saved}));

    for (option, port) in [(configured, saved), (0, saved), (reconfigured, reconfigured)] {
        assert_eq!(start(option).root().get("/sessions/default")["port"], port);
    }
}

#[test]
fn an_edit_of_what_has_changed_meanwhile_is_refused() {
    let server = Server::start();
    let seen = json!({"rotation": server.root().get("/sessions/default")["rotation"]});
    let edit = |maps| {
        server.root().api("PATCH", "/sessions/default", json!({"rotation": maps, "was": seen}))
    };

    assert_eq!(edit(["DM-Kiln"]).status, 200);
    assert_eq!(edit(["DM-Souk"]).json()["error"], "stale");
    assert_eq!(server.root().get("/sessions/default")["rotation"], json!(["DM-Kiln"]));
}

#[cfg(unix)]
#[test]
fn a_match_that_stop_or_sigterm_cuts_short_is_stored_as_interrupted() {
    use rustix::process::{Pid, Signal, kill_process};
    let data = tempfile::tempdir().unwrap();
    let flags = format!("--data {}", data.path().display());
    let mut server = Server::start_in(Folder::new(), &flags);
    let _ada = server.player("default", "Ada", "hi");
    server.root().ok("POST", "/sessions/default/stop", Value::Null);
    server.root().ok("POST", "/sessions/default/restart", Value::Null);
    let _bob = server.player("default", "Bob", "hi");
    kill_process(Pid::from_child(&server.program.child), Signal::TERM).unwrap();
    server.program.exit();

    let history = Server::start_in(Folder::new(), &flags).root().get("/matches");
    for (played, name) in [(&history["matches"][0], "Bob"), (&history["matches"][1], "Ada")] {
        assert_eq!(played["interrupted"], true);
        assert!(played["players"].to_string().contains(name), "{played}");
    }
}
