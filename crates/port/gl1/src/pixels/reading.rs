//! Reading the picture back.

use glam::Vec2;

use super::drawing::{DEPTH_STEPS, depth_texel};
use super::{Format, Rgba};
use crate::consts::*;
use crate::device::Clearing;
use crate::device::program::Shape;
use crate::draw::Brush;
use crate::error::{OUT_OF_RANGE, Outcome, illegal, require};
use crate::state::Stencil;
use crate::{Gl, limits};

pub(crate) fn check_area(area: [i32; 4]) -> Outcome {
    let near = area.iter().all(|value| value.unsigned_abs() <= limits::FRAMEBUFFER_SIDE as u32);
    require(near && area[2] >= 0 && area[3] >= 0, OUT_OF_RANGE)
}

impl Gl {
    /// Reads pixels back. `area` is x, y, width and height. The bottom row comes first.
    pub fn read_pixels(&mut self, area: [i32; 4], format: impl Into<Format>, pixels: &mut [u8]) {
        self.at_once("glReadPixels", |gl| {
            let rows = gl.client.pack.rows(&area[2..], format.into())?;
            let alone = |value: f64| [value, 0.0, 0.0, 0.0];
            match rows.format.channels {
                DEPTH_COMPONENT => rows.write(gl.read_depths(area)?.into_iter().map(alone), pixels),
                STENCIL_INDEX => {
                    rows.write(gl.read_stencil(area)?.into_iter().map(f64::from).map(alone), pixels)
                }
                LUMINANCE | LUMINANCE_ALPHA => {
                    let sum = |[red, green, blue, alpha]: Rgba| {
                        [red.saturating_add(green).saturating_add(blue), 0, 0, alpha]
                    };
                    rows.write_colors(
                        &Vec::from_iter(gl.read_colors(area)?.into_iter().map(sum)),
                        pixels,
                    )
                }
                _ => rows.write_colors(&gl.read_colors(area)?, pixels),
            }
        });
    }

    pub(crate) fn read_colors(&mut self, area: [i32; 4]) -> Outcome<Vec<Rgba>> {
        check_area(area)?;
        let image = self.device.read(self.state.pixel_mode.buffer, area);
        Ok(self.transferred(image))
    }

    pub(super) fn read_depths(&mut self, area: [i32; 4]) -> Outcome<Vec<f64>> {
        self.require_buffer(DEPTH_BITS)?;
        let depths = self.probe(area, DEPTH_STEPS.count_ones(), |gl, brush, bit, known| {
            let trials: Vec<_> = known.iter().map(|depth| depth_texel(depth | bit)).collect();
            gl.load_image([area[2], area[3]], &trials);
            *brush = brush.with_image(Shape::DepthImage);
            brush.raster.depth_func = Some(LEQUAL);
        })?;
        Ok(depths
            .into_iter()
            .map(|depth| self.transfer_depth(f64::from(depth) / f64::from(DEPTH_STEPS)))
            .collect())
    }

    pub(super) fn read_stencil(&mut self, area: [i32; 4]) -> Outcome<Vec<u8>> {
        self.require_buffer(STENCIL_BITS)?;
        let values = self.probe(area, u8::BITS, |_, brush, bit, _| {
            brush.raster.stencil =
                Some(Stencil { func: NOTEQUAL, tested: bit, ..Stencil::default() });
        })?;
        Ok(values.into_iter().map(|value| self.transfer_stencil(value.into())).collect())
    }

    pub(super) fn require_buffer(&self, bits: u32) -> Outcome {
        require(
            self.device.window.bits[(bits - RED_BITS) as usize] > 0,
            illegal("the window has no such buffer"),
        )
    }

    /// Finds out what ES cannot read, from the highest bit down: `test` sets the brush to paint only
    /// where that bit is set. The colours are put back afterwards.
    fn probe(
        &mut self,
        area: [i32; 4],
        bits: u32,
        test: impl Fn(&mut Self, &mut Brush, u32, &[u32]),
    ) -> Outcome<Vec<u32>> {
        check_area(area)
            .and(require(area[2].max(area[3]) <= limits::TEXTURE_SIDE, OUT_OF_RANGE))?;
        let buffer = if self.device.window.double_buffered { BACK } else { FRONT };
        let [x, y, width, height] = area.map(|value| value as f32);
        let whole = [[Vec2::new(x, y), Vec2::new(x + width, y + height)]];
        let colors = self.device.read(buffer, area);
        let mut known = vec![0; colors.len()];
        for bit in (0..bits).rev().map(|place| 1 << place) {
            let mut brush = Brush::white(buffer);
            self.device.clear(buffer, Clearing::black(Some(area)));
            test(self, &mut brush, bit, &known);
            self.paint(&brush, &whole);
            for (value, [red, ..]) in known.iter_mut().zip(self.device.read(buffer, area)) {
                *value |= if red > 127 { bit } else { 0 };
            }
        }
        self.load_image([area[2], area[3]], &colors);
        self.paint(&Brush::white(buffer).with_image(Shape::Image), &whole);
        Ok(known)
    }
}
