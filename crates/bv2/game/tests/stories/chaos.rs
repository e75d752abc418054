//! Players who send whatever decodes, and an operator who runs whatever parses.

use crate::table::*;

const KINDS: [u16; 20] =
    [1, 2, 2, 3, 3, 4, 5, 6, 7, 8, 115, 201, 202, 203, 205, 206, 207, 208, 209, 212];
const LINES: [&str; 14] = [
    "nukeall",
    "allwatch",
    "changemap",
    "kickid 1",
    "moveid 0 -1",
    "redTeamScore 0",
    "blueFlagReturn 2",
    "set sv_gameType 1",
    "set sv_gameType 2",
    "set sv_gameType 3",
    "set sv_reflectedDamage true",
    "set sv_enableSMG false",
    "forceplayerspawn 0 20.5 20.5 5 13",
    "set sv_subGameType 1",
];

pub fn play(seed: u64) -> Table {
    let mut dice = Dice::new(seed);
    let mut table = Table::new(&[
        "set sv_validateWeapons false",
        "set sv_maxPlayer 4",
        "record true",
        "set sv_roundTimeLimit 9",
    ]);
    for _ in 0..6000 {
        let slot = Slot::new(dice.below(4)).unwrap();
        let point =
            vec3(dice.between(-1.0, 12.0), dice.between(5.0, 13.0), dice.between(-1.0, 1.0));
        match dice.below(200) {
            0 => table.leave(slot),
            1 => drop(table.run(dice.pick(&LINES).unwrap())),
            2..10 if table.session.listing().players < 4 => drop(table.join("Chaos")),
            10..60 => table.wait(1),
            60..80 => drop(table.report(slot, table.frame, point)),
            80..90 => drop(table.throw(
                slot,
                Weapon::ALL[dice.below(14)],
                ProjectileKind::ALL[dice.below(7)],
            )),
            90..95 => drop(table.throw(slot, Weapon::Molotov, ProjectileKind::Molotov)),
            _ => {
                let mut payload: Vec<u8> =
                    (0..140).map(|_| [0, 1, 2, 5, 7, 11, 13, 255][dice.below(8)]).collect();
                payload[0] = slot.index() as u8;
                if let Ok(Some(message)) = C::decode(*dice.pick(&KINDS).unwrap(), &payload) {
                    let _ = table.try_send(slot, message);
                }
            }
        }
    }
    table
}

#[test]
fn whatever_players_send_the_session_says_only_what_decodes() {
    for seed in 0..20 {
        let table = play(seed);
        for message in table.inbox.iter().flatten() {
            let mut payload = Vec::new();
            message.encode(&mut payload);
            assert!(
                matches!(S::decode(message.kind(), &payload), Ok(Some(_))),
                "seed {seed}: {message:?}"
            );
            assert!(
                !matches!(message, S::Hit { life_left, .. } if !life_left.is_finite()),
                "seed {seed}"
            );
        }
    }
}

#[test]
fn the_same_inputs_give_the_same_messages() {
    assert!(play(7).inbox == play(7).inbox);
}
