//! Each way of not getting to play ends in plain words and a way back.

use bv2_game::Setup;
use bv2_play::Destination;
use bv2_wire::{Cause, GameType, MapChunk, ServerMessage};
use port_host::Button;

use crate::player::*;
use crate::wires::Wires;

fn deathmatch() -> Setup {
    setup(GameType::Deathmatch)
}

fn at_an_original_server(setup: &Setup) -> Player {
    let ada = Player::dialling(setup);
    ada.wires.exchange().is_original = true;
    ada
}

fn dial(address: &str) -> Player {
    let destination = Destination::Server { address: address.into(), password: String::new() };
    Player::bound_for(destination, Wires::default())
}

#[track_caller]
fn reads_and_goes_back(mut ada: Player, message: &str) {
    ada.wait_for(message);
    ada.wait(3.0);
    ada.click("Back");
    assert!(ada.is_at_the_title(), "{:#?}", ada.screen());
}

#[test]
fn an_address_is_a_host_with_or_without_its_port_or_a_url() {
    let forms = [
        ("localhost", "ws://localhost:3333/"),
        ("localhost:4000", "ws://localhost:4000/"),
        ("wss://localhost/bv2/port/3334", "wss://localhost:443/bv2/port/3334"),
    ];
    for (address, url) in forms {
        assert_eq!(dial(address).wires.exchange().dialled, [url]);
    }
    reads_and_goes_back(dial("two words"), "That is not a server's address");
}

#[test]
fn a_refused_connection() {
    reads_and_goes_back(dial(ADDRESS), "No server is running at that address.");
}

#[test]
fn a_server_that_never_speaks() {
    let mut ada = Player::dialling(&deathmatch());
    ada.server.take();
    ada.wires.exchange().ports.push(3333);
    ada.wait_for("Connecting");
    reads_and_goes_back(ada, "The server did not answer in time.");
}

#[test]
fn a_download_can_be_cancelled() {
    let mut ada = Player::dialling(&deathmatch());
    ada.wires.exchange().tamper = Some(|message| {
        if let ServerMessage::MapChunk { chunk } = message {
            *chunk = MapChunk::first_of(b"never the last");
        }
    });
    ada.wait_for("Loading the map");
    ada.click("Cancel");
    assert!(ada.is_at_the_title());
    assert_eq!(ada.server.unwrap().session().scoreboard().players.len(), 1);
}

#[test]
fn a_connection_that_falls_silent() {
    let mut ada = Player::playing(&deathmatch());
    ada.wires.exchange().is_cut = true;
    ada.wait_for("Waiting for the server");
    let _frozen = ada.server.take();
    reads_and_goes_back(ada, "The server has stopped answering.");
}

#[test]
fn a_password_is_asked_for_until_it_is_right() {
    let mut setup = deathmatch();
    setup.variables.password = "sesame".into();
    for mut ada in [Player::dialling(&setup), at_an_original_server(&setup)] {
        ada.wait_for("This game needs a password.");
        ada.wait(3.0);
        ada.enter("barley");
        ada.wait_for("That password is wrong.");
        ada.wait(3.0);
        ada.enter("sesame");
        ada.wait_for("Spectate");
        assert_eq!(ada.on_server().name.to_string(), "Ada");
    }
}

#[test]
fn a_full_server_can_be_tried_again() {
    let mut setup = deathmatch();
    setup.variables.max_players = 1;
    setup.variables.game_name = "Friday flags".into();
    at_an_original_server(&setup)
        .wait_for("127.0.0.1 The server hung up at once. Either the game is full");
    let mut ada = Player::dialling(&setup);
    ada.wait_for("No room for you Friday flags The game is full.");
    ada.bob = None;
    ada.wait(3.0);
    ada.click("Try again");
    ada.join();
}

#[test]
fn a_kick() {
    for (mut ada, message) in [
        (Player::dialling(&deathmatch()), "You were kicked from the game."),
        (at_an_original_server(&deathmatch()), "You were kicked or banned"),
    ] {
        ada.join();
        ada.operator("kick Ada");
        ada.wait(5.0);
        assert_eq!(ada.wires.exchange().dialled.len(), 1, "she did not come back unasked");
        reads_and_goes_back(ada, message);
    }
}

