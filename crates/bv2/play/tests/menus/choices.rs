//! The title, the profile, hosting and the options, by mouse, keyboard and gamepad.

use bv2_babonet::Offline;
use bv2_play::Launch;
use bv2_play::settings::{Action, Bindings, Variant};
use bv2_wire::GameType;
use glam::vec2;
use port_host::{Button, Event};

use crate::master::Pretend;
use crate::player::{Disk, Player};

const TITLE: &str = "Plays Babo Violent 2";

fn at(screens: &[&str]) -> Player {
    let mut player = Player::offline(Disk::default());
    screens.iter().for_each(|button| player.click(button));
    player
}

#[test]
fn keys_and_a_gamepad_each_visit_every_screen_and_come_back() {
    let screens = ["Master server", "host:port", "Bots' skill", "Pattern", "", "Sound and view"];
    for [down, choose, back] in [
        [Button::ARROW_DOWN, Button::ENTER, Button::ESCAPE],
        [Button::PAD_DOWN, Button::PAD_A, Button::PAD_B],
    ] {
        let mut player = at(&[]);
        for landmark in screens {
            player.press(&[down]);
            // The editor has ways of its own.
            if !landmark.is_empty() {
                player.press(&[choose]);
                player.expects(landmark);
                player.press(&[back]);
                player.expects(TITLE);
            }
        }
    }
}

#[test]
fn only_a_host_that_can_quit_offers_to() {
    assert!(!at(&[]).sees("Quit"));
    let launch = Launch { exit: Some(bv2_play::Exit::Desktop), ..Launch::default() };
    let mut player = Player::start(Disk::default(), Offline, launch);
    player.click("Quit");
    assert!(!player.is_running);
}

#[test]
fn a_quick_game_is_one_click_away_and_needs_no_network() {
    let network = Pretend::default();
    let mut player = Player::start(Disk::default(), network.clone(), Launch::default());
    player.click("Quick game against bots");
    player.wait(40);
    player.expects("Leave");
    assert!(!player.sees(TITLE) && network.last_opened().is_empty());
}

#[test]
fn a_name_keeps_to_the_games_characters_and_length() {
    let mut player = at(&["Profile"]);
    player.type_in(&"\x08".repeat(10));
    player.type_in("^4Zoé日本");
    assert!(player.lines().contains(&"ZoéRi Ben "));
    (0..40).for_each(|_| player.type_in("x"));
    assert_eq!(player.disk.settings().name, format!("^4ZoéRi Ben {}", "x".repeat(20)));
}

#[test]
fn a_name_that_is_left_empty_comes_back() {
    let mut player = Player::offline(Disk::with_settings("name = 'Ada'"));
    player.click("Profile");
    player.type_in("\x08\x08\x08^1");
    player.press(&[Button::ESCAPE]);
    player.expects("Playing as Ada");
}

#[test]
fn a_gamepad_types_a_name_and_dresses_a_babo() {
    use Button as B;
    let mut player = Player::offline(Disk::with_settings("name = 'Ada'"));
    player.click("Profile");
    player.press(&[B::PAD_A, B::PAD_X, B::PAD_RIGHT, B::PAD_LEFT_SHOULDER, B::PAD_A, B::PAD_B]);
    player.press(&[B::PAD_DOWN, B::PAD_RIGHT, B::PAD_DOWN, B::PAD_A]);
    let preset = player.disk.settings().colours;
    player.press(&[B::PAD_DOWN, B::PAD_DOWN, B::PAD_RIGHT]);

    let settings = player.disk.settings();
    assert_eq!((settings.name.as_str(), settings.skin), ("AdB", 11));
    assert_ne!(preset, Disk::default().settings().colours);
    assert!(settings.colours[0] != preset[0] && settings.colours[1..] == preset[1..]);
}

