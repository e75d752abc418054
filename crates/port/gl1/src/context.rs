//! Drawing straight into a window that the game opened itself.

use std::mem::swap;

use crate::{
    Error, Gl, attributes, client, device, es, evaluators, matrices, picking, pixels, state,
};

/// What the framebuffer of a context has.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Window {
    /// Its width and height at first, which the viewport starts with.
    pub size: [i32; 2],
    /// The bits of red, green, blue, alpha, depth and stencil.
    pub bits: [i32; 6],
    /// The samples in a pixel, or 0 without multisampling.
    pub samples: i32,
    /// Whether it has a back buffer.
    pub double_buffered: bool,
}

/// The state of a context that is not current, but shares its objects with one that is.
#[derive(derive_more::Debug)]
#[debug("Context({window:?})")]
pub struct Context {
    window: Window,
    state: state::State,
    saved: Vec<attributes::Saved>,
    client: client::Client,
    saved_clients: Vec<(u32, client::Client)>,
    matrices: matrices::Stacks,
    maps: evaluators::Maps,
    pixel_maps: pixels::PixelMaps,
    accumulator: pixels::Accumulator,
    picking: picking::Picking,
}

impl Context {
    /// Makes the state that a context starts with.
    pub fn new(window: Window) -> Box<Self> {
        let (saved, client, saved_clients, matrices, maps, pixel_maps, accumulator, picking) =
            Default::default();
        let state = state::State::new(window);
        Box::new(Self {
            window,
            state,
            saved,
            client,
            saved_clients,
            matrices,
            maps,
            pixel_maps,
            accumulator,
            picking,
        })
    }
}

impl Gl {
    /// Makes a context that draws into the device's own window. Call [`flush`](Self::flush) before
    /// swapping its buffers.
    pub fn adopt(es: Box<dyn es::Es>, window: Window) -> Result<Self, Error> {
        Ok(Self::on(device::Device::new(es, window, false)?))
    }

    /// Takes up another context of the share group, and returns the one before. Flush before the
    /// driver changes its context, and call this after it.
    pub fn switch(&mut self, mut other: Box<Context>) -> Box<Context> {
        swap(&mut self.device.window, &mut other.window);
        swap(&mut self.state, &mut other.state);
        swap(&mut self.saved, &mut other.saved);
        swap(&mut self.client, &mut other.client);
        swap(&mut self.saved_clients, &mut other.saved_clients);
        swap(&mut self.matrices, &mut other.matrices);
        swap(&mut self.maps, &mut other.maps);
        swap(&mut self.pixel_maps, &mut other.pixel_maps);
        swap(&mut self.accumulator, &mut other.accumulator);
        swap(&mut self.picking, &mut other.picking);
        self.device.reset();
        other
    }
}
