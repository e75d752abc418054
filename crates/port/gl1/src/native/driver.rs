//! [`Es`] on a real driver.
//!
//! SAFETY, for every block here: `Glow::load`'s caller keeps the context current, and each slice
//! is checked against the size that the driver will read or write.

use std::collections::HashMap;
use std::ffi::{CStr, c_void};

use glow::{HasContext, PixelPackData, PixelUnpackData};

use crate::consts::*;
use crate::es::Es;
use crate::{Error, Window};

const ES_LANGUAGE: &str = "#version 300 es";
const CORE_LANGUAGE: &str = "#version 330 core";

/// A device on an OpenGL ES 3 or an OpenGL 3.3 core context. `Owner` is what keeps that alive, if the
/// host does not.
#[derive(derive_more::Debug)]
#[debug("Glow({:?})", gl.version())]
pub struct Glow<Owner = ()> {
    gl: glow::Context,
    objects: Objects,
    _owner: Owner,
}

/// The driver's objects, by the layer's names for them.
#[derive(Default)]
struct Objects {
    program: Option<glow::Program>,
    programs: HashMap<u32, glow::Program>,
    buffers: HashMap<u32, glow::Buffer>,
    textures: HashMap<u32, glow::Texture>,
    framebuffers: HashMap<u32, glow::Framebuffer>,
    renderbuffers: HashMap<u32, glow::Renderbuffer>,
}

impl Glow {
    /// # Safety
    /// Such a context is current on this thread now and whenever the device is used, and `loader`
    /// returns its functions.
    pub unsafe fn load(loader: impl FnMut(&CStr) -> *const c_void) -> Self {
        let gl = unsafe { glow::Context::from_loader_function_cstr(loader) };
        if !gl.version().is_embedded {
            // Unlike ES, the core profile has no vertex array to begin with.
            unsafe { gl.bind_vertex_array(gl.create_vertex_array().ok()) };
        }
        Self { gl, objects: Objects::default(), _owner: () }
    }

    /// Works like [`load`](Self::load), for a context that may be missing or too old.
    ///
    /// # Safety
    /// `loader` returns the driver's functions, or null.
    pub unsafe fn try_load(mut loader: impl FnMut(&CStr) -> *const c_void) -> Result<Self, Error> {
        type GetString = Option<unsafe extern "system" fn(u32) -> *const u8>;
        let get_string: GetString = unsafe { std::mem::transmute(loader(c"glGetString")) };
        if get_string.is_none_or(|get_string| unsafe { get_string(VERSION) }.is_null()) {
            return Err(Error::Driver("no context is current on this thread".to_owned()));
        }
        let gl = unsafe { glow::Context::from_loader_function_cstr(&mut loader) };
        let &glow::Version { major, minor, is_embedded, .. } = gl.version();
        if (major, minor) < if is_embedded { (3, 0) } else { (3, 3) } {
            return Err(Error::Driver(format!("the context has version {major}.{minor}")));
        }
        Ok(unsafe { Self::load(loader) })
    }

    /// Describes the window of the current context.
    pub fn window(&self) -> Window {
        let (gl, mut viewport) = (&self.gl, [0; 4]);
        let embedded = gl.version().is_embedded;
        let double_buffered = embedded || unsafe { gl.get_parameter_i32(DOUBLEBUFFER) } != 0;
        let color = if embedded {
            BACK
        } else if double_buffered {
            BACK_LEFT
        } else {
            FRONT_LEFT
        };
        let ask = |buffer, name| unsafe {
            gl.get_framebuffer_attachment_parameter_i32(FRAMEBUFFER, buffer, name)
        };
        let buffers = [color, color, color, color, DEPTH, STENCIL];
        let bits =
            std::array::from_fn(|at| match ask(buffers[at], FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) {
                0 => 0,
                _ => ask(buffers[at], FRAMEBUFFER_ATTACHMENT_RED_SIZE + at as u32),
            });
        unsafe { gl.get_parameter_i32_slice(VIEWPORT, &mut viewport) };
        let samples = unsafe { gl.get_parameter_i32(SAMPLES) };
        Window { size: [viewport[2], viewport[3]], bits, samples, double_buffered }
    }

