//! The public matches, players and ladders, and what operators decide about them.

use std::fs;

use store::{Match, MatchCapture, MatchPlayer, Store, secrets};

use crate::program::Folder;
use crate::server::*;

const NAMES: [&str; 3] = ["<Ada>", "Bob", "Cy"];

/// Stores some matches and their players beside a running server, and gives it their demos.
#[tokio::main(flavor = "current_thread")]
async fn fill(server: &Server, database: Option<&str>, matches: &[Match]) {
    let store = Store::open(&server.program.path("rejoin-data"), database).await.unwrap();
    let most = matches.iter().map(|played| played.players.len()).max().unwrap_or(0);
    let others = (NAMES.len()..most).map(|number| format!("Babo {number}"));
    for name in NAMES.map(String::from).into_iter().chain(others) {
        let id = store.create_profile(&name, "", 0).await.unwrap();
        store.claim_name(id, &name, &name).await.unwrap();
    }
    fs::create_dir_all(server.program.path("rejoin-data/demos")).unwrap();
    for played in matches {
        store.add_match(played, &secrets::new_id()).await.unwrap();
        if let Some(name) = &played.demo {
            fs::write(server.program.path(&format!("rejoin-data/demos/{name}")), name).unwrap();
        }
    }
    store.close().await.unwrap();
}

/// Ada has beaten Bob.
fn duel(demo: &str) -> Match {
    let player = |profile, team: &str, captures| MatchPlayer {
        profile_id: Some(profile),
        team: team.into(),
        captures: Some(captures),
        damage: Some(1250),
        shots_fired: Some(40),
        shots_hit: Some(10),
        address: Some("203.0.113.7".into()),
        ..MatchPlayer::default()
    };
    Match {
        session: "friday".into(),
        map: "CTF-Sluice".into(),
        game_type: "ctf".into(),
        blue: 1,
        team_names: Some(["<Owls>".into(), "Larks".into()]),
        is_public: true,
        demo: Some(demo.into()),
        players: vec![player(1, "blue", 1), player(2, "red", 0)],
        captures: vec![MatchCapture { second: 75, team: "blue".into(), player: Some(0) }],
        ..Match::default()
    }
}

fn serving(matches: &[Match]) -> Server {
    let folder = Folder::new().with("game.wasm", b"\0asm\x01\0\0\0");
    let server = Server::start_in(folder, "--web-module game.wasm");
    fill(&server, None, matches);
    server
}

#[track_caller]
fn shows(server: &Server, path: &str, words: &[&str]) -> String {
    let page = server.nobody().page(path);
    assert_eq!(page.status, 200, "{path}");
    let page = page.text().replace("&#60;", "‹").replace("&#62;", "›");
    words.iter().for_each(|it| assert!(page.contains(it), "{path} lacks {it}:\n{page}"));
    assert!(!page.contains("203.0.113"), "{path}");
    page
}

fn statuses<const N: usize>(server: &Server, paths: [&str; N]) -> [u16; N] {
    paths.map(|path| server.nobody().page(path).status)
}

