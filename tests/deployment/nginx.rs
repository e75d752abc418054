//! A real nginx, set up by the example that we ship.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::net::{Ipv4Addr, SocketAddr};
use std::process::Command;
use std::time::{Duration, Instant};

use bv2_wire::ServerMessage;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::daemon::{Daemon, free_addresses};
use crate::link::{Certificate, connect_from, get, secure};
use crate::player::Player;
use crate::program::{Folder, Program, held_port};

const EXAMPLE: &str = include_str!("../../packaging/nginx.conf");
const CLUSTER_EXAMPLE: &str = include_str!("../../packaging/nginx-cluster.conf");
const ADA: Ipv4Addr = Ipv4Addr::new(127, 0, 0, 5);
const GRACE: Ipv4Addr = Ipv4Addr::new(127, 0, 0, 6);

/// One process, which writes only to its own folder.
const MAIN_FILE: &str = "
    daemon off; master_process off; pid nginx.pid; events {}
    http {
        access_log off;
        client_body_temp_path temp; proxy_temp_path temp;
        fastcgi_temp_path temp; uwsgi_temp_path temp; scgi_temp_path temp;
        include rejoin.conf;
    }";

struct Nginx {
    http: SocketAddr,
    https: SocketAddr,
    root: String,
    _running: (Daemon, TempDir),
}

impl Nginx {
    fn before(rejoin: &mut Program) -> Self {
        Self::start(EXAMPLE, &[("127.0.0.1:8080", rejoin.address_of("HTTP"))])
    }

    fn before_cluster([a, b, c]: [SocketAddr; 3]) -> Self {
        let nodes = [("10.0.0.11:8080", a), ("10.0.0.12:8080", b), ("10.0.0.13:8080", c)];
        Self::start(CLUSTER_EXAMPLE, &nodes)
    }

    fn start(example: &str, nodes: &[(&str, SocketAddr)]) -> Self {
        let (folder, [http, https]) = (TempDir::new().unwrap(), free_addresses());
        let mut site = example.to_owned();
        let nodes = nodes.iter().map(|&(theirs, ours)| (theirs, ours.to_string()));
        for (theirs, ours) in nodes.chain([
            ("listen 80", format!("listen {http}")),
            ("listen 443", format!("listen {https}")),
            ("/etc/letsencrypt/live/play.example.org/", String::new()),
        ]) {
            assert!(site.contains(theirs), "the example no longer says {theirs}");
            site = site.replace(theirs, &ours);
        }
        let Certificate { pem, key } = Certificate::new();
        for (name, text) in [
            ("nginx.conf", MAIN_FILE),
            ("rejoin.conf", &site),
            ("fullchain.pem", &pem),
            ("privkey.pem", &key),
        ] {
            fs::write(folder.path().join(name), text).unwrap();
        }

        // Debian keeps it off an ordinary user's PATH.
        let debian = Some("/usr/sbin/nginx").filter(|path| fs::exists(path).unwrap_or(false));
        let mut nginx = Command::new(debian.unwrap_or("nginx"));
        nginx.arg("-p").arg(folder.path()).args(["-c", "nginx.conf", "-e", "stderr"]);
        let daemon = Daemon::start(&mut nginx, &folder.path().join("log"), https);
        Self { http, https, root: pem, _running: (daemon, folder) }
    }

    /// The status that a request without a body gets.
    fn status(&self, method_and_path: &str) -> String {
        let (mut link, mut line) = (connect_from(ADA, self.http), String::new());
        write!(link, "{method_and_path} HTTP/1.0\r\n\r\n").unwrap();
        BufReader::new(link).read_line(&mut line).unwrap();
        line.split(' ').nth(1).expect(&line).into()
    }
}

#[test]
#[ignore = "needs nginx; scripts/test installs it"]
fn players_play_through_nginx_under_their_own_addresses() {
    let mut rejoin = Folder::new().serve("--trusted-proxy 127.0.0.1");
    let nginx = Nginx::before(&mut rejoin);
    let https = |from| secure(connect_from(from, nginx.https), &nginx.root).unwrap();
    let ws = |from| Player::open(connect_from(from, nginx.http), "/bv2/default");

    Player::open(https(ADA), "/bv2/default").play_before(&mut ws(GRACE));
    ws(GRACE).play_before(&mut Player::open(https(ADA), "/bv2/default"));

    rejoin.logged(&format!("from={ADA}:"));
    rejoin.logged(&format!("from={GRACE}:"));
    assert!(!rejoin.log().contains("192.0.2.66"), "a player's own claim was believed");
    assert_eq!(get(https(ADA), "/healthz"), "ok\n");
    assert!(get(https(ADA), "/play/main.js").contains("game.wasm"));
}

