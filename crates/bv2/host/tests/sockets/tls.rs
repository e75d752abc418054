//! The same ports, with a certificate.

use std::fs;
use std::io::Write;
use std::net::{SocketAddr, TcpStream};
use std::sync::Arc;

use bv2_host::Config;
use bv2_map::MapLibrary;
use bv2_wire::framing::{Framing, Link};
use bv2_wire::{ClientMessage, ServerMessage, Slot};
use rustls::{ClientConfig, ClientConnection, RootCertStore, StreamOwned};
use tempfile::TempDir;
use tls::{Acceptor, Files, Source};
use tokio::runtime::Runtime;

use crate::client::{Client, connect, rest_of, upgrade_request};
use crate::server::{Server, eventually};

struct Certificate {
    folder: TempDir,
    trusting: Arc<ClientConfig>,
}

impl Certificate {
    fn new() -> Self {
        Self::written_to(TempDir::new().unwrap())
    }

    fn written_to(folder: TempDir) -> Self {
        let made = rcgen::generate_simple_self_signed(["localhost".to_owned()]).unwrap();
        fs::write(folder.path().join("cert.pem"), made.cert.pem()).unwrap();
        fs::write(folder.path().join("key.pem"), made.signing_key.serialize_pem()).unwrap();
        let mut roots = RootCertStore::empty();
        roots.add(made.cert.der().clone()).unwrap();
        let trusting = ClientConfig::builder_with_provider(tls::provider())
            .with_safe_default_protocol_versions()
            .unwrap()
            .with_root_certificates(roots)
            .with_no_client_auth();
        Self { folder, trusting: Arc::new(trusting) }
    }

    fn server(&self) -> Server {
        let (runtime, folder) = (Runtime::new().unwrap(), self.folder.path());
        let files = Files { certificate: folder.join("cert.pem"), key: folder.join("key.pem") };
        let store = runtime.block_on(store::Store::open(folder, None)).unwrap();
        let tls = Some(runtime.block_on(Acceptor::start(Source::Files(files), store)).unwrap());
        Server::on(runtime, Config::default(), edge::Config { tls, ..Default::default() })
    }

    fn connect(&self, to: SocketAddr) -> StreamOwned<ClientConnection, TcpStream> {
        let name = "localhost".try_into().unwrap();
        let session = ClientConnection::new(Arc::clone(&self.trusting), name).unwrap();
        StreamOwned::new(session, connect(to))
    }
}

#[test]
fn every_port_takes_tls_beside_plain_text() {
    let certificate = Certificate::new();
    let mut server = certificate.server();
    let game = server.session("dm").address();

    let mut secure = [(game, "/"), (server.http, "/bv2/dm")]
        .map(|(port, path)| Client::over(certificate.connect(port), path));
    let mut plain = [Framing::WebSocket, Framing::BaboNet].map(|it| Client::open(game, it));
    assert_eq!(secure.each_mut().map(|player| player.join().0.index()), [0, 1]);
    assert_eq!(plain.each_mut().map(|player| player.join().0.index()), [2, 3]);
    assert_eq!(Client::over(certificate.connect(server.list), "/").browse().len(), 1);

    let mut https = certificate.connect(server.http);
    https.write_all(b"GET /healthz HTTP/1.1\r\nHost: test\r\nConnection: close\r\n\r\n").unwrap();
    assert!(rest_of(https).ends_with("ok\n"));

    let meter = server.host.meter();
    assert_eq!(meter.connections, 4);
    assert!(meter.ticks > 0 && meter.bytes_in > 0 && meter.bytes_out > meter.bytes_in);
    drop((secure, plain));
    eventually(|| server.host.meter().connections == 0);
}

#[test]
fn nothing_is_lost_in_the_hand_over_or_in_records_larger_than_a_read() {
    let certificate = Certificate::new();
    let mut server = certificate.server();
    let socket = certificate.connect(server.session("dm").address());
    let mut ada = Client { socket, link: Link::websocket_client() };
    let slot = Slot::new(0).unwrap();
    // The message that matters is the last of some 35 kB, and no later one pushes it through.
    for _ in 0..4000 {
        ada.queue(&ClientMessage::Pong { slot });
    }
    ada.queue(&ClientMessage::Introduce { slot, name: "Ada".into(), mac: "".into() });
    ada.queue(&ClientMessage::Ready { slot, password: "".into() });

    let all_at_once = [upgrade_request("/").as_bytes(), ada.link.next_write()].concat();
    ada.socket.write_all(&all_at_once).unwrap();
    ada.expect_upgrade();

    while !matches!(ada.receive().expect("a state dump"), ServerMessage::ServerInfo { .. }) {}
}

#[test]
fn a_player_downloads_the_map_and_is_seen_off_in_good_order() {
    let certificate = Certificate::new();
    let mut server = certificate.server();
    let mut ada = Client::over(certificate.connect(server.session("dm").address()), "/");
    let (_, map) = ada.join();
    assert_eq!(ada.download(&map), MapLibrary::built_in().get(&map).unwrap().bvm());

    server.stop();
    while ada.receive::<ServerMessage>().is_some() {}
    assert_eq!(rest_of(ada.socket), "", "TLS says goodbye too");
}

#[test]
fn a_renewed_certificate_is_used_without_a_restart() {
    let old = Certificate::new();
    let mut server = old.server();
    let mut ada = Client::over(old.connect(server.session("dm").address()), "/");
    ada.join();

    let new = Certificate::written_to(old.folder);

    eventually(|| {
        ada.until(Some).expect("Ada stays connected");
        new.connect(server.http).write_all(b"GET").is_ok()
    });
}
