use crate::world::*;

#[test]
fn pods_dial_those_before_them_and_go_through_the_mission_together() {
    let mut world = World::new(3);
    world.start(egg([2, 3, 1], 1));
    let report = world.reach(Phase::Ended);

    assert_eq!((report.pods, report.links_formed(), &report.problems), (3, 3, &vec![]));
    assert!(report.links.iter().all(|link| link.round_trip.is_some_and(|it| it <= 2 * STEP)));
    let mut dials: Vec<_> =
        world.network.borrow().dials.iter().map(|(from, to)| format!("{from} {to}")).collect();
    dials.sort();
    let between_pods =
        ["10.0.0.1 10.0.0.2:1502", "10.0.0.1 10.0.0.3:1502", "10.0.0.3 10.0.0.2:1502"];
    assert_eq!(dials.iter().filter(|it| !it.ends_with(":1501")).collect::<Vec<_>>(), between_pods);
    let events = &world.seat(3).events;
    assert_eq!(events[..2], [Event::HostConnected(0), Event::Egg]);
    assert!([1, 3].iter().all(|&peer| events[2..4].contains(&Event::HostConnected(peer))));
    assert_eq!(events[4..], [Event::Load, Event::Run, Event::End, Event::Lobby]);
}

#[test]
fn no_message_outruns_the_order_to_run() {
    let mut world = World::new(2);
    world.start(egg(1..=2, 60));
    world.reach(Phase::Loading);
    world.network.borrow_mut().stall(at(0), at(2), true);
    world.reach(Phase::Running);
    world.send(1, &[2], b"first").unwrap();
    world.pass(0.1);
    assert!(matches!(world.seat(2).events[..], [.., Event::Run, Event::Packet(_)]));
}

#[test]
fn ending_a_mission_closes_the_pods_links_and_keeps_the_console_s() {
    let mut world = World::new(3);
    for pods in [&[1, 2, 3][..], &[3, 2, 1], &[1, 2, 3]] {
        world.start(egg(pods.iter().copied(), 1));
        world.reach(Phase::Running);
        assert!(world.seats.iter().all(|seat| seat.pod.peers().count() == 2));
        assert_eq!(world.problems(), [""; 0]);

        assert!(
            world.seats.iter().all(|seat| seat.pod.has_console() && seat.pod.peers().count() == 0)
        );
        assert!(world.network.borrow().ends.iter().all(|end| end.open == (end.port == 1501)));
    }
    assert_eq!(world.network.borrow().dials.iter().filter(|(from, _)| *from == at(0)).count(), 3);
}

#[test]
fn an_egg_with_one_pod_runs() {
    let mut world = World::new(1);
    world.start(egg([1], 1));
    let report = world.reach(Phase::Ended);
    assert_eq!((report.pods, report.links.len(), report.problems.len()), (1, 0, 0));
    assert!(world.seat(1).events.contains(&Event::Run));
}

#[test]
fn the_largest_egg_reaches_the_most_pods_untouched() {
    let mut text = egg(1..=64, 0).bytes().to_vec();
    text.extend(b"[Mech]\r\n  Caf\xe9 Pilot = A ; b\r\n");
    text.resize(Egg::MAX_BYTES, b'x');
    let mut world = World::new(64);
    world.start(Egg::parse(&text).unwrap());
    assert_eq!(world.reach(Phase::Loading).links_formed(), 2016);
    assert_eq!(world.seat(64).pod.egg().unwrap().bytes(), text);
}

#[test]
fn master_mode_and_an_address_that_is_no_one_s_are_refused() {
    let mut net = Plug(Network::new(0), at(1));
    let master = pod::Config { master: true, ..pod::Config::at(at(1)) };
    assert!(matches!(Pod::open(&mut net, master), Err(Error::MasterMode)));
    assert!(matches!(
        Pod::open(&mut net, pod::Config::at([0; 4].into())),
        Err(Error::NotOneHost(_))
    ));
}

#[test]
fn a_pod_that_starts_late_is_waited_for_and_named_meanwhile() {
    let mut world = World::new(1);
    world.start(egg([2, 1], 1));
    world.pass(8.0);
    assert_eq!(
        world.console.as_ref().unwrap().hold_ups(),
        ["pod 10.0.0.2 does not answer: connection refused"]
    );

    world.seats.push(Seat::new(&world.network, 2));
    assert_eq!(world.problems(), [""; 0]);
}

