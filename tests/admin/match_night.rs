//! Setting up a match through the API.

use bv2_wire::TeamChoice;

use crate::gamer::*;
use crate::program::Folder;
use crate::server::*;

const MATCH: &str = "/sessions/default/match";

fn plain() -> Value {
    json!({"teams": [{"name": "Owls"}, {"name": "Foxes"}], "maps": ["ctf-orchard"], "score_limit": 1})
}

fn with(field: &str, value: Value) -> Value {
    let mut request = plain();
    request[field] = value;
    request
}

#[track_caller]
fn wait_for(server: &Server, field: &str, value: Value) {
    eventually(|| (server.root().get(MATCH)["match"][field] == value).then_some(()));
}

#[test]
fn a_bad_match_is_refused_with_the_cause_and_changes_nothing() {
    let server = Server::start();
    profile(&server, "Ada");
    let (root, now) = (server.root(), bv2_control::now());
    let teams = |blue: Value, red: Value| with("teams", json!([blue, red]));
    for (request, cause) in [
        (with("teams", json!([{"name": "Owls"}])), "two teams"),
        (teams(json!({"name": "Owls"}), json!({"name": " owls"})), "different names"),
        (teams(json!({"name": "Совы"}), json!({"name": "b"})), "font lacks"),
        (teams(json!({"name": "a".repeat(25)}), json!({"name": "b"})), "1 to 24"),
        (
            teams(json!({"name": "a", "roster": ["Bob"]}), json!({"name": "b"})),
            "nobody owns the name \"Bob\"",
        ),
        (
            teams(
                json!({"name": "a", "roster": ["Ada"]}),
                json!({"name": "b", "roster": ["ADA\r"]}),
            ),
            "twice",
        ),
        (with("maps", json!([])), "1 to 9 maps"),
        (with("maps", json!(["CTF-Orchard", "Nowhere"])), "no map Nowhere"),
        (with("game_type", "dm".into()), "needs teams"),
        (with("starts_at", (now - 7200).into()), "has passed"),
        (with("starts_at", (now * 1000).into()), "seconds since 1970"),
        (with("team_size", 16.into()), "needs 32 players"),
        (with("minutes", (-1).into()), "0 to 65535"),
    ] {
        root.api("POST", MATCH, request).is_refused(400, cause);
    }
    root.api("DELETE", MATCH, Value::Null).is_refused(404, "no match");
    assert_eq!(root.get("/sessions/default")["game_type"], "dm");
}

#[test]
fn a_match_for_later_leaves_everyday_play_alone_and_outlasts_a_restart() {
    let mut server = Server::start();
    let root = server.root();
    root.ok("POST", MATCH, with("starts_at", (bv2_control::now() + 86_400).into()));
    root.api("POST", MATCH, plain()).is_refused(409, "Owls against Foxes");
    root.api("POST", &format!("{MATCH}/start"), json!({}))
        .is_refused(400, "no match is warming up");

    let server = server.restarted("");

    let planned = server.root().get(MATCH)["match"].take();
    assert_eq!((&planned["stage"], &planned["maps"]), (&"planned".into(), &json!(["CTF-Orchard"])));
    server.root().ok("DELETE", MATCH, Value::Null);
    // Its warm-up is due in two seconds.
    let soon = bv2_control::now() + bv2_control::WARM_UP_SECONDS + 2;
    server.root().ok("POST", MATCH, with("starts_at", soon.into()));
    wait_for(&server, "stage", "warm_up".into());
    let session = || server.root().get("/sessions/default");
    eventually(|| (session()["game_type_in_play"] == "ctf").then_some(()));
    assert_eq!(session()["game_type"], "dm");
}

#[test]
fn a_series_goes_on_after_a_crash_and_leaves_the_session_as_it_was() {
    let mut server = Server::start();
    let everyday = server.root().get("/sessions/default")["variables"].take();
    server.root().ok("POST", MATCH, with("maps", json!(["CTF-Orchard", "CTF-Sluice"])));
    wait_for(&server, "waiting_for", "1 more to join Owls".into());
    let [ada, bob] = [("Ada", TeamChoice::Blue), ("Bob", TeamChoice::Red)].map(|(name, team)| {
        let gamer = Gamer::join(&server, name);
        gamer.choose(team);
        gamer.say("!ready");
        gamer
    });
    bob.hears("Owls against Foxes is live");
    server.root().console("default", &format!("blueTeamScore {}", ada.line(&server)["slot"]));
    wait_for(&server, "map_number", 2.into());
    // That is stored before anything later is.
    server.root().ok("POST", "/sessions/default/chat", json!({"text": "well played"}));

    let server = server.restarted("");

    wait_for(&server, "stage", "warm_up".into());
    assert_eq!(server.root().get(MATCH)["match"]["maps_won"], json!([1, 0]));
    eventually(|| (server.root().get("/sessions/default")["map"] == "CTF-Sluice").then_some(()));
    server.root().ok("DELETE", MATCH, Value::Null);
    assert_eq!(server.root().get("/sessions/default")["variables"], everyday);
    assert_eq!(server.root().get(MATCH)["match"], Value::Null);
}

#[test]
fn a_scripts_match_outlasts_a_restart_too_and_keeps_its_maps() {
    let script = Folder::new().with("default.cfg", "set sv_port 0\ndedicate DM-Kiln");
    let mut server = Server::start_in(script, "--script default.cfg");
    server.root().send("PUT", "/admin/api/maps/Ours", &map_file());
    let mut later = with("starts_at", (bv2_control::now() + 86_400).into());
    later["maps"] = json!(["Ours"]);
    server.root().ok("POST", MATCH, later);

    let server =
        server.restarted(&format!("--script {}", server.program.path("default.cfg").display()));

    assert_eq!(server.root().get(MATCH)["match"]["stage"], "planned");
    server.root().api("DELETE", "/maps/Ours", Value::Null).is_refused(409, "in its match");
    server.root().ok("DELETE", MATCH, Value::Null);
    server.root().ok("DELETE", "/maps/Ours", Value::Null);
}
