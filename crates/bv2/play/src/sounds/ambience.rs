//! Sounds that no message announces: bounces, flames, rockets in flight and a nuke's alarm.

use bv2_player::{Client, Projectile};
use bv2_wire::{ProjectileKind, Secondary};
use glam::Vec3;

use super::effects::Effects;
use super::recipes::Effect;
use crate::stage::View;

const GRENADES_FOLLOWED: usize = 32;
/// A change of velocity in one tick that gravity cannot account for.
const JOLT: f32 = 1.5;

#[derive(Debug, Default)]
pub struct Ambience {
    ticks: u32,
    /// The ID and the velocity of each grenade, a tick ago.
    grenades: Vec<(i32, Vec3)>,
}

impl Ambience {
    pub fn tick(&mut self, effects: &mut Effects, client: &Client, view: &View) {
        self.ticks = self.ticks.wrapping_add(1);
        let world = client.world();
        let all = |kind| world.projectiles.iter().filter(move |it| it.flight.kind == kind);

        let before = std::mem::take(&mut self.grenades);
        for &Projectile { id, flight, .. } in all(ProjectileKind::Grenade).take(GRENADES_FOLLOWED) {
            if before.iter().any(|&(it, was)| it == id && was.distance(flight.velocity) > JOLT) {
                effects.play_at(Effect::Bounce, flight.position);
            }
            self.grenades.push((id, flight.velocity));
        }

        // Overlapping puffs from the nearest one stand for all of a kind.
        for (kind, effect, every) in
            [(ProjectileKind::Flame, Effect::Fire, 8), (ProjectileKind::Rocket, Effect::Rocket, 4)]
        {
            let distance = |at: &Vec3| at.truncate().distance_squared(view.centre);
            let places = all(kind).map(|it| it.flight.position);
            if self.ticks.is_multiple_of(every)
                && let Some(nearest) = places.min_by(|a, b| distance(a).total_cmp(&distance(b)))
            {
                effects.play_at(effect, nearest);
            }
        }

        let nukers = world.players().filter(|player| player.secondary == Some(Secondary::Nuke));
        for nuke in nukers.filter_map(|player| player.turret).filter(|_| world.is_playing()) {
            let every = [12, 8, 4][(nuke.age_ticks / 30).min(2) as usize];
            if nuke.age_ticks.is_multiple_of(every) {
                effects.play_at(Effect::NukeAlarm, nuke.position);
            }
        }
    }
}
