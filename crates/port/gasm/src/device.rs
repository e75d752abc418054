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
}

fn length<T>(items: &[T]) -> u32 {
    items.len() as u32
}

impl Es for Device {
    fn use_program(&mut self, vertex: &str, fragment: &str) -> bool {
        unsafe {
            let old = std::mem::replace(&mut self.program, gl_create_program());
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
            if old != 0 {
                gl_delete_program(old);
            }
            true
        }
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

    fn uniform4fv(&mut self, name: &str, values: &[f32]) {
        unsafe {
            let location =
                gl_get_uniform_location(self.program, name.as_ptr(), length(name.as_bytes()));
            gl_uniform4fv(location, values.len() as i32 / 4, values.as_ptr().cast());
        }
    }

    fn bind_buffer(&mut self, name: u32) {
        unsafe { gl_bind_buffer(ARRAY_BUFFER, self.buffers.get(name, gl_create_buffer)) }
    }

    fn buffer_data(&mut self, bytes: &[u8]) {
        unsafe { gl_buffer_data(ARRAY_BUFFER, bytes.as_ptr(), length(bytes), STREAM_DRAW) }
    }

    fn vertex_attrib_pointer(
        &mut self,
        index: u32,
        size: i32,
        kind: u32,
        normalized: bool,
        stride: i32,
        offset: i32,
    ) {
        unsafe {
            gl_vertex_attrib_pointer(index, size, kind, normalized.into(), stride, offset as u32);
            gl_enable_vertex_attrib_array(index);
        }
    }

    fn draw_triangles(&mut self, first: i32, count: i32) {
        unsafe { gl_draw_arrays(TRIANGLES, first, count) }
    }

    fn bind_texture(&mut self, name: u32) {
        unsafe { gl_bind_texture(TEXTURE_2D, self.textures.get(name, gl_create_texture)) }
    }

    fn delete_texture(&mut self, name: u32) {
        if let Some(texture) = self.textures.0.remove(&name) {
            unsafe { gl_delete_texture(texture) }
        }
    }

    fn tex_image_2d(&mut self, level: i32, width: i32, height: i32, pixels: &[u8]) {
        let (data, bytes) = (pixels.as_ptr(), length(pixels));
        unsafe {
            gl_tex_image_2d(
                TEXTURE_2D,
                level,
                RGBA8 as i32,
                width,
                height,
                0,
                RGBA,
                UNSIGNED_BYTE,
                data,
                bytes,
            )
        }
    }

    fn tex_sub_image_2d(&mut self, level: i32, [x, y, width, height]: [i32; 4], pixels: &[u8]) {
        let (data, bytes) = (pixels.as_ptr(), length(pixels));
        unsafe {
            gl_tex_sub_image_2d(
                TEXTURE_2D,
                level,
                x,
                y,
                width,
                height,
                RGBA,
                UNSIGNED_BYTE,
                data,
                bytes,
            )
        }
    }

    fn copy_tex_sub_image_2d(
        &mut self,
        level: i32,
        x: i32,
        y: i32,
        [left, bottom, width, height]: [i32; 4],
    ) {
        unsafe { gl_copy_tex_sub_image_2d(TEXTURE_2D, level, x, y, left, bottom, width, height) }
    }

    fn tex_parameter(&mut self, parameter: u32, value: u32) {
        unsafe { gl_tex_parameteri(TEXTURE_2D, parameter, value as i32) }
    }

    fn bind_framebuffer(&mut self, target: u32, name: u32) {
        unsafe { gl_bind_framebuffer(target, self.framebuffers.get(name, gl_create_framebuffer)) }
    }

    fn framebuffer_texture_2d(&mut self, texture: u32, level: i32) {
        let texture = self.textures.get(texture, gl_create_texture);
        unsafe {
            gl_framebuffer_texture_2d(FRAMEBUFFER, COLOR_ATTACHMENT0, TEXTURE_2D, texture, level)
        }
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

    fn blend_func(&mut self, source: u32, destination: u32) {
        unsafe { gl_blend_func(source, destination) }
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

    fn clear(&mut self, mask: u32, [red, green, blue, alpha]: [f32; 4], depth: f32) {
        unsafe {
            gl_clear_color(red, green, blue, alpha);
            gl_clear_depthf(depth);
            gl_clear(mask);
        }
    }

    fn finish(&mut self) {
        unsafe { gl_finish() }
    }
}
