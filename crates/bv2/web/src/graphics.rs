//! [`Es`] on WebGL 2, which checks every slice against the size that it is to read or write.

use port_gl1::es::Es;

mod js {
    #[link(wasm_import_module = "graphics")]
    unsafe extern "C" {
        pub fn link_program(
            name: u32,
            vertex: *const u8,
            length: usize,
            fragment: *const u8,
            length: usize,
        ) -> bool;
        pub fn uniform1i(name: *const u8, length: usize, value: i32);
        pub fn read_pixels(area: &[i32; 4], pixels: *mut u8, length: usize);
        pub fn uniform4fv(name: *const u8, length: usize, values: *const f32, count: usize);
        pub fn buffer_data(bytes: *const u8, length: usize);
        pub fn tex_image(
            target: u32,
            level: i32,
            size: &[i32; 3],
            pixels: *const u8,
            length: usize,
        );
        pub fn tex_sub_image(
            target: u32,
            level: i32,
            place: &[[i32; 3]; 2],
            pixels: *const u8,
            length: usize,
        );
        pub safe fn blend(factors: &[u32; 4], equation: u32, constant: &[f32; 4]);
        pub safe fn stencil_test(function: u32, reference: i32, mask: u32, operations: &[u32; 3]);
        pub safe fn blit_framebuffer(source: &[i32; 4], destination: &[i32; 4], filter: u32);
        pub safe fn color_mask(red: bool, green: bool, blue: bool, alpha: bool);
        pub safe fn viewport(area: &[i32; 4]);
        pub safe fn scissor(area: &[i32; 4]);
        pub safe fn clear(mask: u32, color: &[f32; 4], depth: f32, stencil: i32);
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
        fn vertex_attrib_pointer(index: u32, stride: i32, offset: i32);
        fn draw_triangles(first: i32, count: i32);
        fn use_program(name: u32);
        fn bind_texture(unit: u32, target: u32, name: u32);
        fn delete_texture(name: u32);
        fn tex_parameter(target: u32, parameter: u32, value: f32);
        fn bind_framebuffer(target: u32, name: u32);
        fn delete_framebuffer(name: u32);
        fn framebuffer_texture_2d(texture: u32);
        fn bind_renderbuffer(name: u32);
        fn renderbuffer_storage(format: u32, width: i32, height: i32);
        fn framebuffer_renderbuffer(attachment: u32, renderbuffer: u32);
        fn set_enabled(capability: u32, enabled: bool);
        fn stencil_mask(mask: u32);
        fn depth_func(function: u32);
        fn depth_mask(write: bool);
        fn depth_range(near: f32, far: f32);
        fn polygon_offset(factor: f32, units: f32);
        fn finish();
    }

    fn link_program(&mut self, name: u32, vertex: &str, fragment: &str) -> bool {
        unsafe {
            js::link_program(name, vertex.as_ptr(), vertex.len(), fragment.as_ptr(), fragment.len())
        }
    }

    fn read_pixels(&mut self, area: [i32; 4], pixels: &mut [u8]) {
        unsafe { js::read_pixels(&area, pixels.as_mut_ptr(), pixels.len()) }
    }

    fn uniform1i(&mut self, name: &str, value: i32) {
        unsafe { js::uniform1i(name.as_ptr(), name.len(), value) }
    }

    fn uniform4fv(&mut self, name: &str, values: &[f32]) {
        unsafe { js::uniform4fv(name.as_ptr(), name.len(), values.as_ptr(), values.len()) }
    }

    fn buffer_data(&mut self, bytes: &[u8]) {
        unsafe { js::buffer_data(bytes.as_ptr(), bytes.len()) }
    }

    fn tex_image(&mut self, target: u32, level: i32, size: [i32; 3], pixels: &[u8]) {
        unsafe { js::tex_image(target, level, &size, pixels.as_ptr(), pixels.len()) }
    }

    fn tex_sub_image(
        &mut self,
        target: u32,
        level: i32,
        offset: [i32; 3],
        size: [i32; 3],
        pixels: &[u8],
    ) {
        unsafe { js::tex_sub_image(target, level, &[offset, size], pixels.as_ptr(), pixels.len()) }
    }

    fn blend(&mut self, factors: [u32; 4], equation: u32, constant: [f32; 4]) {
        js::blend(&factors, equation, &constant);
    }

    fn stencil_test(&mut self, function: u32, reference: i32, mask: u32, operations: [u32; 3]) {
        js::stencil_test(function, reference, mask, &operations);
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

    fn clear(&mut self, mask: u32, color: [f32; 4], depth: f32, stencil: i32) {
        js::clear(mask, &color, depth, stencil);
    }
}