#[test]
fn a_hosted_game_is_set_up_by_arrows_and_the_choices_last() {
    let mut player = at(&["Host a game"]);
    assert!(!player.sees("Let others join"));
    let [up, left, right] = [Button::PAD_UP, Button::PAD_LEFT, Button::PAD_RIGHT];
    player.press(&[up, up, right, Button::PAD_DOWN, Button::PAD_A]);
    assert_eq!(player.disk.settings().hosting.map, "DM-Kiln");
    player.press(&[left, up, up, up, left, up, right, up, right, right]);

    let hosting = player.disk.settings().hosting;
    assert_eq!((hosting.game_type, hosting.variant), (GameType::CaptureTheFlag, Variant::Instagib));
    assert_eq!((hosting.bots, hosting.rotate_maps), (4, false));
    let mut next_day = Player::offline(player.disk.clone());
    next_day.click("Host a game");
    next_day.expects("CTF-Orchard");
    next_day.press(&[Button::ENTER]);
    next_day.wait(40);
    next_day.expects("Leave");
    assert!(!next_day.sees("Host a game"));
}

#[test]
fn a_game_does_not_start_on_a_port_that_cannot_be_used() {
    let network = Pretend { can_listen: true, ..Pretend::default() };
    let mut player = Player::start(Disk::default(), network, Launch::default());
    player.click("Host a game");
    player.click("Let others join");
    player.click_at(player.place_of("3333") + vec2(60.0, 0.0));
    player.type_in("\x08");
    player.click("Start");
    player.expects("The port is a number from 1024");

    player.click_at(player.place_of("333") + vec2(60.0, 0.0));
    player.type_in("4");
    assert_eq!(player.disk.settings().hosting.port, 3334);
}

#[test]
fn a_stick_turns_the_volume_down() {
    let mut player = at(&["Options"]);
    player.press(&[Button::ARROW_DOWN]);
    player.send([Event::Axis(0, -1.0)]);
    player.expects("Volume  80%");
    player.wait(90);
    assert_eq!(player.disk.settings().volume, 0.0);
}

#[test]
fn a_quick_message_is_rewritten() {
    let mut player = at(&["Options", "Quick messages", "Attack!"]);
    player.press(&[Button::END]);
    player.type_in(" Now!");
    assert_eq!(player.disk.settings().quick_messages[6], "Attack! Now!");
}

#[test]
fn a_button_that_is_taken_is_exchanged_and_a_reset_undoes_it() {
    let mut player = at(&["Options", "Controls", "Space"]);
    player.press(&[Button::KEY_F]);
    player.expects("“Pick up” had that button, and is now on Space.");
    // The focus is back where it was, and B is a button like any other.
    player.press(&[Button::PAD_RIGHT, Button::PAD_A, Button::PAD_B]);

    let bindings = player.disk.settings().bindings;
    assert_eq!(bindings.buttons(Action::Secondary), [Button::KEY_F, Button::PAD_B]);
    assert_eq!(bindings.buttons(Action::PickUp), [Button::SPACE, Button::PAD_X]);

    player.click("Reset controls");
    assert_eq!(player.disk.settings().bindings, Bindings::default());
}

#[test]
fn rebinding_is_cancelled_refused_or_left_unbound() {
    let mut player = at(&["Options", "Controls", "W"]);
    player.press(&[Button::ESCAPE]);
    player.click("W");
    player.press(&[Button::DIGIT_1]);
    player.expects("cannot be bound");
    player.click("Start");
    player.wait(5 * 60);
    assert_eq!(player.disk.settings().bindings, Bindings::default());

    player.click("W");
    player.press(&[Button::DELETE]);
    assert_eq!(player.disk.settings().bindings.buttons(Action::Up), []);
}

#[test]
fn the_options_open_over_a_game_and_lead_back_to_it() {
    let mut player = at(&["Quick game against bots"]);
    player.wait(40);
    player.click("Options");
    player.click("Show the frame rate");
    player.press(&[Button::ESCAPE]);
    player.expects("Leave");
    assert!(player.disk.settings().show_frame_rate);
}
