//! What version 0.1.0 stored must open, whole, in every later one.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::program::Folder;
use crate::server::*;

const API_TOKEN: &str = "iziRvfm7vbLwRYx7BuBOx2x3GUQDahFPuliwwE1dSDo";
const DEMO: &str = "data/demos/20261225-200052467-caf-mine.demo";

fn released(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released/0.1.0").join(name)
}

/// Copies the released files, since a server writes to its data.
fn copies(names: &[&str]) -> Folder {
    names.iter().fold(Folder::new(), |it, name| it.with(name, fs::read(released(name)).unwrap()))
}

fn run(command: &[&str], file: &str) -> String {
    let mut program = Command::new(env!("CARGO_BIN_EXE_rejoin"));
    let output = program.args(command).arg(released(file)).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn has_everything(server: &Server) {
    let script = server.bearer(API_TOKEN);
    let sign_in = json!({"name": "Ada", "password": PASSWORD});
    assert_eq!(
        server.browser(&server.nobody().api("POST", "/sign-in", sign_in)).get("/me")["role"],
        "owner"
    );
    assert_eq!(script.get("/bans")["bans"][0]["reason"], "it's \"rude\"");
    assert!(script.get("/audit").to_string().contains("caf: record false"));

    let played = &script.get("/matches")["matches"][0];
    assert_eq!((&played["scores"], &played["players"][0]["kills"]), (&json!([5, 0]), &json!(3)));
    assert_eq!(script.page("/admin/api/matches/1/demo").body, fs::read(released(DEMO)).unwrap());

    assert_eq!(script.get("/sessions/caf")["running"], false);
    script.ok("PATCH", "/sessions/caf", json!({"port": 0}));
    let session = script.ok("POST", "/sessions/caf/restart", Value::Null);
    let shown = ["name", "game_type", "map", "bots"].map(|key| &session[key]);
    assert_eq!(json!(shown), json!(["Café", "tdm", "Mine", 4]));
    assert_eq!(script.console("caf", "get sv_scoreLimit"), json!(["sv_scoreLimit = 77"]));

    assert_eq!(script.page("/thug/ratings.txt").body, b"250000:210:Marlo\n125000:135:Zo\xeb\n");
    let marlo = json!({"title": "thug", "name": "Marlo", "login": "ma@a.test", "password": "x"});
    let marlo = server.nobody().send("POST", "/v1/sessions", marlo.to_string().as_bytes()).json();
    assert_eq!(marlo["motd"], "From the first release");
    let homies = server.bearer(marlo["token"].as_str().unwrap()).page("/v1/homies").json();
    assert_eq!(homies["homies"][0]["name"], "Zoë");
}

#[test]
fn its_database_opens_under_its_configuration() {
    let folder = copies(&["rejoin.toml", "friday.cfg", "title.toml", "data/rejoin.db", DEMO]);
    let server = Server::start_in(folder, "");

    has_everything(&server);
    assert_eq!(server.root().console("friday", "get sv_winLimit"), json!(["sv_winLimit = 3"]));
    assert_eq!(server.nobody().page("/karts/motd.txt").status, 200);
    assert_eq!(server.nobody().page("/metrics").status, 200);
}

#[test]
fn its_match_is_public_only_once_an_operator_publishes_it() {
    let server = Server::start_in(copies(&["data/rejoin.db", DEMO]), "--data data");
    let page = |path| server.nobody().page(path);
    assert_eq!(server.root().get("/matches")["matches"][0]["players"][0]["damage"], Value::Null);
    assert_eq!(["/matches/1", "/matches/1/demo"].map(|path| page(path).status), [404; 2]);

    server.root().ok("PATCH", "/matches/1", json!({"is_public": true}));

    assert!(page("/matches").text().contains("Blue beat Red 5 : 0"));
    let shown = page("/matches/1").text();
    assert!(shown.contains(r#""Kills">3<"#) && shown.contains(r#""Damage">–<"#), "{shown}");
    assert_eq!(page("/matches/1/demo").body, fs::read(released(DEMO)).unwrap());
}

#[test]
fn its_backup_is_restored() {
    let data = tempfile::tempdir().unwrap();
    let data = data.path().to_str().unwrap();
    run(&["restore", "--data", data], "backup.tar.gz");

    has_everything(&Server::start_in(Folder::new(), &format!("--data {data}")));
}

#[test]
fn its_demo_replays() {
    let printed = run(&["bv2", "replay"], DEMO);
    assert!(printed.starts_with("Mine, team deathmatch, 0:30, blue 5 red 0\n"), "{printed}");
    assert!(printed.contains("993 ticks and 14384 messages; the output matches"), "{printed}");
}

#[test]
fn a_nodes_configuration_is_valid() {
    assert!(run(&["config"], "node.toml").ends_with("is valid.\n"));
}