    #[cfg(not(target_family = "wasm"))]
    pub(super) fn owning<Owner>(self, owner: Owner) -> Glow<Owner> {
        Glow { gl: self.gl, objects: self.objects, _owner: owner }
    }
}

fn object<T: Copy>(
    known: &mut HashMap<u32, T>,
    name: u32,
    create: impl FnOnce() -> Result<T, String>,
) -> Option<T> {
    if name != 0 && !known.contains_key(&name) {
        known.insert(name, create().inspect_err(|cause| log::error!("OpenGL ES: {cause}")).ok()?);
    }
    known.get(&name).copied()
}

fn assert_fits(pixels: &[u8], size: &[i32]) {
    let count: u128 = size.iter().map(|side| u128::from(side.unsigned_abs())).product();
    assert!(pixels.len() as u128 / 4 >= count);
}

fn link(gl: &glow::Context, vertex: &str, fragment: &str) -> Result<glow::Program, String> {
    // The shaders mean the same in both languages.
    let language = if gl.version().is_embedded { ES_LANGUAGE } else { CORE_LANGUAGE };
    unsafe {
        let program = gl.create_program()?;
        for (stage, source) in [(VERTEX_SHADER, vertex), (FRAGMENT_SHADER, fragment)] {
            let shader = gl.create_shader(stage)?;
            gl.shader_source(shader, &source.replacen(ES_LANGUAGE, language, 1));
            gl.compile_shader(shader);
            if !gl.get_shader_compile_status(shader) {
                return Err(gl.get_shader_info_log(shader));
            }
            gl.attach_shader(program, shader);
            gl.delete_shader(shader);
        }
        gl.link_program(program);
        if gl.get_program_link_status(program) {
            Ok(program)
        } else {
            Err(gl.get_program_info_log(program))
        }
    }
}

impl<Owner> Glow<Owner> {
    fn uniform(&self, name: &str) -> Option<glow::UniformLocation> {
        unsafe { self.gl.get_uniform_location(self.objects.program?, name) }
    }
}

impl<Owner> Es for Glow<Owner> {
    fn link_program(&mut self, name: u32, vertex: &str, fragment: &str) -> bool {
        self.objects.programs.remove(&name).inspect(|&old| unsafe { self.gl.delete_program(old) });
        let linked =
            link(&self.gl, vertex, fragment).inspect_err(|why| log::error!("OpenGL ES: {why}"));
        self.objects.programs.extend(linked.map(|program| (name, program)));
        self.use_program(name);
        self.objects.program.is_some()
    }

    fn use_program(&mut self, name: u32) {
        self.objects.program = self.objects.programs.get(&name).copied();
        unsafe { self.gl.use_program(self.objects.program) };
    }

    fn read_pixels(&mut self, [x, y, width, height]: [i32; 4], pixels: &mut [u8]) {
        assert_fits(pixels, &[width, height]);
        let pixels = PixelPackData::Slice(Some(pixels));
        unsafe { self.gl.read_pixels(x, y, width, height, RGBA, UNSIGNED_BYTE, pixels) }
    }

    fn uniform1i(&mut self, name: &str, value: i32) {
        unsafe { self.gl.uniform_1_i32(self.uniform(name).as_ref(), value) }
    }

    fn uniform4fv(&mut self, name: &str, values: &[f32]) {
        unsafe { self.gl.uniform_4_f32_slice(self.uniform(name).as_ref(), values) }
    }

    fn bind_buffer(&mut self, name: u32) {
        let buffer = object(&mut self.objects.buffers, name, || unsafe { self.gl.create_buffer() });
        unsafe { self.gl.bind_buffer(ARRAY_BUFFER, buffer) }
    }

    fn buffer_data(&mut self, bytes: &[u8]) {
        unsafe { self.gl.buffer_data_u8_slice(ARRAY_BUFFER, bytes, STREAM_DRAW) }
    }

