//! Playing on a phone.

use bv2_play::Launch;
use bv2_wire::{GameType, Primary, ProjectileKind, ServerMessage};
use glam::{Vec2, vec2};
use port_host::{Button, Event};

use crate::fighting::{face_off, position};
use crate::player::*;
use crate::wires::Wires;

const LEFT: Vec2 = vec2(200.0, 250.0);
const RIGHT: Vec2 = vec2(650.0, 250.0);

fn touch(ada: &mut Player, finger: u32, at: Vec2, is_down: bool) {
    ada.send(Event::Touch { finger, at: at.as_ivec2().into(), is_down });
}

fn tap_at(ada: &mut Player, at: Vec2) {
    [true, false].into_iter().for_each(|is_down| touch(ada, 9, at, is_down));
    (0..3).for_each(|_| ada.frame());
}

#[track_caller]
fn tap(ada: &mut Player, caption: &str) {
    tap_at(ada, ada.place_of(caption));
}

fn push(ada: &mut Player, finger: u32, from: Vec2, by: Vec2) {
    for at in [from, from + by] {
        touch(ada, finger, at, true);
        ada.frame();
    }
}

fn on_a_phone(game_type: GameType) -> Player {
    let mut ada = Player::dialling(&setup(game_type));
    ada.desk.borrow_mut().is_phone = true;
    ada.wait_for("Join");
    tap(&mut ada, "Join");
    ada.wait_for("Move Aim, fire");
    ada
}

fn shots(ada: &Player) -> usize {
    ada.heard().iter().filter(|it| matches!(it, ServerMessage::Shot { .. })).count()
}

#[test]
fn the_controls_come_with_the_first_touch_and_go_with_the_mouse() {
    let mut ada = Player::playing(&setup(GameType::Deathmatch));
    assert!(!ada.sees("Aim, fire"));
    tap_at(&mut ada, LEFT);
    assert!(ada.sees("Aim, fire") && shots(&ada) == 0);
    ada.send(Event::Pointer { at: [5, 5], moved: [1, 1] });
    ada.frame();
    assert!(!ada.sees("Aim, fire"));
}

#[test]
fn two_thumbs_move_and_fire_at_once_and_a_light_push_only_aims() {
    let mut ada = on_a_phone(GameType::Deathmatch);
    face_off(&mut ada, Primary::Smg);
    let start = position(&ada);
    push(&mut ada, 1, RIGHT, vec2(22.0, 0.0));
    ada.wait(0.5);
    assert_eq!(shots(&ada), 0);

    touch(&mut ada, 1, RIGHT + vec2(90.0, 0.0), true);
    push(&mut ada, 2, LEFT, vec2(40.0, 0.0));
    ada.wait(0.6);
    let way = position(&ada) - start;
    assert!(way.x > 0.2 && way.y.abs() < 0.1, "{way}");
    assert!(ada.on_server().damage_dealt > 0.0, "Bob is to the east");

    touch(&mut ada, 1, RIGHT, false);
    ada.wait(0.3);
    let fired = shots(&ada);
    ada.wait(0.5);
    assert_eq!(shots(&ada), fired);
}

#[test]
fn buttons_throw_and_show_the_scores_and_a_tap_respawns() {
    let mut ada = on_a_phone(GameType::Deathmatch);
    face_off(&mut ada, Primary::Smg);
    tap_at(&mut ada, LEFT);
    let knives = ada.game.captions().filter(|(text, _)| *text == "Knives").last().unwrap().1;
    for (above, kind) in [(58.0, ProjectileKind::Grenade), (116.0, ProjectileKind::Molotov)] {
        tap_at(&mut ada, knives - vec2(0.0, above));
        ada.wait(1.2);
        assert!(
            ada.heard().iter().any(
                |it| matches!(it, ServerMessage::Projectile { kind: seen, .. } if *seen == kind)
            )
        );
    }
    for is_shown in [true, false] {
        tap(&mut ada, "Scores");
        assert_eq!(ada.sees("Deaths"), is_shown);
    }
    ada.operator("nukeid 1");
    ada.wait_for("Tap the right half to respawn");
    tap_at(&mut ada, RIGHT);
    ada.wait_for("100");
}

