use crate::world::*;

fn pump(world: &mut World, host: HostId) -> Option<Event> {
    let (now, seat) = (world.now, world.seat(host));
    seat.pod.pump(&mut seat.net, now)
}

#[test]
fn a_call_delivers_if_it_can_and_otherwise_reads_everything() {
    let mut world = World::running(3);
    for (from, body) in [(2, b"a"), (2, b"b"), (2, b"c"), (3, b"x"), (3, b"y")] {
        world.send(from, &[1], body).unwrap();
    }
    assert_eq!(pump(&mut world, 1), None);
    assert!(
        world.network.borrow().ends.iter().all(|end| end.owner != at(1) || end.arrived.is_empty())
    );
    world.send(3, &[1], b"z").unwrap();

    let mut senders = Vec::new();
    while let Some(Event::Packet(packet)) = pump(&mut world, 1) {
        senders.push(packet.from);
    }
    assert!(
        senders == [2, 3, 2, 3, 2] || senders == [3, 2, 3, 2, 2],
        "hosts take turns: {senders:?}"
    );
    assert!(
        matches!(pump(&mut world, 1), Some(Event::Packet(Packet { body, .. })) if body == b"z")
    );
}

#[test]
fn a_packet_is_held_back_until_all_of_it_is_there() {
    let mut world = World::running(2);
    let end = world.network.borrow().between(at(1), at(2))[0];
    // The header's sender is false.
    let frame = say(b"state").frame(1, 9, Duration::from_millis(1234));
    for byte in frame {
        assert_eq!([pump(&mut world, 1), pump(&mut world, 1)], [None, None]);
        world.network.borrow_mut().ends[end].arrived.push_back(byte);
    }
    let packet =
        Packet { client: 7, game: 1, from: 2, time_stamp: 1234, id: 3, body: b"state".to_vec() };
    assert_eq!([pump(&mut world, 1), pump(&mut world, 1)], [None, Some(Event::Packet(packet))]);
}

#[test]
fn a_call_moves_one_connection_one_step() {
    let mut world = World::new(5);
    world.seat(5).frozen = true;
    world.start(egg(1..=5, 1));
    while pump(&mut world, 5) != Some(Event::Egg) {
        world.step();
    }
    for expected in 1..=4 {
        assert_eq!(pump(&mut world, 5), None);
        assert_eq!(
            world.network.borrow().dials.iter().filter(|(from, _)| *from == at(5)).count(),
            expected
        );
    }
}

#[test]
fn peers_that_call_out_of_order_each_end_up_in_their_own_record() {
    let mut world = World::new(4);
    world.seat(2).frozen = true;
    world.seat(3).frozen = true;
    world.start(egg(1..=4, 60));
    for late in [3, 2] {
        world.pass(1.0);
        world.seat(late).frozen = false;
    }
    world.reach(Phase::Running);
    assert_eq!(world.seat(1).events[2..5], [4, 3, 2].map(Event::HostConnected));

    (2..=4).for_each(|to| world.send(1, &[to], &[to as u8]).unwrap());
    world.pass(0.1);
    (2..=4).for_each(|to| assert_eq!(world.seat(to).bodies(), [[to as u8]]));
}

#[test]
fn a_game_and_the_console_can_message_each_other() {
    let mut world = World::running(1);
    world.send(1, &[CONSOLE], b"score").unwrap();
    world
        .console
        .as_mut()
        .unwrap()
        .send(&mut world.console_net, &[1], say(b"go"), world.now)
        .unwrap();
    world.pass(0.1);
    assert!(
        matches!(world.heard.last(), Some(console::Event::Packet(Packet { from: 1, body, .. })) if body == b"score")
    );
    assert_eq!(world.seat(1).bodies(), [b"go"]);
}

#[test]
fn a_game_that_is_behind_with_its_packets_is_not_taken_for_dead() {
    let mut world = World::running(2);
    world.seat(1).frozen = true;
    (0..30).for_each(|_| world.send(2, &[1], b"x").unwrap());
    for _ in 0..30 {
        pump(&mut world, 1);
        world.pass(0.5);
    }
    world.seat(1).frozen = false;
    assert_eq!(world.problems(), [""; 0]);
}
