//! The attribute stack.

use crate::consts::*;
use crate::error::{Fault, require};
use crate::state::State;
use crate::texture::Sampler;
use crate::{Gl, limits};

pub(crate) const OVERFLOW: Fault = Fault(STACK_OVERFLOW, "the stack is full");
pub(crate) const UNDERFLOW: Fault = Fault(STACK_UNDERFLOW, "nothing was pushed");

pub(crate) struct Saved {
    groups: u32,
    state: State,
    /// `TEXTURE_BIT` also covers the parameters of the bound texture.
    sampler: Option<Sampler>,
}

impl Gl {
    /// Saves the state that a mask of `*_BIT` names, up to [`limits::STACK_DEPTH`] deep.
    pub fn push_attrib(&mut self, groups: u32) {
        self.command("glPushAttrib", move |gl| {
            require(gl.saved.len() < limits::STACK_DEPTH, OVERFLOW)?;
            let sampler = (groups & TEXTURE_BIT != 0).then(|| gl.bound_texture().sampler);
            gl.saved.push(Saved { groups, state: gl.state, sampler });
            Ok(())
        });
    }

    /// Restores only the groups that the matching push named.
    pub fn pop_attrib(&mut self) {
        self.command("glPopAttrib", |gl| {
            let Saved { groups, state: saved, sampler } = gl.saved.pop().ok_or(UNDERFLOW)?;
            macro_rules! restore {
                ($($group:ident: $($field:ident),+;)*) => {
                    $(if groups & $group != 0 { $(gl.state.$field = saved.$field;)+ })*
                };
            }
            restore! {
                CURRENT_BIT: current;
                COLOR_BUFFER_BIT: color;
                DEPTH_BUFFER_BIT: depth;
                POLYGON_BIT: polygon;
                LIGHTING_BIT: lighting;
                FOG_BIT: fog;
                TEXTURE_BIT: texturing;
                VIEWPORT_BIT: viewport, depth_range;
                SCISSOR_BIT: scissor;
                LINE_BIT: line_width;
                POINT_BIT: point_size;
                TRANSFORM_BIT: matrix_mode;
                LIST_BIT: list_base;
                PIXEL_MODE_BIT: read_buffer;
            }
            gl.state.enabled.restore(saved.enabled, groups);
            gl.state.track_color();
            match sampler {
                Some(sampler) if gl.textures.exists(saved.texturing.bound) => {
                    gl.set_sampler(sampler)
                }
                Some(_) => gl.state.texturing.bound = 0,
                None => {}
            }
            Ok(())
        });
    }
}