    fn vertex_attrib_pointer(&mut self, index: u32, stride: i32, offset: i32) {
        unsafe {
            self.gl.vertex_attrib_pointer_f32(index, 4, FLOAT, false, stride, offset);
            self.gl.enable_vertex_attrib_array(index);
        }
    }

    fn draw_triangles(&mut self, first: i32, count: i32) {
        unsafe { self.gl.draw_arrays(TRIANGLES, first, count) }
    }

    fn bind_texture(&mut self, unit: u32, target: u32, name: u32) {
        let texture =
            object(&mut self.objects.textures, name, || unsafe { self.gl.create_texture() });
        unsafe { self.gl.active_texture(TEXTURE0 + unit) };
        unsafe { self.gl.bind_texture(target, texture) }
    }

    fn delete_texture(&mut self, name: u32) {
        if let Some(texture) = self.objects.textures.remove(&name) {
            unsafe { self.gl.delete_texture(texture) }
        }
    }

    #[rustfmt::skip]
    fn tex_image(&mut self, target: u32, level: i32, size @ [x, y, z]: [i32; 3], pixels: &[u8]) {
        assert_fits(pixels, &size);
        let (gl, stored, pixels) = (&self.gl, RGBA8 as i32, PixelUnpackData::Slice(Some(pixels)));
        match target {
            TEXTURE_3D => unsafe { gl.tex_image_3d(target, level, stored, x, y, z, 0, RGBA, UNSIGNED_BYTE, pixels) },
            _ => unsafe { gl.tex_image_2d(target, level, stored, x, y, 0, RGBA, UNSIGNED_BYTE, pixels) },
        }
    }

    #[rustfmt::skip]
    fn tex_sub_image(&mut self, target: u32, level: i32, [u, v, w]: [i32; 3], size: [i32; 3], pixels: &[u8]) {
        assert_fits(pixels, &size);
        let (gl, [x, y, z], pixels) = (&self.gl, size, PixelUnpackData::Slice(Some(pixels)));
        match target {
            TEXTURE_3D => unsafe { gl.tex_sub_image_3d(target, level, u, v, w, x, y, z, RGBA, UNSIGNED_BYTE, pixels) },
            _ => unsafe { gl.tex_sub_image_2d(target, level, u, v, x, y, RGBA, UNSIGNED_BYTE, pixels) },
        }
    }

    fn tex_parameter(&mut self, target: u32, parameter: u32, value: f32) {
        let is_anisotropic =
            || self.gl.supported_extensions().contains("GL_EXT_texture_filter_anisotropic");
        if parameter != TEXTURE_MAX_ANISOTROPY_EXT || is_anisotropic() {
            unsafe { self.gl.tex_parameter_f32(target, parameter, value) }
        }
    }

    fn bind_framebuffer(&mut self, target: u32, name: u32) {
        let framebuffer = object(&mut self.objects.framebuffers, name, || unsafe {
            self.gl.create_framebuffer()
        });
        unsafe { self.gl.bind_framebuffer(target, framebuffer) }
    }

    fn delete_framebuffer(&mut self, name: u32) {
        self.objects
            .framebuffers
            .remove(&name)
            .inspect(|&it| unsafe { self.gl.delete_framebuffer(it) });
    }

    fn framebuffer_texture_2d(&mut self, texture: u32) {
        let texture = self.objects.textures.get(&texture).copied();
        unsafe {
            self.gl.framebuffer_texture_2d(FRAMEBUFFER, COLOR_ATTACHMENT0, TEXTURE_2D, texture, 0)
        }
    }

    fn bind_renderbuffer(&mut self, name: u32) {
        let renderbuffer = object(&mut self.objects.renderbuffers, name, || unsafe {
            self.gl.create_renderbuffer()
        });
        unsafe { self.gl.bind_renderbuffer(RENDERBUFFER, renderbuffer) }
    }

    fn renderbuffer_storage(&mut self, format: u32, width: i32, height: i32) {
        unsafe { self.gl.renderbuffer_storage(RENDERBUFFER, format, width, height) }
    }

