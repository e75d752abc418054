//! How each bang, flash and splash is made up.

use std::f32::consts::TAU;

use bv2_game::Dice;
use bv2_wire::{Gun, Primary};
use glam::{Vec2, Vec3, Vec4};

use super::mesh::{glow, paint, rgb};
use super::particles::{Form, Particle, Particles, Stain};
use super::sprites::Shape;
use super::tracers::{Tracers, colour_of};

pub const FIRE: Vec3 = rgb(0xff8a26);
const WHITE_HOT: Vec3 = rgb(0xfff0b8);
const SOOT: Vec3 = rgb(0x121014);
const PUFF: Form = Form::Billboard(Shape::Puff);
/// Flames cover a little, or they would be white on a bright floor.
const FLAME: [Vec4; 2] = [Vec4::new(1.0, 0.78, 0.26, 0.55), Vec4::new(0.85, 0.24, 0.03, 0.55)];

#[derive(Debug, Default)]
pub struct Effects {
    pub particles: Particles,
    pub tracers: Tracers,
    dice: Dice,
}

fn flame(at: Vec3, seconds: f32, radii: [f32; 2]) -> Particle {
    Particle { colours: FLAME, ..Particle::still(PUFF, at, seconds, radii, Vec4::ZERO) }
}

impl Effects {
    pub fn new(seed: u64) -> Self {
        Self { dice: Dice::new(seed), ..Self::default() }
    }

    pub fn tick(&mut self) {
        self.particles.tick();
        self.tracers.tick();
    }

    pub fn clear(&mut self) {
        (self.particles, self.tracers) = Default::default();
    }

    /// Returns a random point within the unit circle.
    pub fn scatter(&mut self) -> Vec2 {
        Vec2::from_angle(self.dice.between(0.0, TAU)) * self.dice.between(0.05, 1.0).sqrt()
    }

    /// Adds several particles like one, each with up to `speed` added outwards and upwards.
    fn spray(&mut self, count: usize, speed: f32, like: Particle) {
        for _ in 0..count {
            let push = self.scatter().extend(self.dice.between(0.0, 0.6)) * speed;
            let size = self.dice.between(0.7, 1.2);
            self.particles.add(Particle {
                velocity: like.velocity + push,
                seconds: like.seconds * self.dice.between(0.65, 1.2),
                angle: self.dice.between(0.0, TAU),
                radii: like.radii.map(|radius| radius * size),
                ..like
            });
        }
    }

    fn sparks(&mut self, count: usize, at: Vec3, velocity: Vec3, speed: f32, colour: Vec3) {
        let spark = Particle::still(Form::Spark, at, 0.2 + 0.05 * speed, [0.02, 0.008], Vec4::ZERO);
        let colours = [colour.lerp(Vec3::ONE, 0.6).extend(0.6), colour.extend(0.6)];
        self.spray(count, speed, Particle { velocity, glide: 0.9, gravity: 6.0, colours, ..spark });
    }

    fn flash(&mut self, shape: Shape, at: Vec3, seconds: f32, radii: [f32; 2], colour: Vec4) {
        self.spray(1, 0.0, Particle::still(Form::Billboard(shape), at, seconds, radii, colour));
    }

    fn light(&mut self, at: Vec3, seconds: f32, radius: f32, colour: Vec3) {
        self.particles.add(Particle::still(
            Form::Light,
            at,
            seconds,
            [radius; 2],
            glow(colour, 1.0),
        ));
    }

    pub fn ripple(&mut self, at: Vec3, seconds: f32, radii: [f32; 2], colour: Vec4) {
        self.particles.add(Particle::still(Form::OnFloor(Shape::Ring), at, seconds, radii, colour));
    }

    fn stain(&mut self, shape: Shape, position: Vec3, radius: f32, colour: Vec4) {
        let angle = self.dice.between(0.0, TAU);
        self.particles.stain(Stain { shape, position, radius, angle, colour });
    }

