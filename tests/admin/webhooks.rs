//! Webhooks, from the owner's request to what a receiver gets.

pub mod receiver;

use std::fs;
use std::time::Duration;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use ring::hmac;

use self::receiver::{Post, Receiver};
use crate::program::{Folder, held_port};
use crate::server::*;

/// Ends the default game's match, as its time limit would.
fn finish_match(server: &Server) {
    server.root().console("default", "set sv_gameTimeLimit 1");
}

/// Makes trouble that any server can have: a reload of a broken file.
fn make_trouble(server: &Server) {
    fs::write(server.program.path("rejoin.toml"), "htp-port = 1").unwrap();
    server.root().api("POST", "/reload", json!({})).is_refused(409, "htp-port");
}

fn end_trouble(server: &Server) {
    fs::write(server.program.path("rejoin.toml"), "").unwrap();
    server.root().ok("POST", "/reload", json!({}));
}

fn is_signed_with(post: &Post, secret: &Value) -> bool {
    let key = STANDARD.decode(secret.as_str().unwrap().strip_prefix("whsec_").unwrap()).unwrap();
    let [id, timestamp, signature] =
        ["id", "timestamp", "signature"].map(|name| &post.headers[&format!("webhook-{name}")]);
    let tag = STANDARD.decode(signature.strip_prefix("v1,").unwrap()).unwrap();
    let signed = format!("{id}.{timestamp}.{}", post.body);
    hmac::verify(&hmac::Key::new(hmac::HMAC_SHA256, &key), signed.as_bytes(), &tag).is_ok()
}

#[test]
fn a_result_is_told_in_both_formats_while_another_receiver_hangs() {
    let (server, program, discord) = (Server::start(), Receiver::start(), Receiver::start());
    let (_silent, port) = held_port();
    let silent = json!({"url": format!("http://127.0.0.1:{port}/"), "format": "json"});
    server.root().ok("POST", "/webhooks", silent);
    let secret = &program.subscribe(&server.root(), "json", &["match_ended"])["secret"];
    discord.subscribe(&server.root(), "discord", &["match_ended"]);
    let _player = server.player("default", "@everyone `**hi**", "hello");

    finish_match(&server);

    let (post, message) = (program.next(), discord.next().json());
    let (event, stored) = (post.json(), &server.root().get("/matches")["matches"][0]);
    let link = format!("http://{}/matches/{}", server.http, stored["id"]);
    assert!(is_signed_with(&post, secret));
    assert_eq!((&event["type"], &event["data"]["url"]), (&json!("match_ended"), &json!(link)));
    assert!(post.body.contains("@everyone `**hi**") && !post.body.contains("address"));
    let text = message["embeds"][0]["description"].as_str().unwrap();
    assert!(text.contains("`@everyone '**hi**`: score 0") && text.ends_with(&link), "{text}");
    assert_eq!(message["allowed_mentions"], json!({"parse": []}));
}

#[test]
fn a_full_game_a_report_and_a_start_are_told() {
    let (server, receiver) = (Server::start(), Receiver::start());
    receiver.subscribe(&server.root(), "json", &["game_full", "report", "match_started"]);
    server.root().console("default", "set sv_maxPlayer 2");

    let _ada = server.player("default", "Ada", "hello");
    let _bob = server.player("default", "Bob", "Bob : !report Ada is rude");
    server.root().console("default", "changemap");

    let mut told = serde_json::Map::new();
    while told.len() < 3 {
        let event = receiver.next().json();
        told.insert(event["type"].as_str().unwrap().into(), event["data"].clone());
    }
    assert_eq!(told["game_full"]["players"], 2);
    assert_eq!(told["match_started"]["players"][0], json!({"name": "Ada", "team": "red"}));
    assert_eq!(told["report"]["text"], "Ada is rude");
    assert!(told["report"]["chat"].to_string().contains("hello"));
}

#[test]
fn a_private_games_result_goes_only_where_it_was_asked_for() {
    let (server, public, staff) = (Server::start(), Receiver::start(), Receiver::start());
    public.subscribe(&server.root(), "json", &["match_ended", "trouble"]);
    let all = json!({"url": staff.url, "format": "json", "events": ["match_ended"], "private_games": true});
    server.root().ok("POST", "/webhooks", all);
    let _player = server.player("default", "Ada", "hello");
    server.root().console("default", "set sv_password swordfish");

    finish_match(&server);

    let result = staff.next().json();
    assert_eq!(
        (&result["data"]["is_public"], &result["data"]["url"]),
        (&json!(false), &Value::Null)
    );
    make_trouble(&server);
    assert_eq!(public.next().json()["type"], "trouble");
}

#[test]
fn everyday_play_can_be_left_out() {
    let (server, all, nights) = (Server::start(), Receiver::start(), Receiver::start());
    all.subscribe(&server.root(), "json", &["match_ended"]);
    let wanted = json!({"url": nights.url, "format": "json", "events": ["match_ended", "trouble"], "set_up_only": true});
    server.root().ok("POST", "/webhooks", wanted);
    let _player = server.player("default", "Ada", "hello");

    finish_match(&server);

    assert_eq!(all.next().json()["type"], "match_ended");
    make_trouble(&server);
    assert_eq!(nights.next().json()["type"], "trouble");
}

