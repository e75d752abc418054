//! Things in flight or on the floor. Each is flown from its launch message until it is deleted.

use bv2_game::flight::Flight;
use bv2_map::Map;
use bv2_wire::{ProjectileKind, Slot, Weapon};
use glam::Vec3;

use super::World;

/// Only the server deletes projectiles, so one that never does must not fill the memory.
const MOST_PROJECTILES: usize = 4096;

/// A rocket, a throw, a flame or an item on the floor.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Projectile {
    /// The server's number for it, by which it is deleted.
    pub id: i32,
    /// Who launched or dropped it. They may have left since.
    pub owner: Slot,
    /// For a dropped weapon, which one it is.
    pub weapon: Option<Weapon>,
    /// Its flight, which is worked out here and never corrected by the server.
    pub flight: Flight,
    /// The ticks since this client heard of it.
    pub age_ticks: u32,
    /// The player whom a flame has caught.
    pub carrier: Option<Slot>,
    landed: bool,
}

impl World {
    pub(super) fn launch(&mut self, id: i32, owner: Slot, weapon: Option<Weapon>, flight: Flight) {
        if self.player(owner).is_some() && self.projectiles.len() < MOST_PROJECTILES {
            let (age_ticks, carrier, landed) = Default::default();
            let projectile = Projectile { id, owner, weapon, flight, age_ticks, carrier, landed };
            self.projectiles.push(projectile);
        }
    }

    pub(super) fn stick_flame(&mut self, index: usize, carrier: Option<Slot>) {
        if let Some(flame) = self.projectiles.get_mut(index) {
            (flame.carrier, flame.landed, flame.flight.velocity) = (carrier, false, Vec3::ZERO);
        }
    }

    pub(super) fn fly_projectiles(&mut self, map: &Map) {
        let mut projectiles = std::mem::take(&mut self.projectiles);
        for projectile in &mut projectiles {
            projectile.age_ticks = projectile.age_ticks.saturating_add(1);
            match projectile.carrier.map(|slot| self.player(slot).and_then(|player| player.pose)) {
                Some(Some(pose)) => projectile.flight.position = pose.position,
                // A flame stays where its carrier died.
                Some(None) => (projectile.carrier, projectile.landed) = (None, true),
                None if projectile.landed => {}
                None if projectile.flight.kind == ProjectileKind::Flame => {
                    projectile.landed = projectile.flight.settle(map);
                }
                None => projectile.flight.step(map),
            }
        }
        self.projectiles = projectiles;
    }
}
