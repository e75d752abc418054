//! The screens outside a game.

mod browser;
mod host;
mod join;
mod map_preview;
mod options;
mod profile;
mod scenery;
mod sign_in;
mod title;

pub use self::options::Options;
pub use self::scenery::Scenery;
pub use self::title::Title;
use crate::ui::{ROW, Rect, Ui};

const BUTTON_WIDTH: f32 = 140.0;

/// Cuts the row for a dialog's last buttons off `area`.
fn footer(area: &mut Rect) -> Rect {
    let row = area.cut_bottom(ROW + 4.0);
    area.cut_bottom(14.0);
    row
}

/// Shows a Back button at the left of a footer. Escape and the gamepad's B press it too.
fn back_button(ui: &mut Ui, footer: &mut Rect) -> bool {
    let area = footer.cut_left(BUTTON_WIDTH);
    footer.cut_left(14.0);
    ui.button(area, "Back") | ui.take_back()
}
