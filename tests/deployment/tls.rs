//! `--tls-cert` and `--tls-key`.

use crate::link::{Certificate, connect, get, secure};
use crate::player::Player;
use crate::program::Folder;

const FLAGS: &str = "--tls-cert cert.pem --tls-key key.pem";

#[test]
fn a_player_plays_over_wss() {
    let Certificate { pem, key } = Certificate::new();
    let mut rejoin = Folder::new().with("cert.pem", &pem).with("key.pem", key).serve(FLAGS);
    let (http, game) = (rejoin.address_of("HTTP"), rejoin.address_of("session default"));
    let wss = |port, path| Player::open(secure(connect(port), &pem).unwrap(), path);

    wss(http, "/bv2/default").play_before(&mut wss(game, "/"));

    assert!(rejoin.logged("with TLS").contains("from=127.0.0.1:"));
    assert_eq!(get(secure(connect(http), &pem).unwrap(), "/healthz"), "ok\n");
    assert_eq!(get(connect(http), "/healthz"), "ok\n");
}

#[test]
fn the_wrong_key_stops_start_up() {
    let folder = Folder::new().with("cert.pem", Certificate::new().pem);
    let failure = folder.with("key.pem", Certificate::new().key).serve(FLAGS).failure();

    let expected = "the key in key.pem does not belong to the first certificate in cert.pem";
    assert!(failure.contains(expected), "{failure}");
}
