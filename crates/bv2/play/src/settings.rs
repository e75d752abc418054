//! What a player has chosen, kept in `settings.toml` in the store.

mod bindings;

use bv2_game::Dice;
use bv2_wire::{Look, Text};
use port_files::Files;
use serde::{Deserialize, Serialize};

pub use self::bindings::{Action, Bindings};

const FILE: &str = "settings.toml";

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    /// `^1` to `^9` are colours.
    pub name: String,
    /// The original's skins are numbered from 1 to 23. Each stands for a pattern of ours.
    pub skin: u8,
    pub colours: [[u8; 3]; 3],
    /// For the next spawn, by their numbers on the wire.
    pub primary: u8,
    pub secondary: u8,
    /// From 0 to 1.
    pub volume: f32,
    pub music_volume: f32,
    pub screen_shake: bool,
    /// The view leans north a little, so that walls show their sides.
    pub tilted_view: bool,
    pub show_names: bool,
    pub show_frame_rate: bool,
    /// Empty is the one that the game was launched with.
    pub master: String,
    pub last_address: String,
    /// On the keys 1 to 0. The last five go to the team.
    pub quick_messages: [String; 10],
    pub bindings: Bindings,
}

impl Default for Settings {
    fn default() -> Self {
        let quick_messages = [
            "Hello!",
            "Nice shot!",
            "Sorry!",
            "Thanks!",
            "Good game!",
            "Defend the flag!",
            "Attack!",
            "Cover me!",
            "I need help!",
            "On my way!",
        ];
        Self {
            name: "Babo".to_owned(),
            skin: 10,
            colours: [[255, 140, 40], [255, 236, 200], [70, 40, 30]],
            primary: 0,
            secondary: 10,
            volume: 0.8,
            music_volume: 0.5,
            screen_shake: true,
            tilted_view: false,
            show_names: true,
            show_frame_rate: false,
            master: String::new(),
            last_address: String::new(),
            quick_messages: quick_messages.map(str::to_owned),
            bindings: Bindings::default(),
        }
    }
}

impl Settings {
    /// A first run gets a name of its own.
    pub fn load(files: &mut Files, dice: &mut Dice) -> Self {
        let saved = files.read(FILE).ok().and_then(|bytes| toml::from_slice(&bytes).ok());
        saved.unwrap_or_else(|| Self {
            name: format!("Babo {}", 100 + dice.seed() % 900),
            ..Self::default()
        })
    }

    pub fn save(&self, files: &mut Files) {
        let text = toml::to_string(self).map_err(std::io::Error::other);
        if let Err(why) = text.and_then(|text| files.write(FILE, text.as_bytes())) {
            log::warn!("cannot save the settings: {why}");
        }
    }

    pub fn player_name(&self) -> Text {
        Text::from_markup(&self.name)
    }

    pub fn look(&self) -> Look {
        Look::new(format!("skin{:02}", self.skin).as_bytes(), self.colours)
    }
}
