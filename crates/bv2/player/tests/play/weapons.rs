//! The original client's weapon timers, frame by frame.

use bv2_player::{Controls, Loadout};
use bv2_wire::{ClientMessage, Primary, Secondary};

use crate::field::*;

fn is_shot(message: &ClientMessage) -> bool {
    matches!(message, ClientMessage::Shoot { .. })
}

fn is_launch(message: &ClientMessage) -> bool {
    matches!(message, ClientMessage::Launch { .. })
}

fn shots(primary: Primary, ticks: u32) -> Vec<u32> {
    Field::new(primary).ticks_of(FIRE, ticks, is_shot)
}

#[test]
fn automatics_fire_every_third_frame_from_a_second_after_the_spawn() {
    for primary in [Primary::Smg, Primary::DualMachineGun, Primary::FlameThrower] {
        assert_eq!(shots(primary, 40), [30, 33, 36, 39]);
    }
}

#[test]
fn the_rifles_take_61_and_62_frames() {
    assert_eq!(gaps(&shots(Primary::Sniper, 180)), [61, 61]);
    assert_eq!(gaps(&shots(Primary::PhotonRifle, 180)), [62, 62]);
}

#[test]
fn letting_go_loses_the_photon_charge() {
    let mut field = Field::new(Primary::PhotonRifle);
    field.hold(IDLE, SECOND);
    assert_eq!(field.ticks_of(FIRE, 16, is_shot), []);
    field.step(IDLE);
    assert_eq!(field.ticks_of(FIRE, 20, is_shot), [17]);
}

#[test]
fn a_held_shotgun_gives_six_shots_and_then_seven() {
    let expected = [&[26; 5][..], &[91], &[26; 6], &[91]].concat();
    assert_eq!(gaps(&shots(Primary::Shotgun, 510)), expected);
}

#[test]
fn a_cold_chain_gun_fires_37_shots_and_locks_for_61_frames() {
    assert_eq!(gaps(&shots(Primary::ChainGun, 200)), [&[3; 36][..], &[61]].concat());
}

#[test]
fn a_held_bazooka_bursts_its_rocket_and_reloads_in_53_frames() {
    let mut field = Field::with(Loadout { primary: Primary::Bazooka, ..Loadout::default() }, &[]);
    assert_eq!(field.ticks_of(FIRE, 85, is_launch), [30, 38, 83]);
}

#[test]
fn barrels_take_turns_starting_with_the_second() {
    let sent = Field::new(Primary::ChainGun).hold(FIRE, 42);
    let muzzles = sent.iter().filter_map(|message| match message {
        ClientMessage::Shoot { muzzle, .. } => Some(*muzzle),
        _ => None,
    });
    assert_eq!(muzzles.collect::<Vec<_>>(), [1, 2, 3, 0, 1]);
}

#[test]
fn each_secondary_has_its_delay() {
    let cases = [
        (Secondary::Knives, "set sv_serverType 1", 30),
        (Secondary::Shield, "set sv_serverType 1", 76),
        (Secondary::Shield, "set sv_serverType 0", 91),
        (Secondary::Minibot, "set sv_serverType 1", 151),
    ];
    for (secondary, line, delay) in cases {
        let mut field = Field::with(Loadout { secondary, ..Loadout::default() }, &[line]);
        let uses = field.ticks_of(Controls { secondary: true, ..IDLE }, 160, |sent| {
            matches!(sent, ClientMessage::UseSecondary { .. })
        });
        assert_eq!(uses[..2], [1, 1 + delay], "{secondary:?}");
    }
}

#[test]
fn a_shield_leaves_its_user_unable_to_shoot() {
    let mut field =
        Field::with(Loadout { secondary: Secondary::Shield, ..Loadout::default() }, &[]);
    field.step(Controls { secondary: true, ..IDLE });
    assert_eq!(field.ticks_of(FIRE, 77, is_shot), [76]);
}

#[test]
fn two_grenades_go_a_second_apart_and_each_needs_a_press() {
    let mut field = Field::new(Primary::Smg);
    let presses = (1..=120).map(|tick| (tick, Controls { grenade: tick % 2 == 0, ..IDLE }));
    let throws = presses.filter(|&(_, controls)| field.step(controls).iter().any(is_launch));
    assert_eq!(throws.map(|(tick, _)| tick).collect::<Vec<_>>(), [30, 60]);
}

#[test]
fn a_disabled_weapon_is_replaced_without_a_message() {
    let mut field = Field::new(Primary::Smg);
    run(&mut field.session, "set sv_enableSMG false");
    field.hold(IDLE, 2);
    assert_eq!(field.babo().weapons.primary(), Primary::Shotgun);
}