#[test]
fn whatever_holds_a_mission_up_is_named_and_the_others_return_to_the_lobby() {
    type Spoil = fn(&mut World);
    let cases: [(Spoil, &str); 5] = [
        (|world| world.kill(2), "after 20 s, pod 10.0.0.2 does not answer: connection refused"),
        (
            |world| world.seat(2).frozen = true,
            "after 20 s, pod 10.0.0.2 does not answer: it takes the call and says nothing",
        ),
        (|world| world.seat(2).loads = false, "after 120 s, pod 10.0.0.2 has not loaded"),
        (
            |world| detour(world, 1501, 3),
            "after 20 s, pod 10.0.0.2 does not answer: 10.0.0.3 answered instead",
        ),
        (
            |world| detour(world, 1502, 1),
            "after 20 s, the link from 10.0.0.3 to 10.0.0.2 is not connected",
        ),
    ];
    fn detour(world: &mut World, port: u16, to: HostId) {
        world.network.borrow_mut().detours.insert((at(2), port).into(), (at(to), port).into());
    }
    for (spoil, expected) in cases {
        let mut world = World::new(3);
        spoil(&mut world);
        world.start(egg(1..=3, 1));
        assert_eq!(world.problems(), [expected]);
        assert!([1, 3].iter().all(|&host| world.seat(host).pod.phase() == Phase::Lobby));
    }
}

#[test]
fn a_pod_that_is_not_in_the_egg_says_so() {
    let mut world = World::new(1);
    // It is reached at an address other than the one that it was given.
    let mut net = Plug(world.network.clone(), at(2));
    let pod = Pod::open(&mut net, pod::Config::at(at(9))).unwrap();
    world.seats.push(Seat { pod, net, events: Vec::new(), frozen: false, loads: true });
    world.start(egg([1, 2], 1));
    assert_eq!(
        world.problems(),
        ["pod 10.0.0.2 refused: the egg does not list this pod's address, 10.0.0.9"]
    );
}

#[test]
fn a_killed_pod_is_reported_to_the_others_after_its_last_words_and_they_finish() {
    let mut world = World::running(3);
    world.send(2, &[1, 3], b"last").unwrap();
    world.kill(2);
    world.pass(0.1);

    for host in [1, 3] {
        let events = &world.seat(host).events;
        assert!(
            matches!(events[..], [Event::Packet(_), Event::HostDisconnected { host: 2, .. }]),
            "{events:?}"
        );
    }
    assert!(matches!(world.send(1, &[2, 3], b"on"), Err(Error::NotConnected(2))));
    let report = world.reach(Phase::Ended);
    assert_eq!(report.problems, ["pod 10.0.0.2 was lost: connection reset"]);
    assert_eq!((report.delivered, report.lost, report.links_formed()), (3, 0, 3));
}

#[test]
fn a_pod_that_goes_silent_is_lost_but_not_while_it_loads() {
    let mut world = World::new(2);
    world.seat(2).loads = false;
    world.start(egg(1..=2, 60));
    world.reach(Phase::Loading);
    world.pass(0.1);
    world.seat(2).frozen = true;
    world.pass(40.0);
    let (now, seat) = (world.now, world.seat(2));
    seat.pod.loaded(&mut seat.net, now).unwrap();
    seat.frozen = false;
    world.reach(Phase::Running);
    world.pass(1.0);

    world.seat(2).frozen = true;
    assert_eq!(world.problems(), ["pod 10.0.0.2 was lost: it has been silent for 10 s"]);
    assert!(world.seat(1).log().contains("pod 10.0.0.2 (host 2) disconnected: it has been silent"));
}

#[test]
fn a_cut_link_is_named_with_what_it_lost() {
    let mut world = World::running(3);
    world.send(1, &[2, 3], b"x").unwrap();
    world.network.borrow_mut().cut(at(1), at(3));
    let report = world.reach(Phase::Ended);
    assert_eq!(report.problems, ["the link from 10.0.0.3 to 10.0.0.1 was lost, with 1 message"]);
    assert_eq!((report.delivered, report.lost), (1, 1));
}

#[test]
fn what_is_in_flight_at_the_end_is_still_delivered() {
    let mut world = World::running(2);
    world.network.borrow_mut().stall(at(1), at(2), true);
    (0..100).for_each(|_| world.send(1, &[2], &[0; 1000]).unwrap());
    let now = world.now;
    world.console.as_mut().unwrap().stop(&mut world.console_net, "enough", now);
    world.pass(3.0);
    assert!(matches!(world.send(1, &[2], b"late"), Err(Error::NotConnected(2))));
    world.network.borrow_mut().stall(at(1), at(2), false);

    let report = world.reach(Phase::Ended);
    assert_eq!(
        (report.delivered, report.lost, report.problems),
        (100, 0, vec!["enough".to_owned()])
    );
}

#[test]
fn a_pod_may_leave_early_and_damage_reaches_the_report() {
    let mut world = World::running(3);
    let (now, seat) = (world.now, world.seat(2));
    seat.pod.note_damage();
    seat.pod.leave(&mut seat.net, now);
    world.pass(0.1);

    assert_eq!(world.seat(2).events, [Event::End, Event::Lobby]);
    assert_eq!(world.seat(1).log(), "pod 10.0.0.2 (host 2) disconnected: it left the mission\n");
    assert_eq!(world.problems(), ["1 message was damaged or out of order"]);
}

