//! Works out a vertex's colour, texture coordinates and fog.

use glam::{Mat4, Vec4};

use super::light::Lamps;
use crate::consts::*;
use crate::device::Corner;
use crate::immediate::Immediate;
use crate::matrices::Stacks;
use crate::pixels::byte;
use crate::state::State;

pub(super) struct Shader<'a> {
    state: &'a State,
    given: &'a Immediate,
    modelview: &'a Mat4,
    lamps: Option<Lamps>,
    textured: bool,
    /// The texture matrix, or `None` for the identity.
    texture_matrix: Option<&'a Mat4>,
    /// `REPLACE` is modulating with these channels at full.
    replaced: [u8; 4],
    /// The fog term is the first plus the second times the distance. The fragment program clamps it
    /// or raises e to it, which keeps fog right across a large triangle.
    fog: Option<[f32; 2]>,
}

impl<'a> Shader<'a> {
    pub fn new(
        state: &'a State,
        matrices: &'a Stacks,
        given: &'a Immediate,
        format: Option<u32>,
    ) -> Self {
        let replaced = match format.filter(|_| state.texturing.mode == REPLACE) {
            None => [0; 4],
            Some(ALPHA) => [0, 0, 0, 255],
            Some(LUMINANCE | RGB) => [255, 255, 255, 0],
            Some(_) => [255; 4],
        };
        let fog = state.enabled.has(FOG).then(|| {
            let fog = &state.fog;
            let scale = if fog.end == fog.start { 1.0 } else { 1.0 / (fog.end - fog.start) };
            if fog.mode == LINEAR { [fog.end * scale, -scale] } else { [0.0, fog.density] }
        });
        let modelview = &matrices.modelview.top;
        Self {
            state,
            given,
            modelview,
            lamps: state.enabled.has(LIGHTING).then(|| Lamps::new(state, modelview)),
            textured: format.is_some(),
            texture_matrix: Some(&matrices.texture.top).filter(|&matrix| *matrix != Mat4::IDENTITY),
            replaced,
            fog,
        }
    }

    pub fn shade(&self, index: usize, position: Vec4, side: usize) -> Corner {
        let vertex = &self.given.vertices[index];
        let color = self.lamps.as_ref().map_or(vertex.color, |lamps| {
            let retired = &self.given.retired;
            let then = retired.get(retired.partition_point(|&(given, _)| given <= index));
            let material =
                then.map_or(&self.state.lighting.materials, |(_, materials)| materials)[side];
            lamps.light(
                &self.state.lighting,
                material,
                vertex,
                *self.modelview * vertex.position,
                side,
            )
        });
        let mut surface = [0.0; 4];
        if self.textured {
            let at =
                self.texture_matrix.map_or(vertex.tex_coord, |matrix| *matrix * vertex.tex_coord);
            surface = if at.w == 1.0 {
                [at.x, at.y, 1.0, 0.0]
            } else {
                [at.x / at.w, at.y / at.w, 1.0, 0.0]
            };
        }
        if let Some([base, slope]) = self.fog {
            surface[3] = base + slope * self.modelview.row(2).dot(vertex.position).abs();
        }
        let color = std::array::from_fn(|channel| byte(color[channel]) | self.replaced[channel]);
        // A NaN's bits differ between platforms, and would show in the hash.
        Corner {
            position: position.into(),
            surface: surface.map(|value| if value.is_nan() { 0.0 } else { value }),
            color,
        }
    }
}
