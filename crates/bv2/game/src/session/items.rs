//! What the dead leave behind, and picking it up.

use bv2_wire::{Item, ProjectileKind, ServerMessage, Slot, Weapon};
use glam::{Quat, Vec3};

use super::Session;
use super::projectiles::Throw;
use crate::arsenal::{LIFE_PACK, MOST_GRENADES, PICKUP_REACH};
use crate::flight::Flight;

const SCATTER_SPEED: f32 = 3.0;
/// Each swap makes a new item for every client to draw, so requests queue up.
const PICKUP_INTERVAL: u32 = 2;
const MOST_PICKUPS_WAITING: u8 = 8;
/// Beyond this many projectiles nothing more is dropped. It takes settings made for the purpose.
const MOST_PROJECTILES: usize = 1024;

impl Session {
    pub(super) fn drop_belongings(&mut self, owner: Slot) {
        if self.game.projectiles.len() >= MOST_PROJECTILES {
            return;
        }
        let body = &self.players[owner].body;
        let pose = body.track.pose();
        // Messages about a life pack or a grenade name weapon 0.
        let fixed = [
            (ProjectileKind::LifePack, Weapon::Smg),
            (ProjectileKind::DroppedWeapon, body.firearm.weapon.into()),
        ];
        let grenades = std::iter::repeat_n(
            (ProjectileKind::DroppedGrenade, Weapon::Smg),
            body.grenades.into(),
        );
        for (kind, weapon) in fixed.into_iter().chain(grenades) {
            let tilt = Quat::from_rotation_x(self.game.dice.between(-45.0, 45.0).to_radians());
            let heading = Quat::from_rotation_z(self.game.dice.between(0.0, std::f32::consts::TAU));
            let velocity =
                (heading * (tilt * Vec3::Z) * SCATTER_SPEED + pose.velocity / 4.0).into();
            self.create(Throw { owner, kind, weapon, position: pose.position.into(), velocity }, 0);
        }
    }

    fn reaches(&self, slot: Slot, item: Vec3) -> bool {
        (self.players[slot].body.position() - item).truncate().length_squared()
            <= PICKUP_REACH * PICKUP_REACH
    }

    /// Gives a life pack or a grenade to whoever is on it, even if they have no use for it.
    pub(super) fn collect(&mut self, flight: Flight) -> bool {
        let Some(slot) = self.game.alive.iter().find(|&slot| self.reaches(slot, flight.position))
        else {
            return false;
        };
        let body = &mut self.players[slot].body;
        let item = if flight.kind == ProjectileKind::LifePack {
            body.life = (body.life + LIFE_PACK).min(1.0);
            Item::LifePack
        } else {
            body.grenades = (body.grenades + 1).min(MOST_GRENADES);
            Item::Grenade
        };
        self.broadcast(ServerMessage::PickedUp { slot, item });
        true
    }

    pub(super) fn request_pickup(&mut self, slot: Slot) {
        if self.is_playing() {
            let waiting = &mut self.players[slot].body.pickups_waiting;
            *waiting = (*waiting + 1).min(MOST_PICKUPS_WAITING);
            self.serve_pickup(slot);
        }
    }

    /// Swaps the held weapon for the oldest in reach.
    pub(super) fn serve_pickup(&mut self, slot: Slot) {
        let alive = self.is_alive(slot);
        let body = &mut self.players[slot].body;
        if !alive || body.pickups_waiting == 0 || body.ticks_since_pickup < PICKUP_INTERVAL {
            return;
        }
        (body.pickups_waiting, body.ticks_since_pickup) = (body.pickups_waiting - 1, 0);
        let (pose, held) = (body.track.pose(), body.firearm.weapon.into());

        let kind = ProjectileKind::DroppedWeapon;
        let found = self.game.projectiles.iter().enumerate().find_map(|(index, item)| {
            let near = item.is_live(kind) && self.reaches(slot, item.flight.position);
            Some((index, item.weapon.primary().filter(|_| near)?))
        });
        let Some((index, weapon)) = found else { return };
        self.game.projectiles[index].finished = true;
        let (position, velocity) = (pose.position.into(), pose.velocity.into());
        self.create(Throw { owner: slot, kind, weapon: held, position, velocity }, 0);
        self.swap_firearm(slot, weapon);
        self.broadcast(ServerMessage::PickedUp { slot, item: Item::Weapon(weapon) });
    }
}
