//! The traces of shots.

use std::collections::VecDeque;

use bv2_wire::{Gun, Primary};
use glam::{Vec3, Vec4};

use super::mesh::{glow, paint, ramp, rgb};
use super::particles::seconds_old;
use super::sprites::{Shape, Sprites};

const MOST_TRACERS: usize = 256;
/// The speed of a streak, in cells a second. The hit is instant, but a streak that travels shows
/// who fired.
const SPEED: f32 = 55.0;

#[derive(Debug)]
struct Tracer {
    gun: Gun,
    ends: [Vec3; 2],
    age_ticks: f32,
}

#[derive(Debug, Default)]
pub struct Tracers(VecDeque<Tracer>);

pub fn colour_of(gun: Gun) -> Vec3 {
    rgb(match gun {
        Gun::Held(Primary::Smg) => 0xffd24f,
        Gun::Held(Primary::Shotgun | Primary::DualMachineGun) => 0xffa33d,
        Gun::Held(Primary::ChainGun | Primary::Bazooka | Primary::FlameThrower) => 0xff7a2b,
        Gun::Held(Primary::Sniper) => 0xd9ecff,
        Gun::Held(Primary::PhotonRifle) => 0x3db8ff,
        Gun::Minibot => 0x5cffb8,
    })
}

impl Tracers {
    pub fn add(&mut self, gun: Gun, ends: [Vec3; 2]) {
        if self.0.len() == MOST_TRACERS {
            self.0.pop_front();
        }
        self.0.push_back(Tracer { gun, ends, age_ticks: 0.0 });
    }

    pub fn tick(&mut self) {
        self.0.retain_mut(|tracer| {
            tracer.age_ticks += 1.0;
            seconds_old(tracer.age_ticks, 0.0) < tracer.seconds()
        });
    }

    pub fn draw(&self, sprites: &mut Sprites<'_>, fraction: f32) {
        self.0.iter().for_each(|tracer| tracer.draw(sprites, fraction));
    }
}

impl Tracer {
    fn seconds(&self) -> f32 {
        match self.gun {
            // It hurts for a second.
            Gun::Held(Primary::PhotonRifle) => 1.1,
            Gun::Held(Primary::Sniper) => 0.8,
            _ => 0.3,
        }
    }

    fn draw(&self, sprites: &mut Sprites<'_>, fraction: f32) {
        let ([from, to], colour) = (self.ends, colour_of(self.gun));
        let seconds = seconds_old(self.age_ticks, fraction);
        let (left, length) = ((1.0 - seconds / self.seconds()).max(0.0), from.distance(to));
        let along = |distance: f32| from.move_towards(to, distance.max(0.0));
        match self.gun {
            Gun::Held(Primary::PhotonRifle) => {
                let power = ramp(0.0, 0.3, left) * (0.85 + 0.15 * libm::sinf(seconds * 50.0));
                sprites.beam(self.ends, 0.2 + 0.2 * left, [paint(colour, 0.8 * power); 2]);
                sprites.beam(self.ends, 0.04 + 0.08 * left, [glow(Vec3::ONE, power); 2]);
                for step in 0..length.min(40.0) as u8 {
                    let at = along(f32::from(step) + (seconds * 5.0).fract());
                    sprites.billboard(
                        Shape::Ring,
                        at,
                        0.26 - 0.14 * left,
                        glow(colour, 0.5 * power),
                    );
                    sprites.light(along(f32::from(step) + 0.5), 1.3, colour, 0.5 * power);
                }
            }
            Gun::Held(Primary::Sniper) => {
                sprites.beam(self.ends, 0.16 - 0.1 * left, [paint(colour * 0.8, 0.35 * left); 2]);
                sprites.beam(self.ends, 0.05, [glow(colour, ramp(0.6, 1.0, left)); 2]);
            }
            _ => {
                let head = 0.9 + SPEED * seconds;
                let trail = paint(colour, 0.3 * left * left);
                sprites.beam([from, along(head)], 0.035, [trail * 0.3, trail]);
                if head - 2.0 < length {
                    let ends = [along(head - 2.0), along(head)];
                    sprites.beam(ends, 0.11, [Vec4::ZERO, paint(colour, 0.95)]);
                    sprites.beam(ends, 0.05, [Vec4::ZERO, glow(Vec3::ONE, 1.0)]);
                }
            }
        }
    }
}
