//! Certificates from pebble, Let's Encrypt's authority for tests.

use std::fs;
use std::net::SocketAddr;
use std::process::Command;

use ring::digest::{SHA256, digest};
use ring::rand::SystemRandom;
use ring::signature::{ECDSA_P256_SHA256_FIXED_SIGNING, EcdsaKeyPair};
use serde_json::json;
use store::Store;
use tempfile::TempDir;

use crate::daemon::{Daemon, free_addresses};
use crate::link::{Certificate, NAME, connect, eventually, get, secure};
use crate::player::Player;
use crate::program::{Folder, Program};

const EMAIL: &str = "ada@rejoin.test";

/// An authority, and the data folder and port of a server that orders from it.
struct Site {
    folder: TempDir,
    directory: String,
    /// What the directory's own certificate chains to, and what the issued ones do.
    directory_root: String,
    root: String,
    http: SocketAddr,
    daemons: Vec<Daemon>,
}

impl Site {
    fn new() -> Self {
        let [dns, dns_control, directory, management, http] = free_addresses();
        let folder = TempDir::new().unwrap();
        let path = |name: &str| folder.path().join(name);

        // Answers every name with loopback, and asks nobody.
        let mut mock = Command::new("pebble-challtestsrv");
        mock.args([
            "-http01=",
            "-https01=",
            "-tlsalpn01=",
            "-defaultIPv6=",
            "-defaultIPv4=127.0.0.1",
        ]);
        mock.args([format!("-dns01={dns}"), format!("-management={dns_control}")]);
        let mock = Daemon::start(&mut mock, &path("dns.log"), dns_control);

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
        // It dawdles over each challenge, as by default, and rejects three times as many nonces.
        pebble.env("PEBBLE_WFE_NONCEREJECT", "15");
        let pebble = Daemon::start(&mut pebble, &path("pebble.log"), management);
        let root = get(secure(connect(management), &pem).unwrap(), "/roots/0");

        let (directory, daemons) = (format!("https://{directory}/dir"), vec![mock, pebble]);
        Self { folder, directory, directory_root: pem, root, http, daemons }
    }

    fn serve(&self, flags: &str) -> Program {
        let flags = format!(
            "--acme-domain {NAME} --acme-email {EMAIL} --acme-ca ca.pem --acme-directory {} {flags}",
            self.directory
        );
        let (data, port) = (self.folder.path().join("data"), self.http.port().to_string());
        let variables = [("REJOIN_DATA", data.to_str().unwrap()), ("REJOIN_HTTP_PORT", &port)];
        Folder::new().with("ca.pem", &self.directory_root).serve_with(&flags, &variables)
    }

    fn times_pebble_said(&self, text: &str) -> usize {
        fs::read_to_string(self.folder.path().join("pebble.log")).unwrap().matches(text).count()
    }

    /// Stores `value` where version 0.1.0 did, unless one is there. Returns what is there now.
    fn stored_or(&self, kind: &str, subject: &str, value: &[u8]) -> Vec<u8> {
        let hash = digest(&SHA256, format!("{} {subject}", self.directory).as_bytes());
        let hash = u128::from_be_bytes(*hash.as_ref().first_chunk().unwrap());
        tokio::runtime::Runtime::new().unwrap().block_on(async {
            let store = Store::open(&self.folder.path().join("data"), None).await.unwrap();
            let key = format!("acme/{kind}/{hash:032x}");
            let stored = store.value(&key).await.unwrap().unwrap_or_else(|| value.to_vec());
            store.put_value(&key, &stored).await.unwrap();
            store.close().await.unwrap();
            stored
        })
    }
}

fn wait_for(rejoin: &Program, text: &str) {
    eventually(|| Some(rejoin.log()).filter(|log| log.contains(text)).ok_or_else(|| rejoin.log()));
}

#[test]
#[ignore = "needs pebble; scripts/test installs it"]
fn a_certificate_is_ordered_once_and_survives_a_restart() {
    const TWO_NAMES: &str = "--acme-domain www.rejoin.test";
    let mut site = Site::new();
    let (http, root) = (site.http, site.root.clone());
    let https = || secure(connect(http), &root).unwrap();
    let served = || https().conn.peer_certificates().unwrap().to_vec();

    let first = site.serve(TWO_NAMES);
    wait_for(&first, "stored the certificate");
    let ordered = served();
    assert_eq!(get(https(), "/healthz"), "ok\n");

    // Only three bad nonces in a row fail an order. One would fail nine in ten.
    assert!(first.log().matches("cannot get a certificate").count() < 4, "{}", first.log());
    let started = site.times_pebble_said("Pulled a task from the Tasks queue");
    let challenges = site.times_pebble_said("authorizations in the db");
    assert!((2..=challenges).contains(&started), "{started} starts of {challenges} challenges");

    drop(first);
    site.daemons.clear();
    let mut second = site.serve(TWO_NAMES);
    second.banner();

    assert_eq!(served(), ordered);
    Player::open(https(), "/bv2/default").spectate();
}

#[test]
#[ignore = "needs pebble; scripts/test installs it"]
fn what_version_0_1_0_stored_is_served_and_then_renewed_with_its_account() {
    let mut site = Site::new();
    let contact = format!("mailto:{EMAIL}");
    let account =
        EcdsaKeyPair::generate_pkcs8(&ECDSA_P256_SHA256_FIXED_SIGNING, &SystemRandom::new());
    let account = site.stored_or("account", &contact, account.unwrap().as_ref());
    // More than two thirds of its life are over.
    let key = rcgen::KeyPair::generate().unwrap();
    let mut contents = rcgen::CertificateParams::new([NAME.to_owned()]).unwrap();
    contents.not_before = rcgen::date_time_ymd(1975, 1, 1);
    contents.not_after = rcgen::date_time_ymd(2050, 1, 1);
    let old = contents.self_signed(&key).unwrap().pem();
    site.stored_or("certificate", NAME, format!("{}\n{old}", key.serialize_pem()).as_bytes());

    // On this port the authority cannot reach it.
    let mut astray = site.serve("--http-port 0");
    wait_for(&astray, "Failed to connect to 127.0.0.1");
    assert_eq!(get(secure(connect(astray.address_of("HTTP")), &old).unwrap(), "/healthz"), "ok\n");
    drop(astray);

    let rejoin = site.serve("");
    wait_for(&rejoin, "stored the certificate");
    assert_eq!(get(secure(connect(site.http), &site.root).unwrap(), "/healthz"), "ok\n");
    assert_eq!(site.times_pebble_said("accounts in memory"), 1);

    drop(rejoin);
    site.daemons.clear();
    assert_eq!(site.stored_or("account", &contact, b""), account);
}
