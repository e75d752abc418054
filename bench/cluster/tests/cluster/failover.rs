//! A node dies or hangs, and the others take over.

use std::net::SocketAddr;
use std::time::Instant;

use bench_rig::{Caller, Member, Node, Signal, eventually, game_report, sees_by};
use cluster_bench::Cluster;
use serde_json::json;

use crate::gamer::{Gamer, game_list, listed};
use crate::games::{create, runs_on};
use crate::rig::{FAILOVER, SPREAD, owners, spreads_to, three_nodes, throughout};

/// Waits until the other nodes agree that a session of the first runs on one of them.
#[track_caller]
pub fn moves(cluster: &Cluster, game: &str) -> SocketAddr {
    let others = &cluster.nodes[1..];
    let heir = |row: SocketAddr| others.iter().find(|node| node.address == row.ip());
    eventually([true; 2], || [0, 1].map(|it| listed(&others[it], game).and_then(heir).is_some()));
    let row = listed(&others[0], game).unwrap();
    assert_eq!(listed(&others[1], game), Some(row));
    spreads_to(&owners(cluster)[1..], heir(row).map(|it| it.name.clone()), |it| runs_on(it, game));
    row
}

/// Waits until no other node lists a game of the first, which was lost just now.
#[track_caller]
fn leaves_the_lists(cluster: &Cluster, games: &[&str]) {
    let is_stale = |node: &Node| {
        games.iter().for_each(|game| _ = listed(node, game));
        game_list(node).iter().any(|(_, row)| row.ip() == cluster.nodes[0].address)
    };
    let stale = || [1, 2].map(|node| is_stale(&cluster.nodes[node]));
    sees_by(Instant::now() + FAILOVER, [false; 2], stale);
}

#[test]
#[ignore = "needs PostgreSQL and REJOIN_PROGRAM"]
fn a_killed_nodes_sessions_start_elsewhere_on_postgres() {
    let mut cluster = three_nodes();
    let games = ["friday", "saturday"];
    games.iter().for_each(|game| _ = create(&cluster, 0, game));
    create(&cluster, 0, "stopped");
    let bystander = Gamer::join(create(&cluster, 1, "sunday"), "/").unwrap();
    let owner = &owners(&cluster)[2];
    owner.post("/sessions/stopped/stop", json!({}));
    owner.post("/sessions/friday/console", json!({"line": "set sv_winLimit 3"}));

    cluster.nodes[0].kill().unwrap();
    leaves_the_lists(&cluster, &games);
    let rows = games.map(|game| moves(&cluster, game));
    let gamers = rows.map(|row| Gamer::join(row, "/").unwrap());
    let printed = owner.post("/sessions/friday/console", json!({"line": "get sv_winLimit"}));
    assert_eq!(printed["lines"], json!(["sv_winLimit = 3"]));

    // It comes back to find them taken.
    cluster.nodes[0].restart().unwrap();
    spreads_to(&cluster.nodes, Some(rows[0]), |node| listed(node, games[0]));
    throughout(SPREAD, || {
        for node in &cluster.nodes {
            assert_eq!(games.map(|game| listed(node, game)), rows.map(Some));
            assert_eq!(listed(node, "stopped"), None);
        }
    });
    assert_eq!(owner.get("/sessions/stopped")["running"], false);
    gamers.iter().chain([&bystander]).for_each(Gamer::plays_on);
}

#[test]
#[ignore = "needs PostgreSQL and REJOIN_PROGRAM"]
fn a_node_that_wakes_after_its_lease_on_postgres_stops_its_session() {
    let mut cluster = three_nodes();
    let old = create(&cluster, 0, "friday");
    let stranded = Gamer::join(old, "/").unwrap();

    cluster.nodes[0].process.signal(Signal::SIGSTOP).unwrap();
    leaves_the_lists(&cluster, &["friday"]);
    let new = moves(&cluster, "friday");
    let gamer = Gamer::join(new, "/").unwrap();

    cluster.nodes[0].process.signal(Signal::SIGCONT).unwrap();
    throughout(SPREAD, || {
        listed(&cluster.nodes[0], "friday");
        assert_eq!([1, 2].map(|node| listed(&cluster.nodes[node], "friday")), [Some(new); 2]);
    });
    assert!(!stranded.is_connected() && Gamer::join(old, "/").is_err());
    assert_eq!(listed(&cluster.nodes[0], "friday"), Some(new));
    gamer.plays_on();
    let _second = Gamer::join(cluster.nodes[0].http, "/bv2/friday").unwrap();
    spreads_to(owners(&cluster), 2, |owner| owner.get("/sessions/friday")["players"].clone());
}

#[test]
#[ignore = "needs PostgreSQL and REJOIN_PROGRAM"]
fn a_host_whose_node_dies_registers_at_another_on_postgres() {
    let mut cluster = three_nodes();
    let member = |node: usize, name| Member::new(&Caller::new(cluster.nodes[node].http), name);
    let (mut ada, mut bob) = (member(0, "Ada").in_lobby(), member(1, "Bob").in_lobby());
    assert_eq!(ada.session.nat_host, cluster.nodes[0].address.to_string());
    ada.register();
    ada.api = ada.api.at(cluster.nodes[2].http);
    let game = ada.api.post("/games", game_report())["id"].clone();

    cluster.nodes[0].kill().unwrap();
    let moved = ada.next_event("nat_moved");
    assert!(
        cluster.nodes[1..].iter().any(|node| moved["nat_host"] == json!(node.address)),
        "{moved}"
    );
    ada.session.nat_host = moved["nat_host"].as_str().unwrap().to_owned();
    ada.session.nat_port = moved["nat_port"].as_u64().unwrap() as u16;
    ada.register();
    bob.register();
    bob.meet_by_relay(&mut ada, &game);

    bob.poll();
    for event in [ada.unread(), bob.unread()].concat() {
        assert_ne!(event["type"], "nat_moved", "it comes once, and only to those it concerns");
    }
}
