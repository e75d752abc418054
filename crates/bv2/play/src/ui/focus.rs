//! Which widget the keyboard, the gamepad or the mouse is on. A widget is known by its rectangle.

use glam::Vec2;
use port_host::Button;

use super::{Cue, Rect, Ui};

const DIRECTIONS: [(Button, Button, Vec2); 4] = [
    (Button::ARROW_UP, Button::PAD_UP, Vec2::NEG_Y),
    (Button::ARROW_DOWN, Button::PAD_DOWN, Vec2::Y),
    (Button::ARROW_LEFT, Button::PAD_LEFT, Vec2::NEG_X),
    (Button::ARROW_RIGHT, Button::PAD_RIGHT, Vec2::X),
];
const REPEAT_AFTER: f32 = 0.4;
const REPEAT_EVERY: f32 = 0.06;

#[derive(Debug, Default)]
pub(super) struct Focus {
    /// The widgets of this frame, in order.
    widgets: Vec<Rect>,
    focused: Option<Rect>,
    /// Which of this frame's widgets takes the focus, because the layout has changed under it.
    heir: Option<usize>,
    /// The widget on which the mouse button went down.
    held: Option<Rect>,
    /// Whether the focus is shown, which it is unless the mouse was the last thing used.
    pub is_shown: bool,
    /// An arrow of this frame that no widget has taken.
    step: Option<Vec2>,
    /// The direction that is held, and when it repeats.
    repeat: Option<(Vec2, f32)>,
    /// The caret's place in the focused text field, in bytes.
    pub caret: usize,
    /// Whether all of that field's text is selected.
    pub is_selected: bool,
    /// Whether that field has the device's own keyboard.
    pub is_typing: bool,
}

/// What the player is doing with a widget in this frame.
#[derive(Debug, Clone, Copy)]
pub struct Response {
    /// Whether the pointer is on a part of it that is not clipped.
    pub hovered: bool,
    /// Whether it gets the keyboard's and the gamepad's input.
    pub focused: bool,
    /// Whether the mouse button went down on it, and still is.
    pub held: bool,
    /// Whether it was clicked by the mouse, Enter or the gamepad's A.
    pub clicked: bool,
}

impl Ui {
    /// Makes `area` a widget, which the caller draws.
    pub fn interact(&mut self, area: Rect) -> Response {
        if self.has_focus(area) {
            self.focus.focused = Some(area);
        }
        self.focus.widgets.push(area);
        let hovered = area.within(self.clip).contains(self.pointer);
        if hovered && self.take_press(Button::MOUSE_LEFT) {
            self.focus.held = Some(area);
            self.set_focus(area);
        }
        let (focused, was_held) = (self.focus.focused == Some(area), self.focus.held == Some(area));
        let keys = [Button::ENTER, Button::NUMPAD_ENTER, Button::PAD_A];
        let clicked = was_held && hovered && self.released(Button::MOUSE_LEFT)
            || focused && keys.into_iter().any(|key| self.take_press(key));
        if clicked {
            self.cue = Some(Cue::Choose);
            self.focus.is_shown = !self.released(Button::MOUSE_LEFT);
        }
        Response { hovered, focused, held: was_held && self.is_down(Button::MOUSE_LEFT), clicked }
    }

    /// Gives the focus to the widget at `area`, unless one on this screen has it.
    pub fn prefer(&mut self, area: Rect) {
        if self.focus.focused.is_none() {
            self.set_focus(area);
        }
    }

    /// Gives the focus to the widget at `area`. If that is a change, the caret goes to the end.
    pub fn set_focus(&mut self, area: Rect) {
        if self.focus.focused.replace(area) != Some(area) {
            let Focus { caret, is_selected, is_typing, .. } = &mut self.focus;
            (*caret, *is_selected, *is_typing) = (usize::MAX, false, false);
        }
    }

    /// Returns whether a widget has the focus. `area` must be exactly the rectangle that the widget
    /// was given.
    pub fn has_focus(&self, area: Rect) -> bool {
        self.focus.focused == Some(area) || self.focus.heir == Some(self.focus.widgets.len())
    }

