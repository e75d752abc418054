//! Joining, moving, shooting, dying and winning.

use bv2_game::{BotFill, Skill};
use bv2_wire::{GameType, Gun, Primary, ProjectileKind, ServerMessage, Team, TeamChoice};
use glam::Vec3;
use port_host::{Button, Event};

use crate::player::*;
use crate::wires::Wires;

pub fn position(ada: &Player) -> Vec3 {
    ada.on_server().alive.expect("Ada is alive").1.position
}

/// Puts Ada in the open, with Bob two cells to her east. She is in the middle of her screen.
pub fn face_off(ada: &mut Player, weapon: Primary) {
    ada.bob().choose_team(TeamChoice::Automatic);
    ada.wait(0.2);
    let map = ada.bob().map().unwrap();
    let cells = (4..map.height() - 4).flat_map(|y| (5..map.width() - 5).map(move |x| (x, y)));
    let mut open = cells.filter(|&(x, y)| (0..6).all(|at| !map.is_wall(x + at % 3, y + at / 3)));
    let (x, y) = open.next().expect("the map has a clearing");
    ada.operator(&format!("forceplayerspawn 0 {}.5 {y}.5", x + 2));
    ada.operator(&format!("forceplayerspawn 1 {x}.5 {y}.5 {}", weapon.code()));
    ada.send(Event::Pointer { at: [700, 300], moved: [0; 2] });
    ada.wait(1.5);
}

#[test]
fn one_key_joins_and_spawns_after_a_scripted_servers_wait() {
    let mut setup = setup(GameType::Deathmatch);
    (setup.scripted, setup.variables.time_to_spawn) = (true, 2.0);
    let mut ada = Player::dialling(&setup);
    ada.wait_for("Deathmatch on DM-");
    assert!(!ada.desk.borrow().pointer.hidden);
    ada.press(Button::ENTER);
    ada.wait_for("Spawning in 2");
    ada.wait(2.2);
    assert!(ada.on_server().alive.is_some() && ada.desk.borrow().pointer.hidden);
}

#[test]
fn keys_move_the_babo_but_not_while_the_options_are_open() {
    let mut ada = Player::playing(&setup(GameType::Deathmatch));
    face_off(&mut ada, Primary::Smg);
    let start = position(&ada);
    ada.hold(Button::KEY_W, 0.2);
    ada.press(Button::ESCAPE);
    ada.click("Options");
    ada.wait(1.0);
    let moved = position(&ada);
    assert!(moved.y > start.y + 0.2 && moved.x == start.x, "{start} to {moved}");

    ada.hold(Button::KEY_D, 12.0);
    assert_eq!(position(&ada), moved);
    ada.press(Button::ESCAPE);
    ada.click("Resume");
    assert!(ada.sees("100") && !ada.sees("Resume"));
}

#[test]
fn a_gamepad_joins_moves_aims_and_fires() {
    let mut ada = Player::dialling(&setup(GameType::Deathmatch));
    ada.wait_for("Join");
    ada.press(Button::PAD_A);
    ada.wait_for("100");
    face_off(&mut ada, Primary::Smg);
    let start = position(&ada);
    ada.send(Event::Axis(0, 1.0));
    ada.send(Event::Axis(4, 1.0));
    ada.hold(Button::PAD_RIGHT_TRIGGER, 0.4);

    assert!(position(&ada).x > start.x + 0.2);
    let goes_south = |it: &_| matches!(it, ServerMessage::Shot { from, to, .. } if (to.get() - from.get()).normalize().y < -0.8);
    assert!(ada.heard().iter().any(goes_south));
    ada.press(Button::PAD_START);
    assert!(ada.sees("Resume"));
}

#[test]
fn the_briefest_click_throws_a_grenade() {
    let mut ada = Player::playing(&setup(GameType::Deathmatch));
    ada.wait(1.2);
    ada.press(Button::MOUSE_RIGHT);
    ada.wait(0.2);
    let is_grenade =
        |it: &&_| matches!(it, ServerMessage::Projectile { kind: ProjectileKind::Grenade, .. });
    assert_eq!(ada.heard().iter().filter(is_grenade).count(), 1);
}

#[test]
fn the_weapon_from_the_menu_is_the_one_that_fires() {
    let mut setup = setup(GameType::Deathmatch);
    setup.variables.enable_bazooka = false;
    let mut ada = Player::dialling(&setup);
    ada.wait_for("Not in this game");
    ada.click("Shotgun");
    ada.click("Bazooka");
    ada.click("Shield");
    ada.press(Button::ENTER);
    ada.wait(1.5);
    assert!(ada.sees("Shotgun") && ada.sees("Shield"));

    ada.hold(Button::MOUSE_LEFT, 5.0);
    assert!(ada.sees("Reloading"));
    let is_pellet =
        |it: &_| matches!(it, ServerMessage::Shot { gun: Gun::Held(Primary::Shotgun), .. });
    assert!(ada.heard().iter().any(is_pellet));
}

