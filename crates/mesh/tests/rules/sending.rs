use crate::world::*;

fn arrived(world: &World, host: HostId, from: HostId) -> usize {
    let network = world.network.borrow();
    network.ends[network.between(at(host), at(from))[0]].arrived.len()
}

fn stall(world: &World, to: &[HostId], stalled: bool) {
    to.iter().for_each(|&to| world.network.borrow_mut().stall(at(1), at(to), stalled));
}

fn must_wait(world: &mut World, since: Duration) -> bool {
    let (now, seat) = (world.now, world.seat(1));
    seat.pod.must_wait(&mut seat.net, &[2], since, now)
}

#[test]
fn the_limits_of_a_send() {
    let mut world = World::running(12);
    let all: Vec<_> = (2..=12).collect();
    assert!(matches!(world.send(1, &[2], &[0; 1577]), Err(Error::TooLarge(1597))));
    assert!(matches!(world.send(1, &all, b"x"), Err(Error::TooManyDestinations(11))));
    for nobody in [1, 13, u32::MAX] {
        assert!(
            matches!(world.send(1, &[nobody], b"x"), Err(Error::NotConnected(host)) if host == nobody)
        );
    }
    let (now, seat) = (world.now, world.seat(1));
    let forged = Message { client: MANAGER, id: 12, body: &[] };
    assert!(matches!(seat.pod.send(&mut seat.net, &[2], forged, now), Err(Error::ManagersClient)));

    world.send(1, &all[..10], &[5; 1576]).unwrap();
    world.pass(0.1);
    assert!(all[..10].iter().all(|&host| world.seat(host).bodies() == [[5; 1576]]));
    assert!(world.seat(12).events.is_empty());
}

#[test]
fn a_send_is_direct_unless_something_waits_and_then_it_goes_behind_with_one_try() {
    let mut world = World::running(2);
    world.send(1, &[2], b"1").unwrap();
    assert_eq!(arrived(&world, 2, 1), 21);

    stall(&world, &[2], true);
    [b"2", b"3"].iter().for_each(|body| world.send(1, &[2], *body).unwrap());
    stall(&world, &[2], false);
    world.send(1, &[2], b"4").unwrap();
    assert_eq!(arrived(&world, 2, 1), 42);

    world.pass(0.1);
    assert_eq!(world.seat(2).bodies(), [b"1", b"2", b"3", b"4"]);
}

#[test]
fn the_background_takes_one_request_at_a_time_round_robin() {
    let mut world = World::running(4);
    stall(&world, &[2, 3, 4], true);
    (0..2).for_each(|_| world.send(1, &[2, 3, 4], b"x").unwrap());
    stall(&world, &[2, 4], false);

    for expected in [[21, 0], [21, 21], [42, 21], [42, 42]] {
        let seat = world.seat(1);
        assert!(seat.pod.background(&mut seat.net));
        assert_eq!([arrived(&world, 2, 1), arrived(&world, 4, 1)], expected);
    }
    let seat = world.seat(1);
    assert!(!seat.pod.background(&mut seat.net));
}

#[test]
fn a_full_queue_refuses_for_that_host_alone_and_keeps_what_it_took() {
    let mut world = World::running(3);
    stall(&world, &[2], true);
    let taken =
        (0..=u8::MAX).take_while(|&number| world.send(1, &[2], &[number; 1576]).is_ok()).count();
    assert_eq!(taken, 165);
    assert!(matches!(world.send(1, &[2, 3], b"x"), Err(Error::QueueFull(2))));

    stall(&world, &[2], false);
    world.pass(1.0);
    assert!(world.seat(2).bodies().iter().map(|body| body[1575]).eq(0..165));
    assert_eq!(world.seat(3).bodies(), [b"x"]);
}

#[test]
fn a_pod_is_reliable_until_the_map_load_and_again_in_the_lobby() {
    let mut world = World::new(2);
    world.start(egg(1..=2, 1));
    for (phase, mode) in [
        (Phase::Meshing, Mode::Reliable),
        (Phase::Running, Mode::Unreliable),
        (Phase::Ended, Mode::Reliable),
    ] {
        world.reach(phase);
        assert_eq!(world.seat(1).pod.mode(), mode);
    }
}

#[test]
fn only_a_reliable_send_waits_and_only_until_it_is_accepted() {
    let mut world = World::running(2);
    stall(&world, &[2], true);
    world.send(1, &[2], b"x").unwrap();
    let since = world.now;
    assert!(!must_wait(&mut world, since));
    world.seat(1).pod.set_mode(Mode::Reliable);
    assert!(must_wait(&mut world, since));
    stall(&world, &[2], false);
    assert!(!must_wait(&mut world, since));
    assert_eq!(arrived(&world, 2, 1), 21);
}

#[test]
fn a_reliable_wait_has_a_deadline_and_costs_no_other_link() {
    let mut world = World::running(3);
    world.seat(1).pod.set_mode(Mode::Reliable);
    stall(&world, &[2], true);
    world.send(1, &[2], b"x").unwrap();
    world.seat(1).frozen = true;
    world.seat(2).frozen = true;
    let since = world.now;
    while must_wait(&mut world, since) {
        world.step();
    }
    assert_eq!(world.now - since, rejoin_mesh::PATIENCE);

    world.seat(1).frozen = false;
    world.pass(1.0);
    assert_eq!(
        world.seat(1).log(),
        "pod 10.0.0.2 (host 2) disconnected: it accepted nothing for 10 s\n"
    );
    assert!(world.seat(1).pod.has_console() && world.seat(3).pod.peers().eq([1]));
}

#[test]
fn a_disconnect_found_by_a_send_becomes_an_event() {
    let mut world = World::running(2);
    world.kill(2);
    assert!(matches!(world.send(1, &[2], b"x"), Err(Error::NotConnected(2))));
    let (now, seat) = (world.now, world.seat(1));
    assert!(matches!(
        seat.pod.pump(&mut seat.net, now),
        Some(Event::HostDisconnected { host: 2, .. })
    ));
}
