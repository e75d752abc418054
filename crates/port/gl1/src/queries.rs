//! `glGet`. Every answer comes from our own state, never from the device.

use std::ffi::CStr;

use crate::consts::*;
use crate::error::{Outcome, UNKNOWN_ENUM, one_of};
use crate::state::Enabled;
use crate::{Gl, limits};

/// The values of a piece of state.
#[derive(Clone, Debug, PartialEq)]
pub struct Answer {
    /// The values as `glGetDoublev` gives them. A truth is 0 or 1, and an enum its number.
    pub values: Vec<f64>,
    /// Whether they are colours, normals or depths, which are spread over the whole range when
    /// asked for as integers.
    fractions: bool,
}

impl Answer {
    /// Returns the values as `glGetFloatv` gives them.
    pub fn floats(&self) -> impl Iterator<Item = f32> {
        self.values.iter().map(|&value| value as f32)
    }

    /// Returns the values as `glGetIntegerv` gives them: rounded, with 1.0 of a colour, normal or
    /// depth as `i32::MAX`.
    pub fn integers(&self) -> impl Iterator<Item = i32> {
        let scale = if self.fractions { i32::MAX.into() } else { 1.0 };
        self.values.iter().map(move |value| libm::round(value * scale) as i32)
    }
}

fn numbers<T: Into<f64>>(values: impl IntoIterator<Item = T>) -> Answer {
    Answer { values: values.into_iter().map(Into::into).collect(), fractions: false }
}

fn number(value: impl Into<f64>) -> Answer {
    numbers([value])
}

fn fractions(values: impl IntoIterator<Item = f32>) -> Answer {
    Answer { fractions: true, ..numbers(values) }
}

impl Gl {
    /// Returns a piece of state. An unknown parameter, or a call inside a primitive, gives `None`
    /// and a GL error.
    pub fn get(&mut self, parameter: u32) -> Option<Answer> {
        self.at_once("glGet", |gl| gl.answer(parameter))
    }

    /// Returns whether a capability or a client array is on. An unknown one is false, with a GL
    /// error.
    pub fn is_enabled(&mut self, capability: u32) -> bool {
        self.at_once("glIsEnabled", |gl| gl.is_on(capability)).unwrap_or(false)
    }

