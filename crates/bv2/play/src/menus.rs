//! The screens outside a game.

use crate::screen::{Context, Next, Screen};
use crate::ui::*;

/// What shows behind the menus.
#[derive(Debug)]
pub struct Scenery {}

impl Scenery {
    pub fn new(_context: &mut Context) -> Self {
        Self {}
    }

    pub fn tick(&mut self, _context: &mut Context) {}

    pub fn draw(&mut self, _context: &mut Context, ui: &mut Ui) {
        ui.fill(SCREEN, [60, 90, 70, 255]);
    }
}

#[derive(Debug, Default)]
pub struct Title {
    list: List,
}

impl Screen for Title {
    fn frame(&mut self, context: &mut Context, ui: &mut Ui) -> Next {
        let [mut area, right] = ui.dialog("Widgets", 800.0, 480.0).columns(20.0);
        let settings = &mut context.settings;
        ui.main_button(area.row(ROW), "Play");
        if ui.button(area.row(ROW), "Editor") {
            return Next::open(crate::editor::Editor::new(context));
        }
        ui.option(area.row(ROW), "Chosen", true);
        ui.toggle(area.row(ROW), "Screen shake", &mut settings.screen_shake);
        ui.slider(area.row(ROW), "Volume", &mut settings.volume);
        ui.choice(area.row(ROW), "Skin", &mut settings.skin, &[1, 2, 10], u8::to_string);
        ui.field(
            area.row(ROW),
            &mut settings.name,
            Field { hint: "Name", limit: 31, is_secret: false },
        );
        ui.paragraph(area, "Some \u{4}red text that is long enough to wrap onto a second \u{2}line of the panel, é.", Style::BODY);
        ui.list(right, &mut self.list, 40, 28.0, |ui, row, at| {
            ui.label(row, &format!("Row {at}"), Style::BODY)
        });
        Next::Stay
    }
}

/// Sound, view and controls. It can be opened from a game too.
#[derive(Debug, Default)]
pub struct Options {}

impl Screen for Options {
    fn frame(&mut self, _context: &mut Context, ui: &mut Ui) -> Next {
        if ui.take_back() { Next::Back } else { Next::Stay }
    }
}
