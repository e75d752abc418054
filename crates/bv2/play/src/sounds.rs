//! Every sound, made by arithmetic, and when each is played.

use bv2_player::Client;
use bv2_wire::ServerMessage;
use port_sound::Mixer;

use crate::settings::Settings;
use crate::stage::View;
use crate::ui::Cue;

#[derive(Debug)]
pub struct Sounds {
    mixer: Mixer,
}

#[allow(unused_variables, clippy::new_without_default)]
impl Sounds {
    pub fn new() -> Self {
        Self { mixer: Mixer::new(22_050, 32) }
    }

    pub fn cue(&mut self, cue: Cue) {}

    /// Call it with each message just before the client gets that.
    pub fn observe(&mut self, message: &ServerMessage, client: &Client) {}

    /// Call it after each of the client's ticks. The listener is where the view is.
    pub fn tick(&mut self, client: &Client, view: &View) {}

    /// Stops the game's sounds, and goes back to the menus' music.
    pub fn leave_game(&mut self) {}

    pub(crate) fn mixer(&mut self, settings: &Settings) -> &mut Mixer {
        &mut self.mixer
    }
}
