//! The availability check, and hosts of the second generation.

use lobby_gamespy::games::Games;
use lobby_gamespy::master::{Limits, Probe, Refusal, Rules};

use crate::world::*;

const LISTED: &[u8] = b"\xFE\xFD\x0AINST";

#[test]
fn the_service_is_available_to_any_game_and_an_unknown_name_is_noted() {
    let mut world = World::new();
    for name in ["gmtest", "Karts\x1b", "karts\x1b"] {
        assert_eq!(
            world.send(ADA, format!("\x09\0\0\0\0{name}\0").as_bytes()),
            [b"\xFE\xFD\x09\0\0\0\0"]
        );
    }
    let unknown = world.master().unknown_names();
    assert_eq!(Vec::from_iter(unknown.iter().map(|it| (&*it.name, it.count))), [(r"karts\x1b", 2)]);

    (0..1000).for_each(|number| {
        drop(world.send("127.0.0.1:9", format!("\x09\0\0\0\0{number}\0").as_bytes()))
    });
    assert_eq!(world.master().unknown_names().len(), 200);
}

#[test]
fn a_host_is_listed_only_once_it_has_answered_its_own_challenge() {
    let mut world = World::new();
    let challenge =
        world.report(ADA, &park().with("gamename", "GMTest").with_players(&["Al", "Bo"])).remove(0);
    assert_eq!(
        [&challenge[..7], &challenge[13..]],
        [&b"\xFE\xFD\x01INST"[..], b"00CB0071071964\0"]
    );
    let answer = packets::answer(KEY, &challenge);
    assert_eq!(world.send("203.0.113.8:6500", &answer), NOTHING);
    assert!(world.names().is_empty());

    assert_eq!(world.send(ADA, &answer), [LISTED]);

    let host = world.hosts().remove(0);
    assert_eq!(
        (host.address, host.summary().player_names),
        (at(ADA), vec!["Al".into(), "Bo".into()])
    );
    assert_eq!(host.keys.rows().last(), Some((&b"score_1"[..], &b"10"[..])));
}

#[test]
fn a_wrong_key_and_an_unknown_game_are_refused_with_the_reason() {
    let mut world = World::new();
    let challenge = world.report(ADA, &park()).remove(0);
    assert_eq!(
        world.send(ADA, &packets::answer("wrong", &challenge)),
        [b"\xFE\xFD\x04INST\x01Wrong key for this game\0"]
    );
    assert_eq!(world.send(ADA, &packets::answer(KEY, &challenge)), NOTHING);
    assert_eq!(world.report(ADA, &Report::of("karts")), [b"\xFE\xFD\x04INST\x01Unknown game\0"]);

    assert!(world.names().is_empty());
    assert_eq!(world.refusals, [Refusal::WrongKey, Refusal::UnknownGame]);
}

#[test]
fn a_host_may_prove_another_lists_key_and_the_operator_hears_of_it() {
    let mut world = World::new();
    let challenge = world.report(ADA, &Report::of("hd2")).remove(0);
    assert_eq!(world.send(ADA, &packets::answer("sT3p2k", &challenge)), [LISTED]);
    assert_eq!(world.other_keys, ["sT3p2k"]);
}

#[test]
fn a_challenge_is_repeated_twice_and_forgotten_after_ten_seconds() {
    let mut world = World::new();
    let challenge = world.report(ADA, &park()).remove(0);
    world.wait(1.9);
    assert_eq!(world.inbox(ADA), NOTHING);
    world.wait(8.1);
    assert_eq!(world.inbox(ADA), [challenge.clone(), challenge.clone()]);
    assert_eq!(world.send(ADA, &packets::answer(KEY, &challenge)), NOTHING);
}

#[test]
fn a_game_that_demands_tokens_is_told_so_in_its_challenge() {
    let mut games = Games::built_in();
    games.configure(vec![toml::from_str("name = 'crysis'\nkey = 'abc'").unwrap()]).unwrap();
    let challenge =
        World::with(games, Rules::default(), 1).report(ADA, &Report::of("crysis")).remove(0);
    assert_eq!(&challenge[13..15], b"80");
}

