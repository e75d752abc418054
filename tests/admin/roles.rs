use std::collections::BTreeSet;
use std::io::{BufRead, BufReader};

use crate::server::*;

const ROLES: [&str; 4] = ["anybody", "viewer", "moderator", "owner"];

/// Every route, the least role that may use it, and what that role gets for an empty request
/// about something that does not exist.
const ROUTES: &[(&str, &str, &str, u16)] = &[
    ("GET", "/sign-in", "anybody", 200),
    ("POST", "/sign-in", "anybody", 400),
    ("POST", "/links", "anybody", 400),
    ("POST", "/links/holder", "anybody", 400),
    ("GET", "/oidc", "anybody", 404),
    ("POST", "/oidc", "anybody", 400),
    ("GET", "/oidc/callback", "anybody", 404),
    ("GET", "/me", "viewer", 200),
    ("PUT", "/me/password", "viewer", 400),
    ("GET", "/tokens", "viewer", 200),
    ("POST", "/tokens", "viewer", 400),
    ("DELETE", "/tokens/{id}", "viewer", 404),
    ("GET", "/accounts", "owner", 200),
    ("POST", "/accounts", "owner", 400),
    ("PATCH", "/accounts/{id}", "owner", 404),
    ("DELETE", "/accounts/{id}", "owner", 404),
    ("POST", "/accounts/{id}/link", "owner", 404),
    ("GET", "/overview", "viewer", 200),
    ("GET", "/nodes", "viewer", 200),
    ("POST", "/nodes/{id}/drain", "owner", 404),
    ("GET", "/sessions", "viewer", 200),
    ("POST", "/sessions", "owner", 400),
    ("GET", "/sessions/{id}", "viewer", 404),
    ("PATCH", "/sessions/{id}", "owner", 404),
    ("DELETE", "/sessions/{id}", "owner", 404),
    ("POST", "/sessions/{id}/restart", "owner", 404),
    ("POST", "/sessions/{id}/stop", "owner", 404),
    ("POST", "/sessions/{id}/console", "owner", 400),
    ("GET", "/sessions/{id}/live", "viewer", 404),
    ("GET", "/sessions/{id}/players", "viewer", 404),
    ("POST", "/sessions/{id}/players/{player}", "moderator", 400),
    ("POST", "/sessions/{id}/chat", "moderator", 400),
    ("POST", "/sessions/{id}/map", "moderator", 404),
    ("GET", "/sessions/{id}/match", "viewer", 404),
    ("POST", "/sessions/{id}/match", "moderator", 400),
    ("DELETE", "/sessions/{id}/match", "moderator", 404),
    ("POST", "/sessions/{id}/match/start", "moderator", 404),
    ("POST", "/sessions/{id}/match/restart", "moderator", 404),
    ("GET", "/reports", "moderator", 200),
    ("PATCH", "/reports/{id}", "moderator", 400),
    ("GET", "/visits", "moderator", 200),
    ("POST", "/visits/{id}/ban", "moderator", 404),
    ("GET", "/sessions/{id}/mutes", "moderator", 404),
    ("DELETE", "/sessions/{id}/mutes/{address}", "moderator", 404),
    ("GET", "/maps", "viewer", 200),
    ("PUT", "/maps/{name}", "owner", 400),
    ("DELETE", "/maps/{name}", "owner", 404),
    ("GET", "/bans", "moderator", 200),
    ("POST", "/bans", "moderator", 400),
    ("DELETE", "/bans/{id}", "moderator", 404),
    ("GET", "/titles", "viewer", 200),
    ("GET", "/titles/{id}", "viewer", 404),
    ("PUT", "/titles/{id}/motd", "owner", 400),
    ("POST", "/titles/{id}/chat", "moderator", 400),
    ("POST", "/titles/{id}/players/{player}", "moderator", 400),
    ("GET", "/titles/{id}/mutes", "moderator", 404),
    ("DELETE", "/titles/{id}/mutes/{whose}", "moderator", 404),
    ("GET", "/titles/{id}/matches", "viewer", 404),
    ("PUT", "/titles/{id}/matches/{match}", "moderator", 400),
    ("GET", "/profile-bans", "moderator", 200),
    ("POST", "/profile-bans", "moderator", 400),
    ("DELETE", "/profile-bans/{id}", "moderator", 404),
    ("GET", "/profiles", "owner", 200),
    ("GET", "/profiles/{id}", "owner", 404),
    ("DELETE", "/profiles/{id}", "owner", 404),
    ("POST", "/profiles/{id}/reset", "owner", 400),
    ("PUT", "/profiles/{id}/game-password", "owner", 400),
    ("GET", "/gamespy", "viewer", 200),
    ("GET", "/matches", "viewer", 200),
    ("GET", "/matches/{id}/demo", "viewer", 404),
    ("PATCH", "/matches/{id}", "moderator", 404),
    ("DELETE", "/matches/{id}", "owner", 404),
    ("DELETE", "/matches/{id}/demo", "owner", 404),
    ("PUT", "/matches/{id}/demo/kept", "moderator", 404),
    ("DELETE", "/matches/{id}/demo/kept", "moderator", 404),
    ("GET", "/server", "owner", 200),
    ("POST", "/reload", "owner", 200),
    ("POST", "/stop", "owner", 400),
    ("GET", "/webhooks", "owner", 200),
    ("POST", "/webhooks", "owner", 400),
    ("DELETE", "/webhooks/{id}", "owner", 404),
    ("POST", "/webhooks/{id}/test", "owner", 404),
    ("GET", "/audit", "moderator", 200),
    // This one comes last, since it takes effect.
    ("POST", "/sign-out", "viewer", 204),
];

