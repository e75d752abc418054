//! What a player can do with keyboard and mouse.

use bv2_wire::{Primary, Secondary};
use glam::Vec2;

/// The input of one tick. A button is true for as long as it is down; the client finds the presses.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Controls {
    /// The movement along the map's axes, each from -1 to 1. Keys give only -1, 0 and 1.
    pub movement: Vec2,
    /// The point on the floor under the cursor.
    pub aim: Vec2,
    /// The trigger. Pressed while dead, it asks to spawn.
    pub fire: bool,
    /// Uses the secondary whenever it is ready, for as long as it is held.
    pub secondary: bool,
    /// Throws a grenade for each press.
    pub grenade: bool,
    /// Throws a molotov for each press.
    pub molotov: bool,
    /// Each press asks for the weapon that lies within reach.
    pub pick_up: bool,
    /// Whether a menu, the console or the chat line has the keyboard, and the babo coasts.
    pub in_menu: bool,
}

impl Controls {
    /// Returns these controls with only those buttons that were up `before`.
    pub(crate) fn pressed_since(&self, before: &Self) -> Self {
        Self {
            fire: self.fire && !before.fire,
            secondary: self.secondary && !before.secondary,
            grenade: self.grenade && !before.grenade,
            molotov: self.molotov && !before.molotov,
            pick_up: self.pick_up && !before.pick_up,
            ..*self
        }
    }
}

/// The weapons to spawn with.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Loadout {
    /// The gun.
    pub primary: Primary,
    /// What [`Controls::secondary`] uses.
    pub secondary: Secondary,
}
