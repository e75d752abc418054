//! Things that come and go by themselves: particles, and stains on the floor.

use std::collections::VecDeque;

use bv2_game::DT;
use glam::{Vec3, Vec4};

use super::mesh::ramp;
use super::sprites::{Shape, Sprites};

/// Beyond this many, the oldest particle makes way.
pub const MOST_PARTICLES: usize = 1500;
pub const MOST_STAINS: usize = 200;
const STAIN_SECONDS: f32 = 30.0;

#[derive(Debug, Clone, Copy, Default)]
pub enum Form {
    Billboard(Shape),
    /// A spark, which is drawn out along its way.
    #[default]
    Spark,
    OnFloor(Shape),
    Light,
}

#[derive(Debug, Clone, Copy, Default)]
pub struct Particle {
    pub form: Form,
    pub position: Vec3,
    pub velocity: Vec3,
    /// The share of its speed that it keeps over a tick.
    pub glide: f32,
    pub gravity: f32,
    pub seconds: f32,
    pub angle: f32,
    /// Its radius at its start and its end.
    pub radii: [f32; 2],
    /// Its colour at its start and half way. Then it fades.
    pub colours: [Vec4; 2],
}

impl Particle {
    pub fn still(form: Form, position: Vec3, seconds: f32, radii: [f32; 2], colour: Vec4) -> Self {
        let colours = [colour, colour * 0.5];
        Self { form, position, glide: 1.0, seconds, radii, colours, ..Self::default() }
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Stain {
    pub shape: Shape,
    pub position: Vec3,
    pub radius: f32,
    pub angle: f32,
    pub colour: Vec4,
}

/// The particles and the stains, each with its age in ticks.
#[derive(Debug, Default)]
pub struct Particles {
    flying: VecDeque<(Particle, f32)>,
    stains: VecDeque<(Stain, f32)>,
}

/// Returns the seconds since something began, at a fraction of the way from the last tick but one.
pub fn seconds_old(ticks: f32, fraction: f32) -> f32 {
    (ticks - 1.0 + fraction).max(0.0) * DT
}

impl Particles {
    pub fn add(&mut self, particle: Particle) {
        if self.flying.len() == MOST_PARTICLES {
            self.flying.pop_front();
        }
        self.flying.push_back((particle, 0.0));
    }

    pub fn stain(&mut self, stain: Stain) {
        if self.stains.len() == MOST_STAINS {
            self.stains.pop_front();
        }
        self.stains.push_back((stain, 0.0));
    }

    pub fn tick(&mut self) {
        self.flying.retain_mut(|(particle, age)| {
            particle.velocity *= particle.glide;
            particle.velocity.z -= particle.gravity * DT;
            if particle.gravity > 0.0 && particle.position.z + particle.velocity.z * DT < 0.03 {
                particle.velocity *= Vec3::new(0.6, 0.6, -0.4);
            }
            particle.position += particle.velocity * DT;
            *age += 1.0;
            seconds_old(*age, 0.0) < particle.seconds
        });
        self.stains.retain_mut(|(_, age)| {
            *age += 1.0;
            *age * DT < STAIN_SECONDS
        });
    }

    pub fn draw(&self, sprites: &mut Sprites<'_>, fraction: f32) {
        for (stain, age) in &self.stains {
            let seconds = seconds_old(*age, fraction);
            let radius = stain.radius * ramp(-0.1, 0.12, seconds);
            let colour = stain.colour * ramp(STAIN_SECONDS, STAIN_SECONDS / 2.0, seconds);
            sprites.stain(stain.shape, stain.position, radius, stain.angle, colour);
        }
        for (particle, age) in &self.flying {
            let Particle { position, velocity, radii: [first, last], colours, angle, .. } =
                *particle;
            if !sprites.lens.sees(position, first.max(last) + 0.5) {
                continue;
            }
            let part = (seconds_old(*age, fraction) / particle.seconds).min(1.0);
            let at = position - velocity * DT * (1.0 - fraction).min(*age);
            let radius = last + (first - last) * (1.0 - part) * (1.0 - part);
            let colour =
                colours[0].lerp(colours[1], (2.0 * part).min(1.0)) * (2.0 - 2.0 * part).min(1.0);
            match particle.form {
                Form::Billboard(shape) => {
                    sprites.turned(shape, at, radius, angle + 0.5 * part, colour)
                }
                Form::Spark => {
                    sprites.streak(Shape::Disc, [at - velocity * 0.025, at], radius, colour)
                }
                Form::OnFloor(shape) => sprites.on_floor(shape, at, radius, colour),
                Form::Light => sprites.light(at, radius, colour.truncate(), 1.0),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_flood_of_effects_is_capped_and_then_clears() {
        let mut particles = Particles::default();
        let (position, colour) = (Vec3::ZERO, Vec4::ONE);
        for _ in 0..5000 {
            particles.add(Particle::still(Form::Spark, position, 1.0, [1.0; 2], colour));
            particles.stain(Stain {
                shape: Shape::Splat,
                position,
                radius: 1.0,
                angle: 0.0,
                colour,
            });
        }
        assert_eq!((particles.flying.len(), particles.stains.len()), (MOST_PARTICLES, MOST_STAINS));

        (0..41 * 30).for_each(|_| particles.tick());

        assert!(particles.flying.is_empty() && particles.stains.is_empty());
    }
}
