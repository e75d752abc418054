//! From a link into the game, and what the menu does there.

use bv2_game::Setup;
use bv2_play::{Exit, Launch};
use bv2_wire::{GameType, ServerMessage};
use port_host::Button;

use crate::player::*;
use crate::wires::{Wires, encode};

fn with_the_usual_wait() -> Setup {
    let mut setup = setup(GameType::Deathmatch);
    setup.variables.time_to_spawn = 5.0;
    setup
}

fn visitor(address: &str) -> Player {
    let launch = Launch { asks_for_name: true, exit: Some(Exit::PublicPage), ..Launch::default() };
    Player::dialling_with(&with_the_usual_wait(), address, launch)
}

#[test]
fn a_new_visitor_gives_a_name_and_is_alive_within_a_second_with_the_controls_shown() {
    let mut ada = visitor(ADDRESS);
    ada.wait_for("What is your name?");
    assert!(ada.wires.exchange().dialled.is_empty());
    ada.enter("Łucja");
    ada.wait(0.9);
    assert_eq!(ada.on_server().name.to_string(), "Lucja");
    assert!(ada.on_server().alive.is_some() && ada.sees("T Chat"));

    ada.open_console();
    ada.enter("disconnect");
    ada.click("Join by address");
    ada.enter(ADDRESS);
    ada.wait_for("Spectate");
}

#[test]
fn only_the_first_spawn_has_no_wait() {
    let mut ada = Player::playing(&with_the_usual_wait());
    ada.wait(1.0);
    ada.operator("nukeid 1");
    ada.wait_for("Ready in 5");
}

#[test]
fn the_name_is_changed_from_the_games_menu() {
    let mut ada = Player::playing(&setup(GameType::Deathmatch));
    ada.press(Button::ESCAPE);
    ada.click("Name");
    ada.enter("Countess");
    assert!(ada.sees("Resume"));
    assert_eq!(ada.on_server().name.to_string(), "Countess");
}

#[test]
fn a_game_that_was_joined_by_its_port_gets_a_link_and_leads_back_to_the_page() {
    let mut ada = visitor("ws://127.0.0.1:3333/bv2/port/4000");
    ada.enter("Ada");
    ada.wait_for("100");
    for id in ["friday", "no/such?id"] {
        ada.wires.exchange().forged.push_back(encode(&ServerMessage::GameId { id: id.into() }));
        ada.press(Button::KEY_W);
    }
    ada.press(Button::ESCAPE);
    ada.click("Copy link");
    assert_eq!(ada.desk.borrow().clipboard, "http://127.0.0.1:3333/play?game=friday");

    let at = ada.place_of("All games").as_ivec2().into();
    ada.send(port_host::Event::Pointer { at, moved: [0; 2] });
    ada.send(port_host::Event::Down(Button::MOUSE_LEFT));
    ada.send(port_host::Event::Up(Button::MOUSE_LEFT));
    assert!((0..3).any(|_| !ada.game.frame()));
}

#[test]
fn an_offline_game_pauses_in_its_menu_but_one_with_a_port_does_not() {
    for (port, clock) in [(None, "9:59"), (Some(3333), "9:49")] {
        let mut setup = setup(GameType::Deathmatch);
        setup.variables.game_time_limit = 600.0;
        let mut ada = Player::hosting(setup, port, Wires::default());
        ada.join();
        ada.wait_for("9:59");
        ada.press(Button::ESCAPE);
        ada.wait(9.8);
        assert_eq!(ada.sees("Paused"), port.is_none());
        ada.press(Button::ESCAPE);
        assert!(ada.sees(clock), "{:?}", ada.screen());
    }
}
