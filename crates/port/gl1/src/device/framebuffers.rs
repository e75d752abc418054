//! Where the device draws and reads: framebuffers of our own, or the window that was adopted.

use super::{Binding, Device};
use crate::consts::*;

/// The names of our framebuffers, and of the renderbuffers that hold their colour.
const BACK_BUFFER: u32 = 1;
const FRONT_BUFFER: u32 = 2;
/// The framebuffer through which a texture is read or changed.
const TEXTURE_BUFFER: u32 = 3;
const DEPTH_RENDERBUFFER: u32 = 3;

/// What a clear fills, and with what.
#[derive(Clone, Copy, Default)]
pub(crate) struct Clearing {
    pub scissor: Option<[i32; 4]>,
    /// The colour, and which of its channels are written.
    pub color: Option<([f32; 4], [bool; 4])>,
    pub depth: Option<f32>,
    /// The value, and which of its bits are written.
    pub stencil: Option<(i32, u32)>,
}

impl Clearing {
    pub fn black(scissor: Option<[i32; 4]>) -> Self {
        Self { scissor, color: Some(([0.0; 4], [true; 4])), ..Self::default() }
    }

    fn opaque(scissor: Option<[i32; 4]>) -> Self {
        Self { scissor, color: Some(([1.0; 4], [false, false, false, true])), ..Self::default() }
    }
}

impl Device {
    pub fn allocate(&mut self, size @ [width, height]: [i32; 2]) {
        self.flush();
        self.window.size = size;
        for (name, format) in
            [(FRONT_BUFFER, RGBA8), (BACK_BUFFER, RGBA8), (DEPTH_RENDERBUFFER, DEPTH24_STENCIL8)]
        {
            self.es.bind_renderbuffer(name);
            self.es.renderbuffer_storage(format, width, height);
        }
        for name in [FRONT_BUFFER, BACK_BUFFER] {
            self.es.bind_framebuffer(FRAMEBUFFER, name);
            self.es.framebuffer_renderbuffer(COLOR_ATTACHMENT0, name);
            self.es.framebuffer_renderbuffer(DEPTH_STENCIL_ATTACHMENT, DEPTH_RENDERBUFFER);
            self.fill(Clearing {
                depth: Some(1.0),
                stencil: Some((0, u32::MAX)),
                ..Clearing::black(None)
            });
        }
        self.told.buffer = None;
    }

    fn choose(&mut self, target: u32, buffer: u32) {
        if self.offscreen {
            let front = matches!(buffer, FRONT | FRONT_LEFT);
            self.es.bind_framebuffer(target, if front { FRONT_BUFFER } else { BACK_BUFFER });
        } else {
            self.es.bind_framebuffer(target, 0);
            self.es.choose_window_buffer(target, buffer);
        }
    }

    pub(super) fn draw_to(&mut self, buffer: u32) {
        if self.told.buffer.replace(buffer) != Some(buffer) {
            self.choose(DRAW_FRAMEBUFFER, buffer);
        }
    }

    pub fn clear(&mut self, buffer: u32, mut clearing: Clearing) {
        self.flush();
        self.draw_to(buffer);
        self.stencil_used |= clearing.stencil.is_some_and(|(value, _)| value != 0);
        // Depth shares its words with the stencil, and whole words are much faster to clear.
        if clearing.depth.is_some() && !self.stencil_used && self.offscreen {
            clearing.stencil = Some((0, u32::MAX));
        }
        self.fill(clearing);
    }

    fn fill(&mut self, Clearing { scissor, color, depth, stencil }: Clearing) {
        self.set_scissor(scissor);
        self.told.raster = None;
        color.inspect(|&(_, mask)| self.es.color_mask(mask));
        depth.inspect(|_| self.es.depth_mask(true));
        stencil.inspect(|&(_, mask)| self.es.stencil_mask(mask));
        let buffers = color.map_or(0, |_| COLOR_BUFFER_BIT)
            | depth.map_or(0, |_| DEPTH_BUFFER_BIT)
            | stencil.map_or(0, |_| STENCIL_BUFFER_BIT);
        self.es.clear(
            buffers,
            color.unwrap_or_default().0,
            depth.unwrap_or(1.0),
            stencil.unwrap_or_default().0,
        );
    }

    /// Copies from the read framebuffer into the one that is bound for drawing.
    fn blit(&mut self, from: [i32; 4], to: [i32; 4]) {
        let corners = |[x, y, width, height]: [i32; 4]| [x, y, x + width, y + height];
        self.set_scissor(None);
        (self.told.raster, self.told.buffer) = (None, None);
        self.es.blit_framebuffer(
            corners(from),
            corners(to),
            if from[2..] == to[2..] { NEAREST } else { LINEAR },
        );
    }

    /// Copies the picture to the front buffer and to a place in the window, which is black elsewhere
    /// unless the place `covers` it.
    pub fn present(&mut self, place: [i32; 4], covers: bool) {
        let whole = [0, 0, self.window.size[0], self.window.size[1]];
        self.flush();
        self.draw_to(FRONT);
        self.blit(whole, whole);
        self.es.bind_framebuffer(DRAW_FRAMEBUFFER, 0);
        if !covers {
            self.fill(Clearing::black(None));
        }
        self.blit(whole, place);
        // A compositor would let the desktop shine through the game's destination alpha.
        self.fill(Clearing::opaque(None));
    }

    pub fn read(&mut self, buffer: u32, area: [i32; 4]) -> Vec<[u8; 4]> {
        self.flush();
        // Our back buffer is always the one to be read, so that a screenshot changes no run's hash.
        if self.offscreen && buffer == BACK {
            return self.read_bound(area);
        }
        self.choose(READ_FRAMEBUFFER, buffer);
        let pixels = self.read_bound(area);
        self.restore_reading();
        pixels
    }

    fn restore_reading(&mut self) {
        if self.offscreen {
            self.choose(READ_FRAMEBUFFER, BACK);
        }
    }

    fn read_bound(&mut self, area: [i32; 4]) -> Vec<[u8; 4]> {
        let mut pixels = vec![[0; 4]; area[2] as usize * area[3] as usize];
        self.es.read_pixels(area, pixels.as_flattened_mut());
        pixels
    }

    /// Runs `body` with level 0 of a 2D texture as the framebuffer. Contexts share no framebuffers,
    /// so it lasts no longer.
    fn attached<T>(&mut self, texture: Binding, body: impl FnOnce(&mut Self) -> T) -> T {
        self.flush();
        self.es.bind_framebuffer(FRAMEBUFFER, TEXTURE_BUFFER);
        self.es.framebuffer_texture_2d(texture.name);
        let result = body(self);
        self.es.delete_framebuffer(TEXTURE_BUFFER);
        self.restore_reading();
        self.told.buffer = None;
        result
    }

    pub fn read_texture(&mut self, texture: Binding, [width, height]: [i32; 2]) -> Vec<[u8; 4]> {
        self.attached(texture, |device| device.read_bound([0, 0, width, height]))
    }

    pub fn copy_to_texture(
        &mut self,
        buffer: u32,
        from: [i32; 4],
        texture: Binding,
        to: [i32; 4],
        opaque: bool,
    ) {
        self.attached(texture, |device| {
            device.choose(READ_FRAMEBUFFER, buffer);
            device.blit(from, to);
            if opaque {
                device.fill(Clearing::opaque(Some(to)));
            }
        });
    }
}
