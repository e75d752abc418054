//! The choices for a hosted game.

use bv2_game::Skill;
use bv2_wire::GameType;
use serde::{Deserialize, Serialize};

use super::{GAME_NAME_LENGTH, GAME_PORT, PASSWORD_LENGTH, fit_to_game};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Hosting {
    /// Empty is named after the player.
    pub name: String,
    pub game_type: GameType,
    pub variant: Variant,
    /// Empty is the first that was drawn for the type.
    pub map: String,
    pub rotate_maps: bool,
    /// Each guest takes the place of one.
    pub bots: u8,
    pub skill: Skill,
    /// 0 is no limit, as for the next two.
    pub minutes: u16,
    pub score_limit: u16,
    pub capture_limit: u16,
    /// Whether others may join.
    pub open: bool,
    pub max_players: u8,
    pub password: String,
    pub port: u16,
}

/// In the order of `sv_subGameType`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Variant {
    Ordinary,
    Instagib,
    RandomWeapon,
}

impl Variant {
    pub const ALL: [Self; 3] = [Self::Ordinary, Self::Instagib, Self::RandomWeapon];

    pub fn label(self) -> &'static str {
        ["Ordinary", "Instagib", "Random"][self as usize]
    }
}

impl Default for Hosting {
    fn default() -> Self {
        Self {
            name: String::new(),
            game_type: GameType::Deathmatch,
            variant: Variant::Ordinary,
            map: String::new(),
            rotate_maps: true,
            bots: 5,
            skill: Skill::Normal,
            minutes: 10,
            score_limit: 25,
            capture_limit: 5,
            open: false,
            max_players: 16,
            password: String::new(),
            port: GAME_PORT,
        }
    }
}

impl Hosting {
    pub const MOST_BOTS: u8 = 15;

    pub fn can_use(port: u16) -> bool {
        port >= 1024 && port != bv2_wire::peer::LAN_PORT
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
