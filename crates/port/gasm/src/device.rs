//! [`Es`] on `gasm:gl`.
//!
//! SAFETY, for every block here: the runner checks each call, and every pointer goes with the length
//! of the slice that it is from.

use std::collections::BTreeMap;

use gasm::sys::*;
use port_gl1::es::Es;
use port_gl1::*;

/// Draws on the runner's GL. A [`Runner`](crate::Runner) makes its own; a headless host can be given one.
#[derive(Debug, Default)]
pub struct Device {
    program: u32,
    programs: Objects,
    buffers: Objects,
    textures: Objects,
    framebuffers: Objects,
    renderbuffers: Objects,
}

/// The runner's objects, by the layer's names for them.
#[derive(Debug, Default)]
struct Objects(BTreeMap<u32, u32>);

impl Objects {
    fn get(&mut self, name: u32, create: unsafe extern "C" fn() -> u32) -> u32 {
        if name == 0 { 0 } else { *self.0.entry(name).or_insert_with(|| unsafe { create() }) }
    }
}

impl Device {
    pub(crate) fn window_size() -> [u32; 2] {
        unsafe { [gl_width(), gl_height()] }
    }

    pub(crate) fn present() {
        unsafe { gl_present() }
    }

    fn uniform(&self, name: &str) -> i32 {
        unsafe { gl_get_uniform_location(self.program, name.as_ptr(), length(name.as_bytes())) }
    }
}

fn length<T>(items: &[T]) -> u32 {
    items.len() as u32
}

impl Es for Device {
    fn link_program(&mut self, name: u32, vertex: &str, fragment: &str) -> bool {
        unsafe {
            self.programs.0.remove(&name).inspect(|&old| gl_delete_program(old));
            self.program = self.programs.get(name, gl_create_program);
            for (stage, source) in [(VERTEX_SHADER, vertex), (FRAGMENT_SHADER, fragment)] {
                let shader = gl_create_shader(stage);
                gl_shader_source(shader, source.as_ptr(), length(source.as_bytes()));
                gl_compile_shader(shader);
                gl_attach_shader(self.program, shader);
                gl_delete_shader(shader);
            }
            gl_link_program(self.program);
            if gl_get_programiv(self.program, LINK_STATUS) == 0 {
                let mut why = [0; 1024];
                gl_get_program_info_log(self.program, why.as_mut_ptr(), length(&why));
                log::error!("OpenGL ES: {}", String::from_utf8_lossy(&why).trim_end_matches('\0'));
                return false;
            }
            gl_use_program(self.program);
            true
        }
    }

    fn use_program(&mut self, name: u32) {
        self.program = self.programs.get(name, gl_create_program);
        unsafe { gl_use_program(self.program) }
    }

    fn read_pixels(&mut self, [x, y, width, height]: [i32; 4], pixels: &mut [u8]) {
        unsafe {
            gl_read_pixels(
                x,
                y,
                width,
                height,
                RGBA,
                UNSIGNED_BYTE,
                pixels.as_mut_ptr(),
                length(pixels),
            )
        }
    }

    fn uniform1i(&mut self, name: &str, value: i32) {
        unsafe { gl_uniform1i(self.uniform(name), value) }
    }

    fn uniform4fv(&mut self, name: &str, values: &[f32]) {
        unsafe {
            gl_uniform4fv(self.uniform(name), values.len() as i32 / 4, values.as_ptr().cast())
        }
    }

    fn bind_buffer(&mut self, name: u32) {
        unsafe { gl_bind_buffer(ARRAY_BUFFER, self.buffers.get(name, gl_create_buffer)) }
    }

    fn buffer_data(&mut self, bytes: &[u8]) {
        unsafe { gl_buffer_data(ARRAY_BUFFER, bytes.as_ptr(), length(bytes), STREAM_DRAW) }
    }

    fn vertex_attrib_pointer(&mut self, index: u32, stride: i32, offset: i32) {
        unsafe {
            gl_vertex_attrib_pointer(index, 4, FLOAT, 0, stride, offset as u32);
            gl_enable_vertex_attrib_array(index);
        }
    }

    fn draw_triangles(&mut self, first: i32, count: i32) {
        unsafe { gl_draw_arrays(TRIANGLES, first, count) }
    }

    fn bind_texture(&mut self, unit: u32, target: u32, name: u32) {
        unsafe { gl_active_texture(TEXTURE0 + unit) };
        unsafe { gl_bind_texture(target, self.textures.get(name, gl_create_texture)) }
    }

    fn delete_texture(&mut self, name: u32) {
        if let Some(texture) = self.textures.0.remove(&name) {
            unsafe { gl_delete_texture(texture) }
        }
    }

    #[rustfmt::skip]
    fn tex_image(&mut self, target: u32, level: i32, [x, y, z]: [i32; 3], pixels: &[u8]) {
        let (stored, data, bytes) = (RGBA8 as i32, pixels.as_ptr(), length(pixels));
        match target {
            TEXTURE_3D => unsafe { gl_tex_image_3d(target, level, stored, x, y, z, 0, RGBA, UNSIGNED_BYTE, data, bytes) },
            _ => unsafe { gl_tex_image_2d(target, level, stored, x, y, 0, RGBA, UNSIGNED_BYTE, data, bytes) },
        }
    }

