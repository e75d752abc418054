//! The attribute stack.

use crate::consts::*;
use crate::error::{OVERFLOW, UNDERFLOW, require};
use crate::state::State;
use crate::texture::SavedSamplers;
use crate::{Gl, limits};

pub(crate) struct Saved {
    groups: u32,
    state: State,
    /// `TEXTURE_BIT` also covers the parameters of the bound textures.
    samplers: Option<SavedSamplers>,
}

impl Gl {
    /// Saves the state that a mask of `*_BIT` names, up to [`limits::STACK_DEPTH`] deep.
    pub fn push_attrib(&mut self, groups: u32) {
        self.command("glPushAttrib", move |gl| {
            require(gl.saved.len() < limits::STACK_DEPTH, OVERFLOW)?;
            let samplers = (groups & TEXTURE_BIT != 0).then(|| gl.save_samplers());
            gl.saved.push(Saved { groups, state: gl.state, samplers });
            Ok(())
        });
    }

    /// Restores only the groups that the matching push named.
    pub fn pop_attrib(&mut self) {
        self.command("glPopAttrib", |gl| {
            let Saved { groups, state: saved, samplers } = gl.saved.pop().ok_or(UNDERFLOW)?;
            macro_rules! restore {
                ($($group:ident: $($field:ident),+;)*) => {
                    $(if groups & $group != 0 { $(gl.state.$field = saved.$field;)+ })*
                };
            }
            restore! {
                CURRENT_BIT: current, raster_position;
                COLOR_BUFFER_BIT: color;
                DEPTH_BUFFER_BIT: depth;
                STENCIL_BUFFER_BIT: stencil;
                ACCUM_BUFFER_BIT: accumulation;
                MULTISAMPLE_BIT: multisample;
                POINT_BIT: points;
                LINE_BIT: lines;
                POLYGON_BIT: polygons;
                POLYGON_STIPPLE_BIT: stipple;
                LIGHTING_BIT: lighting;
                FOG_BIT: fog;
                TEXTURE_BIT: units, active_unit;
                VIEWPORT_BIT: viewport;
                SCISSOR_BIT: scissor;
                TRANSFORM_BIT: transform, planes;
                LIST_BIT: listing;
                HINT_BIT: hints;
                PIXEL_MODE_BIT: pixel_mode;
                EVAL_BIT: grids;
            }
            gl.state.enabled.restore(saved.enabled, groups);
            for (unit, saved) in gl.state.units.iter_mut().zip(&saved.units) {
                unit.enabled.restore(saved.enabled, groups);
            }
            gl.state.track_color();
            samplers.inspect(|samplers| gl.restore_samplers(samplers));
            Ok(())
        });
    }
}
