//! Clearing, showing and reading the picture.

use crate::consts::*;
use crate::device::FRONT_BUFFER;
use crate::error::{OUT_OF_RANGE, checked_size, one_of, require};
use crate::{Error, Format, Gl, limits};

const ONLY_ALPHA: [bool; 4] = [false, false, false, true];

impl Gl {
    /// Returns the width and height of the picture.
    pub fn size(&self) -> [u32; 2] {
        self.device.window.size.map(|side| side as u32)
    }

    /// Gives the picture another size, which clears it. As in GL, the viewport stays.
    pub fn resize(&mut self, width: u32, height: u32) -> Result<(), Error> {
        let size = checked_size(width, height)?;
        if size != self.device.window.size {
            self.device.allocate(size);
        }
        Ok(())
    }

    /// Shows the picture on black, scaled into `place`: x and y from the window's bottom left,
    /// width and height. The host then swaps the window's buffers. The picture stays as it is.
    pub fn present(&mut self, window: [u32; 2], place: [i32; 4]) {
        let [x, y, width, height] = place.map(|value| value.clamp(-(1 << 16), 1 << 16));
        let covered = x <= 0
            && y <= 0
            && i64::from(x + width) >= window[0].into()
            && i64::from(y + height) >= window[1].into();
        let device = &mut self.device;
        device.flush();
        device.blit(FRONT_BUFFER, [0, 0, device.window.size[0], device.window.size[1]]);
        if !covered {
            device.es.bind_framebuffer(DRAW_FRAMEBUFFER, 0);
            device.clear(COLOR_BUFFER_BIT, [0.0; 4], 1.0, [true; 4], None);
        }
        device.blit(0, [x, y, x + width, y + height]);
        // A compositor would let the desktop shine through the game's destination alpha.
        self.make_opaque(None);
        self.device.es.bind_framebuffer(FRAMEBUFFER, self.device.back);
    }

    pub(crate) fn make_opaque(&mut self, area: Option<[i32; 4]>) {
        self.device.clear(COLOR_BUFFER_BIT, [1.0; 4], 1.0, ONLY_ALPHA, area);
    }

    /// Returns the picture as RGBA, top row first. Its alpha is the destination alpha that drawing
    /// left.
    pub fn screenshot(&mut self) -> Vec<u8> {
        let [width, height] = self.device.window.size;
        self.device.flush();
        let pixels = self.read_area([0, 0, width, height]);
        pixels.chunks(width as usize * 4).rev().collect::<Vec<_>>().concat()
    }

    /// Clears buffers, within the scissor and the write masks. The stencil and accumulation bits
    /// are accepted and ignored.
    pub fn clear(&mut self, buffers: u32) {
        self.command("glClear", move |gl| {
            let known = COLOR_BUFFER_BIT | DEPTH_BUFFER_BIT | STENCIL_BUFFER_BIT | ACCUM_BUFFER_BIT;
            require(buffers & !known == 0, OUT_OF_RANGE)?;
            let state = &gl.state;
            let writable = COLOR_BUFFER_BIT | if state.depth.mask { DEPTH_BUFFER_BIT } else { 0 };
            let scissor = state.enabled.has(SCISSOR_TEST).then_some(state.scissor);
            gl.device.clear(
                buffers & writable,
                state.color.clear,
                state.depth.clear,
                state.color.mask,
                scissor,
            );
            Ok(())
        });
    }

    /// Hands all waiting triangles to the device.
    pub fn flush(&mut self) {
        self.device.flush();
    }

    /// Returns when the device has drawn everything.
    pub fn finish(&mut self) {
        self.device.flush();
        self.device.es.finish();
    }

    /// Chooses the buffer to read from. The front buffer holds the picture that was last presented.
    pub fn read_buffer(&mut self, buffer: u32) {
        self.command("glReadBuffer", move |gl| {
            one_of(buffer, &[FRONT, FRONT_LEFT, BACK, BACK_LEFT])
                .map(|buffer| gl.state.read_buffer = buffer)
        });
    }

    /// Chooses the buffer to draw into. Only the back buffer can be drawn into.
    pub fn draw_buffer(&mut self, buffer: u32) {
        self.command("glDrawBuffer", move |_| one_of(buffer, &[BACK, BACK_LEFT]).map(drop));
    }

    /// Reads pixels back. `area` is x, y, width and height. The bottom row comes first.
    pub fn read_pixels(&mut self, area: [i32; 4], format: impl Into<Format>, pixels: &mut [u8]) {
        self.at_once("glReadPixels", |gl| {
            require(
                area.iter().all(|value| value.unsigned_abs() <= limits::FRAMEBUFFER_SIDE as u32),
                OUT_OF_RANGE,
            )?;
            let rows = gl.client.pack.rows(area[2], area[3], format.into())?;
            let rgba = gl.reading(|gl| gl.read_area(area));
            rows.pack(rgba.as_chunks().0, pixels)
        });
    }

    /// Runs `body` with the buffer that the game chose as the device's read framebuffer.
    pub(crate) fn reading<T>(&mut self, body: impl FnOnce(&mut Self) -> T) -> T {
        self.device.flush();
        let front = matches!(self.state.read_buffer, FRONT | FRONT_LEFT);
        self.device.es.bind_framebuffer(
            READ_FRAMEBUFFER,
            if front && self.device.back != 0 { FRONT_BUFFER } else { self.device.back },
        );
        let result = body(self);
        self.device.es.bind_framebuffer(FRAMEBUFFER, self.device.back);
        result
    }

    pub(crate) fn read_area(&mut self, area: [i32; 4]) -> Vec<u8> {
        let mut pixels = vec![0; area[2] as usize * area[3] as usize * 4];
        self.device.es.read_pixels(area, &mut pixels);
        pixels
    }
}