#[test]
fn every_route_answers_each_role_and_nobody_as_the_table_says() {
    let server = Server::start();
    let [owner, moderator, viewer] =
        ["owner", "moderator", "viewer"].map(|role| server.person(role, role));
    let callers = [server.nobody(), viewer, moderator, owner];

    for &(method, path, least, status) in ROUTES {
        let concrete = ["{id}", "{player}", "{name}", "{match}", "{address}", "{whose}"]
            .iter()
            .fold(path.to_owned(), |path, part| path.replace(part, "7"));
        for (rank, caller) in callers.iter().enumerate() {
            let expected = match ROLES[..=rank].contains(&least) {
                true => status,
                false if rank == 0 => 401,
                false => 403,
            };
            let answer = caller.api(method, &concrete, json!({}));
            assert_eq!(
                answer.status,
                expected,
                "{method} {path} as {}: {}",
                ROLES[rank],
                answer.text()
            );
            assert!(expected < 400 || answer.json()["message"].is_string(), "{method} {path}");
        }
    }
}

#[test]
fn the_table_and_the_openapi_description_name_the_same_routes_and_roles() {
    let description = Server::start().nobody().get("/openapi.json");
    let mut described = BTreeSet::new();
    for (path, methods) in description["paths"].as_object().unwrap() {
        for (method, operation) in methods.as_object().unwrap() {
            described.insert(format!(
                "{} {path} {}",
                method.to_uppercase(),
                operation["tags"][0].as_str().unwrap()
            ));
        }
    }
    let listed =
        ROUTES.iter().map(|(method, path, role, _)| format!("{method} /admin/api{path} {role}"));
    assert_eq!(described, listed.collect());

    for reference in description.to_string().split("#/components/schemas/").skip(1) {
        let name = reference.split('"').next().unwrap();
        assert!(description["components"]["schemas"][name].is_object(), "{name} is not described");
    }
}

/// Of two types with one name, the description would keep only the last.
#[test]
fn no_two_routes_share_the_name_of_a_body() {
    let description = Server::start().nobody().get("/openapi.json");
    let fields = |path: &str| {
        let body = &description["paths"][path]["post"]["requestBody"]["content"];
        let reference = body["application/json"]["schema"]["$ref"].as_str().unwrap();
        description.pointer(&reference[1..]).unwrap()["required"].clone()
    };
    assert_eq!(fields("/admin/api/sessions/{id}/chat"), json!(["text"]));
    assert_eq!(fields("/admin/api/titles/{id}/chat"), json!(["lobby", "text"]));
}

#[test]
fn a_wrong_method_is_refused_in_json() {
    Server::start().root().api("PUT", "/sessions", json!({})).is_refused(405, "method");
}

#[test]
fn a_viewer_sees_no_address_and_nobody_sees_a_secret() {
    let server = Server::start();
    let (owner, viewer) = (server.person("Ada", "owner"), server.person("Val", "viewer"));
    let _player = server.player("default", "Bob", "hello");
    owner.ok(
        "PATCH",
        "/sessions/default",
        json!({"password": "swordfish", "variables": {"zsv_adminPass": "swordfish"}}),
    );
    for line in ["set sv_password swordfish2", "banip 198.51.100.9", "changemap"] {
        owner.console("default", line);
    }
    eventually(|| viewer.get("/matches")["matches"].get(0).cloned());

    let everything = |caller: &Caller| {
        let stream =
            caller.open("GET", "/admin/api/sessions/default/live", &[]).into_body().into_reader();
        let frame = BufReader::new(stream)
            .lines()
            .map(Result::unwrap)
            .find(|line| line.starts_with("data"));
        let paths =
            ["/overview", "/sessions/default", "/sessions/default/players", "/matches", "/audit"];
        paths.map(|path| caller.api("GET", path, Value::Null).text()).concat() + &frame.unwrap()
    };
    let (shown, withheld) = (everything(&owner), everything(&viewer));
    for private in ["127.0.0.1", "02-00-5e", "198.51.100.9"] {
        assert!(shown.contains(private) && !withheld.contains(private), "{private}");
    }
    assert!(
        withheld.contains("hello")
            && !(shown + &withheld + &server.program.log()).contains("swordfish")
    );
}

#[test]
fn metrics_need_a_token_unless_they_are_made_public() {
    let server = Server::start();
    assert_eq!(server.nobody().page("/metrics").status, 401);
    assert_eq!(server.nobody().page("/admin/api/no/such/route").status, 401);
    assert!(
        server.root().page("/metrics").text().contains("rejoin_players{session=\"default\"} 0")
    );

    let open = Server::start_in(crate::program::Folder::new(), "--public-metrics");
    assert_eq!(open.nobody().page("/metrics").status, 200);
}
