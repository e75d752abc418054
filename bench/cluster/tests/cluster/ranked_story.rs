//! From new profiles to a ranked match and its undoing, with each request on another node.
//!
//! What `/v1` has acknowledged, the next request must find, as on a single node. Only the top lists
//! and a moderator's acts get time to spread.

use bench_rig::{Caller, Member, column, credentials, game_report, items, match_start, results};
use cluster_bench::Proxy;
use serde_json::{Value, json};

use crate::rig::{owners, spreads_to, three_nodes};

/// The proxy's turn comes to each of them once.
const EACH_NODE: std::ops::Range<usize> = 0..3;

#[test]
#[ignore = "needs PostgreSQL and REJOIN_PROGRAM"]
fn the_ranked_story_changes_node_with_each_request_on_postgres() {
    let cluster = three_nodes();
    let proxy = Proxy::start(&cluster.nodes).unwrap();
    let service = Caller::new(proxy.address()).never_twice_at_a_node();
    let moderator = service.under("/admin/api").bearing(&cluster.nodes[0].admin_token);
    let [mut ada, mut bob] = ["Ada", "Bob"].map(|name| Member::new(&service, name));
    assert_ne!(ada.session.nat_host, bob.session.nat_host, "they signed in at different nodes");

    they_meet_and_talk(&mut ada, &mut bob);
    let game = they_find_each_other_as_homies(&mut ada, &mut bob);
    ada.register();
    bob.register();
    bob.meet_by_relay(&mut ada, &game);
    they_play_a_match(&ada, &bob);

    let rated = |member: &Member| {
        let stats = member.api.get("/stats");
        json!([stats["rating"], stats["games"], stats["levels"][0]["score"]])
    };
    let ratings = || service.page("/karts/ratings.txt");
    for _ in EACH_NODE {
        assert_eq!([rated(&ada), rated(&bob)], [json!([60, 1, 100]), json!([210, 1, 400])]);
    }
    let nodes: Vec<_> = cluster.nodes.iter().map(|node| service.at(node.http)).collect();
    spreads_to(&nodes, "400:210:Bob\n100:60:Ada\n", |node| node.page("/karts/ratings.txt"));
    for name in lobby_thug::lists::FILES {
        let files: Vec<_> = EACH_NODE.map(|_| service.page(&format!("/karts/{name}"))).collect();
        assert!(files.iter().all(|file| *file == files[0]), "{name}: {files:?}");
    }

    let stored = moderator.get("/titles/karts/matches")["matches"].clone();
    assert_eq!(column(&stored, "standing"), json!(["counted"]));
    let ruling = format!("/titles/karts/matches/{}", stored[0]["id"]);
    moderator.ok("PUT", &ruling, json!({"standing": "void"}));
    spreads_to(&nodes, "", |node| node.page("/karts/ratings.txt"));
    for _ in EACH_NODE {
        assert_eq!(rated(&bob), json!([0, 0, 0]));
    }
    moderator.ok("PUT", &ruling, json!({"standing": "counted"}));

    moderator.post("/profile-bans", json!({"profile_id": bob.profile, "reason": "too good"}));
    spreads_to(&cluster.nodes, 401, |node| bob.api.at(node.http).status("/lobbies"));
    spreads_to(&nodes, "100:210:Ada\n", |node| node.page("/karts/ratings.txt"));
    for _ in EACH_NODE {
        service.send("POST", "/v1/sessions", credentials("Bob")).is_refused(403, "too good");
    }
    for _ in EACH_NODE {
        bob.api.send("GET", "/lobbies", Value::Null).is_refused(401, "too good");
        assert_eq!(ratings(), "100:210:Ada\n");
    }
    assert_eq!(ada.next_event("player_left")["name"], "Bob");
    assert_eq!(ada.next_event("homie_status")["status"], "offline");
    assert_eq!((ada.unread(), bob.unread()), (vec![], vec![]), "nothing came twice");
}

