//! The database is away for longer than a lease.

use std::thread::scope;
use std::time::Duration;

use bench_rig::{Caller, Member, column, eventually, game_report};
use cluster_bench::Shutdown;
use serde_json::json;

use crate::gamer::{Gamer, game_list};
use crate::games::create;
use crate::rig::{PAST_A_LEASE, owners, three_nodes, throughout};

/// The slow suite's outlasts a hosted game's 45 s and a lobby session's 60 s too.
fn outage() -> Duration {
    Duration::from_secs(if std::env::var_os("REJOIN_FULL").is_some() { 65 } else { 12 })
}

#[test]
#[ignore = "needs PostgreSQL and REJOIN_PROGRAM"]
fn games_go_on_and_stay_put_while_postgres_is_down() {
    let mut cluster = three_nodes();
    let owners = owners(&cluster);
    for (node, game) in ["friday", "saturday", "sunday"].into_iter().enumerate() {
        create(&cluster, node, game);
    }
    let gamers = [0, 1].map(|node| Gamer::join(cluster.nodes[node].http, "/bv2/friday").unwrap());
    let mut ada = Member::new(&Caller::new(cluster.nodes[0].http), "Ada").in_lobby();
    let hosted = ada.api.post("/games", game_report())["id"].clone();
    let sorted_list = |node| {
        let mut rows = game_list(node);
        rows.sort();
        rows
    };
    let rows = sorted_list(&cluster.nodes[0]);

    cluster.postgres.as_mut().unwrap().stop(Shutdown::Fast).unwrap();
    let ban = json!({"subject": "203.0.113.7"});
    scope(|threads| {
        for owner in &owners {
            let account = json!({"name": "Mo", "role": "owner"});
            let session = json!({"name": "monday", "port": 0});
            for (path, body) in
                [("/accounts", account), ("/sessions", session), ("/bans", ban.clone())]
            {
                threads.spawn(move || owner.send("POST", path, body).is_refused(503, "database"));
            }
        }
        throughout(outage(), || {
            gamers.iter().for_each(Gamer::plays_on);
            ada.poll();
        });
    });
    assert_eq!(sorted_list(&cluster.nodes[0]), rows, "games that go on stay listed");

    cluster.postgres.as_mut().unwrap().start().unwrap();
    throughout(PAST_A_LEASE, || {
        cluster.nodes.iter().for_each(|node| assert_eq!(sorted_list(node), rows, "{}", node.name));
        ada.poll();
    });
    gamers.iter().for_each(Gamer::plays_on);
    for (number, (node, owner)) in cluster.nodes.iter().zip(&owners).enumerate() {
        let ban = json!({"subject": format!("198.51.100.{number}")});
        eventually(true, || owner.send("GET", "/bans", json!(null)).text.contains("203.0.113.7"));
        eventually(201, || owner.send("POST", "/bans", ban.clone()).status);
        let api = ada.api.at(node.http);
        assert_eq!(column(&api.get("/lobby/games")["games"], "id"), json!([hosted]));
        api.post("/lobby/chat", json!({"text": node.name}));
        assert_eq!(ada.next_event("chat")["text"], node.name);
    }
    assert!(ada.unread().iter().all(|event| event["type"] == "resync"), "{:?}", ada.unread());
}
