//! Generates the textures of floors and walls.

use std::f32::consts::TAU;

use port_gl1::Gl;

use super::mesh::{ramp, rgb, texel, upload};
use super::noise::{clouds, hash, stone};

/// Every material repeats after this many cells.
pub const SPAN: f32 = 4.0;

/// The kind of a texture. The numbers say how many fit across it.
#[derive(Debug, Clone, Copy)]
pub enum Pattern {
    Lawn,
    Earth,
    Dunes,
    Drifts,
    Waves,
    Spots,
    Plates,
    Planks,
    Tiles(i32),
    Checks(i32),
    Bricks(i32, i32),
    Cobbles(i32),
    /// Cracked ground, with the second colour in the cracks.
    Cracks(i32),
    /// Circuits, with the second colour in the joints.
    Circuits(i32),
}

/// A pattern in two colours.
#[derive(Debug, Clone, Copy)]
pub struct Material(pub Pattern, pub u32, pub u32);

/// A point of a pattern.
#[derive(Clone, Copy)]
struct Grain {
    /// How much of the second colour it has.
    blend: f32,
    brightness: f32,
    height: f32,
}

impl Material {
    pub fn upload(self, gl: &mut Gl, side: usize) -> u32 {
        let Self(pattern, first, second) = self;
        let grains: Vec<Grain> = (0..side * side)
            .map(|at| {
                let (x, y) = (at % side, at / side);
                let grit = hash(x as i32, y as i32) - 0.5;
                pattern.at((x as f32 + 0.5) / side as f32, (y as f32 + 0.5) / side as f32, grit)
            })
            .collect();
        let (first, second) = (rgb(first), rgb(second));
        let shade = |(at, grain): (usize, &Grain)| {
            // The sun is in the north-west.
            let slope = grain.height - grains[(at + side - 1) % grains.len()].height;
            let relief = (slope * side as f32 / 512.0).clamp(-0.3, 0.3);
            let colour = first.lerp(second, grain.blend.clamp(0.0, 1.0));
            texel(colour * (grain.brightness + relief), 1.0)
        };
        upload(gl, [side; 2], &grains.iter().enumerate().map(shade).collect::<Vec<_>>())
    }
}

impl Pattern {
    fn at(self, u: f32, v: f32, grit: f32) -> Grain {
        let (broad, fine) = (clouds(u, v), clouds(3.0 * v + 0.3, 3.0 * u));
        let worn = 1.0 + 0.035 * broad + 0.03 * fine + 0.035 * grit;
        let grain = |blend, brightness, height| Grain { blend, brightness, height };
        match self {
            Self::Lawn => {
                let blades = clouds(11.0 * u + 0.05 * fine, 5.0 * v);
                let mown = ramp(-0.3, 0.3, libm::sinf(2.0 * TAU * u));
                let blend = 0.3 + 0.25 * broad + 0.2 * blades + 0.25 * mown;
                grain(blend, 1.0 + 0.06 * grit, 0.1 * blades)
            }
            Self::Earth => {
                let pebbles = ramp(0.55, 0.8, clouds(7.0 * u, 7.0 * v) + 0.3 * broad);
                grain(0.45 + 0.35 * broad + 0.2 * fine, worn + 0.05 * grit, 0.15 * pebbles)
            }
            Self::Dunes => {
                let ripple = libm::sinf(TAU * (4.0 * u - 9.0 * v) + 3.5 * broad);
                grain(0.45 + 0.3 * broad + 0.1 * ripple, 1.0 + 0.06 * grit, 0.2 * ripple)
            }
            Self::Drifts => grain(0.4 + 0.4 * broad + 0.1 * fine, 1.0 + 0.03 * grit, 0.04 * fine),
            Self::Waves => {
                let crest = stone(u + 0.035 * broad, v + 0.035 * clouds(v, u), 5).edge;
                grain(0.2 + 0.15 * broad + 0.6 * ramp(0.2, -0.08, crest), 1.0, 0.0)
            }
            Self::Spots => {
                let spot = stone(u + 0.012 * fine, v + 0.02 * broad, 8);
                grain(ramp(0.2, 0.27, spot.edge) * (0.7 + 0.3 * spot.lot), worn, 0.0)
            }
            Self::Plates => {
                let (x, y) = (((4.0 * u).fract() - 0.5).abs(), ((4.0 * v).fract() - 0.5).abs());
                let rivet = ramp(0.035, 0.012, glam::vec2(x - 0.4, y - 0.4).length());
                let face = ramp(0.5, 0.475, x.max(y));
                let brushed = 0.025 * clouds(u, 16.0 * v);
                let lot = hash((4.0 * u) as i32, (4.0 * v) as i32);
                grain(lot, (worn + brushed) * (0.62 + 0.38 * face), 0.4 * (face + rivet))
            }
            Self::Planks => {
                let (edge, lot) = brick(u, v, 2, 12);
                let (face, fibre) = (ramp(0.0, 0.02, edge), clouds(u + lot, 14.0 * v));
                grain(0.15 + 0.6 * lot + 0.3 * fibre, worn * (0.6 + 0.4 * face), 0.2 * face)
            }
            Self::Tiles(across) | Self::Checks(across) | Self::Circuits(across) => {
                let (x, y) = (u * across as f32, v * across as f32);
                let inset = 0.5 - (x.fract() - 0.5).abs().max((y.fract() - 0.5).abs());
                let (edge, lot) = (inset * SPAN / across as f32, hash(x as i32, y as i32));
                let face = ramp(0.0, 0.025, edge);
                let blend = match self {
                    Self::Checks(_) => ((x as i32 + y as i32) % 2) as f32,
                    Self::Circuits(_) => {
                        let halo = 0.16 * ramp(0.14, 0.0, edge);
                        return grain(0.55 * (1.0 - face) + halo + 0.06 * lot, worn, 0.0);
                    }
                    _ => lot,
                };
                grain(blend, worn * (0.75 + 0.25 * face), 0.25 * face)
            }
            Self::Bricks(across, up) => {
                let (edge, lot) = brick(u, v, across, up);
                let face = ramp(0.0, 0.035, edge + 0.006 * fine);
                grain(lot, worn * (0.68 + 0.32 * face), 0.35 * face + 0.04 * fine)
            }
            Self::Cobbles(across) => {
                let cobble = stone(u, v, across);
                let face = ramp(0.0, 0.1, cobble.edge + 0.015 * fine);
                let height = 0.35 * face - 0.6 * cobble.middle * cobble.middle;
                grain(cobble.lot, worn * (0.76 + 0.24 * face), height)
            }
            Self::Cracks(across) => {
                let slab = stone(u + 0.004 * fine, v + 0.012 * broad, across);
                let (crack, halo) = (ramp(0.05, 0.0, slab.edge), ramp(0.25, 0.0, slab.edge));
                let blend = (0.75 * crack + 0.2 * halo) * (0.8 + 0.5 * broad);
                grain(blend, worn * (0.94 + 0.12 * slab.lot), 0.06 * fine - 0.15 * crack)
            }
        }
    }
}

/// Returns the distance to the nearest joint, in cells, and the brick's lot. Bricks lie in
/// staggered rows.
fn brick(u: f32, v: f32, across: i32, up: i32) -> (f32, f32) {
    let y = v * up as f32;
    let x = u * across as f32 + (y as i32 % 2) as f32 / 2.0;
    let inset = |along: f32, count: i32| (0.5 - (along.fract() - 0.5).abs()) * SPAN / count as f32;
    (inset(x, across).min(inset(y, up)), hash(x as i32 % across, y as i32))
}
