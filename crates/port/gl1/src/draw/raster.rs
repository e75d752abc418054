//! Reduces GL's state to what the device needs for a draw call.

use super::view::depth_range;
use crate::consts::*;
use crate::device::program::Shape;
use crate::device::{Blend, Raster};
use crate::pixels::byte;
use crate::state::{ColorBuffer, State, Stencil};
use crate::texture::Textures;
use crate::{Window, limits};

/// Returns the source that a logic operation is blended from, and its two factors. The result is
/// exact in each channel in which either colour is 0 or 1.
fn blending_for(operation: u32) -> (Option<u32>, [u32; 2]) {
    let factors = match operation {
        CLEAR => [ZERO, ZERO],
        NOOP => [ZERO, ONE],
        AND => [DST_COLOR, ZERO],
        AND_INVERTED => [ZERO, ONE_MINUS_SRC_COLOR],
        AND_REVERSE | NOR | INVERT => [ONE_MINUS_DST_COLOR, ZERO],
        XOR | EQUIV => [ONE_MINUS_DST_COLOR, ONE_MINUS_SRC_COLOR],
        OR | OR_INVERTED => [ONE, ONE_MINUS_SRC_COLOR],
        _ => [ONE, ZERO],
    };
    match operation {
        INVERT | SET => (Some(SET), factors),
        NOR | EQUIV | OR_INVERTED | COPY_INVERTED => (Some(COPY_INVERTED), factors),
        _ => (None, factors),
    }
}

impl Raster {
    /// Works out the raster state, and the name of the plain texture if one applies.
    pub(crate) fn new(state: &State, textures: &Textures, window: &Window) -> (Self, Option<u32>) {
        let on = |capability| state.enabled.has(capability);
        let (buffer, color_mask) = state.drawn_buffer();
        let mut raster = Self {
            buffer,
            color_mask,
            viewport: state.viewport.area,
            depth_range: depth_range(state),
            scissor: on(SCISSOR_TEST).then_some(state.scissor.area),
            depth_func: on(DEPTH_TEST).then_some(state.depth.func),
            depth_mask: on(DEPTH_TEST) && state.depth.mask,
            stencil: on(STENCIL_TEST).then_some(Stencil { clear: 0, ..state.stencil }),
            samples: (window.samples > 0)
                .then(|| (state.enabled.run(MULTISAMPLE, 4), state.multisample)),
            ..Self::default()
        };
        let Self { program, settings, blend, .. } = &mut raster;
        let ColorBuffer {
            source,
            destination,
            source_alpha,
            destination_alpha,
            equation,
            constant,
            ..
        } = state.color;
        if on(COLOR_LOGIC_OP) {
            let (logic, [source, destination]) = blending_for(state.color.logic_op);
            let factors = [source, destination, source, destination];
            (program.logic, *blend) =
                (logic, Some(Blend { factors, equation: FUNC_ADD, constant }));
        } else if on(BLEND) {
            *blend = Some(Blend {
                factors: [source, destination, source_alpha, destination_alpha],
                equation,
                constant,
            });
        }
        blend
            .take_if(|blend| blend.factors == [ONE, ZERO, ONE, ZERO] && blend.equation == FUNC_ADD);
        if on(FOG) {
            let fog = &state.fog;
            let scale = if fog.end == fog.start { 1.0 } else { 1.0 / (fog.end - fog.start) };
            settings.fog =
                if fog.mode == LINEAR { [fog.end * scale, -scale] } else { [0.0, fog.density] };
            (program.fog, settings.fog_color) = (Some(fog.mode), fog.color.into());
        }
        if on(ALPHA_TEST) && state.color.alpha_func != ALWAYS {
            program.alpha_test = Some(state.color.alpha_func);
            settings.alpha_reference = byte(state.color.alpha_reference).into();
        }
        program.color_sum =
            if on(LIGHTING) { state.lighting.model.colors != SINGLE_COLOR } else { on(COLOR_SUM) };
        let plain = textures.apply(&state.units, &mut raster);
        (raster, plain)
    }

    /// Sets what depends on whether `FILL`, `LINE` or `POINT` is drawn.
    pub(super) fn shape(&mut self, state: &State, mode: u32, of_polygon: bool) {
        let on = |capability| state.enabled.has(capability);
        // Multisampling takes the place of smoothing.
        let smooth = |capability| on(capability) && !(self.samples.is_some() && on(MULTISAMPLE));
        let (shape, offset) = match mode {
            FILL if on(POLYGON_STIPPLE) => (Shape::StippledPolygon, POLYGON_OFFSET_FILL),
            FILL => (Shape::Solid, POLYGON_OFFSET_FILL),
            LINE if smooth(LINE_SMOOTH) || on(LINE_STIPPLE) => (
                Shape::Line { smooth: smooth(LINE_SMOOTH), stippled: on(LINE_STIPPLE) },
                POLYGON_OFFSET_LINE,
            ),
            LINE => (Shape::Solid, POLYGON_OFFSET_LINE),
            _ if smooth(POINT_SMOOTH) && !on(POINT_SPRITE) => {
                (Shape::SmoothPoint, POLYGON_OFFSET_POINT)
            }
            _ => (Shape::Solid, POLYGON_OFFSET_POINT),
        };
        let (lines, polygons) = (&state.lines, &state.polygons);
        let half_width = lines.width.clamp(1.0, limits::WIDTH) / 2.0 + 0.5;
        self.program.shape = shape;
        self.offset =
            (of_polygon && on(offset)).then_some([polygons.offset_factor, polygons.offset_units]);
        self.stipple = (shape == Shape::StippledPolygon).then_some(state.stipple);
        self.settings.line = match shape {
            Shape::Line { .. } => [half_width, lines.repeat as f32, lines.pattern as f32, 0.0],
            _ => [0.0; 4],
        };
    }
}
