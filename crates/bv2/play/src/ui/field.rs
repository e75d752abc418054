//! A line of text to type in.

use glam::{Vec2, vec2};
use port_host::Button;

use super::palette::*;
use super::widgets::RADIUS;
use super::{Rect, Style, Ui};

#[derive(Debug, Clone, Copy, Default)]
pub struct Field<'a> {
    /// Shown while it is empty.
    pub hint: &'a str,
    /// The most characters.
    pub limit: usize,
    pub is_secret: bool,
}

impl Ui {
    /// True if Enter was pressed in it.
    pub fn field(&mut self, area: Rect, text: &mut String, field: Field) -> bool {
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
            -1 => before(text, caret),
            1 => text.ceil_char_boundary(caret + 1),
            _ => caret,
        };
    }
}
