//! Reduces GL's state to what the device needs for a draw call.

use crate::consts::*;
use crate::device::{Fragment, Raster};
use crate::pixels::byte;
use crate::state::State;

impl Raster {
    /// Works out the raster state. `format` is that of the texture, if one applies. Polygon offset
    /// is left to the primitive.
    pub(super) fn new(state: &State, format: Option<u32>) -> Self {
        let on = |capability| state.enabled.has(capability);
        let logic_op = on(COLOR_LOGIC_OP).then_some(state.color.logic_op);
        let blend = match logic_op {
            Some(INVERT) => [ONE_MINUS_DST_COLOR, ZERO],
            Some(CLEAR) => [ZERO, ZERO],
            Some(NOOP) => [ZERO, ONE],
            None if on(BLEND) => state.color.blend_func,
            _ => [ONE, ZERO],
        };
        let mut fragment =
            Fragment { white: matches!(logic_op, Some(INVERT | SET)), ..Fragment::default() };
        // An alpha texture leaves the colour alone in every mode, as modulating by white does.
        match format.filter(|&format| format != ALPHA).map(|_| state.texturing.mode) {
            Some(DECAL) => fragment.texture_mode = 1,
            Some(BLEND) => {
                (fragment.texture_mode, fragment.texture_color) = (2, state.texturing.color)
            }
            Some(ADD) => fragment.texture_mode = 3,
            _ => {}
        }
        fragment.intensity = fragment.texture_mode > 1 && format == Some(INTENSITY);
        if on(FOG) {
            fragment.fog_color = state.fog.color;
            fragment.fog_mode = match state.fog.mode {
                LINEAR => 1,
                EXP => 2,
                _ => 3,
            };
        }
        let (function, reference) = state.color.alpha_func;
        fragment.alpha_test =
            (on(ALPHA_TEST) && function != ALWAYS).then(|| (function, byte(reference)));

        let [near, far] = state.depth_range;
        Self {
            viewport: state.viewport,
            depth_range: [near.min(far), near.max(far)],
            scissor: on(SCISSOR_TEST).then_some(state.scissor),
            blend: (blend != [ONE, ZERO]).then_some(blend),
            depth_func: on(DEPTH_TEST).then_some(state.depth.func),
            depth_mask: on(DEPTH_TEST) && state.depth.mask,
            color_mask: state.color.mask,
            offset: None,
            fragment,
        }
    }
}
