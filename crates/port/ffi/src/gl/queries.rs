//! Errors and `glGet*`. A refused query writes nothing.

use std::ffi::CStr;

use port_gl1::{Answer, TEXTURE_2D, TEXTURE_ENV};

use super::images::is;
use super::write;

fn floats(answer: &Option<Answer>) -> impl Iterator<Item = f32> {
    answer.iter().flat_map(Answer::floats)
}

fn integers(answer: &Option<Answer>) -> impl Iterator<Item = i32> {
    answer.iter().flat_map(Answer::integers)
}

/// Returns one of the context's strings. Games search the extensions without a null check, so with
/// no context the text is empty.
#[unsafe(no_mangle)]
pub extern "system" fn glGetString(name: u32) -> *const u8 {
    let text = c_boundary::guard(None, || super::with(|gl| gl.get_string(name)));
    text.unwrap_or(Some(c"")).map_or(std::ptr::null(), CStr::as_ptr).cast()
}

exports! { gl;
    glGetError() -> u32 => gl.get_error();
    glIsEnabled(capability: u32) -> u8 => gl.is_enabled(capability).into();
    glGetBooleanv(name: u32, values: *mut u8) => write(values, floats(&gl.get(name)).map(|value| (value != 0.0).into()))?;
    glGetIntegerv(name: u32, values: *mut i32) => write(values, integers(&gl.get(name)))?;
    glGetFloatv(name: u32, values: *mut f32) => write(values, floats(&gl.get(name)))?;
    glGetDoublev(name: u32, values: *mut f64) => write(values, gl.get(name).into_iter().flat_map(|answer| answer.values))?;
    glGetLightfv(light: u32, name: u32, values: *mut f32) => write(values, floats(&gl.get_light(light, name)))?;
    glGetLightiv(light: u32, name: u32, values: *mut i32) => write(values, integers(&gl.get_light(light, name)))?;
    glGetMaterialfv(face: u32, name: u32, values: *mut f32) => write(values, floats(&gl.get_material(face, name)))?;
    glGetMaterialiv(face: u32, name: u32, values: *mut i32) => write(values, integers(&gl.get_material(face, name)))?;
    glGetTexEnvfv(target: u32, name: u32, values: *mut f32) =>
        if is(gl, target, TEXTURE_ENV) { write(values, floats(&gl.get_tex_env(name)))? };
    glGetTexEnviv(target: u32, name: u32, values: *mut i32) =>
        if is(gl, target, TEXTURE_ENV) { write(values, integers(&gl.get_tex_env(name)))? };
    glGetTexParameteriv(target: u32, name: u32, values: *mut i32) =>
        if is(gl, target, TEXTURE_2D) { write(values, gl.get_tex_parameter(name).map(u32::cast_signed))? };
    glGetTexLevelParameteriv(target: u32, level: i32, name: u32, values: *mut i32) =>
        if is(gl, target, TEXTURE_2D) { write(values, gl.get_tex_level_parameter(level, name))? };
}
