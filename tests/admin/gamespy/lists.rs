//! Hosting, browsing and joining.

use std::io::{Read, Write};
use std::net::TcpStream;

use gamespy_client::{OldHost, legacy_list};

use super::*;

#[test]
fn a_player_browses_with_a_filter_hears_of_changes_and_asks_for_details() {
    let (_server, address) = start("");
    let asker = socket(PLAYERS_HOME).unwrap();
    asker.send_to(b"\x09\0\0\0\0gmtest\0", (address, 27900)).unwrap();
    assert_eq!(
        receive(&asker).unwrap(),
        (b"\xFE\xFD\x09\0\0\0\0".into(), SocketAddrV4::new(address, 27900))
    );
    let (host, _full) = (
        list(address, &park().with_players(&["Al"])),
        list(address, &park().with("numplayers", 8)),
    );

    let mut browser = watch(address, "numplayers < maxplayers");
    assert_eq!(browser.reply.column("numplayers"), ["1"]);
    host.report(&park().with_players(&["Al", "Bo"])).unwrap();
    assert_eq!(pushed(&mut browser, "numplayers"), "2");
    browser.ask_for_details(host.address().unwrap()).unwrap();
    assert_eq!(pushed(&mut browser, "player_1"), "Bo");
    host.report(&park().with("statechanged", 2)).unwrap();
    assert_eq!(browser.reply.message().unwrap(), Message::Gone(host.address().unwrap()));
}

#[test]
fn a_broken_filter_lists_everybody_and_is_logged() {
    let (mut server, address) = start("");
    let _host = list(address, &park());
    assert_eq!(watch(address, "hostname like 'flyin' high'\n").reply.entries.len(), 1);
    assert!(server.program.logged("matches every host").contains(r"\'flyin\' high\'\n"));
}

#[test]
fn the_list_is_in_the_asking_games_key_and_says_why_there_is_none() {
    let (_server, address) = start("");
    let _host = list(address, &park());
    let ask = |game, asking| {
        Browser::open(address, &Wish { game, asking, ..Wish::ALL })
            .map(|it| it.reply.entries.len())
            .map_err(|why| why.to_string())
    };

    assert_eq!(
        [ask("gmtest", ("thps5pc", "AdLWaZ")), ask("thps5pc", ("gmtest", KEY))],
        [Ok(1), Ok(0)]
    );
    assert_eq!(
        ask("gmtest", ("karts", KEY)),
        Err("Query Error: This server does not know the game karts".into())
    );
    assert_eq!(
        ask("karts", ("gmtest", KEY)),
        Err("This server does not know the game karts".into())
    );
    assert_eq!(
        ask("undying", ("undying", KEY)),
        Err("Query Error: This server has no key for this game".into())
    );
}

