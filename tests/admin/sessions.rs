use std::net::TcpStream;

use crate::program::{Folder, held_port};
use crate::server::*;

fn variable(session: &Value, name: &str) -> Value {
    session["variables"]
        .as_array()
        .unwrap()
        .iter()
        .find(|variable| variable["name"] == name)
        .unwrap()["value"]
        .clone()
}

fn listens(session: &Value) -> bool {
    TcpStream::connect(("127.0.0.1", session["port"].as_u64().unwrap() as u16)).is_ok()
}

#[test]
fn a_session_is_created_stopped_started_and_deleted() {
    let server = Server::start();
    let root = server.root();
    let made = root.ok("POST", "/sessions", json!({"name": "Friday flags", "port": 0, "game_type": "ctf", "variables": {"sv_winLimit": 3}}));
    assert_eq!((&made["id"], &made["game_type"]), (&json!("friday-flags"), &json!("ctf")));
    assert!(listens(&made) && made["map"].as_str().unwrap().starts_with("CTF-"));
    let shown = root.get("/sessions/friday-flags");
    assert_eq!(
        ["sv_winLimit", "sv_serverType", "sv_sniperDamage"].map(|name| variable(&shown, name)),
        [json!(3), json!(1), json!(0.34)]
    );

    assert!(!listens(&root.ok("POST", "/sessions/friday-flags/stop", Value::Null)));
    root.ok("PATCH", "/sessions/friday-flags", json!({"rotation": ["ctf-sluice"]}));
    assert_eq!(root.ok("POST", "/sessions/friday-flags/restart", Value::Null)["map"], "CTF-Sluice");

    root.ok("DELETE", "/sessions/friday-flags", Value::Null);
    assert!(!listens(&made) && root.get("/sessions")["sessions"].as_array().unwrap().len() == 1);
}

#[test]
fn a_bad_request_names_its_fault_and_changes_nothing() {
    let server = Server::start();
    let (root, (_held, busy)) = (server.root(), held_port());
    let before = root.get("/sessions/default");
    for (fault, status, because) in [
        (json!({"game_type": "koth"}), 400, "dm, tdm, ctf or champion"),
        (json!({"port": 80}), 400, "from 1024 to 65535"),
        (json!({"port": 70000}), 400, "port"),
        (json!({"port": busy}), 409, "in use"),
        (json!({"name": "東京"}), 400, "font lacks"),
        (json!({"name": "^1 ^2"}), 400, "needs a name"),
        (json!({"variables": {"sv_gameName": "\u{a0}"}}), 400, "needs a name"),
        (json!({"name": "two\nlines"}), 400, "one line"),
        (json!({"password": "sixteen letters!"}), 400, "0 to 15"),
        (json!({"rotation": []}), 400, "empty"),
        (json!({"rotation": ["DM-Kiln", "Nowhere"]}), 400, "no map Nowhere"),
        (json!({"bots": 33}), 400, "0 to 32"),
        (json!({"votable": ["frob"]}), 400, "not a command"),
        (json!({"variables": {"sv_nukeRadius": 99}}), 400, "from 4 to 16"),
        (json!({"variables": {"sv_enableKnifes": true}}), 400, "did you mean"),
        (json!({"colour": "red"}), 400, "unknown field `colour`"),
    ] {
        let mut body = json!({"name": "Changed", "max_players": 5});
        body.as_object_mut().unwrap().extend(fault.as_object().unwrap().clone());
        root.api("PATCH", "/sessions/default", body.clone()).is_refused(status, because);
        body.as_object_mut().unwrap().entry("port").or_insert(json!(0));
        root.api("POST", "/sessions", body).is_refused(status, because);
    }
    root.api("POST", "/sessions", json!({"name": "Twin", "port": before["port"]}))
        .is_refused(409, "\"default\"");
    assert_eq!(root.get("/sessions/default"), before);
    assert_eq!(root.get("/sessions")["sessions"].as_array().unwrap().len(), 1);
}

#[test]
fn a_move_to_a_busy_port_drops_nobody() {
    let server = Server::start();
    let (root, (_held, busy)) = (server.root(), held_port());
    let _socket = server.player("default", "Bob", "hello");

    root.api("PATCH", "/sessions/default", json!({"port": busy})).is_refused(409, "in use");

    let players = root.get("/sessions/default/players")["players"].take();
    assert!(players.as_array().unwrap().iter().any(|player| player["name"] == "Bob"));
}