#[test]
fn a_deathmatch_is_won_and_the_next_map_begins() {
    let mut setup = setup(GameType::Deathmatch);
    setup.variables.score_limit = 1;
    let mut ada = Player::playing(&setup);
    face_off(&mut ada, Primary::Sniper);
    ada.operator("set sv_subGameType 1");
    ada.hold(Button::MOUSE_LEFT, 1.0);
    ada.wait_for("You win!");
    ada.wait_for("Respawn");
    ada.press(Button::MOUSE_LEFT);
    ada.wait_for("100");
    assert_eq!(ada.bob().maps_loaded(), 2);
}

#[test]
fn a_kill_counts_for_the_team_and_leaves_a_weapon_to_pick_up() {
    let mut setup = setup(GameType::TeamDeathmatch);
    (setup.variables.auto_balance, setup.variables.sub_game_type) = (false, 1);
    let mut ada = Player::dialling(&setup);
    ada.wait_for("Join");
    ada.click("Red  0");
    ada.wait_for("You play for Red");
    face_off(&mut ada, Primary::Sniper);
    ada.hold(Button::MOUSE_LEFT, 0.3);
    ada.wait_for("You killed Bob");
    assert!(ada.sees("Ada Sniper rifle Bob") && ada.sees("Your team 1"), "{:#?}", ada.screen());

    ada.wait(2.0);
    let mut items = ada.bob().world().projectiles.iter().map(|it| it.flight);
    let at = items.find(|it| it.kind == ProjectileKind::DroppedWeapon).unwrap().position;
    ada.operator(&format!("forceplayerspawn 1 {} {} 4", at.x, at.y));
    ada.wait_for("F Pick up: SMG");
    ada.press(Button::KEY_F);
    ada.wait_for("Pick up: Chain gun");
}

#[test]
fn a_flag_is_taken_and_captured() {
    let mut setup = setup(GameType::CaptureTheFlag);
    setup.variables.win_limit = 1;
    let mut ada = Player::playing(&setup);
    let (own, pods) = (ada.on_server().team.flag().unwrap(), ada.bob().map().unwrap().pods());
    let away = pods[own.other().index()];
    ada.operator(&format!("forceplayerspawn 1 {} {}", away.x, away.y));
    ada.wait_for("You took the");
    assert!(ada.sees("Taken") && ada.sees("You have the flag"));

    ada.operator(&format!("{own:?}TeamScore 1"));
    ada.wait_for(&format!("{own:?} wins!"));
    assert!(ada.sees("Caps"));
}

#[test]
fn a_champion_round_ends_for_everybody() {
    let mut setup = setup(GameType::Champion);
    setup.variables.round_time_limit = 5.0;
    let mut ada = Player::playing(&setup);
    ada.wait_for("0:03");
    ada.wait_for("The round is over");
    assert!(ada.sees("Respawn") && !ada.sees("yourself"));
}

#[test]
fn a_click_during_the_wait_respawns_when_it_is_over() {
    let mut ada = Player::playing(&setup(GameType::Deathmatch));
    ada.operator("set sv_timeToSpawn 3");
    ada.operator("nuke Ada");
    ada.wait_for("You did that yourself");
    ada.wait_for("Ready in 2");
    ada.press(Button::MOUSE_LEFT);
    assert!(ada.sees("Spawning in") && ada.on_server().alive.is_none());
    ada.wait(2.2);
    assert!(ada.on_server().alive.is_some());
}

#[test]
fn a_spectator_follows_each_player_in_turn() {
    let mut setup = setup(GameType::Deathmatch);
    setup.bots = BotFill { players: 4, skill: Skill::Easy };
    let mut ada = Player::dialling(&setup);
    ada.wait_for("2 PLAYING");
    ada.click("Spectate");
    let followed = [(); 3].map(|()| {
        ada.press(Button::MOUSE_LEFT);
        ada.screen().into_iter().find(|line| line.starts_with("Following")).unwrap()
    });
    assert!(followed[0] != followed[1] && followed[0] == followed[2], "{followed:?}");

    ada.hold(Button::KEY_A, 0.2);
    assert!(!ada.sees("Following"));
    ada.send(Event::Down(Button::TAB));
    ada.wait_for("Watching: Bob, Ada");
    assert_eq!(ada.on_server().team, Team::Spectator);
}

#[test]
fn each_game_type_can_be_hosted_without_touching_the_network() {
    for game_type in GameType::ALL {
        let mut setup = setup(game_type);
        setup.bots = BotFill { players: 3, skill: Skill::Easy };
        setup.variables.password = "sesame".into();
        let mut ada = Player::hosting(setup, None, Wires::default());
        ada.join();
        ada.send(Event::Down(Button::TAB));
        ada.wait_for("Deaths");
        assert_eq!(ada.screen().iter().filter(|line| line.starts_with("[bot]")).count().min(2), 2);
        let exchange = ada.wires.exchange();
        assert!(exchange.ports.is_empty() && exchange.dialled.is_empty());
    }
}
