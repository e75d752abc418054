//! A node is drained for an upgrade.

use bench_rig::{Caller, eventually};
use serde_json::{Value, json};

use crate::failover::moves;
use crate::gamer::{Gamer, listed};
use crate::games::{create, entry, runs_on};
use crate::rig::{owners, spreads_to, three_nodes};

#[test]
#[ignore = "needs PostgreSQL and REJOIN_PROGRAM"]
fn a_drained_node_on_postgres_hands_over_each_game_as_it_ends_and_exits() {
    let mut cluster = three_nodes();
    let (nodes, owners) = (&cluster.nodes, owners(&cluster));
    let [_, left, finished] = ["empty", "left", "finished"].map(|game| create(&cluster, 0, game));
    let [leaver, finisher] = [left, finished].map(|game| Gamer::join(game, "/").unwrap());
    let health = |node: usize| Caller::new(nodes[node].http).status("/healthz");
    assert_eq!([0, 1, 2].map(health), [200; 3]);

    let id = entry(&owners[1], &nodes[0])["id"].clone();
    let id = id.as_str().map_or_else(|| id.to_string(), str::to_owned);
    assert_eq!(owners[1].send("POST", &format!("/nodes/{id}/drain"), Value::Null).status, 204);
    spreads_to([0], 503, |&node| health(node));
    spreads_to(&owners, true, |owner| entry(owner, &nodes[0])["draining"].clone());
    spreads_to(nodes, [None; 2], |node| ["left", "finished"].map(|game| listed(node, game)));
    assert_eq!([1, 2].map(health), [200; 2]);
    assert!(Gamer::join(left, "/").is_err());
    assert!(nodes.iter().all(|node| Gamer::join(node.http, "/bv2/left").is_err()));

    moves(&cluster, "empty");
    leaver.plays_on();
    assert_eq!(runs_on(&owners[2], "left").as_ref(), Some(&nodes[0].name));
    drop(leaver);
    Gamer::join(moves(&cluster, "left"), "/").unwrap();

    finisher.plays_on();
    assert_eq!(runs_on(&owners[2], "finished").as_ref(), Some(&nodes[0].name));
    owners[2].post("/sessions/finished/console", json!({"line": "set sv_gameTimeLimit 2"}));
    moves(&cluster, "finished");
    eventually(Some(Some(0)), || {
        cluster.nodes[0].process.exit_status().unwrap().map(|it| it.code())
    });
    eventually(false, || finisher.is_connected());
    assert!(runs_on(&owners[1], "default").is_some());
}
