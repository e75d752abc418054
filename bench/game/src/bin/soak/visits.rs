//! What people do during a soak. A refused request or a dropped player ends it.

use std::io::{Read, Write};
use std::net::SocketAddr;
use std::thread::sleep;
use std::time::Duration;

use anyhow::Result;
use bench_rig::{Caller, Member, Node, game_report, http};
use game_bench::{Swarm, Transport, endless_game};
use rand::random_range;
use serde_json::{Value, json};

const PROFILES: u32 = 100;

/// With bots and demos, and a match that ends every minute.
pub fn short_game() -> Value {
    let mut game = endless_game("CTF-Terminus");
    game["variables"]["sv_gameTimeLimit"] = 60.into();
    (game["bots"], game["record"]) = (6.into(), true.into());
    game
}

/// A party joins each game, plays for some seconds and hangs up.
pub fn play(games: &[SocketAddr], transport: &Transport) -> Result<()> {
    let swarm = Swarm::join(games, random_range(2..=12), transport)?;
    sleep(Duration::from_secs(random_range(2..=10)));
    swarm.take_tally().map(drop)
}

/// Two players chat, make friends, meet through the relay and play a ranked match. One signs out, the
/// other just vanishes, and so does a guest in the middle of a poll.
pub fn meet(node: &Node, round: u32) -> Result<()> {
    let service = Caller::new(node.http);
    let [mut host, rival] = [2 * round, 2 * round + 1].map(|visitor| {
        let enter = if visitor < PROFILES { Member::new } else { Member::sign_in };
        let member = enter(&service, &format!("Racer{}", visitor % PROFILES)).in_lobby();
        member.api.post("/lobby/chat", json!({"text": format!("Hello number {round}")}));
        member.register();
        member
    });
    host.api.ok("PUT", &format!("/homies/{}", rival.profile), Value::Null);
    let game = host.api.post("/games", game_report())["id"].take();
    rival.meet_by_relay(&mut host, &game);
    host.race(&rival, [round, 1]);
    rival.api.ok("DELETE", "/sessions", Value::Null);
    service.page("/karts/ratings.txt");

    let guest = service.post("/v1/sessions", json!({"title": "karts", "name": "Guest"}));
    let bearer =
        format!("Authorization: Bearer {}\r\n", guest["token"].as_str().unwrap_or_default());
    let mut poll = http::connect(node.http)?;
    poll.write_all(http::get("/v1/events?after=0", &bearer).as_bytes())?;
    // Any faster, and relays would take every port before the first fell silent for long enough.
    sleep(Duration::from_secs(1));
    Ok(())
}

/// An operator looks at every page, watches a game, and makes and removes a session and a ban.
pub fn administer(node: &Node, round: u32) -> Result<()> {
    let owner = node.owner();
    for path in ["/overview", "/sessions", "/maps", "/matches", "/audit", "/titles/karts"] {
        owner.get(path);
    }
    owner.under("").page("/metrics");
    owner.under("").page("/");
    let mut live = owner.open("GET", "/sessions/game-0/live", &[])?.into_body().into_reader();
    live.read_exact(&mut [0; 4096])?;

    let session = format!("/sessions/passing-{round}");
    owner.post("/sessions", json!({"name": format!("passing-{round}"), "port": 0, "bots": 4}));
    owner.post(&format!("{session}/console"), json!({"line": "set sv_winLimit 3"}));
    let ban = owner.post("/bans", json!({"subject": "203.0.113.7"}))["id"].take();
    sleep(Duration::from_secs(1));
    owner.ok("DELETE", &format!("/bans/{}", ban.as_str().unwrap_or_default()), Value::Null);
    owner.ok("DELETE", &session, Value::Null);
    Ok(())
}
