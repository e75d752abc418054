//! A request for one of GameSpy's lists with its filter, then a host's heartbeat, and then a public
//! list of games.
#![no_main]

use std::io::Cursor;
use std::net::{Ipv4Addr, SocketAddrV4};
use std::sync::Arc;

use gamespy_client::packets::{self, CHALLENGE, Wish};
use gamespy_client::{KEY, Report, list};
use lobby_gamespy::addresses::Vantage;
use lobby_gamespy::browser::{Browser, Change};
use lobby_gamespy::filter::Filter;
use lobby_gamespy::games::lists::List;
use lobby_gamespy::listing::Listing;
use lobby_gamespy::wire::list::{END_OF_LIST, ListRequest, Reply, Request, Salt, Subject, decode};
use lobby_gamespy::wire::{legacy, qr2};
use rejoin_fuzz::{joined, parts, sow};

const HOST: SocketAddrV4 = SocketAddrV4::new(Ipv4Addr::new(203, 0, 113, 7), 6500);

libfuzzer_sys::fuzz_target!(init: sow(seeds()), |input: &[u8]| {
    let mut parts = parts(input);
    let [request, heartbeat, file] = [(); 3].map(|()| parts.next().unwrap_or_default());
    List::parse(file).ok();
    let Some((_, qr2::FromHost::Heartbeat(heartbeat))) = qr2::decode(heartbeat) else { return };
    let host = Arc::new(Listing::new(HOST, &heartbeat.keys, heartbeat.rows()));
    host.summary();
    if let Ok(Request::List(request)) = decode(request) {
        browse(ListRequest { challenge: CHALLENGE, subject: Subject::Hosts, ..request }, &host);
    }
    if let Ok(Some(request)) = legacy::decode(request) {
        Filter::parse(request.filter).unwrap_or_default().matches(&host.keys);
        let table = legacy::hosts(legacy::Form::Table, [(HOST, &host.keys)].into_iter());
        assert_eq!(table.split(|&byte| byte == b'\\').position(|cell| cell == b"final"), Some(25));
    }
});

/// Whatever the host and the client say, the client can read all that it is sent.
fn browse(request: ListRequest<'_>, host: &Arc<Listing>) {
    let vantage = Vantage::new([198, 51, 100, 2].into(), [192, 0, 2, 1].into(), None);
    let reply = Reply::new(KEY.as_bytes(), &request, Salt([0; 8], [0; 25]), false, vantage.player);
    let mut browser =
        Browser::new(reply, &request, Filter::parse(request.filter).unwrap_or_default(), vantage);
    browser.list_hosts(std::slice::from_ref(host));
    browser.reply.add(&END_OF_LIST);
    browser.push(&Change::Listed(Arc::clone(host)));
    browser.give_details(HOST, Some(host));

    let mut reply = list::Reply::read(Cursor::new(browser.reply.take()), &Wish::ALL).unwrap();
    for _ in 0..=reply.entries.len() * usize::from(request.wants_pushes) {
        assert!(matches!(reply.message().unwrap(), list::Message::Host(it) if it.address == HOST));
    }
}

fn seeds() -> Vec<Vec<u8>> {
    let report = Report::of("gmtest")
        .with("hostname", "Park")
        .with("ver", "1.28")
        .with_players(&["Al", "Bo"]);
    let filter = "(ver >= 1.2 or not hostname like '%p_r%') and (14&numplayers)*-2/3 <> \"x\" && a is not null";
    let (heartbeat, wish) =
        (packets::heartbeat(*b"INST", &report), Wish { filter, options: 5, ..Wish::ALL });
    let legacy =
        format!(r"\gamename\ut\enctype\2\final\\list\info2\gamename\ut\where\{filter}\final\");
    vec![
        joined([
            wish.encode(),
            heartbeat.clone(),
            format!("{:54}{:19}aB3dE6\r\n", "Karts", "karts").into(),
        ]),
        joined([
            legacy.into(),
            heartbeat,
            br#"[{"gamename":"karts","label":"Karts","cipher":"a"}]"#.to_vec(),
        ]),
    ]
}
