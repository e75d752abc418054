//! A game runs on one node, and every node shows it, controls it and leads to it.

use std::io::{BufRead, BufReader};
use std::net::SocketAddr;
use std::time::Duration;

use bench_rig::{Caller, Node, column, eventually, items};
use cluster_bench::Cluster;
use serde_json::{Value, json};

use crate::gamer::{Gamer, HOME, game_list, listed, ports_for_pages};
use crate::rig::{owners, spreads_to, three_nodes, throughout};

/// Creates a session on a node, and waits until all list it. Its name is its id.
#[track_caller]
pub fn create(cluster: &Cluster, home: usize, name: &str) -> SocketAddr {
    let made = owners(cluster)[home].post("/sessions", json!({"name": name, "port": 0}));
    let node = &cluster.nodes[home];
    assert_eq!((&made["id"], &made["node"]), (&json!(name), &json!(node.name)));
    let address = (node.address, made["port"].as_u64().unwrap() as u16).into();
    spreads_to(&cluster.nodes, Some(address), |node| listed(node, name));
    spreads_to(&cluster.nodes, true, |node| ports_for_pages(node).contains(&address.port()));
    address
}

/// The node that a session runs on, by one node's admin API. Two entries for it fail the test.
#[track_caller]
pub fn runs_on(owner: &Caller, id: &str) -> Option<String> {
    let all = owner.get("/sessions");
    let found: Vec<_> = items(&all["sessions"]).iter().filter(|it| it["id"] == id).collect();
    assert!(found.len() < 2, "{found:?}");
    found.first().filter(|it| it["running"] == true).map(|it| it["node"].as_str().unwrap().into())
}

/// A node's entry in `/nodes`, or null.
#[track_caller]
pub fn entry(owner: &Caller, node: &Node) -> Value {
    let all = owner.get("/nodes");
    items(&all["nodes"]).iter().find(|it| it["name"] == node.name).cloned().unwrap_or_default()
}

#[test]
#[ignore = "needs PostgreSQL and REJOIN_PROGRAM"]
fn nodes_that_start_together_on_postgres_share_one_default_session() {
    let cluster = three_nodes();
    let owners = owners(&cluster);
    spreads_to(&cluster.nodes, 1, |node| game_list(node).len());
    spreads_to(&owners, 3, |owner| items(&owner.get("/nodes")["nodes"]).len());
    let (rows, home) = (game_list(&cluster.nodes[0]), runs_on(&owners[0], "default").unwrap());

    throughout(Duration::from_secs(3), || {
        for (node, owner) in cluster.nodes.iter().zip(&owners) {
            assert_eq!(game_list(node), rows);
            assert_eq!(column(&owner.get("/sessions")["sessions"], "node"), json!([home]));
        }
    });
    for (asked, owner) in cluster.nodes.iter().zip(&owners) {
        for node in &cluster.nodes {
            let entry = entry(owner, node);
            let sessions = if node.name == home { json!(["default"]) } else { json!([]) };
            assert_eq!(
                json!(
                    ["public_address", "is_this", "draining", "sessions", "players"]
                        .map(|it| &entry[it])
                ),
                json!([node.address, node.name == asked.name, false, sessions, 0])
            );
            assert_eq!(entry["version"], owner.get("/overview")["version"]);
            assert!(!entry["id"].is_null() && !entry["started_at"].is_null(), "{entry}");
        }
    }
}

#[test]
#[ignore = "needs PostgreSQL and REJOIN_PROGRAM"]
fn any_node_on_postgres_shows_and_controls_a_session() {
    let cluster = three_nodes();
    let (nodes, owners) = (&cluster.nodes, owners(&cluster));
    let address = create(&cluster, 0, "friday");
    let home = Some(nodes[0].name.clone());
    spreads_to(&owners, home.clone(), |owner| runs_on(owner, "friday"));
    let how_to_join = format!("connect {} {}", address.ip(), address.port());
    let is_advertised = |node: &&Node| Caller::new(node.http).page("/").contains(&how_to_join);
    spreads_to(nodes, true, is_advertised);

    for (limit, owner) in (5..).zip(&owners) {
        let edit = json!({"max_players": limit, "variables": {"sv_winLimit": limit}});
        assert_eq!(owner.ok("PATCH", "/sessions/friday", edit)["max_players"], limit);
        for other in &owners {
            let shown = other.get("/sessions/friday");
            assert_eq!(json!([shown["node"], shown["max_players"]]), json!([home, limit]));
            let printed =
                other.post("/sessions/friday/console", json!({"line": "get sv_winLimit"}));
            assert_eq!(printed["lines"], json!([format!("sv_winLimit = {limit}")]));
        }
        owner.send("PATCH", "/sessions/friday", json!({"bots": 33})).is_refused(400, "0 to 32");

        let live = owner.open("GET", "/sessions/friday/live", &[]).unwrap();
        assert_eq!(live.status(), 200);
        let lines = BufReader::new(live.into_body().into_reader()).lines().map(Result::unwrap);
        let frames = lines.filter_map(|it| serde_json::from_str(it.strip_prefix("data:")?).ok());
        let maps: Vec<_> =
            frames.take(3).map(|frame: Value| frame["game"]["map"].clone()).collect();
        assert_eq!(maps, vec![owner.get("/sessions/friday")["map"].clone(); 3]);
    }

    assert_eq!(owners[1].post("/sessions/friday/stop", json!({}))["running"], false);
    spreads_to(nodes, None, |node| listed(node, "friday"));
    spreads_to(&owners, false, |owner| owner.get("/sessions/friday")["running"].clone());
    assert!(Gamer::join(address, "/").is_err());

    assert_eq!(owners[2].post("/sessions/friday/restart", json!({}))["running"], true);
    spreads_to(nodes, true, |node| listed(node, "friday").is_some());
    let address = listed(&nodes[0], "friday").unwrap();
    let gamer = Gamer::join(address, "/").unwrap();

    owners[1].ok("DELETE", "/sessions/friday", Value::Null);
    spreads_to(nodes, None, |node| listed(node, "friday"));
    spreads_to(&owners, 404, |owner| owner.status("/sessions/friday"));
    spreads_to(nodes, false, |node| Caller::new(node.http).page("/").contains("/bv2/friday"));
    eventually(false, || gamer.is_connected());
}

