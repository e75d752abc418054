//! Finding a game, and joining it.

use bv2_play::Launch;
use bv2_wire::master::{Access, FromMaster, Row, RowHost};
use port_host::Button;

use crate::master::{MASTER, Pretend, game, message};
use crate::player::{Disk, Player};

fn browsing(network: &Pretend, master: Option<&str>) -> Player {
    let launch = Launch { master: master.map(Into::into), ..Launch::default() };
    let mut player = Player::start(Disk::default(), network.clone(), launch);
    player.click("Game Browser");
    player.wait(2);
    player
}

fn three_games() -> Pretend {
    Pretend::listing([game("Attic", 3333, 0), game("Cellar", 3334, 3), game("Barn", 3335, 8)])
}

fn names(player: &Player) -> Vec<&str> {
    player.lines().into_iter().filter(|line| ["Attic", "Barn", "Cellar"].contains(line)).collect()
}

#[test]
fn games_are_sorted_and_hidden() {
    let mut player = browsing(&three_games(), Some(MASTER));
    assert_eq!(names(&player), ["Barn", "Cellar", "Attic"]);
    assert!(player.sees("DM-Kiln Deathmatch 3 / 8") && !player.sees("Ping"));

    player.click("Name");
    assert_eq!(names(&player), ["Attic", "Barn", "Cellar"]);
    player.click("Name");
    assert_eq!(names(&player), ["Cellar", "Barn", "Attic"]);

    player.click("Hide empty");
    player.click("Hide full");
    assert_eq!(names(&player), ["Cellar"]);
    player.expects("1 of 3 shown");
    assert!(player.disk.settings().hide_full_games);
}

#[test]
fn the_chosen_game_stays_chosen_when_the_rows_move() {
    let network = three_games();
    let mut player = browsing(&network, Some(MASTER));
    player.click("Attic");
    player.click("Name");
    player.click("Refresh");
    player.click("Join");
    assert_eq!(network.last_opened(), "ws://127.0.0.1:3333/");
}

#[test]
fn a_gamepad_joins_the_second_game() {
    let network = three_games();
    let mut player = browsing(&network, Some(MASTER));
    player.press(&[Button::PAD_DOWN, Button::PAD_A]);
    assert_eq!(network.last_opened(), "ws://127.0.0.1:3334/");
}

#[test]
fn a_row_without_a_host_is_joined_through_the_server_that_listed_it() {
    let network = Pretend::listing([game("Attic", 3333, 0)]);
    for (master, url) in [
        (MASTER, "ws://127.0.0.1:3333/"),
        ("ws://127.0.0.1:10207", "ws://127.0.0.1:3333/"),
        ("wss://127.0.0.1:10207/master", "wss://127.0.0.1:10207/bv2/port/3333"),
        ("ws://[::1]:10207/babo/master/?x", "ws://[::1]:10207/babo/bv2/port/3333"),
    ] {
        browsing(&network, Some(master)).press(&[Button::ENTER]);
        assert_eq!(network.last_opened(), url);
    }
}

#[test]
fn a_password_goes_only_to_the_host_that_its_row_names() {
    for host in ["203.0.113.2", "127.0.0.9", "127.0.0.1"] {
        let (access, at) = (Access::Password, RowHost::At(host.parse().unwrap()));
        let network = Pretend::listing([Row { access, host: at, ..game("Barn", 4000, 0) }]);
        let mut player = browsing(&network, Some("wss://127.0.0.1:10207/master"));
        player.press(&[Button::ENTER]);
        player.type_in("plum");
        player.press(&[Button::ENTER]);
        assert_eq!(network.opened.lock().unwrap()[1..], [format!("ws://{host}:4000/")]);
    }
}

