//! The usual controls. Each works by mouse, touch, keyboard and gamepad.

use glam::{Vec2, vec2};
use port_host::Button;

use super::palette::*;
use super::{Rect, Response, Style, Ui};

/// The height of a control.
pub const ROW: f32 = 34.0;
pub(super) const RADIUS: f32 = 7.0;

/// A sound that the interface asks for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Cue {
    /// A step from one widget or key to another.
    Move,
    /// A widget was clicked or entered.
    Choose,
}

impl Ui {
    /// Draws the ground of a menu: dark and rounded, with a shadow.
    pub fn panel(&mut self, area: Rect) {
        self.round(area.inset(-3.0, -3.0).moved(vec2(0.0, 3.0)), 16.0, faded(SHADOW, 0.35));
        self.round(area, 13.0, PANEL);
        self.outline(area, 13.0, 1.0, CONTROL);
    }

    /// Returns a place in the middle of the screen, of this size if there is room.
    pub fn centred(&self, width: f32, height: f32) -> Rect {
        Rect::around(self.screen.centre(), width, height).within(self.screen.inset(6.0, 5.0))
    }

    /// Returns a panel's inside.
    pub fn padded(&self, panel: Rect) -> Rect {
        let is_cramped = panel.height > self.screen.height - 20.0;
        if is_cramped { panel.inset(16.0, 10.0) } else { panel.inset(26.0, 22.0) }
    }

    /// Draws a panel in the middle of the screen, with a heading. Returns the room that is left.
    pub fn dialog(&mut self, heading: &str, width: f32, height: f32) -> Rect {
        let area = self.centred(width, height);
        self.panel(area);
        let mut inside = self.padded(area);
        self.label(inside.row(38.0), heading, Style::HEADING);
        inside
    }

    /// Shows a button, and returns true in the frame in which it is clicked or entered.
    pub fn button(&mut self, area: Rect, text: &str) -> bool {
        let response = self.control(area);
        self.label(area.inset(8.0, 0.0), text, Style::LABEL.centred());
        response.clicked
    }

    /// Shows the button that a screen is for. It has the focus at first, unless an earlier widget
    /// took that.
    pub fn main_button(&mut self, area: Rect, text: &str) -> bool {
        self.prefer(area);
        let response = self.interact(area);
        self.round(area, RADIUS, mix(ACCENT, TEXT, if response.hovered { 0.3 } else { 0.0 }));
        self.show_focus(area.inset(-3.0, -3.0), response);
        self.label(area.inset(8.0, 0.0), text, Style::LABEL.centred().colour(INK));
        response.clicked
    }

    /// Shows a greyed button, which the focus passes over.
    pub fn disabled_button(&mut self, area: Rect, text: &str) {
        self.round(area, RADIUS, faded(CONTROL, 0.5));
        self.label(area.inset(8.0, 0.0), text, Style::LABEL.centred().colour(faded(MUTED, 0.6)));
    }

    /// Shows one button of a group, of which the `chosen` one is lit.
    pub fn option(&mut self, area: Rect, text: &str, chosen: bool) -> bool {
        let response = self.tile(area, chosen);
        let colour = if chosen { ACCENT } else { TEXT };
        self.label(area.inset(6.0, 0.0), text, Style::LABEL.centred().colour(colour));
        response.clicked
    }

    /// Shows one blank button of a group, for the caller to draw on.
    pub fn tile(&mut self, area: Rect, chosen: bool) -> Response {
        let response = self.control(area);
        if chosen {
            self.round(area, RADIUS, faded(ACCENT, 0.13));
            self.outline(area, RADIUS, 1.5, faded(ACCENT, 0.8));
        }
        response
    }

    /// Shows a switch, and returns whether it changed.
    pub fn toggle(&mut self, area: Rect, text: &str, on: &mut bool) -> bool {
        let (response, mut inside) = (self.control(area), area.inset(12.0, 0.0));
        *on ^= response.clicked;
        let track = Rect::around(inside.cut_right(36.0).centre(), 36.0, 18.0);
        self.round(track, 9.0, if *on { ACCENT } else { WELL });
        let (offset, colour) = if *on { (9.0, INK) } else { (-9.0, MUTED) };
        self.disc(track.centre() + vec2(offset, 0.0), 6.5, colour);
        self.label(inside, text, Style::BODY);
        response.clicked
    }