#[test]
fn without_its_console_a_mission_plays_out_and_the_listener_is_armed_again() {
    let mut world = World::running(2);
    world.kill(0);
    world.pass(50.0);
    assert!(
        world.seats.iter().all(|seat| !seat.pod.has_console() && seat.pod.peers().count() == 1)
    );
    world.pass(11.0);
    assert!(matches!(
        world.seat(1).events[..],
        [Event::HostDisconnected { host: 0, .. }, Event::End, Event::Lobby]
    ));

    world.console_net.1 = [192, 0, 2, 1].into();
    world.start(egg(1..=2, 1));
    assert_eq!(world.problems(), [""; 0]);
}

#[test]
fn a_restarted_console_need_not_wait_for_the_last_mission() {
    for phase in [Phase::Meshing, Phase::Loading, Phase::Running] {
        let mut world = World::new(4);
        world.start(egg(1..=4, 600));
        world.reach(phase);
        world.kill(0);
        world.start(egg([4, 3, 2, 1], 1));
        assert_eq!(world.problems(), [""; 0]);
        assert!(world.now.as_secs() < 3);
    }
}

#[test]
fn a_second_console_is_told_who_has_the_pod() {
    let mut world = World::running(1);
    let (mut second, mut net) =
        (Console::new(Default::default()), Plug(world.network.clone(), at(77)));
    second.start(&mut net, egg([1], 1), 99, world.now).unwrap();
    while second.phase() != Phase::Ended {
        world.step();
        second.pump(&mut net, world.now);
    }
    assert_eq!(
        second.report().problems,
        ["pod 10.0.0.1 refused: the console at 10.0.0.200 is using this pod"]
    );
    assert_eq!(world.problems(), [""; 0]);
}

#[test]
fn strangers_are_named_and_harm_no_link() {
    let mut world = World::running(2);
    world.intrude(at(66), 1, 1502, b"");
    world.intrude(at(2), 1, 1502, &Control::Hello.frame(1, 2, Duration::ZERO));
    world.intrude(at(2), 1, 1502, &Control::Hello.frame(9, 2, Duration::ZERO));
    world.intrude(at(67), 1, 1501, b"GET / HTTP/1.1\r\nHost: pod\r\n\r\n");
    world.intrude(at(68), 1, 1501, b"");
    world.intrude(at(69), 1, 1501, &say(b"hi").frame(1, 0, Duration::ZERO));
    world.pass(6.0);

    let mut log: Vec<_> = world.seat(1).events.iter().map(Event::to_string).collect();
    log.sort();
    assert_eq!(
        log,
        [
            "refused 10.0.0.2 on the pods' port: it called for another mission",
            "refused 10.0.0.2 on the pods' port: its call was not expected",
            "refused 10.0.0.66 on the pods' port: it is a stranger, whom the egg does not list",
            "refused 10.0.0.67 on the console's port: it sent a frame of 29831 bytes; the limit is 1596",
            "refused 10.0.0.68 on the console's port: it said nothing",
            "refused 10.0.0.69 on the console's port: it does not speak this version of the mesh's protocol",
        ]
    );
    assert_eq!(world.problems(), [""; 0]);
}

#[test]
fn a_crowd_of_silent_callers_is_bounded_and_keeps_nobody_out() {
    let mut world = World::new(2);
    (0..300).for_each(|_| world.intrude(at(66), 1, 1502, b""));
    world.pass(2.0);
    assert_eq!(world.network.borrow().between(at(1), at(66)).len(), 128);
    world.start(egg(1..=2, 1));
    assert_eq!(world.problems(), [""; 0]);
}

#[test]
fn an_oversized_frame_costs_its_sender_that_link_alone() {
    let mut world = World::running(3);
    let end = world.network.borrow().between(at(1), at(2))[0];
    world.network.borrow_mut().ends[end].arrived.extend(say(&[0; 1577]).frame(
        1,
        2,
        Duration::ZERO,
    ));
    world.pass(0.1);

    assert_eq!(
        world.seat(1).log(),
        "pod 10.0.0.2 (host 2) disconnected: it sent a frame of 1597 bytes; the limit is 1596\n"
    );
    assert_eq!(world.seat(1).pod.peers().collect::<Vec<_>>(), [3]);
    assert_eq!(world.seat(3).pod.peers().count(), 2);
}

#[test]
fn a_caller_in_the_lobby_is_not_said_to_be_of_another_mission() {
    let mut world = World::new(1);
    world.intrude(at(2), 1, 1502, &Control::Hello.frame(1, 2, Duration::ZERO));
    world.pass(6.0);
    assert_eq!(world.seat(1).log(), "refused 10.0.0.2 on the pods' port: this pod has no egg\n");
}

#[test]
fn a_console_that_was_asleep_takes_the_blame_and_can_start_again() {
    fn sleep(world: &mut World) {
        let console = world.console.take();
        world.pass(11.0);
        world.console = console;
    }
    let mut world = World::running(1);
    sleep(&mut world);
    assert_eq!(world.problems(), ["pod 10.0.0.1 dropped this console, which was silent for 10 s"]);

    for _ in 0..2 {
        world.start(egg([1], 1));
        assert_eq!(world.problems(), [""; 0]);
        sleep(&mut world);
    }
}
