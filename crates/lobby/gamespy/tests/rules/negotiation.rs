//! NAT negotiation, and its relay.

use std::net::SocketAddrV4;
use std::time::Duration;

use lobby_gamespy::games::Games;
use lobby_gamespy::master::{Outcome, RelayPolicy, Route, Rules};
use lobby_gamespy::relay::Relay;

use crate::world::*;

/// A game behind a NAT, which shows its game socket at `port` and its other socket at the next.
#[derive(Clone, Copy)]
pub struct Game {
    pub ip: &'static str,
    pub port: u16,
    pub private: &'static str,
    pub version: u8,
    pub is_symmetric: bool,
}

pub const JOINER: Game = Game {
    ip: "198.51.100.2",
    port: 2000,
    private: "192.168.1.10:5150",
    version: 3,
    is_symmetric: false,
};
pub const HOST: Game =
    Game { ip: "203.0.113.7", port: 3000, private: "192.168.1.20:6500", ..JOINER };

impl Game {
    pub fn socket(self, slot: u8) -> String {
        format!(
            "{}:{}",
            self.ip,
            self.port + u16::from(slot > 0) + u16::from(slot == 2 && self.is_symmetric)
        )
    }

    pub fn init(self, world: &mut World, cookie: u32, side: u8, slot: u8) -> Vec<Vec<u8>> {
        world.send_to(
            27901,
            &self.socket(slot),
            &packets::init(self.version, cookie, slot, side, at(self.private)),
        )
    }

    /// Sends all Inits and returns the Test, if one comes.
    pub fn begin(self, world: &mut World, cookie: u32, side: u8) -> Option<Vec<u8>> {
        let answers: Vec<_> = (0..=self.version.min(3))
            .flat_map(|slot| self.init(world, cookie, side, slot))
            .collect();
        answers.into_iter().chain(world.inbox(&self.socket(1))).find(|it| it[7] == 2)
    }

    pub fn enter(self, world: &mut World, cookie: u32, side: u8) -> Vec<Vec<u8>> {
        let test = self.begin(world, cookie, side).unwrap();
        world.send_to(27901, &self.socket(1), &packets::test_ack(&test))
    }

    pub fn report(
        self,
        world: &mut World,
        cookie: u32,
        side: u8,
        has_connected: bool,
    ) -> Vec<Vec<u8>> {
        world.send_to(27901, &self.socket(1), &packets::report(cookie, side, has_connected))
    }
}

/// Returns where each side is told to ping.
fn meet(world: &mut World, cookie: u32, joiner: Game, host: Game) -> [SocketAddrV4; 2] {
    world.sent.clear();
    joiner.enter(world, cookie, 0);
    let for_host = host.enter(world, cookie, 1);
    [world.inbox(&joiner.socket(1)), for_host]
        .map(|connects| packets::peer_of(&connects[0]).unwrap())
}

fn direct() -> [SocketAddrV4; 2] {
    [at("203.0.113.7:3000"), at("198.51.100.2:2000")]
}

fn relayed() -> [SocketAddrV4; 2] {
    [at("192.0.2.1:50000"), at("192.0.2.1:50001")]
}

fn with_policy(relay: RelayPolicy) -> World {
    World::with(Games::built_in(), Rules { relay, ..Rules::default() }, 1)
}

pub fn outcomes(world: &mut World) -> Vec<(Option<Route>, Outcome)> {
    world.master().attempts().iter().map(|it| (it.route, it.outcome)).collect()
}

#[test]
fn two_sides_are_told_each_others_game_socket_until_they_acknowledge() {
    let mut world = World::new();
    assert_eq!(meet(&mut world, 7, JOINER, HOST), direct());
    assert_eq!(outcomes(&mut world), [(Some(Route::Direct), Outcome::Pending)]);

    world.send_to(
        27901,
        &HOST.socket(1),
        &packets::natneg(3, 6, 7, &[0xCC, 1, 0, 0, 0, 0, 0, 0, 0]),
    );
    world.wait(10.0);
    assert_eq!([JOINER, HOST].map(|side| world.inbox(&side.socket(1)).len()), [4, 0]);

    assert_eq!(
        HOST.report(&mut world, 7, 1, true),
        [packets::natneg(3, 14, 7, &[0xCC, 1, 1, 0, 0, 0, 0, 0, 0])]
    );
    world.wait(60.0);
    assert_eq!(outcomes(&mut world), [(Some(Route::Direct), Outcome::Connected)]);
    assert_eq!(JOINER.report(&mut world, 7, 0, true).len(), 1, "even for a forgotten cookie");
}

#[test]
fn every_init_is_acknowledged_with_its_own_body_and_version() {
    let (mut world, game) = (World::new(), Game { version: 4, ..JOINER });
    for _ in 0..2 {
        assert_eq!(
            game.init(&mut world, 7, 0, 2),
            [packets::natneg(4, 1, 7, &[2, 0, 1, 192, 168, 1, 10, 0x14, 0x1E])]
        );
    }
    assert_eq!([game.init(&mut world, 7, 2, 1), game.init(&mut world, 7, 0, 4)], [NOTHING; 2]);
}

