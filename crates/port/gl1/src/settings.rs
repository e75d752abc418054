//! Calls that only set state. `state.rs` has the rules for their values.

use glam::Vec4;

use crate::consts::*;
use crate::error::nth;
use crate::parameters::{Value, Values, among};
use crate::state::{FACES, sides};
use crate::{Gl, limits};

/// Declares each method with its call's name, its group of state, and what it sets there.
macro_rules! setters {
    ($($(#[$doc:meta])* $method:ident($($argument:ident: $kind:ty),*) $call:literal
        $($group:ident).+ { $($name:ident: $value:expr),* })*) => {
        impl Gl {$(
            $(#[$doc])*
            pub fn $method(&mut self, $($argument: $kind),*) {
                self.set($call, |state| &mut state.$($group).+, [$(($name, $value.values())),*]);
            }
        )*}
    };
}

setters! {
    /// Under `ALPHA_TEST`, keeps the fragments whose alpha compares so with `reference`.
    alpha_func(function: u32, reference: f32) "glAlphaFunc" color { ALPHA_TEST_FUNC: function, ALPHA_TEST_REF: reference }
    /// Sets the factors for `BLEND`.
    blend_func(source: u32, destination: u32) "glBlendFunc" color {
        BLEND_SRC_RGB: source, BLEND_DST_RGB: destination, BLEND_SRC_ALPHA: source, BLEND_DST_ALPHA: destination
    }
    /// Sets the factors for colour and for alpha apart.
    blend_func_separate(source: u32, destination: u32, source_alpha: u32, destination_alpha: u32) "glBlendFuncSeparate" color {
        BLEND_SRC_RGB: source, BLEND_DST_RGB: destination, BLEND_SRC_ALPHA: source_alpha, BLEND_DST_ALPHA: destination_alpha
    }
    /// Sets how the two terms of blending are put together.
    blend_equation(equation: u32) "glBlendEquation" color { BLEND_EQUATION: equation }
    /// Sets the colour of the `CONSTANT_*` factors.
    blend_color(color: [f32; 4]) "glBlendColor" color { BLEND_COLOR: color }
    /// Chooses the operation for `COLOR_LOGIC_OP`.
    logic_op(operation: u32) "glLogicOp" color { LOGIC_OP_MODE: operation }
    /// Sets whether red, green, blue and alpha are written, by clears too.
    color_mask(write: [bool; 4]) "glColorMask" color { COLOR_WRITEMASK: write }
    /// Sets the RGBA that [`clear`](Self::clear) fills with.
    clear_color(color: [f32; 4]) "glClearColor" color { COLOR_CLEAR_VALUE: color }
    /// Sets the mask for a window of colour indices. An RGBA context only remembers it.
    index_mask(mask: u32) "glIndexMask" color { INDEX_WRITEMASK: mask.cast_signed() }
    /// Sets what a window of colour indices is cleared to. An RGBA context only remembers it.
    clear_index(index: f32) "glClearIndex" color { INDEX_CLEAR_VALUE: index }
    /// Sets what the accumulation buffer is cleared to.
    clear_accum(color: [f32; 4]) "glClearAccum" accumulation { ACCUM_CLEAR_VALUE: color }

    /// Sets the depth that [`clear`](Self::clear) fills with.
    clear_depth(depth: f32) "glClearDepth" depth { DEPTH_CLEAR_VALUE: depth }
    /// Sets the comparison for `DEPTH_TEST`, from `NEVER` to `ALWAYS`.
    depth_func(function: u32) "glDepthFunc" depth { DEPTH_FUNC: function }
    /// Sets whether depth is written, by clears too.
    depth_mask(write: bool) "glDepthMask" depth { DEPTH_WRITEMASK: write }

    /// Sets the value that [`clear`](Self::clear) fills the stencil with.
    clear_stencil(value: i32) "glClearStencil" stencil { STENCIL_CLEAR_VALUE: value }
    /// Sets the comparison for `STENCIL_TEST`, which looks only at the bits of `mask`.
    stencil_func(function: u32, reference: i32, mask: u32) "glStencilFunc" stencil {
        STENCIL_FUNC: function, STENCIL_REF: reference, STENCIL_VALUE_MASK: mask
    }
    /// Sets what happens to the stencil after each outcome of the two tests.
    stencil_op(fail: u32, depth_fail: u32, pass: u32) "glStencilOp" stencil {
        STENCIL_FAIL: fail, STENCIL_PASS_DEPTH_FAIL: depth_fail, STENCIL_PASS_DEPTH_PASS: pass
    }
    /// Sets which bits of the stencil are written, by clears too.
    stencil_mask(mask: u32) "glStencilMask" stencil { STENCIL_WRITEMASK: mask }
    /// Sets the share of a pixel's samples that `SAMPLE_COVERAGE` lets through.
    sample_coverage(share: f32, invert: bool) "glSampleCoverage" multisample {
        SAMPLE_COVERAGE_VALUE: share, SAMPLE_COVERAGE_INVERT: invert
    }

    /// Sets the size of points in pixels. They are drawn no larger than [`limits::WIDTH`].
    point_size(size: f32) "glPointSize" points { POINT_SIZE: size }
    /// Sets the width of lines in pixels. They are drawn no wider than [`limits::WIDTH`].
    line_width(width: f32) "glLineWidth" lines { LINE_WIDTH: width }
    /// Sets the pattern for `LINE_STIPPLE`, lowest bit first, and how many pixels each bit lasts.
    line_stipple(repeat: i32, pattern: u16) "glLineStipple" lines {
        LINE_STIPPLE_REPEAT: repeat, LINE_STIPPLE_PATTERN: u32::from(pattern)
    }
    /// Sets what `CULL_FACE` drops: `FRONT`, `BACK` or `FRONT_AND_BACK`.
    cull_face(face: u32) "glCullFace" polygons { CULL_FACE_MODE: face }
    /// Sets whether corners that run `CW` or `CCW` in the window make a front.
    front_face(winding: u32) "glFrontFace" polygons { FRONT_FACE: winding }
    /// Shifts a polygon's depth by `factor` times its slope, and `units` of the smallest step.
    polygon_offset(factor: f32, units: f32) "glPolygonOffset" polygons {
        POLYGON_OFFSET_FACTOR: factor, POLYGON_OFFSET_UNITS: units
    }
    /// Chooses `SMOOTH`, as at first, or `FLAT` for one colour a face.
    shade_model(model: u32) "glShadeModel" lighting.model { SHADE_MODEL: model }

    /// Sets the viewport, in the picture's pixels from the bottom left.
    viewport(x: i32, y: i32, width: i32, height: i32) "glViewport" viewport { VIEWPORT: [x, y, width, height] }
    /// Sets the depths that the near and far planes are given.
    depth_range(near: f32, far: f32) "glDepthRange" viewport { DEPTH_RANGE: [near, far] }
    /// Sets what `SCISSOR_TEST` confines draws and clears to.
    scissor(x: i32, y: i32, width: i32, height: i32) "glScissor" scissor { SCISSOR_BOX: [x, y, width, height] }
    /// Chooses the stack that matrix calls change: `MODELVIEW`, `PROJECTION` or `TEXTURE`.
    matrix_mode(mode: u32) "glMatrixMode" transform { MATRIX_MODE: mode }
    /// Sets what [`call_lists`](Self::call_lists) adds to each offset.
    list_base(base: u32) "glListBase" listing { LIST_BASE: base }
    /// Remembers a hint, which changes nothing that is drawn.
    hint(target: u32, wish: u32) "glHint" hints { target: wish }
    /// Sets how much [`draw_pixels`](Self::draw_pixels) enlarges an image. A negative zoom mirrors it.
    pixel_zoom(x: f32, y: f32) "glPixelZoom" pixel_mode { ZOOM_X: x, ZOOM_Y: y }
    /// Divides the range that [`eval_mesh1`](Self::eval_mesh1) steps through.
    map_grid1(steps: i32, from: f32, to: f32) "glMapGrid1" grids { MAP1_GRID_SEGMENTS: steps, MAP1_GRID_DOMAIN: [from, to] }
    /// Divides the ranges that [`eval_mesh2`](Self::eval_mesh2) steps through.
    map_grid2(u_steps: i32, u1: f32, u2: f32, v_steps: i32, v1: f32, v2: f32) "glMapGrid2" grids {
        MAP2_GRID_SEGMENTS: [u_steps, v_steps], MAP2_GRID_DOMAIN: [u1, u2, v1, v2]
    }
}

impl Gl {
    /// Sets a parameter of the fog. `FOG_MODE` takes its enum as a number, as `glFogf` does.
    pub fn fog(&mut self, name: u32, values: &[f32]) {
        self.set("glFog", |state| &mut state.fog, [(name, Values::new(values))]);
    }

    /// Sets how points shrink with their distance, or the bounds of their size.
    pub fn point_parameter(&mut self, name: u32, values: &[f32]) {
        self.set("glPointParameter", |state| &mut state.points, [(name, Values::new(values))]);
    }

    /// Sets a scale, a bias or the like, which images pass through on their way in or out.
    pub fn pixel_transfer(&mut self, name: u32, values: &[f32]) {
        self.set("glPixelTransfer", |state| &mut state.pixel_mode, [(name, Values::new(values))]);
    }

    /// Draws the polygons that show that face as `POINT`, `LINE` or `FILL`.
    pub fn polygon_mode(&mut self, face: u32, mode: u32) {
        self.command("glPolygonMode", move |gl| {
            gl.state.polygons.modes[sides(among(FACES)(face)?)]
                .fill(among(&[POINT, LINE, FILL])(mode)?);
            Ok(())
        });
    }

    /// Sets a clip plane. Its equation goes through the modelview matrix as it is now.
    pub fn clip_plane(&mut self, plane: u32, equation: [f32; 4]) {
        self.command("glClipPlane", move |gl| {
            let plane = nth(plane, CLIP_PLANE0, limits::CLIP_PLANES)?;
            gl.state.planes[plane] =
                crate::matrices::carry_plane(&gl.matrices.modelview.top, Vec4::from(equation));
            Ok(())
        });
    }
}
