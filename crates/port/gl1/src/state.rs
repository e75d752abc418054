//! What `glPushAttrib` can save, in its groups, with GL's initial values.

use glam::{Vec3, Vec4};

use crate::consts::*;
use crate::lighting::Lighting;

/// Each capability with the attribute group that saves it, besides `ENABLE_BIT`.
const CAPABILITIES: [(u32, u32); 29] = [
    (TEXTURE_2D, TEXTURE_BIT),
    (BLEND, COLOR_BUFFER_BIT),
    (DEPTH_TEST, DEPTH_BUFFER_BIT),
    (CULL_FACE, POLYGON_BIT),
    (LIGHTING, LIGHTING_BIT),
    (COLOR_MATERIAL, LIGHTING_BIT),
    (FOG, FOG_BIT),
    (ALPHA_TEST, COLOR_BUFFER_BIT),
    (COLOR_LOGIC_OP, COLOR_BUFFER_BIT),
    (SCISSOR_TEST, SCISSOR_BIT),
    (NORMALIZE, TRANSFORM_BIT),
    (RESCALE_NORMAL, TRANSFORM_BIT),
    (POLYGON_OFFSET_FILL, POLYGON_BIT),
    (POLYGON_OFFSET_LINE, POLYGON_BIT),
    (POLYGON_OFFSET_POINT, POLYGON_BIT),
    (LIGHT0, LIGHTING_BIT),
    (LIGHT1, LIGHTING_BIT),
    (LIGHT2, LIGHTING_BIT),
    (LIGHT3, LIGHTING_BIT),
    (LIGHT4, LIGHTING_BIT),
    (LIGHT5, LIGHTING_BIT),
    (LIGHT6, LIGHTING_BIT),
    (LIGHT7, LIGHTING_BIT),
    // The rest are remembered, and change no pixel.
    (DITHER, COLOR_BUFFER_BIT),
    (STENCIL_TEST, STENCIL_BUFFER_BIT),
    (POINT_SMOOTH, POINT_BIT),
    (LINE_SMOOTH, LINE_BIT),
    (POLYGON_SMOOTH, POLYGON_BIT),
    (MULTISAMPLE, 0),
];

#[derive(Clone, Copy)]
pub(crate) struct Enabled(u32);

impl Enabled {
    #[inline]
    pub fn bit(capability: u32) -> Option<u32> {
        CAPABILITIES.iter().position(|&(known, _)| known == capability).map(|index| 1 << index)
    }

    #[inline]
    pub fn has(self, capability: u32) -> bool {
        Self::bit(capability).is_some_and(|bit| self.0 & bit != 0)
    }

    pub fn set(&mut self, bits: u32, on: bool) {
        self.0 = if on { self.0 | bits } else { self.0 & !bits };
    }

    pub fn restore(&mut self, saved: Self, groups: u32) {
        let restored = CAPABILITIES
            .iter()
            .enumerate()
            .filter(|(_, (_, group))| groups & (group | ENABLE_BIT) != 0);
        let bits = restored.fold(0, |bits, (index, _)| bits | 1 << index);
        self.0 = self.0 & !bits | saved.0 & bits;
    }
}

/// A vertex as the game gave it.
#[derive(Clone, Copy)]
pub(crate) struct Vertex {
    pub position: Vec4,
    pub color: Vec4,
    pub tex_coord: Vec4,
    pub normal: Vec3,
}

#[derive(Clone, Copy)]
pub(crate) struct ColorBuffer {
    pub alpha_func: (u32, f32),
    pub blend_func: [u32; 2],
    pub logic_op: u32,
    pub mask: [bool; 4],
    pub clear: [f32; 4],
}

#[derive(Clone, Copy)]
pub(crate) struct DepthBuffer {
    pub func: u32,
    pub mask: bool,
    pub clear: f32,
}

#[derive(Clone, Copy)]
pub(crate) struct Polygon {
    pub cull_face: u32,
    pub front_face: u32,
    /// The polygon modes for the front and the back.
    pub modes: [u32; 2],
    pub offset: [f32; 2],
}

#[derive(Clone, Copy)]
pub(crate) struct Fog {
    pub mode: u32,
    pub density: f32,
    pub start: f32,
    pub end: f32,
    pub color: [f32; 4],
}

#[derive(Clone, Copy)]
pub(crate) struct Texturing {
    pub bound: u32,
    pub mode: u32,
    pub color: [f32; 4],
}

#[derive(Clone, Copy)]
pub(crate) struct State {
    pub enabled: Enabled,
    pub current: Vertex,
    pub color: ColorBuffer,
    pub depth: DepthBuffer,
    pub polygon: Polygon,
    pub lighting: Lighting,
    pub fog: Fog,
    pub texturing: Texturing,
    pub viewport: [i32; 4],
    pub depth_range: [f32; 2],
    pub scissor: [i32; 4],
    pub line_width: f32,
    pub point_size: f32,
    pub matrix_mode: u32,
    pub list_base: u32,
    pub read_buffer: u32,
}

impl State {
    pub fn new([width, height]: [i32; 2]) -> Self {
        Self {
            enabled: Enabled(Enabled::bit(DITHER).unwrap_or(0)),
            current: Vertex {
                position: Vec4::W,
                color: Vec4::ONE,
                tex_coord: Vec4::W,
                normal: Vec3::Z,
            },
            color: ColorBuffer {
                alpha_func: (ALWAYS, 0.0),
                blend_func: [ONE, ZERO],
                logic_op: COPY,
                mask: [true; 4],
                clear: [0.0; 4],
            },
            depth: DepthBuffer { func: LESS, mask: true, clear: 1.0 },
            polygon: Polygon {
                cull_face: BACK,
                front_face: CCW,
                modes: [FILL; 2],
                offset: [0.0; 2],
            },
            lighting: Lighting::default(),
            fog: Fog { mode: EXP, density: 1.0, start: 0.0, end: 1.0, color: [0.0; 4] },
            texturing: Texturing { bound: 0, mode: MODULATE, color: [0.0; 4] },
            viewport: [0, 0, width, height],
            depth_range: [0.0, 1.0],
            scissor: [0, 0, width, height],
            line_width: 1.0,
            point_size: 1.0,
            matrix_mode: MODELVIEW,
            list_base: 0,
            read_buffer: BACK,
        }
    }

    /// Copies the current colour into the material. With `COLOR_MATERIAL` on, the current colour
    /// overwrites part of the material for good.
    #[inline]
    pub fn track_color(&mut self) {
        if self.enabled.has(COLOR_MATERIAL) {
            let (face, parameter) = self.lighting.color_material;
            for side in sides(face) {
                self.lighting.materials[side].set_color(parameter, self.current.color);
            }
        }
    }
}

/// Returns the indices of the sides that a face names: 0 is the front.
pub(crate) fn sides(face: u32) -> std::ops::Range<usize> {
    usize::from(face == BACK)..2 - usize::from(face == FRONT)
}

pub(crate) const FACES: &[u32] = &[FRONT, BACK, FRONT_AND_BACK];

/// Clamps to 0..=1. NaN becomes 0.
pub(crate) fn unit(value: f32) -> f32 {
    if value > 0.0 { value.min(1.0) } else { 0.0 }
}
