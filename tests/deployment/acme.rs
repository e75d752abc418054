//! Certificates from pebble, Let's Encrypt's authority for tests.

use std::fs;
use std::process::Command;

use serde_json::json;
use tempfile::TempDir;

use crate::daemon::{Daemon, free_addresses};
use crate::link::{Certificate, NAME, connect, get, secure};
use crate::player::Player;
use crate::program::Folder;

#[test]
#[ignore = "needs pebble; scripts/test installs it"]
fn a_certificate_is_ordered_once_and_survives_a_restart() {
    let [dns, dns_control, directory, management, http] = free_addresses();
    let folder = TempDir::new().unwrap();
    let path = |name: &str| folder.path().join(name);

    // Answers every name with loopback, and asks nobody.
    let mut mock = Command::new("pebble-challtestsrv");
    mock.args(["-http01=", "-https01=", "-tlsalpn01=", "-defaultIPv6=", "-defaultIPv4=127.0.0.1"]);
    mock.args([format!("-dns01={dns}"), format!("-management={dns_control}")]);
    let _mock = Daemon::start(&mut mock, &path("dns.log"), dns_control);

    let Certificate { pem, key } = Certificate::new();
    let config = json!({ "pebble": {
        "listenAddress": directory, "managementListenAddress": management,
        "certificate": path("pebble.pem"), "privateKey": path("pebble.key"),
        "httpPort": http.port(), "tlsPort": http.port(),
    }});
    fs::write(path("pebble.pem"), &pem).unwrap();
    fs::write(path("pebble.key"), key).unwrap();
    fs::write(path("pebble.json"), config.to_string()).unwrap();
    let mut pebble = Command::new("pebble");
    pebble.arg("-config").arg(path("pebble.json")).arg(format!("-dnsserver={dns}"));
    pebble.env("PEBBLE_VA_NOSLEEP", "1").env("PEBBLE_WFE_NONCEREJECT", "0");
    let pebble = Daemon::start(&mut pebble, &path("pebble.log"), management);
    let root = get(secure(connect(management), &pem).unwrap(), "/roots/0");

    let flags = format!(
        "--acme-domain {NAME} --acme-email ada@rejoin.test --acme-ca ca.pem \
         --acme-directory https://{directory}/dir --http-port {}",
        http.port()
    );
    let data = path("data");
    let variables = [("REJOIN_DATA", data.to_str().unwrap())];
    let start = || Folder::new().with("ca.pem", &pem).serve_with(&flags, &variables);
    let https = || secure(connect(http), &root).unwrap();
    let served = || https().conn.peer_certificates().unwrap().to_vec();

    let mut first = start();
    first.logged("stored the certificate");
    let ordered = served();
    assert_eq!(get(https(), "/healthz"), "ok\n");

    drop((first, pebble));
    let mut second = start();
    second.banner();

    assert_eq!(served(), ordered);
    Player::open(https(), "/bv2/default").spectate();
}
