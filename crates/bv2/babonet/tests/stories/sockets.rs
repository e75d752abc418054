//! The native transport, on loopback.

use std::io::{Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use bv2_babonet::*;
use bv2_wire::framing::Greeting;

use crate::eventually;

fn native(framing: Framing) -> Native {
    Native { framing, bind: Ipv4Addr::LOCALHOST, lan_port: 0, ..Native::default() }
}

/// Serves one connection, and gives its port.
fn stand_in(serve: impl FnOnce(TcpStream) + Send + 'static) -> u16 {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = listener.local_addr().unwrap().port();
    thread::spawn(move || serve(listener.accept().unwrap().0));
    port
}

fn says(bytes: impl Into<Vec<u8>>) -> u16 {
    let bytes = bytes.into();
    stand_in(move |mut tcp| {
        tcp.write_all(&bytes).unwrap();
        let _ = tcp.read_to_end(&mut Vec::new());
    })
}

/// Everything up to the end of the connection.
fn life(mut client: Client) -> (Vec<Packet>, ClientEvent) {
    let mut packets = Vec::new();
    let end = eventually(|| {
        let event = client.update();
        packets.extend(std::iter::from_fn(|| client.receive()));
        event.filter(|event| *event != ClientEvent::Connected)
    });
    (packets, end)
}

#[test]
fn one_port_serves_a_map_to_both_framings() {
    let mut server = Network::new(native(Framing::WebSocket)).host(0, 32).unwrap();
    let map = Vec::from_iter((0..60).map(|n| Packet::new(210, vec![n; usize::from(n % 2) * 252])));
    for framing in [Framing::WebSocket, Framing::BaboNet] {
        let mut client = Network::new(native(framing)).connect("127.0.0.1", server.port());
        client.send(&Packet::new(209, [9])).unwrap();
        let (id, request) = eventually(|| {
            client.update();
            server.update();
            server.receive()
        });
        assert_eq!(request, Packet::new(209, [9]));

        map.iter().for_each(|chunk| server.send(id, chunk).unwrap());
        let mut received = Vec::new();
        eventually(|| {
            assert_eq!((server.update(), client.update()), (None, None));
            received.extend(std::iter::from_fn(|| client.receive()));
            (received.len() >= map.len()).then_some(())
        });
        assert_eq!(received, map);

        drop(client);
        let left = ServerEvent::Left { client: id, reason: Error::Closed };
        assert_eq!(eventually(|| server.update()), left);
    }
}

#[test]
fn a_secure_url_needs_a_trusted_certificate() {
    let made = rcgen::generate_simple_self_signed(["127.0.0.1".to_owned()]).unwrap();
    let key = rustls::pki_types::PrivatePkcs8KeyDer::from(made.signing_key.serialize_der());
    #[allow(deprecated)]
    let provider = Arc::new(rustls::crypto::ring::default_provider());
    let config = rustls::ServerConfig::builder_with_provider(provider)
        .with_safe_default_protocol_versions()
        .unwrap()
        .with_no_client_auth()
        .with_single_cert(vec![made.cert.der().clone()], key.into());
    let config = Arc::new(config.unwrap());

    let visit = |extra_roots| {
        let tls = rustls::ServerConnection::new(config.clone()).unwrap();
        let port = stand_in(|tcp| {
            let stream = rustls::StreamOwned::new(tls, tcp);
            let Ok(mut socket) = tungstenite::accept(stream) else { return };
            let message = socket.read().unwrap();
            assert_eq!(message.clone().into_data()[..], [204, 0, 1, 0, 5]);
            socket.send(message).unwrap();
        });
        let network = Network::new(Native { extra_roots, ..native(Framing::BaboNet) });
        let mut client = network.connect(&format!("wss://127.0.0.1:{port}/bv2/ctf"), 0);
        client.send(&Packet::unreliable(204, [5])).unwrap();
        life(client)
    };
    let trusted = visit(vec![made.cert.der().to_vec()]);
    assert_eq!(trusted, (vec![Packet::new(204, [5])], ClientEvent::Closed(Error::Closed)));
    assert!(matches!(visit(Vec::new()).1, ClientEvent::Failed(Error::Insecure(_))));
}

#[test]
fn a_wrong_kind_of_server_gets_a_plain_message() {
    let end = |framing, port| life(Network::new(native(framing)).connect("127.0.0.1", port)).1;
    let rejected = |why: &str| ClientEvent::Failed(Error::Rejected(why.into()));
    let greeting = Greeting::new(1, 1).to_bytes();

    let missing = says("HTTP/1.1 404 Not Found\r\n\r\n");
    assert_eq!(end(Framing::WebSocket, missing), ClientEvent::Failed(Error::NoSuchGame));
    let forbidden = says("HTTP/1.1 403 Forbidden\r\n\r\n");
    assert_eq!(end(Framing::WebSocket, forbidden), rejected("it answered with HTTP status 403"));
    assert_eq!(end(Framing::WebSocket, says(greeting)), rejected("it does not speak WebSocket"));
    let garbled = end(Framing::BaboNet, says([&greeting[..], b"not a batch"].concat()));
    assert!(matches!(garbled, ClientEvent::Closed(Error::Garbled(_))), "{garbled:?}");
    assert_eq!(end(Framing::BaboNet, stand_in(drop)), ClientEvent::Failed(Error::Closed));

    // This port is ours, and nothing listens on it.
    let deaf = socket2::Socket::new(socket2::Domain::IPV4, socket2::Type::STREAM, None).unwrap();
    deaf.bind(&std::net::SocketAddrV4::new(Ipv4Addr::LOCALHOST, 0).into()).unwrap();
    let port = deaf.local_addr().unwrap().as_socket().unwrap().port();
    if cfg!(target_os = "linux") {
        assert_eq!(end(Framing::WebSocket, port), ClientEvent::Failed(Error::Refused));
    }
}

#[test]
fn a_silent_server_does_not_hold_up_the_caller() {
    let mut client = Network::new(native(Framing::WebSocket)).connect("127.0.0.1", says(""));
    assert_eq!([client.update(), client.update()], [None, None]);
}

#[test]
fn a_plain_web_request_takes_no_seat_and_a_taken_port_is_an_error() {
    let mut server = Network::new(native(Framing::WebSocket)).host(0, 32).unwrap();
    let mut browser = TcpStream::connect(("127.0.0.1", server.port())).unwrap();
    browser.write_all(b"GET / HTTP/1.1\r\nHost: a\r\n\r\n").unwrap();
    browser.set_nonblocking(true).unwrap();
    let mut answer = String::new();
    eventually(|| {
        assert_eq!(server.update(), None);
        browser.read_to_string(&mut answer).ok()
    });
    assert!(answer.starts_with("HTTP/1.1 426"), "{answer}");

    let error = Network::new(native(Framing::WebSocket)).host(server.port(), 32).unwrap_err();
    assert!(error.to_string().ends_with("another program is using it."), "{error}");
}

#[test]
fn a_peer_is_found_by_name() {
    let [mut admin, mut server] = [(); 2].map(|()| Network::new(native(Framing::BaboNet)).peers());
    server.bind(0).unwrap();
    let id = admin.open("localhost", server.port().unwrap()).unwrap();
    admin.send(id, &Packet::new(20002, [])).unwrap();
    let heard = eventually(|| {
        admin.update(Duration::ZERO);
        server.update(Duration::ZERO);
        server.receive()
    });
    assert_eq!(heard, (Source::Peer(PeerId(1)), Packet::new(20002, [])));
    assert_eq!(server.address(PeerId(1)).map(|address| address.port()), admin.port());
}

/// Only Linux's loopback carries broadcasts.
#[cfg(target_os = "linux")]
#[test]
fn a_broadcast_reaches_every_game_on_the_port() {
    let (_reserved, everyone) = native(Framing::BaboNet).join_lan().unwrap().unwrap();
    assert!(everyone.ip().is_loopback());
    let lan = Native { lan_port: everyone.port(), ..native(Framing::BaboNet) };
    let mut games = [(); 2].map(|()| Network::new(lan.clone()).peers());
    let query = Packet::unreliable(301, *b"3333113333\0\0");
    games[0].broadcast(&query).unwrap();
    for game in &mut games {
        let heard = eventually(|| {
            game.update(Duration::ZERO);
            game.receive()
        });
        assert!(matches!(heard, (Source::Lan(_), packet) if packet == query));
    }
}
