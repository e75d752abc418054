//! Every sound, made by arithmetic, and when each is played.
//!
//! `synth` renders the `recipes`, `events` says which a message calls for, `ambience` follows what
//! no message announces, and `effects` plays it all without clipping.

mod ambience;
mod effects;
mod events;
mod music;
mod recipes;
mod synth;
#[cfg(test)]
mod tests;

use bv2_player::Client;
use bv2_wire::{ClientMessage, ServerMessage};
use port_sound::Mixer;

use self::ambience::Ambience;
use self::effects::Effects;
use self::music::Music;
use self::recipes::Effect;
use crate::settings::Settings;
use crate::stage::View;
use crate::ui::Cue;

/// Effects, ambience and the menus' music, on one mixer.
#[derive(Debug, Default)]
pub struct Sounds {
    effects: Effects,
    ambience: Ambience,
    music: Music,
    in_game: bool,
}

impl Sounds {
    /// Plays a sound of the interface, which has no place in the world.
    pub fn cue(&mut self, cue: Cue) {
        self.effects.play(match cue {
            Cue::Move => Effect::Move,
            Cue::Choose => Effect::Choose,
        });
    }

    /// Plays the sounds for a message. Call it just before the client gets the message.
    pub fn observe(&mut self, message: &ServerMessage, client: &Client) {
        // The state dump replays everything in flight as if it had just been thrown.
        if self.in_game && client.is_in_game() {
            events::hear(&mut self.effects, message, client);
        }
    }

    /// Plays the sounds for a message that the client sends. The player's own shots sound from
    /// these, a round trip sooner than from the server's echo.
    pub fn observe_sent(&mut self, message: &ClientMessage, client: &Client) {
        events::hear_own(&mut self.effects, message, client);
    }

    /// Moves the listener to where the view is. Call it after each of the client's ticks.
    pub fn tick(&mut self, client: &Client, view: &View) {
        self.in_game = true;
        self.effects.tick(view);
        self.ambience.tick(&mut self.effects, client, view);
    }

    /// Takes the place of [`Self::tick`] while a demo stands still: no ambience, and no music either.
    pub fn stand_still(&mut self) {
        self.in_game = true;
    }

    /// Stops the game's sounds, and goes back to the menus' music.
    pub fn leave_game(&mut self) {
        self.effects.stop_game_sounds();
        (self.ambience, self.in_game) = (Ambience::default(), false);
    }

    /// Returns the mixer, with the settings' volumes. Call it once a frame, just before mixing.
    pub(crate) fn mixer(&mut self, settings: &Settings) -> &mut Mixer {
        let music =
            self.music.follow(&mut self.effects.mixer, !self.in_game, settings.music_volume);
        self.effects.set_volume(settings.volume, music);
        &mut self.effects.mixer
    }
}

/// Returns a level from 0 to 1 as the mixer has it. NaN is silence.
fn volume(level: f32) -> u8 {
    (level * 255.0) as u8
}
