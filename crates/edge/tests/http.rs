//! What the program's routes can count on: who is asking, and that nobody stalls for ever.

use std::convert::Infallible;
use std::io::{Read, Write};
use std::net::{Ipv4Addr, SocketAddr, TcpStream};
use std::time::{Duration, Instant};

use axum::body::{Body, Bytes};
use axum::routing::{get, post};
use axum::{Extension, Router};
use edge::{Client, Config, Edge};
use futures_util::stream;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::runtime::Runtime;

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(20);

fn routes() -> Router {
    let who = async |Extension(client): Extension<Client>| {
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

struct Server {
    http: SocketAddr,
    runtime: Runtime,
}

fn server(trusted: &[&str], config: Config) -> Server {
    let trusted_proxies = trusted.iter().map(|range| range.parse().unwrap()).collect();
    let edge =
        Edge::new(Config { bind: Some(Ipv4Addr::LOCALHOST.into()), trusted_proxies, ..config });
    let runtime = Runtime::new().unwrap();
    let listener = runtime.block_on(async { edge.listen(0) }).unwrap();
    let http = listener.address();
    runtime.spawn(edge.serve_site(listener, routes().into()));
    Server { http, runtime }
}

fn impatient() -> Config {
    Config { handshake_time: Duration::from_secs(1), ..Config::default() }
}

fn connect(to: SocketAddr) -> TcpStream {
    let socket = TcpStream::connect(to).unwrap();
    socket.set_read_timeout(Some(PATIENCE)).unwrap();
    socket
}

fn rest_of(mut socket: TcpStream) -> String {
    let mut text = String::new();
    if let Err(error) = socket.read_to_string(&mut text) {
        assert_eq!(error.kind(), std::io::ErrorKind::ConnectionReset);
    }
    text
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
    let who = |trusted| rest_of(ask(&server(&[trusted], Config::default()), "GET /who", headers));

    assert!(who("127.0.0.1/32").ends_with("192.0.2.1 secure=true"));
    assert!(who("10.0.0.0/8").ends_with("127.0.0.1 secure=false"));
}

#[test]
fn behind_a_proxy_each_client_has_its_own_share_and_loopback_is_not_exempt() {
    let config = Config { connections_per_address: 1, ..Config::default() };
    let server = server(&["127.0.0.1/32"], config);
    let mut local = ask(&server, "GET /flood", "");
    local.read_exact(&mut [0; 12]).unwrap();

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

    proxy.write_all(b"GET /who HTTP/1.1\r\nHost: test\r\nConnection: close\r\n\r\n").unwrap();
    assert!(rest_of(proxy).ends_with("secure=false"));
}

#[test]
fn a_client_that_stops_reading_gives_up_its_place() {
    let server = server(&[], Config { connections: 1, ..impatient() });
    let mut stalled = ask(&server, "GET /flood", "");
    stalled.read_exact(&mut [0; 12]).unwrap();

    let deadline = Instant::now() + PATIENCE;
    while !rest_of(ask(&server, "GET /who", "")).ends_with("secure=false") {
        assert!(Instant::now() < deadline, "the stalled client keeps its place");
        std::thread::sleep(Duration::from_millis(20));
    }
}

#[test]
fn a_request_over_tls_is_secure() {
    let (acceptor, certificate) = tls::Acceptor::self_signed();
    let server = server(&[], Config { tls: Some(acceptor), ..Config::default() });

    let answer = server.runtime.block_on(async {
        let socket = tokio::net::TcpStream::connect(server.http).await.unwrap();
        let (mut https, mut answer) = (certificate.connect(socket).await.unwrap(), String::new());
        https.write_all(b"GET /who HTTP/1.0\r\n\r\n").await.unwrap();
        https.read_to_string(&mut answer).await.map(|_| answer)
    });
    assert!(answer.unwrap().ends_with("127.0.0.1 secure=true"));
}
