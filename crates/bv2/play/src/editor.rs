//! The map editor.

use crate::screen::{Context, Next, Screen};
use crate::ui::Ui;

#[derive(Debug)]
pub struct Editor {}

impl Editor {
    pub fn new(_context: &mut Context) -> Self {
        Self {}
    }
}

impl Screen for Editor {
    fn frame(&mut self, _context: &mut Context, ui: &mut Ui) -> Next {
        if ui.take_back() { Next::Back } else { Next::Stay }
    }
}

/// The built-in maps, and the player's own from `maps/*.bvm`.
pub fn library(_files: &mut port_files::Files) -> bv2_map::MapLibrary {
    bv2_map::MapLibrary::built_in()
}
