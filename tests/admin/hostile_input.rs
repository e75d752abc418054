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
