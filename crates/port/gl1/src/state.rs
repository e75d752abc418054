//! What `glPushAttrib` can save, in its groups, with GL's initial values.

use glam::{Vec3, Vec4};

use crate::capabilities::Enabled;
use crate::consts::*;
use crate::draw::RasterPosition;
use crate::error::{OUT_OF_RANGE, Outcome, require, unknown};
use crate::lighting::Lighting;
use crate::parameters::{among, clamped, parameters, within};
use crate::texture::Unit;
use crate::vertices::{ATTRIBUTES, COLORS, INITIAL};
use crate::{Window, limits};

pub(crate) const FACES: &[u32] = &[FRONT, BACK, FRONT_AND_BACK];
const COMPARISONS: &[u32] = &[NEVER, LESS, EQUAL, LEQUAL, GREATER, NOTEQUAL, GEQUAL, ALWAYS];
const STENCIL_OPERATIONS: &[u32] = &[KEEP, ZERO, REPLACE, INCR, DECR, INVERT, INCR_WRAP, DECR_WRAP];
const WISHES: &[u32] = &[DONT_CARE, FASTEST, NICEST];

fn factor(factor: u32) -> Outcome<u32> {
    match factor {
        ZERO
        | ONE
        | SRC_COLOR..=ONE_MINUS_DST_COLOR
        | CONSTANT_COLOR..=ONE_MINUS_CONSTANT_ALPHA => Ok(factor),
        _ => Err(unknown(factor)),
    }
}

fn source_factor(source: u32) -> Outcome<u32> {
    if source == SRC_ALPHA_SATURATE { Ok(source) } else { factor(source) }
}

/// Blending stands in for the logic operations, and cannot do these two.
fn logic_operation(operation: u32) -> Outcome<u32> {
    let known = matches!(operation, CLEAR..=SET) && !matches!(operation, NAND | OR_REVERSE);
    require(known, unknown(operation)).map(|()| operation)
}

fn area(most: i32) -> impl Fn([i32; 4]) -> Outcome<[i32; 4]> {
    move |area| {
        require(area[2] >= 0 && area[3] >= 0, OUT_OF_RANGE)?;
        Ok(area.map(|value| value.clamp(-most, most)))
    }
}

