use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::task::{Wake, Waker};

use lobby_core::Kind;
use lobby_core::ratings::MonthlyBest;

use crate::world::*;

fn said(events: Vec<Event>) -> Vec<String> {
    events
        .into_iter()
        .filter_map(|event| if let Event::Chat { text, .. } = event { Some(text) } else { None })
        .collect()
}

#[test]
fn limits_and_rating_bounds_hold_and_a_refused_player_stays_put() {
    let file = "id = 't'\nname = 'T'\nranking.levels = [{ id = 'a', name = 'A' }]\nlobbies = [
        { id = 1, name = 'All', max_players = 9, max_games = 1 },
        { id = 2, name = 'Ten', max_players = 1, max_games = 1, min_rating = 10, max_rating = 10 }]";
    let mut world = World::of(title(file).unwrap());
    for (profile, games) in [(1, 1), (2, 1), (3, 2)] {
        world.hub.ratings.add(MonthlyBest {
            profile,
            name: "P".into(),
            level: "a".into(),
            month: 0,
            games,
            points: [0, 0],
        });
    }
    let [guest, ten, late, twenty] =
        [None, Some(1), Some(2), Some(3)].map(|profile| world.member("P", profile));

    assert_eq!(code(world.enter(guest, 2)), "rating_out_of_range");
    assert_eq!(code(world.enter(twenty, 2)), "rating_out_of_range");
    assert_eq!(world.enter(ten, 2).unwrap()[0].rating, 10);
    assert_eq!(code(world.enter(late, 2)), "lobby_full");
    assert_eq!(code(world.enter(late, 3)), "no_such_lobby");
    assert_eq!(world.enter(ten, 2).unwrap().len(), 1, "a member may list a full lobby again");
    assert_eq!(world.hub.lobbies().iter().map(|lobby| lobby.players).collect::<Vec<_>>(), [3, 1]);
}

#[test]
fn names_that_would_break_the_game_are_refused_and_chat_is_made_harmless() {
    let mut world = World::new();
    for name in ["", "  ", "a\nb", "a\rb", "a\0b", "100%s", r"\c4red", "Пётр", "\u{81}"] {
        assert_eq!(code(world.sign_in(name, None)), "bad_text", "{name:?}");
    }
    assert_eq!(code(world.sign_in("sixteen letters!", None)), "too_long");
    let player = world.member(&"œ".repeat(15), None);

    world.hub.chat(player, "50% \\c4é\nПётр <b>", world.now).unwrap();
    assert_eq!(said(world.poll(player)), ["50% ?c4é????? <b>"]);
    assert!(world.hub.chat(player, &"é".repeat(500), world.now).is_ok());
    assert_eq!(code(world.hub.chat(player, &"é".repeat(501), world.now)), "too_long");
}

#[test]
fn one_flooder_does_not_silence_others_at_the_same_address() {
    let mut world = World::new();
    let [flooder, neighbour] = ["Flo", "Ned"].map(|name| world.member(name, None));
    let accepted = (0..100).filter(|_| world.hub.chat(flooder, "spam", world.now).is_ok()).count();

    assert_eq!(accepted, 10);
    assert!(matches!(
        world.hub.chat(flooder, "spam", world.now).unwrap_err().kind,
        Kind::TooFast(_)
    ));
    assert!(world.hub.chat(neighbour, "hello", world.now).is_ok());
    world.wait(1);
    assert!(world.hub.chat(flooder, "sorry", world.now).is_ok());
}

#[test]
fn a_poller_that_stops_reading_gets_resync_and_the_others_lose_nothing() {
    let mut world = World::new();
    let [reader, sleeper] = ["Rea", "Sle"].map(|name| world.member(name, None));
    let lines: Vec<_> = (0..1000).map(|number| number.to_string()).collect();
    let mut heard = Vec::new();
    for batch in lines.chunks(50) {
        batch.iter().for_each(|line| world.hub.say(1, line, world.now).unwrap());
        heard.extend(said(world.poll(reader)));
    }

    assert_eq!(heard, lines);
    let late = world.poll(sleeper);
    assert_eq!(late[0], Event::Resync);
    assert!(late.len() <= 256 && lines.ends_with(&said(late)));
    assert_eq!(world.poll(sleeper), []);
}

#[test]
fn a_lost_reply_loses_nothing() {
    let mut world = World::new();
    let player = world.member("Marlo", None);
    world.hub.chat(player, "one", world.now).unwrap();
    read(&mut world.hub, player, 0);
    world.hub.chat(player, "two", world.now).unwrap();

    assert_eq!(said(world.poll(player)), ["one", "two"]);
    assert_eq!(code(world.hub.begin_wait(player, 3)), "bad_cursor");
}

#[derive(Default)]
struct Wakes(AtomicUsize);

impl Wake for Wakes {
    fn wake(self: Arc<Self>) {
        self.0.fetch_add(1, Ordering::Relaxed);
    }
}

#[test]
fn a_newer_poll_displaces_the_older_and_an_abandoned_one_is_let_go() {
    let mut world = World::new();
    let player = world.member("Marlo", None);
    let wakes = Arc::new(Wakes::default());
    let waker = Waker::from(Arc::clone(&wakes));
    let older = world.hub.begin_wait(player, 0).unwrap();
    assert!(world.hub.poll_wait(player, older, &waker).is_pending());

    let newer = world.hub.begin_wait(player, 0).unwrap();
    assert_eq!(wakes.0.load(Ordering::Relaxed), 1);
    assert!(world.hub.poll_wait(player, older, &waker).is_ready());
    assert!(world.hub.poll_wait(player, newer, &waker).is_pending());

    drop(waker);
    world.hub.end_wait(player, older);
    assert_eq!(Arc::strong_count(&wakes), 2);
    world.hub.end_wait(player, newer);
    assert_eq!(Arc::strong_count(&wakes), 1);
}