#[test]
#[ignore = "needs PostgreSQL and REJOIN_PROGRAM"]
fn a_player_reaches_a_session_through_any_node_on_postgres() {
    let cluster = three_nodes();
    let (nodes, owners) = (&cluster.nodes, owners(&cluster));
    let by_port = format!("/bv2/port/{}", create(&cluster, 0, "friday").port());
    let gamers = [(1, "/bv2/friday"), (2, &by_port)];
    let gamers = gamers.map(|(node, path)| Gamer::join(nodes[node].http, path).unwrap());
    gamers.iter().for_each(Gamer::plays_on);

    let addresses =
        |owner: &&Caller| column(&owner.get("/sessions/friday/players")["players"], "address");
    spreads_to(&owners, json!([HOME, HOME]), addresses);
    spreads_to(&owners, 2, |owner| entry(owner, &nodes[0])["players"].clone());
    assert!(Gamer::join(nodes[1].http, "/bv2/saturday").is_err());

    drop(gamers);
    spreads_to(&owners, json!([]), addresses);
}

#[test]
#[ignore = "needs PostgreSQL and REJOIN_PROGRAM"]
fn a_ban_an_account_and_a_map_hold_on_every_node_on_postgres() {
    let cluster = three_nodes();
    let (nodes, owners) = (&cluster.nodes, owners(&cluster));
    create(&cluster, 0, "friday");
    let join = |node: &Node| Gamer::join(node.http, "/bv2/friday");

    let gamers: Vec<_> = nodes.iter().map(|node| join(node).unwrap()).collect();
    let ban = owners[1].post("/bans", json!({"subject": HOME}))["id"].clone();
    spreads_to(&gamers, false, |gamer| gamer.is_connected());
    spreads_to(&owners, json!([ban]), |owner| column(&owner.get("/bans")["bans"], "id"));
    assert!(nodes.iter().all(|node| join(node).is_err()));
    owners[2].ok("DELETE", &format!("/bans/{}", ban.as_str().unwrap()), Value::Null);
    spreads_to(nodes, true, |node| join(node).is_ok());

    owners[0].post("/accounts", json!({"name": "Ada", "role": "owner"}));
    let account = owners[0].post("/accounts", json!({"name": "Mo", "role": "moderator"}));
    let secret = account["link"].as_str().unwrap().rsplit('/').next();
    let stranger = Caller::new(nodes[1].http).under("/admin/api");
    let welcome =
        stranger.send("POST", "/links", json!({"secret": secret, "password": "correct horse"}));
    welcome.success();
    let mo =
        stranger.with("cookie", welcome.header("set-cookie").split(';').next().unwrap().into());
    spreads_to(nodes, 200, |node| mo.at(node.http).status("/sessions/friday"));
    // A request that another node passes on has its caller's rights and no more.
    let csrf = mo.get("/me")["csrf_token"].as_str().unwrap().to_owned();
    let stop =
        mo.clone().with("x-csrf-token", csrf).send("POST", "/sessions/friday/stop", json!({}));
    stop.is_refused(403, "a moderator may not");
    owners[2].ok("DELETE", &format!("/accounts/{}", account["id"].as_str().unwrap()), Value::Null);
    spreads_to(nodes, 401, |node| mo.at(node.http).status("/sessions/friday"));

    let maps = bv2_map::MapLibrary::built_in();
    let upload = owners[1].open("PUT", "/maps/Mine", maps.get("DM-Kiln").unwrap().bvm()).unwrap();
    assert_eq!(upload.status(), 201);
    spreads_to(nodes, 200, |node| Caller::new(node.http).status("/maps/Mine/picture.svg"));
    owners[2].ok("PATCH", "/sessions/friday", json!({"rotation": ["Mine"]}));
    assert_eq!(owners[2].post("/sessions/friday/restart", json!({}))["map"], "Mine");
}
