//! Calls that only set raster state.

use crate::consts::*;
use crate::error::{OUT_OF_RANGE, Outcome, TOO_SHORT, UNKNOWN_ENUM, one_of, require};
use crate::state::{Enabled, FACES, sides, unit};
use crate::{Gl, limits};

/// The values of a call such as `glLightfv`, owned so that a display list can keep them.
#[derive(Clone, Copy)]
pub(crate) struct Values([f32; 4], usize);

impl Values {
    pub fn new(given: &[f32]) -> Self {
        Self(std::array::from_fn(|index| given.get(index).copied().unwrap_or(0.0)), given.len())
    }

    pub fn array<const N: usize>(self) -> Outcome<[f32; N]> {
        require(self.1 >= N, TOO_SHORT).map(|()| std::array::from_fn(|index| self.0[index]))
    }

    pub fn number(self) -> Outcome<f32> {
        self.array().map(|[number]| number)
    }

    pub fn within(self, least: f32, most: f32) -> Outcome<f32> {
        let number = self.number()?;
        require((least..=most).contains(&number), OUT_OF_RANGE).map(|()| number)
    }
}

fn comparison(function: u32) -> Outcome<u32> {
    require(matches!(function, NEVER..=ALWAYS), UNKNOWN_ENUM).map(|()| function)
}

fn area(area: [i32; 4], most: i32) -> Outcome<[i32; 4]> {
    require(area[2] >= 0 && area[3] >= 0, OUT_OF_RANGE)
        .map(|()| area.map(|value| value.clamp(-most, most)))
}

impl Gl {
    /// Turns a capability on. A capability that the layer lacks is `INVALID_ENUM`.
    pub fn enable(&mut self, capability: u32) {
        self.command("glEnable", move |gl| {
            gl.state.enabled.set(Enabled::bit(capability).ok_or(UNKNOWN_ENUM)?, true);
            gl.state.track_color();
            Ok(())
        });
    }

    /// Turns a capability off. It also accepts a few that cannot be enabled, such as `TEXTURE_1D`
    /// and the stipples.
    pub fn disable(&mut self, capability: u32) {
        self.command("glDisable", move |gl| {
            match Enabled::bit(capability) {
                Some(bit) => gl.state.enabled.set(bit, false),
                // Games switch these off to be sure, and off is what they are.
                None => {
                    _ = one_of(
                        capability,
                        &[
                            TEXTURE_1D,
                            TEXTURE_GEN_S,
                            TEXTURE_GEN_T,
                            CLIP_PLANE0,
                            LINE_STIPPLE,
                            POLYGON_STIPPLE,
                        ],
                    )?
                }
            }
            Ok(())
        });
    }

    /// Sets a parameter of the fog. `FOG_MODE` takes its enum as a number, as `glFogf` does.
    pub fn fog(&mut self, parameter: u32, values: &[f32]) {
        let values = Values::new(values);
        self.command("glFog", move |gl| {
            let fog = &mut gl.state.fog;
            match parameter {
                FOG_MODE => fog.mode = one_of(values.number()? as u32, &[LINEAR, EXP, EXP2])?,
                FOG_DENSITY => fog.density = values.within(0.0, f32::MAX)?,
                FOG_START => fog.start = values.number()?,
                FOG_END => fog.end = values.number()?,
                FOG_COLOR => fog.color = values.array()?.map(unit),
                _ => return Err(UNKNOWN_ENUM),
            }
            Ok(())
        });
    }

    /// Under `ALPHA_TEST`, keeps the fragments whose alpha compares so with `reference`, from 0 to 1.
    pub fn alpha_func(&mut self, function: u32, reference: f32) {
        self.command("glAlphaFunc", move |gl| {
            gl.state.color.alpha_func = (comparison(function)?, unit(reference));
            Ok(())
        });
    }

    /// Sets the factors for `BLEND`. `SRC_ALPHA_SATURATE` can only be the source's.
    pub fn blend_func(&mut self, source: u32, destination: u32) {
        self.command("glBlendFunc", move |gl| {
            let known = |factor| matches!(factor, ZERO | ONE | SRC_COLOR..=ONE_MINUS_DST_COLOR);
            require(
                (known(source) || source == SRC_ALPHA_SATURATE) && known(destination),
                UNKNOWN_ENUM,
            )?;
            gl.state.color.blend_func = [source, destination];
            Ok(())
        });
    }

    /// Chooses the logic operation. Only the operations that blending can do are supported.
    pub fn logic_op(&mut self, operation: u32) {
        self.command("glLogicOp", move |gl| {
            gl.state.color.logic_op = one_of(operation, &[CLEAR, COPY, NOOP, INVERT, SET])?;
            Ok(())
        });
    }

