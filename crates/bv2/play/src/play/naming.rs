//! Asking for the player's name.

use crate::settings::{NAME_LENGTH, Settings};
use crate::ui::{Field, ROW, Style, Ui};

#[derive(Debug, Default)]
pub struct NameForm {
    name: String,
}

impl NameForm {
    /// Shows the form, and once it is answered returns whether it was accepted. An empty field
    /// accepts the present name.
    pub fn frame(
        &mut self,
        ui: &mut Ui,
        settings: &mut Settings,
        heading: &str,
        verb: &str,
    ) -> Option<bool> {
        let mut area = ui.dialog(heading, 460.0, 226.0);
        let (place, [back, accept]) =
            (area.row(ROW + 6.0), area.cut_bottom(ROW + 6.0).columns(10.0));
        ui.prefer(place);
        let field = Field { hint: &settings.name, limit: NAME_LENGTH, is_secret: false };
        let entered = ui.game_field(place, &mut self.name, field);
        ui.paragraph(
            area,
            "Other players see it. The game's menu can change it at any time.",
            Style::NOTE,
        );
        let goes_back = ui.button(back, "Back") || ui.take_back();
        let accepts = ui.main_button(accept, verb) || entered;
        if accepts {
            settings.rename(self.name.trim());
            settings.name_is_made_up = false;
        }
        (accepts || goes_back).then(|| {
            ui.forget_focus();
            accepts
        })
    }
}