fn they_meet_and_talk(ada: &mut Member, bob: &mut Member) {
    ada.api.post("/lobby/join", json!({"lobby": 1}));
    let there = bob.api.post("/lobby/join", json!({"lobby": 1}));
    assert_eq!(column(&there["players"], "name"), json!(["Ada", "Bob"]));
    assert_eq!(ada.api.get("/lobbies")["lobbies"][0]["players"], 2);
    assert_eq!(ada.next_event("player_joined")["id"], bob.session.player_id);

    let lines = ["Race?", "Harbour.", "Ready", "Go"];
    for (speaker, text) in [&ada, &bob].into_iter().cycle().zip(lines) {
        speaker.api.post("/lobby/chat", json!({"text": text}));
    }
    for listener in [ada, bob] {
        assert_eq!(lines.map(|_| listener.next_event("chat")["text"].clone()), lines);
    }
}

/// Returns the game that Ada hosts.
fn they_find_each_other_as_homies(ada: &mut Member, bob: &mut Member) -> Value {
    ada.api.ok("PUT", &format!("/homies/{}", bob.profile), json!({}));
    assert_eq!(bob.next_event("homie_request")["name"], "Ada");
    bob.api.ok("PUT", &format!("/homies/{}", ada.profile), json!({}));
    assert_eq!(ada.next_event("new_follower")["name"], "Bob");
    assert_eq!(ada.next_event("homie_status")["status"], "chatting");
    assert_eq!(bob.next_event("homie_status")["status"], "chatting");

    let game = ada.api.post("/games", game_report())["id"].clone();
    assert_eq!(column(&bob.api.get("/lobby/games")["games"], "id"), json!([game]));
    let news = bob.next_event("homie_status");
    assert_eq!((&news["status"], &news["game"]), (&json!("hosting"), &game));

    bob.api.ok("PUT", "/presence", json!({"game": game}));
    assert_eq!(column(&ada.api.get("/homies")["homies"], "status"), json!(["playing"]));
    assert_eq!(ada.next_event("homie_status")["status"], "playing");
    game
}

fn they_play_a_match(ada: &Member, bob: &Member) {
    let path =
        format!("/matches/{}", ada.api.post("/matches", match_start())["id"].as_str().unwrap());
    bob.api.post(&format!("{path}/confirm"), json!({}));
    // A repeat gets the first verdict, whatever it says.
    for points in [400, 400, 900, 900] {
        let verdict =
            ada.api.post(&format!("{path}/results"), results([(ada, 100), (bob, points)]));
        assert_eq!(verdict, json!({"ranked": true}));
    }
    bob.api.send("POST", &format!("{path}/confirm"), json!({})).is_refused(409, "too late");
}

#[test]
#[ignore = "needs PostgreSQL and REJOIN_PROGRAM"]
fn a_result_sent_to_every_node_at_once_counts_once_on_postgres() {
    const MATCHES: usize = 10;
    let cluster = three_nodes();
    let service = Caller::new(cluster.nodes[0].http);
    let [ada, bob] = ["Ada", "Bob"].map(|name| Member::new(&service, name).in_lobby());
    ada.api.post("/games", game_report());
    for _ in 0..MATCHES {
        let started = ada.api.post("/matches", match_start());
        let path = format!("/matches/{}", started["id"].as_str().unwrap());
        bob.api.post(&format!("{path}/confirm"), json!({}));
        let (path, report) = (format!("{path}/results"), results([(&ada, 1), (&bob, 2)]));
        std::thread::scope(|threads| {
            for api in cluster.nodes.iter().map(|node| ada.api.at(node.http)) {
                let (path, report) = (&path, report.clone());
                threads.spawn(move || assert_eq!(api.post(path, report), json!({"ranked": true})));
            }
        });
    }
    for (node, owner) in cluster.nodes.iter().zip(owners(&cluster)) {
        assert_eq!(items(&owner.get("/titles/karts/matches")["matches"]).len(), MATCHES);
        assert_eq!(bob.api.at(node.http).get("/stats")["games"], MATCHES);
    }
}
