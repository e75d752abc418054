//! No server message can crash the screen, whatever part of it is showing.

use bv2_game::{BotFill, Dice, Skill};
use bv2_wire::{GameType, ServerMessage};
use port_host::{Button, Event};

use crate::player::*;
use crate::wires::decode;

const FRAMES: usize = 300;
const MESSAGES_PER_FRAME: usize = 40;
/// Mostly small, so that slots and codes are often valid.
const BYTES: [u8; 16] = [0, 0, 0, 0, 1, 1, 1, 2, 3, 5, 10, 13, 127, 128, 254, 255];
const FLOATS: [f32; 7] = [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, f32::MAX, -1e30, 1e-40, 1e6];

fn arbitrary(dice: &mut Dice) -> Vec<u8> {
    let kinds: Vec<u16> = (101..=135).chain(201..=212).chain([404, 1001, 1002]).collect();
    let mut bytes = [dice.pick(&kinds).unwrap().to_le_bytes(), [0; 2]].concat();
    let (length, is_wild) = ([252, 252, dice.below(40)][dice.below(3)], dice.below(8) == 0);
    bytes.extend(
        (0..length).map(|_| if is_wild { dice.seed() as u8 } else { BYTES[dice.below(16)] }),
    );
    bytes
}

fn mutate(mut bytes: Vec<u8>, dice: &mut Dice) -> Vec<u8> {
    for _ in 0..dice.below(3) {
        let at = 4 + dice.below(bytes.len() - 4);
        match bytes.get_mut(at & !3..(at & !3) + 4).filter(|_| dice.below(3) == 0) {
            Some(word) => word.copy_from_slice(&dice.pick(&FLOATS).unwrap().to_le_bytes()),
            None => bytes.get_mut(at).into_iter().for_each(|it| *it = BYTES[dice.below(16)]),
        }
    }
    bytes
}

/// Returns how many frames showed a game, and how many of those a living babo.
fn weather(seed: u64) -> [usize; 2] {
    let mut dice = Dice::new(seed);
    let mut setup = setup(GameType::ALL[seed as usize % 4]);
    setup.bots = BotFill { players: 8, skill: Skill::Hard };
    setup.variables.force_respawn = true;
    let mut ada = Player::playing(&setup);
    ada.hold(Button::MOUSE_LEFT, 5.0);
    let honest = std::mem::take(&mut ada.wires.exchange().heard);
    // One of each kind is as likely as any other, however rare it was.
    let mut kinds = std::collections::BTreeMap::<_, Vec<_>>::new();
    honest.iter().for_each(|bytes| kinds.entry(&bytes[..2]).or_default().push(bytes));
    let kinds: Vec<_> = kinds.into_values().collect();

    let keys = [Button::ESCAPE, Button::ESCAPE, Button::BACKQUOTE, Button::KEY_T, Button::F1];
    let held = [Button::TAB, Button::MOUSE_LEFT, Button::MOUSE_RIGHT, Button::SPACE, Button::KEY_W];
    let mut shown = [0; 2];
    for frame in 0..FRAMES {
        for _ in 0..dice.below(MESSAGES_PER_FRAME) {
            let kind = dice.pick(&kinds).unwrap();
            let bytes = match dice.below(2) {
                0 => arbitrary(&mut dice),
                _ => mutate(dice.pick(kind).unwrap().to_vec(), &mut dice),
            };
            // These end or suspend play, so they are kept for the end.
            let is_disruptive = match decode(&bytes) {
                Some(ServerMessage::Version { .. } | ServerMessage::MapChange { .. }) => true,
                Some(ServerMessage::Round { .. } | ServerMessage::Reset { .. }) => {
                    dice.below(8) > 0
                }
                Some(ServerMessage::ServerInfo { .. }) => dice.below(16) > 0,
                _ => false,
            };
            if !is_disruptive || frame > FRAMES - 10 {
                ada.wires.exchange().forged.push_back(bytes);
            }
        }
        let button = *dice.pick(&held).unwrap();
        ada.send(if dice.below(2) == 0 { Event::Down(button) } else { Event::Up(button) });
        if let Some(&key) = keys.get(dice.below(80)) {
            ada.send(Event::Down(key));
            ada.send(Event::Up(key));
        }
        // The server would drop a client that has been so misled.
        let server = ada.server.take();
        ada.frame();
        ada.server = server;
        shown[0] += usize::from(!ada.sees("Try again") && !ada.sees("Cancel"));
        shown[1] += usize::from(ada.desk.borrow().pointer.hidden);
    }
    shown
}

#[test]
fn arbitrary_and_mutated_messages_crash_nothing() {
    let seeds = std::env::var("FUZZ_SEEDS").map_or(4, |count| count.parse().unwrap());
    let mut frames_alive = 0;
    for seed in 0..seeds {
        println!("seed {seed}");
        let [in_game, alive] = weather(seed);
        assert!(in_game > FRAMES - 10, "only {in_game} frames showed the game");
        frames_alive += alive;
    }
    assert!(frames_alive > 50, "the babo lived for only {frames_alive} frames");
}
