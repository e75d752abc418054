//! A line of text to type in.

use bv2_wire::Text;
use glam::{Vec2, vec2};
use port_host::Button;

use super::keyboard::Keyboard;
use super::palette::*;
use super::widgets::RADIUS;
use super::{Rect, Style, Ui};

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
    /// Shows a field that takes only the characters that the game has.
    pub fn game_field(&mut self, area: Rect, text: &mut String, field: Field) -> bool {
        if self.has_focus(area) {
            self.typed.retain(|&typed| Text::byte_for(typed).is_some());
        }
        self.field(area, text, field)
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
        if response.focused {
            self.edit(text, field.limit);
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
            ui.text(start, &shown(text), style);
            if response.focused && ui.seconds.fract() < 0.6 {
                ui.fill(Rect::around(start + vec2(caret + 0.8, 0.0), 1.5, 18.0), ACCENT);
            }
        });
        response.clicked && !self.released(Button::MOUSE_LEFT)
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
        self.focus.caret = match self.take_step(Vec2::X) {
            _ if self.take_press(Button::HOME) => 0,
            _ if self.take_press(Button::END) => text.len(),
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