#[test]
fn a_game_that_is_stopped() {
    let mut ada = Player::playing(&deathmatch());
    ada.server = None;
    reads_and_goes_back(ada, "The game has been stopped.");
}

/// Ada is in a game whose server says that it restarts, or just goes.
fn after_a_restart(is_announced: bool) -> Player {
    let mut ada = Player::playing(&deathmatch());
    ada.wires.exchange().is_original = !is_announced;
    ada.wires.exchange().tamper = Some(|message| {
        if let ServerMessage::Farewell { cause, .. } = message {
            *cause = Cause::Restarting;
        }
    });
    ada.server = None;
    ada.wait_for("You will rejoin as soon as possible.");
    ada.wait(20.0);
    assert_eq!(ada.sees("The game is restarting."), is_announced);
    ada
}

#[test]
fn after_a_restart_or_a_crash_she_is_back_in_play_without_a_key() {
    for is_announced in [true, false] {
        let mut ada = after_a_restart(is_announced);
        ada.restart_server(&deathmatch());
        ada.wait_for("100");
        assert!(ada.on_server().alive.is_some());
    }
}

#[test]
fn a_player_whose_phone_slept_until_the_server_gave_up_comes_back() {
    let mut ada = Player::playing(&deathmatch());
    (0..12 * 30).for_each(|_| ada.advance());
    ada.wait_for("100");
    assert_eq!(ada.wires.exchange().dialled.len(), 2);
}

#[test]
fn a_server_that_stays_away_is_given_up_after_two_minutes() {
    let mut ada = after_a_restart(true);
    ada.wait(110.0);
    let tries = ada.wires.exchange().dialled.len();
    ada.wait(20.0);
    assert!(ada.sees("Try again") && tries < 60 && ada.wires.exchange().dialled.len() == tries);
    reads_and_goes_back(ada, "No server is running at that address.");
}

#[test]
fn a_ban_holds_until_it_is_lifted() {
    let mut ada = Player::playing(&deathmatch());
    ada.operator("banid 1 1h camping");
    for _ in 0..2 {
        ada.wait_for("You are banned from the game. Reason: camping");
        ada.wait(3.0);
        ada.click("Try again");
    }
    ada.wait_for("You are banned");
    ada.operator("unban 0");
    ada.wait(3.0);
    ada.click("Try again");
    ada.join();
}

#[test]
fn another_version() {
    let ada = Player::dialling(&deathmatch());
    ada.wires.exchange().tamper = Some(|message| {
        if let ServerMessage::Version { version } = message {
            *version = 21000;
        }
    });
    reads_and_goes_back(ada, "The server runs version 2.10.00");
}

#[test]
fn a_damaged_map() {
    let ada = Player::dialling(&deathmatch());
    ada.wires.exchange().tamper = Some(|message| {
        if let ServerMessage::MapChunk { chunk } = message {
            *chunk = MapChunk::first_of(&chunk.bytes()[..chunk.bytes().len().div_ceil(2)]);
        }
    });
    reads_and_goes_back(ada, "the server's map is damaged");
}

#[test]
fn a_server_of_something_else() {
    let ada = Player::dialling(&deathmatch());
    ada.wires.exchange().forged.push_back(b"?".into());
    reads_and_goes_back(ada, "sent something that is not this game's");
}

#[test]
fn a_port_that_is_taken() {
    let wires = Wires::default();
    wires.exchange().ports.push(3333);
    reads_and_goes_back(
        Player::hosting(deathmatch(), Some(3333), wires),
        "Port 3333 cannot be used",
    );
}

#[test]
fn teams_that_are_closed() {
    let mut ada = Player::dialling(&deathmatch());
    ada.operator("rejectallplayers");
    ada.wait_for("Join");
    ada.press(Button::ENTER);
    ada.wait_for("The teams are full or closed");
}
