//! Each part is a datagram for GameSpy's UDP ports. Its first byte picks the sender, the port and the
//! time that passes. Some senders answer their challenges, so that the rules behind those are reached.
#![no_main]

use std::net::{Ipv4Addr, SocketAddrV4};
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use gamespy_client::{KEY, Report, packets};
use lobby_gamespy::addresses::Link;
use lobby_gamespy::games::Games;
use lobby_gamespy::master::{Datagram, Master, Output, Rules};
use lobby_gamespy::names::Addresses;
use lobby_gamespy::relay::Relay;
use lobby_gamespy::wire::dns;
use rejoin_fuzz::{joined, parts, sow};

static GAMES: LazyLock<Arc<Games>> = LazyLock::new(|| Games::built_in().into());
const SERVER: Ipv4Addr = Ipv4Addr::new(192, 0, 2, 1);
/// The first of these never answers, as if its address were forged.
const SENDERS: [[u8; 4]; 4] =
    [[198, 51, 100, 66], [203, 0, 113, 7], [203, 0, 113, 8], [10, 0, 0, 5]];
const NEGOTIATES: u8 = 4;

libfuzzer_sys::fuzz_target!(init: sow(seeds()), |input: &[u8]| {
    let mut master = Master::new(GAMES.clone(), Rules::default(), [0; 32]);
    let mut relay = Relay::new(7, [SENDERS[1].into(), SENDERS[2].into()], Duration::ZERO);
    let (mut now, mut victims_credit) = (Duration::ZERO, 0);
    for (&choice, datagram) in parts(input).filter_map(<[u8]>::split_first) {
        let sender = usize::from(choice % 4);
        let remote = SocketAddrV4::new(SENDERS[sender].into(), 6500);
        let local = SocketAddrV4::new(SERVER, if choice & NEGOTIATES == 0 { 27900 } else { 27901 });
        now += Duration::from_millis(u64::from(choice / 8).pow(3));
        victims_credit += if sender == 0 { 3 * datagram.len() } else { 0 };
        receive(&mut master, Link { remote, local }, datagram, now);
        master.tick(now);
        while let outputs = master.take_outputs()
            && !outputs.is_empty()
        {
            outputs.into_iter().for_each(|output| carry_out(output, &mut master, &mut victims_credit, now));
        }

        let relayed_to = relay.route(sender % 2, remote.into(), datagram, now);
        assert!(relayed_to.is_none_or(|to| to.ip() != Ipv4Addr::from(SENDERS[0]) && sender != 0));
        let answer = dns::answer(datagram, &GAMES, Addresses::new(SERVER, None));
        assert!(answer.is_none_or(|answer| answer.len() <= datagram.len() + 16));
    }
});

fn receive(master: &mut Master, link: Link, datagram: &[u8], now: Duration) {
    match link.local.port() {
        27901 => master.receive_negotiation(link, datagram, now),
        _ => master.receive_report(link, datagram, now),
    }
}

fn carry_out(output: Output, master: &mut Master, victims_credit: &mut usize, now: Duration) {
    match output {
        Output::Send(Datagram { link, bytes }) if link.remote.ip().octets() == SENDERS[0] => {
            *victims_credit = victims_credit.checked_sub(bytes.len()).expect("an amplifier");
        }
        Output::Send(Datagram { link, bytes }) => {
            let answer = match bytes[..] {
                [0xFE, 0xFD, 0x01, ..] => packets::answer(KEY, &bytes),
                [b'\\', b's', b'e', ..] => packets::old_answer(KEY, &bytes),
                [0xFD, _, _, _, _, _, _, 2, ..] => packets::test_ack(&bytes),
                _ => return,
            };
            receive(master, link, &answer, now);
        }
        Output::OpenRelay(request) => master.relay_opened(request.cookie, Some([1, 2]), now),
        Output::Tell(news) => {
            let line = serde_json::to_string(&news).unwrap();
            let read: lobby_gamespy::master::News = serde_json::from_str(&line).unwrap();
            assert_eq!(serde_json::to_string(&read).unwrap(), line);
        }
        Output::Push(..) | Output::Refused(..) | Output::OtherKey(..) => {}
    }
}

fn seeds() -> Vec<Vec<u8>> {
    let from = |choice: u8, datagram: &[u8]| [&[choice], datagram].concat();
    let report =
        Report::of("gmtest").with("localip0", "10.0.0.2").with("natneg", 1).with_players(&["Al"]);
    let old = [br"\heartbeat\7778\gamename\gmtest\statechanged\1".to_vec()]
        .into_iter()
        .chain(packets::status(&report));
    let private = SocketAddrV4::new([10, 0, 0, 2].into(), 6500);
    let inits = (0..8)
        .map(|it| from(NEGOTIATES + 1 + it / 4, &packets::init(3, 7, it % 4, it / 4, private)));
    let after =
        [packets::ping(7, true), packets::report(7, 0, false)].map(|it| from(NEGOTIATES + 1, &it));
    vec![
        joined([0, 1, 1].map(|sender| from(sender, &packets::heartbeat(*b"INST", &report)))),
        joined([from(0, b"\x09\0\0\0\0gmtest\0"), from(1, b"\x08INST"), from(1, b"\x05INSTecho")]),
        joined(old.map(|datagram| from(1, &datagram))),
        joined([
            from(1, br"\heartbeat\0\gamename\gmtest"),
            from(1, br"\a\1\player_0\Al\final\\queryid\2.1"),
        ]),
        joined(inits.chain(after)),
        from(NEGOTIATES, &packets::natneg(3, 10, 1, &[0; 61])),
        from(0, b"id\x01\0\0\x01\0\0\0\0\0\0\x06master\x07gamespy\x03com\0\0\x01\0\x01"),
    ]
}