#[test]
#[ignore = "needs nginx; scripts/test installs it"]
fn a_proxy_that_is_not_trusted_is_not_believed() {
    let mut rejoin = Folder::new().serve("--trusted-proxy 10.0.0.0/8");
    let nginx = Nginx::before(&mut rejoin);

    Player::open(connect_from(ADA, nginx.http), "/bv2/default").spectate();

    assert!(rejoin.logged("connected over").contains("from=127.0.0.1:"));
}

#[test]
#[ignore = "needs nginx; scripts/test installs it"]
fn an_idle_player_outlasts_the_default_timeouts() {
    assert!(!EXAMPLE.contains("timeout"), "the defaults are 60 s");
    // A script's session has no bots, so pings are all there is to hear.
    let folder = Folder::new().with("quiet.cfg", "set sv_port 0\ndedicate DM-Kiln\n");
    let mut rejoin = folder.serve("--script quiet.cfg --trusted-proxy 127.0.0.1");
    let nginx = Nginx::before(&mut rejoin);
    let mut ada = Player::open(connect_from(ADA, nginx.http), "/bv2/quiet");
    ada.spectate();

    let past_the_timeouts = Instant::now() + Duration::from_secs(65);
    let lobby = std::thread::spawn(move || idle_in_the_lobby(nginx.http, past_the_timeouts));
    while Instant::now() < past_the_timeouts {
        ada.receive();
    }

    while !matches!(ada.receive(), ServerMessage::Ping { .. }) {}
    assert!(!rejoin.log().contains("disconnected"), "{}", rejoin.log());
    assert_eq!(lobby.join().unwrap()["events"], json!([]));
}

/// A node that answers 503 to each request whose first line holds `refused`, and 200 to the rest.
fn node_refusing(refused: &'static str) -> SocketAddr {
    let (listener, _) = held_port();
    let address = listener.local_addr().unwrap();
    std::thread::spawn(move || {
        for mut link in listener.incoming().map(Result::unwrap) {
            let lines = BufReader::new(&link).lines().map(Result::unwrap);
            let head: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
            let status = if head[0].contains(refused) { 503 } else { 200 };
            link.write_all(format!("HTTP/1.0 {status} Mock\r\n\r\n").as_bytes()).unwrap();
        }
    });
    address
}

#[test]
#[ignore = "needs nginx; scripts/test installs it"]
fn a_request_that_a_node_refuses_goes_to_the_next_if_it_is_safe_to_repeat() {
    let nodes = ["/", "/", "nothing"].map(node_refusing);
    for (request, expected) in [
        ("GET /bv2/default", "200"),
        ("GET /master", "200"),
        ("GET /v1/events", "200"),
        ("POST /v1/sessions", "200"),
        ("POST /v1/games/7/join", "200"),
        ("POST /v1/profiles", "503"),
    ] {
        assert_eq!(Nginx::before_cluster(nodes).status(request), expected, "{request}");
    }
}

#[test]
#[ignore = "needs nginx; scripts/test installs it"]
fn polls_go_on_while_every_node_refuses_to_sign_in() {
    let nginx = Nginx::before_cluster(["/v1/sessions"; 3].map(node_refusing));
    for _ in 0..4 {
        assert_eq!(nginx.status("POST /v1/sessions"), "503");
        assert_eq!(nginx.status("GET /v1/events"), "200");
    }
}

/// Polls with the default wait, and returns the answer to one more poll.
fn idle_in_the_lobby(proxy: SocketAddr, until: Instant) -> Value {
    let agent = ureq::Agent::config_builder()
        .proxy(None)
        .timeout_global(Some(Duration::from_secs(90)))
        .build()
        .new_agent();
    let signed_in = agent
        .post(format!("http://{proxy}/v1/sessions"))
        .send_json(json!({"title": "thug", "name": "Ada"}));
    let session: Value = signed_in.unwrap().body_mut().read_json().unwrap();
    let bearer = format!("Bearer {}", session["token"].as_str().unwrap());
    let poll = |query: &str| -> Value {
        let request =
            agent.get(format!("http://{proxy}/v1/events{query}")).header("authorization", &bearer);
        request.call().unwrap().body_mut().read_json().unwrap()
    };
    while Instant::now() < until {
        poll("");
    }
    poll("?wait=0")
}
