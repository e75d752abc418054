//! Steady chat and match reports through the proxy, while the cluster is broken under them.

use std::sync::atomic::Ordering;
use std::thread::{ScopedJoinHandle, scope, sleep};
use std::time::Duration;

use bench_rig::{Caller, Member, Node, credentials, eventually, items};
use cluster_bench::checker::events::{self, Heard};
use cluster_bench::checker::results::{self, Career, Scores};
use cluster_bench::{Cluster, Proxy, Shutdown};
use serde_json::{Value, json};

use crate::rig::{PAST_A_LEASE, owners, three_nodes};
use crate::traffic::{Running, Traffic};

/// One for each player. The slow ones have events waiting when a node dies.
const PAUSES_MS: [u64; 4] = [0, 0, 200, 1500];

#[test]
#[ignore = "needs PostgreSQL and REJOIN_PROGRAM"]
fn steady_traffic_survives_a_kill_a_crash_of_postgres_and_new_nodes() {
    let mut cluster = three_nodes();
    let proxy = Proxy::start(&cluster.nodes).unwrap();
    let service = Caller::new(proxy.address());
    // Each node is where somebody signed in.
    let members = [0, 1, 2, 3].map(|number| {
        let home = cluster.nodes[number % 3].http;
        let mut member = Member::new(&service.at(home), &format!("Player{number}")).in_lobby();
        member.api = member.api.at(proxy.address());
        member
    });
    let bystander = Member::new(&service, "Bystander");
    let traffic = &Traffic::new();

    let (deeds, reported, heard) = scope(|threads| {
        let running = Running(traffic);
        let listeners = members.iter().zip(PAUSES_MS.map(Duration::from_millis));
        let listeners =
            listeners.map(|(it, pause)| threads.spawn(move || traffic.listen(it, pause)));
        let listeners: Vec<_> = listeners.collect();
        let mut doers: Vec<_> =
            members[..3].iter().map(|it| threads.spawn(move || traffic.chat(it))).collect();
        doers.push(threads.spawn(|| traffic.visit(&service)));
        let pairs = members.chunks(2).map(|it| threads.spawn(move || traffic.play(&it[0], &it[1])));
        let pairs: Vec<_> = pairs.collect();

        break_things(&mut cluster, &proxy, traffic, &bystander);

        drop(running);
        let (mut deeds, reported) = (finish(doers).concat(), finish(pairs).concat());
        deeds.push(traffic.say_goodbye(&members[0]));
        (deeds, reported, finish(listeners))
    });

    let unsure = deeds.iter().filter(|deed| deed.acknowledged.is_none()).count();
    let resyncs = heard.iter().flatten().filter(|heard| **heard == Heard::Resync).count();
    let (events, matches) = (deeds.len(), reported.len());
    println!(
        "{events} events, {unsure} of them unacknowledged; {resyncs} resyncs; {matches} matches"
    );
    assert!(unsure > 0, "the outage met no request");
    assert_eq!(events::check(&deeds, &heard), []);

    let careers = cluster.nodes.iter().flat_map(|node| members.iter().map(|it| career(node, it)));
    let careers: Vec<_> = careers.collect();
    for owner in owners(&cluster) {
        assert_eq!(results::check(&reported, &stored_matches(&owner), &careers), []);
    }
}

fn break_things(cluster: &mut Cluster, proxy: &Proxy, traffic: &Traffic, bystander: &Member) {
    goes_on(traffic);
    cluster.nodes[0].kill().unwrap();
    goes_on(traffic);

    cluster.database().unwrap().stop(Shutdown::Immediate).unwrap();
    scope(|threads| {
        for node in &cluster.nodes[1..] {
            let api = bystander.api.at(node.http);
            for (path, body) in
                [("/lobby/join", json!({"lobby": 1})), ("/profiles", credentials("New"))]
            {
                let api = api.clone();
                threads.spawn(move || api.send("POST", path, body).is_refused(503, "database"));
            }
            threads.spawn(move || api.get("/events?after=0&wait=2"));
        }
    });
    cluster.database().unwrap().start().unwrap();
    goes_on(traffic);

    proxy.add(cluster.add_node().unwrap());
    // The dead node's players must outlast its lease.
    sleep(PAST_A_LEASE);
    cluster.nodes[0].restart().unwrap();
    proxy.add(&cluster.nodes[0]);
    goes_on(traffic);
    for node in &cluster.nodes {
        bystander.api.at(node.http).get("/events?after=0&wait=0");
    }
}

/// Waits until more lines and matches have been acknowledged.
#[track_caller]
fn goes_on(traffic: &Traffic) {
    for (count, more) in [(&traffic.lines, 20), (&traffic.matches, 4)] {
        let goal = count.load(Ordering::Relaxed) + more;
        eventually(goal, || count.load(Ordering::Relaxed).min(goal));
    }
}

fn finish<T>(threads: Vec<ScopedJoinHandle<T>>) -> Vec<T> {
    threads.into_iter().map(|thread| thread.join().expect("a player gave up")).collect()
}

fn number(value: &Value) -> u32 {
    value.as_u64().unwrap().try_into().unwrap()
}

fn career(node: &Node, member: &Member) -> Career {
    let stats = member.api.at(node.http).get("/stats");
    let (games, best) = (number(&stats["games"]), number(&stats["levels"][0]["score"]));
    Career { node: node.name.clone(), profile: member.profile, games, best }
}

fn stored_matches(owner: &Caller) -> Vec<Scores> {
    let score = |it: &Value| (number(&it["profile_id"]), number(&it["score"]));
    let (mut stored, mut before) = (Vec::new(), json!(i64::MAX));
    loop {
        let page = owner.get(&format!("/titles/karts/matches?standing=counted&before={before}"));
        let matches = items(&page["matches"]);
        let Some(oldest) = matches.last() else { return stored };
        before = oldest["id"].clone();
        stored.extend(matches.iter().map(|it| items(&it["scores"]).iter().map(score).collect()));
    }
}