#[test]
fn both_lists_serve_the_hosts_of_both_generations() {
    let (_server, address) = start("");
    let old = OldHost::prove(PLAYERS_HOME, address, "gmtest").unwrap();
    old.answer(&park().with("hostname", "Old")).unwrap();
    let new = list(address, &park());
    assert_eq!(names(address), ["Park", "Old"]);

    let (new, old) = (new.address().unwrap(), old.0.local_addr().unwrap());
    let text = legacy_list(address, "qstat", None, r"\list\\gamename\gmtest").unwrap();
    assert_eq!(text, format!(r"\ip\{new}\ip\{old}\final\").as_bytes());
    for (asking, key) in [("bfield1942", "HpWx9z"), ("mohaas", "2vPkJy"), ("mohaas", "h2P1c9")] {
        let list = legacy_list(
            address,
            asking,
            Some(key),
            r"\list\cmp\gamename\gmtest\where\hostname='park'",
        );
        assert_eq!(list.unwrap(), [&packets::address(new)[..], br"\final\"].concat(), "{key}");
    }
    assert_eq!(
        legacy_list(address, "karts", None, r"\list\cmp\gamename\karts").unwrap(),
        br"\final\"
    );
}

#[test]
fn a_titles_lobbies_are_its_games_groups() {
    let (server, address) = start("");
    let session =
        server.nobody().send("POST", "/v1/sessions", br#"{"title": "thug", "name": "Al"}"#).json();
    server.bearer(session["token"].as_str().unwrap()).send(
        "POST",
        "/v1/lobby/join",
        br#"{"lobby": 439}"#,
    );
    let report = park().with("gamename", "thps5ps2").with("groupid", 439).with("numplayers", 3);
    let _host = Host::list(HOSTS_HOME, address, "G2k8cF", &report).unwrap();

    let fields =
        r"\hostname\numwaiting\maxwaiting\numservers\numplayers\maxplayers\neversoft\maxrating";
    let groups = Browser::open(
        address,
        &Wish { game: "thps5ps2", fields, options: Wish::GROUPS, ..Wish::ALL },
    )
    .unwrap()
    .reply
    .entries;
    let newbies = &groups[1];
    assert_eq!((groups.len(), newbies.flags, newbies.address.ip().to_bits()), (17, 0x40, 439));
    assert_eq!(
        Vec::from_iter(fields[1..].split('\\').map(|field| &*newbies.keys[field])),
        ["Newbies 1", "1", "20", "1", "3", "80", "0", "1000"]
    );
}

#[test]
fn a_player_joins_directly_or_through_the_relay() {
    for (policy, route) in [("auto", "direct"), ("always", "relay")] {
        let (server, address) = start(&format!("--gamespy-relay {policy}"));
        let mut host = list(address, &park());
        let (player, [to_host, to_player]) = join(address, &mut host);

        assert_eq!(
            [*to_host.ip(), *to_player.ip()],
            if route == "relay" { [address; 2] } else { [HOSTS_HOME, PLAYERS_HOME] }
        );
        assert_arrives(&player, to_host, &host.socket, to_player);
        assert_arrives(&host.socket, to_player, &player, to_host);
        let metrics = server.root().page("/metrics").text();
        assert!(
            metrics.contains(&format!(
                "rejoin_gamespy_negotiations_total{{route=\"{route}\",outcome=\"connected\"}} 1\n"
            )),
            "{metrics}"
        );
    }
}

#[test]
fn a_second_address_negotiates_and_finds_out_whether_strangers_reach_a_host() {
    let second = spare_address();
    let (_server, address) = start(&format!("--gamespy-second-address {second}"));
    let _host = list(address, &park());
    eventually(|| Some(()).filter(|()| watch(address, "").reply.entries[0].flags & 0x01 != 0));

    let asker = socket(PLAYERS_HOME).unwrap();
    asker.send_to(&packets::natneg(3, 10, 1, &[0; 61]), (second, 27901)).unwrap();
    assert_eq!(receive(&asker).unwrap().1, SocketAddrV4::new(second, 27901));
}

#[test]
fn a_client_that_is_silent_or_talks_nonsense_loses_only_its_own_connection() {
    let (mut server, address) =
        start_in(Folder::new().with("rejoin.toml", "[limits]\nhandshake-seconds = 3"), "");
    let (_host, mut bystander) = (list(address, &park()), watch(address, ""));
    for (port, bytes) in [
        (28910, &b""[..]),
        (28900, b""),
        (28910, b"\0\0"),
        (28910, b"\0\x03\x03"),
        (28900, br"\enctype\1\final\\list\cmp\final\"),
    ] {
        let (mut stream, mut answer) = (TcpStream::connect((address, port)).unwrap(), Vec::new());
        stream.write_all(bytes).unwrap();
        stream.read_to_end(&mut answer).unwrap();
        assert_eq!(answer.len(), if port == 28900 { 21 } else { 0 });
    }
    server.program.logged("it asked for enctype 1, and there are only 0 and 2");
    let _next = list(address, &park().with("hostname", "Next"));
    assert_eq!(pushed(&mut bystander, "hostname"), "Next");
}

#[test]
fn a_long_list_comes_whole() {
    let (_server, address) = start("");
    let hosts = Vec::from_iter((0..1100).map(|number| {
        let report = park().with("hostname", format!("{number:0200}"));
        Host::list(Ipv4Addr::from_bits(0x7F01_0001 + number), address, KEY, &report).map(drop)
    }));
    assert!(hosts.iter().all(Result::is_ok));
    assert_eq!(names(address), Vec::from_iter((0..1100).map(|number| format!("{number:0200}"))));
}
