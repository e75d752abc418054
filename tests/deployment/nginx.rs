//! A real nginx, set up by the example that we ship.

use std::fs;
use std::net::{Ipv4Addr, SocketAddr};
use std::process::Command;
use std::time::{Duration, Instant};

use bv2_wire::ServerMessage;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::daemon::{Daemon, free_addresses};
use crate::link::{Certificate, connect_from, get, secure};
use crate::player::Player;
use crate::program::{Folder, Program};

const EXAMPLE: &str = include_str!("../../packaging/nginx.conf");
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
        let (folder, [http, https]) = (TempDir::new().unwrap(), free_addresses());
        let mut site = EXAMPLE.to_owned();
        for (theirs, ours) in [
            ("listen 80", format!("listen {http}")),
            ("listen 443", format!("listen {https}")),
            ("127.0.0.1:8080", rejoin.address_of("HTTP").to_string()),
            ("/etc/letsencrypt/live/play.example.org/", String::new()),
        ] {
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
    assert!(get(https(ADA), "/play/main.js").contains("/play/game.wasm"));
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