    /// Returns `VENDOR`, `RENDERER`, `VERSION` or `EXTENSIONS`: the layer's own, never the
    /// driver's.
    pub fn get_string(&mut self, name: u32) -> Option<&'static CStr> {
        self.at_once("glGetString", |_| match name {
            VENDOR => Ok(c"rejoin"),
            RENDERER => Ok(c"OpenGL 1.x on OpenGL ES 3"),
            VERSION => Ok(c"1.1"),
            EXTENSIONS => Ok(c"GL_EXT_bgra GL_EXT_rescale_normal GL_EXT_texture_edge_clamp GL_EXT_texture_env_add"),
            _ => Err(UNKNOWN_ENUM),
        })
    }

    /// Returns a light's parameter. Positions and directions come back in eye space. `None` comes
    /// with a GL error.
    pub fn get_light(&mut self, light: u32, parameter: u32) -> Option<Answer> {
        self.at_once("glGetLight", |gl| {
            let light = gl.state.lighting.light(light)?;
            Ok(match parameter {
                AMBIENT => fractions(light.ambient.to_array()),
                DIFFUSE => fractions(light.diffuse.to_array()),
                SPECULAR => fractions(light.specular.to_array()),
                POSITION => numbers(light.position.to_array()),
                SPOT_DIRECTION => numbers(light.spot_direction.to_array()),
                SPOT_EXPONENT => number(light.spot_exponent),
                SPOT_CUTOFF => number(light.spot_cutoff),
                CONSTANT_ATTENUATION..=QUADRATIC_ATTENUATION => {
                    number(light.attenuation[(parameter - CONSTANT_ATTENUATION) as usize])
                }
                _ => return Err(UNKNOWN_ENUM),
            })
        })
    }

    /// Returns a material's parameter. `face` is `FRONT` or `BACK`, not both. `None` comes with a
    /// GL error.
    pub fn get_material(&mut self, face: u32, parameter: u32) -> Option<Answer> {
        self.at_once("glGetMaterial", |gl| {
            let material =
                &gl.state.lighting.materials[usize::from(one_of(face, &[FRONT, BACK])? == BACK)];
            Ok(match parameter {
                AMBIENT => fractions(material.ambient.to_array()),
                DIFFUSE => fractions(material.diffuse.to_array()),
                SPECULAR => fractions(material.specular.to_array()),
                EMISSION => fractions(material.emission.to_array()),
                SHININESS => number(material.shininess),
                _ => return Err(UNKNOWN_ENUM),
            })
        })
    }

    /// Returns `TEXTURE_ENV_MODE` or `TEXTURE_ENV_COLOR`. `None` comes with a GL error.
    pub fn get_tex_env(&mut self, parameter: u32) -> Option<Answer> {
        self.at_once("glGetTexEnv", |gl| match parameter {
            TEXTURE_ENV_MODE => Ok(number(gl.state.texturing.mode)),
            TEXTURE_ENV_COLOR => Ok(fractions(gl.state.texturing.color)),
            _ => Err(UNKNOWN_ENUM),
        })
    }

    fn is_on(&mut self, capability: u32) -> Outcome<bool> {
        match Enabled::bit(capability) {
            Some(_) => Ok(self.state.enabled.has(capability)),
            None => self.client.pointer(capability).map(|pointer| pointer.enabled),
        }
    }

    fn answer(&mut self, parameter: u32) -> Outcome<Answer> {
        let (state, matrices, open_list) = (&self.state, &self.matrices, self.lists.open.as_ref());
        let count = |count: usize| number(count as u32);
        Ok(match parameter {
            CURRENT_COLOR => fractions(state.current.color.to_array()),
            CURRENT_NORMAL => fractions(state.current.normal.to_array()),
            CURRENT_TEXTURE_COORDS => numbers(state.current.tex_coord.to_array()),
            MATRIX_MODE => number(state.matrix_mode),
            MODELVIEW_MATRIX => numbers(matrices.modelview.top.to_cols_array()),
            PROJECTION_MATRIX => numbers(matrices.projection.top.to_cols_array()),
            TEXTURE_MATRIX => numbers(matrices.texture.top.to_cols_array()),
            MODELVIEW_STACK_DEPTH => count(matrices.modelview.below.len() + 1),
            PROJECTION_STACK_DEPTH => count(matrices.projection.below.len() + 1),
            TEXTURE_STACK_DEPTH => count(matrices.texture.below.len() + 1),
            ATTRIB_STACK_DEPTH => count(self.saved.len()),
            VIEWPORT => numbers(state.viewport),
            SCISSOR_BOX => numbers(state.scissor),
            DEPTH_RANGE => fractions(state.depth_range),
            DEPTH_FUNC => number(state.depth.func),
            DEPTH_WRITEMASK => number(state.depth.mask),
            DEPTH_CLEAR_VALUE => fractions([state.depth.clear]),
            COLOR_CLEAR_VALUE => fractions(state.color.clear),
            COLOR_WRITEMASK => numbers(state.color.mask),
            ALPHA_TEST_FUNC => number(state.color.alpha_func.0),
            ALPHA_TEST_REF => fractions([state.color.alpha_func.1]),
            BLEND_SRC => number(state.color.blend_func[0]),
            BLEND_DST => number(state.color.blend_func[1]),
            LOGIC_OP_MODE => number(state.color.logic_op),
            POINT_SIZE => number(state.point_size),
            LINE_WIDTH => number(state.line_width),
            POLYGON_MODE => numbers(state.polygon.modes),
            CULL_FACE_MODE => number(state.polygon.cull_face),
            FRONT_FACE => number(state.polygon.front_face),
            POLYGON_OFFSET_FACTOR => number(state.polygon.offset[0]),
            POLYGON_OFFSET_UNITS => number(state.polygon.offset[1]),
            SHADE_MODEL => number(state.lighting.shade_model),
            LIGHT_MODEL_AMBIENT => fractions(state.lighting.ambient.to_array()),
            LIGHT_MODEL_LOCAL_VIEWER => number(state.lighting.local_viewer),
            LIGHT_MODEL_TWO_SIDE => number(state.lighting.two_side),
            COLOR_MATERIAL_FACE => number(state.lighting.color_material.0),
            COLOR_MATERIAL_PARAMETER => number(state.lighting.color_material.1),
            FOG_MODE => number(state.fog.mode),
            FOG_DENSITY => number(state.fog.density),
            FOG_START => number(state.fog.start),
            FOG_END => number(state.fog.end),
            FOG_COLOR => fractions(state.fog.color),
            TEXTURE_BINDING_2D => number(state.texturing.bound),
            LIST_BASE => number(state.list_base),
            LIST_INDEX => number(open_list.map_or(0, |list| list.name)),
            LIST_MODE => number(open_list.map_or(0, |list| list.mode)),
            READ_BUFFER => number(state.read_buffer),
            DRAW_BUFFER => number(BACK),
            DOUBLEBUFFER => number(true),
            RED_BITS | GREEN_BITS | BLUE_BITS | ALPHA_BITS => number(8),
            DEPTH_BITS => number(24),
            STENCIL_BITS => number(0),
            LINE_WIDTH_RANGE | POINT_SIZE_RANGE => numbers([1.0, limits::WIDTH]),
            MAX_LIGHTS => count(limits::LIGHTS),
            MAX_TEXTURE_SIZE => number(limits::TEXTURE_SIDE),
            MAX_VIEWPORT_DIMS => numbers([limits::FRAMEBUFFER_SIDE; 2]),
            MAX_LIST_NESTING => count(limits::LIST_NESTING),
            MAX_ATTRIB_STACK_DEPTH
            | MAX_CLIENT_ATTRIB_STACK_DEPTH
            | MAX_MODELVIEW_STACK_DEPTH
            | MAX_PROJECTION_STACK_DEPTH
            | MAX_TEXTURE_STACK_DEPTH => count(limits::STACK_DEPTH),
            UNPACK_ROW_LENGTH..=UNPACK_ALIGNMENT | PACK_ROW_LENGTH..=PACK_ALIGNMENT => {
                number(*self.client.packing(parameter)?)
            }
            capability => number(self.is_on(capability)?),
        })
    }
}
