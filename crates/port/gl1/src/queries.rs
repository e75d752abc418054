//! `glGet`. Every answer comes from our own state, never from the device.

use std::ffi::CStr;

use crate::consts::*;
use crate::device::{EXTRA, UNIT_SLOTS};
use crate::error::{Outcome, nth, unknown};
use crate::matrices::Stack;
use crate::parameters::{Group, Value, Values, is_fraction};
use crate::texture::TARGETS;
use crate::vertices::*;
use crate::{Gl, limits};

/// The values of a piece of state. A query that gives none has set a GL error.
#[derive(Clone, Debug, PartialEq)]
pub struct Answer {
    /// The values as `glGetDoublev` gives them. A truth is 0 or 1, and an enum its number.
    pub values: Vec<f64>,
    /// Whether they are colours, normals or depths, which are spread over the whole range when
    /// asked for as integers.
    fractions: bool,
}

impl Answer {
    pub(crate) fn new<T: Into<f64>>(values: impl IntoIterator<Item = T>) -> Self {
        Self { values: values.into_iter().map(Into::into).collect(), fractions: false }
    }

    /// Returns the values as `glGetFloatv` gives them.
    pub fn floats(&self) -> impl Iterator<Item = f32> {
        self.values.iter().map(|&value| value as f32)
    }

    /// Returns the values as `glGetIntegerv` gives them: rounded, with 1.0 of a colour, normal or
    /// depth as `i32::MAX`. A mask keeps its bits.
    pub fn integers(&self) -> impl Iterator<Item = i32> {
        self.values.iter().map(|&value| match self.fractions {
            true => libm::round(value * f64::from(i32::MAX)) as i32,
            false => libm::round(value) as i64 as i32,
        })
    }
}

fn count(count: usize) -> Values {
    (count as u32).values()
}

impl Gl {
    pub(crate) fn ask(
        &mut self,
        call: &'static str,
        name: u32,
        find: impl FnOnce(&mut Self) -> Outcome<Values>,
    ) -> Option<Answer> {
        let values = self.at_once(call, find)?;
        Some(Answer { values: values.numbers().to_vec(), fractions: is_fraction(name) })
    }

    /// Returns a piece of state.
    pub fn get(&mut self, name: u32) -> Option<Answer> {
        let matrix = match name {
            MODELVIEW_MATRIX..=TEXTURE_MATRIX => {
                self.stacks()[(name - MODELVIEW_MATRIX) as usize].top
            }
            TRANSPOSE_MODELVIEW_MATRIX..=TRANSPOSE_TEXTURE_MATRIX => {
                self.stacks()[(name - TRANSPOSE_MODELVIEW_MATRIX) as usize].top.transpose()
            }
            _ => return self.ask("glGet", name, |gl| gl.find(name)),
        };
        self.at_once("glGet", |_| Ok(Answer::new(matrix.to_cols_array())))
    }