parameters! {
    struct ColorBuffer {
        ALPHA_TEST_FUNC => alpha_func: u32 = ALWAYS, among(COMPARISONS);
        ALPHA_TEST_REF => alpha_reference: f32 = 0.0, clamped;
        BLEND_SRC_RGB => source: u32 = ONE, source_factor;
        BLEND_DST_RGB => destination: u32 = ZERO, factor;
        BLEND_SRC_ALPHA => source_alpha: u32 = ONE, source_factor;
        BLEND_DST_ALPHA => destination_alpha: u32 = ZERO, factor;
        BLEND_EQUATION => equation: u32 = FUNC_ADD, among(&[FUNC_ADD, FUNC_SUBTRACT, FUNC_REVERSE_SUBTRACT, MIN, MAX]);
        BLEND_COLOR => constant: [f32; 4] = [0.0; 4], clamped;
        LOGIC_OP_MODE => logic_op: u32 = COPY, logic_operation;
        COLOR_WRITEMASK => mask: [bool; 4] = [true; 4];
        COLOR_CLEAR_VALUE => clear: [f32; 4] = [0.0; 4], clamped;
        INDEX_WRITEMASK => index_mask: i32 = -1;
        INDEX_CLEAR_VALUE => clear_index: f32 = 0.0;
        DRAW_BUFFER => buffer: u32 = BACK;
    }
    struct DepthBuffer {
        DEPTH_FUNC => func: u32 = LESS, among(COMPARISONS);
        DEPTH_WRITEMASK => mask: bool = true;
        DEPTH_CLEAR_VALUE => clear: f32 = 1.0, clamped;
    }
    struct Stencil {
        STENCIL_FUNC => func: u32 = ALWAYS, among(COMPARISONS);
        STENCIL_REF => reference: i32 = 0;
        STENCIL_VALUE_MASK => tested: u32 = u32::MAX;
        STENCIL_FAIL..=STENCIL_PASS_DEPTH_PASS => operations: [u32; 3] = [KEEP; 3], among(STENCIL_OPERATIONS);
        STENCIL_WRITEMASK => mask: u32 = u32::MAX;
        STENCIL_CLEAR_VALUE => clear: i32 = 0;
    }
    struct Accumulation {
        ACCUM_CLEAR_VALUE => clear: Vec4 = Vec4::ZERO, |color: Vec4| Ok(color.clamp(Vec4::NEG_ONE, Vec4::ONE));
    }
    struct Multisample {
        SAMPLE_COVERAGE_VALUE => coverage: f32 = 1.0, clamped;
        SAMPLE_COVERAGE_INVERT => invert: bool = false;
    }
    struct Points {
        POINT_SIZE => size: f32 = 1.0, within(f32::MIN_POSITIVE..=f32::MAX);
        POINT_SIZE_MIN => least: f32 = 0.0, within(0.0..=f32::MAX);
        POINT_SIZE_MAX => most: f32 = limits::WIDTH, within(0.0..=f32::MAX);
        POINT_FADE_THRESHOLD_SIZE => fade_below: f32 = 1.0, within(0.0..=f32::MAX);
        POINT_DISTANCE_ATTENUATION => attenuation: Vec3 = Vec3::X;
        POINT_SPRITE_COORD_ORIGIN => origin: u32 = UPPER_LEFT, among(&[UPPER_LEFT, LOWER_LEFT]);
    }
    struct Lines {
        LINE_WIDTH => width: f32 = 1.0, within(f32::MIN_POSITIVE..=f32::MAX);
        LINE_STIPPLE_REPEAT => repeat: i32 = 1, |repeat: i32| Ok(repeat.clamp(1, 256));
        LINE_STIPPLE_PATTERN => pattern: u32 = 0xFFFF;
    }
    struct Polygons {
        CULL_FACE_MODE => cull_face: u32 = BACK, among(FACES);
        FRONT_FACE => front_face: u32 = CCW, among(&[CW, CCW]);
        POLYGON_MODE => modes: [u32; 2] = [FILL; 2];
        POLYGON_OFFSET_FACTOR => offset_factor: f32 = 0.0;
        POLYGON_OFFSET_UNITS => offset_units: f32 = 0.0;
    }
    struct Fog {
        FOG_MODE => mode: u32 = EXP, among(&[LINEAR, EXP, EXP2]);
        FOG_DENSITY => density: f32 = 1.0, within(0.0..=f32::MAX);
        FOG_START => start: f32 = 0.0;
        FOG_END => end: f32 = 1.0;
        FOG_COLOR => color: Vec4 = Vec4::ZERO, clamped;
        FOG_INDEX => index: f32 = 0.0;
        FOG_COORD_SRC => source: u32 = FRAGMENT_DEPTH, among(&[FRAGMENT_DEPTH, FOG_COORD]);
    }
    struct Viewport {
        VIEWPORT => area: [i32; 4] = [0; 4], area(2 * limits::FRAMEBUFFER_SIDE);
        DEPTH_RANGE => depths: [f32; 2] = [0.0, 1.0], clamped;
    }
    struct Scissor {
        SCISSOR_BOX => area: [i32; 4] = [0; 4], area(1 << 28);
    }
    struct Transform {
        MATRIX_MODE => matrix_mode: u32 = MODELVIEW, among(&[MODELVIEW, PROJECTION, TEXTURE]);
    }
    struct Listing {
        LIST_BASE => base: u32 = 0;
    }
    struct Hints {
        PERSPECTIVE_CORRECTION_HINT..=FOG_HINT => drawing: [u32; 5] = [DONT_CARE; 5], among(WISHES);
        GENERATE_MIPMAP_HINT => mipmaps: u32 = DONT_CARE, among(WISHES);
        TEXTURE_COMPRESSION_HINT => compression: u32 = DONT_CARE, among(WISHES);
    }
    /// The arrays hold a scale and a bias.
    struct PixelMode {
        RED_SCALE..=RED_BIAS => red: [f32; 2] = [1.0, 0.0];
        GREEN_SCALE..=GREEN_BIAS => green: [f32; 2] = [1.0, 0.0];
        BLUE_SCALE..=BLUE_BIAS => blue: [f32; 2] = [1.0, 0.0];
        ALPHA_SCALE..=ALPHA_BIAS => alpha: [f32; 2] = [1.0, 0.0];
        DEPTH_SCALE..=DEPTH_BIAS => depth: [f32; 2] = [1.0, 0.0];
        INDEX_SHIFT => index_shift: i32 = 0;
        INDEX_OFFSET => index_offset: i32 = 0;
        MAP_COLOR => map_color: bool = false;
        MAP_STENCIL => map_stencil: bool = false;
        ZOOM_X..=ZOOM_Y => zoom: [f32; 2] = [1.0; 2];
        READ_BUFFER => buffer: u32 = BACK;
    }
    struct Grids {
        MAP1_GRID_DOMAIN => curve: [f32; 2] = [0.0, 1.0];
        MAP1_GRID_SEGMENTS => curve_steps: i32 = 1, within(1..=i32::MAX);
        MAP2_GRID_DOMAIN => surface: [f32; 4] = [0.0, 1.0, 0.0, 1.0];
        MAP2_GRID_SEGMENTS => surface_steps: [i32; 2] = [1; 2],
            |steps: [i32; 2]| require(steps[0] > 0 && steps[1] > 0, OUT_OF_RANGE).map(|()| steps);
    }
}

