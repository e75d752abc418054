//! Textures and read-back.

use std::ffi::c_void;
use std::slice;

use port_gl1::*;

use super::state::parameters;
use super::{read, read_many, write};

/// # Safety
/// `pixels` is null or holds the image for `'a`.
pub(super) unsafe fn source<'a>(
    gl: &Gl,
    size: [i32; 2],
    format: Format,
    pixels: *const c_void,
) -> Option<&'a [u8]> {
    let length = gl.unpack_bytes(size, format);
    // SAFETY: the caller upholds the contract above.
    (!pixels.is_null()).then(|| unsafe { slice::from_raw_parts(pixels.cast(), length) })
}

/// # Safety
/// `pixels` is null or has room for the image, and nothing else uses it for `'a`.
unsafe fn room<'a>(
    gl: &Gl,
    size: [i32; 2],
    format: Format,
    pixels: *mut c_void,
) -> Option<&'a mut [u8]> {
    let length = gl.pack_bytes(size, format);
    // SAFETY: the caller upholds the contract above.
    (!pixels.is_null()).then(|| unsafe { slice::from_raw_parts_mut(pixels.cast(), length) })
}

/// Returns whether the target is the only one that is supported. Sets the error if not.
pub(super) fn is(gl: &mut Gl, target: u32, supported: u32) -> bool {
    if target != supported {
        gl.set_error("a texture call", INVALID_ENUM, "the target is not supported");
    }
    target == supported
}

fn tex_parameter(gl: &mut Gl, target: u32, name: u32, value: impl Component) {
    if is(gl, target, TEXTURE_2D) {
        gl.tex_parameter(name, value.number() as u32);
    }
}

fn tex_env(gl: &mut Gl, target: u32, name: u32, values: &[f32]) {
    if is(gl, target, TEXTURE_ENV) {
        gl.tex_env(name, values);
    }
}

exports! { gl;
    glGenTextures(count: i32, textures: *mut u32) => {
        let mut names = vec![0; usize::try_from(count).ok().filter(|&count| count <= limits::NAMES)?];
        gl.gen_textures(&mut names);
        write(textures, names)?
    };
    glDeleteTextures(count: i32, textures: *const u32) =>
        gl.delete_textures(&read_many(textures, count)?.collect::<Vec<_>>());
    glIsTexture(texture: u32) -> u8 => gl.is_texture(texture).into();
    glBindTexture(target: u32, texture: u32) => if is(gl, target, TEXTURE_2D) { gl.bind_texture(texture) };
    glTexParameteri(target: u32, name: u32, value: i32) => tex_parameter(gl, target, name, value);
    glTexParameterf(target: u32, name: u32, value: f32) => tex_parameter(gl, target, name, value);
    glTexParameteriv(target: u32, name: u32, values: *const i32) => tex_parameter(gl, target, name, read::<_, 1>(values)?[0]);
    glTexParameterfv(target: u32, name: u32, values: *const f32) => tex_parameter(gl, target, name, read::<_, 1>(values)?[0]);
    glTexEnvi(target: u32, name: u32, value: i32) => tex_env(gl, target, name, &[value as f32]);
    glTexEnvf(target: u32, name: u32, value: f32) => tex_env(gl, target, name, &[value]);
    glTexEnviv(target: u32, name: u32, values: *const i32) => tex_env(gl, target, name, &parameters(name, values)?);
    glTexEnvfv(target: u32, name: u32, values: *const f32) => tex_env(gl, target, name, &parameters(name, values)?);
    glPixelStorei(name: u32, value: i32) => gl.pixel_store(name, value);
    glPixelStoref(name: u32, value: f32) => gl.pixel_store(name, value as i32);

    glTexImage2D(
        target: u32, level: i32, internal: i32, width: i32, height: i32, border: i32, channels: u32, kind: u32,
        pixels: *const c_void
    ) => if is(gl, target, TEXTURE_2D) {
        let (size, format) = ((border == 0).then_some([width, height])?, Format { channels, kind });
        gl.tex_image_2d(level, internal as u32, size, format, source(gl, size, format, pixels))
    };
    glTexSubImage2D(
        target: u32, level: i32, x: i32, y: i32, width: i32, height: i32, channels: u32, kind: u32,
        pixels: *const c_void
    ) => if is(gl, target, TEXTURE_2D) {
        let format = Format { channels, kind };
        gl.tex_sub_image_2d(level, [x, y, width, height], format, source(gl, [width, height], format, pixels)?)
    };
    glCopyTexImage2D(target: u32, level: i32, internal: u32, x: i32, y: i32, width: i32, height: i32, border: i32) =>
        if is(gl, target, TEXTURE_2D) {
            gl.copy_tex_image_2d(level, internal, (border == 0).then_some([x, y, width, height])?)
        };
    glCopyTexSubImage2D(target: u32, level: i32, to_x: i32, to_y: i32, x: i32, y: i32, width: i32, height: i32) =>
        if is(gl, target, TEXTURE_2D) { gl.copy_tex_sub_image_2d(level, to_x, to_y, [x, y, width, height]) };
    glGetTexImage(target: u32, level: i32, channels: u32, kind: u32, pixels: *mut c_void) =>
        if is(gl, target, TEXTURE_2D) {
            let size = [TEXTURE_WIDTH, TEXTURE_HEIGHT].map(|side| gl.get_tex_level_parameter(level, side).unwrap_or(0));
            let format = Format { channels, kind };
            gl.get_tex_image(level, format, room(gl, size, format, pixels)?)
        };
    glReadPixels(x: i32, y: i32, width: i32, height: i32, channels: u32, kind: u32, pixels: *mut c_void) => {
        let format = Format { channels, kind };
        gl.read_pixels([x, y, width, height], format, room(gl, [width, height], format, pixels)?)
    };
}