#[test]
fn a_game_without_a_socket_of_its_own_plays_on_the_one_that_negotiates() {
    let mut world = World::new();
    HOST.enter(&mut world, 7, 1);
    let answers = (1..=3).flat_map(|slot| {
        world.send_to(
            27901,
            "198.51.100.2:2001",
            &packets::natneg(3, 0, 7, &[slot, 0, 0, 0, 0, 0, 0, 0, 0]),
        )
    });
    let test = answers.last().unwrap();
    world.send_to(27901, "198.51.100.2:2001", &packets::test_ack(&test));
    assert_eq!(packets::peer_of(&world.inbox(&HOST.socket(1))[0]), Some(at("198.51.100.2:2001")));
}

#[test]
fn neighbours_get_each_others_private_addresses_but_only_private_ones() {
    let (mut world, neighbour) = (World::new(), Game { ip: HOST.ip, is_symmetric: true, ..JOINER });
    assert_eq!(meet(&mut world, 7, neighbour, HOST), [at(HOST.private), at(JOINER.private)]);

    let liar = Game { private: "192.0.2.66:53", is_symmetric: false, ..neighbour };
    assert_eq!(meet(&mut world, 8, liar, HOST), [at("203.0.113.7:3000"), at("203.0.113.7:2000")]);
}

#[test]
fn a_symmetric_nat_is_relayed_at_once_unless_the_relay_is_off_or_full() {
    let strict = Game { is_symmetric: true, ..HOST };
    assert_eq!(meet(&mut World::new(), 7, JOINER, strict), relayed());
    assert_eq!(meet(&mut with_policy(RelayPolicy::Always), 7, JOINER, HOST), relayed());
    assert_eq!(meet(&mut with_policy(RelayPolicy::Never), 7, JOINER, strict), direct());
    assert_eq!(
        meet(&mut World { has_relay_ports: false, ..World::new() }, 7, JOINER, strict),
        direct()
    );
}

#[test]
fn after_a_failure_the_pair_is_relayed_for_ten_minutes_even_with_the_same_cookie() {
    let mut world = World::new();
    meet(&mut world, 7, JOINER, HOST);
    Game { ip: "198.51.100.66", ..JOINER }.report(&mut world, 7, 0, false);
    assert_eq!(meet(&mut world, 8, JOINER, HOST), direct(), "a stranger's Report does not count");

    world.wait(6.3);
    Game { ip: "198.51.100.66", ..JOINER }.init(&mut world, 7, 0, 1);
    JOINER.report(&mut world, 7, 0, false);
    assert_eq!(meet(&mut world, 7, Game { port: 2100, ..JOINER }, HOST), relayed());
    assert_eq!(outcomes(&mut world).last(), Some(&(Some(Route::Direct), Outcome::Failed)));
    world.wait(599.0);
    assert_eq!(meet(&mut world, 9, HOST, JOINER), relayed());
    world.wait(2.0);
    assert_eq!(meet(&mut world, 10, JOINER, HOST), direct());
}

#[test]
fn an_early_game_that_tries_again_within_a_minute_is_relayed() {
    let (mut world, [joiner, host]) =
        (World::new(), [JOINER, HOST].map(|game| Game { version: 2, ..game }));
    assert_eq!(meet(&mut world, 7, joiner, host), direct());
    world.wait(61.0);
    assert_eq!(outcomes(&mut world), [(Some(Route::Direct), Outcome::Unreported)]);
    assert_eq!(meet(&mut world, 8, joiner, host), direct());
    world.wait(10.0);
    assert_eq!(meet(&mut world, 9, joiner, host), relayed());

    for (cookie, private) in [(10, "192.168.1.31:5150"), (11, "192.168.1.32:5150")] {
        assert_eq!(
            meet(&mut world, cookie, Game { ip: host.ip, private, ..joiner }, host)[1],
            at(private),
            "a LAN party"
        );
    }
}

#[test]
fn a_player_on_the_servers_own_network_meets_an_outsider_at_the_relay() {
    let mut world = World::new();
    world.master().set_public_address(Some([192, 0, 2, 200].into()));
    let neighbour = Game { ip: "10.0.0.5", ..HOST };
    assert_eq!(
        meet(&mut world, 7, JOINER, neighbour),
        [at("192.0.2.200:50000"), at("192.0.2.1:50001")]
    );

    world.has_relay_ports = false;
    assert_eq!(
        meet(&mut world, 8, JOINER, neighbour),
        [at("192.0.2.200:3000"), at("198.51.100.2:2000")]
    );
}

