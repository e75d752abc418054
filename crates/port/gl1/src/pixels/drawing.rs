//! Bitmaps, images and the polygon stipple.

use std::collections::BTreeSet;

use glam::{Vec2, Vec4Swizzles};

use super::{Format, Rgba};
use crate::consts::*;
use crate::device::program::Shape;
use crate::draw::Brush;
use crate::error::{OUT_OF_RANGE, Outcome, require, unknown};
use crate::state::Stencil;
use crate::{Gl, limits};

pub(super) const DEPTH_STEPS: u32 = (1 << 24) - 1;

/// Keeps a raster position that should be whole from falling into the pixel before.
const ROUNDING: f32 = 1e-4;

pub(super) fn depth_texel(steps: u32) -> Rgba {
    (steps << 8).to_be_bytes()
}

enum Image {
    Colors(Vec<Rgba>),
    Depths(Vec<f64>),
    Stencil(Vec<u8>),
}

impl Gl {
    fn unpack_bits(&self, size: [i32; 2], bytes: &[u8]) -> Outcome<Vec<bool>> {
        self.client.unpack.rows(&size, Format::BITS)?.read(bytes, |[bit, ..]| bit != 0.0)
    }

    /// Sets the 32 by 32 bits that `POLYGON_STIPPLE` lets fragments through.
    pub fn polygon_stipple(&mut self, bytes: &[u8]) {
        let row = |bits: &[bool]| bits.iter().rfold(0, |row, &bit| row << 1 | u32::from(bit));
        let rows = self
            .unpack_bits([32; 2], bytes)
            .map(|bits| std::array::from_fn(|y| row(&bits[y * 32..][..32])));
        self.command("glPolygonStipple", move |gl| rows.map(|rows| gl.state.stipple = rows));
    }

    /// Reads the polygon stipple back.
    pub fn get_polygon_stipple(&mut self, bytes: &mut [u8]) {
        self.at_once("glGetPolygonStipple", |gl| {
            let bits = gl
                .state
                .stipple
                .iter()
                .flat_map(|row| (0..32).map(move |x| [(row >> x & 1).into(); 4]));
            gl.client.pack.rows(&[32; 2], Format::BITS)?.write(bits, bytes)
        });
    }

    /// Draws the set bits in the raster colour, with `origin` of them at the raster position, and
    /// then moves that on.
    pub fn bitmap(&mut self, size: [i32; 2], origin: [f32; 2], advance: [f32; 2], bytes: &[u8]) {
        // Runs of bits become rectangles, which need no upload and so share a draw call.
        let mut runs = Vec::new();
        let read = self.unpack_bits(size, bytes).map(|bits| {
            for (y, row) in bits.chunks(size[0].max(1) as usize).enumerate() {
                let mut at = Vec2::new(0.0, y as f32);
                for run in row.chunk_by(bool::eq) {
                    runs.extend(run[0].then(|| [at, at + Vec2::new(run.len() as f32, 1.0)]));
                    at.x += run.len() as f32;
                }
            }
        });
        self.command("glBitmap", move |gl| {
            read?;
            if let Some(brush) = gl.brush(BITMAP_TOKEN) {
                let corner =
                    (gl.state.raster_position.window.xy() + ROUNDING - Vec2::from(origin)).floor();
                gl.paint(
                    &brush,
                    &runs.iter().map(|run| run.map(|at| corner + at)).collect::<Vec<_>>(),
                );
            }
            let position = &mut gl.state.raster_position;
            if position.valid {
                position.window += Vec2::from(advance).extend(0.0).extend(0.0);
            }
            Ok(())
        });
    }

    /// Draws an image of colours, depths or stencil values, with its first pixel at the raster position.
    pub fn draw_pixels(&mut self, size: [i32; 2], format: impl Into<Format>, bytes: &[u8]) {
        let image = self.client.unpack.rows(&size, format.into()).and_then(|rows| {
            match rows.format.channels {
                DEPTH_COMPONENT => {
                    rows.read(bytes, |[depth, ..]| self.transfer_depth(depth)).map(Image::Depths)
                }
                STENCIL_INDEX => {
                    rows.read(bytes, |[value, ..]| self.transfer_stencil(value)).map(Image::Stencil)
                }
                _ => self.unpack_colors(&rows, bytes).map(Image::Colors),
            }
        });
        let Some(image) = self.report("glDrawPixels", image) else { return };
        self.command("glDrawPixels", move |gl| gl.draw_image(DRAW_PIXEL_TOKEN, size, &image));
    }

    /// Copies `COLOR`, `DEPTH` or `STENCIL` from an area of the picture to the raster position.
    pub fn copy_pixels(&mut self, x: i32, y: i32, width: i32, height: i32, buffer: u32) {
        self.command("glCopyPixels", move |gl| {
            let area = [x, y, width, height];
            let image = match buffer {
                COLOR => Image::Colors(gl.read_colors(area)?),
                DEPTH => Image::Depths(gl.read_depths(area)?),
                STENCIL => Image::Stencil(gl.read_stencil(area)?),
                _ => return Err(unknown(buffer)),
            };
            gl.draw_image(COPY_PIXEL_TOKEN, [width, height], &image)
        });
    }

    fn draw_image(&mut self, token: u32, size: [i32; 2], image: &Image) -> Outcome {
        require(size[0].max(size[1]) <= limits::TEXTURE_SIDE, OUT_OF_RANGE)?;
        let Some(brush) = self.brush(token) else { return Ok(()) };
        let corner = self.state.raster_position.window.xy();
        let area = [[
            corner,
            corner + Vec2::from(self.state.pixel_mode.zoom) * Vec2::from(size.map(|it| it as f32)),
        ]];
        match image {
            Image::Colors(colors) => {
                self.load_image(size, colors);
                self.paint(&brush.with_image(Shape::Image), &area);
            }
            Image::Depths(depths) => {
                self.require_buffer(DEPTH_BITS)?;
                let texel =
                    |depth: &f64| depth_texel((depth * f64::from(DEPTH_STEPS) + 0.5) as u32);
                self.load_image(size, &depths.iter().map(texel).collect::<Vec<_>>());
                self.paint(&brush.with_image(Shape::DepthImage), &area);
            }
            // A shader cannot write the stencil, so each value is painted where the alpha test finds it.
            Image::Stencil(values) => {
                self.require_buffer(STENCIL_BITS)?;
                self.load_image(size, &values.iter().map(|&value| [value; 4]).collect::<Vec<_>>());
                let mut stamp = Brush::white(brush.raster.buffer).with_image(Shape::Image);
                (stamp.raster.scissor, stamp.raster.color_mask) =
                    (brush.raster.scissor, [false; 4]);
                stamp.raster.program.alpha_test = Some(EQUAL);
                let stencil = Stencil {
                    operations: [REPLACE; 3],
                    mask: self.state.stencil.mask,
                    ..Stencil::default()
                };
                for &value in BTreeSet::from_iter(values) {
                    stamp.raster.settings.alpha_reference = value.into();
                    stamp.raster.stencil = Some(Stencil { reference: value.into(), ..stencil });
                    self.paint(&stamp, &area);
                }
            }
        }
        Ok(())
    }
}