    pub fn muzzle_flash(&mut self, gun: Gun, at: Vec3, ahead: Vec3) {
        let (colour, size) = match gun {
            Gun::Held(Primary::FlameThrower) => {
                return self.light(at + ahead, 0.15, 2.0, FIRE * 0.6);
            }
            Gun::Held(Primary::Smg | Primary::DualMachineGun) | Gun::Minibot => {
                (colour_of(gun), 0.2)
            }
            Gun::Held(Primary::ChainGun) => (colour_of(gun), 0.26),
            Gun::Held(_) => (colour_of(gun), 0.36),
        };
        self.light(at, 0.1, 6.0 * size, colour * 0.7);
        self.flash(Shape::Star, at + ahead * size * 0.4, 0.08, [size; 2], colour.extend(0.6));
        self.flash(
            Shape::Glow,
            at + ahead * size * 0.4,
            0.08,
            [size * 0.8; 2],
            glow(WHITE_HOT, 1.0),
        );
        self.sparks(2, at, ahead * 7.0, 1.5, colour);
        if size > 0.3 {
            let smoke = Particle::still(PUFF, at, 0.6, [0.08, 0.26], paint(Vec3::splat(0.8), 0.35));
            self.spray(4, 0.7, Particle { velocity: ahead * 2.0, glide: 0.85, ..smoke });
        }
        if !matches!(gun, Gun::Held(Primary::PhotonRifle | Primary::Bazooka)) {
            let brass = paint(rgb(0xe8b84a), 1.0);
            let shell = Particle::still(Form::Spark, at - ahead * 0.25, 0.7, [0.016; 2], brass);
            let velocity = ahead.cross(Vec3::Z) * 1.6 + Vec3::Z;
            self.spray(1, 0.6, Particle { velocity, gravity: 9.0, colours: [brass; 2], ..shell });
        }
    }

    pub fn flame_jet(&mut self, [from, to]: [Vec3; 2]) {
        let reach = (to - from).clamp_length_max(12.0);
        let count = 5 + (reach.length() * 2.5) as usize;
        for step in 0..count {
            // Each puff travels a third of the way, so that the jet ends where the ray does.
            let part = (step as f32 + self.dice.between(0.0, 1.0)) / count as f32;
            let radius = 0.07 + 0.045 * part * reach.length().min(5.0);
            let puff = flame(from + reach * part * 0.7, 0.26, [radius, radius + 0.18]);
            self.spray(1, 0.5, Particle { velocity: reach * 1.1, ..puff });
        }
        self.light(from + reach * 0.6, 0.2, 1.2 + 0.4 * reach.length(), FIRE * 0.5);
    }

    pub fn ricochet(&mut self, gun: Gun, at: Vec3, normal: Vec3) {
        let (at, colour) = (at + normal * 0.06, colour_of(gun));
        self.sparks(4, at, normal * 2.0, 2.5, colour);
        self.flash(Shape::Star, at, 0.1, [0.16, 0.1], colour.extend(0.4));
        let dust = Particle::still(PUFF, at, 0.5, [0.05, 0.2], paint(Vec3::splat(0.75), 0.4));
        self.spray(1, 0.3, Particle { velocity: normal * 0.5, glide: 0.9, ..dust });
    }

    fn droplets(&mut self, count: usize, at: Vec3, velocity: Vec3, speed: f32, colour: Vec3) {
        let colours = [paint(colour, 1.0); 2];
        let drop =
            Particle::still(Form::Billboard(Shape::Disc), at, 0.7, [0.055, 0.025], colours[0]);
        self.spray(count, speed, Particle { velocity, glide: 0.93, gravity: 9.0, colours, ..drop });
    }

    /// Splashes paint, of which babos are full.
    pub fn wound(&mut self, at: Vec3, away: Vec3, loss: f32, colour: Vec3) {
        self.droplets(3 + (loss * 14.0) as usize, at, away * 2.0 + Vec3::Z, 1.8, colour);
        let spot = at + away * 0.4 + self.scatter().extend(0.0) * 0.3;
        self.stain(Shape::Splat, spot, 0.14 + 0.4 * loss, paint(colour * 0.7, 0.55));
    }

    pub fn burst(&mut self, at: Vec3, colours: [Vec3; 3]) {
        self.stain(Shape::Splat, at, 0.85, paint(colours[0] * 0.65, 0.6));
        for colour in colours {
            self.droplets(12, at, Vec3::Z * 1.5, 4.5, colour);
            let spot = at + self.scatter().extend(0.0) * 0.7;
            self.stain(Shape::Splat, spot, 0.32, paint(colour * 0.7, 0.6));
        }
        let mist = Particle::still(PUFF, at, 0.45, [0.15, 0.45], paint(colours[0], 0.7));
        self.spray(6, 2.0, Particle { glide: 0.85, ..mist });
        self.flash(Shape::Star, at, 0.15, [0.4, 0.8], glow(Vec3::ONE, 0.9));
        self.ripple(at, 0.35, [0.2, 1.2], paint(colours[0].lerp(Vec3::ONE, 0.5), 0.8));
    }

