//! Keys on the screen, with which a gamepad types into a field.

use glam::{IVec2, Vec2, ivec2, vec2};
use port_host::Button;

use super::palette::*;
use super::{Cue, Rect, Style, Ui};

const LAYERS: [[&str; 4]; 2] = [
    ["1234567890-_^", "abcdefghijklm", "nopqrstuvwxyz", ".:/,!?'@#&()+"],
    ["1234567890-_^", "ABCDEFGHIJKLM", "NOPQRSTUVWXYZ", "[]{}<>=*$%;\"~"],
];
const KEYS: IVec2 = ivec2(13, 4);
const KEY_SIDE: f32 = 36.0;

#[derive(Debug, Clone, Copy)]
pub(super) struct Keyboard {
    field: Rect,
    key: IVec2,
    is_shifted: bool,
}

impl Keyboard {
    pub fn for_field(field: Rect) -> Self {
        Self { field, key: IVec2::Y, is_shifted: false }
    }

    fn character(&self, key: IVec2) -> char {
        LAYERS[usize::from(self.is_shifted)][key.y as usize].as_bytes()[key.x as usize].into()
    }
}

impl Ui {
    /// Takes the on-screen keyboard's input. It runs before any widget, and keeps the gamepad's
    /// buttons from them.
    pub(super) fn work_keyboard(&mut self) {
        let Some(mut keyboard) = self.keyboard.take().filter(|it| self.has_focus(it.field)) else {
            return;
        };
        let is_done = self.take_back() | self.take_press(Button::PAD_START);
        if is_done || self.pressed(Button::MOUSE_LEFT) {
            return;
        }
        let step = ivec2(self.take_step(Vec2::X), self.take_step(Vec2::Y));
        keyboard.key = (keyboard.key + step).rem_euclid(KEYS);
        keyboard.is_shifted ^= self.take_press(Button::PAD_LEFT_SHOULDER)
            | self.take_press(Button::PAD_RIGHT_SHOULDER);
        let chosen = keyboard.character(keyboard.key);
        for (button, typed) in
            [(Button::PAD_A, chosen), (Button::PAD_X, '\x08'), (Button::PAD_Y, ' ')]
        {
            if self.take_press(button) {
                self.typed.push(typed);
                self.cue = Some(Cue::Move);
            }
        }
        self.keyboard = Some(keyboard);
    }

    /// Draws the on-screen keyboard over the screen, and clear of the field.
    pub(crate) fn draw_keyboard(&mut self) {
        let Some(keyboard) = self.keyboard else { return };
        let size = KEYS.as_vec2() * KEY_SIDE + vec2(24.0, 48.0);
        let below = keyboard.field.max().y + 10.0;
        let top = if below + size.y < self.screen.height {
            below
        } else {
            keyboard.field.y - 10.0 - size.y
        };
        let mut area = Rect::new(self.screen.centre().x - size.x / 2.0, top, size.x, size.y);
        self.round(area, 13.0, INK);
        self.panel(area);
        let help = "A types     X deletes     Y space     LB capitals     B done";
        self.label(area.cut_bottom(38.0), help, Style::NOTE.centred());
        for key in (0..KEYS.x * KEYS.y).map(|at| ivec2(at % KEYS.x, at / KEYS.x)) {
            let centre = area.min() + 12.0 + (key.as_vec2() + 0.5) * KEY_SIDE;
            let (ground, colour) =
                if key == keyboard.key { (ACCENT, INK) } else { (CONTROL, TEXT) };
            self.round(Rect::around(centre, KEY_SIDE - 4.0, KEY_SIDE - 4.0), 6.0, ground);
            let text = keyboard.character(key).to_string();
            self.text(centre, &text, Style::LABEL.centred().colour(colour));
        }
    }
}