    /// Sets whether red, green, blue and alpha are written, by clears too.
    pub fn color_mask(&mut self, write: [bool; 4]) {
        self.command("glColorMask", move |gl| {
            gl.state.color.mask = write;
            Ok(())
        });
    }

    /// Sets the RGBA that [`clear`](Self::clear) fills with, held to 0 to 1.
    pub fn clear_color(&mut self, color: [f32; 4]) {
        self.command("glClearColor", move |gl| {
            gl.state.color.clear = color.map(unit);
            Ok(())
        });
    }

    /// Sets the depth that [`clear`](Self::clear) fills with, held to 0 to 1.
    pub fn clear_depth(&mut self, depth: f32) {
        self.command("glClearDepth", move |gl| {
            gl.state.depth.clear = unit(depth);
            Ok(())
        });
    }

    /// Sets the comparison for `DEPTH_TEST`, from `NEVER` to `ALWAYS`.
    pub fn depth_func(&mut self, function: u32) {
        self.command("glDepthFunc", move |gl| {
            gl.state.depth.func = comparison(function)?;
            Ok(())
        });
    }

    /// Sets whether depth is written, by clears too.
    pub fn depth_mask(&mut self, write: bool) {
        self.command("glDepthMask", move |gl| {
            gl.state.depth.mask = write;
            Ok(())
        });
    }

    /// Sets the depths that the near and far planes are given, each held to 0 to 1.
    pub fn depth_range(&mut self, near: f32, far: f32) {
        self.command("glDepthRange", move |gl| {
            gl.state.depth_range = [unit(near), unit(far)];
            Ok(())
        });
    }

    /// Sets what `CULL_FACE` drops: `FRONT`, `BACK` or `FRONT_AND_BACK`.
    pub fn cull_face(&mut self, face: u32) {
        self.command("glCullFace", move |gl| {
            gl.state.polygon.cull_face = one_of(face, FACES)?;
            Ok(())
        });
    }

    /// Sets whether corners that run `CW` or `CCW` in the window make a front.
    pub fn front_face(&mut self, winding: u32) {
        self.command("glFrontFace", move |gl| {
            gl.state.polygon.front_face = one_of(winding, &[CW, CCW])?;
            Ok(())
        });
    }

    /// Draws the polygons that show that face as `POINT`, `LINE` or `FILL`.
    pub fn polygon_mode(&mut self, face: u32, mode: u32) {
        self.command("glPolygonMode", move |gl| {
            gl.state.polygon.modes[sides(one_of(face, FACES)?)]
                .fill(one_of(mode, &[POINT, LINE, FILL])?);
            Ok(())
        });
    }

    /// Shifts a polygon's depth by `factor` times its slope, and `units` of the smallest step.
    pub fn polygon_offset(&mut self, factor: f32, units: f32) {
        self.command("glPolygonOffset", move |gl| {
            gl.state.polygon.offset = [factor, units];
            Ok(())
        });
    }

    /// Sets the width of lines, in pixels, above 0. Lines are drawn no wider than
    /// [`limits::WIDTH`].
    pub fn line_width(&mut self, width: f32) {
        self.command("glLineWidth", move |gl| {
            require(width > 0.0, OUT_OF_RANGE)?;
            gl.state.line_width = width;
            Ok(())
        });
    }

    /// Sets the size of points, in pixels, above 0. Points are drawn no larger than
    /// [`limits::WIDTH`].
    pub fn point_size(&mut self, size: f32) {
        self.command("glPointSize", move |gl| {
            require(size > 0.0, OUT_OF_RANGE)?;
            gl.state.point_size = size;
            Ok(())
        });
    }

    /// Sets the viewport, in the picture's pixels, from the bottom left.
    pub fn viewport(&mut self, x: i32, y: i32, width: i32, height: i32) {
        self.command("glViewport", move |gl| {
            gl.state.viewport = area([x, y, width, height], 2 * limits::FRAMEBUFFER_SIDE)?;
            Ok(())
        });
    }

    /// Sets what `SCISSOR_TEST` confines draws and clears to, in the picture's pixels from the
    /// bottom left.
    pub fn scissor(&mut self, x: i32, y: i32, width: i32, height: i32) {
        self.command("glScissor", move |gl| {
            gl.state.scissor = area([x, y, width, height], 1 << 28)?;
            Ok(())
        });
    }

    /// Checks the hint, and ignores it.
    pub fn hint(&mut self, target: u32, mode: u32) {
        let known =
            matches!((target, mode), (PERSPECTIVE_CORRECTION_HINT..=FOG_HINT, DONT_CARE..=NICEST));
        self.command("glHint", move |_| require(known, UNKNOWN_ENUM));
    }
}
