//! What the two lists say.

use std::sync::Arc;

use gamespy_client::list::{Message, Reply as Read};
use gamespy_client::packets::Wish;
use lobby_gamespy::addresses::Vantage;
use lobby_gamespy::browser::{Browser, Change};
use lobby_gamespy::filter::Filter;
use lobby_gamespy::games::Lobby;
use lobby_gamespy::groups::Census;
use lobby_gamespy::listing::Listing;
use lobby_gamespy::wire::legacy::{self, Form};
use lobby_gamespy::wire::list::{self, BadRequest, Reply, Request, Salt};

use crate::world::*;

pub fn listing(address: &str, report: &Report) -> Arc<Listing> {
    let keys =
        Vec::from_iter(report.keys.iter().map(|(name, value)| (name.as_bytes(), value.as_bytes())));
    let rows = (0..).zip(&report.players).flat_map(|(row, name)| {
        [(format!("player_{row}"), name.as_bytes()), (format!("score_{row}"), b"0")]
    });
    Listing::new(at(address), &keys, rows).into()
}

fn outsider() -> Vantage {
    Vantage::new([198, 51, 100, 2].into(), [10, 0, 0, 1].into(), Some([192, 0, 2, 1].into()))
}

/// Lists the hosts, lets `later` add to that, and reads it all as a client does.
pub fn browse(
    wish: &Wish<'_>,
    vantage: Vantage,
    hosts: &[Arc<Listing>],
    later: impl FnOnce(&mut Browser),
) -> Read<std::io::Cursor<Vec<u8>>> {
    let request = wish.encode();
    let Ok(Request::List(request)) = list::decode(&request) else { panic!() };
    let reply = Reply::new(KEY.as_bytes(), &request, Salt([1; 8], [2; 25]), false, vantage.player);
    let mut browser =
        Browser::new(reply, &request, Filter::parse(request.filter).unwrap(), vantage);
    browser.list_hosts(hosts);
    browser.reply.add(&list::END_OF_LIST);
    let first = browser.reply.take();
    later(&mut browser);
    Read::read(std::io::Cursor::new([first, browser.reply.take()].concat()), wish).unwrap()
}

fn behind_nat() -> Report {
    park().with("natneg", 1).with("localip0", "192.168.1.20").with("localport", 6501)
}

#[test]
fn only_a_host_that_the_client_cannot_ask_comes_with_values_unless_it_wants_all() {
    let hosts = [listing("203.0.113.5:6500", &park()), listing(ADA, &behind_nat())];
    let wish = Wish { fields: r"\HostName\\missing", options: 0, ..Wish::ALL };
    let reply = browse(&wish, outsider(), &hosts, |_| ());

    assert_eq!(reply.own_address, outsider().player);
    assert_eq!(
        Vec::from_iter(reply.entries.iter().map(|it| (it.flags, it.private))),
        [(0x11, None), (0x76, Some(at("192.168.1.20:6501")))]
    );
    assert_eq!(
        [reply.column("HostName"), reply.column("missing")],
        [["(not sent)", "Park"], ["(not sent)", ""]]
    );
    assert_eq!(browse(&Wish::ALL, outsider(), &hosts, |_| ()).column("hostname"), ["Park", "Park"]);
}

#[test]
fn a_limit_counts_the_hosts_that_match() {
    let hosts = [1, 2, 3, 4].map(|players| {
        listing(&format!("203.0.113.{players}:6500"), &park().with("numplayers", players))
    });
    let wish = Wish { filter: "numplayers > 1", limit: Some(2), ..Wish::ALL };
    assert_eq!(browse(&wish, outsider(), &hosts, |_| ()).column("numplayers"), ["2", "3"]);
}

