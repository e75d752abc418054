//! Hosts of the first generation.

use lobby_gamespy::wire::qr1::{self, FromHost, Status};

use crate::world::*;

const SOURCE: &str = "203.0.113.7:2001";
const QUERY: &str = "203.0.113.7:7778";
const HEARTBEAT: &[u8] = br"\heartbeat\7778\gamename\gmtest";
const STATUS: &[u8] = br"\status\";

fn answer_status(world: &mut World, from: &str, report: &Report) {
    packets::status(report).iter().rev().for_each(|part| drop(world.send(from, part)));
}

fn listed() -> World {
    let mut world = World::new();
    let challenge = world.send(QUERY, HEARTBEAT).remove(0);
    assert_eq!(world.send(QUERY, &packets::old_answer(KEY, &challenge)), [STATUS]);
    answer_status(&mut world, QUERY, &park().with("natneg", 1).with_players(&["Al"]));
    world
}

#[test]
fn a_host_is_listed_after_its_proof_and_its_status_and_is_reachable() {
    let host = listed().hosts().remove(0);
    assert_eq!((host.address, host.is_reachable, host.negotiates), (at(QUERY), true, false));
    assert_eq!(host.summary().player_names, ["Al"]);
}

#[test]
fn the_query_port_is_listed_if_it_answers_within_a_second_and_else_the_source() {
    for (delay, winner) in [(0.9, QUERY), (1.1, SOURCE)] {
        let mut world = World::new();
        let [at_source, at_query] =
            [world.send(SOURCE, HEARTBEAT).remove(0), world.inbox(QUERY).remove(0)];
        assert_ne!(at_source, at_query);
        assert_eq!(world.send(SOURCE, &packets::old_answer(KEY, &at_source)), NOTHING);
        world.wait(delay);
        world.send(QUERY, &packets::old_answer(KEY, &at_query));
        world.wait(0.5);
        [SOURCE, QUERY].into_iter().for_each(|port| answer_status(&mut world, port, &park()));

        assert_eq!(Vec::from_iter(world.hosts().iter().map(|host| host.address)), [at(winner)]);
    }
}

#[test]
fn a_neighbour_with_the_same_query_port_is_listed_too_but_no_host_twice() {
    for (name, expected) in [("Park", &["Park"][..]), ("Neighbour", &["Neighbour", "Park"])] {
        let mut world = listed();
        let challenge = world.send(SOURCE, HEARTBEAT).remove(0);
        world.send(SOURCE, &packets::old_answer(KEY, &challenge));
        world.wait(1.0);
        answer_status(&mut world, SOURCE, &park().with("hostname", name));
        assert_eq!(world.names(), expected);
    }
}