#[derive(Clone, Copy, Default)]
pub(crate) struct State {
    pub enabled: Enabled,
    /// The attributes of the next vertex.
    pub current: [Vec4; ATTRIBUTES],
    pub raster_position: RasterPosition,
    pub color: ColorBuffer,
    pub depth: DepthBuffer,
    pub stencil: Stencil,
    pub accumulation: Accumulation,
    pub multisample: Multisample,
    pub points: Points,
    pub lines: Lines,
    pub polygons: Polygons,
    /// The polygon stipple's rows from the bottom up, with the leftmost pixel in the lowest bit.
    pub stipple: [u32; 32],
    pub lighting: Lighting,
    pub fog: Fog,
    pub units: [Unit; limits::UNITS],
    pub active_unit: usize,
    pub viewport: Viewport,
    pub scissor: Scissor,
    pub transform: Transform,
    /// The clip planes, in eye space.
    pub planes: [Vec4; limits::CLIP_PLANES],
    pub listing: Listing,
    pub hints: Hints,
    pub pixel_mode: PixelMode,
    pub grids: Grids,
}

impl State {
    pub fn new(window: Window) -> Self {
        let (enabled, area) = (Enabled::initial(), [0, 0, window.size[0], window.size[1]]);
        let mut state =
            Self { enabled, current: INITIAL, stipple: [u32::MAX; 32], ..Self::default() };
        (state.viewport.area, state.scissor.area) = (area, area);
        if !window.double_buffered {
            (state.color.buffer, state.pixel_mode.buffer) = (FRONT, FRONT);
        }
        state
    }

    pub fn unit(&mut self) -> &mut Unit {
        &mut self.units[self.active_unit]
    }

    /// Returns the buffer that is drawn into, and which of its channels are written.
    pub fn drawn_buffer(&self) -> (u32, [bool; 4]) {
        if self.color.buffer == NONE {
            (FRONT, [false; 4])
        } else {
            (self.color.buffer, self.color.mask)
        }
    }

    /// Copies the current colour into the material. With `COLOR_MATERIAL` on, the current colour
    /// overwrites part of the material for good.
    #[inline]
    pub fn track_color(&mut self) {
        if self.enabled.has(COLOR_MATERIAL) {
            let Lighting { materials, model, .. } = &mut self.lighting;
            for material in &mut materials[sides(model.tracked_face)] {
                material.set_color(model.tracked, self.current[COLORS]);
            }
        }
    }
}

/// Returns the indices of the sides that a face names: 0 is the front.
pub(crate) fn sides(face: u32) -> std::ops::Range<usize> {
    usize::from(face == BACK)..2 - usize::from(face == FRONT)
}