#[test]
fn chat_is_typed_on_the_phones_keyboard_which_is_shown_what_will_be_sent() {
    let mut ada = on_a_phone(GameType::Deathmatch);
    let offered = |ada: &Player| ada.desk.borrow().keyboard.clone().map(|entry| entry.text);
    tap(&mut ada, "Chat");
    for (typed, kept) in [("teh", "teh"), ("the żółć", "the zolc"), ("", ""), ("gg", "gg")] {
        ada.send(Event::Text(typed.into()));
        ada.frame();
        assert_eq!(offered(&ada).as_deref(), Some(kept));
    }
    ada.press(Button::ENTER);
    assert!(offered(&ada).is_none() && ada.said_to_bob.iter().any(|it| it.ends_with("Ada : gg")));

    tap(&mut ada, "Chat");
    tap_at(&mut ada, RIGHT);
    assert!(offered(&ada).is_none() && ada.sees("Aim, fire"));
}

#[test]
fn the_controls_take_a_finger_that_lands_as_the_chat_or_the_menu_closes() {
    for (opener, closer) in [("Chat", Button::ENTER), ("Menu", Button::ESCAPE)] {
        let mut ada = on_a_phone(GameType::Deathmatch);
        let scores = ada.place_of("Scores");
        tap(&mut ada, opener);
        ada.send(Event::Down(closer));
        ada.frame();
        tap_at(&mut ada, scores);
        assert!(ada.sees("Deaths") && ada.sees("Scores"), "{opener}");
    }
}

#[test]
fn a_password_is_hidden_on_the_phones_keyboard_which_outlasts_a_resize() {
    let mut setup = setup(GameType::Deathmatch);
    setup.variables.password = "50%".into();
    let mut ada = Player::dialling(&setup);
    ada.wait_for("This game needs a password.");
    ada.wait(1.0);
    let field = ada.game.captions().filter(|(text, _)| *text == "Password").last().unwrap().1;
    tap_at(&mut ada, field);
    // The keyboard may resize the page as it comes up.
    ada.desk.borrow_mut().is_phone = true;
    ada.wait(0.2);
    assert!(ada.desk.borrow().keyboard.as_ref().unwrap().is_secret);
    ada.send(Event::Text("50%".into()));
    ada.press(Button::ENTER);
    ada.wait_for("Spectate");
}

#[test]
fn a_list_is_swiped_and_a_vote_is_tapped() {
    let mut ada = on_a_phone(GameType::Deathmatch);
    tap(&mut ada, "Menu");
    tap(&mut ada, "Call a vote");
    ada.wait_for("CTF-Orchard");
    let row = ada.place_of("CTF-Orchard");
    push(&mut ada, 1, row, vec2(0.0, -60.0));
    touch(&mut ada, 1, row - vec2(0.0, 60.0), false);
    ada.wait(0.1);
    assert!(ada.place_of("CTF-Orchard").y < row.y - 40.0);
    tap(&mut ada, "Back");
    tap(&mut ada, "Resume");

    ada.bob().call_vote("changemap".into());
    ada.wait_for("Bob calls a vote");
    tap(&mut ada, "Yes  0");
    ada.wait_for("The vote passed");
}

#[test]
fn every_menu_keeps_its_words_on_a_phones_screen() {
    let mut ada = Player::launched(Launch::default(), Wires::default());
    ada.desk.borrow_mut().is_phone = true;
    ada.wait(0.1);
    let menus = ["Game Browser", "Join by address", "Host a game", "Profile"].map(|it| vec![it]);
    let pages = ["Sound and view", "Quick messages", "Controls"].map(|it| vec!["Options", it]);
    for path in menus.into_iter().chain(pages) {
        path.iter().for_each(|caption| tap(&mut ada, caption));
        let back = ada.place_of("Back");
        for (text, at) in ada.game.captions() {
            assert!(
                at.cmpgt(Vec2::ZERO).all() && at.x < 909.0 && at.y <= back.y + 1.0,
                "{path:?}: {text} at {at}"
            );
        }
        tap(&mut ada, "Back");
    }
}
