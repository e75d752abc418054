//! Images on their way between a game's memory and the layer.

mod accumulation;
mod drawing;
mod layout;
mod reading;
mod transfer;

pub(crate) use accumulation::Accumulator;
pub(crate) use layout::{Packing, Rows};
pub(crate) use reading::check_area;
pub(crate) use transfer::PixelMaps;

use crate::Gl;
use crate::consts::*;

pub(crate) type Rgba = [u8; 4];

/// The layout of a pixel. A plain `RGBA`, `LUMINANCE` or the like converts to one of bytes.
#[derive(Clone, Copy, Debug)]
pub struct Format {
    /// Which channels there are, and in what order: `RGB`, `BGRA`, `DEPTH_COMPONENT` or the like.
    pub channels: u32,
    /// The channels' type, such as `FLOAT`, or the whole pixel's, such as `UNSIGNED_SHORT_5_6_5`.
    pub kind: u32,
}

impl Format {
    /// The format of bitmaps and stipples.
    pub const BITS: Self = Self { channels: COLOR_INDEX, kind: BITMAP };
}

impl From<u32> for Format {
    fn from(channels: u32) -> Self {
        Self { channels, kind: UNSIGNED_BYTE }
    }
}

/// Converts a fraction to a byte. The cast clamps, and turns NaN into 0.
#[inline]
pub(crate) fn byte(fraction: f32) -> u8 {
    (fraction * 255.0 + 0.5) as u8
}

impl Gl {
    /// Returns the bytes that an upload of one to three sides takes under the `UNPACK_*` settings,
    /// or 0 if it is invalid.
    pub fn unpack_bytes(&self, size: &[i32], format: Format) -> usize {
        self.client.unpack.rows(size, format).map_or(0, |rows| rows.span)
    }

    /// Returns the bytes that a read-back takes under the `PACK_*` settings, or 0 if it is invalid.
    pub fn pack_bytes(&self, size: &[i32], format: Format) -> usize {
        self.client.pack.rows(size, format).map_or(0, |rows| rows.span)
    }
}