    /// Returns `VENDOR`, `RENDERER`, `VERSION` or `EXTENSIONS`: the layer's own, never the
    /// driver's.
    pub fn get_string(&mut self, name: u32) -> Option<&'static CStr> {
        self.at_once("glGetString", |_| match name {
            VENDOR => Ok(c"rejoin"),
            RENDERER => Ok(c"OpenGL 1.x on OpenGL ES 3"),
            VERSION => Ok(OUR_VERSION),
            EXTENSIONS => Ok(OUR_EXTENSIONS),
            _ => Err(unknown(name)),
        })
    }

    /// Returns a clip plane's equation, in eye space.
    pub fn get_clip_plane(&mut self, plane: u32) -> Option<Answer> {
        self.ask("glGetClipPlane", plane, |gl| {
            Ok(gl.state.planes[nth(plane, CLIP_PLANE0, limits::CLIP_PLANES)?].values())
        })
    }

    fn stacks(&self) -> [&Stack; 3] {
        [
            &self.matrices.modelview,
            &self.matrices.projection,
            &self.matrices.texture[self.state.active_unit],
        ]
    }

    fn find(&mut self, name: u32) -> Outcome<Values> {
        macro_rules! first_of {
            ($($($group:ident).+),*) => {
                Err(()) $(.or_else(|_| self.state.$($group).+.get(name)))*
            };
        }
        first_of!(
            viewport,
            transform,
            color,
            depth,
            stencil,
            accumulation,
            multisample,
            points,
            lines
        )
        .or_else(|_| {
            first_of!(polygons, lighting.model, fog, scissor, listing, hints, pixel_mode, grids)
        })
        .or_else(|_| self.client.get(name))
        .or_else(|_| self.picking.get(name))
        .or_else(|_| self.work_out(name))
        .or_else(|_| limit(name))
        .or_else(|_| self.is_on(name).map(Value::values))
    }

    fn work_out(&self, name: u32) -> Outcome<Values> {
        let (state, window, open_list) =
            (&self.state, &self.device.window, self.lists.open.as_ref());
        let (current, raster, unit) = (&state.current, &state.raster_position, state.active_unit);
        if let Some(target) = TARGETS.iter().position(|target| target.binding == name) {
            return Ok(state.units[unit].bound[target].values());
        }
        Ok(match name {
            CURRENT_COLOR => current[COLORS].values(),
            CURRENT_SECONDARY_COLOR => current[SECONDARY_COLORS].values(),
            CURRENT_NORMAL => current[NORMALS].truncate().values(),
            CURRENT_TEXTURE_COORDS => current[TEX_COORDS + unit].values(),
            CURRENT_FOG_COORD => current[FOG_COORDS].x.values(),
            CURRENT_INDEX => current[COLOR_INDICES].x.values(),
            EDGE_FLAG => current[EDGE_FLAGS].x.values(),
            CURRENT_RASTER_POSITION => raster.window.values(),
            CURRENT_RASTER_POSITION_VALID => raster.valid.values(),
            CURRENT_RASTER_COLOR => raster.corner[crate::device::SHADE].values(),
            CURRENT_RASTER_DISTANCE => raster.corner[EXTRA].w.values(),
            CURRENT_RASTER_TEXTURE_COORDS => raster.corner[UNIT_SLOTS[unit]].values(),
            CURRENT_RASTER_INDEX => count(1),
            BLEND_SRC => state.color.source.values(),
            BLEND_DST => state.color.destination.values(),
            ACTIVE_TEXTURE => (TEXTURE0 + unit as u32).values(),
            MODELVIEW_STACK_DEPTH..=TEXTURE_STACK_DEPTH => {
                count(self.stacks()[(name - MODELVIEW_STACK_DEPTH) as usize].below.len() + 1)
            }
            ATTRIB_STACK_DEPTH => count(self.saved.len()),
            CLIENT_ATTRIB_STACK_DEPTH => count(self.saved_clients.len()),
            LIST_INDEX => open_list.map_or(0, |list| list.name).values(),
            LIST_MODE => open_list.map_or(0, |list| list.mode).values(),
            PIXEL_MAP_I_TO_I_SIZE..=PIXEL_MAP_A_TO_A_SIZE => {
                count(self.pixel_maps.0[(name - PIXEL_MAP_I_TO_I_SIZE) as usize].len())
            }
            RED_BITS..=STENCIL_BITS => window.bits[(name - RED_BITS) as usize].values(),
            DOUBLEBUFFER => window.double_buffered.values(),
            SAMPLES => window.samples.values(),
            SAMPLE_BUFFERS => (window.samples > 0).values(),
            _ => return Err(unknown(name)),
        })
    }
}

/// Returns what is the same in every context.
fn limit(name: u32) -> Outcome<Values> {
    Ok(match name {
        RGBA_MODE => true.values(),
        INDEX_MODE | INDEX_BITS | STEREO | AUX_BUFFERS => count(0),
        ACCUM_RED_BITS..=ACCUM_ALPHA_BITS => count(16),
        NUM_COMPRESSED_TEXTURE_FORMATS => count(0),
        COMPRESSED_TEXTURE_FORMATS => Values::new::<f64>(&[]),
        SUBPIXEL_BITS => count(4),
        LINE_WIDTH_RANGE
        | POINT_SIZE_RANGE
        | ALIASED_LINE_WIDTH_RANGE
        | ALIASED_POINT_SIZE_RANGE => [1.0, limits::WIDTH].values(),
        LINE_WIDTH_GRANULARITY | POINT_SIZE_GRANULARITY => 0.125f32.values(),
        MAX_LIGHTS => count(limits::LIGHTS),
        MAX_CLIP_PLANES => count(limits::CLIP_PLANES),
        MAX_TEXTURE_UNITS => count(limits::UNITS),
        MAX_TEXTURE_SIZE | MAX_CUBE_MAP_TEXTURE_SIZE => limits::TEXTURE_SIDE.values(),
        MAX_3D_TEXTURE_SIZE => limits::VOLUME_SIDE.values(),
        MAX_TEXTURE_LOD_BIAS => limits::LOD_BIAS.values(),
        MAX_TEXTURE_MAX_ANISOTROPY_EXT => limits::ANISOTROPY.values(),
        MAX_VIEWPORT_DIMS => [limits::FRAMEBUFFER_SIDE; 2].values(),
        MAX_ELEMENTS_VERTICES | MAX_ELEMENTS_INDICES => count(limits::VERTICES),
        MAX_EVAL_ORDER => limits::EVALUATOR_ORDER.values(),
        MAX_PIXEL_MAP_TABLE => count(limits::PIXEL_MAP),
        MAX_LIST_NESTING => count(limits::LIST_NESTING),
        MAX_ATTRIB_STACK_DEPTH..=MAX_TEXTURE_STACK_DEPTH | MAX_CLIENT_ATTRIB_STACK_DEPTH => {
            count(limits::STACK_DEPTH)
        }
        _ => return Err(unknown(name)),
    })
}
