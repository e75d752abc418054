//! The weapons' figures.

use bv2_wire::{Primary, Secondary};

use crate::Variables;

/// The grenades that each life starts with.
pub const GRENADES_AT_SPAWN: u8 = 2;
/// The most grenades that a babo can carry.
pub const MOST_GRENADES: u8 = 3;
/// What a life pack heals, where a full life is 1.
pub const LIFE_PACK: f32 = 0.5;
/// How near a babo must be to an item. It is measured along the floor, and through walls.
pub const PICKUP_REACH: f32 = 0.5;
/// Clients take an explosion this large for a nuke.
pub const NUKE_RADIUS: f32 = 4.0;

/// What is fixed about a primary weapon.
#[derive(Debug, Clone, Copy)]
pub struct Gun {
    /// The seconds between shots.
    pub delay: f32,
    /// The damage of a Normal server, and always the measure of knockback.
    pub base_damage: f32,
    /// The least and the most scatter, in degrees.
    pub spread: (f32, f32),
    /// The fewest server ticks between shots that the original lets through.
    pub(crate) gate_ticks: u32,
    /// The fewest client frames between an honest player's shots, less one for rounding.
    pub(crate) honest_frames: u32,
}

/// Returns the figures that no variable changes.
pub const fn gun(primary: Primary) -> Gun {
    let (delay, base_damage, spread, gate_ticks, honest_frames) = match primary {
        Primary::Smg => (0.1, 0.10, (1.0, 8.0), 2, 3),
        Primary::Shotgun => (0.85, 0.21, (3.5, 3.5), 24, 25),
        Primary::Sniper => (2.0, 0.30, (0.0, 0.0), 59, 60),
        Primary::DualMachineGun => (0.1, 0.13, (2.0, 10.0), 2, 3),
        Primary::ChainGun => (0.1, 0.19, (5.0, 15.0), 2, 3),
        Primary::Bazooka => (1.75, 0.75, (0.0, 0.0), 50, 52),
        Primary::PhotonRifle => (1.5, 0.24, (0.0, 0.0), 44, 61),
        Primary::FlameThrower => (0.1, 0.08, (6.0, 6.0), 2, 3),
    };
    Gun { delay, base_damage, spread, gate_ticks, honest_frames }
}

impl Variables {
    /// Returns whether `sv_serverType` chooses Pro rules, under which the damage variables count.
    pub fn is_pro(&self) -> bool {
        self.server_type == 1
    }

    /// Returns whether `sv_subGameType` chooses instagib.
    pub fn is_instagib(&self) -> bool {
        self.sub_game_type == 1
    }

    /// Returns whether `sv_subGameType` chooses random weapons, which clients draw themselves.
    pub fn has_random_weapons(&self) -> bool {
        self.sub_game_type == 2
    }

    /// Returns whether the weapon's `sv_enable` variable is on.
    pub fn allows_primary(&self, primary: Primary) -> bool {
        match primary {
            Primary::Smg => self.enable_smg,
            Primary::Shotgun => self.enable_shotgun,
            Primary::Sniper => self.enable_sniper,
            Primary::DualMachineGun => self.enable_dual_machine_gun,
            Primary::ChainGun => self.enable_chain_gun,
            Primary::Bazooka => self.enable_bazooka,
            Primary::PhotonRifle => self.enable_photon_rifle,
            Primary::FlameThrower => self.enable_flame_thrower,
        }
    }

    /// Returns whether the secondary's `sv_enable` variable is on. It does not look at
    /// `sv_enableSecondary`.
    pub fn allows_secondary(&self, secondary: Secondary) -> bool {
        match secondary {
            Secondary::Knives => self.enable_knives,
            Secondary::Nuke => self.enable_nuke,
            Secondary::Shield => self.enable_shield,
            Secondary::Minibot => self.enable_minibot,
        }
    }

    /// Returns what a held primary turns into. Both sides work this out, with no message.
    pub fn usable_primary(&self, held: Primary) -> Primary {
        let mut choices = std::iter::once(held).chain(Primary::ALL);
        choices.find(|&primary| self.allows_primary(primary)).unwrap_or(Primary::Smg)
    }

    /// Returns what a held secondary turns into.
    pub fn usable_secondary(&self, held: Secondary) -> Secondary {
        let mut choices = self.enable_secondary.then_some(held).into_iter().chain(Secondary::ALL);
        choices.find(|&secondary| self.allows_secondary(secondary)).unwrap_or(Secondary::Knives)
    }

    /// Returns whether firing again detonates a rocket in flight.
    pub fn has_remote_rockets(&self) -> bool {
        self.is_pro() && self.rocket_remote
    }

    /// Returns a rocket's blast radius in cells. `sv_zookaRadius` counts only with the remote
    /// trigger.
    pub fn rocket_blast_radius(&self) -> f32 {
        if self.has_remote_rockets() { self.rocket_radius } else { 3.0 }
    }

    /// Returns the damage of one ray, `distance` from where it was fired.
    pub(crate) fn ray_damage(&self, primary: Primary, distance: f32) -> f32 {
        let base = gun(primary).base_damage;
        if !self.is_pro() {
            return base;
        }
        match primary {
            Primary::Smg => self.smg_damage,
            Primary::Shotgun => self.shotgun_damage,
            Primary::Sniper => self.sniper_damage,
            Primary::DualMachineGun => self.dual_machine_gun_damage,
            Primary::ChainGun => self.chain_gun_damage,
            Primary::Bazooka => self.rocket_damage,
            Primary::PhotonRifle => base * self.photon_factor(distance),
            Primary::FlameThrower => {
                self.flame_damage * (1.0 - distance / self.flame_max_range).max(0.0)
            }
        }
    }

    fn photon_factor(&self, distance: f32) -> f32 {
        /// The damage is capped, because the second curve divides by zero at one distance.
        const MOST: f32 = 1000.0;

        let x = (distance - self.photon_horizontal_shift) * self.photon_distance_multiplier;
        let (scale, shift) = (self.photon_coefficient, self.photon_vertical_shift);
        let factor = match self.photon_type {
            0 => scale,
            1 => shift + scale * (std::f32::consts::FRAC_PI_2 - libm::atanf(x)),
            2 => shift + scale / x,
            _ => shift + scale / (1.0 + x * x),
        };
        if factor > 0.0 { factor.min(MOST) } else { 0.0 }
    }
}
