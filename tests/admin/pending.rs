//! What the console has changed, or is about to.

use crate::server::*;

#[test]
fn a_port_closed_teams_and_recording_are_reported_as_they_stand() {
    let server = Server::start();
    let root = server.root();
    let _player = server.player("default", "Bob", "hello");
    let (before, next) = (root.get("/sessions/default"), spare_port::reserve());
    let state = |it: &Value| {
        Value::from_iter(
            ["port", "next_port", "closed_teams", "record", "is_recording"]
                .map(|key| it[key].clone()),
        )
    };
    assert_eq!(state(&before), json!([before["port"], null, [], false, false]));

    for line in [&format!("set sv_port {next}"), "rejectallplayers", "approveall 1", "record true"]
    {
        root.console("default", line);
    }
    assert_eq!(
        state(&root.get("/sessions/default")),
        json!([before["port"], next, ["blue"], true, false])
    );

    root.console("default", "restart");
    assert_eq!(state(&root.get("/sessions/default")), json!([next, null, ["blue"], true, true]));
}

#[test]
fn a_sweeping_command_is_described_and_not_run_for_whoever_asks_first() {
    let server = Server::start();
    let root = server.root();
    let ask = |line| {
        root.api("POST", "/sessions/default/console", json!({"line": line, "ask_first": true}))
    };
    for (line, effect) in [
        ("quit", "stops the whole server"),
        ("  QUIT ", "stops the whole server"),
        ("disconnect", "stops the session"),
        ("restart", "disconnects everybody"),
        ("rejectallplayers", "nobody can play"),
        ("allwatch", "moves everybody"),
        ("nukeid -1", "on everybody"),
        ("execute other", "every command"),
    ] {
        ask(line).is_refused(409, effect);
    }
    assert_eq!(root.get("/audit")["entries"], json!([]));
    assert_eq!(ask("sayall quit").status, 200);
}