    fn framebuffer_renderbuffer(&mut self, attachment: u32, renderbuffer: u32) {
        let renderbuffer = self.objects.renderbuffers.get(&renderbuffer).copied();
        unsafe {
            self.gl.framebuffer_renderbuffer(FRAMEBUFFER, attachment, RENDERBUFFER, renderbuffer)
        }
    }

    fn blit_framebuffer(&mut self, from: [i32; 4], to: [i32; 4], filter: u32) {
        let mask = COLOR_BUFFER_BIT;
        unsafe {
            self.gl.blit_framebuffer(
                from[0], from[1], from[2], from[3], to[0], to[1], to[2], to[3], mask, filter,
            )
        }
    }

    fn set_enabled(&mut self, capability: u32, enabled: bool) {
        unsafe { if enabled { self.gl.enable(capability) } else { self.gl.disable(capability) } }
    }

    fn blend(&mut self, factors: [u32; 4], equation: u32, [red, green, blue, alpha]: [f32; 4]) {
        unsafe {
            self.gl.blend_func_separate(factors[0], factors[1], factors[2], factors[3]);
            self.gl.blend_equation(equation);
            self.gl.blend_color(red, green, blue, alpha);
        }
    }

    fn stencil_test(&mut self, function: u32, reference: i32, mask: u32, operations: [u32; 3]) {
        unsafe { self.gl.stencil_func(function, reference, mask) };
        unsafe { self.gl.stencil_op(operations[0], operations[1], operations[2]) }
    }

    fn stencil_mask(&mut self, mask: u32) {
        unsafe { self.gl.stencil_mask(mask) }
    }

    fn depth_func(&mut self, function: u32) {
        unsafe { self.gl.depth_func(function) }
    }

    fn depth_mask(&mut self, write: bool) {
        unsafe { self.gl.depth_mask(write) }
    }

    fn depth_range(&mut self, near: f32, far: f32) {
        unsafe { self.gl.depth_range(near.into(), far.into()) }
    }

    fn color_mask(&mut self, [red, green, blue, alpha]: [bool; 4]) {
        unsafe { self.gl.color_mask(red, green, blue, alpha) }
    }

    fn polygon_offset(&mut self, factor: f32, units: f32) {
        unsafe { self.gl.polygon_offset(factor, units) }
    }

    fn viewport(&mut self, [x, y, width, height]: [i32; 4]) {
        unsafe { self.gl.viewport(x, y, width, height) }
    }

    fn scissor(&mut self, [x, y, width, height]: [i32; 4]) {
        unsafe { self.gl.scissor(x, y, width, height) }
    }

    fn clear(&mut self, mask: u32, [red, green, blue, alpha]: [f32; 4], depth: f32, stencil: i32) {
        unsafe {
            self.gl.clear_color(red, green, blue, alpha);
            self.gl.clear_depth(depth.into());
            self.gl.clear_stencil(stencil);
            self.gl.clear(mask);
        }
    }

    fn finish(&mut self) {
        unsafe { self.gl.finish() }
    }

    fn choose_window_buffer(&mut self, target: u32, buffer: u32) {
        match target {
            // ES has one buffer, which stands for them all.
            _ if self.gl.version().is_embedded => {}
            READ_FRAMEBUFFER => unsafe { self.gl.read_buffer(buffer) },
            _ => unsafe { self.gl.draw_buffer(buffer) },
        }
    }

    fn multisample(&mut self, enabled: [bool; 4], coverage: f32, invert: bool) {
        for (capability, on) in (MULTISAMPLE..).zip(enabled) {
            let in_es = matches!(capability, SAMPLE_ALPHA_TO_COVERAGE | SAMPLE_COVERAGE);
            if in_es || !self.gl.version().is_embedded {
                self.set_enabled(capability, on);
            }
        }
        unsafe { self.gl.sample_coverage(coverage, invert) }
    }

    fn flush_window(&mut self) {
        unsafe { self.gl.flush() }
    }
}
