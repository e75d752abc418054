//! Clearing and showing the picture.

use crate::consts::*;
use crate::device::Clearing;
use crate::error::{OUT_OF_RANGE, Outcome, checked_size, illegal, require};
use crate::{Error, Gl};

impl Gl {
    /// Returns the width and height of the picture. For an adopted window they are those at first.
    pub fn size(&self) -> [u32; 2] {
        self.device.window.size.map(|side| side as u32)
    }

    /// Gives the picture another size, which clears it. As in GL, the viewport stays.
    pub fn resize(&mut self, width: u32, height: u32) -> Result<(), Error> {
        let size = checked_size(width, height)?;
        if size != self.device.window.size && self.device.offscreen {
            self.device.allocate(size);
        }
        Ok(())
    }

    /// Shows the picture on black, scaled into `place`: x and y from the window's bottom left,
    /// width and height. The host then swaps the window's buffers. The picture stays as it is.
    pub fn present(&mut self, window: [u32; 2], place: [i32; 4]) {
        let place @ [x, y, width, height] = place.map(|value| value.clamp(-(1 << 16), 1 << 16));
        let reaches = |start: i32, length: i32, side: u32| {
            start <= 0 && i64::from(start + length) >= side.into()
        };
        match self.device.offscreen {
            true => self
                .device
                .present(place, reaches(x, width, window[0]) && reaches(y, height, window[1])),
            false => self.flush(),
        }
    }

    /// Returns the picture as RGBA, top row first. Its alpha is the destination alpha that drawing
    /// left.
    pub fn screenshot(&mut self) -> Vec<u8> {
        let [width, height] = self.device.window.size;
        let pixels = self.device.read(BACK, [0, 0, width, height]);
        pixels.rchunks(width as usize).flatten().flatten().copied().collect()
    }

    /// Clears buffers, within the scissor and the write masks.
    pub fn clear(&mut self, buffers: u32) {
        self.command("glClear", move |gl| {
            let known = COLOR_BUFFER_BIT | DEPTH_BUFFER_BIT | STENCIL_BUFFER_BIT | ACCUM_BUFFER_BIT;
            require(buffers & !known == 0, OUT_OF_RANGE)?;
            let (state, (buffer, mask)) = (&gl.state, gl.state.drawn_buffer());
            let clearing = Clearing {
                scissor: state.enabled.has(SCISSOR_TEST).then_some(state.scissor.area),
                color: (buffers & COLOR_BUFFER_BIT != 0).then_some((state.color.clear, mask)),
                depth: (buffers & DEPTH_BUFFER_BIT != 0 && state.depth.mask)
                    .then_some(state.depth.clear),
                stencil: (buffers & STENCIL_BUFFER_BIT != 0)
                    .then_some((state.stencil.clear, state.stencil.mask)),
            };
            if gl.picking.mode.is_none() {
                gl.device.clear(buffer, clearing);
                if buffers & ACCUM_BUFFER_BIT != 0 {
                    gl.clear_accumulator();
                }
            }
            Ok(())
        });
    }

    /// Hands all waiting triangles to the device.
    pub fn flush(&mut self) {
        self.device.flush();
        if !self.device.offscreen {
            self.device.es.flush_window();
        }
    }

    /// Returns when the device has drawn everything.
    pub fn finish(&mut self) {
        self.device.flush();
        self.device.es.finish();
    }

    fn existing_buffer(&self, buffer: u32) -> Outcome<u32> {
        match buffer {
            FRONT | FRONT_LEFT | LEFT | FRONT_AND_BACK => Ok(buffer),
            BACK | BACK_LEFT if self.device.window.double_buffered => Ok(buffer),
            FRONT_LEFT..=AUX3 => Err(illegal("the window has no such buffer")),
            _ => Err(crate::error::unknown(buffer)),
        }
    }

    /// Chooses the buffer to read from. The front buffer holds the picture that was last presented.
    pub fn read_buffer(&mut self, buffer: u32) {
        self.command("glReadBuffer", move |gl| {
            gl.existing_buffer(buffer).map(|it| gl.state.pixel_mode.buffer = it)
        });
    }

    /// Chooses the buffer to draw into, or `NONE`.
    pub fn draw_buffer(&mut self, buffer: u32) {
        self.command("glDrawBuffer", move |gl| {
            gl.state.color.buffer = if buffer == NONE { NONE } else { gl.existing_buffer(buffer)? };
            if gl.device.offscreen && matches!(buffer, FRONT | FRONT_LEFT) {
                gl.set_error(
                    "glDrawBuffer",
                    NO_ERROR,
                    "the front buffer can be read back, but is not shown",
                );
            }
            Ok(())
        });
    }
}
