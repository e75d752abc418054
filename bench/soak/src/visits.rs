//! What people do during a soak. A refused request or a dropped player fails a visit.

use std::io::{Read, Write};
use std::net::{Ipv4Addr, SocketAddr};
use std::thread::sleep;
use std::time::Duration;

use anyhow::{Result, ensure};
use bench_rig::{Caller, Member, game_report, http, items};
use game_bench::{Swarm, Transport, endless_game};
use gamespy_client::packets::Wish;
use gamespy_client::{Account, Browser, Chat, Host, KEY, Presence, Report, Stats};
use rand::random_range;
use serde_json::{Value, json};

use crate::venue::Entrance;

const PROFILES: u32 = 100;
const GMTEST: (&str, &str) = ("gmtest", KEY);

/// A visit to a node, in a numbered round.
pub type Visit = fn(&Entrance, u32) -> Result<()>;

fn racer(visitor: u32) -> String {
    format!("Racer{}", visitor % PROFILES)
}

fn spy(visitor: u32) -> Account {
    Account::of(&format!("Spy{}", visitor % PROFILES))
}

pub fn make_profiles(node: &Entrance) -> Result<()> {
    for visitor in 0..PROFILES {
        Member::new(&Caller::new(node.http), &racer(visitor));
        Presence::register(node.address, &spy(visitor))?;
    }
    Ok(())
}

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
pub fn meet(node: &Entrance, round: u32) -> Result<()> {
    let service = Caller::new(node.http);
    let [mut host, rival] = [2 * round, 2 * round + 1].map(|visitor| {
        let member = Member::sign_in(&service, &racer(visitor)).in_lobby();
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

/// A host is listed and found, and two players log in, chat and save a record. All three just vanish.
pub fn use_gamespy(node: &Entrance, round: u32) -> Result<()> {
    let (server, name) = (node.address, format!("Park{round}"));
    let report = Report::of("gmtest").with("hostname", &name).with_players(&["Ada", "Bob"]);
    let _host = Host::list(Ipv4Addr::LOCALHOST, server, KEY, &report)?;
    let list = Browser::open(server, &Wish::ALL)?.reply;
    ensure!(list.column("hostname").contains(&name.as_str()), "{name} is not listed");

    let arrive = |visitor| {
        let account = spy(visitor);
        let mut presence = Presence::log_in(server, &account)?;
        presence.exchange(r"\status\4\statstring\Chatting\locstring\Park")?;
        let mut stats = Stats::open(server, GMTEST)?;
        stats.prove(presence.profile, &account.password)?;
        let saved = stats.write([presence.profile, 3, 0], false, &name)?;
        ensure!(saved.starts_with(r"\setpdr\1\"), "{saved}");
        let mut chat =
            Chat::encrypted(server, GMTEST)?.sign_on(&format!("spy{visitor}"), presence.profile)?;
        chat.join(&format!("#{name}"))?;
        Ok((presence, chat))
    };
    let ((_speaker, mut says), (_listener, mut hears)) =
        (arrive(2 * round)?, arrive(2 * round + 1)?);
    says.send(&format!("PRIVMSG #{name} :Hello"))?;
    hears.until(":Hello")?;
    sleep(Duration::from_secs(1));
    Ok(())
}

/// An operator looks at every page, watches a game, and makes and removes a session and a ban.
pub fn administer(node: &Entrance, round: u32) -> Result<()> {
    let owner = &node.owner;
    for path in ["/overview", "/maps", "/matches", "/audit", "/titles/karts"] {
        owner.get(path);
    }
    owner.under("").page("/metrics");
    owner.under("").page("/");
    let mut live = owner.open("GET", "/sessions/game-0/live", &[])?.into_body().into_reader();
    live.read_exact(&mut [0; 4096])?;

    owner.post("/sessions", json!({"name": format!("passing-{round}"), "port": 0, "bots": 4}));
    owner.post(&format!("/sessions/passing-{round}/console"), json!({"line": "set sv_winLimit 3"}));
    let ban = owner.post("/bans", json!({"subject": "203.0.113.7"}))["id"].take();
    sleep(Duration::from_secs(1));
    owner.ok("DELETE", &format!("/bans/{}", ban.as_str().unwrap_or_default()), Value::Null);
    // A trouble may have kept an earlier round from removing its session.
    let sessions = owner.get("/sessions");
    let ids = items(&sessions["sessions"]).iter().filter_map(|session| session["id"].as_str());
    for id in ids.filter(|id| id.starts_with("passing")) {
        owner.ok("DELETE", &format!("/sessions/{id}"), Value::Null);
    }
    Ok(())
}