#[test]
fn a_second_login_replaces_the_first_with_all_that_it_held() {
    let mut world = World::new();
    let (first, witness) = (world.member("Marlo", Some(1)), world.member("Quill", None));
    world.host(first, json!({})).unwrap();
    let second = world.member("Marlo 2", Some(1));

    assert_eq!(code(world.hub.authenticate(world.clients[&first].0).unwrap()), "replaced");
    assert_eq!(world.hub.games_for(witness).unwrap(), []);
    assert!(
        matches!(&world.poll(witness)[..], [Event::PlayerLeft { id, .. }, Event::PlayerJoined { player: Player { id: new, .. }, .. }] if (*id, *new) == (first, second))
    );
}

#[test]
fn a_homie_is_followed_from_signing_in_to_signing_out() {
    let mut world = World::new();
    let fan = world.sign_in("Fan", Some(1)).unwrap();
    world.hub.add_homie(fan, 2, "Old name".into()).unwrap();
    let (homie, other) = (world.member("Quill", Some(2)), world.member("Other", None));
    let own = world.host(homie, json!({})).unwrap();
    world.host(homie, json!({"numplayers": 2})).unwrap();
    world.hub.stop_hosting(homie);
    let theirs = world.host(other, json!({})).unwrap();
    world.hub.set_presence(homie, Presence { game: Some(theirs), observing: false }).unwrap();
    world.hub.stop_hosting(other);
    world.hub.sign_out(homie, Ending::SignedOut, "", world.now);

    let seen: Vec<_> = world
        .poll(fan)
        .into_iter()
        .map(|event| match event {
            Event::HomieStatus(homie) => (homie.status, homie.game),
            other => panic!("{other:?}"),
        })
        .collect();
    use Status::*;
    assert_eq!(
        seen,
        [
            (Offline, None),
            (Online, None),
            (Chatting, None),
            (Hosting, Some(own)),
            (Chatting, None),
            (Playing, Some(theirs)),
            (Chatting, None),
            (Offline, None)
        ]
    );
    assert_eq!(world.hub.homies(fan).unwrap()[0].name, "Quill");

    (3..32).for_each(|profile| world.hub.add_homie(fan, profile, "H".into()).unwrap());
    assert_eq!(code(world.hub.add_homie(fan, 32, "H".into())), "too_many_homies");
    assert_eq!(code(world.hub.add_homie(fan, 1, "H".into())), "own_profile");
}

#[test]
fn one_address_cannot_take_every_session() {
    let mut world = World::new();
    let first = world.sign_in("P", Some(1)).unwrap();
    assert_eq!((0..1000).filter(|_| world.sign_in("P", None).is_ok()).count(), 512);
    assert_eq!((2..1000).filter(|&id| world.sign_in("P", Some(id)).is_ok()).count(), 511);
    assert_ne!(world.sign_in("P", Some(1)).unwrap(), first, "a replacement needs no room");
}

#[test]
fn one_address_s_guests_take_at_most_half_of_a_lobby_and_of_its_games() {
    let mut world = World::new();
    let guests = [(); 40].map(|()| world.member("Guest", None));
    let late = world.sign_in("Late", None).unwrap();
    assert_eq!(code(world.enter(late, 1)), "lobby_full");
    let hosting = guests.iter().filter(|&&guest| world.host(guest, json!({})).is_ok());
    assert_eq!(hosting.count(), 10);

    let neighbour = world.member("Al", Some(1));
    world.host(neighbour, json!({})).unwrap();
}

#[test]
fn moderators_see_no_chat_from_more_than_a_day_ago() {
    let mut world = World::new();
    world.hub.say(1, "old", world.now).unwrap();
    world.wait(86_399);
    world.hub.say(1, "new", world.now).unwrap();
    world.wait(1);
    assert_eq!(Vec::from_iter(world.hub.recent_chat().map(|line| &line.text)), ["new"]);
}

#[test]
fn an_event_is_encoded_once_for_each_wire_however_many_listen() {
    let mut world = World::new();
    let listeners = ["Al", "Bo", "Cy"].map(|name| world.member(name, None));
    world.hub.say(1, "hello", world.now).unwrap();

    let mut encodings = 0;
    for (player, wire) in listeners.into_iter().flat_map(|player| [(player, 0), (player, 1)]) {
        let letter = world.hub.unread(player, 0).unwrap().letters.last().unwrap();
        let encode = |_: &Event| {
            encodings += 1;
            vec![wire as u8]
        };
        assert_eq!(letter.encoded(wire, encode), [wire as u8]);
    }
    assert_eq!(encodings, 2);
}

#[test]
fn a_held_player_never_polls_and_lasts_as_long_as_their_node() {
    let mut world = World::new();
    let [held, silent] = ["Held", "Silent"].map(|name| world.member(name, None));
    world.hub.hold(held, 7).unwrap();
    for _ in 0..20 {
        world.wait(30);
        world.hub.note_node(7, world.now);
    }
    assert!(world.hub.player(held).is_ok() && world.hub.player(silent).is_err());

    world.hub.note_node(8, world.now + std::time::Duration::from_secs(59));
    world.wait(60);
    assert_eq!(code(world.hub.authenticate(world.clients[&held].0).unwrap()), "expired");
}
