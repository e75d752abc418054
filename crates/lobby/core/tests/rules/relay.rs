use std::net::SocketAddr;
use std::time::Duration;

use lobby_core::nat::Packet;
use lobby_core::relay::Relay;

use crate::world::Key;

const NONCE: Key = Key([7; 16]);

fn at(seconds: u64) -> Duration {
    Duration::from_secs(seconds)
}

fn relay() -> (Relay, [SocketAddr; 2]) {
    let sides: [SocketAddr; 2] =
        ["203.0.113.1:1", "198.51.100.1:2"].map(|side| side.parse().unwrap());
    (Relay::new(NONCE, sides.map(|side| vec![side.ip()]), at(0)), sides)
}

#[test]
fn it_carries_only_between_the_two_who_bound_it() {
    let (mut relay, [joiner, host]) = relay();
    let punch = Packet::Punch(NONCE).encode();
    let (stranger, neighbour) = ("192.0.2.1:1".parse().unwrap(), "203.0.113.1:9".parse().unwrap());

    assert_eq!(relay.route(stranger, &punch, at(0)), None);
    assert_eq!(relay.route(neighbour, &Packet::Punch(Key([8; 16])).encode(), at(0)), None);
    assert_eq!(relay.route(joiner, &punch, at(0)), None);
    assert_eq!(relay.route(host, b"data", at(0)), None);
    assert_eq!(relay.closes_at(), at(30));
    assert_eq!(relay.route(host, &punch, at(1)), Some(joiner));
    assert_eq!(relay.route(joiner, b"data", at(2)), Some(host));
    assert_eq!(relay.route(neighbour, &punch, at(2)), None);
    assert_eq!(relay.route(joiner, b"data", at(62)), None);
}

#[test]
fn its_rate_and_lifetime_are_capped() {
    let (mut relay, [joiner, host]) = relay();
    for side in [joiner, host] {
        relay.route(side, &Packet::Punch(NONCE).encode(), at(0));
    }
    let carried = (0..1000).filter(|_| relay.route(joiner, &[0; 976], at(0)).is_some()).count();
    assert_eq!(carried, 256);
    assert_eq!(
        relay.route(host, &[0; 1300], at(0)),
        Some(joiner),
        "each direction has its own budget"
    );
    let last =
        (1..).take_while(|&step| relay.route(joiner, b"data", at(step * 30)).is_some()).last();
    assert_eq!(last, Some(6 * 120 - 1));
}