#[test]
fn a_client_hears_of_hosts_that_begin_or_cease_to_match_and_of_no_others() {
    let [other, with] = ["203.0.113.8:6500", ADA]
        .map(|address| move |players: u8| listing(address, &park().with("numplayers", players)));
    let wish = Wish { filter: "numplayers < 8", options: Wish::PUSHES, ..Wish::ALL };
    let mut reply = browse(&wish, outsider(), &[with(1), other(8)], |browser| {
        [other(9), with(2), with(8), with(8), with(7)]
            .into_iter()
            .for_each(|host| browser.push(&Change::Listed(host)));
        ["203.0.113.8:6500", ADA]
            .into_iter()
            .for_each(|host| browser.push(&Change::Gone(at(host))));
    });

    let heard = std::iter::from_fn(|| reply.message().ok()).map(|message| match message {
        Message::Host(host) => host.keys["numplayers"].clone(),
        other => format!("{other:?}"),
    });
    assert_eq!(
        Vec::from_iter(heard),
        ["2", "Gone(203.0.113.7:6500)", "7", "Gone(203.0.113.7:6500)"]
    );
}

#[test]
fn details_have_every_key_and_an_unknown_host_gets_an_answer_too() {
    let host = listing(ADA, &behind_nat().with_players(&["Al"]));
    let mut reply = browse(&Wish::ALL, outsider(), &[], |browser| {
        browser.give_details(at(ADA), Some(&host));
        browser.give_details(at("203.0.113.9:22"), None);
    });

    let [Message::Host(known), Message::Host(unknown)] = [(); 2].map(|()| reply.message().unwrap())
    else {
        panic!()
    };
    assert_eq!(
        (known.flags, &*known.keys["hostname"], &*known.keys["player_0"]),
        (0xB6, "Park", "Al")
    );
    assert_eq!((unknown.flags, unknown.address), (0x10, at("203.0.113.9:22")));
}

#[test]
fn a_huge_host_loses_whole_players_and_never_overruns_the_client() {
    let long = "x".repeat(255);
    let host = listing(ADA, &park().with("hostname", &long).with_players(&[&*long; 30]));
    let wish = Wish {
        fields: &r"\hostname".repeat(28),
        options: Wish::ALL_VALUES | Wish::PUSHES,
        ..Wish::ALL
    };
    let mut reply = browse(&wish, outsider(), std::slice::from_ref(&host), |browser| {
        browser.push(&Change::Listed(host.clone()));
        browser.give_details(at(ADA), Some(&host));
    });

    let [_, Message::Host(details)] = [(); 2].map(|()| reply.message().unwrap()) else { panic!() };
    let count = |prefix| details.keys.keys().filter(|name| name.starts_with(prefix)).count();
    assert_eq!([count("player_"), count("score_")], [13, 13]);
}

#[test]
fn a_host_on_the_servers_own_network_has_the_servers_address_for_outsiders() {
    let mut world = World::new();
    world.list("10.0.0.5:6500", &park().with("natneg", 1).with("localip0", "10.0.0.5"));
    world.list("127.0.0.1:6501", &park());
    let neighbour =
        Vantage::new([10, 0, 0, 9].into(), [10, 0, 0, 1].into(), Some([192, 0, 2, 1].into()));
    let mut seen_by = |vantage| {
        let entries = browse(&Wish::ALL, vantage, &world.hosts(), |_| ()).entries;
        Vec::from_iter(entries.into_iter().map(|it| (it.address, it.private)))
    };
    assert_eq!(
        seen_by(outsider()),
        [(at("192.0.2.1:6500"), Some(at("10.0.0.5:6500"))), (at("192.0.2.1:6501"), None)]
    );
    assert_eq!(seen_by(neighbour), [(at("10.0.0.5:6500"), None), (at("10.0.0.1:6501"), None)]);

    let game = world.gmtest();
    assert_eq!(
        world.master().host(game, at("192.0.2.1:6500"), outsider()).unwrap().address,
        at("10.0.0.5:6500")
    );
}