#[test]
fn a_scripted_session_goes_back_to_its_file() {
    let script =
        format!("set sv_port {}\nset sv_winLimit 4\ndedicate DM-Kiln", spare_port::reserve());
    let server = Server::start_in(Folder::new().with("game.cfg", script), "--script game.cfg");
    let root = server.root();
    assert_eq!(
        root.ok("PATCH", "/sessions/game", json!({"variables": {"sv_winLimit": 9}}))["script"],
        "game.cfg"
    );
    assert_eq!(root.console("game", "get sv_winLimit"), json!(["sv_winLimit = 9"]));

    root.ok("POST", "/sessions/game/restart", Value::Null);
    assert_eq!(root.console("game", "get sv_winLimit"), json!(["sv_winLimit = 4"]));
    root.api("DELETE", "/sessions/game", Value::Null).is_refused(409, "--script");
}

#[test]
fn a_moderator_handles_a_player_and_the_audit_log_tells() {
    let server = Server::start();
    server.person("Ada", "owner");
    let moderator = server.person("Mo", "moderator");
    let mut socket = server.player("default", "Bob", "hello");
    let bob = || {
        moderator.get("/sessions/default/players")["players"]
            .as_array()
            .unwrap()
            .iter()
            .find(|player| player["name"] == "Bob")
            .cloned()
    };
    let url = format!("/sessions/default/players/{}", bob().unwrap()["id"]);

    moderator.ok("POST", &url, json!({"action": "mute"}));
    moderator.ok("POST", &url, json!({"action": "move", "team": "spectator"}));
    assert_eq!(
        bob().map(|bob| [bob["is_muted"].clone(), bob["team"].clone()]),
        Some([json!(true), json!("spectator")])
    );
    moderator.ok("POST", &url, json!({"action": "message", "text": "last warning"}));
    while !String::from_utf8_lossy(&socket.read().unwrap().into_data())
        .contains("Server: last warning")
    {}
    moderator.ok("POST", &url, json!({"action": "ban", "seconds": 60, "reason": "rude"}));

    assert_eq!(bob(), None);
    moderator.api("POST", &url, json!({"action": "kick"})).is_refused(404, "has left");
    let (ban, entry) = (&moderator.get("/bans")["bans"][0], &moderator.get("/audit")["entries"][0]);
    assert_eq!(
        json!([ban["subject"], ban["name"], ban["reason"], ban["banned_by"]]),
        json!(["127.0.0.1", "Bob", "rude", "Mo"])
    );
    assert_eq!(
        json!([entry["actor"], entry["detail"], entry["address"]]),
        json!(["Mo", "Bob (127.0.0.1) for 1 minute: rude", "127.0.0.1"])
    );
}

#[test]
fn an_uploaded_map_can_be_played_and_not_deleted_from_under_a_rotation() {
    let server = Server::start();
    let root = server.root();
    assert_eq!(
        root.send("PUT", "/admin/api/maps/Mine.BVM", &map_file()).json()["origin"],
        "uploaded"
    );
    root.ok("PATCH", "/sessions/default", json!({"rotation": ["mine"]}));
    root.ok("POST", "/sessions/default/map", json!({"map": "Mine"}));
    assert!(server.nobody().page("/maps/Mine/picture.svg").text().starts_with("<svg"));

    root.api("DELETE", "/maps/Mine", Value::Null).is_refused(409, "rotation of default");
    root.api("DELETE", "/maps/DM-Kiln", Value::Null).is_refused(404, "not an uploaded map");
    root.ok("PATCH", "/sessions/default", json!({"rotation": ["DM-Kiln"]}));
    root.ok("DELETE", "/maps/mine", Value::Null);
}

#[test]
fn the_public_page_lists_public_games_and_offers_a_database_for_this_master() {
    let mut server = Server::start_in(Folder::new(), "--public-address 203.0.113.7");
    server.root().ok(
        "POST",
        "/sessions",
        json!({"name": "Hidden", "port": 0, "variables": {"sv_gamePublic": false}}),
    );
    let page = server.nobody().page("/").text();
    assert!(
        page.contains("connect 203.0.113.7")
            && page.contains("/bv2/default")
            && !page.contains("Hidden")
    );

    let path = server.program.path("bv2.db");
    std::fs::write(&path, server.nobody().page("/bv2.db").body).unwrap();
    let read = "import sqlite3, sys; db = sqlite3.connect(sys.argv[1]); \
        print(db.execute('select * from MasterServers').fetchall(), dict(db.execute('select * from LauncherSettings'))['AccountURL'])";
    let rows =
        std::process::Command::new("python3").args(["-c", read]).arg(path).output().unwrap().stdout;
    let port = u32::from(server.program.address_of("game list").port()) + 1000;
    assert_eq!(
        String::from_utf8(rows).unwrap().trim(),
        format!("[(1, 1, '203.0.113.7', 'rejoin', {port})] http://127.0.0.1:9/")
    );
}

