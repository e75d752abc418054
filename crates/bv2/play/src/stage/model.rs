//! Solid things, put together from blocks, tubes and balls, and lit by GL.

use std::f32::consts::{PI, TAU};

use glam::{Mat4, Vec2, Vec3};
use port_gl1::{self as gl, Arrays, Gl};

use super::mesh::rgb;

const TUBE_SIDES: u16 = 8;

#[derive(Debug, Default)]
pub struct Model {
    positions: Vec<[f32; 3]>,
    normals: Vec<[f32; 3]>,
    colours: Vec<[f32; 3]>,
    tex_coords: Vec<[f32; 2]>,
    quads: Vec<u16>,
}

impl Model {
    /// Adds a grid of quads. The surface gives a position and a normal for each point of the unit
    /// square.
    pub fn sheet(
        mut self,
        [across, up]: [u16; 2],
        colour: u32,
        surface: impl Fn(Vec2) -> (Vec3, Vec3),
    ) -> Self {
        for row in 0..=up {
            for column in 0..=across {
                let place = Vec2::new(
                    f32::from(column) / f32::from(across),
                    f32::from(row) / f32::from(up),
                );
                let ((position, normal), at) = (surface(place), self.positions.len() as u16);
                self.positions.push(position.into());
                self.normals.push(normal.into());
                self.colours.push(rgb(colour).into());
                self.tex_coords.push(place.into());
                if row < up && column < across {
                    self.quads.extend([at, at + 1, at + across + 2, at + across + 1]);
                }
            }
        }
        self
    }

    pub fn block(mut self, centre: [f32; 3], size: [f32; 3], colour: u32) -> Self {
        let (centre, size) = (Vec3::from(centre), Vec3::from(size));
        for face in 0..6 {
            let sign = if face < 3 { 1.0 } else { -1.0 };
            let (normal, across) = (Vec3::AXES[face % 3] * sign, Vec3::AXES[(face + 1) % 3]);
            self = self.sheet([1, 1], colour, |at| {
                let offset =
                    normal / 2.0 + across * (at.x - 0.5) + normal.cross(across) * (at.y - 0.5);
                (centre + offset * size, normal)
            });
        }
        self
    }

    /// Adds a cone that is closed at both ends, each of which has a radius.
    pub fn cone(mut self, from: [f32; 3], to: [f32; 3], radii: [f32; 2], colour: u32) -> Self {
        let (from, to) = (Vec3::from(from), Vec3::from(to));
        let axis = (to - from).normalize();
        let x = axis.any_orthonormal_vector();
        let outline = [(from, 0.0), (from, radii[0]), (to, radii[1]), (to, 0.0)];
        for pair in outline.windows(2).filter(|pair| pair[0] != pair[1]) {
            let [(a, first), (b, second)] = [pair[0], pair[1]];
            self = self.sheet([TUBE_SIDES, 1], colour, |at| {
                let turn = Vec2::from_angle(at.x * TAU);
                let out = x * turn.x + axis.cross(x) * turn.y;
                let normal = (out * a.distance(b) + axis * (first - second)).normalize();
                ((a + out * first).lerp(b + out * second, at.y), normal)
            });
        }
        self
    }

    /// Adds a tube that runs north, from `y[0]` to `y[1]`.
    pub fn barrel(self, [x, z]: [f32; 2], y: [f32; 2], radius: f32, colour: u32) -> Self {
        self.cone([x, y[0], z], [x, y[1], z], [radius; 2], colour)
    }

    pub fn ball(self, centre: [f32; 3], radius: f32, colour: u32) -> Self {
        self.globe(centre, radius, if radius < 0.08 { 4 } else { 6 }, colour)
    }

    pub fn globe(self, centre: [f32; 3], radius: f32, rows: u16, colour: u32) -> Self {
        self.sheet([2 * rows, rows], colour, |at| {
            let normal = on_globe(at);
            (Vec3::from(centre) + normal * radius, normal)
        })
    }

    /// Returns the centre and the radius of a ball around it.
    pub fn bounds(&self) -> (Vec3, f32) {
        let points = || self.positions.iter().map(|&position| Vec3::from(position));
        let centre =
            (points().fold(Vec3::MAX, Vec3::min) + points().fold(Vec3::MIN, Vec3::max)) / 2.0;
        (centre, points().map(|point| point.distance(centre)).fold(0.0, f32::max))
    }

    pub fn draw(&self, gl: &mut Gl, place: Mat4) {
        let arrays = Arrays::new(&self.positions).normals(&self.normals).colors(&self.colours);
        let is_textured = gl.is_enabled(gl::TEXTURE_2D);
        let arrays = if is_textured { arrays.tex_coords(&self.tex_coords) } else { arrays };
        gl.push_matrix();
        gl.mult_matrix(&place.to_cols_array());
        gl.draw_elements(gl::QUADS, &arrays, &self.quads);
        gl.pop_matrix();
    }
}

/// Returns the point of the unit ball that has these texture coordinates.
pub fn on_globe(at: Vec2) -> Vec3 {
    let latitude = Vec2::from_angle((at.y - 0.5) * PI);
    (Vec2::from_angle(at.x * TAU) * latitude.x).extend(latitude.y)
}
