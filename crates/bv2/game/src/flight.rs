//! How projectiles fly. Each client flies them too, from one launch message, and is never corrected.

use bv2_map::Map;
use bv2_wire::{Hundredths, ProjectileKind, Velocity};
use glam::Vec3;

use crate::DT;

const GRAVITY: f32 = 9.8;
const ROCKET_TOP_SPEED: f32 = 10.0;

/// A projectile's motion, without its owner or its effect.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Flight {
    /// The kind, which decides whether it speeds up, falls or bounces.
    pub kind: ProjectileKind,
    /// The position, in cells.
    pub position: Vec3,
    /// The velocity, in cells per second.
    pub velocity: Vec3,
}

/// Returns a kind's strength and lift. The launch velocity is the one in the message, times a
/// strength, plus a lift.
fn throw(kind: ProjectileKind) -> (f32, Vec3) {
    match kind {
        ProjectileKind::Rocket => (2.5, Vec3::ZERO),
        ProjectileKind::Grenade => (5.0, 5.0 * Vec3::Z),
        ProjectileKind::Molotov => (6.0, 2.0 * Vec3::Z),
        _ => (1.0, Vec3::ZERO),
    }
}

impl Flight {
    /// Starts from the message's truncated figures, so that all sides agree.
    pub fn launch(kind: ProjectileKind, position: Hundredths, sent: Velocity) -> Self {
        let (strength, lift) = throw(kind);
        Self { kind, position: position.get(), velocity: sent.get() * strength + lift }
    }

    /// Returns the velocity to send so that a latecomer's launch continues this flight.
    pub fn sent_velocity(&self) -> Velocity {
        let (strength, lift) = throw(self.kind);
        ((self.velocity - lift) / strength).into()
    }

    /// Moves for one tick. Rockets, molotovs and flames go through walls: what happens when they
    /// meet one is the caller's business.
    pub fn step(&mut self, map: &Map) {
        let speed = self.velocity.length();
        let rests = |flight: &Self| speed <= 0.5 && flight.position.z <= 0.2;
        match self.kind {
            ProjectileKind::Rocket => {
                self.velocity = self.velocity.clamp_length_max(ROCKET_TOP_SPEED);
                self.position += self.velocity * DT;
                self.velocity *= 1.1;
            }
            ProjectileKind::Molotov | ProjectileKind::Flame => self.fall(),
            _ if rests(self) => {}
            _ => self.bounce(map),
        }
        if rests(self) {
            self.velocity = Vec3::ZERO;
        }
    }

    /// Moves a flame for one tick, and returns whether it has come to rest on a surface.
    pub fn settle(&mut self, map: &Map) -> bool {
        let before = self.position;
        self.step(map);
        let Some(hit) = map.cast(before, self.position) else { return false };
        (self.position, self.velocity) = (hit.point + 0.1 * hit.normal, Vec3::ZERO);
        true
    }

    fn fall(&mut self) {
        self.position += self.velocity * DT;
        self.velocity.z -= GRAVITY * DT;
    }

    fn bounce(&mut self, map: &Map) {
        let before = self.position;
        self.fall();
        if let Some(hit) = map.cast(before, self.position) {
            self.position = hit.point + 0.01 * hit.normal;
            // Inside a wall there is no normal to bounce off.
            let stuck = hit.normal == Vec3::ZERO;
            self.velocity =
                if stuck { Vec3::ZERO } else { 0.65 * self.velocity.reflect(hit.normal) };
        }
    }
}