#[test]
fn a_heartbeat_cannot_aim_the_server_at_a_service_and_gets_only_challenges() {
    let mut world = World::new();
    for heartbeat in [br"\heartbeat\53\gamename\gmtest", br"\heartbeat\00\gamename\gmtest"] {
        world.send("203.0.113.7:19", heartbeat);
    }
    assert!(world.sent.is_empty());

    world.send(SOURCE, HEARTBEAT);
    assert_eq!(world.send(QUERY, br"\validate\AAAAAAAA\final\\queryid\1.1").len(), 1);
    answer_status(&mut world, QUERY, &park());
    world.wait(20.0);
    assert!(world.sent.iter().all(|it| it.bytes.starts_with(br"\secure\") && it.bytes.len() == 14));
    assert!(world.names().is_empty());
}

#[test]
fn a_game_that_gives_no_valid_proof_is_asked_for_an_echo() {
    let mut world = World::new();
    let echo = world.send(QUERY, b"\\heartbeat\\0\\gamename\\DeusEx\n").remove(0);
    assert_eq!(&echo[..6], br"\echo\");
    assert_eq!(world.send(QUERY, br"\echo\GUESS\final\\queryid\1.1"), NOTHING);
    assert_eq!(world.send(QUERY, &[&echo[..], br"\queryid\1.1\final\"].concat()), [STATUS]);
    world.send(QUERY, &[&echo[..], br"\queryid\2.1\final\"].concat());
    assert!(world.hosts_of("deusex").is_empty(), "a repeated echo is no status");
    world.send(QUERY, br"\hostname\Hell's Kitchen\queryid\3.1\final\");
    assert_eq!(world.hosts_of("deusex")[0].name(), "Hell's Kitchen");
}

#[test]
fn a_status_counts_only_just_after_a_query() {
    let mut world = listed();
    answer_status(&mut world, QUERY, &park().with("hostname", "Forged"));
    assert_eq!(world.names(), ["Park"]);

    world.send(SOURCE, HEARTBEAT);
    assert_eq!(world.inbox(QUERY), [STATUS]);
    answer_status(&mut world, QUERY, &park().with("hostname", "Harbour"));
    assert_eq!(world.names(), ["Harbour"]);
}

#[test]
fn a_host_is_asked_each_minute_and_dropped_eleven_minutes_after_its_last_heartbeat() {
    let mut world = listed();
    for minute in 1..=10 {
        while world.inbox(QUERY).is_empty() {
            world.wait(1.0);
        }
        answer_status(&mut world, QUERY, &park().with("hostname", minute));
        assert_eq!((world.now.as_secs() / 60, world.names()), (minute, vec![minute.to_string()]));
    }
    world.wait(61.0);
    assert!(world.names().is_empty());
}

#[test]
fn after_a_change_a_host_is_asked_three_times_and_dropped_if_it_stays_silent() {
    for ending in [r"\statechanged\1", r"\statechanged\2", r"\statechanged\"] {
        let (mut world, heartbeat) = (listed(), [HEARTBEAT, ending.as_bytes()].concat());
        world.send(QUERY, &heartbeat);
        world.wait(2.5);
        assert_eq!(world.inbox(QUERY), [STATUS; 2]);
        answer_status(&mut world, QUERY, &park());
        world.wait(5.0);
        assert_eq!(world.names(), ["Park"]);

        world.send(QUERY, &heartbeat);
        world.wait(3.1);
        assert!(world.names().is_empty());
    }
    let mut world = listed();
    world.wait(200.0);
    assert_eq!(world.names(), ["Park"], "a host that loads a map misses a routine query");
}

#[test]
fn a_host_of_both_generations_is_listed_once_by_the_second() {
    let mut world = listed();
    world.list(QUERY, &park().with("hostname", "Newer"));
    assert_eq!(world.send(QUERY, &[HEARTBEAT, br"\statechanged\2"].concat()), NOTHING);
    world.wait(70.0);
    assert_eq!((world.names(), world.inbox(QUERY)), (vec!["Newer".into()], vec![]));
}

#[test]
fn neither_a_query_nor_another_servers_datagram_is_answered() {
    let mut world = listed();
    for datagram in [
        STATUS,
        br"\secure\ABCDEF",
        br"\basic\\info\",
        br"\echo\hi",
        b"\xFE\xFD\x01INSTABCDEF\0",
        b"\x03INST",
        b"",
    ] {
        assert_eq!(world.send(QUERY, datagram), NOTHING);
    }
}

fn assemble(parts: &[&[u8]]) -> Option<String> {
    let mut status = Status::default();
    let add =
        |part: &&[u8]| matches!(qr1::decode(part), Some(FromHost::Part(part)) if status.add(&part));
    parts.iter().map(add).collect::<Vec<_>>().pop().filter(|&is_whole| is_whole)?;
    let (keys, rows) = status.keys_and_rows();
    Some(
        keys.iter()
            .chain(&rows)
            .map(|(name, value)| format!("{}={} ", name.escape_ascii(), value.escape_ascii()))
            .collect(),
    )
}

#[test]
fn a_status_is_put_together_however_a_game_marks_its_parts() {
    let whole = Some("a=1 score_t0=5 player_2=final player_10=x ".to_owned());
    let (first, last) = (r"\player_10\x\a\1", r"\player_2\final\score_t0\5");
    for (one, other) in [
        (format!(r"{first}\queryid\7.1"), format!(r"{last}\final\\queryid\7.2")),
        (format!(r"{last}\queryid\7.2\final\"), format!(r"{first}\queryid\7.1\")),
        (first.into(), format!("{last}\\final\\\0")),
        (format!(r"{first}\queryid\1"), format!(r"{last}\queryid\2\final\")),
    ] {
        assert_eq!(assemble(&[one.as_bytes()]), None, "{one}");
        assert_eq!(assemble(&[one.as_bytes(), other.as_bytes()]), whole, "{one}");
    }
    assert_eq!(assemble(&[br"\a\old\queryid\6.1", br"\b\2\final\\queryid\7.2"]), None);
}

#[test]
fn a_status_is_cut_at_8_kib() {
    let part = |number| format!(r"\key{number}\{}\queryid\1.{number}", "x".repeat(1000));
    let parts: Vec<_> = (1..20).map(part).chain([r"\final\\queryid\1.20".into()]).collect();
    let kept = assemble(&Vec::from_iter(parts.iter().map(String::as_bytes))).unwrap();
    assert_eq!(kept.matches('=').count(), 8);
}
