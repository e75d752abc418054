//! What shows instead of the game: the wait for it, or the reason there is none.

use bv2_wire::Cause;
use glam::vec2;

use super::command::PlayerCommand;
use super::{Failure, Link, Place};
use crate::settings::PASSWORD_LENGTH;
use crate::ui::palette::*;
use crate::ui::{Field, ROW, Rect, Style, Ui};
use crate::{Destination, Exit};

pub fn backdrop(ui: &mut Ui) {
    let (top, bottom) = ([34, 46, 72, 255], [9, 11, 18, 255]);
    ui.shade(ui.screen, [top, top, bottom, bottom]);
}

/// Shows the wait for a game, and returns true if the player gives up.
pub fn waiting(ui: &mut Ui, link: &Link, place: &Place) -> bool {
    let (heading, detail) = match link.is_admitted() {
        true => {
            let kilobytes = link.map_bytes / 1000;
            ("Loading the map", format!("{}  ·  {kilobytes} kB", link.map_name))
        }
        false => ("Connecting", place.name().to_owned()),
    };
    // Between two maps, Escape was meant for the menu.
    wait(ui, heading, &detail) || link.client.maps_loaded() == 0 && ui.take_back()
}

/// Shows any wait, and returns whether its Cancel is pressed.
pub fn wait(ui: &mut Ui, heading: &str, detail: &str) -> bool {
    let mut area = Rect::around(ui.screen.centre(), 600.0, 220.0);
    let floor = area.row(64.0).centre() + vec2(0.0, 16.0);
    for (place, colour) in [(-1.0, BLUE), (0.0, ACCENT), (1.0, RED)] {
        let bounce = libm::sinf(ui.seconds * 4.5 - place * 0.6).abs();
        let centre = floor + vec2(36.0 * place, -30.0 * bounce);
        ui.disc(centre, 12.0, colour);
        ui.disc(centre - 4.0, 3.5, faded(TEXT, 0.7));
    }
    ui.label(area.cut_top(40.0), heading, Style::HEADING.centred());
    ui.label(area.row(28.0), detail, Style::BODY.centred().colour(MUTED));
    let cancel = Rect::around(area.centre(), 150.0, ROW);
    // The button is not focused at first, so that an early Enter that was meant for Join does not
    // cancel.
    ui.button(cancel, "Cancel")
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
        matches!(self.failure, Failure::Told(Cause::WrongPassword, _))
    }

    /// Shows the dialog. While the client `comes_back` by itself, it says so.
    pub fn frame(
        &mut self,
        ui: &mut Ui,
        place: &Place,
        exit: Option<Exit>,
        comes_back: bool,
    ) -> Option<PlayerCommand> {
        const WIDTH: f32 = 520.0;

        let asks = self.asks_for_password();
        let message = match asks && self.gave_password {
            true => "That password is wrong.".to_owned(),
            false if comes_back => {
                format!("{}\nYou will rejoin as soon as possible.", self.failure)
            }
            false => self.failure.to_string(),
        };
        let lines = ui.wrap(&message, WIDTH - 52.0, Style::BODY).len().min(12);
        let text_height = lines as f32 * Style::BODY.line_height();
        let height = 180.0 + text_height + if asks { ROW + 8.0 } else { 0.0 };
        let mut area = ui.dialog(self.failure.heading(), WIDTH, height);
        ui.label(
            area.cut_top(24.0).moved(vec2(0.0, -8.0)),
            place.name(),
            Style::LABEL.colour(ACCENT),
        );
        let mut footer = area.cut_bottom(ROW + 4.0);
        let text = area.row(text_height);
        ui.clipped(text, |ui| ui.paragraph(text, &message, Style::BODY));

        let [back, page, _] = footer.columns(10.0);
        let main = footer.cut_right(back.width);
        let command = if asks {
            let place = area.row(ROW);
            let field = Field { hint: "Password", limit: PASSWORD_LENGTH, is_secret: true };
            ui.prefer(place);
            let joins =
                ui.game_field(place, &mut self.password, field) | ui.main_button(main, "Join");
            joins.then(|| PlayerCommand::Password(self.password.clone()))
        } else if comes_back {
            let dots = ".".repeat(1 + (ui.seconds * 2.0) as usize % 3);
            ui.label(
                main.inset(30.0, 0.0),
                &format!("Rejoining{dots}"),
                Style::LABEL.colour(MUTED),
            );
            None
        } else {
            ui.main_button(main, "Try again").then_some(PlayerCommand::Reconnect)
        };
        let leaves =
            (ui.button(back, "Back") || ui.take_back()).then_some(PlayerCommand::Disconnect);
        let exits =
            exit.is_some_and(|exit| exit == Exit::PublicPage && ui.button(page, exit.label()));
        self.age_seconds += ui.frame_seconds;
        let command = command.or(leaves).or(exits.then_some(PlayerCommand::Exit));
        command.filter(|_| self.age_seconds > 0.25)
    }
}