#[test]
fn a_match_that_is_cut_short_is_recorded_with_its_demo() {
    let server = Server::start();
    let root = server.root();
    for (id, method, action, body) in [
        ("restarted", "POST", "/restart", Value::Null),
        ("stopped", "POST", "/stop", Value::Null),
        ("moved", "PATCH", "", json!({"port": 0})),
        ("deleted", "DELETE", "", Value::Null),
    ] {
        root.ok("POST", "/sessions", json!({"name": id, "port": 0, "record": true}));
        let _player = server.player(id, "Bob", "hello");
        root.ok(method, &format!("/sessions/{id}{action}"), body);
        let played = eventually(|| {
            let matches = root.get("/matches")["matches"].as_array().unwrap().clone();
            matches.into_iter().find(|played| played["session"] == id && played["has_demo"] == true)
        });
        assert_eq!(played["session_name"], id);
        assert_eq!(root.page(&format!("/admin/api/matches/{}/demo", played["id"])).status, 200);
    }
}

#[test]
fn the_console_answers_each_failure_with_its_own_status() {
    let server = Server::start();
    let run = |line| server.root().api("POST", "/sessions/default/console", json!({"line": line}));
    run("chnagemap").is_refused(400, "did you mean changemap?");
    run("set sv_gameName \"\"").is_refused(400, "needs a name");
    run("kickid 31").is_refused(404, "no such player");
    run("unban 0").is_refused(404, "no such ban");
    run("disconnect");
    run("playerlist").is_refused(409, "stopped");
}

#[test]
fn the_audit_log_says_who_was_behind_a_number() {
    let server = Server::start();
    let root = server.root();
    root.ok("POST", "/sessions", json!({"name": "quiet", "port": 0}));
    let _player = server.player("quiet", "Bob", "hello");
    ["muteid 0", "banid 0", "unban 0"].iter().for_each(|line| drop(root.console("quiet", line)));

    let log = root.get("/audit?limit=5")["entries"].take();
    let told = log
        .as_array()
        .unwrap()
        .iter()
        .rev()
        .map(|it| json!([it["action"], it["detail"], it["address"]]));
    assert_eq!(
        Value::from_iter(told),
        json!([
            ["ran a command", "quiet: muteid 0 (Bob)", null],
            ["banned a player", "Bob (127.0.0.1) for ever", "127.0.0.1"],
            ["ran a command", "quiet: banid 0 (Bob)", null],
            ["lifted a ban", "Bob (127.0.0.1)", "127.0.0.1"],
            ["ran a command", "quiet: unban 0", null],
        ])
    );
}

#[test]
fn values_from_the_page_mean_what_was_typed() {
    let server = Server::start();
    let root = server.root();
    root.ok("PATCH", "/sessions/default", json!({"variables": {"sv_scoreLimit": "010"}}));
    assert_eq!(root.console("default", "get sv_scoreLimit"), json!(["sv_scoreLimit = 10"]));

    for password in ["   ", "a^2b"] {
        let session = root.ok("PATCH", "/sessions/default", json!({"password": password}));
        assert_eq!(session["has_password"], true);
    }
    root.ok("POST", "/sessions/default/chat", json!({"text": "it\u{2019}s on"}));
    let typed = json!({"line": "set sv_password 東京"});
    root.api("POST", "/sessions/default/console", typed).is_refused(400, "font lacks");
}

