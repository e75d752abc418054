//! What only real sockets can show: waiting.
#![cfg(target_os = "linux")]

use std::net::IpAddr;
use std::time::Duration;

use rejoin_mesh::driver::{SocketConsole, SocketPod};
use rejoin_mesh::pod::{Config, Event, Mode};
use rejoin_mesh::wire::{MAX_BODY, Message, Phase};
use rejoin_mesh::{Egg, Error, console};

const MESSAGES: u32 = 20_000;

fn next(pod: &mut SocketPod) -> Event {
    pod.wait(Duration::from_secs(30)).unwrap()
}

fn numbered(pod: &mut SocketPod, to: u32, number: u32) -> Result<(), Error> {
    pod.send(&[to], Message { client: 1, id: 1, body: &number.to_le_bytes().repeat(MAX_BODY / 4) })
}

fn expect(pod: &mut SocketPod, number: u32) {
    assert!(
        matches!(next(pod), Event::Packet(packet) if packet.body.ends_with(&number.to_le_bytes()))
    );
}

#[test]
fn an_unreliable_sender_is_refused_where_a_reliable_one_waits_and_nothing_is_lost() {
    let at = |host| IpAddr::from([127, 68, std::process::id() as u8, host]);
    let [mut sender, mut receiver] =
        [1, 2].map(|host| SocketPod::open(Config::at(at(host))).unwrap());
    let egg = format!("[mission]\nseconds = 100\n[pods]\npod = {}\npod = {}", at(1), at(2));
    let start = |pod: &mut SocketPod| {
        while next(pod) != Event::Load {}
        pod.loaded().unwrap();
        assert_eq!(next(pod), Event::Run);
    };
    let (refused, was_refused) = std::sync::mpsc::channel();

    std::thread::scope(|threads| {
        threads.spawn(|| {
            start(&mut sender);
            let queued = (0..).find(|&number| numbered(&mut sender, 2, number).is_err()).unwrap();
            refused.send(()).unwrap();
            sender.set_mode(Mode::Reliable);
            (queued..MESSAGES).for_each(|number| numbered(&mut sender, 2, number).unwrap());
            sender.leave();
            while next(&mut sender) != Event::Lobby {}
        });
        threads.spawn(move || {
            start(&mut receiver);
            was_refused.recv().unwrap();
            (0..MESSAGES).for_each(|number| expect(&mut receiver, number));
            assert!(matches!(next(&mut receiver), Event::HostDisconnected { host: 1, .. }));
            receiver.leave();
            while next(&mut receiver) != Event::Lobby {}
        });

        let mut console = SocketConsole::open(console::Config::default()).unwrap();
        console.start(Egg::parse(egg.as_bytes()).unwrap()).unwrap();
        while console.phase() != Phase::Ended {
            console.wait(Duration::from_secs(1));
        }
        let report = console.report();
        assert_eq!((report.delivered, report.lost, report.problems), (MESSAGES.into(), 0, vec![]));
    });
}
