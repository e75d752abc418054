//! What a player has chosen, kept in `settings.toml` in the store.

mod bindings;
mod file;
mod hosting;
mod salvage;

use bv2_wire::{Look, Primary, Secondary, Text};
use serde::{Deserialize, Serialize};
use smart_default::SmartDefault;

pub use self::bindings::{Action, Bindings, Device, button_label};
pub use self::hosting::{Hosting, Variant};

/// The highest skin number. They count from 1.
pub const SKINS: u8 = 23;
/// The port for an address that names none, and at first for a hosted game.
pub const GAME_PORT: u16 = 3333;
/// The longest player's name, in the game's characters, of which a colour is one.
pub const NAME_LENGTH: usize = 31;
/// The most characters in a hosted game's name.
pub const GAME_NAME_LENGTH: usize = 63;
/// The most characters in a game's password.
pub const PASSWORD_LENGTH: usize = 15;
/// The most characters in a quick message.
pub const MESSAGE_LENGTH: usize = 80;
/// The most characters in a server's or a master's address.
pub const ADDRESS_LENGTH: usize = 255;

/// The file's contents. A key that it lacks has its default.
#[derive(Debug, Clone, SmartDefault, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    /// The player's name, in which `^1` to `^9` are colours.
    #[default("Babo".into())]
    pub name: String,
    /// Whether the game made that name up, and the player has yet to be asked.
    pub name_is_made_up: bool,
    /// The original's skins are numbered from 1 to 23. Each stands for a pattern of ours.
    #[default(10)]
    pub skin: u8,
    /// The three colours that tint the skin, each as red, green and blue.
    #[default([[255, 140, 40], [255, 236, 200], [70, 40, 30]])]
    pub colours: [[u8; 3]; 3],
    /// The primary weapon for the next spawn, by its number on the wire.
    pub primary: u8,
    /// The secondary weapon for the next spawn, by its number on the wire, which starts at 10.
    #[default(10)]
    pub secondary: u8,
    /// The volume of the effects, from 0 to 1.
    #[default(0.8)]
    pub volume: f32,
    /// The volume of the music, from 0 to 1. Music plays only outside a game.
    #[default(0.5)]
    pub music_volume: f32,
    /// Explosions jolt the view.
    #[default(true)]
    pub screen_shake: bool,
    /// The view leans north a little, so that walls show their sides.
    pub tilted_view: bool,
    /// The HUD marks babos with their players' names.
    #[default(true)]
    pub show_names: bool,
    /// Frames a second are shown during play.
    pub show_frame_rate: bool,
    /// The Game Browser's master. If it is empty, the one that the game was launched with is used.
    pub master: String,
    /// The Game Browser leaves out games with no players.
    pub hide_empty_games: bool,
    /// The Game Browser leaves out games with no free seat.
    pub hide_full_games: bool,
    /// What "Join by address" starts with.
    pub last_address: String,
    /// The chat lines on the keys 1 to 0. The last five go to the team.
    #[default(QUICK_MESSAGES.map(String::from))]
    pub quick_messages: [String; 10],
    /// What "Host a game" starts with.
    pub hosting: Hosting,
    /// The buttons for each action. Only those that differ from the usual ones are saved.
    pub bindings: Bindings,
    /// What was wrong with the file, until the player has been told.
    #[serde(skip)]
    pub notice: Option<String>,
    /// Whether the file could be neither read in full nor copied, so it must not be replaced.
    #[serde(skip)]
    pub spares_file: bool,
}

const QUICK_MESSAGES: [&str; 10] = [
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

impl Settings {
    /// Returns the name as it is sent: in the game's characters, with colour bytes for `^1` to
    /// `^9`.
    pub fn player_name(&self) -> Text {
        Text::from_markup(&self.name)
    }

    /// Returns the skin and colours as they are sent.
    pub fn look(&self) -> Look {
        Look::new(format!("skin{:02}", self.skin).as_bytes(), self.colours)
    }

    /// Takes a name from outside the menus, which may be too long, blank or in other characters.
    pub fn rename(&mut self, name: &str) {
        let mut name = crate::letters::in_game_letters(name);
        fit_to_game(&mut name, NAME_LENGTH);
        if !Text::from_markup(&name).to_string().trim().is_empty() {
            (self.name, self.name_is_made_up) = (name, false);
        }
    }

    /// Brings everything into the range that the menus keep it in.
    fn clamp(&mut self) {
        let usual = Self::default();
        fit_to_game(&mut self.name, NAME_LENGTH);
        if self.player_name().to_string().trim().is_empty() {
            self.name = usual.name;
        }
        self.skin = self.skin.clamp(1, SKINS);
        self.primary = self.primary.min(Primary::FlameThrower as u8);
        self.secondary = self.secondary.clamp(Secondary::Knives as u8, Secondary::Minibot as u8);
        for (volume, usual) in
            [(&mut self.volume, usual.volume), (&mut self.music_volume, usual.music_volume)]
        {
            *volume = if volume.is_nan() { usual } else { volume.clamp(0.0, 1.0) };
        }
        for address in [&mut self.master, &mut self.last_address] {
            *address = address.chars().take(ADDRESS_LENGTH).collect();
        }
        self.quick_messages.iter_mut().for_each(|message| fit_to_game(message, MESSAGE_LENGTH));
        self.hosting.clamp();
        self.bindings.drop_unknown();
    }
}

/// Cuts `markup` to `length`, with a question mark for each character that the game lacks.
fn fit_to_game(markup: &mut String, length: usize) {
    *markup = Text::from_markup(markup).cut(length).to_markup();
}
