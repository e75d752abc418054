//! Several nodes, which pass each other their news.

use lobby_gamespy::games::Games;
use lobby_gamespy::master::{Master, Outcome, Output, Route, Rules};

use crate::negotiation::{Game, HOST, JOINER, outcomes};
use crate::world::*;

fn cluster() -> World {
    World::with(Games::built_in(), Rules::default(), 3)
}

fn names_on(world: &World, node: usize) -> Vec<String> {
    let master = world.nodes[node].as_ref().unwrap();
    master.hosts(world.gmtest()).map(|host| host.name()).collect()
}

#[test]
fn every_node_lists_a_host_and_pushes_its_changes() {
    let mut world = cluster();
    world.list(ADA, &park().with_players(&["Al"]));
    let listed = world.hosts();
    world.node = 2;
    assert_eq!(world.hosts(), listed);

    world.node = 0;
    world.report(ADA, &park().with("hostname", "Harbour"));
    assert_eq!(names_on(&world, 1), ["Harbour"]);
    world.report(ADA, &park().with("statechanged", 2));
    assert!(names_on(&world, 1).is_empty());
    assert_eq!(world.pushes.iter().filter(|(node, _)| *node == 1).count(), 3);
}

#[test]
fn keep_alives_hold_a_host_on_every_node_at_little_cost() {
    let mut world = cluster();
    world.list(ADA, &park());
    for _ in 0..30 {
        world.wait(20.0);
        world.keep_alive(ADA);
    }
    assert_eq!((names_on(&world, 1), world.news, world.pushes.len()), (vec!["Park".into()], 16, 3));
    world.wait(161.0);
    assert!(names_on(&world, 1).is_empty());
}

#[test]
fn a_host_outlasts_its_node_and_moves_with_its_next_sign_of_life() {
    let mut world = cluster();
    world.list(ADA, &park());
    world.list("203.0.113.8:6500", &park().with("hostname", "Never heard again"));
    (world.nodes[0], world.node) = (None, 1);
    world.wait(60.0);
    assert_eq!(names_on(&world, 2).len(), 2);

    assert_eq!(world.report(ADA, &park()), NOTHING);
    world.wait(110.0);
    assert_eq!([names_on(&world, 1), names_on(&world, 2)], [["Park"]; 2]);
}

#[test]
fn a_node_that_joins_later_learns_of_the_hosts() {
    let mut world = cluster();
    world.list(ADA, &park());
    let mut newcomer = Master::new(world.games.clone(), Rules::default(), [9; 32]);
    let news = world.nodes.iter().flatten().flat_map(|node| node.news_so_far(world.now));
    assert_eq!(news.map(|news| newcomer.hear(news, world.now)).count(), 1);
    assert_eq!(newcomer.hosts(world.gmtest()).count(), 1);
}

#[test]
fn a_message_leaves_from_the_node_that_the_host_reports_to() {
    let mut world = cluster();
    world.list(ADA, &park());
    world.node = 1;
    let (game, bob, now) = (world.gmtest(), world.vantage("198.51.100.2"), world.now);
    world.master().send_message(game, at(ADA), bob, b"hello", now);
    world.settle();
    assert_eq!(Vec::from_iter(world.sent.iter().map(|it| it.link.local)), [at("192.0.2.1:27900")]);
}

#[test]
fn two_sides_meet_whichever_nodes_their_sockets_reach() {
    let (mut world, strict) = (cluster(), Game { is_symmetric: true, ..JOINER });
    world.node = 2;
    strict.init(&mut world, 7, 0, 0);
    world.node = 1;
    HOST.enter(&mut world, 7, 1);
    world.node = 0;
    let for_joiner = strict.enter(&mut world, 7, 0);

    let [for_host] = &world.sent[..] else { panic!("{:?}", world.sent) };
    assert_eq!(for_host.link.local, at("192.0.2.2:27901"));
    assert_eq!(
        [&for_joiner[0], &for_host.bytes].map(|it| packets::peer_of(it).unwrap()),
        [at("192.0.2.2:50000"), at("192.0.2.2:50001")]
    );
    strict.report(&mut world, 7, 0, true);
    world.node = 2;
    assert_eq!(outcomes(&mut world), [(Some(Route::Relay), Outcome::Connected)]);
}

#[test]
fn a_node_that_was_cut_off_does_not_take_back_a_host_that_has_moved() {
    let mut world = cluster();
    world.list(ADA, &park());
    let mut cut_off = world.nodes[0].take().unwrap();
    world.wait(20.0);
    world.node = 1;
    world.report(ADA, &park().with("hostname", "Moved"));

    let (stale, now) = (cut_off.news_so_far(world.now).remove(0), world.now);
    world.nodes.iter_mut().flatten().for_each(|node| node.hear(stale.clone(), now));
    assert_eq!([names_on(&world, 1), names_on(&world, 2)], [["Moved"]; 2]);
    assert_eq!(world.master().news_so_far(now).len(), 1);
    cut_off.tick(now * 100);
    assert!(!cut_off.take_outputs().iter().any(|output| matches!(output, Output::Tell(_))));
}

#[test]
fn a_host_on_one_nodes_network_has_that_nodes_address_on_every_node() {
    let mut world = cluster();
    world.master().set_public_address(Some([192, 0, 2, 200].into()));
    world.list("10.0.0.5:6500", &park());
    world.node = 1;
    let (game, outsider, known_as) =
        (world.gmtest(), world.vantage("198.51.100.2"), at("192.0.2.200:6500"));
    assert_eq!(
        world.master().host(game, known_as, outsider).unwrap().address_for(outsider),
        known_as
    );
}

#[test]
fn a_side_whose_inits_another_node_has_missed_still_meets_its_partner() {
    let mut world = cluster();
    let deaf = world.nodes[1].take();
    let test = JOINER.begin(&mut world, 7, 0).unwrap();
    world.nodes[1] = deaf;
    world.send_to(27901, &JOINER.socket(1), &packets::test_ack(&test));
    world.node = 1;
    assert_eq!(packets::peer_of(&HOST.enter(&mut world, 7, 1)[0]), Some(at(&JOINER.socket(0))));
}
