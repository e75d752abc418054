//! What shows instead of the game: the wait for it, or the reason there is none.

use glam::vec2;

use super::command::PlayerCommand;
use super::{Failure, Link};
use crate::Destination;
use crate::settings::PASSWORD_LENGTH;
use crate::ui::palette::*;
use crate::ui::{Field, ROW, Rect, SCREEN, Style, Ui};

pub fn backdrop(ui: &mut Ui) {
    let (top, bottom) = ([34, 46, 72, 255], [9, 11, 18, 255]);
    ui.shade(SCREEN, [top, top, bottom, bottom]);
}

/// Shows the wait for a game, and returns true if the player gives up. `place` is the address, or
/// the name of a hosted game.
pub fn waiting(ui: &mut Ui, link: &Link, place: &str) -> bool {
    let (heading, detail) = match link.is_admitted() {
        true => {
            let kilobytes = link.map_bytes / 1000;
            ("Loading the map", format!("{}  ·  {kilobytes} kB", link.map_name))
        }
        false => ("Connecting", place.to_owned()),
    };
    let mut area = Rect::around(SCREEN.centre(), 600.0, 220.0);
    let floor = area.row(64.0).centre() + vec2(0.0, 16.0);
    for (place, colour) in [(-1.0, BLUE), (0.0, ACCENT), (1.0, RED)] {
        let bounce = libm::sinf(ui.seconds * 4.5 - place * 0.6).abs();
        let centre = floor + vec2(36.0 * place, -30.0 * bounce);
        ui.disc(centre, 12.0, colour);
        ui.disc(centre - 4.0, 3.5, faded(TEXT, 0.7));
    }
    ui.label(area.cut_top(40.0), heading, Style::HEADING.centred());
    ui.label(area.row(28.0), &detail, Style::BODY.centred().colour(MUTED));
    let cancel = Rect::around(area.centre(), 150.0, ROW);
    // The button is not focused at first, so that an early Enter that was meant for Join does not
    // cancel. Between two maps, Escape was likewise meant for the menu.
    ui.button(cancel, "Cancel") || link.client.maps_loaded() == 0 && ui.take_back()
}

#[derive(Debug)]
pub struct FailureDialog {
    failure: Failure,
    gave_password: bool,
    password: String,
    /// How long the dialog has been up. Keys that were meant for the game must not dismiss it
    /// unread.
    age_seconds: f32,
}

impl FailureDialog {
    pub fn new(failure: Failure, destination: &Destination) -> Self {
        let gave_password =
            matches!(destination, Destination::Server { password, .. } if !password.is_empty());
        Self { failure, gave_password, password: String::new(), age_seconds: 0.0 }
    }

    pub fn asks_for_password(&self) -> bool {
        self.failure == Failure::WrongPassword
    }

    pub fn frame(&mut self, ui: &mut Ui, destination: &Destination) -> Option<PlayerCommand> {
        const WIDTH: f32 = 500.0;

        let address = match destination {
            Destination::Server { address, .. } => address.as_str(),
            Destination::Hosted { .. } => "",
        };
        let asks = self.asks_for_password();
        let message = match asks && self.gave_password {
            true => "That password is wrong.".to_owned(),
            false => self.failure.to_string(),
        };
        let lines = ui.wrap(&message, WIDTH - 52.0, Style::BODY).len().min(12);
        let text_height = lines as f32 * Style::BODY.line_height();
        let height = 170.0 + text_height + if asks { ROW + 4.0 } else { 0.0 };
        let mut area = ui.dialog(self.failure.heading(), WIDTH, height);
        let text = area.cut_top(text_height);
        ui.clipped(text, |ui| ui.paragraph(text, &message, Style::BODY));
        ui.label(area.row(24.0), address, Style::NOTE);

        let [left, right] = area.cut_bottom(ROW).columns(10.0);
        let command = if asks {
            let place = area.row(ROW);
            let field = Field { hint: "Password", limit: PASSWORD_LENGTH, is_secret: true };
            ui.prefer(place);
            let joins = ui.field(place, &mut self.password, field) | ui.main_button(right, "Join");
            joins.then(|| PlayerCommand::Connect {
                address: address.to_owned(),
                password: self.password.clone(),
            })
        } else {
            ui.main_button(right, "Try again").then_some(PlayerCommand::Reconnect)
        };
        let leaves = ui.button(left, "Back") || ui.take_back();
        self.age_seconds += ui.frame_seconds;
        command.or(leaves.then_some(PlayerCommand::Disconnect)).filter(|_| self.age_seconds > 0.25)
    }
}