    #[rustfmt::skip]
    fn tex_sub_image(&mut self, target: u32, level: i32, [u, v, w]: [i32; 3], size: [i32; 3], pixels: &[u8]) {
        let ([x, y, z], data, bytes) = (size, pixels.as_ptr(), length(pixels));
        match target {
            TEXTURE_3D => unsafe { gl_tex_sub_image_3d(target, level, u, v, w, x, y, z, RGBA, UNSIGNED_BYTE, data, bytes) },
            _ => unsafe { gl_tex_sub_image_2d(target, level, u, v, x, y, RGBA, UNSIGNED_BYTE, data, bytes) },
        }
    }

    fn tex_parameter(&mut self, target: u32, parameter: u32, value: f32) {
        unsafe { gl_tex_parameterf(target, parameter, value) }
    }

    fn bind_framebuffer(&mut self, target: u32, name: u32) {
        unsafe { gl_bind_framebuffer(target, self.framebuffers.get(name, gl_create_framebuffer)) }
    }

    fn delete_framebuffer(&mut self, name: u32) {
        self.framebuffers.0.remove(&name).inspect(|&it| unsafe { gl_delete_framebuffer(it) });
    }

    fn framebuffer_texture_2d(&mut self, texture: u32) {
        let texture = self.textures.get(texture, gl_create_texture);
        unsafe { gl_framebuffer_texture_2d(FRAMEBUFFER, COLOR_ATTACHMENT0, TEXTURE_2D, texture, 0) }
    }

    fn bind_renderbuffer(&mut self, name: u32) {
        unsafe {
            gl_bind_renderbuffer(RENDERBUFFER, self.renderbuffers.get(name, gl_create_renderbuffer))
        }
    }

    fn renderbuffer_storage(&mut self, format: u32, width: i32, height: i32) {
        unsafe { gl_renderbuffer_storage(RENDERBUFFER, format, width, height) }
    }

    fn framebuffer_renderbuffer(&mut self, attachment: u32, renderbuffer: u32) {
        let renderbuffer = self.renderbuffers.get(renderbuffer, gl_create_renderbuffer);
        unsafe { gl_framebuffer_renderbuffer(FRAMEBUFFER, attachment, RENDERBUFFER, renderbuffer) }
    }

    fn blit_framebuffer(&mut self, from: [i32; 4], to: [i32; 4], filter: u32) {
        let ([x0, y0, x1, y1], [u0, v0, u1, v1]) = (from, to);
        unsafe { gl_blit_framebuffer(x0, y0, x1, y1, u0, v0, u1, v1, COLOR_BUFFER_BIT, filter) }
    }

    fn set_enabled(&mut self, capability: u32, enabled: bool) {
        unsafe { if enabled { gl_enable(capability) } else { gl_disable(capability) } }
    }

    fn blend(&mut self, factors: [u32; 4], equation: u32, [red, green, blue, alpha]: [f32; 4]) {
        unsafe {
            gl_blend_func_separate(factors[0], factors[1], factors[2], factors[3]);
            gl_blend_equation(equation);
            gl_blend_color(red, green, blue, alpha);
        }
    }

    fn stencil_test(&mut self, function: u32, reference: i32, mask: u32, operations: [u32; 3]) {
        unsafe { gl_stencil_func(function, reference, mask) };
        unsafe { gl_stencil_op(operations[0], operations[1], operations[2]) }
    }

    fn stencil_mask(&mut self, mask: u32) {
        unsafe { gl_stencil_mask(mask) }
    }

    fn depth_func(&mut self, function: u32) {
        unsafe { gl_depth_func(function) }
    }

    fn depth_mask(&mut self, write: bool) {
        unsafe { gl_depth_mask(write.into()) }
    }

    fn depth_range(&mut self, near: f32, far: f32) {
        unsafe { gl_depth_rangef(near, far) }
    }

    fn color_mask(&mut self, write: [bool; 4]) {
        let [red, green, blue, alpha] = write.map(u32::from);
        unsafe { gl_color_mask(red, green, blue, alpha) }
    }

    fn polygon_offset(&mut self, factor: f32, units: f32) {
        unsafe { gl_polygon_offset(factor, units) }
    }

    fn viewport(&mut self, [x, y, width, height]: [i32; 4]) {
        unsafe { gl_viewport(x, y, width, height) }
    }

    fn scissor(&mut self, [x, y, width, height]: [i32; 4]) {
        unsafe { gl_scissor(x, y, width, height) }
    }

    fn clear(&mut self, mask: u32, [red, green, blue, alpha]: [f32; 4], depth: f32, stencil: i32) {
        unsafe {
            gl_clear_color(red, green, blue, alpha);
            gl_clear_depthf(depth);
            gl_clear_stencil(stencil);
            gl_clear(mask);
        }
    }

    fn finish(&mut self) {
        unsafe { gl_finish() }
    }
}