    /// Adds sparks for a spawn, a pickup or a flag.
    pub fn sparkle(&mut self, at: Vec3, radius: f32, colour: Vec3) {
        self.ripple(at, 0.55, [0.1, radius], paint(colour, 0.9));
        self.light(at, 0.6, radius * 1.8, colour);
        let star = Particle::still(
            Form::Billboard(Shape::Star),
            at,
            0.7,
            [0.12, 0.04],
            colour.extend(0.5),
        );
        self.spray(
            (radius * 14.0) as usize,
            radius * 3.5,
            Particle { glide: 0.88, gravity: -3.0, ..star },
        );
    }

    /// Adds an explosion whose fireball has this `radius`.
    pub fn explosion(&mut self, at: Vec3, radius: f32) {
        let (at, slow) = (at.with_z(at.z.max(0.3)), radius.sqrt().max(1.0));
        let (count, puff) = ((12.0 * slow * slow) as usize, 0.55 * slow.min(radius));
        if at.z < 1.0 {
            self.stain(Shape::Scorch, at, radius * 0.9, paint(SOOT, 0.7));
        }
        self.light(at, 0.6 * slow, radius * 3.2, FIRE);
        self.light(at, 0.25 * slow, radius * 2.6, WHITE_HOT);
        self.ripple(at, 0.35 * slow, [0.2, radius * 1.9], paint(WHITE_HOT, 0.7));
        let smoke = Particle::still(PUFF, at, 1.3 * slow, [puff * 0.6, puff * 1.4], Vec4::ZERO);
        let colours = [paint(rgb(0x2e2624), 0.6), paint(rgb(0x57524f), 0.3)];
        self.spray(count, radius * 6.5, Particle { glide: 0.84, gravity: -0.8, colours, ..smoke });
        let fire = flame(at + Vec3::Z * 0.1, 0.5 * slow, [puff * 0.5, puff * 1.1]);
        self.spray(count * 3 / 2, radius * 6.2, Particle { glide: 0.82, ..fire });
        let (position, colours) = (at + Vec3::Z * 0.5, [WHITE_HOT.extend(0.5), FLAME[0] * 0.7]);
        let core = Particle { position, colours, radii: [puff * 0.5, puff * 0.7], ..fire };
        self.spray(count / 2, radius * 3.2, Particle { glide: 0.82, ..core });
        self.sparks(count * 2, at, Vec3::Z, radius.min(2.5) * 8.0, FIRE);
        self.flash(
            Shape::Glow,
            at + Vec3::Z * 0.3,
            0.2 * slow,
            [radius * 1.3, radius * 1.8],
            glow(WHITE_HOT, 1.0),
        );
    }

    pub fn nuke(&mut self, at: Vec3, radius: f32) {
        self.explosion(at, radius * 0.55);
        self.ripple(at, 1.2, [0.5, radius * 1.3], glow(Vec3::ONE, 0.8));
        self.flash(Shape::Glow, at + Vec3::Z * 1.5, 0.8, [radius * 1.6; 2], glow(Vec3::ONE, 1.0));
    }

    pub fn shatter(&mut self, at: Vec3) {
        self.sparks(10, at, Vec3::Z, 3.5, rgb(0x8fe8b0));
        let fire = flame(at, 0.45, [0.15, 0.4]);
        self.spray(9, 2.5, Particle { glide: 0.85, ..fire });
        self.stain(Shape::Scorch, at, 0.7, paint(SOOT, 0.5));
    }

    /// Adds one tick of a fire.
    pub fn burn(&mut self, at: Vec3, radius: f32) {
        let at = at + (self.scatter() * radius * 0.9).extend(0.1);
        let tongue = flame(at, 0.5, [radius, radius * 0.35]);
        let velocity = Vec3::new(0.1, 0.45, 1.2);
        self.spray(1, 0.25, Particle { velocity, ..tongue });
        if self.dice.below(8) == 0 {
            self.sparks(1, at, Vec3::Z * 2.5, 1.0, FIRE);
            self.smoke(at + Vec3::Z * 0.5, radius, 0.2);
        }
    }

    pub fn smoke(&mut self, at: Vec3, radius: f32, brightness: f32) {
        let puff = Particle::still(
            PUFF,
            at,
            0.9,
            [radius * 0.5, radius * 1.5],
            paint(Vec3::splat(brightness), 0.45),
        );
        self.spray(1, 0.25, Particle { gravity: -0.4, ..puff });
    }
}
