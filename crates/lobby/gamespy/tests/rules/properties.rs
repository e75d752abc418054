//! What holds for any input.

use gamespy_client::list::Message;
use gamespy_client::packets::Wish;
use hickory_proto::rr::RecordType;
use lobby_gamespy::browser::Change;
use lobby_gamespy::filter::Filter;
use lobby_gamespy::games::Games;
use lobby_gamespy::games::lists::List;
use lobby_gamespy::keys::Keys;
use lobby_gamespy::names::Addresses;
use lobby_gamespy::wire::legacy::{self, Form};
use lobby_gamespy::wire::{dns, list, qr2};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::browsing::{browse, listing};
use crate::world::*;

/// One of the `samples`, with some bytes changed and perhaps cut short.
fn damaged(samples: Vec<Vec<u8>>) -> impl Strategy<Value = Vec<u8>> {
    (select(samples), vec(any::<(Index, u8)>(), 0..3), any::<Option<Index>>()).prop_map(
        |(mut bytes, changes, cut)| {
            changes.into_iter().for_each(|(place, byte)| *place.get_mut(&mut bytes) = byte);
            bytes.truncate(cut.map_or(bytes.len(), |cut| cut.index(bytes.len())));
            bytes
        },
    )
}

fn datagrams() -> impl Strategy<Value = Vec<u8>> {
    let mut samples: Vec<Vec<u8>> = vec![
        b"\x09\0\0\0\0a\0".into(),
        b"\x03INSTgamename\0ut\0".into(),
        b"\x03INSTgamename\0a\0".into(),
        b"\x01INST\0".into(),
        b"\x08INST".into(),
        br"\heartbeat\7778\gamename\ut".into(),
        br"\heartbeat\0\gamename\rune".into(),
        br"\validate\x\final\".into(),
        packets::heartbeat(INSTANCE, &park().with_players(&["Al"])),
        packets::report(7, 0, false),
        packets::natneg(4, 15, 7, &[0; 6]),
    ];
    samples.extend([1, 2].map(|slot| packets::natneg(2, 0, 7, &[slot, 0, 0, 0, 0, 0, 0, 0, 0])));
    samples.extend([8, 10, 12].map(|kind| packets::natneg(3, kind, 1, &[0; 9])));
    damaged(samples)
}

fn reports() -> impl Strategy<Value = Report> {
    let text = |most| {
        prop_oneof![
            Just("final".to_owned()),
            proptest::string::string_regex(&format!(r"[a-c\\_\x01é]{{0,{most}}}")).unwrap()
        ]
    };
    let keys = vec((select(vec!["hostname", "mapname", "gametype", "a", "b"]), text(300)), 0..8);
    (keys, vec(text(100), 0..60)).prop_map(|(keys, players)| Report {
        players,
        ..keys.into_iter().fold(park(), |report, (name, value)| report.with(name, value))
    })
}

/// Says what `like` means, in the slow way.
fn is_like(text: &[u8], pattern: &[u8]) -> bool {
    match (text, pattern) {
        (_, [b'%', rest @ ..]) => (0..=text.len()).any(|skipped| is_like(&text[skipped..], rest)),
        ([byte, text @ ..], [wanted, rest @ ..]) => {
            (*wanted == b'_' || byte.eq_ignore_ascii_case(wanted)) && is_like(text, rest)
        }
        _ => text.is_empty() && pattern.is_empty(),
    }
}

/// A filter over small numbers, and its value.
fn sums() -> impl Strategy<Value = (String, i64)> {
    (-9..10i64).prop_map(|number| (number.to_string(), number)).prop_recursive(4, 16, 2, |inner| {
        (inner.clone(), select(vec!["+", "-", "*", "&", "<", "=", "and", "or"]), inner).prop_map(
            |((left, a), operator, (right, b))| {
                let value = match operator {
                    "+" => a + b,
                    "-" => a - b,
                    "*" => a * b,
                    "&" => a & b,
                    "<" => (a < b).into(),
                    "=" => (a == b).into(),
                    "and" => (a != 0 && b != 0).into(),
                    _ => (a != 0 || b != 0).into(),
                };
                (format!("({left} {operator} {right})"), value)
            },
        )
    })
}