#[test]
fn a_busy_receiver_gets_the_same_event_again_when_it_has_asked_to() {
    let server = Server::start();
    let receiver = Receiver::answering(&["429 Too Many Requests\r\nretry-after: 1.5"]);
    let secret = &receiver.subscribe(&server.root(), "json", &["trouble"])["secret"];

    make_trouble(&server);
    make_trouble(&server);
    end_trouble(&server);

    let [refused, repeated, next] = [(); 3].map(|()| receiver.next());
    assert_eq!(refused.headers["webhook-id"], repeated.headers["webhook-id"]);
    assert!(refused.body == repeated.body && is_signed_with(&repeated, secret));
    assert!(repeated.at - refused.at >= Duration::from_millis(1500));
    assert_eq!(next.json()["data"]["is_over"], true, "the same trouble is told only once");
}

#[test]
fn a_redirect_is_neither_followed_nor_tried_again_and_the_url_stays_secret() {
    let mut server = Server::start();
    let receiver = Receiver::answering(&["307 Temporary Redirect\r\nlocation: /elsewhere"]);
    let created = receiver.subscribe(&server.root(), "json", &["trouble"]);
    let path = format!("/webhooks/{}", created["id"].as_str().unwrap());

    make_trouble(&server);

    let metrics = || server.root().page("/metrics").text();
    eventually(|| metrics().contains("rejoin_webhook_failures_total 1\n").then_some(()));
    let listed = server.root().get("/webhooks").to_string();
    assert!(
        listed.contains("rejoin follows no redirect") && !listed.contains("whsec_"),
        "{listed}"
    );
    assert_eq!(server.root().ok("POST", &format!("{path}/test"), json!({}))["error"], Value::Null);
    assert_eq!([(); 2].map(|()| receiver.next().json()["type"].clone()), ["trouble", "test"]);

    server.root().ok("DELETE", &path, Value::Null);
    server.root().api("POST", &format!("{path}/test"), json!({})).is_refused(404, "no such");
    let audit = server.root().get("/audit").to_string();
    assert!(
        ["created", "tested", "deleted"]
            .iter()
            .all(|it| audit.contains(&format!("{it} a webhook")))
    );
    server.program.logged("cannot deliver");
    assert!(!format!("{created}{listed}{audit}{}", server.program.log()).contains(receiver::TOKEN));
}

#[test]
fn a_mistake_in_a_webhook_is_named() {
    let (server, receiver) = (Server::start(), Receiver::start());
    let create = |change: Value| {
        let mut body = json!({"url": receiver.url, "format": "json"});
        body.as_object_mut().unwrap().extend(change.as_object().unwrap().clone());
        server.root().api("POST", "/webhooks", body)
    };
    for (change, because) in [
        (json!({"url": "localhost/hook"}), "must start with https://"),
        (json!({"url": "file:///hook"}), "must start with https://"),
        (json!({"url": "http://localhost/a\nb"}), "no spaces"),
        (json!({"url": format!("http://localhost/{}", "a".repeat(2000))}), "limit of 2000"),
        (json!({"format": "slack"}), "must be `json` or `discord`"),
        (json!({"events": []}), "at least one"),
        (json!({"events": ["goal"]}), "match_started"),
        (json!({"site": "http://localhost/?a"}), "takes no password, query"),
    ] {
        create(change).is_refused(400, because);
    }

    let events = &create(json!({})).json()["events"];
    assert_eq!(*events, json!(["match_started", "match_ended", "game_full"]));
    create(json!({})).is_refused(409, "has that URL");
}

#[test]
#[ignore = "needs PostgreSQL; scripts/test starts one"]
fn nodes_share_their_webhooks_and_lose_none_that_are_made_at_once_on_postgres() {
    let flags = format!("--database {}", new_postgres_database());
    let nodes = [(); 2].map(|()| Server::start_in(Folder::new(), &flags));
    let receivers = [(); 6].map(|()| Receiver::start());

    std::thread::scope(|scope| {
        for (receiver, node) in receivers.iter().zip(nodes.iter().cycle()) {
            let (owner, url) = (node.root(), &receiver.url);
            let body = json!({"url": url, "format": "json", "events": ["trouble"]});
            scope.spawn(move || owner.ok("POST", "/webhooks", body));
        }
    });
    make_trouble(&nodes[0]);

    for receiver in &receivers {
        assert_eq!(receiver.next().json()["data"]["topic"], "reload");
    }
    eventually(|| {
        let all = nodes[1].root().get("/webhooks")["webhooks"].as_array().unwrap().clone();
        all.iter().all(|it| it["last_delivery"]["event"] == "trouble").then_some(())
    });
}
