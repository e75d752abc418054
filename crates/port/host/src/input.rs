//! A host's events, as the samples that a game takes once for each update.

use std::collections::VecDeque;
use std::mem;

use crate::{Button, Event, File};

const MAX_TYPED: usize = 1024;
const MAX_FINGERS: usize = 10;

/// A button over the last two samples. The numbers are those of `rejoin_port.h`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum State {
    /// It was up at both samples.
    #[default]
    Idle = 0,
    /// It was down at the last sample, or tapped just before it, and up at the one before.
    Pressed = 1,
    /// It was down at both samples.
    Held = 2,
    /// It was up at the last sample, and down at the one before.
    Released = 3,
}

impl State {
    /// Returns whether it is pressed or held.
    pub fn is_down(self) -> bool {
        matches!(self, Self::Pressed | Self::Held)
    }

    /// Returns the state after one more sample.
    pub fn then(self, is_down: bool) -> Self {
        match (self.is_down(), is_down) {
            (false, false) => Self::Idle,
            (false, true) => Self::Pressed,
            (true, true) => Self::Held,
            (true, false) => Self::Released,
        }
    }
}

#[derive(Debug, Clone, Copy, Default)]
struct Switch {
    down: bool,
    /// Whether it went down since the last sample. DirectInput lost a tap between two samples; no
    /// game wants that.
    tapped: bool,
    sampled: State,
}

impl Switch {
    fn sample(&mut self) {
        self.sampled = self.sampled.then(mem::take(&mut self.tapped) || self.down);
    }
}

/// A finger on the screen, from the sample that finds it pressed to the one that finds it released.
#[derive(Debug, Clone, Copy)]
pub struct Finger {
    /// Where it is now, in the game's pixels from the top left. That may be outside the picture.
    pub at: [i32; 2],
    /// A number that no other touch has had, although a host's own numbers may come again.
    pub touch: u64,
    number: u32,
    switch: Switch,
}

impl Finger {
    /// Returns its state at the last sample.
    pub fn state(&self) -> State {
        self.switch.sampled
    }
}

#[derive(Debug, Clone, Copy, Default)]
struct Motion {
    pointer: [i32; 2],
    wheel: i32,
}

/// Gathers events as they come, and shows buttons and motion as of the last [`Input::sample`].
#[derive(Debug)]
pub struct Input {
    switches: [Switch; Button::COUNT],
    pointer: [i32; 2],
    gathering: Motion,
    sampled: Motion,
    axes: [f32; 6],
    typed: VecDeque<char>,
    fingers: Vec<Finger>,
    touches: u64,
    text: Option<String>,
    file: Option<File>,
}

impl Default for Input {
    fn default() -> Self {
        let (pointer, gathering, sampled, axes, typed) = Default::default();
        let (switches, (fingers, touches, text, file)) =
            ([Switch::default(); _], Default::default());
        Self { switches, pointer, gathering, sampled, axes, typed, fingers, touches, text, file }
    }
}

impl Input {
    /// Notes an event. Typing beyond 1,024 unread characters is dropped, as is an axis that makes no
    /// sense.
    pub fn take(&mut self, event: &Event) {
        match *event {
            Event::Touch { finger, at, is_down } => self.touch(finger, at, is_down),
            Event::Text(ref text) => self.text = Some(text.chars().take(MAX_TYPED).collect()),
            Event::File(ref file) => self.file = Some(file.clone()),
            Event::Down(button) => {
                let switch = &mut self.switches[button.id()];
                (switch.down, switch.tapped) = (true, true);
            }
            Event::Up(button) => self.switches[button.id()].down = false,
            Event::Character(character) if self.typed.len() < MAX_TYPED => {
                self.typed.push_back(character);
            }
            Event::Pointer { at, moved } => {
                let sum = |axis: usize| self.gathering.pointer[axis].saturating_add(moved[axis]);
                (self.gathering.pointer, self.pointer) = ([sum(0), sum(1)], at);
            }
            Event::Wheel(turn) => self.gathering.wheel = self.gathering.wheel.saturating_add(turn),
            Event::Axis(axis, value) if axis < self.axes.len() && value.is_finite() => {
                self.axes[axis] = value.clamp(-1.0, 1.0);
            }
            Event::Blur => {
                self.switches.iter_mut().for_each(|switch| switch.down = false);
                self.fingers.iter_mut().for_each(|finger| finger.switch.down = false);
                self.axes = Default::default();
            }
            _ => {}
        }
    }

    fn touch(&mut self, number: u32, at: [i32; 2], is_down: bool) {
        let has_room = self.fingers.len() < MAX_FINGERS;
        match self.fingers.iter_mut().find(|it| it.number == number && it.switch.down) {
            Some(finger) => (finger.at, finger.switch.down) = (at, is_down),
            None if is_down && has_room => {
                let switch = Switch { down: true, tapped: true, sampled: State::Idle };
                self.touches += 1;
                self.fingers.push(Finger { at, touch: self.touches, number, switch });
            }
            None => {}
        }
    }

    /// Advances every button's [`State`], and closes the sums of motion and wheel. Call it once an
    /// update.
    pub fn sample(&mut self) {
        self.switches.iter_mut().for_each(Switch::sample);
        self.fingers.iter_mut().for_each(|finger| finger.switch.sample());
        self.fingers.retain(|finger| finger.state() != State::Idle);
        self.sampled = mem::take(&mut self.gathering);
    }

    /// Returns a button's state at the last sample.
    pub fn state(&self, button: Button) -> State {
        self.switches[button.id()].sampled
    }

    /// Returns the lowest button that the last sample found pressed.
    pub fn first_pressed(&self) -> Option<Button> {
        Button::numbered(self.switches.iter().position(|it| it.sampled == State::Pressed)?)
    }

    /// Returns where the pointer is now, in the game's pixels from the top left.
    pub fn pointer(&self) -> [i32; 2] {
        self.pointer
    }

    /// Returns how far the pointer moved between the last two samples.
    pub fn pointer_motion(&self) -> [i32; 2] {
        self.sampled.pointer
    }

    /// Returns how far the wheel turned between the last two samples: 120 a notch, positive away
    /// from the user.
    pub fn wheel(&self) -> i32 {
        self.sampled.wheel
    }

    /// Returns the gamepad's X, Y, Z, Rx, Ry and Rz, from -1 to 1.
    pub fn axes(&self) -> [f32; 6] {
        self.axes
    }

    /// Returns up to ten fingers, in the order in which they came down.
    pub fn fingers(&self) -> &[Finger] {
        &self.fingers
    }

    /// Takes the latest text from the device's own keyboard.
    pub fn take_text(&mut self) -> Option<String> {
        self.text.take()
    }

    /// Takes the latest file that was chosen or dropped.
    pub fn take_file(&mut self) -> Option<File> {
        self.file.take()
    }

    /// Takes the oldest character that was typed. It does not wait for a sample.
    pub fn next_character(&mut self) -> Option<char> {
        self.typed.pop_front()
    }
}