#[test]
fn a_request_is_read_once_it_is_whole_and_a_bad_one_names_its_fault() {
    let request = Wish::ALL.encode();
    let take = |bytes: &[u8]| list::take_request(&mut bytes.to_vec());
    assert!((0..request.len()).all(|length| take(&request[..length]) == Ok(None)));
    assert_eq!([take(b"\0\0"), take(b"\x04\x01")], [0, 1025].map(|it| Err(BadRequest::Length(it))));
    assert_eq!(list::decode(b"\0\x04\x04x"), Ok(Request::Other));
    assert_eq!(list::decode(b"\0\x05\x01ab"), Err(BadRequest::Short(1)));

    let with_source = [&request[3..request.len() - 1], b"\x88sour\x05\0\0\0"].concat();
    let with_source = packets::request(0, &with_source);
    assert!(matches!(list::decode(&with_source), Ok(Request::List(it)) if it.limit == Some(5)));
    assert!(list::refusal_in_clear(&"x".repeat(400)).len() < 190);
}

#[test]
fn the_legacy_list_takes_what_old_clients_send() {
    let hello = r"\gamename\gamespy2\gamever\2\validate\12345678";
    let read = |text: String| {
        legacy::decode(text.as_bytes()).map(|it| {
            it.map(|it| (it.listed_game.to_vec(), it.form, it.is_encrypted, it.filter.to_vec()))
        })
    };
    assert_eq!(read(format!(r"{hello}\final\\queryid\1.1\")), Ok(None));
    assert_eq!(read(format!(r"{hello}\final\\list\cmp\gamename\ut\fin")), Ok(None));
    assert_eq!(
        read(format!(r"{hello}\enctype\0\final\\list\\gamename\ut\final\")),
        Ok(Some((b"ut".into(), Form::Text, false, vec![])))
    );
    assert_eq!(
        read(format!(
            r"{hello}\enctype\2\final\\queryid\1.1\\list\info2\gamename\ut\where\a=1\final\"
        )),
        Ok(Some((b"ut".into(), Form::Table, true, b"a=1".into())))
    );
    assert_eq!(
        read(format!(r"{hello}\enctype\1\final\\list\cmp\final\")),
        Err(legacy::BadRequest::Enctype("1".into()))
    );
    assert_eq!(read("x".repeat(1024)), Err(legacy::BadRequest::TooLong));
}

#[test]
fn no_value_can_shift_or_end_a_legacy_table() {
    let host = listing(
        ADA,
        &park().with("hostname", "final").with("mapname", r"a\b").with("gametype", "x".repeat(255)),
    );
    let list = |form| legacy::hosts(form, [(host.address, &host.keys)].into_iter());
    assert_eq!(list(Form::Compact), b"\xCB\0\x71\x07\x19\x64\\final\\");
    assert_eq!(list(Form::Text), br"\ip\203.0.113.7:6500\final\");

    let table = String::from_utf8(list(Form::Table)).unwrap();
    assert!(table.starts_with(r"\fieldcount\11\ip\hostname\hostport\mapname\"), "{table}");
    assert!(
        table
            .ends_with(&format!(r"\203.0.113.7:6500\final \\a/b\{}\\\\\\\final\", "x".repeat(128))),
        "{table}"
    );
    let longest = legacy::hosts(Form::Table, std::iter::repeat_n((host.address, &host.keys), 5000));
    assert!(
        longest.len() < lobby_gamespy::wire::enctype_2::MAX_BYTES && longest.ends_with(br"\final\")
    );
}

#[test]
fn a_lobby_counts_the_hosts_and_players_that_name_it() {
    let hosts = [(7, 3), (7, 2), (8, 9)].map(|(group, players)| {
        listing(ADA, &park().with("groupid", group).with("numplayers", players))
    });
    let lobby = Lobby {
        id: 7,
        name: "Caf\u{e9}".into(),
        keys: [("maxwaiting".into(), "50".into()), ("mod".into(), "x".into())].into(),
    };
    let group = Census::of(&hosts).own_group(&lobby, 0);

    let expected = b"\\fieldcount\\8\\groupid\\hostname\\numplayers\\maxwaiting\\numwaiting\\numservers\\password\\other\
        \\7\\Caf\xe9\\5\\50\\0\\2\\0\\\x01mod\x01x\x01maxplayers\x01200\\final\\";
    assert_eq!(legacy::groups([&group.keys].into_iter()), expected);
}
