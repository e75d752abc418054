//! The peer layer, on a pretend wire and a pretend clock.

use std::net::{Ipv4Addr, SocketAddrV4};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use bv2_babonet::*;
use bv2_wire::peer::{PONG, is_ping};

const TICK: Duration = Duration::from_nanos(33_333_333);

/// From which port, to which, and the bytes.
type Datagram = (u16, u16, Vec<u8>);

#[derive(Clone, Debug, Default)]
struct Wire(Arc<Mutex<Vec<Datagram>>>);

#[derive(Debug)]
struct Plug(Wire, u16);

impl Wire {
    fn peers(&self, port: u16) -> Peers {
        let mut peers = Network::new(self.clone()).peers();
        peers.bind(port).unwrap();
        peers
    }

    fn put(&self, from: u16, to: u16, datagram: &[u8]) {
        self.0.lock().unwrap().push((from, to, datagram.into()));
    }

    fn take_all(&self) -> Vec<Vec<u8>> {
        self.0.lock().unwrap().drain(..).map(|(_, _, datagram)| datagram).collect()
    }
}

impl Transport for Wire {
    fn open(&self, address: &Address) -> Result<Box<dyn Socket>, Error> {
        Offline.open(address)
    }

    fn bind(&self, port: u16) -> Result<Option<Box<dyn Datagrams>>, Error> {
        Ok(Some(Box::new(Plug(self.clone(), port))))
    }
}

impl Datagrams for Plug {
    fn port(&self) -> u16 {
        self.1
    }

    fn send(&mut self, datagram: &[u8], to: SocketAddrV4) {
        self.0.put(self.1, to.port(), datagram);
    }

    fn receive(&mut self) -> Option<(Vec<u8>, SocketAddrV4)> {
        let mut wire = self.0.0.lock().unwrap();
        let index = wire.iter().position(|&(_, to, _)| to == self.1)?;
        let (from, _, datagram) = wire.remove(index);
        Some((datagram, SocketAddrV4::new(Ipv4Addr::LOCALHOST, from)))
    }
}

fn ping(handle: u8) -> [u8; 22] {
    [0, 1, 0, 0, 0, 2, 0, 4, 0, handle, 0, 0, 0, 1, 2, 0, 0, 0, 0, 0, 0, 0]
}

fn ticks_until_gone(peers: &mut Peers, id: PeerId) -> Option<u32> {
    (1..1000).find(|_| peers.update(TICK) == Some(PeerEvent::Gone(id)))
}

#[test]
fn a_ping_ends_when_a_server_acknowledges_it() {
    let wire = Wire::default();
    let mut browser = wire.peers(1);
    let id = browser.open("127.0.0.1", 2).unwrap();
    assert_eq!(browser.open("127.0.0.1", 2), Err(Error::AlreadyOpen(id)));
    browser.send(id, &Packet::new(0, [])).unwrap();
    browser.close(id);

    assert_eq!(browser.update(TICK), None);
    assert!(matches!(&wire.take_all()[..], [only] if is_ping(only)));
    wire.put(2, 1, &PONG);
    assert_eq!(browser.update(TICK), Some(PeerEvent::Gone(id)));
}

#[test]
fn a_ping_is_answered_with_the_originals_bytes_but_not_for_ever() {
    let wire = Wire::default();
    let mut server = wire.peers(2);
    wire.put(1, 2, &ping(7));

    assert_eq!(server.update(TICK), Some(PeerEvent::New(PeerId(1))));
    let confirm = [0, 1, 0, 0, 0, 3, 0, 4, 0, 7, 0, 0, 0];
    assert_eq!(wire.take_all(), [[&confirm[..], &PONG].concat()]);
    assert_eq!(ticks_until_gone(&mut server, PeerId(1)), Some(301));
    assert!(server.traffic().sent <= 3 * 22);
}

#[test]
fn reliable_packets_arrive_once_and_in_order_over_a_bad_wire() {
    let wire = Wire::default();
    let (mut admin, mut server) = (wire.peers(1), wire.peers(2));
    let id = admin.open("127.0.0.1", 2).unwrap();
    let sent = Vec::from_iter((0..300).map(|kind| Packet::new(kind, [kind as u8; 80])));
    sent.iter().for_each(|packet| admin.send(id, packet).unwrap());

    let (mut echoed, mut dice) = (Vec::new(), 1_u32);
    for _ in 0..600 {
        admin.update(TICK);
        server.update(TICK);
        while let Some((Source::Peer(from), packet)) = server.receive() {
            server.send(from, &packet).unwrap();
        }
        echoed.extend(std::iter::from_fn(|| admin.receive()).map(|(_, packet)| packet));

        let mut under_way = wire.0.lock().unwrap();
        under_way.reverse();
        under_way.retain(|_| {
            dice = dice.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            dice >> 30 != 0
        });
        let twin = under_way.first().cloned();
        under_way.extend(twin);
    }
    assert_eq!(echoed, sent);
}

#[test]
fn newcomers_are_reported_one_by_one_and_heard_only_then() {
    let wire = Wire::default();
    let mut server = wire.peers(2);
    wire.put(8, 2, &ping(1));
    wire.put(9, 2, &ping(1));
    for id in [PeerId(1), PeerId(2)] {
        assert_eq!(server.update(TICK), Some(PeerEvent::New(id)));
        assert_eq!(server.receive(), Some((Source::Peer(id), Packet::new(0, []))));
        assert_eq!(server.receive(), None);
    }

    wire.put(8, 2, &ping(2));
    assert_eq!(server.update(TICK), Some(PeerEvent::Gone(PeerId(1))));
    assert_eq!(server.update(TICK), Some(PeerEvent::New(PeerId(3))));
}

#[test]
fn cut_or_unintroduced_datagrams_make_no_peer() {
    let wire = Wire::default();
    let mut server = wire.peers(2);
    (0..22).filter(|&cut| cut != 13).for_each(|cut| wire.put(1, 2, &ping(1)[..cut]));
    wire.put(1, 2, &ping(1)[13..]);
    assert_eq!((server.update(TICK), server.receive(), wire.take_all()), (None, None, vec![]));
}

#[test]
fn a_crowd_of_strangers_leaves_room_for_our_own_peers() {
    let wire = Wire::default();
    let mut server = wire.peers(2);
    (1000..1300).for_each(|port| wire.put(port, 2, &ping(1)));
    while server.update(Duration::ZERO).is_some() {}
    assert_eq!(server.ids().len(), 128);
    assert!(server.open("127.0.0.1", 3).is_ok());
}

#[test]
fn without_a_transport_sends_go_nowhere() {
    let mut peers = Network::new(Offline).peers();
    peers.bind(3333).unwrap();
    peers.broadcast(&Packet::new(301, [])).unwrap();
    let [first, second] = [(); 2].map(|()| peers.open("127.0.0.1", 3333).unwrap());
    assert_ne!(first, second);
    peers.close(first);
    assert_eq!(ticks_until_gone(&mut peers, first), Some(61));
    assert_eq!((peers.receive(), peers.traffic()), (None, Traffic::default()));
}
