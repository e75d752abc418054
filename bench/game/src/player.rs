//! What a scripted player answers, and what it does on each frame.

use std::time::Duration;

use bv2_wire::{
    ClientMessage, Look, Motion, NetId, Primary, Secondary, ServerMessage, Slot, TeamChoice,
};
use glam::{Vec2, Vec3};

const SECOND: u32 = 30;
/// The time from one of the game's frames to the next.
pub const FRAME: Duration = Duration::from_nanos(1_000_000_000 / SECOND as u64);
const FRAMES_PER_REPORT: u32 = 2;
const FRAMES_PER_SHOT: u32 = 6;
/// In cells. The circle stays inside the spawn point's own cell, so the player needs no map.
const RADIUS: f32 = 0.2;

/// One player's script. It owns no socket and no clock.
#[derive(Debug)]
pub struct Player {
    /// Its place in the session, which picks its team and its turn to fire.
    seat: u32,
    identity: Option<(Slot, NetId)>,
    life: Life,
    has_spawned: bool,
    frame: u32,
    /// What it has to say. The caller sends and clears it.
    pub outbox: Vec<ClientMessage>,
}

#[derive(Debug, Clone, Copy)]
enum Life {
    Watching,
    Dead { until: u32 },
    Alive { centre: Vec2 },
}

impl Player {
    /// One who has just connected.
    pub fn new(seat: u32) -> Self {
        let (identity, has_spawned, frame, outbox) = Default::default();
        Self { seat, identity, life: Life::Watching, has_spawned, frame, outbox }
    }

    /// One who plays without hearing from a server.
    pub(crate) fn alive(seat: u32) -> Self {
        let identity = Slot::new(0).map(|slot| (slot, 1));
        let life = Life::Alive { centre: Vec2::ONE };
        Self { identity, life, has_spawned: true, ..Self::new(seat) }
    }

    /// Known once the server has admitted it.
    pub fn slot(&self) -> Option<Slot> {
        self.identity.map(|(slot, _)| slot)
    }

    /// Whether it has ever been alive.
    pub fn has_spawned(&self) -> bool {
        self.has_spawned
    }

    /// Takes in a message from the server.
    pub fn hear(&mut self, message: &ServerMessage) {
        if let ServerMessage::NewPlayer { slot, net_id } = *message {
            self.identity.get_or_insert((slot, net_id));
        }
        let Some(slot) = self.slot() else { return };
        match *message {
            ServerMessage::Ping { .. } => self.outbox.push(ClientMessage::Pong { slot }),
            ServerMessage::HashSeed { words } => {
                self.outbox.push(ClientMessage::HashReply { words });
            }
            ServerMessage::Version { .. } => {
                let name = format!("Player {}", self.seat).as_str().into();
                self.outbox.push(ClientMessage::Introduce { slot, name, mac: "".into() });
                self.outbox.push(ClientMessage::Ready { slot, password: "".into() });
            }
            ServerMessage::ServerInfo { .. } => {
                let team = [TeamChoice::Blue, TeamChoice::Red][self.seat as usize % 2];
                self.outbox.push(ClientMessage::ChooseTeam { slot, team: Some(team) });
            }
            ServerMessage::TeamChanged { slot: who, .. } if who == slot => self.die_for(0),
            ServerMessage::Round { new_map: true, .. } if self.has_spawned => self.die_for(0),
            ServerMessage::Spawned { slot: who, position, .. } if who == slot => {
                self.life = Life::Alive { centre: position.get().truncate() };
                self.has_spawned = true;
            }
            ServerMessage::Hit { victim, life_left, .. }
                if victim == slot && life_left <= f32::EPSILON =>
            {
                self.die_for(5 * SECOND);
            }
            _ => {}
        }
    }

    /// Plays one frame. All players count frames alike, so that seats take turns to fire: shots that
    /// fell on the same ticks would save the server writes.
    pub fn play(&mut self, frame: u32) {
        self.frame = frame;
        let Some((slot, net_id)) = self.identity else { return };
        match self.life {
            Life::Dead { until } if frame >= until => {
                let (primary, secondary) = (Some(Primary::Smg), Some(Secondary::Knives));
                let look = Look::default();
                self.outbox.push(ClientMessage::Spawn { slot, primary, secondary, look });
                self.die_for(SECOND);
            }
            Life::Alive { centre } => self.circle(slot, net_id, centre),
            Life::Watching | Life::Dead { .. } => {}
        }
    }

    /// At one cell a second.
    fn circle(&mut self, slot: Slot, net_id: NetId, centre: Vec2) {
        let turn = self.frame + self.seat;
        let seconds = turn as f32 / SECOND as f32;
        let outwards = Vec2::from_angle(seconds / RADIUS);
        let position = (centre + RADIUS * outwards).extend(0.25);
        let facing = Vec2::from_angle(seconds + self.seat as f32).extend(0.0);
        if turn.is_multiple_of(FRAMES_PER_REPORT) {
            let motion = Motion {
                slot,
                frame: self.frame as i32,
                position: position.into(),
                velocity: outwards.perp().extend(0.0).into(),
                aim: ((position + 3.0 * facing) * Vec3::new(1.0, 1.0, 0.0)).into(),
                net_id,
            };
            self.outbox.push(ClientMessage::Move { motion, camera_height: 7 });
        }
        if turn.is_multiple_of(FRAMES_PER_SHOT) {
            let (weapon, origin, direction) = (Primary::Smg, position.into(), facing.into());
            self.outbox.push(ClientMessage::Shoot { slot, weapon, muzzle: 0, origin, direction });
        }
    }

    fn die_for(&mut self, frames: u32) {
        self.life = Life::Dead { until: self.frame + frames };
    }
}
