//! The scales, biases and maps that pixels pass through.

use super::{Rgba, Rows, byte};
use crate::consts::*;
use crate::error::{OUT_OF_RANGE, Outcome, nth, require, unknown};
use crate::parameters::unit;
use crate::state::PixelMode;
use crate::{Gl, limits};

/// The maps, in the order of their enums.
pub(crate) struct PixelMaps(pub [Vec<f32>; 10]);

impl Default for PixelMaps {
    fn default() -> Self {
        Self(std::array::from_fn(|_| vec![0.0]))
    }
}

impl PixelMaps {
    fn get(&self, map: u32) -> &[f32] {
        &self.0[(map - PIXEL_MAP_I_TO_I) as usize]
    }

    fn at_index(&self, map: u32, index: i64) -> f32 {
        self.get(map)[index as usize & (self.get(map).len() - 1)]
    }
}

impl Gl {
    /// Sets a map. One that an index leads into has a power of two for its length.
    pub fn pixel_map(&mut self, map: u32, mut values: Vec<f32>) {
        if map >= PIXEL_MAP_I_TO_R {
            values.iter_mut().for_each(|value| *value = unit(*value));
        }
        self.command("glPixelMap", move |gl| {
            let slot = &mut gl.pixel_maps.0[nth(map, PIXEL_MAP_I_TO_I, 10)?];
            let fits = (1..=limits::PIXEL_MAP).contains(&values.len());
            require(
                fits && (map > PIXEL_MAP_I_TO_A || values.len().is_power_of_two()),
                OUT_OF_RANGE,
            )?;
            slot.clone_from(&values);
            Ok(())
        });
    }

    /// Returns a map, or nothing with a GL error.
    pub fn get_pixel_map(&mut self, map: u32) -> Vec<f32> {
        let values = self.at_once("glGetPixelMap", |gl| {
            Ok(gl.pixel_maps.0[nth(map, PIXEL_MAP_I_TO_I, 10)?].clone())
        });
        values.unwrap_or_default()
    }

    pub(crate) fn transfers_colors(&self) -> bool {
        let PixelMode { red, green, blue, alpha, map_color, .. } = self.state.pixel_mode;
        map_color || [red, green, blue, alpha] != [[1.0, 0.0]; 4]
    }

    fn transfer_color(&self, pixel: [f64; 4]) -> Rgba {
        let PixelMode { red, green, blue, alpha, map_color, .. } = self.state.pixel_mode;
        std::array::from_fn(|channel| {
            let [scale, bias] = [red, green, blue, alpha][channel];
            let level = unit(pixel[channel] as f32 * scale + bias);
            let map = self.pixel_maps.get(PIXEL_MAP_R_TO_R + channel as u32);
            byte(if map_color {
                map[(level * (map.len() - 1) as f32 + 0.5) as usize]
            } else {
                level
            })
        })
    }

    /// Passes an index through the shift, the offset and, if `mapped`, that map.
    fn transfer_index(&self, index: f64, mapped: bool, map: u32) -> i64 {
        let mode = &self.state.pixel_mode;
        let index =
            (libm::scalbn(index, mode.index_shift) as i64).wrapping_add(mode.index_offset.into());
        if mapped { self.pixel_maps.at_index(map, index) as i64 } else { index }
    }

    pub(super) fn transfer_stencil(&self, value: f64) -> u8 {
        self.transfer_index(value, self.state.pixel_mode.map_stencil, PIXEL_MAP_S_TO_S) as u8
    }

    pub(super) fn transfer_depth(&self, depth: f64) -> f64 {
        let [scale, bias] = self.state.pixel_mode.depth.map(f64::from);
        (depth * scale + bias).clamp(0.0, 1.0)
    }

    /// Reads an image of colours or colour indices from the game's memory.
    pub(crate) fn unpack_colors(&self, rows: &Rows, bytes: &[u8]) -> Outcome<Vec<Rgba>> {
        require(rows.holds_colors(), unknown(rows.format.channels))?;
        if rows.holds_indices() {
            rows.read(bytes, |[index, ..]| {
                let index = self.transfer_index(index, false, PIXEL_MAP_I_TO_I);
                [0, 1, 2, 3].map(|channel| {
                    byte(self.pixel_maps.at_index(PIXEL_MAP_I_TO_R + channel, index))
                })
            })
        } else if self.transfers_colors() {
            rows.read(bytes, |pixel| self.transfer_color(pixel))
        } else {
            rows.read_colors(bytes)
        }
    }

    /// Passes colours of the layer's own through the transfer.
    pub(crate) fn transferred(&self, mut image: Vec<Rgba>) -> Vec<Rgba> {
        for pixel in image.iter_mut().take_while(|_| self.transfers_colors()) {
            *pixel = self.transfer_color(pixel.map(|level| f64::from(level) / 255.0));
        }
        image
    }
}
