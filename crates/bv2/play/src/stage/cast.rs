//! Remembers the last two ticks of all that moves, so that it can be drawn in between.

use bv2_game::{BABO_RADIUS, DT};
use bv2_player::{Client, Player, World};
use bv2_wire::{Look, ProjectileKind, Slot, Weapon};
use glam::{Mat4, Quat, Vec2, Vec3};

use super::effects::Effects;
use super::props::muzzles;
use super::skins::in_team_colours;

/// A longer step in one tick is a jump, and is not blended.
const LONGEST_STEP: f32 = 1.5;
/// A server can keep thousands of projectiles alive. The newest are shown.
const MOST_THINGS: usize = 256;

#[derive(Debug, Clone, Copy)]
pub struct Stance {
    pub position: Vec3,
    pub facing: Vec2,
    pub roll: Quat,
}

impl Stance {
    /// Returns the transform from right, ahead and up to the world.
    pub fn frame(&self) -> Mat4 {
        let (ahead, right) = (self.facing.extend(0.0), -self.facing.perp().extend(0.0));
        let [x, y, z] = [right, ahead, Vec3::Z].map(|axis| axis.extend(0.0));
        Mat4::from_cols(x, y, z, self.position.extend(1.0))
    }
}

/// A thing's stance at the last tick but one, and the last.
#[derive(Debug, Clone, Copy)]
pub struct Motion([Stance; 2]);

impl Motion {
    /// Records this tick's stance. `facing` may have any length, and if it has none the old one
    /// stays.
    fn after(before: Option<Self>, position: Vec3, facing: Vec2) -> Self {
        let last = before.map(|before| before.0[1]);
        let facing = facing.normalize_or(last.map_or(Vec2::Y, |last| last.facing));
        match last.filter(|last| last.position.distance(position) < LONGEST_STEP) {
            Some(last) => {
                let turn =
                    Quat::from_scaled_axis(Vec3::Z.cross(position - last.position) / BABO_RADIUS);
                Self([last, Stance { position, facing, roll: (turn * last.roll).normalize() }])
            }
            None => Self([Stance { position, facing, roll: Quat::from_rotation_x(0.9) }; 2]),
        }
    }

    pub fn at(&self, fraction: f32) -> Stance {
        let [from, to] = self.0;
        Stance {
            position: from.position.lerp(to.position, fraction),
            facing: from.facing.lerp(to.facing, fraction).normalize_or(to.facing),
            roll: from.roll.lerp(to.roll, fraction),
        }
    }
}

/// The ticks since each thing last happened to a babo.
#[derive(Debug, Clone, Copy)]
pub struct Since {
    pub spawn: f32,
    pub hit: f32,
    pub shot: f32,
    pub stab: f32,
    pub shield: f32,
    pub charge: f32,
}

/// This many ticks stand for "never".
pub const LONG_AGO: f32 = 1000.0;

impl Default for Since {
    fn default() -> Self {
        let [spawn, hit, shot, stab, shield, charge] = [LONG_AGO; 6];
        Self { spawn, hit, shot, stab, shield, charge }
    }
}

#[derive(Debug, Clone, Copy, Default)]
pub struct Actor {
    pub babo: Option<Motion>,
    pub turret: Option<Motion>,
    pub since: Since,
}

#[derive(Debug, Clone, Copy)]
pub struct Thing {
    pub id: i32,
    pub kind: ProjectileKind,
    pub weapon: Option<Weapon>,
    pub motion: Motion,
}

#[derive(Debug, Default)]
pub struct Cast {
    pub actors: [Actor; Slot::COUNT],
    pub things: Vec<Thing>,
}

/// Returns how a player looks in this game.
pub fn look_of(player: &Player, world: &World) -> Look {
    let team = player.team.flag().filter(|_| world.game_type.has_teams());
    team.map_or(player.look, |team| in_team_colours(player.look, team))
}

impl Cast {
    pub fn tick(&mut self, client: &Client, effects: &mut Effects) {
        for (slot, actor) in Slot::all().zip(&mut self.actors) {
            match client.world().player(slot) {
                Some(player) => actor.follow(player, client),
                None => *actor = Actor::default(),
            }
        }
        let (before, projectiles) = (std::mem::take(&mut self.things), &client.world().projectiles);
        for projectile in &projectiles[projectiles.len().saturating_sub(MOST_THINGS)..] {
            let (id, flight) = (projectile.id, projectile.flight);
            let last = before.iter().find(|thing| thing.id == id).map(|thing| thing.motion);
            let motion = Motion::after(last, flight.position, flight.velocity.truncate());
            self.things.push(Thing { id, kind: flight.kind, weapon: projectile.weapon, motion });
            // Trails start a tick behind, where the thing is drawn.
            let behind = motion.at(0.0).position;
            match flight.kind {
                ProjectileKind::Rocket => {
                    effects.smoke(behind - flight.velocity * DT / 2.0, 0.16, 0.85);
                    effects.smoke(behind, 0.16, 0.7);
                }
                ProjectileKind::Grenade if flight.velocity != Vec3::ZERO => {
                    effects.smoke(behind, 0.06, 0.9)
                }
                ProjectileKind::Molotov => effects.burn(behind, 0.11),
                ProjectileKind::Flame => effects.burn(behind, 0.27),
                _ => {}
            }
        }
    }

    /// Returns where a player's gun ends, and which way it points.
    pub fn muzzle(&self, player: &Player, number: u8, fraction: f32) -> Option<(Vec3, Vec3)> {
        let (stance, muzzles) =
            (self.actors[player.slot.index()].babo?.at(fraction), muzzles(player.primary));
        let muzzle = muzzles[usize::from(number) % muzzles.len()];
        Some((stance.frame().transform_point3(muzzle), stance.facing.extend(0.0)))
    }
}

impl Actor {
    fn follow(&mut self, player: &Player, client: &Client) {
        let own = client.babo().filter(|_| client.slot() == Some(player.slot));
        self.babo = player.pose.filter(|pose| pose.position.is_finite()).map(|pose| {
            let facing = own.map_or((pose.aim - pose.position).truncate(), |babo| babo.facing);
            Motion::after(self.babo, pose.position.with_z(BABO_RADIUS), facing)
        });
        self.turret = player.turret.map(|turret| {
            let facing = (turret.aim - turret.position).truncate();
            Motion::after(self.turret, turret.position.with_z(0.15), facing)
        });
        let Since { spawn, hit, shot, stab, shield, charge } = &mut self.since;
        for ticks in [spawn, hit, shot, stab, shield, charge] {
            *ticks = (*ticks + 1.0).min(LONG_AGO);
        }
    }
}