#[test]
fn a_game_without_a_key_proves_its_address_by_an_echo() {
    let mut world = World::new();
    let echo = world.report(ADA, &Report::of("undying")).remove(0);
    assert_eq!(world.send(ADA, b"\x05INSTguess"), NOTHING);
    let challenge = [b"\xFE\xFD\x01", &echo[3..], b"\0"].concat();
    assert_eq!(world.send(ADA, &[b"\x05", &echo[3..]].concat()), [&challenge[..], LISTED]);
    assert_eq!(world.send(ADA, &packets::answer("any", &challenge)), NOTHING);
    assert_eq!(world.hosts_of("undying").len(), 1);

    let challenge = world.report("203.0.113.8:6500", &park()).remove(0);
    world.send("203.0.113.8:6500", &[b"\x05", &challenge[3..27]].concat());
    assert!(world.names().is_empty(), "an echo is no proof where there is a key");
}

#[test]
fn only_the_hosts_own_address_and_instance_change_or_end_its_listing() {
    let mut world = World::new();
    world.list(ADA, &park());
    for forged in [park().with("hostname", "Forged"), park().with("statechanged", 2)] {
        world.send(ADA, &packets::heartbeat(*b"FAKE", &forged));
        world.report("203.0.113.7:6501", &forged);
    }
    assert_eq!(world.names(), ["Park"]);

    assert_eq!(world.report(ADA, &Report::of("gmtest").with("hostname", "Harbour")), NOTHING);
    assert_eq!(world.names(), ["Harbour"]);
    world.report(ADA, &Report::of("gmtest").with("statechanged", 2));
    assert!(world.names().is_empty());
}

#[test]
fn a_restarted_game_replaces_its_old_listing_once_it_is_proven() {
    let mut world = World::new();
    world.list(ADA, &park());
    let challenge =
        world.send(ADA, &packets::heartbeat(*b"NEXT", &park().with("hostname", "Again"))).remove(0);
    assert_eq!(world.names(), ["Park"]);
    world.send(ADA, &packets::answer(KEY, &challenge));
    assert_eq!(world.names(), ["Again"]);
}

#[test]
fn a_listed_host_that_has_heard_nothing_is_challenged_again_and_stays() {
    let mut world = World::new();
    world.list(ADA, &park());
    let challenge = world.report(ADA, &park().with("statechanged", 3)).remove(0);
    world.report(ADA, &park().with("hostname", "Newer"));

    assert_eq!(world.send(ADA, &packets::answer(KEY, &challenge)), [LISTED]);
    assert_eq!(world.names(), ["Newer"]);
}

#[test]
fn a_host_lasts_for_130_seconds_after_its_last_sign_of_life() {
    let mut world = World::new();
    world.list(ADA, &park());
    world.wait(129.0);
    assert_eq!(world.keep_alive(ADA), NOTHING);
    world.wait(129.0);
    world.send(ADA, b"\x08FAKE");
    assert_eq!(world.names(), ["Park"]);

    world.wait(2.0);
    assert!(world.names().is_empty());
    assert_eq!(world.keep_alive(ADA), NOTHING);
    assert_eq!(world.master().host_counts().count(), 0);
}

#[test]
fn a_heartbeat_is_read_leniently() {
    let mut world = World::new();
    let long = "x".repeat(300);
    let keys = format!(
        "\x03INSTgamename\0gmtest\0empty\0\0gamename\0other\0hostname\0{long}\0{long}\0dropped\0mapname\0cut sho"
    );
    let challenge = world.send(ADA, keys.as_bytes()).remove(0);
    world.send(ADA, &packets::answer(KEY, &challenge));

    let pairs: [(&[u8], &[u8]); 3] =
        [(b"gamename", b"gmtest"), (b"empty", b""), (b"hostname", &long.as_bytes()[..254])];
    assert_eq!(Vec::from_iter(world.hosts()[0].keys.pairs()), pairs);
}

#[test]
fn teams_come_before_players_and_a_host_has_254_keys_at_most() {
    let mut world = World::new();
    world.list(ADA, &park());
    let keys: String = (0..300).map(|number| format!("{number:x}\0\0")).collect();
    let tables = "\0\0\x01player_\0\0Al\0\0\x02score_t\0\x007\x009\0";
    world.send(ADA, format!("\x03INSTgamename\0gmtest\0{keys}{tables}").as_bytes());

    let host = world.hosts().remove(0);
    let rows: [(&[u8], &[u8]); 3] =
        [(b"score_t0", b"7"), (b"score_t1", b"9"), (b"player_0", b"Al")];
    assert_eq!(
        (host.keys.pairs().count(), Vec::from_iter(host.keys.rows())),
        (254 + 3, rows.into())
    );
}

