//! What must not cross the internet in clear, or reach somebody who has lost the right to it.

use std::io::{BufRead, BufReader};

use crate::program::Folder;
use crate::server::*;

/// The status of each kind of request that carries a secret.
fn statuses(from: &Caller) -> [u16; 5] {
    let with_token = from.clone().with("authorization", &format!("Bearer {TOKEN}"));
    [
        from.api("POST", "/sign-in", json!({"name": "Ada", "password": PASSWORD})),
        with_token.api("GET", "/me", Value::Null),
        with_token.page("/metrics"),
        from.api("POST", "/links", json!({"secret": "spent", "password": PASSWORD})),
        from.send(
            "POST",
            "/v1/sessions",
            br#"{"title":"thug","name":"Ada","login":"a","password":"b"}"#,
        ),
    ]
    .map(|answer| answer.status)
}

const TAKEN: [u16; 5] = [204, 200, 200, 401, 401];

#[test]
fn secrets_are_taken_in_clear_only_from_nearby() {
    let server = Server::behind_a_proxy("");
    server.person("Ada", "owner");
    let from = |address| server.nobody().with("x-forwarded-for", address);
    for address in ["127.0.0.1", "192.168.1.9", "fd00::9"] {
        assert_eq!(statuses(&from(address)), TAKEN, "{address}");
    }
    for address in ["203.0.113.7", "[2001:db8::9]", "::ffff:203.0.113.7"] {
        assert_eq!(statuses(&from(address)), [403; 5], "{address}");
        assert_eq!(statuses(&from(address).with("x-forwarded-proto", "https")), TAKEN, "{address}");
    }

    let stranger = from("203.0.113.7");
    stranger.api("GET", "/me", Value::Null).is_refused(403, "SSH tunnel");
    assert_eq!(stranger.get("/sign-in")["confidential"], false);
    assert_eq!(stranger.page("/").status, 200);
}

#[test]
fn any_proxy_that_got_a_request_in_clear_must_show_that_it_came_from_nearby() {
    for server in [Server::start(), Server::behind_a_proxy("")] {
        let in_clear = server.root().with("x-forwarded-proto", "http");
        let status = |hops| in_clear.clone().with("x-forwarded-for", hops).page("/metrics").status;
        assert_eq!(in_clear.page("/metrics").status, 403);
        assert_eq!(["203.0.113.9", "unknown", "192.168.1.9"].map(status), [403, 403, 200]);
    }
}

#[test]
fn the_operator_can_allow_passwords_in_clear() {
    let server = Server::behind_a_proxy("--allow-plain-passwords");
    server.person("Ada", "owner");
    assert_eq!(statuses(&server.nobody().with("x-forwarded-for", "203.0.113.7")), TAKEN);
}

#[test]
fn an_open_live_view_follows_its_account_down_and_out() {
    let server = Server::behind_a_proxy("");
    let (ada, bob) = (server.person("Ada", "owner"), server.person("Bob", "moderator"));
    let bobs = format!("/accounts/{}", ada.get("/accounts")["accounts"][1]["id"].as_str().unwrap());
    let _eve = server.player_from("203.0.113.7", "default", "Eve", "hi");
    let stream = bob.open("GET", "/admin/api/sessions/default/live", &[]).into_body().into_reader();
    let lines = BufReader::new(stream).lines().map(Result::unwrap);
    let mut frames = lines.filter(|line| line.starts_with("data"));
    assert!(frames.next().unwrap().contains("203.0.113.7"));

    ada.ok("PATCH", &bobs, json!({"role": "viewer"}));
    ada.ok("POST", "/sessions/default/chat", json!({"text": "demoted"}));
    let frame = frames.find(|frame| frame.contains("demoted")).unwrap();
    assert!(frame.contains("Eve") && !frame.contains("203.0.113.7"), "{frame}");

    ada.ok("DELETE", &bobs, Value::Null);
    ada.ok("POST", "/sessions/default/chat", json!({"text": "deleted"}));
    assert!(!frames.any(|frame| frame.contains("deleted")));
}

#[test]
fn a_certificate_does_not_make_plain_requests_safe() {
    let made = rcgen::generate_simple_self_signed(["localhost".into()]).unwrap();
    let folder = Folder::new()
        .with("c.pem", made.cert.pem())
        .with("k.pem", made.signing_key.serialize_pem());
    let server =
        Server::start_in(folder, "--trusted-proxy 127.0.0.1 --tls-cert c.pem --tls-key k.pem");
    let stranger = server.nobody().with("x-forwarded-for", "203.0.113.7");

    assert_eq!(statuses(&stranger), [403; 5]);
    assert!(stranger.page("/admin").header("location").starts_with("https://"));
}