    /// Leaves no widget focused or held, as when one screen or dialog gives way to another.
    pub fn forget_focus(&mut self) {
        // An arrow that is still down must not count as a new press.
        let Focus { is_shown, repeat, .. } = self.focus;
        self.focus = Focus { is_shown, repeat, ..Focus::default() };
    }

    /// Takes an arrow along `axis` for a focused widget's own use: -1, 1, or 0 if there is none.
    pub fn take_step(&mut self, axis: Vec2) -> i32 {
        self.focus
            .step
            .take_if(|step| step.dot(axis) != 0.0)
            .map_or(0, |step| step.dot(axis) as i32)
    }

    /// Leaves an arrow that was taken to move the focus after all.
    pub(super) fn return_step(&mut self, step: Vec2) {
        self.focus.step = Some(step);
    }

    /// Returns whether the mouse button went down on the widget at `area`, and is not up again.
    pub fn is_holding(&self, area: Rect) -> bool {
        self.focus.held == Some(area)
    }

    pub(crate) fn is_dragging(&self) -> bool {
        self.focus.held.is_some()
    }

    /// Moves the focus among the last frame's widgets, at the start of a frame.
    pub(super) fn move_focus(&mut self, is_resized: bool) {
        let widgets = std::mem::take(&mut self.focus.widgets);
        let from = self.focus.focused.filter(|area| widgets.contains(area));
        let next = if self.pressed(Button::TAB) && !widgets.is_empty() {
            let at = widgets.iter().position(|&area| Some(area) == from);
            let step = if self.holds_shift() { widgets.len() - 1 } else { 1 };
            Some(widgets[at.map_or(0, |at| (at + step) % widgets.len())])
        } else {
            let towards = |step| {
                from.map_or(widgets.first().copied(), |from| neighbour(from, step, &widgets))
            };
            self.focus.step.and_then(towards)
        };
        self.focus.focused = from;
        if let Some(next) = next {
            self.set_focus(next);
            self.cue = Some(Cue::Move);
        }
        self.focus.heir =
            widgets.iter().position(|&area| is_resized && self.focus.focused == Some(area));
        self.focus.step = self.arrow();
        self.focus.is_shown = (self.focus.is_shown || next.is_some()) && !self.pointer_moved;
        if !self.is_down(Button::MOUSE_LEFT) && !self.released(Button::MOUSE_LEFT) {
            self.focus.held = None;
        }
    }

    fn arrow(&mut self) -> Option<Vec2> {
        let stick = Vec2::new(self.axes[0], self.axes[1]);
        let held = DIRECTIONS.into_iter().find(|&(key, pad, direction)| {
            self.is_down(key) || self.is_down(pad) || stick.dot(direction) > 0.6
        });
        let Some((.., direction)) = held else {
            self.focus.repeat = None;
            return None;
        };
        let wait = match self.focus.repeat {
            Some((last, due)) if last == direction && self.seconds < due => return None,
            Some((last, _)) if last == direction => REPEAT_EVERY,
            _ => REPEAT_AFTER,
        };
        self.focus.repeat = Some((direction, self.seconds + wait));
        Some(direction)
    }
}

/// Returns the nearest widget that is straight ahead. Failing that, being off to the side counts
/// for more than being far.
fn neighbour(from: Rect, direction: Vec2, widgets: &[Rect]) -> Option<Rect> {
    let cost = |to: &Rect| {
        let gap = (to.min() - from.max()).max(from.min() - to.max());
        let ahead =
            (to.centre() - from.centre()).dot(direction) > 0.0 && gap.dot(direction.abs()) > -1.0;
        let aside = gap.max(Vec2::ZERO).dot(direction.perp().abs());
        let offset = (to.centre() - from.centre()).dot(direction.perp()).abs();
        ahead.then_some((
            aside > 0.0,
            (gap.dot(direction.abs()) + 4.0 * aside) as i32,
            offset as i32,
        ))
    };
    widgets
        .iter()
        .filter_map(|to| Some((cost(to)?, *to)))
        .min_by_key(|&(cost, _)| cost)
        .map(|(_, to)| to)
}