    /// Shows a slider whose `value` runs from 0 to 1, and returns whether it changed.
    pub fn slider(&mut self, area: Rect, text: &str, value: &mut f32) -> bool {
        let (track, changed) = self.slide(area, text, value, 20.0);
        self.round(track, 2.5, WELL);
        self.round(Rect { width: track.width * *value, ..track }, 2.5, ACCENT);
        self.disc(vec2(track.x + track.width * *value, track.centre().y), 7.0, TEXT);
        changed
    }

    /// Shows a slider whose track shows the colour that each value gives.
    pub fn spectrum(
        &mut self,
        area: Rect,
        text: &str,
        value: &mut f32,
        colour_at: impl Fn(f32) -> Colour,
    ) -> bool {
        let (track, changed) = self.slide(area, text, value, 40.0);
        for (at, piece) in track.inset(0.0, -3.0).columns::<6>(0.0).into_iter().enumerate() {
            let [left, right] = [at, at + 1].map(|edge| colour_at(edge as f32 / 6.0));
            self.shade(piece, [left, right, right, left]);
        }
        let knob = vec2(track.x + track.width * *value, track.centre().y);
        self.disc(knob, 9.5, TEXT);
        self.disc(knob, 7.0, colour_at(*value));
        changed
    }

    /// Works a slider, and returns its track and whether the value changed. Arrows cross it in
    /// `steps`.
    fn slide(&mut self, area: Rect, text: &str, value: &mut f32, steps: f32) -> (Rect, bool) {
        let (response, mut inside, before) = (self.control(area), area.inset(12.0, 0.0), *value);
        let room = inside.cut_right(inside.width * 0.6);
        let track = Rect::around(room.centre(), room.width - 14.0, 5.0);
        let step = if response.focused { self.take_step(Vec2::X) } else { 0 };
        if response.held && self.pointer.x >= room.x - 24.0 {
            *value = (self.pointer.x - track.x) / track.width;
        } else if step != 0 {
            *value = ((*value * steps).round() + step as f32) / steps;
        }
        *value = value.clamp(0.0, 1.0);
        self.label(inside, text, Style::BODY);
        (track, *value != before)
    }

    /// Shows a choice that steps through `all`, round and round.
    pub fn choice<T: PartialEq + Clone>(
        &mut self,
        area: Rect,
        text: &str,
        value: &mut T,
        all: &[T],
        name: impl Fn(&T) -> String,
    ) -> bool {
        let (response, mut inside) = (self.control(area), area.inset(12.0, 0.0));
        let room =
            inside.cut_right(if text.is_empty() { inside.width } else { inside.width * 0.6 });
        let backwards = self.released(Button::MOUSE_LEFT)
            && (room.x - 12.0..room.x + room.width / 3.0).contains(&self.pointer.x);
        let step = match response {
            Response { clicked: true, .. } => {
                if backwards {
                    -1
                } else {
                    1
                }
            }
            Response { focused: true, .. } => self.take_step(Vec2::X),
            _ => 0,
        };
        let changes = step != 0 && !all.is_empty();
        if changes {
            let at = all.iter().position(|it| it == value).map_or(0, |at| at as i32 + step);
            *value = all[at.rem_euclid(all.len() as i32) as usize].clone();
        }
        for (x, side) in [(room.x + 3.0, 5.0), (room.max().x - 3.0, -5.0)] {
            let tip = vec2(x, room.centre().y);
            [5.0, -5.0]
                .into_iter()
                .for_each(|rise| self.line(tip, tip + vec2(side, rise), 2.0, ACCENT));
        }
        self.label(room.inset(16.0, 0.0), &name(value), Style::LABEL.centred());
        self.label(inside, text, Style::BODY);
        changes
    }

    fn control(&mut self, area: Rect) -> Response {
        let response = self.interact(area);
        self.round(area, RADIUS, if response.hovered { HOVER } else { CONTROL });
        self.show_focus(area, response);
        response
    }

    pub(super) fn show_focus(&mut self, area: Rect, response: Response) {
        if response.focused && self.focus.is_shown {
            self.outline(area, RADIUS, 2.0, TEXT);
        }
    }
}
