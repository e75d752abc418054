use lobby_core::hub::Counts;
use lobby_core::ratings::MonthlyBest;

use crate::world::*;

#[test]
fn a_game_is_listed_as_reported_or_refused_with_a_reason() {
    let mut world = World::new();
    let host = world.member("Al", Some(1));
    for (changes, expected) in [
        (json!({"name": "two\nlines"}), "bad_text"),
        (json!({"name": "a name that is too long"}), "too_long"),
        (json!({"mapname": "x".repeat(32)}), "too_long"),
        (json!({"skilllevel": 5}), "bad_key"),
        (json!({"max_players": 9}), "bad_size"),
        (json!({"max_players": 2, "players": vec![json!({"name": "P"}); 3]}), "bad_size"),
        (json!({"players": [{"name": "%n"}]}), "bad_text"),
        (json!({"local_address": "my computer"}), "bad_address"),
    ] {
        assert_eq!(code(world.host(host, changes)), expected);
    }
    let id = world.host(host, json!({"name": "Al's #1", "password": true, "hostip": "203.0.113.9", "local_address": "10.0.0.2"})).unwrap();

    let listed = serde_json::to_value(&world.hub.games_for(host).unwrap()[0]).unwrap();
    assert_eq!(
        [&listed["id"], &listed["name"], &listed["password"], &listed["skilllevel"]],
        [&json!(id), &json!("Al's #1"), &json!(1), &json!(2)]
    );
    assert_eq!(listed["players"], json!([{"name": "Al", "rating": 0}]));
    assert!(!listed.to_string().contains(".0."), "{listed}");
}

#[test]
fn a_killed_host_s_game_expires_and_its_name_is_free() {
    let mut world = World::new();
    let [host, next] = ["Al", "Bo"].map(|name| world.member(name, None));
    let id = world.host(host, json!({})).unwrap();
    world.hub.leave_lobby(host);
    world.wait(10);
    assert_eq!(world.host(host, json!({})), Ok(id), "a host need not stay in the chat");

    world.wait(44);
    world.poll(next);
    assert_eq!(world.hub.games_for(next).unwrap().len(), 1);
    world.wait(1);
    assert_eq!(world.hub.games_for(next).unwrap(), []);
    assert!(world.host(next, json!({})).is_ok());
    world.wait(5);
    assert_eq!(code(world.hub.authenticate(world.clients[&host].0).unwrap()), "expired");
}

#[test]
fn a_lobby_limits_its_games_and_an_official_one_its_hosts() {
    let mut world = World::new();
    let hosts: Vec<_> = (1..=21).map(|profile| world.member("H", Some(profile))).collect();
    assert_eq!(hosts.iter().filter(|&&host| world.host(host, json!({})).is_ok()).count(), 20);
    world.enter(hosts[20], 695).unwrap();
    assert_eq!(code(world.host(hosts[20], json!({}))), "official_lobby");
}

#[test]
fn private_addresses_go_only_to_those_behind_the_same_router() {
    let mut world = World::new();
    let [host, flatmate, stranger] = ["Al", "Bo", "Cy"].map(|name| world.member(name, None));
    let game = world.host(host, json!({"local_address": "192.168.1.2"})).unwrap();
    assert_eq!(code(world.join(flatmate, game, json!({}))), "not_registered");
    world.register(host, "203.0.113.1:40000");
    world.register(flatmate, "203.0.113.1:40001");
    world.register(stranger, "198.51.100.1:40002");
    world.poll(host);

    assert_eq!(
        world.join(flatmate, game, json!({"local_address": "192.168.1.3:5151"})).unwrap(),
        ["203.0.113.1:40000", "192.168.1.2:5150"]
    );
    assert_eq!(
        world.join(stranger, game, json!({"local_address": "10.0.0.3"})).unwrap(),
        ["203.0.113.1:40000"]
    );
    world.join(flatmate, game, json!({"local_address": "192.0.2.80:53"})).unwrap();
    world.host(host, json!({"relay_only": true})).unwrap();
    assert_eq!(world.join(stranger, game, json!({})).unwrap(), [""; 0]);

    let told = world
        .poll(host)
        .into_iter()
        .map(|event| serde_json::to_value(event).unwrap()["introduction"]["addresses"].clone());
    assert_eq!(
        Value::from_iter(told),
        json!([
            ["203.0.113.1:40001", "192.168.1.3:5151"],
            ["198.51.100.1:40002"],
            ["203.0.113.1:40001"],
            []
        ])
    );
    assert_eq!((0..20).filter(|_| world.join(stranger, game, json!({})).is_ok()).count(), 4);
    world.hub.leave_lobby(flatmate);
    assert_eq!(code(world.join(flatmate, game, json!({}))), "not_in_lobby");
}

#[test]
fn whatever_step_is_abandoned_every_counter_returns_to_zero() {
    for steps in 0..=6 {
        let mut world = World::new();
        let host = world.member("Al", Some(1));
        let (game, id) = (world.host(host, json!({})).unwrap(), world.key());
        world
            .hub
            .start_match(host, id, parse(json!({"level": "load_nj", "mode": "netslap"})))
            .unwrap();
        let joiner = world.sign_in("Bo", Some(2)).unwrap();
        for step in 0..steps {
            match step {
                0 => world.hub.add_homie(joiner, 1, "Al".into()).unwrap(),
                1 => drop(world.enter(joiner, 1).unwrap()),
                2 => world.register(joiner, "198.51.100.1:1"),
                3 => drop(world.join(joiner, game, json!({})).unwrap()),
                4 => world
                    .hub
                    .set_presence(joiner, Presence { game: Some(game), observing: true })
                    .unwrap(),
                _ => world.hub.confirm_match(joiner, id).unwrap(),
            }
        }
        world.wait(60);
        world.wait(60);
        assert_eq!(world.hub.counts(), Counts::default(), "after {steps} steps");
    }
}

#[test]
fn a_rating_is_listed_only_beside_its_owner_s_name() {
    let mut world = World::new();
    let (level, points) = ("load_nj".into(), Default::default());
    world.hub.ratings.add(MonthlyBest {
        profile: 1,
        name: "Al".into(),
        level,
        month: 0,
        games: 1,
        points,
    });
    let host = world.member("Al", Some(1));
    let players = ["Al", "Impostor"].map(|name| json!({"name": name, "player_id": host}));
    world.host(host, json!({"players": players})).unwrap();

    let listed = &world.hub.games_for(host).unwrap()[0].players;
    assert_eq!([listed[0].rating, listed[1].rating], [10, 0]);
}