#[test]
fn a_host_cannot_name_somebody_elses_address() {
    let mut world = World::new();
    let report = park().with("natneg", 1).with("localport", 6501);
    world.list(
        ADA,
        &report
            .clone()
            .with("localip0", "198.51.100.9")
            .with("LocalIP1", "127.0.0.1")
            .with("publicip", 16843009),
    );
    let host = world.hosts().remove(0);
    assert_eq!(
        (host.private, host.keys.value("localip0"), host.keys.value("localip1")),
        (None, &b""[..], &b""[..])
    );
    assert_eq!(host.keys.value("publicip"), b"0");

    world.report(ADA, &report.with("localip0", "192.168.1.20").with("publicip", 124846283));
    let host = world.hosts().remove(0);
    assert_eq!(
        (host.private, host.keys.value("publicip")),
        (Some(at("192.168.1.20:6501")), &b"124846283"[..])
    );
}

#[test]
fn a_row_cannot_pass_for_a_hosts_own_key() {
    let mut world = World::new();
    world.list(ADA, &park());
    world.send(ADA, b"\x03INSTgamename\0gmtest\0\0\0\x01localip\0player_\0\x00198.51.100.9\0Al\0");
    assert_eq!(Vec::from_iter(world.hosts()[0].keys.rows()), [(&b"player_0"[..], &b"Al"[..])]);
}

#[test]
fn with_one_address_only_a_host_without_a_nat_is_probed() {
    let mut world = World::new();
    world.list("203.0.113.5:6500", &park().with("natneg", 0));
    assert_eq!(
        world.list("203.0.113.6:6500", &park().with("natneg", 1).with("localip0", "10.0.0.2")),
        [LISTED]
    );
    let open =
        park().with("natneg", 1).with("localip0", "10.0.0.2").with("localip1", "203.0.113.7");
    let echo = world.list(ADA, &open).remove(0);
    let reachable =
        |world: &mut World| Vec::from_iter(world.hosts().iter().map(|host| host.is_reachable));
    world.send_to(PROBE_PORT, ADA, b"\x05INSTguessing");
    assert_eq!(reachable(&mut world), [true, false, false]);

    world.send_to(PROBE_PORT, ADA, &[b"\x05", &echo[3..]].concat());
    assert_eq!(world.report(ADA, &open), NOTHING);
    assert_eq!(reachable(&mut world), [true, false, true]);
    assert_eq!(world.hosts()[2].private, None);
}

#[test]
fn a_second_address_probes_a_host_behind_a_nat_too() {
    let second = at("192.0.2.99:40000");
    let mut world = World::with(
        Games::built_in(),
        Rules { probe: Some(Probe::OtherAddress(second)), ..Rules::default() },
        1,
    );
    let challenge =
        world.report(ADA, &park().with("natneg", 1).with("localip0", "10.0.0.2")).remove(0);
    let link = lobby_gamespy::addresses::Link { remote: at(ADA), local: world.server(27900) };
    world.master().receive_report(link, &packets::answer(KEY, &challenge), Default::default());
    world.settle();
    assert_eq!(
        Vec::from_iter(world.sent.iter().map(|it| (it.link.local, it.bytes[2]))),
        [(second, 0x02), (link.local, 0x0A)]
    );
}

#[test]
fn a_lan_party_of_32_is_listed_and_the_limits_refuse_the_next() {
    let limits = Limits {
        per_game: 34.try_into().unwrap(),
        hosts: 35.try_into().unwrap(),
        ..Limits::default()
    };
    let mut world = World::with(Games::built_in(), Rules { limits, ..Rules::default() }, 1);
    for port in 7000..7032 {
        assert_eq!(world.list(&format!("203.0.113.7:{port}"), &park()), [LISTED]);
    }
    assert_eq!(
        world.list(ADA, &Report::of("halor")),
        [b"\xFE\xFD\x04INST\x01Too many hosts at this address\0"]
    );
    for (last, game) in (1..).zip(["gmtest", "gmtest", "gmtest", "halor", "halor"]) {
        world.list(&format!("198.51.100.{last}:6500"), &Report::of(game));
    }
    assert_eq!(world.refusals, [Refusal::AddressFull, Refusal::GameFull, Refusal::ServerFull]);
    assert_eq!(world.report("203.0.113.7:7000", &park().with("numplayers", 1)), NOTHING);
}

