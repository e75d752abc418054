//! Strangers at the ports.

use std::io::Write;
use std::net::SocketAddr;
use std::time::Duration;

use bv2_host::{Config, Framings};
use bv2_wire::framing::Framing;
use tokio::runtime::Runtime;

use crate::client::{Client, connect, rest_of, upgrade_request};
use crate::server::{Server, eventually};

/// Long enough that a slow test is never taken for a silent client.
const FOR_EVER: Duration = Duration::from_secs(600);

fn answer(to: SocketAddr, request: &[u8]) -> String {
    let mut socket = connect(to);
    // The server may have closed already, which the answer shows.
    let _ = socket.write_all(request);
    rest_of(socket)
}

fn get(to: SocketAddr, path: &str) -> String {
    answer(to, format!("GET {path} HTTP/1.1\r\nHost: test\r\nConnection: close\r\n\r\n").as_bytes())
}

#[test]
fn the_http_port_serves_health_and_the_sessions_paths() {
    let mut server = Server::start();
    server.session("dm");

    assert!(get(server.http, "/healthz").ends_with("\r\n\r\nok\n"));

    assert!(get(server.http, "/bv2/dm").starts_with("HTTP/1.1 426"));
    for path in ["/bv2/other", "/bv2/port/1", "/bv2/port/many", "/other"] {
        assert!(get(server.http, path).starts_with("HTTP/1.1 404"), "{path}");
    }
}

#[test]
fn garbage_and_tls_are_closed_without_taking_a_seat() {
    let mut server = Server::with(Config { sniff_wait: FOR_EVER, ..Config::default() });
    let session = server.session("dm");

    for port in [session.address(), server.list] {
        assert_eq!(answer(port, b"SSH-2.0-test\r\n"), "");
        assert_eq!(answer(port, b"\x16\x03\x01\x02\x00"), "");
        assert!(get(port, "/").starts_with("HTTP/1.1 426"));
    }
    assert!(answer(server.http, b"\0\0\0\0\r\n\r\n").starts_with("HTTP/1.1 400"));

    assert_eq!(Client::open(session.address(), Framing::WebSocket).slot().index(), 0);
}

#[test]
fn a_port_with_one_framing_does_not_wait_to_find_out() {
    let mut server = Server::with(Config {
        game_framings: Framings::Only(Framing::BaboNet),
        master_framings: Framings::Only(Framing::WebSocket),
        sniff_wait: FOR_EVER,
        ..Config::default()
    });
    let session = server.session("dm");

    assert_eq!(Client::open(session.address(), Framing::BaboNet).slot().index(), 0);
    let rows = Client::open(server.list, Framing::WebSocket).browse();
    assert_eq!(rows, [], "a WebSocket client could not join the game");
}

#[test]
fn a_handshake_that_never_ends_is_cut_off() {
    let edge = edge::Config { handshake_time: Duration::from_secs(1), ..Default::default() };
    let config = Config { sniff_wait: FOR_EVER, ..Config::default() };
    let mut server = Server::on(Runtime::new().unwrap(), config, edge);
    let session = server.session("dm");

    let half_open = [session.address(), server.list, server.http].map(|port| {
        let mut socket = connect(port);
        socket.write_all(&upgrade_request("/").as_bytes()[..20]).unwrap();
        socket
    });
    let mut silent = Client::open(server.list, Framing::WebSocket);

    assert_eq!(half_open.map(rest_of), ["", "", ""]);
    assert_eq!(silent.receive::<bv2_wire::master::FromMaster>(), None);
}

#[test]
fn players_count_against_the_limit_on_connections_until_they_leave() {
    let edge = edge::Config { connections: 1, ..Default::default() };
    let mut server = Server::on(Runtime::new().unwrap(), Config::default(), edge);
    let mut ada = Client::open(server.session("dm").address(), Framing::WebSocket);
    ada.join();

    assert_eq!(get(server.http, "/healthz"), "");
    drop(ada);

    eventually(|| get(server.http, "/healthz").ends_with("ok\n"));
}
