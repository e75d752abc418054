//! Knives, the shield, and the two turrets: the nuke bot and the minibot.

use bv2_wire::{Gun, Secondary, ServerMessage, Slot, Weapon};
use glam::Vec3;

use super::rays::Ray;
use super::{Session, Violation};
use crate::scoring::are_teammates;
use crate::smoothing::Pose;
use crate::time::seconds;
use crate::{Countdown, TICKS_PER_SECOND};

const KNIFE_REACH: f32 = 1.0;
const KNIFE_DAMAGE: f32 = 0.6;
const SHIELD_SECONDS: f32 = 2.0;
/// A turret's height above the floor, and its half-width.
const TURRET_SIZE: f32 = 0.15;
const MINIBOT_TICKS: u32 = seconds(5);
/// Each client times the minibot itself, and a report after that would bring it back.
const MINIBOT_REPORTED_TICKS: u32 = MINIBOT_TICKS - 15;
const MINIBOT_SIGHT: f32 = 6.0;
const MINIBOT_RANGE: f32 = 10.0;
const MINIBOT_SPREAD: f32 = 10.0;
const MINIBOT_RELOAD: f32 = 0.25;

#[derive(Debug, Clone, Copy)]
pub(super) struct Turret {
    is_nuke: bool,
    pub position: Vec3,
    aim: Vec3,
    age: u32,
    reload: Countdown,
}

impl Turret {
    pub fn reported_pose(&self) -> Option<Pose> {
        let pose = Pose { position: self.position, velocity: Vec3::ZERO, aim: self.aim };
        (self.is_nuke || self.age <= MINIBOT_REPORTED_TICKS).then_some(pose)
    }

    /// Returns where a turret's gun is when it aims at `target`. The gun sits a little to the right
    /// of the line to the target.
    fn gun_facing(&self, target: Vec3) -> Vec3 {
        self.position + 0.1 * (target - self.position).cross(Vec3::Z).normalize_or_zero()
    }
}

impl Session {
    pub(super) fn use_secondary(&mut self, slot: Slot) -> Result<(), Violation> {
        if !self.is_playing() || !self.is_alive(slot) || !self.vars.enable_secondary {
            return Ok(());
        }
        let now = self.moment(slot);
        let body = &mut self.players[slot].body;
        // A held key repeats the request until the echo arrives.
        if body.turret.is_some() {
            return Ok(());
        }
        if !body.secondary_cadence.allows(now) {
            return Err(Violation::TooOften("a secondary weapon"));
        }
        let secondary = self.vars.usable_secondary(body.secondary);
        let delay = match secondary {
            Secondary::Knives | Secondary::Minibot => seconds(1),
            Secondary::Shield => 76,
            // Clients fall back to 12 s whenever they are told the server type.
            Secondary::Nuke => (self.vars.nuke_reload.min(12.0) * TICKS_PER_SECOND as f32) as u32,
        };
        body.secondary_cadence.book(now, delay.max(2) - 1);

        let Pose { position, aim, .. } = body.track.pose();
        let feet = position.with_z(TURRET_SIZE);
        match secondary {
            Secondary::Knives => self.stab(slot, position),
            Secondary::Shield => body.shield = Countdown(SHIELD_SECONDS),
            Secondary::Nuke => self.place_turret(slot, true, feet, feet),
            Secondary::Minibot => {
                let ahead = (aim - position).with_z(0.0).normalize_or(Vec3::Y);
                if self.map().is_clear(position, feet + ahead) {
                    self.place_turret(slot, false, feet + ahead, feet + 2.0 * ahead);
                }
            }
        }
        self.broadcast(ServerMessage::UsedSecondary { slot });
        Ok(())
    }

    fn stab(&mut self, attacker: Slot, from: Vec3) {
        for victim in self.game.alive - attacker {
            let position = self.players[victim].body.position();
            if from.distance(position) < KNIFE_REACH && self.map().is_clear(from, position) {
                self.hurt(victim, attacker, Weapon::Knives, KNIFE_DAMAGE);
            }
        }
    }

    fn place_turret(&mut self, owner: Slot, is_nuke: bool, at: Vec3, aim: Vec3) {
        let (mut position, mut velocity, aim) = (at, Vec3::ZERO, aim.with_z(0.0));
        self.map().collide(at, &mut position, &mut velocity, TURRET_SIZE);
        self.players[owner].body.turret =
            Some(Turret { is_nuke, position, aim, age: 0, reload: Countdown::default() });
        self.broadcast(ServerMessage::TurretPlaced {
            owner,
            position: position.into(),
            aim: aim.into(),
        });
    }

    pub(super) fn run_turret(&mut self, owner: Slot) {
        let Some(mut turret) = self.players[owner].body.turret.take() else { return };
        turret.age += 1;
        if turret.is_nuke && turret.age as f32 >= self.vars.nuke_timer * TICKS_PER_SECOND as f32 {
            return self.nuke(owner, turret.position, Some(owner));
        }
        if !turret.is_nuke && turret.age > MINIBOT_TICKS {
            return;
        }
        let loaded = turret.reload.tick();
        let target = self.turret_target(owner, &turret);
        let shot = target.filter(|_| loaded && !turret.is_nuke);
        turret.aim = target.unwrap_or(turret.aim);
        if shot.is_some() {
            turret.reload = Countdown(MINIBOT_RELOAD);
        }
        // The turret is put back first: reflected damage from the shot can kill the owner, and the
        // turret with them.
        self.players[owner].body.turret = Some(turret);
        if let Some(target) = shot {
            let line = (target - turret.position).normalize_or(Vec3::Y);
            let from = turret.gun_facing(target);
            let to = turret.position + MINIBOT_RANGE * self.scatter(line, MINIBOT_SPREAD);
            self.fire_ray(owner, Gun::Minibot, 0, from, Ray { from, to });
        }
    }

    /// Returns the centre of the nearest enemy that the turret's gun can see.
    fn turret_target(&self, owner: Slot, turret: &Turret) -> Option<Vec3> {
        let distance = |point: &Vec3| point.distance(turret.position);
        (self.game.alive - owner)
            .iter()
            .filter(|&slot| !are_teammates(&self.players, self.game.game_type, owner, slot))
            .map(|slot| self.players[slot].body.position())
            .filter(|point| {
                distance(point) <= MINIBOT_SIGHT
                    && self.map().is_clear(turret.gun_facing(*point), *point)
            })
            .min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }
}
