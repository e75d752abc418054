//! What drifts through the air. Each speck's place follows from the time, so nothing is kept.

use bv2_map::{Map, Weather};
use glam::{Vec3, vec2, vec3};

use super::mesh::{glow, paint, ramp, rgb};
use super::noise::hash;
use super::sprites::{Shape, Sprites};
use super::themes::decor;

/// The specks fill a box of this size, which repeats over the map.
const BOX: Vec3 = vec3(26.0, 18.0, 4.0);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Sky {
    Clear,
    Leaves,
    Snow,
    Rain,
    Dust,
    Embers,
    Motes,
    Mist,
}

impl Sky {
    /// Returns the weather that the map asks for, or else its theme's.
    pub fn over(map: &Map) -> Self {
        match map.weather() {
            Weather::None => decor(map.theme()).sky,
            Weather::Fog => Self::Mist,
            Weather::Snow => Self::Snow,
            Weather::Rain => Self::Rain,
            Weather::Sandstorm => Self::Dust,
            Weather::Lava => Self::Embers,
        }
    }

    pub fn draw(self, sprites: &mut Sprites<'_>, seconds: f32) {
        let (count, wind) = match self {
            Self::Clear => return,
            Self::Leaves => (70, vec3(0.6, -0.25, -0.35)),
            Self::Snow => (520, vec3(0.4, -0.2, -0.8)),
            Self::Rain => (420, vec3(1.2, -0.6, -7.0)),
            Self::Dust => (200, vec3(2.6, -0.5, -0.2)),
            Self::Embers => (240, vec3(0.25, 0.2, 0.6)),
            Self::Motes => (140, vec3(0.08, 0.05, 0.15)),
            Self::Mist => (24, vec3(0.3, 0.08, 0.03)),
        };
        let centre = ((sprites.lens.least + sprites.lens.most) / 2.0).extend(0.0);
        let corner = centre - BOX.with_z(0.0) / 2.0;
        for speck in 0..count {
            let lot = hash(speck, 3);
            let start = vec3(hash(speck, 0), hash(speck, 1), hash(speck, 2)) * BOX;
            let within = (start + wind * (0.7 + 0.6 * lot) * seconds - corner).rem_euclid(BOX);
            if !sprites.lens.sees(corner + within, 3.0) {
                continue;
            }
            // It fades at the box's faces, where it comes and goes.
            let room = within.min(BOX - within);
            let seen = ramp(0.0, 0.4, room.z) * ramp(0.0, 2.0, room.x.min(room.y));
            let phase = seconds * (1.0 + lot) + 40.0 * lot;
            let sway = vec2(libm::sinf(phase), libm::cosf(phase * 0.7)).extend(0.0);
            let (straight, at) = (corner + within, corner + within + 0.15 * sway);
            match self {
                Self::Clear => {}
                Self::Leaves => {
                    let colour = paint(rgb(0xa8d14f).lerp(rgb(0xf2b53d), lot), 0.9 * seen);
                    sprites.streak(Shape::Disc, [at, at + 0.05 * sway], 0.02, colour);
                }
                Self::Snow => {
                    sprites.billboard(
                        Shape::Disc,
                        at,
                        0.014 + 0.014 * lot,
                        paint(Vec3::ONE, 0.9 * seen),
                    );
                }
                Self::Rain => {
                    let colour = paint(rgb(0xcfe6ff), 0.4 * seen);
                    sprites.streak(Shape::Glow, [straight, straight + wind * 0.05], 0.014, colour);
                    if within.z > BOX.z - 2.0 {
                        // It has just landed and started again from the top.
                        let age = (BOX.z - within.z) / 2.0;
                        let landed = straight - wind * (BOX.z - within.z) / -wind.z;
                        sprites.on_floor(
                            Shape::Ring,
                            landed,
                            0.03 + 0.14 * age,
                            glow(Vec3::ONE, 0.25 * (1.0 - age)),
                        );
                    }
                }
                Self::Dust => {
                    sprites.streak(
                        Shape::Glow,
                        [at, at + wind * 0.06],
                        0.02,
                        paint(rgb(0xffedc4), 0.45 * seen),
                    );
                }
                Self::Embers => {
                    let colour = glow(rgb(0xff8a2b), seen * (0.8 + 0.2 * sway.x));
                    sprites.billboard(Shape::Glow, at, 0.03 + 0.035 * lot, colour);
                }
                Self::Motes => {
                    sprites.billboard(Shape::Glow, at, 0.04, glow(rgb(0xd9f5ff), 0.5 * seen))
                }
                Self::Mist => sprites.turned(
                    Shape::Puff,
                    at,
                    2.4,
                    6.0 * lot,
                    paint(rgb(0xe4ecf2), 0.14 * seen),
                ),
            }
        }
    }
}
