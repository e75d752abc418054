//! [`Es`] on WebGL 2, which checks every slice against the size that it is to read or write.

use port_gl1::es::Es;

mod js {
    #[link(wasm_import_module = "graphics")]
    unsafe extern "C" {
        pub fn use_program(
            vertex: *const u8,
            length: usize,
            fragment: *const u8,
            length: usize,
        ) -> bool;
        pub fn read_pixels(area: &[i32; 4], pixels: *mut u8, length: usize);
        pub fn uniform4fv(name: *const u8, length: usize, values: *const f32, count: usize);
        pub fn buffer_data(bytes: *const u8, length: usize);
        pub fn tex_image_2d(level: i32, width: i32, height: i32, pixels: *const u8, length: usize);
        pub fn tex_sub_image_2d(level: i32, area: &[i32; 4], pixels: *const u8, length: usize);
        pub safe fn copy_tex_sub_image_2d(level: i32, x: i32, y: i32, source: &[i32; 4]);
        pub safe fn blit_framebuffer(source: &[i32; 4], destination: &[i32; 4], filter: u32);
        pub safe fn color_mask(red: bool, green: bool, blue: bool, alpha: bool);
        pub safe fn viewport(area: &[i32; 4]);
        pub safe fn scissor(area: &[i32; 4]);
        pub safe fn clear(mask: u32, color: &[f32; 4], depth: f32);
    }
}

/// The calls whose arguments are all numbers go to imports of the same name and shape.
macro_rules! pass_on {
    ($(fn $name:ident($($argument:ident: $kind:ty),*);)*) => {$(
        fn $name(&mut self, $($argument: $kind),*) {
            #[link(wasm_import_module = "graphics")]
            unsafe extern "C" {
                safe fn $name($($argument: $kind),*);
            }
            $name($($argument),*);
        }
    )*};
}

pub struct WebGl;

impl Es for WebGl {
    pass_on! {
        fn bind_buffer(name: u32);
        fn vertex_attrib_pointer(index: u32, size: i32, kind: u32, normalized: bool, stride: i32, offset: i32);
        fn draw_triangles(first: i32, count: i32);
        fn bind_texture(name: u32);
        fn delete_texture(name: u32);
        fn tex_parameter(parameter: u32, value: u32);
        fn bind_framebuffer(target: u32, name: u32);
        fn framebuffer_texture_2d(texture: u32, level: i32);
        fn bind_renderbuffer(name: u32);
        fn renderbuffer_storage(format: u32, width: i32, height: i32);
        fn framebuffer_renderbuffer(attachment: u32, renderbuffer: u32);
        fn set_enabled(capability: u32, enabled: bool);
        fn blend_func(source: u32, destination: u32);
        fn depth_func(function: u32);
        fn depth_mask(write: bool);
        fn depth_range(near: f32, far: f32);
        fn polygon_offset(factor: f32, units: f32);
        fn finish();
    }

    fn use_program(&mut self, vertex: &str, fragment: &str) -> bool {
        unsafe { js::use_program(vertex.as_ptr(), vertex.len(), fragment.as_ptr(), fragment.len()) }
    }

    fn read_pixels(&mut self, area: [i32; 4], pixels: &mut [u8]) {
        unsafe { js::read_pixels(&area, pixels.as_mut_ptr(), pixels.len()) }
    }

    fn uniform4fv(&mut self, name: &str, values: &[f32]) {
        unsafe { js::uniform4fv(name.as_ptr(), name.len(), values.as_ptr(), values.len()) }
    }

    fn buffer_data(&mut self, bytes: &[u8]) {
        unsafe { js::buffer_data(bytes.as_ptr(), bytes.len()) }
    }

    fn tex_image_2d(&mut self, level: i32, width: i32, height: i32, pixels: &[u8]) {
        unsafe { js::tex_image_2d(level, width, height, pixels.as_ptr(), pixels.len()) }
    }

    fn tex_sub_image_2d(&mut self, level: i32, area: [i32; 4], pixels: &[u8]) {
        unsafe { js::tex_sub_image_2d(level, &area, pixels.as_ptr(), pixels.len()) }
    }

    fn copy_tex_sub_image_2d(&mut self, level: i32, x: i32, y: i32, source: [i32; 4]) {
        js::copy_tex_sub_image_2d(level, x, y, &source);
    }

    fn blit_framebuffer(&mut self, source: [i32; 4], destination: [i32; 4], filter: u32) {
        js::blit_framebuffer(&source, &destination, filter);
    }

    fn color_mask(&mut self, [red, green, blue, alpha]: [bool; 4]) {
        js::color_mask(red, green, blue, alpha);
    }

    fn viewport(&mut self, area: [i32; 4]) {
        js::viewport(&area);
    }

    fn scissor(&mut self, area: [i32; 4]) {
        js::scissor(&area);
    }

    fn clear(&mut self, mask: u32, color: [f32; 4], depth: f32) {
        js::clear(mask, &color, depth);
    }
}
