//! The nodes of a cluster each have a copy of the hub.

use std::time::Duration;

use lobby_core::hub::{Hub, NatPort, Newcomer};
use proptest::prelude::*;

use crate::world::*;

fn port(host: &str) -> NatPort {
    NatPort { host: Some(host.into()), port: 5152 }
}

fn copy_of(hub: &Hub) -> Hub {
    let mut copy = Hub::new(lobby_thug::title());
    copy.restore(&hub.snapshot()).unwrap();
    copy
}

/// Returns what the caller would be told.
fn act(world: &mut World, (kind, who, what): (u8, u32, u32)) -> String {
    let (now, mut players) = (world.now, Vec::from_iter(world.hub.players().map(|(id, _)| id)));
    players.sort_unstable();
    let player = players.get(who as usize % players.len().max(1)).copied().unwrap_or(0);
    let game = world.hub.games_in(1).unwrap().first().map(|game| game.id);
    let match_id = Key([what as u8; 16]);
    let hub = &mut world.hub;
    match kind {
        0..=3 => {
            let player = world.sign_in(&format!("P{who}"), (what > 0).then_some(who % 8 + 1));
            format!("{:?}", player.and_then(|player| world.enter(player, 1)))
        }
        4 | 5 => format!("{:?}", hub.add_homie(player, what + 1, "homie".into())),
        6 => format!("{:?}", hub.chat(player, "hello", now)),
        7 | 8 => format!("{:?}", world.host(player, json!({}))),
        9 => format!("{:?}", hub.set_presence(player, Presence { game, observing: false })),
        10 => format!("{:?}", hub.stop_hosting(player)),
        11 => format!("{:?}", hub.sign_out(player, Ending::Kicked, "out", now)),
        12 => {
            let start = StartMatch { level: "load_nj".into(), mode: "mode".into() };
            format!("{:?}", hub.start_match(player, match_id, start))
        }
        13 => format!("{:?}", hub.confirm_match(player, match_id)),
        14 => format!("{:?}", hub.note_reading(player, 0, now)),
        _ => format!("{:?}", world.wait((what * 4).into())),
    }
}

fn everything(world: &World) -> Vec<String> {
    let mut clients = Vec::from_iter(&world.clients);
    clients.sort_unstable_by_key(|(player, _)| **player);
    let hub = &world.hub;
    let each = clients.into_iter().map(|(&player, &(token, _))| {
        let events = hub.unread(player, 0).map(|it| it.letters.map(|letter| &letter.event));
        format!("{:?}", (hub.authenticate(token), events.map(Vec::from_iter), hub.homies(player)))
    });
    each.chain([format!("{:?}", (hub.lobbies(), hub.games_in(1), hub.counts()))]).collect()
}

proptest! {
    #[test]
    fn a_copy_made_at_any_moment_does_as_the_original_does(
        before in prop::collection::vec((0..16u8, 0..64u32, 0..8u32), 0..80),
        after in prop::collection::vec((0..16u8, 0..64u32, 0..8u32), 0..80),
    ) {
        let (mut original, mut copy) = (World::new(), World::new());
        for step in before {
            prop_assert_eq!(act(&mut original, step), act(&mut copy, step));
        }
        copy.hub = copy_of(&original.hub);
        for step in after {
            prop_assert_eq!(act(&mut original, step), act(&mut copy, step));
        }
        prop_assert_eq!(everything(&original), everything(&copy));
        prop_assert_eq!(original.hub.snapshot(), copy.hub.snapshot());
    }
}

#[test]
fn a_cursor_is_good_on_a_node_that_has_seen_none_of_the_polls() {
    let mut world = World::new();
    let player = world.member("Marlo", None);
    let mut other = copy_of(&world.hub);
    for number in 0..1000 {
        for hub in [&mut world.hub, &mut other] {
            hub.say(1, &number.to_string(), Duration::ZERO).unwrap();
        }
        if number < 999 {
            world.poll(player);
        }
    }

    let last = Event::Chat { player_id: 0, name: "Moderator".into(), text: "999".into() };
    assert_eq!(read(&mut other, player, 999), (vec![last], 1000));
}

#[test]
fn players_move_to_another_nat_port_when_theirs_falls_silent() {
    let mut world = World::new();
    let [stays, moves] = ["a.test", "b.test"].map(|host| {
        let key = world.key();
        world.hub.offer_port(port(host), Duration::ZERO);
        let newcomer = Newcomer { nat_port: Some(port(host)), ..Newcomer::guest("P", key, key) };
        world.hub.sign_in(newcomer, Duration::ZERO).unwrap()
    });
    world.hub.offer_port(port("a.test"), Duration::from_secs(9));

    let recounts = [9, 10, 11].map(|second| {
        world.hub.expire(Duration::from_secs(second));
        world.hub.stale_ratings.len()
    });
    assert_eq!(recounts, [0, 1, 1]);

    let moved = Event::NatMoved { nat_host: "a.test".into(), nat_port: 5152 };
    assert_eq!(read(&mut world.hub, moves, 0).0, [moved]);
    assert_eq!(read(&mut world.hub, stays, 0).0, []);
}

#[test]
fn new_rules_close_a_lobby_and_sign_nobody_out() {
    let mut world = World::new();
    let host = world.member("Marlo", None);
    world.host(host, json!({})).unwrap();
    let mut title = lobby_thug::title();
    title.lobbies.remove(0);
    title.max_sessions = 1;

    world.hub.set_title(title);

    assert_eq!(world.poll(host), [Event::Resync]);
    assert_eq!(world.hub.counts().games, 0);
    assert_eq!(code(world.enter(host, 1)), "no_such_lobby");
    assert!(world.enter(host, 439).is_ok());
    assert_eq!(code(world.sign_in("Late", None)), "service_full");
}

#[test]
fn a_copy_mutes_a_guest_s_next_sessions_until_the_mute_ends() {
    let mut world = World::new();
    let gus = world.member("Gus", None);
    world.hub.mute(gus, Duration::from_secs(100));
    world.hub = copy_of(&world.hub);

    world.wait(99);
    let gus = world.member("Gus", None);
    assert_eq!(code(world.hub.chat(gus, "boo", world.now)), "muted");
    world.wait(1);
    assert_eq!(world.hub.chat(gus, "sorry", world.now), Ok(()));
}
