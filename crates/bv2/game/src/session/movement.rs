//! Positions: taking clients' reports, policing them, and relaying the smoothed result.

use bv2_wire::{Motion, Primary, ServerMessage, Slot};
use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use super::{Dismissal, Session, Violation};
use crate::DT;
use crate::smoothing::Pose;
use crate::time::seconds;

/// Clients cap their speed at 3.25.
const TOP_REPORTED_SPEED: f32 = 3.3;
const SAMPLE_INTERVAL: u32 = seconds(3);
const STRIKES_ALLOWED: u8 = 2;
/// Knockback and bumps exceed the cap for a moment, so travel is judged only on a long average.
const TOP_AVERAGE_SPEED: f32 = 4.0;
const TRAVEL_FRAMES: u32 = seconds(5);
/// Another babo this close may be pushing.
const BUMPING_DISTANCE: f32 = 2.0;

const RAISED_CAMERA: i32 = 9;
const RAISED_CAMERA_FRAMES: u32 = seconds(2);
/// A sniper may hear of a swap as late as a ping can be, and the camera then has to sink.
const SCOPE_GRACE: u32 = seconds(11);
const CAMERA_KICK_DELAY: u32 = seconds(7);

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(super) struct SpeedWatch {
    ticks_since_sample: u32,
    strikes: u8,
    /// The undisturbed travel in the current stretch, and the client frames that it took.
    distance: f32,
    frames: u32,
    raised_camera_frames: u32,
    scope_grace_ticks: u32,
    ticks_until_camera_kick: Option<u32>,
}

impl SpeedWatch {
    /// Restarts the measurement, because something other than the player's keys may have moved
    /// them.
    pub fn forget_travel(&mut self) {
        (self.distance, self.frames) = (0.0, 0);
    }

    pub fn tick(&mut self) {
        self.ticks_since_sample = self.ticks_since_sample.saturating_add(1);
    }

    fn sample(&mut self, speed: f32, fast_clock: bool) -> Result<(), Dismissal> {
        if self.ticks_since_sample >= SAMPLE_INTERVAL {
            self.ticks_since_sample = 0;
            let excess = speed > TOP_REPORTED_SPEED || fast_clock;
            self.strikes = if excess { self.strikes.saturating_add(1) } else { 0 };
        }
        if self.strikes > STRIKES_ALLOWED { Err(Dismissal::Speeding) } else { Ok(()) }
    }

    /// Adds a step to the average speed. One step counts for at most twice the limit, so that the
    /// jump of a respawn, with reports from the life before still on their way, cannot make the
    /// average.
    fn travel(&mut self, distance: f32, frames: u32) -> Result<(), Dismissal> {
        let frames = frames.min(TRAVEL_FRAMES);
        self.distance += distance.min(2.0 * TOP_AVERAGE_SPEED * DT * frames.clamp(1, 10) as f32);
        self.frames = self.frames.saturating_add(frames);
        if self.frames < TRAVEL_FRAMES {
            return Ok(());
        }
        let average = self.distance / (self.frames as f32 * DT);
        self.forget_travel();
        if average > TOP_AVERAGE_SPEED { Err(Dismissal::Speeding) } else { Ok(()) }
    }
}

impl Session {
    pub(super) fn report_position(
        &mut self,
        slot: Slot,
        motion: Motion,
        camera_height: i32,
    ) -> Result<(), Violation> {
        if motion.net_id != self.players[slot].net_id {
            return Err(Violation::Impossible("a position with another connection's number"));
        }
        if !self.is_alive(slot) {
            let player = &mut self.players[slot];
            player.speed.strikes = 0;
            // Shots that were on their way at the death still count, and so need their times.
            player.clock.report_while_dead(motion.frame);
            return Ok(());
        }
        let position = self.within_map(motion.position.get());
        let pose = Pose { position, velocity: motion.velocity.get(), aim: motion.aim.get() };
        let jostled = (self.game.alive - slot).iter().any(|other| {
            self.players[other].body.position().distance_squared(position)
                < BUMPING_DISTANCE.powi(2)
        });

        let player = &mut self.players[slot];
        let (body, watch) = (&mut player.body, &mut player.speed);
        let step = (position - body.track.reported().position).truncate().length();
        let frames =
            body.track.report(motion.frame, pose).ok_or(Violation::NotDue("an old position"))?;
        body.camera_height = camera_height;
        player.clock.report(motion.frame, frames);
        player.record.ticks_idle = 0;

        let scoped = body.firearm.weapon == Primary::Sniper || watch.scope_grace_ticks > 0;
        let raised = camera_height >= RAISED_CAMERA && !scoped;
        watch.raised_camera_frames =
            if raised { watch.raised_camera_frames.saturating_add(frames.min(10)) } else { 0 };
        if jostled {
            watch.forget_travel();
        }
        let verdict = watch.sample(pose.velocity.length(), player.clock.is_fast());
        if let Err(reason) = verdict.and_then(|()| watch.travel(step, frames)) {
            self.dismiss(slot, reason);
        }
        Ok(())
    }

    pub(super) fn within_map(&self, point: Vec3) -> Vec3 {
        let size = Vec2::new(self.map().width() as f32, self.map().height() as f32);
        point.truncate().clamp(Vec2::ZERO, size - 0.01).extend(point.z)
    }

    pub(super) fn police_camera(&mut self, slot: Slot) {
        let player = &mut self.players[slot];
        let watch = &mut player.speed;
        watch.scope_grace_ticks = match player.body.firearm.weapon {
            Primary::Sniper => SCOPE_GRACE,
            _ => watch.scope_grace_ticks.saturating_sub(1),
        };
        if !self.vars.allow_raised_camera && watch.raised_camera_frames >= RAISED_CAMERA_FRAMES {
            watch.ticks_until_camera_kick.get_or_insert(CAMERA_KICK_DELAY);
        }
        match &mut watch.ticks_until_camera_kick {
            Some(0) => self.dismiss(slot, Dismissal::RaisedCamera),
            Some(ticks) => *ticks -= 1,
            None => {}
        }
    }

    /// Relays the players' positions. Everybody's batch goes out on the same tick, so that each
    /// message is encoded once.
    pub(super) fn relay_positions(&mut self) {
        let players = self.players.admitted();
        let interval = u32::from(self.vars.min_send_interval) + players.len() as u32 / 8;
        self.house.ticks_since_relay = self.house.ticks_since_relay.saturating_add(1);
        if self.house.ticks_since_relay < interval {
            return;
        }
        self.house.ticks_since_relay = 0;

        let to = self.players.matching(|player| interval <= 1 || !player.ping.is_frozen());
        for slot in players {
            let player = &self.players[slot];
            let (net_id, pose) = (player.net_id, player.body.track.pose());
            let turret = player.body.turret.as_ref().and_then(|turret| turret.reported_pose());
            let ticks = player.ping.round_trip.map_or(-1, |ticks| ticks as i16);
            let frame = self.house.played as i32;
            let motion = |pose: Pose| pose.motion(slot, frame, net_id);
            if self.is_alive(slot) {
                // A player's own position would overwrite their velocity.
                self.send(to - slot, ServerMessage::Moved { motion: motion(pose) });
            }
            if let Some(pose) = turret {
                self.send(to, ServerMessage::TurretMoved { motion: motion(pose) });
            }
            self.send(to, ServerMessage::PlayerPing { slot, ticks });
        }
        let (game_seconds, round_seconds) = (self.game.clock.0, self.game.round_clock.0);
        self.send(
            to,
            ServerMessage::Clock { frame: self.house.frame as i32, game_seconds, round_seconds },
        );
    }
}