proptest! {
    #[test]
    fn an_address_that_proves_nothing_gets_three_times_its_bytes_at_most_and_is_not_listed(datagrams in vec(datagrams(), 1..6)) {
        let (mut world, mut answered) = (World::new(), 0);
        for datagram in &datagrams {
            let port = if datagram.starts_with(&packets::MAGIC) { 27901 } else { 27900 };
            answered += world.send_to(port, ADA, datagram).concat().len();
        }
        world.wait(35.0);

        answered += world.sent.iter().map(|it| it.bytes.len()).sum::<usize>();
        prop_assert!(answered <= 3 * datagrams.concat().len());
        prop_assert!(world.sent.iter().all(|it| it.link.remote.ip() == at(ADA).ip()));
        prop_assert_eq!(world.master().host_counts().count(), 0);
    }

    #[test]
    fn a_heartbeat_reads_as_it_was_written(values in vec("[a-z]{0,20}", 0..9), players in vec("[a-z]{0,9}", 0..20)) {
        let report = Report { players, ..(0..).zip(&values).fold(park(), |report, (number, value)| report.with(&format!("k{number}"), value)) };
        let datagram = packets::heartbeat(INSTANCE, &report);
        let Some((_, qr2::FromHost::Heartbeat(heartbeat))) = qr2::decode(&datagram) else { panic!() };

        prop_assert!(heartbeat.keys.iter().copied().eq(report.keys.iter().map(|(name, value)| (name.as_bytes(), value.as_bytes()))));
        prop_assert!(heartbeat.rows().step_by(2).map(|(_, name)| name).eq(report.players.iter().map(String::as_bytes)));
    }

    #[test]
    fn a_status_reads_alike_in_any_order(order in Just(vec![0, 1, 1]).prop_shuffle(), players in vec("[a-z]{0,9}|final|queryid", 0..20)) {
        let (mut world, report) = (World::new(), Report { players, ..park() });
        let challenge = world.send(ADA, br"\heartbeat\0\gamename\gmtest").remove(0);
        world.send(ADA, &packets::old_answer(KEY, &challenge));
        order.into_iter().for_each(|part| drop(world.send(ADA, &packets::status(&report)[part])));

        prop_assert_eq!(world.hosts()[0].summary().player_names, report.players);
    }

    #[test]
    fn no_report_breaks_a_client_of_either_list(report in reports(), fields in r"(\\(hostname|mapname|a|b|)){0,100}") {
        let (host, wish) = (listing(ADA, &report), Wish { fields: &fields, options: Wish::ALL_VALUES | Wish::PUSHES, ..Wish::ALL });
        let mut reply = browse(&wish, World::new().vantage("198.51.100.2"), &[host.clone(), host.clone()], |browser| {
            browser.push(&Change::Listed(host.clone()));
            browser.give_details(host.address, Some(&host));
            browser.push(&Change::Gone(host.address));
        });
        let messages = [(); 3].map(|()| reply.message().unwrap());
        prop_assert_eq!((reply.entries.len(), &messages[2]), (2, &Message::Gone(host.address)));

        let table = legacy::hosts(Form::Table, [(host.address, &host.keys)].into_iter());
        let cells = Vec::from_iter(table.split(|&byte| byte == b'\\'));
        prop_assert_eq!(cells.iter().position(|&cell| cell == b"final"), Some(3 + 2 * 11));
        prop_assert!(table.len() < 2000);
        prop_assert_eq!(&serde_json::from_value::<Keys>(serde_json::json!(host.keys)).unwrap(), &host.keys);
    }

    #[test]
    fn requests_are_the_same_however_the_stream_is_cut(
        requests in vec(damaged(vec![Wish::ALL.encode(), packets::request(2, b"address")]), 1..4),
        piece in 1..40usize,
    ) {
        let read = |piece| {
            let (stream, mut unread, mut requests) = (requests.concat(), Vec::new(), Vec::new());
            for bytes in stream.chunks(piece) {
                unread.extend(bytes);
                while let Ok(Some(request)) = list::take_request(&mut unread) {
                    requests.push(format!("{:?}", list::decode(&request)));
                }
            }
            requests
        };
        prop_assert_eq!(read(piece), read(usize::MAX));
    }

    #[test]
    fn a_legacy_request_means_the_same_whatever_follows_it(
        request in damaged(vec![br"\gamename\ut\enctype\2\final\\queryid\1.1\\list\cmp\gamename\ut\where\a=1\final\".into()]),
        more in any::<Vec<u8>>(),
    ) {
        let longer = [&request[..], &more].concat();
        prop_assert!(legacy::decode(&request) == Ok(None) || legacy::decode(&request) == legacy::decode(&longer));
    }

    #[test]
    fn a_filter_calculates_as_rust_does((filter, value) in sums()) {
        let holds = |text: String| Filter::parse(text.as_bytes()).unwrap().matches(&Keys::without_rows([]));
        let (equal, unequal) = (format!("{filter} = {value}"), format!("{filter} != {value}"));
        prop_assert!(holds(equal) && !holds(unequal));
    }

    #[test]
    fn like_agrees_with_its_definition(text in "[abA]{0,8}", pattern in "[ab%_]{0,8}") {
        let filter = Filter::parse(format!("name like '{pattern}'").as_bytes()).unwrap();
        prop_assert_eq!(filter.matches(&Keys::without_rows([(&b"name"[..], text.as_bytes())])), is_like(text.as_bytes(), pattern.as_bytes()));
    }

    #[test]
    fn a_filter_that_is_read_is_the_opposite_of_its_negation(text in r"( ?(a|1|\.5|'x'|'|\(|\)|!|not|and|or|like|is|null|[-+*/%&|<>=])){1,12}") {
        let keys = Keys::without_rows([(&b"a"[..], &b"2"[..])]);
        if let Ok(filter) = Filter::parse(text.as_bytes()) {
            let negation = Filter::parse(format!("not ({text})").as_bytes()).unwrap();
            prop_assert_ne!(filter.matches(&keys), negation.matches(&keys));
        }
    }

    #[test]
    fn a_dns_answer_is_barely_longer_than_its_query_and_gets_no_answer_itself(query in damaged(vec![crate::names::query("a.gamespy.com.", RecordType::A)])) {
        let (addresses, games) = (Addresses::new([192, 0, 2, 1].into(), None), Games::built_in());
        if let Some(answer) = dns::answer(&query, &games, addresses) {
            prop_assert!(answer.len() <= query.len() + 16 && dns::answer(&answer, &games, addresses).is_none());
        }
    }

    #[test]
    fn a_list_yields_only_names_that_are_safe_in_a_hosts_file(
        file in damaged(vec![format!("{:54}{:19}aB3dE6\n", "Karts", "karts").repeat(2).into(), br#"[{"gamename":"karts","label":"Karts","cipher":"a"}]"#.into()]),
    ) {
        for row in List::parse(&file).map(|list| list.rows).unwrap_or_default() {
            prop_assert!(row.name.bytes().all(|byte| byte.is_ascii_graphic() && byte != b'#') && !row.title.contains(char::is_control));
        }
    }
}
