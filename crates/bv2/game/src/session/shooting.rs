//! Guns that hit at once: which shots count, and where their rays are aimed.

use bv2_wire::{Gun, Primary, Slot};
use glam::{Quat, Vec3};

use super::cadence::Cadence;
use super::player::Player;
use super::rays::Ray;
use super::{Session, Violation};
use crate::DT;
use crate::arsenal::gun;
use crate::time::seconds;

const RANGE: f32 = 128.0;
/// Shots that were on their way when the shooter died still count for this many ticks.
const DYING_TICKS: u32 = 6;
/// This is as long as TCP may hold back an honest shot from a weapon that has since been swapped.
const SWAP_GRACE: u32 = seconds(11);
const DRAW_FRAMES: u32 = seconds(1) - 1;
const PELLET_ANGLES: [f32; 5] = [-10.0, -5.0, 0.0, 5.0, 10.0];
/// The share of `sv_shottyRange` that each pellet reaches on a Normal server.
const PELLET_REACH: [f32; 5] = [0.333, 0.667, 1.0, 0.667, 0.333];
/// From this camera height a sniper rifle fires a third ray.
const SCOPED_HEIGHT: i32 = 10;
/// A longer pause ends a flame thrower's burst.
const BURST_GAP_TICKS: u32 = 4;

/// A primary weapon in somebody's hands.
#[derive(Debug, Clone, Default)]
pub(super) struct Firearm {
    pub weapon: Primary,
    spread: f32,
    cadence: Cadence,
    /// Set if it replaced a weapon of the same kind, so that no message tells where the old one's
    /// shots end. One shot may follow another by the time that it takes to draw.
    redraw: Option<Cadence>,
    /// Whether it replaced a disabled weapon. No message says when, so clients may disagree for a
    /// while.
    substituted: bool,
}

impl Firearm {
    pub fn new(weapon: Primary) -> Self {
        Self { weapon, spread: gun(weapon).spread.0, ..Self::default() }
    }
}

impl Session {
    pub(super) fn shoot(
        &mut self,
        slot: Slot,
        named: Primary,
        muzzle: u8,
        origin: Vec3,
        direction: Vec3,
    ) -> Result<(), Violation> {
        if !self.can_act(slot) {
            return Ok(());
        }
        let aim = direction
            .with_z(0.0)
            .try_normalize()
            .ok_or(Violation::Impossible("a shot in no direction"))?;
        let weapon = self.firearm(slot, named).weapon;
        if weapon == Primary::Bazooka {
            return Err(Violation::Impossible("a bullet from a bazooka"));
        }
        let body = &mut self.players[slot].body;
        let in_burst = body.ticks_since_shot <= BURST_GAP_TICKS;
        body.burst_seconds = if in_burst { body.burst_seconds + gun(weapon).delay } else { 0.0 };
        if !self.pull_trigger(slot, named) {
            return Err(Violation::TooOften("a shot"));
        }

        let spread = self.widen_spread(slot, named);
        let origin = self.plausible_origin(slot, origin);
        let muzzle = self.safe_muzzle(slot, muzzle);
        let body = &self.players[slot].body;
        let (burst, scoped) = (body.burst_seconds, body.camera_height >= SCOPED_HEIGHT);
        let from = self
            .map()
            .cast(body.position(), origin)
            .map_or(origin, |hit| hit.point + 0.01 * hit.normal);

        let burst_limit = self.vars.flame_burst_time;
        if weapon == Primary::FlameThrower
            && self.vars.exploding_flame_thrower
            && burst_limit > 0.0
            && burst > burst_limit
        {
            self.nuke(slot, self.players[slot].body.position(), None);
        }
        let rays = match weapon {
            Primary::Shotgun => PELLET_ANGLES.len(),
            Primary::Sniper => 2 + usize::from(scoped),
            _ => 1,
        };
        self.land_shot(slot, |session| {
            for index in 0..rays {
                let reach = match weapon {
                    Primary::Shotgun => session.pellet(index, aim, spread),
                    Primary::FlameThrower => {
                        session.flame_reach(burst) * session.scatter(aim, spread)
                    }
                    _ => RANGE * session.scatter(aim, spread),
                };
                session.fire_ray(
                    slot,
                    Gun::Held(weapon),
                    muzzle,
                    origin,
                    Ray { from, to: origin + reach },
                );
            }
        });
        Ok(())
    }

    /// Returns whether the player's shots and throws count just now.
    pub(super) fn can_act(&self, slot: Slot) -> bool {
        let body = &self.players[slot].body;
        self.is_playing()
            && (self.is_alive(slot) || (body.fell_fighting && body.ticks_dead < DYING_TICKS))
    }

    /// Returns what fires when a message names a weapon: the one held, unless it was only just
    /// swapped.
    pub(super) fn firearm(&mut self, slot: Slot, named: Primary) -> &mut Firearm {
        let body = &mut self.players[slot].body;
        if named == body.firearm.weapon {
            body.previous_firearm = None;
        }
        match &mut body.previous_firearm {
            Some((previous, _)) if previous.weapon == named => previous,
            _ => &mut body.firearm,
        }
    }

    /// Lets a shot through if it is on time by either the server's clock or the client's.
    pub(super) fn pull_trigger(&mut self, slot: Slot, named: Primary) -> bool {
        // A remote trigger that comes after its rocket has burst must not pass for a launch.
        let now = match named {
            Primary::Bazooka => self.sharp_moment(slot),
            _ => self.moment(slot),
        };
        let rested = self.players[slot].body.ticks_since_shot;
        let firearm = self.firearm(slot, named);
        let figures = gun(firearm.weapon);
        let mut on_time = rested >= figures.gate_ticks || firearm.cadence.allows(now);
        if !on_time && firearm.redraw.take_if(|redraw| redraw.allows(now)).is_some() {
            (on_time, firearm.cadence) = (true, Cadence::default());
        }
        if on_time {
            firearm.redraw = firearm.redraw.map(|_| Cadence::after(now, DRAW_FRAMES));
            firearm.cadence.book(now, figures.honest_frames);
            let Player { body, record, .. } = &mut self.players[slot];
            body.ticks_since_shot = 0;
            record.shots.fired += 1;
        }
        on_time
    }

