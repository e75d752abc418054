use crate::server::*;

#[test]
fn names_stay_text_on_the_public_page() {
    let server = Server::start();
    server.root().ok(
        "PATCH",
        "/sessions/default",
        json!({"name": "<script>alert('game')</script>"}),
    );
    let _player = server.player("default", "\"><img src=x onerror=f()>", "hello");

    let page = eventually(|| {
        Some(server.nobody().page("/")).filter(|page| page.text().contains("onerror"))
    });
    assert!(!page.text().contains("<script>alert") && !page.text().contains("<img src=x"));
    for answer in [page, server.nobody().page("/admin"), server.nobody().page("/nowhere")] {
        let policy = answer.header("content-security-policy");
        assert!(policy.starts_with("default-src 'none'") && !policy.contains("unsafe"), "{policy}");
    }
}

#[test]
fn a_bad_upload_is_refused_with_the_reason_and_stores_nothing() {
    let server = Server::start();
    let (root, whole) = (server.root(), map_file());
    let before = root.get("/maps");
    for (name, bytes, status, because) in [
        ("Cut.bvm", &whole[..100], 400, "Cut.bvm was not stored"),
        ("Empty.bvm", &[][..], 400, "not stored"),
        ("Text.map", b"this is no map", 400, "line 1"),
        ("Binary.map", b"\xff\xfe", 400, "UTF-8"),
        ("A-name-that-is-too-long.bvm", &whole, 400, "at most 15"),
        ("..%2Fescape.bvm", &whole, 400, "cannot contain"),
        ("Huge.bvm", &vec![0; (1 << 20) + 1], 413, "1 MiB"),
    ] {
        root.send("PUT", &format!("/admin/api/maps/{name}"), bytes).is_refused(status, because);
    }
    assert_eq!(root.get("/maps"), before);
}

#[test]
fn a_body_that_is_not_json_or_too_long_is_refused_in_json() {
    let root = &Server::start();
    root.root().send("POST", "/admin/api/bans", b"{\"subject\": ").is_refused(400, "JSON");
    root.root().send("POST", "/admin/api/bans", &vec![b' '; 70_000]).is_refused(413, "limit");
    root.root()
        .api("POST", "/bans", json!({"subject": "everybody"}))
        .is_refused(400, "not an address");
}

#[test]
fn a_request_that_cannot_be_read_is_refused_in_our_own_words() {
    let server = Server::start();
    let root = server.root();
    for (method, path, body, because) in [
        ("POST", "/bans", json!({}), "the request lacks `subject`"),
        ("POST", "/bans", json!({"subject": 7}), "`subject` must be text"),
        ("POST", "/bans", json!("a: b"), "a value must be an object"),
        (
            "POST",
            "/profile-bans",
            json!({"profile_id": 1e10}),
            "`profile_id` must be a whole number from 0 to 4,294,967,295",
        ),
        (
            "PATCH",
            "/sessions/default",
            json!({"port": 70000}),
            "`port` must be a whole number from 0 to 65535",
        ),
        ("PATCH", "/sessions/default", json!({"record": "yes"}), "`record` must be true or false"),
        (
            "PATCH",
            "/sessions/default",
            json!({"bot_skill": "x"}),
            "`bot_skill` must be one of `easy`, `normal`, `hard`",
        ),
        (
            "GET",
            "/audit?limit=many",
            Value::Null,
            "`limit` must be a whole number, within its range",
        ),
        ("GET", "/sessions/default/live?once=1", Value::Null, "`once` must be true or false"),
        (
            "GET",
            "/matches/last/demo",
            Value::Null,
            "an id in the path is not a whole number, or is out of range",
        ),
        ("GET", "/sessions/%ff", Value::Null, "a name in the path is not UTF-8 text"),
    ] {
        let answer = root.api(method, path, body);
        assert_eq!((answer.status, answer.json()["message"].as_str()), (400, Some(because)));
    }
    root.page("/maps/%ff/picture.svg").is_refused(400, "a name in the path");
    assert_eq!(root.page("/gamespy/hosts?game=a&game=b").text(), "name one game\n");
}
