//! Bakes the walls' shadows into one texture, which lies over the floor and a little of the sea.

use bv2_map::Map;
use glam::{Vec2, vec2};
use port_gl1::{self as gl, Gl};

use super::mesh::{Mesh, paint, rgb};
use super::terrain::wall_top;
use super::view::Lens;

/// The texture's margin around the map, in cells.
const MARGIN: usize = 3;
/// How far east and south a shadow falls, for each unit of height.
pub const SHADOW_REACH: f32 = 0.5;

#[derive(Debug)]
pub struct Shadows {
    pub texture: u32,
    /// The texture's size in cells, with the margins.
    size: Vec2,
}

impl Shadows {
    pub fn bake(gl: &mut Gl, map: &Map) -> Self {
        let cells = [map.width(), map.height()].map(|side| side as usize + 2 * MARGIN);
        let fineness = (800 / cells[0].max(cells[1])).clamp(3, 10);
        // Rows are aligned to four bytes.
        let (width, height) = ((cells[0] * fineness).next_multiple_of(4), cells[1] * fineness);
        let texture = gl.gen_texture();
        gl.bind_texture(gl::TEXTURE_2D, texture);
        let (size, darkness) =
            ([width as i32, height as i32], darkness(map, width, height, fineness));
        gl.tex_image(gl::TEXTURE_2D, 0, gl::INTENSITY, &size, 0, gl::LUMINANCE, Some(&darkness));
        gl.tex_parameter(gl::TEXTURE_2D, gl::TEXTURE_MIN_FILTER, &[gl::LINEAR as f32]);
        Self { texture, size: vec2(width as f32, height as f32) / fineness as f32 }
    }

    pub fn draw(&self, gl: &mut Gl, lens: &Lens, mesh: &mut Mesh) {
        let least = Vec2::splat(-(MARGIN as f32));
        let area = [least.max(lens.least), (least + self.size).min(lens.most)];
        mesh.slab(area, 0.0, paint(rgb(0x080c24), 1.0), |at| (at - least) / self.size);
        gl.bind_texture(gl::TEXTURE_2D, self.texture);
        mesh.flush(gl);
    }
}

fn darkness(map: &Map, width: usize, height: usize, fineness: usize) -> Vec<u8> {
    let (mut shaded, mut walled) = (vec![0; width * height], vec![0; width * height]);
    // How high the shadow stands over each texel of a row. It sinks on its way south-east.
    let (mut shadow, mut tops) = (vec![0.0_f32; width], vec![0.0; width]);
    let sink = 1.0 / (SHADOW_REACH * fineness as f32);
    let cell = |texel: usize| (texel / fineness) as i32 - MARGIN as i32;
    for y in (0..height).rev() {
        if (y + 1) % fineness == 0 {
            tops = (0..width).map(|x| wall_top(map, cell(x), cell(y))).collect();
        }
        shadow.rotate_right(1);
        for x in 0..width {
            shadow[x] = (shadow[x] - sink).max(tops[x]);
            shaded[y * width + x] = if shadow[x] > 0.0 { 255 } else { 0 };
            walled[y * width + x] = if tops[x] > 0.0 { 255 } else { 0 };
        }
    }
    let shaded = blur(&shaded, width, 1);
    let walled = blur(&blur(&walled, width, fineness.div_ceil(4)), width, fineness / 4);
    let mix = |(&sun, &sky): (&u8, &u8)| (u32::from(sun) * 36 + u32::from(sky) * 50) / 100;
    shaded.iter().zip(&walled).map(|pair| mix(pair) as u8).collect()
}

/// Applies a box blur. The margins are blank, so it may run on from one row or column into the
/// next.
fn blur(levels: &[u8], width: usize, radius: usize) -> Vec<u8> {
    let pass = |levels: &[u8], stride: usize| {
        let (mut blurred, mut sums) = (vec![0; levels.len()], vec![0_u32; stride]);
        let (behind, taps) = (radius * stride, 2 * radius + 1);
        for (at, &level) in levels.iter().enumerate() {
            let sum = &mut sums[at % stride];
            *sum += u32::from(level);
            if at >= taps * stride {
                *sum -= u32::from(levels[at - taps * stride]);
            }
            if at >= behind {
                blurred[at - behind] = (*sum / taps as u32) as u8;
            }
        }
        blurred
    };
    pass(&pass(levels, 1), width)
}
