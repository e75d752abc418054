//! A line of text to type in.

use bv2_wire::Text;
use glam::{Vec2, vec2};
use port_host::{Button, TextEntry};

use super::keyboard::Keyboard;
use super::palette::*;
use super::widgets::RADIUS;
use super::{Errand, Rect, Style, Ui};
use crate::letters::in_game_letters;

/// How a text field looks, and what it accepts.
#[derive(Debug, Clone, Copy, Default)]
pub struct Field<'a> {
    /// The text that is shown while it is empty.
    pub hint: &'a str,
    /// The most characters that it takes.
    pub limit: usize,
    /// Whether what is typed is hidden, as for a password.
    pub is_secret: bool,
}

impl Ui {
    /// Shows a field for the game's own text, which holds exactly what will be sent.
    pub fn game_field(&mut self, area: Rect, text: &mut String, field: Field) -> bool {
        if self.has_focus(area) {
            self.take_entered();
            if field.is_secret {
                self.typed.retain(|&typed| Text::byte_for(typed).is_some());
            } else {
                self.typed = in_game_letters(&String::from_iter(&self.typed)).chars().collect();
            }
        }
        self.field(area, text, field)
    }

    /// Gives the focused field the device's own keyboard, as a tap on it does.
    pub fn start_typing(&mut self) {
        self.focus.is_typing = self.uses_touch;
    }

    /// Makes of the text from the device's own keyboard what typing it over the old one would.
    fn take_entered(&mut self) {
        if let Some(text) = self.entered.take() {
            self.focus.is_selected = true;
            self.typed = std::iter::once('\x08').chain(text.chars()).collect();
        }
    }

    /// Names a field as a choice or a slider is named, and returns the room that is left for it.
    pub fn captioned(&mut self, mut area: Rect, text: &str) -> Rect {
        let room = area.cut_right((area.width - 24.0) * 0.6 + 24.0);
        self.label(area.inset(6.0, 0.0).moved(vec2(6.0, 0.0)), text, Style::BODY);
        room
    }

    /// Shows a text field, and returns whether Enter was pressed in it. The gamepad's A brings up
    /// keys to type with.
    pub fn field(&mut self, area: Rect, text: &mut String, field: Field) -> bool {
        if self.has_focus(area) && self.take_press(Button::PAD_A) {
            self.keyboard = Some(Keyboard::for_field(area));
        }
        let response = self.interact(area);
        let (inside, style) = (area.inset(11.0, 0.0), Style::BODY);
        let shown = |text: &str| {
            if field.is_secret { "•".repeat(text.chars().count()) } else { text.to_owned() }
        };
        let is_entered = response.clicked && !self.released(Button::MOUSE_LEFT);
        if response.held {
            self.focus.is_selected = false;
            self.start_typing();
        }
        if response.focused {
            self.take_entered();
            self.select(text, field);
            self.edit(text, field.limit);
            self.focus.is_typing &= !is_entered;
            let (label, is_secret) = (field.hint.to_owned(), field.is_secret);
            self.entry =
                self.focus.is_typing.then(|| TextEntry { text: text.clone(), label, is_secret });
        }
        self.round(area, RADIUS, WELL);
        self.outline(area, RADIUS, 1.5, if response.focused { ACCENT } else { CONTROL });
        if text.is_empty() {
            self.label(inside.inset(2.0, 0.0), field.hint, style.colour(faded(MUTED, 0.7)));
        }

        let caret = if response.focused {
            self.width_of(&shown(&text[..self.focus.caret]), style)
        } else {
            0.0
        };
        let start = vec2(inside.x - (caret - inside.width + 2.0).max(0.0), area.centre().y);
        if response.held && !field.is_secret {
            self.focus.caret = self.fitting(text, self.pointer.x - start.x + 4.0, style);
        }
        self.clipped(inside, |ui| {
            let width = ui.text(start, &shown(text), style);
            if response.focused && ui.focus.is_selected {
                ui.fill(Rect::new(start.x, start.y - 10.0, width, 20.0), faded(ACCENT, 0.35));
            }
            if response.focused && ui.seconds.fract() < 0.6 {
                ui.fill(Rect::around(start + vec2(caret + 0.8, 0.0), 1.5, 18.0), ACCENT);
            }
        });
        is_entered
    }

    /// Selects all of the text at Ctrl+A, and copies that, or removes it for what is typed next.
    fn select(&mut self, text: &mut String, field: Field) {
        self.focus.is_selected |= self.take_shortcut(Button::KEY_A);
        if !self.focus.is_selected {
            return;
        }
        let cuts = self.take_shortcut(Button::KEY_X);
        if (cuts || self.take_shortcut(Button::KEY_C)) && !field.is_secret {
            self.errand = Some(Errand::Copy(text.clone()));
        }
        let types = self.typed.iter().any(|&typed| typed == '\x08' || !typed.is_control());
        if types || cuts || self.take_press(Button::DELETE) {
            text.clear();
            self.focus.is_selected = false;
        }
    }

    fn edit(&mut self, text: &mut String, limit: usize) {
        let mut caret = text.floor_char_boundary(self.focus.caret);
        let before = |text: &str, caret: usize| text.floor_char_boundary(caret.saturating_sub(1));
        for typed in std::mem::take(&mut self.typed) {
            if typed == '\x08' && caret > 0 {
                caret = before(text, caret);
                text.remove(caret);
            } else if !typed.is_control() && text.chars().count() < limit {
                text.insert(caret, typed);
                caret += typed.len_utf8();
            }
        }
        if self.take_press(Button::DELETE) && caret < text.len() {
            text.remove(caret);
        }
        let step = self.take_step(Vec2::X);
        let [home, end] = [Button::HOME, Button::END].map(|key| self.take_press(key));
        let unselects = self.focus.is_selected && (step != 0 || home || end);
        self.focus.is_selected &= !unselects;
        self.focus.caret = match step {
            _ if home || unselects && step < 0 => 0,
            _ if end || unselects => text.len(),
            -1 if caret > 0 => before(text, caret),
            1 if caret < text.len() => text.ceil_char_boundary(caret + 1),
            0 => caret,
            past_the_end => {
                self.return_step(Vec2::X * past_the_end as f32);
                caret
            }
        };
    }
}
