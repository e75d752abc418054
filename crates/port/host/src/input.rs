//! A host's events, as the samples that a game takes once for each update.

use std::collections::VecDeque;
use std::mem;

use crate::{Button, Event};

const MAX_TYPED: usize = 1024;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum State {
    #[default]
    Idle = 0,
    Pressed = 1,
    Held = 2,
    Released = 3,
}

impl State {
    pub fn is_down(self) -> bool {
        matches!(self, Self::Pressed | Self::Held)
    }
}

#[derive(Debug, Clone, Copy, Default)]
struct Switch {
    down: bool,
    /// Since the last sample. DirectInput lost a tap between two samples; no game wants that.
    tapped: bool,
    sampled: State,
}

#[derive(Debug, Clone, Copy, Default)]
struct Motion {
    pointer: [i32; 2],
    wheel: i32,
}

#[derive(Debug)]
pub struct Input {
    switches: [Switch; Button::COUNT],
    pointer: [i32; 2],
    gathering: Motion,
    sampled: Motion,
    axes: [f32; 6],
    typed: VecDeque<char>,
}

impl Default for Input {
    fn default() -> Self {
        let (pointer, gathering, sampled, axes, typed) = Default::default();
        Self { switches: [Switch::default(); _], pointer, gathering, sampled, axes, typed }
    }
}

impl Input {
    pub fn take(&mut self, event: &Event) {
        match *event {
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
                self.axes = Default::default();
            }
            _ => {}
        }
    }

    pub fn sample(&mut self) {
        for switch in &mut self.switches {
            switch.sampled =
                match (switch.sampled.is_down(), mem::take(&mut switch.tapped) || switch.down) {
                    (false, false) => State::Idle,
                    (false, true) => State::Pressed,
                    (true, true) => State::Held,
                    (true, false) => State::Released,
                };
        }
        self.sampled = mem::take(&mut self.gathering);
    }

    /// At the last sample.
    pub fn state(&self, button: Button) -> State {
        self.switches[button.id()].sampled
    }

    /// The lowest button that the last sample found pressed.
    pub fn first_pressed(&self) -> Option<Button> {
        Button::numbered(self.switches.iter().position(|it| it.sampled == State::Pressed)?)
    }

    /// Now, in the game's pixels from the top left.
    pub fn pointer(&self) -> [i32; 2] {
        self.pointer
    }

    /// Between the last two samples.
    pub fn pointer_motion(&self) -> [i32; 2] {
        self.sampled.pointer
    }

    /// Between the last two samples: 120 a notch, positive away from the user.
    pub fn wheel(&self) -> i32 {
        self.sampled.wheel
    }

    /// X, Y, Z, Rx, Ry and Rz, from -1 to 1.
    pub fn axes(&self) -> [f32; 6] {
        self.axes
    }

    pub fn next_character(&mut self) -> Option<char> {
        self.typed.pop_front()
    }
}
