//! A server and its clients in one process, with no transport.

use std::net::{IpAddr, Ipv4Addr};

use bv2_babonet::*;

fn join(network: &Network, server: &mut Server) -> (Client, ClientId) {
    let mut client = network.connect("127.0.0.1", server.port());
    assert_eq!(client.update(), Some(ClientEvent::Connected));
    let Some(ServerEvent::Joined { client: id, .. }) = server.update() else { panic!() };
    (client, id)
}

fn game(max_clients: usize) -> (Network, Server) {
    let mut network = Network::new(Offline);
    let server = network.host(3333, max_clients).unwrap();
    (network, server)
}

fn empty(kind: u16) -> Packet {
    Packet::new(kind, [])
}

fn kinds(client: &mut Client) -> Vec<u16> {
    client.update();
    std::iter::from_fn(|| client.receive()).map(|packet| packet.kind).collect()
}

#[test]
fn any_local_address_reaches_the_hosted_game_and_no_other_does() {
    #[derive(Debug)]
    struct Machine;
    impl Transport for Machine {
        fn open(&self, address: &Address) -> Result<Box<dyn Socket>, Error> {
            Offline.open(address)
        }
        fn local_addresses(&self) -> Vec<IpAddr> {
            vec![Ipv4Addr::new(192, 0, 2, 7).into()]
        }
    }
    let mut network = Network::new(Machine);
    let server = network.host(3333, 32).unwrap();

    for host in ["", "LocalHost", "127.0.0.9", "::1", "0.0.0.0", "192.0.2.7", "ws://[::1]:3333"] {
        assert_eq!(network.connect(host, 3333).update(), Some(ClientEvent::Connected), "{host}");
    }
    let offline = Some(ClientEvent::Failed(Error::Offline));
    assert_eq!(network.connect("192.0.2.8", 3333).update(), offline);
    assert_eq!(network.connect("127.0.0.1", 3334).update(), offline);
    drop(server);
    assert_eq!(network.connect("127.0.0.1", 3333).update(), offline);
    assert_eq!(network.connect("", 3333).update(), Some(ClientEvent::Failed(Error::NoAddress)));
}

#[test]
fn a_newcomer_neither_hears_nor_is_heard_before_it_is_reported() {
    let (network, mut server) = game(32);
    let [mut ada, mut bob] = [(); 2].map(|()| network.connect("localhost", 3333));
    bob.send(&empty(7)).unwrap();
    bob.update();

    server.update().unwrap();
    server.broadcast(&empty(1)).unwrap();
    assert_eq!(server.receive(), None);
    server.update().unwrap();
    server.broadcast(&empty(2)).unwrap();
    assert_eq!(server.update(), None);

    assert_eq!((kinds(&mut ada), kinds(&mut bob)), (vec![1, 2], vec![2]));
    assert_eq!(server.receive(), Some((ClientId(2), empty(7))));
}

#[test]
fn the_earliest_client_is_read_first_and_a_leaver_takes_its_packets_along() {
    let (network, mut server) = game(32);
    let mut clients = Vec::from_iter((0..3).map(|_| join(&network, &mut server).0));
    for (index, kind) in [(2, 30), (1, 20), (0, 10), (2, 31), (0, 11)] {
        clients[index].send(&empty(kind)).unwrap();
        clients[index].update();
    }
    clients.remove(1);

    let left = ServerEvent::Left { client: ClientId(2), reason: Error::Closed };
    assert_eq!(server.update(), Some(left));
    let heard = std::iter::from_fn(|| server.receive()).map(|(_, packet)| packet.kind);
    assert_eq!(Vec::from_iter(heard), [10, 11, 30, 31]);
    assert_eq!(join(&network, &mut server).1, ClientId(4));
}

#[test]
fn a_kicked_client_reads_what_was_flushed_before_it_learns_of_the_close() {
    let (network, mut server) = game(32);
    let (mut ada, id) = join(&network, &mut server);
    server.send(id, &empty(1)).unwrap();
    server.flush();
    server.send(id, &empty(2)).unwrap();
    server.disconnect(id).unwrap();

    assert_eq!((server.update(), server.disconnect(id)), (None, Err(Error::Unknown)));
    assert_eq!([ada.update(), ada.update()], [None, None]);
    assert_eq!(kinds(&mut ada), [1]);
    assert_eq!(ada.update(), Some(ClientEvent::Closed(Error::Closed)));
}

#[test]
fn a_full_or_shut_server_turns_newcomers_away() {
    let (network, mut server) = game(1);
    let (_ada, id) = join(&network, &mut server);
    for _full_then_shut in 0..2 {
        let mut late = network.connect("localhost", 3333);
        late.update();
        assert_eq!(server.update(), None);
        assert_eq!(late.update(), Some(ClientEvent::Closed(Error::Closed)));
        let _ = server.disconnect(id);
        server.set_accepting(false);
    }
}

#[test]
fn a_client_that_stops_reading_is_dropped() {
    let (network, mut server) = game(32);
    let (_asleep, client) = join(&network, &mut server);
    let event = (0..2 * MAX_QUEUED_BYTES / 1000).find_map(|_| {
        server.broadcast(&Packet::new(1, [0; 1000])).unwrap();
        server.update()
    });
    assert_eq!(event, Some(ServerEvent::Left { client, reason: Error::TooSlow }));
}

#[test]
fn a_rate_spreads_packets_over_updates() {
    let (network, mut server) = game(32);
    let (mut ada, id) = join(&network, &mut server);
    server.set_rate(id, 8).unwrap();
    (1..=3).for_each(|kind| server.send(id, &empty(kind)).unwrap());
    server.update();
    assert_eq!((kinds(&mut ada), server.queued_packets()), (vec![1, 2], 1));
    assert_eq!((server.traffic().sent, ada.traffic().received), (8, 8));
}

#[test]
fn bad_ports_packets_and_addresses_are_refused() {
    let (mut network, mut server) = game(32);
    assert!(matches!(network.host(3333, 32), Err(Error::Port { .. })));
    assert!(matches!(network.host(11111, 32), Err(Error::Port { .. })));
    let too_big = Packet::new(1, [0; MAX_PAYLOAD_BYTES + 1]);
    assert_eq!(server.broadcast(&too_big), Err(Error::Oversized { size: 1025, limit: 1024 }));
    for bad in [
        "a b",
        "ws://a/\r\nb",
        "http://a",
        "ws://",
        "a:0",
        "a:70000",
        "ws://u@a",
        "é",
        "a/b",
        "a,b",
        ":1",
    ] {
        assert!(matches!(Address::parse(bad, 1), Err(Error::BadAddress(_))), "{bad}");
    }
}

#[test]
fn an_address_becomes_a_url() {
    for (given, url) in [
        ("Games.example", "ws://games.example:3333/"),
        ("games.example:4444", "ws://games.example:4444/"),
        ("::1", "ws://[::1]:3333/"),
        ("wss://games.example/bv2/Ctf?a=1#top", "wss://games.example:443/bv2/Ctf?a=1"),
        ("WS://[::1]?a", "ws://[::1]:80/?a"),
    ] {
        assert_eq!(Address::parse(given, 3333).unwrap().url(), url);
    }
}

#[test]
fn a_made_up_mac_is_local_and_survives_being_stored() {
    let mac = Mac::made_up(0x0605_0403_02fd);
    assert_eq!(mac.to_string(), "fe-02-03-04-05-06");
    assert_eq!((Mac::parse("fe-02-03-04-05-06\n"), Mac::parse("fe-02")), (Some(mac), None));
}