    /// Hands the player another primary. An honest client then waits a second before it fires.
    pub(super) fn swap_firearm(&mut self, slot: Slot, weapon: Primary) {
        let mut firearm = Firearm::new(weapon);
        firearm.cadence = Cadence::after(self.moment(slot), DRAW_FRAMES);
        let body = &mut self.players[slot].body;
        if weapon == body.firearm.weapon {
            firearm.redraw = Some(std::mem::replace(&mut firearm.cadence, body.firearm.cadence));
        }
        body.previous_firearm = Some((std::mem::replace(&mut body.firearm, firearm), SWAP_GRACE));
    }

    pub(super) fn replace_disabled_weapons(&mut self, slot: Slot) {
        let body = &mut self.players[slot].body;
        body.secondary = self.vars.usable_secondary(body.secondary);
        let usable = self.vars.usable_primary(body.firearm.weapon);
        if usable != body.firearm.weapon {
            self.swap_firearm(slot, usable);
            let body = &mut self.players[slot].body;
            (body.firearm.substituted, body.previous_firearm) = (true, None);
        }
    }

    /// Returns a muzzle number that is safe to pass on. Other clients index an array by the muzzle
    /// of the weapon that they believe is held.
    pub(super) fn safe_muzzle(&self, slot: Slot, muzzle: u8) -> u8 {
        let firearm = &self.players[slot].body.firearm;
        let certain =
            self.is_alive(slot) && !firearm.substituted && self.vars.allows_primary(firearm.weapon);
        if certain { muzzle % firearm.weapon.muzzles() } else { 0 }
    }

    /// Pulls a claimed muzzle position to within what the longest gun and a late report explain.
    pub(super) fn plausible_origin(&self, slot: Slot, claimed: Vec3) -> Vec3 {
        let reported = self.players[slot].body.track.reported().position.truncate();
        let reach = 2.2 + 0.25 * self.moment(slot).slack as f32;
        let offset = claimed.truncate() - reported;
        let pulled = if offset.length() > reach {
            reported + offset.clamp_length_max(reach)
        } else {
            claimed.truncate()
        };
        pulled.extend(claimed.z.clamp(0.15, 0.45))
    }

    pub(super) fn run_body_timers(&mut self, slot: Slot) {
        let alive = self.is_alive(slot);
        let player = &mut self.players[slot];
        player.record.ticks_alive += u32::from(alive);
        player.speed.tick();
        let body = &mut player.body;
        for ticks in [
            &mut body.ticks_dead,
            &mut body.ticks_since_shot,
            &mut body.ticks_since_pickup,
            &mut body.ticks_since_rescue,
        ] {
            *ticks = ticks.saturating_add(1);
        }
        body.immunity.tick();
        body.shield.tick();
        body.firearm.spread =
            (body.firearm.spread - 10.0 * DT).max(gun(body.firearm.weapon).spread.0);
        body.previous_firearm.take_if(|(_, ticks_left)| {
            *ticks_left -= 1;
            *ticks_left == 0
        });
    }

    /// Widens the spread, and returns it. Each shot widens the spread before it leaves. A Pro chain
    /// gun is tighter when nearly still.
    fn widen_spread(&mut self, slot: Slot, named: Primary) -> f32 {
        let braced =
            self.vars.is_pro() && self.players[slot].body.track.pose().velocity.length() < 1.15;
        let firearm = self.firearm(slot, named);
        firearm.spread = (firearm.spread + 3.0).min(gun(firearm.weapon).spread.1);
        if braced && firearm.weapon == Primary::ChainGun {
            firearm.spread / 2.7
        } else {
            firearm.spread
        }
    }

    /// Returns a direction within a flattened cone that is densest in the middle.
    pub(super) fn scatter(&mut self, direction: Vec3, degrees: f32) -> Vec3 {
        let turn = Quat::from_rotation_z(self.game.dice.between(-degrees, degrees).to_radians());
        let roll =
            Quat::from_axis_angle(direction, self.game.dice.between(0.0, std::f32::consts::TAU));
        let scattered = if degrees == 0.0 { direction } else { roll * (turn * direction) };
        scattered.with_z(scattered.z / 2.0)
    }

    fn pellet(&mut self, index: usize, aim: Vec3, spread: f32) -> Vec3 {
        let fanned = Quat::from_rotation_z(PELLET_ANGLES[index].to_radians()) * aim;
        let direction = self.scatter(fanned, spread).normalize();
        let length = if self.vars.is_pro() {
            self.vars.shotgun_drop_radius / direction.cross(aim).length()
        } else if PELLET_REACH[index] < 1.0 {
            self.vars.shotgun_range * (PELLET_REACH[index] + self.game.dice.between(-0.01, 0.01))
        } else {
            self.vars.shotgun_range
        };
        direction * length.min(RANGE)
    }

    fn flame_reach(&self, burst_seconds: f32) -> f32 {
        let vars = &self.vars;
        let spent =
            if vars.flame_burst_time > 0.0 { burst_seconds / vars.flame_burst_time } else { 0.0 };
        (vars.flame_max_range * (1.0 - spent)).max(vars.flame_min_range)
    }
}