#[test]
fn with_no_master_nothing_is_asked_until_one_is_typed() {
    let network = three_games();
    let mut player = browsing(&network, None);
    player.expects("No master server is set");
    assert_eq!(network.last_opened(), "");

    player.type_in("127.0.0.2");
    player.press(&[Button::ENTER]);
    assert_eq!(player.disk.settings().master, "127.0.0.2");

    player.press(&[Button::END, Button::ENTER]);
    assert_eq!(network.last_opened(), "ws://127.0.0.2:3333/");
}

#[test]
fn a_locked_game_asks_for_its_password_first() {
    let network = Pretend::listing([Row { access: Access::Password, ..game("Attic", 3333, 1) }]);
    let mut player = browsing(&network, Some(MASTER));
    player.press(&[Button::ENTER]);
    player.expects("This game has a password Attic");
    player.type_in("plum");
    assert!(player.sees("••••") && network.last_opened().contains("10207"));

    player.press(&[Button::ENTER]);
    assert_eq!(network.last_opened(), "ws://127.0.0.1:3333/");
}

#[test]
fn only_a_game_that_answers_gets_a_ping() {
    let network = Pretend { pingable: Some(3334), ..three_games() };
    let mut player = browsing(&network, Some(MASTER));
    player.wait(130);
    player.click("Ping");
    assert_eq!(names(&player), ["Cellar", "Attic", "Barn"]);
    player.expects("3 / 8 17 ms");
    player.expects("0 / 8 –");
}

#[test]
fn each_failure_is_explained() {
    let saying = |answer| Pretend { answer, ..Pretend::default() };
    for (network, master, explanation) in [
        (Pretend::listing([]), MASTER, "No games are listed"),
        (three_games(), "127.0.0.1:9", "No server is running at that address."),
        (three_games(), "http://127.0.0.1", "a URL starts with ws://"),
        (saying(vec![message(FromMaster::Count { rows: -1 })]), MASTER, "not for version 2.11"),
        (saying(vec![vec![1]]), MASTER, "something that is not this game's"),
    ] {
        browsing(&network, Some(master)).expects(explanation);
    }
}

#[test]
fn a_master_that_falls_silent_leaves_the_rows_that_came() {
    let mut network = three_games();
    network.answer.pop();
    network.answer[1].truncate(20);
    let mut player = browsing(&network, Some(MASTER));
    player.wait(8 * 60);
    assert_eq!(names(&player), ["Cellar"]);
    player.expects("The list is incomplete. The server did not answer in time.");
}

#[test]
fn an_endless_list_is_cut_short() {
    let network = Pretend::listing((0..3000).map(|at| game("Attic", 2000 + at, 1)));
    browsing(&network, Some(MASTER)).expects("1000 games");
}

#[test]
fn a_typed_address_is_checked_and_remembered() {
    let network = Pretend::default();
    let mut player = Player::start(Disk::default(), network.clone(), Launch::default());
    player.click("Join by address");
    player.type_in("127.0.0.1:99999");
    player.press(&[Button::ENTER]);
    player.expects("the port is not a number from 1 to 65535");

    player.press(&[Button::BACKSPACE, Button::ENTER]);
    assert_eq!(network.last_opened(), "ws://127.0.0.1:9999/");

    let mut next_day = Player::offline(player.disk.clone());
    next_day.click("Join by address");
    next_day.expects("127.0.0.1:9999");
}

#[test]
fn games_on_the_local_network_are_listed_once_with_or_without_a_master() {
    let den = Row { host: RowHost::At([127, 0, 0, 5].into()), ..game("Den", 3333, 2) };
    let neighbours = vec![den.clone(), den, game("Loft", 4000, 1)];
    let network = Pretend { neighbours, pingable: Some(3333), ..three_games() };
    browsing(&network, Some(MASTER)).expects("5 games");

    let mut player = browsing(&network, None);
    player.click("Refresh");
    player.expects("2 games");
    player.click("{ LAN } Loft");
    player.click("Join");
    assert_eq!(network.last_opened(), "ws://127.0.0.9:4000/");
}
