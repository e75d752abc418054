//! The links that start-up prints.

use crate::link::{Certificate, NAME};
use crate::program::Folder;

/// The banner, with `PORT` for the HTTP port.
fn banner(flags: &str) -> String {
    let Certificate { pem, key } = Certificate::new();
    let folder = Folder::new().with("cert.pem", pem).with("key.pem", key);
    let folder = folder.with("game.wasm", b"\0asm\x01\0\0\0");
    let mut rejoin = folder.serve(&format!("--web-module game.wasm {flags}"));
    let port = rejoin.address_of("HTTP").port();
    rejoin.banner().replace(&format!(":{port}"), ":PORT")
}

fn assert_has(banner: &str, links: &[&str]) {
    for link in links {
        assert!(banner.contains(link), "{link} is not in {banner}");
    }
}

#[test]
fn the_last_link_opens_a_game() {
    let banner = banner("");
    let last = banner.split_whitespace().rfind(|word| word.contains("://"));
    assert_eq!(last, Some("http://127.0.0.1:PORT/play?game=default"));
}

#[test]
fn without_tls_players_get_the_public_address_and_the_owner_gets_loopback() {
    let links = [
        "master=ws://[2001:db8::7]:PORT/master",
        " ws://[2001:db8::7]:PORT/bv2/default",
        " http://[2001:db8::7]:PORT/play?game=default",
        " http://127.0.0.1:PORT/admin#/",
    ];
    assert_has(&banner("--public-address 2001:db8::7"), &links);
}

#[test]
fn with_tls_every_link_uses_it() {
    let banner = banner(&format!("--public-address {NAME} --tls-cert cert.pem --tls-key key.pem"));

    let links = [
        "master=wss://play.rejoin.test:PORT/master",
        " wss://play.rejoin.test:PORT/bv2/default",
        " https://play.rejoin.test:PORT/play?game=default",
        " https://play.rejoin.test:PORT/admin#/",
    ];
    assert_has(&banner, &links);
    assert!(!banner.contains("http://") && !banner.contains("ws://"), "{banner}");
}
