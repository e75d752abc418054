//! All that is soft or glows: shapes from one texture, gathered in layers over a frame.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, Vec4, vec2};
use port_gl1::{self as gl, Gl};
use strum::VariantArray;

use super::mesh::{Mesh, glow, paint, ramp, texel, upload};
use super::noise::{clouds, hash};
use super::shadows::SHADOW_REACH;
use super::view::Lens;

const TILE: usize = 128;
const COLUMNS: usize = 4;
const ROWS: usize = 2;

#[derive(Debug, Clone, Copy, PartialEq, Eq, VariantArray)]
pub enum Shape {
    Glow,
    Disc,
    Puff,
    Ring,
    Star,
    Splat,
    Scorch,
    Bubble,
}

impl Shape {
    /// Returns the brightness and the opacity at a point, where the edges are at 1.
    fn at(self, point: Vec2) -> (f32, f32) {
        let radius = point.length();
        let turn = || libm::atan2f(point.y, point.x) / TAU + 0.5;
        let cloud = clouds(point.x * 0.35 + 0.5, point.y * 0.35 + 0.5);
        let fall = (1.0 - radius).max(0.0);
        let opacity = match self {
            Self::Glow => ramp(0.0, 1.0, fall) * (0.35 + 0.65 * fall),
            Self::Disc => ramp(0.95, 0.65, radius),
            Self::Puff => {
                let opacity = ramp(0.9, 0.3, radius + 0.25 * cloud);
                return (0.85 + 0.15 * cloud, opacity * ramp(0.98, 0.85, radius));
            }
            Self::Ring => {
                ramp(0.95, 0.9, radius)
                    * (0.7 * ramp(0.8, 0.87, radius) + 0.3 * ramp(0.5, 0.9, radius))
            }
            Self::Star => {
                let spike = ((turn() * 6.0).fract() - 0.5).abs() * 2.0;
                ramp(0.38 + 0.58 * spike * spike, 0.1, radius)
            }
            Self::Splat => {
                let drops = (0..14).map(|drop| {
                    let far = hash(drop, 1);
                    let centre = Vec2::from_angle(drop as f32 * 2.4) * (0.3 + 0.56 * far);
                    point.distance(centre) - (0.18 - 0.155 * far)
                });
                let outside = drops.fold(radius - 0.4 + 0.1 * cloud, f32::min);
                return (0.92 + 0.08 * cloud, ramp(0.015, -0.015, outside));
            }
            Self::Scorch => {
                ramp(0.8 + 0.17 * clouds(turn() * 3.0, 0.3), 0.1, radius) * (0.9 + 0.1 * cloud)
            }
            Self::Bubble => ramp(0.95, 0.9, radius) * (0.18 + 0.82 * ramp(0.5, 1.0, radius)),
        };
        (1.0, opacity)
    }

    fn tex_coord(self, point: Vec2) -> Vec2 {
        let tile = vec2((self as usize % COLUMNS) as f32, (self as usize / COLUMNS) as f32);
        (tile + 0.5 + point * 0.49) / vec2(COLUMNS as f32, ROWS as f32)
    }
}

pub fn upload_shapes(gl: &mut Gl) -> u32 {
    let width = COLUMNS * TILE;
    let shade = |at: usize| {
        let (x, y) = (at % width, at / width);
        let point = (vec2((x % TILE) as f32, (y % TILE) as f32) + 0.5) * 2.0 / TILE as f32 - 1.0;
        let (brightness, opacity) = Shape::VARIANTS[y / TILE * COLUMNS + x / TILE].at(point);
        texel(Vec3::splat(brightness * opacity), opacity)
    };
    let texels: Vec<_> = (0..width * ROWS * TILE).map(shade).collect();
    let texture = upload(gl, [width, ROWS * TILE], &texels);
    gl.tex_parameter(gl::TEXTURE_2D, gl::TEXTURE_MIN_FILTER, &[gl::LINEAR_MIPMAP_NEAREST as f32]);
    texture
}

/// The layers of sprites, in the order in which they are drawn.
#[derive(Debug, Default)]
pub struct Layers {
    /// What lies on the floor, under the walls' shadows.
    pub stains: Mesh,
    /// The light, which multiplies the floor's colours.
    pub light: Mesh,
    pub floor: Mesh,
    pub air: Mesh,
}

