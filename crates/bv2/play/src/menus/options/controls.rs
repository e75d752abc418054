//! The page on which buttons are bound.

use port_host::Button;

use crate::settings::{Action, Bindings, Device, button_label};
use crate::ui::palette::ACCENT;
use crate::ui::{Rect, Style, Ui};

/// Any button of a gamepad can be bound, so none is left to cancel with, and it waits instead.
const PATIENCE_SECONDS: f32 = 5.0;

#[derive(Debug, Default)]
pub(super) struct Controls {
    question: Option<Question>,
    /// What else the last change did, or why it was not made.
    remark: String,
}

#[derive(Debug, Clone, Copy)]
struct Question {
    action: Action,
    device: Device,
    seconds_left: f32,
    /// The widget that gets the focus back.
    asked_from: Rect,
}

impl Controls {
    pub fn show(&mut self, ui: &mut Ui, area: Rect, mut footer: Rect, bindings: &mut Bindings) {
        let halves = Action::ALL.chunks(Action::ALL.len().div_ceil(2));
        for (mut column, actions) in area.columns::<2>(28.0).into_iter().zip(halves) {
            let width = 0.64 * column.width;
            let heads = column.cut_top(22.0).cut_right(width).columns::<2>(6.0);
            ui.label(heads[0], "Keyboard, mouse", Style::NOTE.centred());
            ui.label(heads[1], "Gamepad", Style::NOTE.centred());
            let step = column.height / actions.len() as f32;
            for &action in actions {
                let mut row = column.cut_top(step).inset(0.0, 2.5);
                let places = row.cut_right(width).columns::<2>(6.0);
                ui.label(row, action.label(), Style::BODY);
                for (place, device) in places.into_iter().zip([Device::Keys, Device::Gamepad]) {
                    let moves =
                        matches!(action, Action::Up | Action::Down | Action::Left | Action::Right);
                    let unbound =
                        if moves && device == Device::Gamepad { "Left stick" } else { "–" };
                    let text = bindings.button(action, device).map_or(unbound.into(), button_label);
                    let response = ui.tile(place, false);
                    let size = if ui.is_compact() { 13.0 } else { 15.0 };
                    ui.label(place.inset(4.0, 0.0), &text, Style::LABEL.size(size).centred());
                    if response.clicked {
                        let seconds_left = PATIENCE_SECONDS;
                        self.question =
                            Some(Question { action, device, seconds_left, asked_from: place });
                    }
                }
            }
        }
        if ui.button(footer.cut_right(160.0), "Reset controls") {
            *bindings = Bindings::default();
            self.remark = "The controls are the usual ones again.".into();
        }
        ui.label(footer, &self.remark, Style::BODY.colour(ACCENT));
    }

    /// Waits for a button to bind. It returns true meanwhile, and has the screen to itself.
    pub fn ask(&mut self, ui: &mut Ui, bindings: &mut Bindings) -> bool {
        let Some(question) = &mut self.question else { return false };
        question.seconds_left -= ui.frame_seconds;
        let Question { action, device, seconds_left, asked_from } = *question;
        let pressed = ui.first_pressed().filter(|&button| ui.take_press(button));
        self.remark = match pressed {
            Some(Button::DELETE) => {
                bindings.clear(action, device);
                String::new()
            }
            Some(Button::ESCAPE) if (action, device) != (Action::Menu, Device::Keys) => {
                String::new()
            }
            Some(button) if Device::of(button) == device => bind(bindings, action, button),
            Some(Button::PAD_B | Button::MOUSE_LEFT) => String::new(),
            _ if seconds_left <= 0.0 => String::new(),
            _ => {
                let mut area = ui.dialog(action.label(), 460.0, 160.0);
                let request = match device {
                    Device::Keys => "Press a key or a mouse button.",
                    Device::Gamepad => "Press a button of the gamepad.",
                };
                ui.label(area.row(28.0), request, Style::LABEL.size(18.0).colour(ACCENT));
                let rest = format!("Delete unbinds it. Cancels in {} s.", seconds_left.ceil());
                ui.label(area, &rest, Style::NOTE);
                return true;
            }
        };
        self.question = None;
        ui.forget_focus();
        ui.set_focus(asked_from);
        false
    }
}

/// Binds a button, and returns what the player should know about that.
fn bind(bindings: &mut Bindings, action: Action, button: Button) -> String {
    if !Bindings::can_bind(button) {
        return "That button cannot be bound. The number keys say the quick messages.".into();
    }
    let Some(other) = bindings.bind(action, button) else { return String::new() };
    match bindings.button(other, Device::of(button)) {
        Some(instead) => {
            format!("“{}” had that button, and is now on {}.", other.label(), button_label(instead))
        }
        None => format!("“{}” had that button, and now has none.", other.label()),
    }
}
