//! The choices for a hosted game.

use bv2_game::Skill;
use bv2_wire::GameType;
use serde::{Deserialize, Serialize};
use smart_default::SmartDefault;
use strum::{Display, VariantArray};

use super::{GAME_NAME_LENGTH, GAME_PORT, PASSWORD_LENGTH, fit_to_game};

/// The form of "Host a game", which is kept for the next time.
#[derive(Debug, Clone, SmartDefault, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Hosting {
    /// The game's name. If it is empty, the game is named after the player.
    pub name: String,
    /// The game type, which decides which maps are offered, and which of the two limits applies, if
    /// either.
    pub game_type: GameType,
    /// Which weapons are played with.
    pub variant: Variant,
    /// The map's name. If it is empty, the first that was drawn for the type is played.
    pub map: String,
    /// Whether other maps follow. If not, the chosen one repeats.
    #[default(true)]
    pub rotate_maps: bool,
    /// The number of bots. Each guest takes the place of one.
    #[default(5)]
    pub bots: u8,
    /// How well the bots play.
    pub skill: Skill,
    /// The length of a round, up to 999. 0 is no limit.
    #[default(10)]
    pub minutes: u16,
    /// The score that wins a round, up to 999. 0 is no limit.
    #[default(25)]
    pub score_limit: u16,
    /// The captures that win a round, up to 999. 0 is no limit.
    #[default(5)]
    pub capture_limit: u16,
    /// Whether others may join.
    pub open: bool,
    /// The number of seats, from 2 to 32. The game gets more if the host and the bots need them.
    #[default(16)]
    pub max_players: u8,
    /// The game's password, which is never saved. An empty one is none.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub password: String,
    /// Where an open game listens; see [`Hosting::can_use`].
    #[default(GAME_PORT)]
    pub port: u16,
}

/// The ways to hand out weapons, in the order of `sv_subGameType`.
#[derive(
    Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, Display, VariantArray,
)]
#[serde(rename_all = "snake_case")]
pub enum Variant {
    /// Players choose their weapons.
    #[default]
    Ordinary,
    /// One hit kills, except from a grenade, a molotov or knives.
    Instagib,
    /// Weapons are drawn by lot, which is left to each client.
    #[strum(serialize = "Random")]
    RandomWeapon,
}

impl Hosting {
    /// The highest `bots`. With the host, that makes 16 players.
    pub const MOST_BOTS: u8 = 15;

    /// Returns whether a game may listen on a port. The privileged ones are out, and so is the one
    /// for searching the local network.
    pub fn can_use(port: u16) -> bool {
        port >= 1024 && port != bv2_wire::peer::LAN_PORT
    }

    /// Clears the password. A game that had a password must not come back open to all, so it comes
    /// back closed.
    pub(super) fn forget_password(&mut self) {
        self.open &= std::mem::take(&mut self.password).is_empty();
    }

    pub(super) fn clamp(&mut self) {
        fit_to_game(&mut self.name, GAME_NAME_LENGTH);
        fit_to_game(&mut self.password, PASSWORD_LENGTH);
        self.bots = self.bots.min(Self::MOST_BOTS);
        self.max_players = self.max_players.clamp(2, 32);
        for limit in [&mut self.minutes, &mut self.score_limit, &mut self.capture_limit] {
            *limit = (*limit).min(999);
        }
        if !Self::can_use(self.port) {
            self.port = GAME_PORT;
        }
    }
}