/// Adds to the layers whatever the lens can see.
#[derive(Debug)]
pub struct Sprites<'a> {
    pub lens: &'a Lens,
    pub layers: &'a mut Layers,
}

impl Sprites<'_> {
    /// Adds a sprite that faces the camera.
    pub fn billboard(&mut self, shape: Shape, at: Vec3, radius: f32, colour: Vec4) {
        self.turned(shape, at, radius, 0.0, colour);
    }

    /// Adds a billboard that is turned by `angle`.
    pub fn turned(&mut self, shape: Shape, at: Vec3, radius: f32, angle: f32, colour: Vec4) {
        if self.lens.sees(at, radius) {
            let towards = (self.lens.eye - at).normalize_or(Vec3::Z);
            let right = self.lens.up.cross(towards).normalize_or(Vec3::X) * radius;
            let (up, turn) = (towards.cross(right), Vec2::from_angle(angle));
            let axes = [right * turn.x + up * turn.y, up * turn.x - right * turn.y];
            quad(&mut self.layers.air, shape, at, axes, colour);
        }
    }

    /// Adds a shape stretched between two points.
    pub fn streak(&mut self, shape: Shape, [from, to]: [Vec3; 2], radius: f32, colour: Vec4) {
        let (middle, half) = ((from + to) / 2.0, (to - from) / 2.0);
        if self.lens.sees(middle, half.length() + radius) {
            let along = half + half.normalize_or(Vec3::X) * radius;
            let across = (self.lens.eye - middle).cross(along).normalize_or_zero() * radius;
            quad(&mut self.layers.air, shape, middle, [along, across], colour);
        }
    }

    /// Adds a line with soft sides, and a colour at each end.
    pub fn beam(&mut self, [from, to]: [Vec3; 2], radius: f32, [start, end]: [Vec4; 2]) {
        if self.lens.sees((from + to) / 2.0, from.distance(to) / 2.0 + radius) {
            let across = (self.lens.eye - from).cross(to - from).normalize_or_zero() * radius;
            for (at, side, colour) in
                [(from, -1.0, start), (to, -1.0, end), (to, 1.0, end), (from, 1.0, start)]
            {
                self.layers.air.corner(
                    at + across * side,
                    Shape::Glow.tex_coord(Vec2::Y * side),
                    colour,
                );
            }
        }
    }

    pub fn stain(&mut self, shape: Shape, at: Vec3, radius: f32, angle: f32, colour: Vec4) {
        if self.lens.sees(at, radius) {
            flat(&mut self.layers.stains, shape, at, Vec2::from_angle(angle) * radius, colour);
        }
    }

    pub fn on_floor(&mut self, shape: Shape, at: Vec3, radius: f32, colour: Vec4) {
        if self.lens.sees(at, radius) {
            flat(&mut self.layers.floor, shape, at, Vec2::X * radius, colour);
        }
    }

    /// Lights the floor around a point.
    pub fn light(&mut self, at: Vec3, radius: f32, colour: Vec3, strength: f32) {
        if self.lens.sees(at, radius) {
            flat(&mut self.layers.light, Shape::Glow, at, Vec2::X * radius, glow(colour, strength));
        }
    }

    /// Adds the shadow of a ball whose centre is at a point.
    pub fn shadow(&mut self, at: Vec3, radius: f32) {
        let fallen = at + Vec3::new(1.0, -1.0, 0.0) * SHADOW_REACH * 0.8 * at.z;
        self.on_floor(Shape::Disc, fallen, radius * 1.25, paint(Vec3::new(0.02, 0.03, 0.1), 0.42));
    }
}

fn flat(mesh: &mut Mesh, shape: Shape, at: Vec3, axis: Vec2, colour: Vec4) {
    quad(mesh, shape, at.with_z(0.0), [axis.extend(0.0), axis.perp().extend(0.0)], colour);
}

fn quad(mesh: &mut Mesh, shape: Shape, centre: Vec3, [x, y]: [Vec3; 2], colour: Vec4) {
    for corner in [vec2(-1.0, -1.0), vec2(1.0, -1.0), vec2(1.0, 1.0), vec2(-1.0, 1.0)] {
        mesh.corner(centre + x * corner.x + y * corner.y, shape.tex_coord(corner), colour);
    }
}
