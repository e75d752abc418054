//! Each part is a datagram, for the server's UDP ports, the lobby's NAT port and relay, and the
//! client's peer layer. Its first byte picks the sender and the time that passes.
#![no_main]

use std::collections::VecDeque;
use std::net::{Ipv4Addr, SocketAddrV4};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use bv2_babonet::{Address, Datagrams, Error, Lan, Network, Packet, Socket, Source, Transport};
use bv2_wire::peer;
use lobby_core::nat::{self, Key};
use lobby_core::relay::Relay;
use rejoin_fuzz::{joined, parts, sow};

const NONCE: Key = Key([7; 16]);
const HOST: Ipv4Addr = Ipv4Addr::new(192, 0, 2, 1);

libfuzzer_sys::fuzz_target!(init: sow(seeds()), |input: &[u8]| {
    let mut now = Duration::ZERO;
    let mut relay = Relay::new(NONCE, [vec![HOST.into()], vec![HOST.into()]], now);
    let (direct, lan) = (Inbox::default(), Inbox::default());
    let mut peers = Network::new(Pretend(direct.clone(), lan.clone())).peers();
    let opened = peers.open(&HOST.to_string(), 1).unwrap();

    for part in parts(input) {
        let Some((&choice, datagram)) = part.split_first() else {
            peers.close(opened);
            continue;
        };
        let from = SocketAddrV4::new(HOST, 1 + u16::from(choice % 4));
        let elapsed = Duration::from_millis(u64::from(choice / 4).pow(2));
        now += elapsed;

        assert!(!peer::is_ping(datagram) || peer::PONG.len() <= datagram.len());
        assert!(!peer::is_lan_query(datagram) || datagram.len() == 21);
        if let Some(packet) = nat::Packet::decode(datagram) {
            assert_eq!(nat::Packet::decode(&lobby_thug::encode(packet)), Some(packet));
            assert!(!lobby_thug::passes_for_game_data(&lobby_thug::encode(packet)));
        }
        assert_ne!(relay.route(from.into(), datagram, now), Some(from.into()));

        for inbox in [&direct, &lan] {
            inbox.0.lock().unwrap().push_back((datagram.into(), from));
        }
        peers.update(elapsed);
        while let Some((source, packet)) = peers.receive() {
            if let Source::Peer(id) = source {
                let _ = peers.send(id, &Packet::new(packet.kind, packet.payload));
            }
        }
    }
});

#[derive(Clone, Debug, Default)]
struct Inbox(Arc<Mutex<VecDeque<Arrival>>>);
type Arrival = (Vec<u8>, SocketAddrV4);

impl Datagrams for Inbox {
    fn port(&self) -> u16 {
        1
    }

    fn send(&mut self, datagram: &[u8], _: SocketAddrV4) {
        assert!(datagram.len() <= 1024, "the original reads no more");
    }

    fn receive(&mut self) -> Option<Arrival> {
        self.0.lock().unwrap().pop_front()
    }
}

#[derive(Debug)]
struct Pretend(Inbox, Inbox);

impl Transport for Pretend {
    fn open(&self, _: &Address) -> Result<Box<dyn Socket>, Error> {
        Err(Error::Offline)
    }

    fn bind(&self, _: u16) -> Result<Option<Box<dyn Datagrams>>, Error> {
        Ok(Some(Box::new(self.0.clone())))
    }

    fn join_lan(&self) -> Result<Option<Lan>, Error> {
        Ok(Some((Box::new(self.1.clone()), SocketAddrV4::new(HOST, peer::LAN_PORT))))
    }
}

fn seeds() -> [Vec<u8>; 4] {
    let ping = b"\x01\0\x01\0\0\0\x02\0\x04\0\x09\0\0\0\x01\x02\0\0\0\0\0\0\0";
    let confirm = b"\0\0\x01\0\0\0\x03\0\x04\0\x01\0\0\0";
    let search = b"\0\x01\0\0\0\0\x2d\x01\x0c\x003333113333\0\0";
    let punches = [0, 1].map(|from| [&[from][..], &nat::Packet::Punch(NONCE).encode()].concat());
    let pong = [&[0][..], &peer::PONG].concat();
    [ping.into(), joined([&confirm[..], &pong]), search.into(), joined(punches)]
}
