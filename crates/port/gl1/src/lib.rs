//! OpenGL 1.x and GLU on OpenGL ES 3, under WebGL 2's rules.
//!
//! A [`Gl`] transforms, lights and culls vertices itself, and gives its [`es::Es`] device plain
//! triangles, with a small shader program for each state. It starts a new draw call only when raster
//! state changes. Methods are GL's calls in snake case, less the letters for a type. A bad
//! call does nothing, sets the error that [`Gl::get_error`] returns, and is logged once.
//!
//! ```
//! use port_gl1::{self as gl, Arrays, Gl, es};
//!
//! let mut gl = Gl::new(Box::new(es::Null), 640, 360)?;
//! gl.clear(gl::COLOR_BUFFER_BIT | gl::DEPTH_BUFFER_BIT);
//!
//! gl.color([1.0, 0.5, 0.0, 1.0]);
//! gl.rect(-1.0, -1.0, 0.0, 0.0);
//!
//! let corners = [[0.0, 0.0], [1.0, 0.0], [0.0, 1.0]];
//! let colors = [[255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255u8]];
//! gl.draw_arrays(gl::TRIANGLES, &Arrays::new::<f32, 2>(&corners).colors(&colors), 0, 3);
//!
//! gl.present([1280, 720], [0, 0, 1280, 720]);
//! assert_eq!((gl.draw_calls(), gl.get_error()), (1, gl::NO_ERROR));
//! # Ok::<(), port_gl1::Error>(())
//! ```

mod arrays;
mod attributes;
mod buffers;
mod capabilities;
mod client;
mod consts;
mod context;
mod device;
mod draw;
mod error;
pub mod es;
mod evaluators;
mod framebuffer;
pub mod glu;
mod immediate;
mod lighting;
pub mod limits;
mod lists;
mod matrices;
#[cfg(any(not(target_family = "wasm"), target_os = "emscripten"))]
pub mod native;
mod parameters;
mod picking;
mod pixels;
mod queries;
mod settings;
mod state;
mod texture;
mod vertices;

pub use arrays::{Array, Arrays, Component, Layout};
pub use client::Pointer;
pub use consts::*;
pub use context::{Context, Window};
pub use error::Error;
pub use evaluators::{Axis, map_span};
pub use parameters::{is_fraction, value_count};
pub use picking::Picked;
pub use pixels::Format;
pub use queries::Answer;
pub use vertices::ATTRIBUTES;

/// An OpenGL 1.3 context.
#[derive(derive_more::Debug)]
#[debug("Gl({:?})", self.size())]
pub struct Gl {
    device: device::Device,
    state: state::State,
    saved: Vec<attributes::Saved>,
    client: client::Client,
    saved_clients: Vec<(u32, client::Client)>,
    matrices: matrices::Stacks,
    maps: evaluators::Maps,
    pixel_maps: pixels::PixelMaps,
    accumulator: pixels::Accumulator,
    picking: picking::Picking,
    buffers: buffers::Buffers,
    immediate: immediate::Immediate,
    scratch: draw::Scratch,
    textures: texture::Textures,
    lists: lists::Lists,
    errors: error::Errors,
}

impl Gl {
    /// Makes a context that draws `width` by `height` pixels, whatever the size of the window. It has
    /// two RGBA buffers, 24 bits of depth and 8 of stencil.
    pub fn new(device: Box<dyn es::Es>, width: u32, height: u32) -> Result<Self, Error> {
        let size = error::checked_size(width, height)?;
        let window = Window { size, bits: [8, 8, 8, 8, 24, 8], samples: 0, double_buffered: true };
        Ok(Self::on(device::Device::new(device, window, true)?))
    }

    fn on(device: device::Device) -> Self {
        Self {
            state: state::State::new(device.window),
            device,
            saved: Vec::new(),
            client: Default::default(),
            saved_clients: Vec::new(),
            matrices: Default::default(),
            maps: Default::default(),
            pixel_maps: Default::default(),
            accumulator: Default::default(),
            picking: Default::default(),
            buffers: Default::default(),
            immediate: Default::default(),
            scratch: Default::default(),
            textures: Default::default(),
            lists: Default::default(),
            errors: Default::default(),
        }
    }

    /// Returns how many draw calls the device has been given since the context was made.
    pub fn draw_calls(&self) -> u64 {
        self.device.draw_calls
    }
}