#[test]
fn a_map_that_is_uploaded_under_an_accented_name_can_be_downloaded_by_a_player() {
    use bv2_wire::{ClientMessage, Message, ServerMessage};
    let server = Server::start();
    let root = server.root();
    let name =
        root.send("PUT", "/admin/api/maps/Karte-Gr%C3%B6%C3%9Fe.bvm", &map_file()).json()["name"]
            .clone();
    root.ok("POST", "/sessions", json!({"name": "de", "port": 0, "rotation": [name]}));

    let (mut socket, slot) = server.connection_from("127.0.0.1", "de");
    let mut ask = |message: ClientMessage, wanted: fn(&ServerMessage) -> bool| {
        let mut packet = [&message.kind().to_le_bytes()[..], &[0, 0]].concat();
        message.encode(&mut packet);
        socket.send(packet.into()).unwrap();
        loop {
            let packet = socket.read().unwrap().into_data();
            let kind = u16::from_le_bytes([packet[0], packet[1]]);
            if let Some(answer) = ServerMessage::decode(kind, &packet[4..]).unwrap().filter(wanted)
            {
                return answer;
            }
        }
    };
    let ready = ClientMessage::Ready { slot, password: "".into() };
    let info = ask(ready, |it| matches!(it, ServerMessage::ServerInfo { .. }));
    let ServerMessage::ServerInfo { map, .. } = info else { unreachable!() };
    ask(ClientMessage::RequestMap { name: map.clone() }, |it| {
        matches!(it, ServerMessage::MapChunk { .. })
    });
    assert_eq!(map.to_string(), "Karte-Grösse");
}

#[test]
fn a_match_keeps_the_name_that_its_game_had_and_is_found_by_it() {
    let server = Server::start();
    let root = server.root();
    root.ok("PATCH", "/sessions/default", json!({"name": "^4Friday ^8flags"}));
    let _player = server.player("default", "Bob", "hello");
    root.ok("POST", "/sessions/default/stop", Value::Null);
    root.ok("PATCH", "/sessions/default", json!({"name": "Renamed"}));

    let found = |search| root.get(&format!("/matches?search={search}"))["matches"].get(0).cloned();
    assert_eq!(eventually(|| found("FRIDAY"))["session_name"], "Friday flags");
    assert_eq!(["bob", "Renamed", "127.0.0.1"].map(|it| found(it).is_some()), [true, false, false]);
}

#[test]
fn the_live_picture_is_of_the_map_in_play_after_it_was_replaced_and_deleted() {
    let server = Server::start();
    the_picture_outlasts_its_map(&server, &server);
}

#[test]
#[ignore = "needs PostgreSQL; scripts/test starts one"]
fn another_node_serves_the_live_picture_on_postgres() {
    let flags = format!("--database {}", new_postgres_database());
    let [one, other] = [(); 2].map(|()| Server::start_in(Folder::new(), &flags));
    the_picture_outlasts_its_map(&one, &other);
}

/// The session runs on `server`, and everything else is done on `seen_from`.
fn the_picture_outlasts_its_map(server: &Server, seen_from: &Server) {
    let root = seen_from.root();
    let picture = |path: &str| seen_from.nobody().page(&format!("/{path}")).text();
    let live = || picture(root.frame("default")["game"]["picture"].as_str().unwrap());
    root.send("PUT", "/admin/api/maps/My%20map.bvm", &map_file());
    root.ok("PATCH", "/sessions/default", json!({"rotation": ["My map"]}));
    root.ok("POST", "/sessions/default/restart", Value::Null);
    let _player = server.player("default", "Bob", "hello");
    let played = picture("maps/DM-Kiln/picture.svg");

    let other = bv2_map::MapLibrary::built_in().get("DM-Souk").unwrap().bvm().to_vec();
    assert_eq!(root.send("PUT", "/admin/api/maps/My%20map.bvm", &other).status, 201);
    assert!(live() == played && picture("maps/My%20map/picture.svg") != played);

    root.ok("PATCH", "/sessions/default", json!({"rotation": ["DM-Souk"]}));
    root.ok("DELETE", "/maps/My%20map", Value::Null);
    assert!(live() == played && played.starts_with("<svg"));
}

#[test]
fn a_mute_is_listed_and_lifted_after_its_player_has_left() {
    let mut server = Server::behind_a_proxy("");
    let root = server.root();
    let eve = server.player_from("2001:db8::9", "default", "Eve", "hi");
    root.console("default", "muteid 0");
    drop(eve);
    server.program.logged("Eve left");
    let mutes = || root.get("/sessions/default/mutes")["mutes"].take();
    assert_eq!(mutes(), json!([{"address": "2001:db8::/64", "name": "Eve"}]));

    root.ok("DELETE", "/sessions/default/mutes/2001:db8::%2F64", Value::Null);

    assert_eq!(mutes(), json!([]));
    server.player_from("2001:db8::9", "default", "Eve", "heard again");
}
