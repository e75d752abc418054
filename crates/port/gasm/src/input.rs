//! The runner's input for one frame, as events.

use std::collections::VecDeque;

use gasm::input;
use port_host::{Button, Event};

const MOUSE: [(u32, Button); 5] = [
    (input::MOUSE_LEFT, Button::MOUSE_LEFT),
    (input::MOUSE_RIGHT, Button::MOUSE_RIGHT),
    (input::MOUSE_MIDDLE, Button::MOUSE_MIDDLE),
    (input::MOUSE_BACK, Button::MOUSE_BACK),
    (input::MOUSE_FORWARD, Button::MOUSE_FORWARD),
];

/// The buttons, in the order of the W3C's standard gamepad.
const PAD: [Button; 16] = [
    Button::PAD_A,
    Button::PAD_B,
    Button::PAD_X,
    Button::PAD_Y,
    Button::PAD_LEFT_SHOULDER,
    Button::PAD_RIGHT_SHOULDER,
    Button::PAD_LEFT_TRIGGER,
    Button::PAD_RIGHT_TRIGGER,
    Button::PAD_BACK,
    Button::PAD_START,
    Button::PAD_LEFT_STICK,
    Button::PAD_RIGHT_STICK,
    Button::PAD_UP,
    Button::PAD_DOWN,
    Button::PAD_LEFT,
    Button::PAD_RIGHT,
];

/// Which buttons were down, since a gamepad is given as a state.
pub(crate) type Pad = [bool; PAD.len()];

pub(crate) fn gather(pad: &mut Pad, events: &mut VecDeque<Event>) {
    let change = |button, down| if down { Event::Down(button) } else { Event::Up(button) };
    for key in input::key_events().unwrap_or_default() {
        let button = gasm::keys::NAMES.get(key.code as usize).and_then(|name| Button::named(name));
        events.extend(button.map(|button| change(button, key.down)));
    }
    let typed = gasm::text_input().unwrap_or_default().replace('\n', "\r");
    events.extend(typed.chars().map(Event::Character));

    if let Some(pointer) = input::pointer() {
        let [at, moved] =
            [[pointer.x, pointer.y], [pointer.dx, pointer.dy]].map(|it| it.map(|part| part as i32));
        events.extend([
            Event::Pointer { at, moved },
            Event::Wheel((-120.0 * pointer.wheel_y) as i32),
        ]);
        for (bit, button) in MOUSE {
            events.extend((pointer.pressed & bit != 0).then_some(Event::Down(button)));
            events.extend((pointer.buttons & bit == 0).then_some(Event::Up(button)));
        }
    }

    let now = input::gamepad(0).filter(|pad| pad.connected);
    let (buttons, axes) = now.map(|pad| (pad.buttons, pad.axes)).unwrap_or_default();
    let read = |values: &[f32], at: usize| values.get(at).copied().unwrap_or(0.0);
    for (at, was) in pad.iter_mut().enumerate() {
        let down = read(&buttons, at) > 0.5;
        events.extend((std::mem::replace(was, down) != down).then(|| change(PAD[at], down)));
    }
    let [x, y, right_x, right_y] = [0, 1, 2, 3].map(|at| read(&axes, at));
    let values = [x, y, read(&buttons, 6) - read(&buttons, 7), right_x, right_y];
    events.extend(values.into_iter().enumerate().map(|(axis, value)| Event::Axis(axis, value)));
}
