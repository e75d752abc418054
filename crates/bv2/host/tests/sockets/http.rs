//! What the program's routes can count on: who is asking, and that nobody stalls for ever.

use std::convert::Infallible;
use std::io::{Read, Write};
use std::net::TcpStream;
use std::time::Duration;

use axum::body::{Body, Bytes};
use axum::routing::{get, post};
use axum::{Extension, Router};
use bv2_host::{Config, Limits};
use futures_util::stream;
use tokio::runtime::Runtime;

use crate::client::{Client, connect, rest_of};
use crate::server::{Server, eventually};

pub fn routes() -> Router {
    let who = async |Extension(client): Extension<bv2_host::Client>| {
        format!("{} secure={}", client.address, client.secure)
    };
    let flood = async || {
        Body::from_stream(stream::repeat(Ok::<_, Infallible>(Bytes::from_static(&[0; 4096]))))
    };
    let long_poll = async || {
        tokio::time::sleep(Duration::from_secs(4)).await;
        "news"
    };
    Router::new()
        .route("/who", get(who))
        .route("/flood", get(flood))
        .route("/poll", get(long_poll))
        .route("/upload", post(async |body: Bytes| body.len().to_string()))
}

fn server(trusted: &[&str], limits: Limits) -> Server {
    let trusted_proxies = trusted.iter().map(|range| range.parse().unwrap()).collect();
    let config = Config { trusted_proxies, limits, ..Config::default() };
    Server::on(Runtime::new().unwrap(), config, routes())
}

fn impatient() -> Limits {
    Limits { handshake_seconds: 1.try_into().unwrap(), ..Limits::default() }
}

fn ask(server: &Server, request: &str, headers: &str) -> TcpStream {
    let mut socket = connect(server.http);
    let head = format!("{request} HTTP/1.1\r\nHost: test\r\nConnection: close\r\n{headers}\r\n");
    // The server may have closed already, which the answer shows.
    let _ = socket.write_all(head.as_bytes());
    socket
}

#[test]
fn forwarded_headers_are_believed_from_trusted_proxies_only() {
    let headers = "X-Forwarded-For: 192.0.2.66, 192.0.2.1\r\nX-Forwarded-Proto: https\r\n";
    let who = |trusted| rest_of(ask(&server(&[trusted], Limits::default()), "GET /who", headers));

    assert!(who("127.0.0.1/32").ends_with("192.0.2.1 secure=true"));
    assert!(who("10.0.0.0/8").ends_with("127.0.0.1 secure=false"));
}

#[test]
fn behind_a_proxy_each_client_has_its_own_share_and_loopback_is_not_exempt() {
    let limits = Limits { connections_per_address: 1, ..Limits::default() };
    let mut server = server(&["127.0.0.1/32"], limits);
    let mut local = Client::at(server.session("dm").address(), "/");
    local.join();

    assert!(rest_of(ask(&server, "GET /who", "")).starts_with("HTTP/1.1 429"));
    let forwarded = ask(&server, "GET /who", "X-Forwarded-For: 192.0.2.1\r\n");
    assert!(rest_of(forwarded).starts_with("HTTP/1.1 200"));
}

#[test]
fn a_body_that_never_ends_is_refused_but_a_long_poll_is_left_alone() {
    let server = server(&[], impatient());
    let poll = ask(&server, "GET /poll", "");
    let mut upload = ask(&server, "POST /upload", "Content-Length: 100\r\n");
    upload.write_all(b"a start").unwrap();

    assert!(rest_of(upload).ends_with("the request's body came too slowly"));
    assert!(rest_of(poll).ends_with("news"));
}

#[test]
fn a_proxys_idle_connection_outlasts_the_handshake_time() {
    let server = server(&[], impatient());
    let mut proxy = connect(server.http);
    proxy.write_all(b"GET /who HTTP/1.1\r\nHost: test\r\n\r\n").unwrap();
    // A connection that asks nothing is closed after that time, and this one came later.
    for _ in 0..2 {
        assert_eq!(rest_of(connect(server.http)), "");
    }

    proxy.write_all(b"GET /healthz HTTP/1.1\r\nHost: test\r\nConnection: close\r\n\r\n").unwrap();
    assert!(rest_of(proxy).ends_with("ok\n"));
}

#[test]
fn a_client_that_stops_reading_gives_up_its_place() {
    let server = server(&[], Limits { connections: 1, ..impatient() });
    let mut stalled = ask(&server, "GET /flood", "");
    stalled.read_exact(&mut [0; 12]).unwrap();

    eventually(|| rest_of(ask(&server, "GET /healthz", "")).ends_with("ok\n"));
}

#[test]
fn flushing_waits_for_the_reader_of_notices() {
    let server = Server::start();
    server.runtime.block_on(async {
        let mut flush = std::pin::pin!(server.host.flush_notices());
        let marker = tokio::select! {
            () = &mut flush => panic!("nobody has read the marker"),
            notice = server.host.next_notice() => notice,
        };
        assert!(matches!(marker.news, bv2_host::News::Marker(_)));
        drop(marker);
        flush.await;
    });
}
