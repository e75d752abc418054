//! Where a ray from a gun or a minibot ends, and whom it strikes.

use bv2_wire::{Gun, Primary, ServerMessage, Slot, SlotSet, Weapon};
use glam::Vec3;

use super::Session;
use crate::BABO_RADIUS;
use crate::scoring::are_teammates;

const REMEMBERED_TRACERS: usize = 32;
const BEAM_TICKS: u32 = 30;
const BEAM_RADIUS: f32 = 0.35;
const FLAME_RADIUS: f32 = 0.5;

/// The trace of a photon shot, which goes on hurting.
#[derive(Debug, Clone, Copy)]
pub(super) struct Beam {
    ray: Ray,
    origin: Vec3,
    age: u32,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Ray {
    pub from: Vec3,
    pub to: Vec3,
}

impl Ray {
    /// Returns the point of the ray nearest to `centre`, if it is within `radius`.
    fn passes(&self, centre: Vec3, radius: f32) -> Option<Vec3> {
        let span = self.to - self.from;
        let share = (centre - self.from).dot(span) / span.length_squared();
        let nearest = self.from + span * share.clamp(0.0, 1.0);
        // A ray of no length gives NaN, and so misses.
        (nearest.distance_squared(centre) <= radius * radius).then_some(nearest)
    }
}

impl Session {
    /// Follows one ray to its end, deals its damage, and then shows it.
    pub(super) fn fire_ray(
        &mut self,
        shooter: Slot,
        gun: Gun,
        muzzle: u8,
        origin: Vec3,
        mut ray: Ray,
    ) {
        let direction = (ray.to - ray.from).normalize_or_zero();
        let wall = self.map().cast(ray.from, ray.to);
        ray.to = wall.map_or(ray.to, |hit| hit.point);

        let (victim, struck) = match gun {
            Gun::Held(Primary::PhotonRifle) => {
                self.players[shooter].body.beam = Some(Beam { ray, origin, age: 0 });
                (None, self.pierced(shooter, ray, BABO_RADIUS))
            }
            Gun::Held(Primary::FlameThrower) => (None, self.pierced(shooter, ray, FLAME_RADIUS)),
            _ => {
                let victim = self.stop_at_nearest(shooter, &mut ray);
                (victim, victim.into_iter().collect())
            }
        };
        match gun {
            Gun::Held(weapon) => self.strike(struck, shooter, weapon, origin, 1.0),
            Gun::Minibot => {
                struck.iter().for_each(|slot| self.hurt(slot, shooter, Weapon::Minibot, 0.05));
            }
        }
        if let Some(victim) = victim {
            self.players[victim].speed.forget_travel();
        }
        let normal =
            if struck.is_empty() { wall.map_or(Vec3::ZERO, |hit| hit.normal) } else { direction };
        self.game.tracers.truncate(REMEMBERED_TRACERS - 1);
        self.game.tracers.push_front((self.game.ticks_played, ray));
        let (from, to, normal) = (ray.from.into(), ray.to.into(), normal.into());
        self.broadcast(ServerMessage::Shot { shooter, victim, muzzle, gun, from, to, normal });
    }

    fn stop_at_nearest(&self, shooter: Slot, ray: &mut Ray) -> Option<Slot> {
        let mut victim = None;
        for slot in self.game.alive - shooter {
            if let Some(impact) = ray.passes(self.players[slot].body.position(), BABO_RADIUS) {
                (ray.to, victim) = (impact, Some(slot));
            }
        }
        victim
    }

    fn pierced(&self, shooter: Slot, ray: Ray, radius: f32) -> SlotSet {
        let spares_teammates = !self.vars.friendly_fire && !self.vars.reflected_damage;
        (self.game.alive - shooter).filter(|slot| {
            ray.passes(self.players[slot].body.position(), radius).is_some()
                && !(spares_teammates
                    && are_teammates(&self.players, self.game.game_type, shooter, slot))
        })
    }

    fn strike(
        &mut self,
        victims: SlotSet,
        shooter: Slot,
        weapon: Primary,
        origin: Vec3,
        share: f32,
    ) {
        for victim in victims {
            let distance = origin.distance(self.players[victim].body.position());
            self.hurt(
                victim,
                shooter,
                weapon.into(),
                share * self.vars.ray_damage(weapon, distance),
            );
        }
    }

    /// Advances a player's photon beam. A photon beam strikes at half strength on every third tick.
    pub(super) fn run_beam(&mut self, shooter: Slot) {
        let place = &mut self.players[shooter].body.beam;
        let Some(beam @ Beam { ray, origin, age }) = *place else { return };
        *place = (age + 1 < BEAM_TICKS).then_some(Beam { age: age + 1, ..beam });
        if age % 3 == 2 {
            self.strike(
                self.pierced(shooter, ray, BEAM_RADIUS),
                shooter,
                Primary::PhotonRifle,
                origin,
                0.5,
            );
        }
    }
}