#[test]
fn forged_inits_aim_nobody_and_a_lone_side_is_told_after_30_seconds() {
    let mut world = World::new();
    HOST.enter(&mut world, 7, 1);
    let mut guess = packets::test_ack(&JOINER.begin(&mut world, 7, 0).unwrap());
    assert_eq!(world.send_to(27901, "198.51.100.66:2001", &guess), NOTHING);
    guess[20] ^= 1;
    assert_eq!(world.send_to(27901, &JOINER.socket(1), &guess), NOTHING);
    world.wait(29.9);
    assert_eq!(world.inbox(&HOST.socket(1)), NOTHING);

    world.wait(0.2);
    assert_eq!(world.inbox(&HOST.socket(1)), [packets::natneg(3, 5, 7, &[0, 0, 0, 0, 0, 0, 0, 1])]);
    assert!(world.inbox(&JOINER.socket(1)).iter().all(|datagram| datagram[7] == 2));
    assert_eq!(outcomes(&mut world), [(None, Outcome::NoPartner)]);
}

#[test]
fn a_side_belongs_to_the_first_address_that_claims_it() {
    let (mut world, stranger) = (World::new(), Game { ip: "198.51.100.66", ..JOINER });
    JOINER.init(&mut world, 7, 0, 1);
    assert_eq!(stranger.begin(&mut world, 7, 0), None);
    assert_eq!(meet(&mut world, 7, JOINER, HOST), direct());
}

#[test]
fn a_flood_of_inits_leaves_a_real_negotiation_and_the_history_alone() {
    let mut world = World::new();
    HOST.enter(&mut world, 7, 1);
    for cookie in 100..20_000 {
        let from = format!("{}:2000", std::net::Ipv4Addr::from(0x0B00_0000 + cookie));
        world.send_to(27901, &from, &packets::init(3, cookie, 1, 0, at(JOINER.private)));
    }
    assert!(world.news <= 4001, "{} pieces of news", world.news);
    assert_eq!(packets::peer_of(&JOINER.enter(&mut world, 7, 0)[0]), Some(direct()[0]));
    assert_eq!(outcomes(&mut world).len(), 1);
}

#[test]
fn one_address_begins_only_so_many_negotiations() {
    let mut world = World::new();
    (0..250).for_each(|cookie| drop(JOINER.init(&mut world, cookie, 0, 1)));
    assert_eq!(JOINER.init(&mut world, 250, 1, 1), NOTHING);

    HOST.enter(&mut world, 250, 0);
    assert_eq!(JOINER.enter(&mut world, 250, 1).len(), 1, "one that another has begun is free");
}

#[test]
fn a_game_that_begins_again_with_a_new_socket_and_the_same_cookie_is_served() {
    for seconds in [1.0, 30.1] {
        let mut world = World::new();
        JOINER.enter(&mut world, 7, 0);
        world.wait(seconds);
        assert_eq!(
            meet(&mut world, 7, Game { port: 2100, ..JOINER }, HOST),
            [direct()[0], at("198.51.100.2:2100")]
        );
    }
}

#[test]
fn the_games_own_nat_test_is_answered_unless_that_would_overrun_it() {
    let mut world = World::new();
    let mut ask = |kind, cookie, slot| {
        world.send_to(
            27901,
            ADA,
            &packets::natneg(3, kind, cookie, &[&[slot][..], &[0; 60]].concat()),
        )
    };
    assert_eq!(ask(10, 3, 1), [packets::natneg(3, 11, 3, &[1, 0, 0, 203, 0, 113, 7, 0x19, 0x64])]);
    assert_eq!(ask(12, 777, 2), [packets::natneg(3, 2, 777, &[2, 0, 0, 0, 0, 0, 0, 0, 0])]);
    assert_eq!(ask(8, 1, 0), [packets::natneg(3, 9, 1, &[0; 9])]);
    assert_eq!(
        [ask(10, 4, 1), ask(12, 777, 4), ask(7, 1, 0), ask(2, 1, 0), ask(11, 1, 0)],
        [NOTHING; 5]
    );
    assert_eq!(
        world.send_to(27901, ADA, &packets::natneg(4, 15, 7, b"\x01\0ABCD")),
        [packets::natneg(4, 16, 7, b"\x01\x02ABCD")]
    );
}

#[test]
fn a_relays_port_belongs_to_the_first_ping_from_its_side() {
    let [joiner, host, stranger] =
        ["198.51.100.2:4000", "203.0.113.7:5000", "198.51.100.66:4000"].map(|it| at(it).into());
    let mut relay =
        Relay::new(7, [JOINER, HOST].map(|game| game.ip.parse().unwrap()), Duration::ZERO);
    let mut route =
        |side, from, datagram: &[u8]| relay.route(side, from, datagram, Duration::from_secs(1));
    let ping = packets::ping(7, false);
    assert_eq!(route(1, host, &ping), None);
    assert_eq!(
        [
            route(0, stranger, &ping),
            route(0, host, &ping),
            route(0, joiner, b"data"),
            route(0, joiner, &packets::ping(8, false))
        ],
        [None; 4]
    );

    assert_eq!([route(0, joiner, &ping), route(1, host, b"data")], [Some(host), Some(joiner)]);
    assert_eq!(
        [
            route(0, at("198.51.100.2:4001").into(), &ping),
            route(1, joiner, b"data"),
            route(0, joiner, &[0; 1501])
        ],
        [None; 3]
    );
    assert_eq!(relay.closes_at(), Duration::from_secs(61));
}