#[test]
fn a_played_match_is_public_only_if_its_game_was() {
    let server = Server::start();
    let root = server.root();
    for (id, setting) in [("open", "sv_gamePublic true"), ("unlisted", "sv_gamePublic false")] {
        root.ok("POST", "/sessions", json!({"name": id, "port": 0, "record": true}));
        root.console(id, &format!("set {setting}"));
        let _player = server.player(id, "Guest", "hello");
        root.ok("POST", &format!("/sessions/{id}/stop"), Value::Null);
        eventually(|| Some(()).filter(|()| root.get("/matches")["matches"][0]["session"] == id));
    }
    eventually(|| (root.page("/admin/api/matches/2/demo").status == 200).then_some(()));

    shows(&server, "/matches/1", &["Guest", "cut short", r#""Damage">0<"#, "matches/1/demo"]);
    let paths = ["/matches/1/demo", "/matches/2", "/matches/2/demo"];
    assert_eq!(statuses(&server, paths), [200, 404, 404]);
    assert!(!shows(&server, "/matches", &["matches/1"]).contains("unlisted"));
    assert!(!shows(&server, "/api/status", &[r#""results":[{"id":1,"#]).contains("unlisted"));
}

#[test]
fn a_match_its_players_and_the_ladder_agree() {
    let private = Match { is_public: false, map: "Secret".into(), ..duel("b.demo") };
    let server = serving(&[duel("a.demo"), private]);

    let outcome = "‹Owls› beat Larks 1 : 0";
    let figures = ["1,250", "25%", "1,138", "+138", "-73", "1:15"];
    let links = [r#"../players/1">‹Ada›"#, r#"../play?watch=1""#, "../play?watch=1&amp;at=70"];
    shows(&server, "/matches/1", &[&[outcome][..], &figures, &links].concat());
    let bob = shows(&server, "/players/2", &["927", "Rank 2 · won 0 of 1", outcome, "1,250"]);
    assert!(!bob.contains("Secret"));
    shows(&server, "/players/3", &["Cy", "No rating yet"]);
    for path in ["/ladder", "/ladder/ctf"] {
        shows(&server, path, &["‹Ada›", "1,138", "927"]);
    }
    shows(&server, "/ladder/dm", &["Nobody has a rating"]);
    shows(&server, "/", &[outcome]);
    assert_eq!(server.nobody().page("/matches/1/demo").body, b"a.demo");

    let missing = ["/players/4", "/ladder/golf", "/ladder/ctf?page=4294967295", "/matches/3"];
    assert_eq!(statuses(&server, missing), [404; 4]);
    let malformed = ["/players/-1", "/matches/one", "/matches?before=x", "/ladder/ctf?page=0"];
    assert_eq!(statuses(&server, malformed), [400; 4]);
    assert_eq!(server.nobody().page("/matches/2").body, server.nobody().page("/matches/3").body);
}

#[test]
fn long_lists_come_in_pages() {
    let mut matches = vec![Match { demo: None, ..duel("") }; 26];
    let player = |id| MatchPlayer { profile_id: Some(id), score: id.into(), ..Default::default() };
    (matches[0].game_type, matches[0].players) = ("dm".into(), (1..=51).map(player).collect());
    let server = serving(&matches);

    assert!(!shows(&server, "/ladder/dm", &["Bob", "?page=2"]).contains("Ada"));
    assert!(!shows(&server, "/ladder/dm?page=2", &[">51<", "Ada", "?page=1"]).contains("Bob"));
    for path in ["/matches", "/players/1"] {
        let first = shows(&server, path, &["matches/26\"", "matches/2\"", "?before=2\""]);
        let second = shows(&server, &format!("{path}?before=2"), &["matches/1\""]);
        assert!(!first.contains("matches/1\"") && !second.contains("Older"));
    }
}

#[test]
fn rulings_move_the_ladder_and_are_audited() {
    let server = serving(&[duel("a.demo")]);
    let root = server.root();
    let is_rated = || shows(&server, "/ladder/ctf", &[]).contains("1,138");
    let rule = |ruling| root.ok("PATCH", "/matches/1", ruling);

    rule(json!({"is_void": true}));
    shows(&server, "/matches/1", &["has voided this match"]);
    assert!(!is_rated());
    rule(json!({"is_void": false, "is_public": false}));
    assert_eq!(statuses(&server, ["/matches/1", "/matches/1/demo"]), [404; 2]);
    assert!(!is_rated() && !shows(&server, "/", &[]).contains("Larks"));
    rule(json!({"is_public": true}));
    rule(json!({"is_public": true}));
    assert!(is_rated());
    root.api("PATCH", "/matches/1", json!({"void": true})).is_refused(400, "is_void");

    root.ok("DELETE", "/matches/1", Value::Null);
    assert!(!is_rated() && !server.program.path("rejoin-data/demos/a.demo").exists());
    root.api("DELETE", "/matches/1", Value::Null).is_refused(404, "no such match");
    let log = root.get("/audit?search=of%20friday")["entries"].take();
    let actions: Vec<_> = log.as_array().unwrap().iter().rev().map(|it| &it["action"]).collect();
    let expected = [
        "voided a match",
        "let a match count again",
        "hid a match",
        "published a match",
        "deleted a match",
    ];
    assert_eq!(actions, expected);
}

#[test]
fn a_kept_demo_survives_a_backup_and_a_full_folder() {
    let server = serving(&[duel("a.demo"), duel("b.demo")]);
    server.root().ok("PUT", "/matches/1/demo/kept", Value::Null);
    let [data, archive, restored] =
        ["rejoin-data", "backup.tar.gz", "restored"].map(|name| server.program.path(name));
    for (command, data) in [("backup", &data), ("restore", &restored)] {
        let mut program = std::process::Command::new(env!("CARGO_BIN_EXE_rejoin"));
        let output = program.arg(command).arg(&archive).arg("--data").arg(data).output().unwrap();
        assert!(output.status.success(), "{output:?}");
    }
    fs::write(restored.join("demos/large.demo"), vec![0; 2 << 20]).unwrap();
    let folder = Folder::new().with("rejoin.toml", "limits.demo-megabytes = 1");
    let server = Server::start_in(folder, &format!("--data {}", restored.display()));
    let root = server.root();

    root.ok("POST", "/sessions", json!({"name": "friday", "port": 0, "record": true}));
    let _player = server.player("friday", "Guest", "hello");
    eventually(|| (!restored.join("demos/large.demo").exists()).then_some(()));

    assert_eq!(statuses(&server, ["/matches/1/demo", "/matches/2/demo"]), [200, 404]);
    assert_eq!(root.get("/matches?before=2")["matches"][0]["is_demo_kept"], true);
    root.api("PUT", "/matches/2/demo/kept", Value::Null).is_refused(404, "has been deleted");
    root.ok("DELETE", "/matches/1/demo/kept", Value::Null);
    assert!(restored.join("demos/a.demo").exists());
}

#[test]
#[ignore = "needs PostgreSQL; scripts/test starts one"]
fn any_node_serves_keeps_and_deletes_a_demo_on_postgres() {
    let database = new_postgres_database();
    let flags = format!("--database {database}");
    let [holder, other] = [(); 2].map(|()| Server::start_in(Folder::new(), &flags));
    fill(&holder, Some(&database), &[duel("a.demo"), duel("b.demo")]);
    let has = |name| holder.program.path(&format!("rejoin-data/demos/{name}")).exists();
    eventually(|| (other.nobody().page("/matches/1/demo").body == b"a.demo").then_some(()));

    other.root().ok("PUT", "/matches/1/demo/kept", Value::Null);
    other.root().ok("PATCH", "/matches/2", json!({"is_public": false}));
    assert!(has("kept/a.demo"));
    assert_eq!(other.root().page("/admin/api/matches/2/demo").body, b"b.demo");
    other.root().ok("DELETE", "/matches/1/demo", Value::Null);
    other.root().ok("DELETE", "/matches/2", Value::Null);

    assert!(!has("kept/a.demo") && !has("b.demo"));
    assert!(!shows(&other, "/matches/1", &["+138"]).contains("demo"));
    shows(&other, "/players/1", &["1,138", "won 1 of 1"]);
}

#[test]
fn a_profile_s_results_are_in_its_export_and_go_with_it() {
    let server = serving(&[duel("a.demo"), Match { is_public: false, ..duel("b.demo") }]);
    let export = server.root().get("/profiles/1");
    let lines = &export["match_lines"];
    assert_eq!(
        json!([
            export["name"],
            export["ratings"][0]["rating"],
            lines[0]["match_id"],
            lines[1]["damage"]
        ]),
        json!(["<Ada>", 1138, 2, 1250])
    );

    server.root().ok("DELETE", "/profiles/1", Value::Null);

    assert_eq!(statuses(&server, ["/players/1"]), [404]);
    assert!(!shows(&server, "/matches/1", &["Deleted player"]).contains("Ada"));
    assert!(!shows(&server, "/ladder", &["Bob", "927"]).contains("Ada"));
}

#[test]
fn the_status_has_what_the_front_page_shows_and_is_described() {
    let server = Server::start();
    let status = || server.nobody().page("/api/status");
    let _player = server.player("default", "Guest", "hello");
    let game =
        eventually(|| Some(status().json()["games"][0].take()).filter(|it| it["people"] == 1));
    assert!(game["players"].to_string().contains(r#""name":"Guest""#));
    assert_eq!(game["websocket"], format!("ws://{}/bv2/default", server.http));
    assert_eq!(status().header("access-control-allow-origin"), "*");

    let description = server.nobody().page("/api/openapi.json").json();
    let fields = |object: &Value| object.as_object().unwrap().keys().cloned().collect::<Vec<_>>();
    let described = |name: &str| fields(&description["components"]["schemas"][name]["properties"]);
    assert!(description["paths"]["/api/status"]["get"].is_object());
    assert_eq!([fields(&status().json()), fields(&game)], ["Status", "GameStatus"].map(described));

    server.root().console("default", "set sv_password secret");
    eventually(|| (status().json()["games"][0]["players"] == json!([])).then_some(()));
    server.root().console("default", "set sv_gamePublic false");
    eventually(|| (status().json()["games"] == json!([])).then_some(()));
}

#[test]
fn a_match_that_is_set_up_shows_unless_its_game_has_a_password() {
    let server = Server::start();
    let (teams, starts_at) =
        (json!([{"name": "<Owls>"}, {"name": "Larks"}]), bv2_control::now() + 86_400);
    let plan = json!({"teams": teams, "maps": ["CTF-Sluice"], "starts_at": starts_at});
    let planned = || server.nobody().page("/api/status").json()["games"][0]["planned_match"].take();

    server.root().ok("POST", "/sessions/default/match", plan);

    let shown = eventually(|| Some(planned()).filter(Value::is_object));
    assert_eq!(json!([shown["progress"], shown["starts_at"]]), json!(["waiting", starts_at]));
    shows(&server, "/", &["Next match", "‹Owls›", "UTC · CTF-Sluice"]);
    server.root().console("default", "set sv_password secret");
    eventually(|| planned().is_null().then_some(()));
}
