use super::*;

#[test]
fn a_profile_changes_its_password_is_replaced_and_is_deleted() {
    let server = Server::start();
    let try_sign_in = |password: &str| {
        send(
            &server.nobody(),
            "POST",
            "/sessions",
            json!({"title": "thug", "name": "A", "login": "ADA@a.test", "password": password}),
        )
    };
    let ada = member(&server, "Ada");
    send(&server.nobody(), "POST", "/profiles", json!({"login": "ada@A.test", "password": "y"}))
        .is_refused(409, "has a profile already");
    ada.call("PUT", "/profile/password", json!({"current": "y", "new": "z"}))
        .is_refused(403, "wrong");
    ada.ok("PUT", "/profile/password", json!({"current": "x", "new": "z"}));
    try_sign_in("x").is_refused(401, "wrong");
    let export = ada.get("/profile");
    assert_eq!(export["titles"], json!([{"title": "thug", "name": "Ada", "homies": []}]));
    assert!(!export.to_string().contains("argon2"));

    let second = std::thread::scope(|threads| {
        let parked = threads.spawn(|| ada.call("GET", "/events", Value::Null));
        let second = try_sign_in("z").json();
        parked.join().unwrap().is_refused(401, "signed in somewhere else");
        server.bearer(second["token"].as_str().unwrap())
    });
    assert_eq!(send(&second, "POST", "/profile/delete", json!({"password": "z"})).status, 200);
    try_sign_in("z").is_refused(401, "wrong");
    assert_ne!(member(&server, "Ada").session["profile_id"], ada.session["profile_id"]);
}

#[test]
fn guessing_is_limited_per_login_and_by_the_address_that_a_trusted_proxy_names() {
    for (flags, elsewhere) in [("--trusted-proxy 127.0.0.1", 200), ("", 429)] {
        let server = Server::start_in(Folder::new(), flags);
        let from = |address: &str, request: Value| {
            send(&through_proxy(server.nobody(), address, "https"), "POST", "/sessions", request)
        };
        let _ = ["Ada", "Bob"].map(|name| member(&server, name));
        let mut wrong = credentials("Ada");
        wrong["password"] = "guess".into();
        let refusal = (0..20)
            .map(|_| from("203.0.113.1", wrong.clone()))
            .find(|answer| answer.status != 401)
            .unwrap();

        refusal.is_refused(429, "wrong passwords");
        assert!(refusal.header("retry-after").parse::<u32>().is_ok());
        assert_eq!(from("203.0.113.1", credentials("Bob")).status, 200);
        assert_eq!(from("198.51.100.1", credentials("Ada")).status, elsewhere);
    }
}

#[test]
fn bad_requests_are_refused_with_their_cause_and_harm_nobody() {
    let server = Server::start();
    let (nobody, player) = (server.nobody(), guest(&server, "Gus"));
    nobody
        .send("POST", "/v1/sessions", b"{\"title\": \"thug\", \"name\": \"\xff\xfe\"}")
        .is_refused(400, "not UTF-8");
    nobody
        .send("POST", "/v1/sessions", br#"{"title": "thug", "name": "\ud800"}"#)
        .is_refused(400, "JSON");
    nobody.send("POST", "/v1/sessions", &[b' '; 40_000]).is_refused(413, "32768 bytes");
    for (request, status, cause) in [
        (json!({"title": "thug"}), 400, "missing field `name`"),
        (json!({"title": "doom", "name": "A"}), 404, "the titles here are thug"),
        (json!({"title": "thug", "name": "A", "login": "a"}), 400, "both login and password"),
        (json!({"title": "thug", "name": "%s"}), 400, "'%'"),
    ] {
        send(&nobody, "POST", "/sessions", request).is_refused(status, cause);
    }
    send(&nobody, "POST", "/profiles", json!({"login": "a b", "password": "x"}))
        .is_refused(400, "a login is");
    send(&nobody, "POST", "/profiles", json!({"login": "a", "password": ""}))
        .is_refused(400, "a password has");
    for (method, path, status, cause) in [
        ("GET", "/events?after=-1", 400, "after"),
        ("GET", "/events?after=9", 400, "has had 0 events"),
        ("POST", "/games/x/join", 400, "parse"),
        ("POST", "/games/99/join", 404, "not listed"),
        ("POST", "/matches/x/confirm", 404, "32 hex digits"),
        ("PUT", "/homies/99", 403, "guest"),
        ("GET", "/games", 405, "another method"),
        ("GET", "/nothing", 404, "openapi.json"),
    ] {
        player.call(method, path, json!({})).is_refused(status, cause);
    }
    member(&server, "Ada").call("PUT", "/homies/99", json!({})).is_refused(404, "no such profile");
    assert_eq!(
        player.post("/lobby/join", json!({"lobby": 1}))["players"].as_array().unwrap().len(),
        2
    );
}

#[test]
fn every_described_route_but_the_first_two_needs_a_session() {
    let server = Server::start();
    let description = server.nobody().page("/v1/openapi.json").json();
    let mut open = Vec::new();
    for (path, methods) in description["paths"].as_object().unwrap() {
        for method in methods.as_object().unwrap().keys().map(|method| method.to_uppercase()) {
            let concrete = path.replace("{id}", "1").replace("{profile_id}", "1");
            if server.bearer(&"0".repeat(32)).send(&method, &concrete, b"{}").status != 401 {
                open.push(format!("{method} {path}"));
            }
        }
    }
    assert_eq!(open, ["POST /v1/profiles", "POST /v1/sessions"]);
    assert_eq!(description["paths"].as_object().unwrap().len(), 23);
}
