//! One node's connections to the database go silent, and the other nodes' do not.

use std::thread::scope;

use bench_rig::{Caller, Member, Signal, eventually, game_report, match_start, results};
use cluster_bench::Shutdown;
use serde_json::json;

use crate::gamer::{Gamer, listed};
use crate::games::create;
use crate::rig::{nodes, owners};

#[test]
#[ignore = "needs PostgreSQL and REJOIN_PROGRAM"]
fn a_node_that_loses_postgres_in_a_transaction_holds_nobody_up_and_recovers() {
    let mut cluster = nodes(1);
    let cable = cluster.add_node_on_a_cable().unwrap();
    let [sound, cut] = [0, 1].map(|node| cluster.nodes[node].http);
    let old = create(&cluster, 1, "friday");
    let [ada, bob] = ["Ada", "Bob"].map(|name| Member::new(&Caller::new(sound), name).in_lobby());
    ada.api.post("/games", game_report());
    let race =
        format!("/matches/{}", ada.api.post("/matches", match_start())["id"].as_str().unwrap());
    bob.api.post(&format!("{race}/confirm"), json!({}));
    let (path, scores) = (format!("{race}/results"), results([(&ada, 7), (&bob, 5)]));

    cable.cut_at("INSERT INTO ranked_scores");
    scope(|threads| {
        let report = || ada.api.at(cut).send("POST", &path, scores.clone());
        threads.spawn(move || report().is_refused(503, "database"));
        eventually(503, || Caller::new(cut).status("/healthz"));
        ada.api.at(cut).send("GET", "/events", json!(null)).is_refused(503, "database");
        assert!(listed(&cluster.nodes[1], "friday").is_none() && Gamer::join(old, "/").is_err());
        assert_eq!(ada.api.post(&path, scores.clone()), json!({"ranked": true}));
    });

    cable.mend();
    eventually(200, || Caller::new(cut).status("/healthz"));
    eventually(json!(1), || {
        ada.api.at(cut).attempt("GET", "/stats", &json!(null)).unwrap().json()["games"].clone()
    });
}

#[test]
#[ignore = "needs PostgreSQL and REJOIN_PROGRAM"]
fn a_node_without_postgres_does_not_turn_down_a_match_that_it_has_missed() {
    let mut cluster = nodes(2);
    let [sound, cut] = [0, 1].map(|node| cluster.nodes[node].http);
    let [ada, bob] = ["Ada", "Bob"].map(|name| Member::new(&Caller::new(sound), name).in_lobby());
    ada.api.post("/games", game_report());
    let start = || ada.api.post("/matches", match_start())["id"].as_str().unwrap().to_owned();
    let begun_before = start();
    ada.api.at(cut).get("/stats");

    cluster.nodes[1].process.signal(Signal::SIGSTOP).unwrap();
    let races = [begun_before, start()];
    for race in &races {
        bob.api.post(&format!("/matches/{race}/confirm"), json!({}));
    }
    cluster.database().unwrap().stop(Shutdown::Fast).unwrap();
    cluster.nodes[1].process.signal(Signal::SIGCONT).unwrap();

    for race in &races {
        let (path, scores) = (format!("/matches/{race}/results"), results([(&ada, 7), (&bob, 5)]));
        ada.api.at(cut).send("POST", &path, scores).is_refused(503, "database");
    }
}

#[test]
#[ignore = "needs PostgreSQL and REJOIN_PROGRAM"]
fn a_node_that_hears_from_neither_postgres_nor_its_peer_unlists_its_games() {
    let mut cluster = nodes(1);
    let cable = cluster.add_node_on_a_cable().unwrap();
    let gamer = Gamer::join(create(&cluster, 1, "friday"), "/").unwrap();

    cable.cut_at("SELECT");
    cluster.nodes[0].process.signal(Signal::SIGSTOP).unwrap();

    eventually(None, || listed(&cluster.nodes[1], "friday"));
    gamer.plays_on();
}

#[test]
#[ignore = "needs PostgreSQL and REJOIN_PROGRAM"]
fn a_port_belongs_to_one_session_on_postgres() {
    let cluster = nodes(2);
    let port = create(&cluster, 0, "friday").port();
    let second =
        owners(&cluster)[1].send("POST", "/sessions", json!({"name": "two", "port": port}));
    second.is_refused(409, "friday");
}
