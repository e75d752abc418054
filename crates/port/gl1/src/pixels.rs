//! Converts between a game's images and rows of RGBA bytes.

use crate::consts::*;
use crate::error::{OUT_OF_RANGE, Outcome, TOO_SHORT, UNKNOWN_ENUM, require};
use crate::{Gl, limits};

pub(crate) type Rgba = [u8; 4];

/// The layout of a pixel. A plain `RGBA`, `LUMINANCE` or the like converts to one of bytes.
#[derive(Clone, Copy, Debug)]
pub struct Format {
    /// Which channels there are, and in what order: `RGB`, `BGRA`, `ALPHA` or the like.
    pub channels: u32,
    /// The channels' type: `UNSIGNED_BYTE` or `FLOAT`.
    pub kind: u32,
}

impl From<u32> for Format {
    fn from(channels: u32) -> Self {
        Self { channels, kind: UNSIGNED_BYTE }
    }
}

/// What `glPixelStore` sets, for one direction.
#[derive(Clone, Copy)]
pub(crate) struct Packing {
    pub alignment: i32,
    pub row_length: i32,
    pub skip_rows: i32,
    pub skip_pixels: i32,
}

impl Default for Packing {
    fn default() -> Self {
        Self { alignment: 4, row_length: 0, skip_rows: 0, skip_pixels: 0 }
    }
}

/// Stands for red, green and blue together.
const GREY: usize = 4;

/// Where the pixels of one image are in the game's memory.
pub(crate) struct Rows {
    channels: &'static [usize],
    component_bytes: usize,
    width: usize,
    height: usize,
    start: usize,
    stride: usize,
    span: usize,
}

impl Packing {
    pub fn rows(&self, width: i32, height: i32, format: Format) -> Outcome<Rows> {
        require(
            [width, height].iter().all(|side| (0..=limits::FRAMEBUFFER_SIDE).contains(side)),
            OUT_OF_RANGE,
        )?;
        let channels: &[usize] = match format.channels {
            RED => &[0],
            GREEN => &[1],
            BLUE => &[2],
            ALPHA => &[3],
            RGB => &[0, 1, 2],
            RGBA => &[0, 1, 2, 3],
            BGR => &[2, 1, 0],
            BGRA => &[2, 1, 0, 3],
            LUMINANCE => &[GREY],
            LUMINANCE_ALPHA => &[GREY, 3],
            _ => return Err(UNKNOWN_ENUM),
        };
        let component_bytes = match format.kind {
            UNSIGNED_BYTE => 1,
            FLOAT => 4,
            _ => return Err(UNKNOWN_ENUM),
        };
        let (width, height, pixel) =
            (width as usize, height as usize, channels.len() * component_bytes);
        let row_length = if self.row_length > 0 { self.row_length as usize } else { width };
        let stride = (row_length * pixel).next_multiple_of(self.alignment as usize);
        let start = self.skip_rows as usize * stride + self.skip_pixels as usize * pixel;
        let height = if width == 0 { 0 } else { height };
        let span = height.checked_sub(1).map_or(0, |last| start + last * stride + width * pixel);
        require(span <= i32::MAX as usize, OUT_OF_RANGE)?;
        Ok(Rows { channels, component_bytes, width, height, start, stride, span })
    }
}

impl Rows {
    pub fn unpack(&self, bytes: &[u8]) -> Outcome<Vec<Rgba>> {
        require(bytes.len() >= self.span, TOO_SHORT)?;
        let mut image = Vec::with_capacity(self.width * self.height);
        for row in 0..self.height {
            let pixels = bytes[self.start + row * self.stride..]
                .chunks_exact(self.channels.len() * self.component_bytes);
            image.extend(pixels.take(self.width).map(|pixel| {
                let mut rgba = [0, 0, 0, 255];
                for (&channel, component) in
                    self.channels.iter().zip(pixel.chunks_exact(self.component_bytes))
                {
                    let value = component
                        .try_into()
                        .map_or(component[0], |float| byte(f32::from_ne_bytes(float)));
                    if channel == GREY { rgba[..3].fill(value) } else { rgba[channel] = value }
                }
                rgba
            }));
        }
        Ok(image)
    }

    pub fn pack(&self, image: &[Rgba], bytes: &mut [u8]) -> Outcome {
        require(bytes.len() >= self.span, TOO_SHORT)?;
        for row in 0..self.height {
            let mut components =
                bytes[self.start + row * self.stride..].chunks_exact_mut(self.component_bytes);
            for rgba in &image[row * self.width..][..self.width] {
                for (&channel, component) in self.channels.iter().zip(&mut components) {
                    let value = rgba
                        .get(channel)
                        .copied()
                        .unwrap_or(rgba[0].saturating_add(rgba[1]).saturating_add(rgba[2]));
                    match component {
                        [byte] => *byte = value,
                        float => float.copy_from_slice(&(f32::from(value) / 255.0).to_ne_bytes()),
                    }
                }
            }
        }
        Ok(())
    }
}

/// Converts a fraction to a byte. The cast clamps, and turns NaN into 0.
#[inline]
pub(crate) fn byte(fraction: f32) -> u8 {
    (fraction * 255.0 + 0.5) as u8
}

impl Gl {
    /// Returns the bytes that an upload takes under the `UNPACK_*` settings, or 0 if it is invalid.
    pub fn unpack_bytes(&self, [width, height]: [i32; 2], format: Format) -> usize {
        self.client.unpack.rows(width, height, format).map_or(0, |rows| rows.span)
    }

    /// Returns the bytes that a read-back takes under the `PACK_*` settings, or 0 if it is invalid.
    pub fn pack_bytes(&self, [width, height]: [i32; 2], format: Format) -> usize {
        self.client.pack.rows(width, height, format).map_or(0, |rows| rows.span)
    }
}
