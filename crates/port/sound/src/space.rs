//! What distance, direction and motion do to a sound.

use glam::Vec3;

use crate::playback::{Playback, constant_power};

const SPEED_OF_SOUND_METRES: f32 = 340.0;

/// Where sounds are heard from. The axes are left-handed: at first +X is right, +Y up and +Z
/// forward.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Listener {
    /// The position, in the game's units, like a sound's.
    pub position: Vec3,
    /// The velocity, in units a second. It only shifts the pitch, and does not move the listener.
    pub velocity: Vec3,
    /// Where the listener looks. Its length does not matter.
    pub forward: Vec3,
    /// Where the top of the head points. With `forward`, it decides which side is right.
    pub top: Vec3,
}

impl Listener {
    /// A listener at rest, looking along +Z with +Y up.
    pub const AT_ORIGIN: Self =
        Self { position: Vec3::ZERO, velocity: Vec3::ZERO, forward: Vec3::Z, top: Vec3::Y };
}

/// The listener, and the rules that all placed sounds share. Each factor is 1 at first.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Space {
    /// The listener. A change is heard from the next mix.
    pub listener: Listener,
    /// How fast sounds fade with distance. At 1, doubling the distance halves the level. At 0,
    /// distance does not matter.
    pub rolloff: f32,
    /// Scales the Doppler shift.
    pub doppler: f32,
    /// The scale of the world. It matters only to the Doppler shift, since it cancels out of the
    /// rolloff.
    pub units_per_metre: f32,
}

impl Default for Space {
    fn default() -> Self {
        Self { listener: Listener::AT_ORIGIN, rolloff: 1.0, doppler: 1.0, units_per_metre: 1.0 }
    }
}

#[derive(Debug)]
pub(crate) struct Heard {
    pub gains: [f32; 2],
    pub pitch: f32,
}

impl Space {
    pub(crate) fn hear(&self, sound: &Playback) -> Heard {
        let Some(position) = sound.position.filter(|_| !sound.flat) else {
            return Heard { gains: sound.pan.gains(), pitch: 1.0 };
        };
        let offset = position - self.listener.position;
        if !offset.is_finite() {
            return Heard { gains: [0.0; 2], pitch: 1.0 };
        }
        let direction = offset.normalize_or_zero();
        let right = self.listener.top.cross(self.listener.forward).normalize_or_zero();
        let level = self.level(sound, offset.length());
        Heard {
            gains: constant_power(direction.dot(right)).map(|gain| gain * level),
            pitch: self.pitch(sound, direction),
        }
    }

    fn level(&self, sound: &Playback, distance: f32) -> f32 {
        let beyond =
            (distance.min(sound.max_distance) - sound.min_distance) * self.rolloff.max(0.0);
        let level =
            if beyond > 0.0 { sound.min_distance / (sound.min_distance + beyond) } else { 1.0 };
        if (0.0..=1.0).contains(&level) { level } else { 0.0 }
    }

    fn pitch(&self, sound: &Playback, direction: Vec3) -> f32 {
        let mach = |velocity: Vec3| {
            let mach = velocity.dot(direction) * self.doppler
                / (SPEED_OF_SOUND_METRES * self.units_per_metre);
            // The formula has a pole at the speed of sound.
            if mach.is_nan() { 0.0 } else { mach.clamp(-0.9, 0.9) }
        };
        (1.0 + mach(self.listener.velocity)) / (1.0 + mach(sound.velocity))
    }
}