#[test]
fn forged_heartbeats_displace_no_listed_host_and_no_prompt_one() {
    let mut world = World::new();
    world.list(ADA, &park());
    let flood =
        |world: &mut World, range: std::ops::Range<u32>| {
            range.for_each(|it| {
                drop(world.report(
                    &format!("{}:6500", std::net::Ipv4Addr::from(0x0B00_0000 + it)),
                    &park(),
                ))
            });
        };
    let slow = world.report("203.0.113.8:6500", &park()).remove(0);
    flood(&mut world, 0..9000);
    let prompt = world.report("203.0.113.9:6500", &park()).remove(0);
    flood(&mut world, 9000..10_000);

    assert_eq!(world.send("203.0.113.8:6500", &packets::answer(KEY, &slow)), NOTHING);
    assert_eq!(world.send("203.0.113.9:6500", &packets::answer(KEY, &prompt)), [LISTED]);
    assert_eq!(world.names().len(), 2);
}

#[test]
fn one_address_gets_only_so_many_answers_while_its_listed_hosts_go_on() {
    let mut world = World::new();
    world.list(ADA, &park());
    let answers: usize =
        (0..3000).map(|_| world.send("203.0.113.7:9", b"\x09\0\0\0\0gmtest\0").len()).sum();
    assert_eq!(answers, 999);
    world.report(ADA, &park().with("hostname", "Still here"));
    assert_eq!(world.names(), ["Still here"]);
}

#[test]
fn a_restless_host_is_pushed_seldom_but_its_last_word_is_not_lost() {
    let mut world = World::new();
    world.list(ADA, &park());
    (0..50).for_each(|_| drop(world.report(ADA, &park().with("statechanged", 1))));
    assert_eq!(world.pushes.len(), 1);
    (0..500).for_each(|number| drop(world.report(ADA, &park().with("hostname", number))));
    assert_eq!((world.pushes.len(), world.names()), (10, vec!["499".into()]));

    world.wait(3.0);
    let [.., (_, lobby_gamespy::browser::Change::Listed(last))] = &world.pushes[..] else {
        panic!()
    };
    assert_eq!((world.pushes.len(), &*last.name()), (11, "499"));
}

#[test]
fn a_message_is_sent_three_times_or_until_it_is_acknowledged() {
    let mut world = World::new();
    world.list(ADA, &park());
    let (game, bob) = (world.gmtest(), world.vantage("198.51.100.2"));
    let tell = |world: &mut World, host, payload: &[u8]| {
        let now = world.now;
        world.master().send_message(game, at(host), bob, payload, now);
        world.inbox(host)
    };
    let first = tell(&mut world, ADA, b"hello").remove(0);
    assert_eq!([&first[..7], &first[11..]], [&b"\xFE\xFD\x06INST"[..], b"hello"]);
    let second = tell(&mut world, ADA, &[7; 244]).remove(0);
    world.send(ADA, &[b"\x07INST", &second[7..11]].concat());
    world.wait(10.0);
    assert_eq!(world.inbox(ADA), [first.clone(), first]);

    assert_eq!(tell(&mut world, ADA, &[7; 245]), NOTHING);
    assert_eq!(tell(&mut world, "203.0.113.7:53", b"hello"), NOTHING);
}

#[test]
fn one_player_cannot_use_up_a_hosts_messages() {
    let mut world = World::new();
    world.list(ADA, &park());
    let tell = |world: &mut World, player, count| {
        let (game, vantage, now) = (world.gmtest(), world.vantage(player), world.now);
        world.sent.clear();
        (0..count).for_each(|_| world.master().send_message(game, at(ADA), vantage, b"hi", now));
        world.inbox(ADA).len()
    };
    assert_eq!(tell(&mut world, "198.51.100.66", 100), 20);
    for _ in 0..5 {
        world.wait(1.0);
        assert_eq!(
            (tell(&mut world, "198.51.100.66", 100), tell(&mut world, "198.51.100.2", 3)),
            (1, 3)
        );
    }
}

#[test]
fn a_ban_unlists_the_hosts_that_it_covers() {
    let mut world = World::new();
    world.list(ADA, &park());
    world.list("198.51.100.2:6500", &park().with("hostname", "Spared"));
    world.master().unlist_banned(|address| address == *at(ADA).ip());
    assert_eq!(world.names(), ["Spared"]);
}
