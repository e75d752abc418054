//! A game that plays itself, to compare one host's hashes with another's.

use std::sync::Arc;

use bv2_game::{Dice, Setup, Variables};
use bv2_map::MapLibrary;
use port_host::{Button, Event, Script};

use crate::{Destination, Exit, Launch};

/// The window that a demo's hashes are for.
pub const DEMO_WINDOW: [u32; 2] = [1280, 720];

/// By this frame the map has loaded, and the team menu is up.
const JOIN_FRAME: u64 = 40;
const FRAMES_PER_MOVE: usize = 30;

/// Returns a hosted deathmatch with bots, and input that joins it, runs about and shoots for
/// `frames`.
pub fn demo(seed: u64, frames: u64) -> (Launch, Script) {
    let maps = Arc::new(MapLibrary::built_in());
    let setup = Setup::standard(Variables::pro(), &maps).into();
    let destination = Some(Destination::Hosted { setup, maps, port: None });

    let (mut script, mut dice) = (Script::default(), Dice::new(seed));
    let mut below = |limit: u32| (dice.seed() % u64::from(limit)) as usize;
    let hold = |script: &mut Script, button: Button, from: u64, frames: u64| {
        script.add(from, Event::Down(button));
        script.add(from + frames, Event::Up(button));
    };
    hold(&mut script, Button::ENTER, JOIN_FRAME, 2);
    for frame in (JOIN_FRAME + 10..frames).step_by(FRAMES_PER_MOVE) {
        let at = DEMO_WINDOW.map(|side| below(side) as i32);
        script.add(frame, Event::Pointer { at, moved: [0; 2] });
        hold(
            &mut script,
            [Button::KEY_W, Button::KEY_A, Button::KEY_S, Button::KEY_D][below(4)],
            frame,
            28,
        );
        let others = [Button::MOUSE_RIGHT, Button::MOUSE_MIDDLE, Button::SPACE];
        hold(
            &mut script,
            others.get(below(12)).copied().unwrap_or(Button::MOUSE_LEFT),
            frame + 4,
            20,
        );
    }
    script.end_after(frames);
    (Launch { seed, destination, exit: Some(Exit::Desktop), ..Launch::default() }, script)
}
