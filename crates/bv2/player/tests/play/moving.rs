//! The original client's movement, figure by figure.

use bv2_player::{Controls, Loadout};
use bv2_wire::{ClientMessage, Gun, Normal, Primary, ServerMessage};
use glam::{Vec2, Vec3};

use crate::field::*;

const EAST: Controls = Controls { movement: Vec2::X, ..IDLE };

fn ticks_until_speed(field: &mut Field, controls: Controls, speed: f32) -> Option<u32> {
    (1..200).find(|_| {
        field.step(controls);
        (field.babo().velocity.length() - speed).abs() < 0.001
    })
}

#[test]
fn full_speed_takes_11_frames_and_stopping_takes_25() {
    let mut field = Field::new(Primary::Smg);
    assert_eq!(ticks_until_speed(&mut field, EAST, 3.25), Some(11));
    let released_at = field.babo().position.x;
    assert_eq!(ticks_until_speed(&mut field, IDLE, 0.0), Some(25));
    assert_near(field.babo().position.x - released_at, 1.38);
}

#[test]
fn diagonals_reach_the_same_cap_sooner() {
    let north_east = Controls { movement: Vec2::ONE, ..IDLE };
    assert_eq!(ticks_until_speed(&mut Field::new(Primary::Smg), north_east, 3.25), Some(7));
}

#[test]
fn ice_is_slow_to_start_and_slow_to_stop() {
    let mut field = Field::with(Loadout::default(), &["set sv_slideOnIce true"]);
    assert_eq!(ticks_until_speed(&mut field, EAST, 3.25), Some(33));
    assert_eq!(ticks_until_speed(&mut field, IDLE, 0.0), Some(98));
}

#[test]
fn a_wall_throws_the_babo_back_at_45_percent() {
    let mut field = Field::new(Primary::Smg);
    while field.babo().velocity.x >= 0.0 {
        field.step(EAST);
    }
    assert_near(field.babo().position.x, 22.7);
    assert_near(field.babo().velocity.x, -0.45 * 3.25);
}

#[test]
fn a_bullet_knocks_back_by_twice_its_base_damage() {
    let mut field = Field::new(Primary::Smg);
    field.client.receive(&ServerMessage::Shot {
        shooter: field.slot,
        victim: Some(field.slot),
        muzzle: 0,
        gun: Gun::Held(Primary::Sniper),
        from: Vec3::ZERO.into(),
        to: (5.0 * Vec3::Y).into(),
        normal: Normal::default(),
    });
    assert_eq!(field.babo().velocity, 0.6 * Vec3::Y);
}

#[test]
fn a_shot_pushes_back_and_a_throw_pulls_forward() {
    let throw = Controls { grenade: true, ..IDLE };
    for (controls, speed) in [(FIRE, -3.0), (throw, 1.0)] {
        let mut field = Field::new(Primary::Shotgun);
        field.hold(IDLE, SECOND);
        field.step(controls);
        assert_near(field.babo().velocity.x, speed);
    }
}

#[test]
fn a_menu_takes_the_keys_and_the_click_that_closes_it() {
    let mut field = Field::new(Primary::Smg);
    field.hold(Controls { in_menu: true, fire: true, ..EAST }, 2 * SECOND);
    field.hold(FIRE, SECOND);
    assert_eq!(field.babo().position.truncate(), SPAWN);
}

#[test]
fn positions_go_out_15_times_a_second() {
    let mut field = Field::new(Primary::Smg);
    let reports = field.ticks_of(IDLE, SECOND, |sent| matches!(sent, ClientMessage::Move { .. }));
    assert_eq!(gaps(&reports), [2; 14]);
}

#[test]
fn only_a_sniper_raises_the_camera() {
    for (primary, height) in [(Primary::Smg, 7.14), (Primary::Sniper, 12.14)] {
        let mut field = Field::new(primary);
        field.hold(Controls { aim: SPAWN + 7.0 * Vec2::X, ..IDLE }, 4 * SECOND);
        assert_near(field.client.camera().height(), height);
    }
}
