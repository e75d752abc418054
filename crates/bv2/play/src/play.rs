//! Playing: from connecting until the player leaves.

use crate::Destination;
use crate::screen::{Context, Next, Screen};
use crate::ui::Ui;

#[derive(Debug)]
pub struct Play {}

impl Play {
    pub fn start(_context: &mut Context, _destination: Destination) -> Self {
        Self {}
    }
}

impl Screen for Play {
    fn frame(&mut self, _context: &mut Context, ui: &mut Ui) -> Next {
        if ui.take_back() { Next::Back } else { Next::Stay }
    }
}
