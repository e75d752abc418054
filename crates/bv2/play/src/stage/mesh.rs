//! Unlit quads in world coordinates, and the colours and textures that go on them.

use glam::{Vec2, Vec3, Vec4};
use port_gl1::{self as gl, Arrays, Gl, glu};

#[derive(Debug, Default)]
pub struct Mesh {
    positions: Vec<[f32; 3]>,
    tex_coords: Vec<[f32; 2]>,
    colours: Vec<[f32; 4]>,
}

impl Mesh {
    /// Adds a vertex. Four in a row make a quad, anticlockwise.
    pub fn corner(&mut self, position: Vec3, tex_coord: Vec2, colour: Vec4) {
        self.positions.push(position.into());
        self.tex_coords.push(tex_coord.into());
        self.colours.push(colour.into());
    }

    /// Adds a level rectangle, whose texture coordinates follow from its place.
    pub fn slab(&mut self, [a, b]: [Vec2; 2], z: f32, colour: Vec4, map: impl Fn(Vec2) -> Vec2) {
        if a.x < b.x && a.y < b.y {
            for at in [a, a.with_x(b.x), b, a.with_y(b.y)] {
                self.corner(at.extend(z), map(at), colour);
            }
        }
    }

    pub fn draw(&self, gl: &mut Gl) {
        if !self.positions.is_empty() {
            let arrays =
                Arrays::new(&self.positions).tex_coords(&self.tex_coords).colors(&self.colours);
            gl.draw_arrays(gl::QUADS, &arrays, 0, self.positions.len());
        }
    }

    /// Draws the mesh and empties it.
    pub fn flush(&mut self, gl: &mut Gl) {
        self.draw(gl);
        self.positions.clear();
        self.tex_coords.clear();
        self.colours.clear();
    }
}

pub const fn rgb(hex: u32) -> Vec3 {
    let [_, red, green, blue] = hex.to_be_bytes();
    Vec3::new(red as f32 / 255.0, green as f32 / 255.0, blue as f32 / 255.0)
}

/// Returns a colour that covers what is behind it. Blended colours are premultiplied, so that smoke
/// and fire can share a draw call.
pub fn paint(colour: Vec3, opacity: f32) -> Vec4 {
    colour.extend(1.0) * opacity
}

/// Returns a colour that adds to what is behind it.
pub fn glow(colour: Vec3, strength: f32) -> Vec4 {
    (colour * strength).extend(0.0)
}

/// Rises smoothly from 0 at `from` to 1 at `to`, which may be the lesser.
pub fn ramp(from: f32, to: f32, value: f32) -> f32 {
    let part = ((value - from) / (to - from)).clamp(0.0, 1.0);
    part * part * (3.0 - 2.0 * part)
}

pub fn texel(colour: Vec3, opacity: f32) -> [u8; 4] {
    let byte = |level: f32| (level * 255.0) as u8;
    [byte(colour.x), byte(colour.y), byte(colour.z), byte(opacity)]
}

/// Makes a mipmapped texture that repeats, and leaves it bound.
pub fn upload(gl: &mut Gl, size: [usize; 2], texels: &[[u8; 4]]) -> u32 {
    let texture = gl.gen_texture();
    gl.bind_texture(gl::TEXTURE_2D, texture);
    let size = size.map(|side| side as i32);
    glu::build_mipmaps(gl, gl::TEXTURE_2D, gl::RGBA, &size, gl::RGBA, texels.as_flattened())
        .expect("generated textures are whole");
    gl.tex_parameter(gl::TEXTURE_2D, gl::TEXTURE_MIN_FILTER, &[gl::LINEAR_MIPMAP_LINEAR as f32]);
    texture
}
