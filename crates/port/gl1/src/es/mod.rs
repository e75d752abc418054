//! The OpenGL ES 3 calls that the layer makes, and two devices that need no driver.
//!
//! The layer picks every object's name, and the first `bind_*` of a name creates the object. It
//! keeps to WebGL 2's rules and asks the device for no limits, so the calls are the same on any
//! device. Rectangles are x, y, width and height, and pixels are RGBA bytes, bottom row first.

mod hashed;

use zerocopy::IntoBytes;

pub use hashed::{Digest, Hashed};

/// Declares the calls that return nothing once, for the trait and for both devices.
macro_rules! calls {
    ($($(#[$doc:meta])* fn $name:ident($($argument:ident: $kind:ty),*);)*) => {
        /// An OpenGL ES 3 or WebGL 2 context, which nobody else draws with.
        pub trait Es {
            /// Compiles, links and uses a program, which replaces any other of that name. Returns
            /// false if that fails; the device logs why.
            fn link_program(&mut self, name: u32, vertex: &str, fragment: &str) -> bool;
            /// Fills `pixels` from the read framebuffer.
            fn read_pixels(&mut self, area: [i32; 4], pixels: &mut [u8]);
            $($(#[$doc])* fn $name(&mut self, $($argument: $kind),*);)*

            /// Chooses `FRONT`, `BACK` or the like for a framebuffer target. This and the calls
            /// below are made only on a device whose window is adopted.
            fn choose_window_buffer(&mut self, _target: u32, _buffer: u32) {}
            /// Sets the four capabilities from `MULTISAMPLE` on, and the sample coverage.
            fn multisample(&mut self, _enabled: [bool; 4], _coverage: f32, _invert: bool) {}
            /// Makes sure that what was drawn comes to show, in a window that is never swapped.
            fn flush_window(&mut self) {}
        }

        impl Es for Null {
            fn link_program(&mut self, _: u32, _: &str, _: &str) -> bool {
                true
            }
            fn read_pixels(&mut self, _: [i32; 4], pixels: &mut [u8]) {
                pixels.fill(0);
            }
            $(fn $name(&mut self, $(_: $kind),*) {})*
        }

        impl Es for Hashed {
            fn link_program(&mut self, name: u32, vertex: &str, fragment: &str) -> bool {
                self.digest.add(vertex.as_bytes());
                self.digest.add(fragment.as_bytes());
                self.device.link_program(name, vertex, fragment)
            }
            // This is not hashed: taking a screenshot must not change a run's hash.
            fn read_pixels(&mut self, area: [i32; 4], pixels: &mut [u8]) {
                self.device.read_pixels(area, pixels);
            }
            $(fn $name(&mut self, $($argument: $kind),*) {
                self.digest.add(stringify!($name).as_bytes());
                $(self.digest.add($argument.as_bytes());)*
                self.device.$name($($argument),*);
            })*
        }
    };
}

calls! {
    /// Uses a program that was linked before.
    fn use_program(name: u32);
    /// Sets the program's sampler of that name, if it has one.
    fn uniform1i(name: &str, value: i32);
    /// Sets the program's `vec4` array of that name, if it has one.
    fn uniform4fv(name: &str, values: &[f32]);
    /// Binds to `ARRAY_BUFFER`.
    fn bind_buffer(name: u32);
    /// Replaces the contents of `ARRAY_BUFFER`, for `STREAM_DRAW`.
    fn buffer_data(bytes: &[u8]);
    /// Describes a vertex attribute of four floats, and enables its array.
    fn vertex_attrib_pointer(index: u32, stride: i32, offset: i32);
    /// Calls `drawArrays` with `TRIANGLES`.
    fn draw_triangles(first: i32, count: i32);
    /// Makes a unit the active one, counting from 0, and binds a texture there.
    fn bind_texture(unit: u32, target: u32, name: u32);
    /// Frees the object and its name.
    fn delete_texture(name: u32);
    /// Defines a level of the bound texture, as `RGBA8`. Only `TEXTURE_3D` has a depth other than 1.
    fn tex_image(target: u32, level: i32, size: [i32; 3], pixels: &[u8]);
    /// Replaces part of a level that exists.
    fn tex_sub_image(target: u32, level: i32, offset: [i32; 3], size: [i32; 3], pixels: &[u8]);
    /// Calls `texParameterf`.
    fn tex_parameter(target: u32, parameter: u32, value: f32);
    /// Binds a framebuffer. Name 0 is the window's.
    fn bind_framebuffer(target: u32, name: u32);
    /// Frees the object and its name.
    fn delete_framebuffer(name: u32);
    /// Makes level 0 of a texture `COLOR_ATTACHMENT0` of `FRAMEBUFFER`.
    fn framebuffer_texture_2d(texture: u32);
    /// Binds to `RENDERBUFFER`.
    fn bind_renderbuffer(name: u32);
    /// Allocates the bound renderbuffer, whose old contents are lost.
    fn renderbuffer_storage(format: u32, width: i32, height: i32);
    /// Attaches to `FRAMEBUFFER`.
    fn framebuffer_renderbuffer(attachment: u32, renderbuffer: u32);
    /// Copies colour. Unlike the other rectangles, these are x0, y0, x1 and y1.
    fn blit_framebuffer(source: [i32; 4], destination: [i32; 4], filter: u32);
    /// Calls `enable` or `disable`.
    fn set_enabled(capability: u32, enabled: bool);
    /// Calls `blendFuncSeparate`, `blendEquation` and `blendColor`.
    fn blend(factors: [u32; 4], equation: u32, constant: [f32; 4]);
    /// Calls `stencilFunc` and `stencilOp`.
    fn stencil_test(function: u32, reference: i32, mask: u32, operations: [u32; 3]);
    /// Sets which bits of the stencil draws and clears write.
    fn stencil_mask(mask: u32);
    /// Sets the depth test to a comparison, from `NEVER` to `ALWAYS`.
    fn depth_func(function: u32);
    /// Sets whether draws and clears write depth.
    fn depth_mask(write: bool);
    /// Calls `depthRangef`. Both are from 0 to 1.
    fn depth_range(near: f32, far: f32);
    /// Sets whether draws and clears write red, green, blue and alpha.
    fn color_mask(write: [bool; 4]);
    /// Sets the polygon offset, which applies while `POLYGON_OFFSET_FILL` is enabled.
    fn polygon_offset(factor: f32, units: f32);
    /// Sets the viewport, in pixels from the bottom left.
    fn viewport(area: [i32; 4]);
    /// Sets the scissor, in pixels from the bottom left. Applies while `SCISSOR_TEST` is enabled.
    fn scissor(area: [i32; 4]);
    /// Calls `clearColor`, `clearDepth`, `clearStencil` and then `clear`.
    fn clear(mask: u32, color: [f32; 4], depth: f32, stencil: i32);
    /// Returns when everything has been drawn.
    fn finish();
}

/// A device that draws nothing and reads back zeros.
#[derive(Clone, Copy, Debug, Default)]
pub struct Null;
