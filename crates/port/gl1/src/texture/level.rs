//! One image of a texture. We keep a copy of each, since ES cannot read them back.

use glam::Vec4;

use crate::consts::*;
use crate::error::{Fault, OUT_OF_RANGE, Outcome, require, unknown};
use crate::pixels::Rgba;

pub(crate) fn base_format(internal: u32) -> Outcome<u32> {
    match internal {
        ALPHA | ALPHA4..=ALPHA16 | COMPRESSED_ALPHA => Ok(ALPHA),
        1 | LUMINANCE | LUMINANCE4..=LUMINANCE16 | COMPRESSED_LUMINANCE => Ok(LUMINANCE),
        2
        | LUMINANCE_ALPHA
        | LUMINANCE4_ALPHA4..=LUMINANCE16_ALPHA16
        | COMPRESSED_LUMINANCE_ALPHA => Ok(LUMINANCE_ALPHA),
        INTENSITY..=INTENSITY16 | COMPRESSED_INTENSITY => Ok(INTENSITY),
        3 | RGB | R3_G3_B2 | RGB4..=RGB16 | COMPRESSED_RGB => Ok(RGB),
        4 | RGBA | RGBA2..=RGBA16 | COMPRESSED_RGBA => Ok(RGBA),
        _ => Err(Fault { code: INVALID_VALUE, ..unknown(internal) }),
    }
}

/// Returns what a texture of that format multiplies a fragment by.
pub(super) fn stored<T: Copy>(format: u32, [red, green, blue, alpha]: [T; 4], full: T) -> [T; 4] {
    match format {
        ALPHA => [full, full, full, alpha],
        LUMINANCE => [red, red, red, full],
        LUMINANCE_ALPHA => [red, red, red, alpha],
        INTENSITY => [red; 4],
        RGB => [red, green, blue, full],
        _ => [red, green, blue, alpha],
    }
}

#[derive(Default)]
pub(crate) struct Level {
    pub size: [i32; 3],
    /// The format that the game asked for.
    pub internal: u32,
    /// The format: `RGB`, `ALPHA` or the like. The pixels are RGBA all the same, white where it has
    /// no channel.
    pub format: u32,
    pub pixels: Vec<Rgba>,
    /// Whether part of it came from the framebuffer, so only the device has all of it.
    pub copied: bool,
}

/// Returns where each row of a part starts among the pixels of the whole.
pub(super) fn row_starts(
    whole: [i32; 3],
    [x, y, z]: [i32; 3],
    [_, height, depth]: [i32; 3],
) -> impl Iterator<Item = usize> {
    (z..z + depth).flat_map(move |z| {
        (y..y + height).map(move |y| ((z * whole[1] + y) * whole[0] + x) as usize)
    })
}

impl Level {
    pub fn contains(&self, offset: [i32; 3], size: [i32; 3]) -> Outcome {
        let within = |axis: usize| {
            offset[axis] >= 0 && (0..=self.size[axis] - offset[axis]).contains(&size[axis])
        };
        require((0..3).all(within), OUT_OF_RANGE)
    }

    /// Returns the pixels as `glGetTexImage` gives them.
    pub fn reported(&self) -> Vec<Rgba> {
        let report = |&pixel @ [red, _, _, alpha]: &Rgba| match self.format {
            ALPHA => [0, 0, 0, alpha],
            LUMINANCE | INTENSITY => [red, 0, 0, 255],
            LUMINANCE_ALPHA => [red, 0, 0, alpha],
            _ => pixel,
        };
        self.pixels.iter().map(report).collect()
    }

    pub fn get(&self, name: u32) -> Outcome<i32> {
        let bits = |formats: &[u32]| if formats.contains(&self.format) { 8 } else { 0 };
        Ok(match name {
            TEXTURE_WIDTH => self.size[0],
            TEXTURE_HEIGHT => self.size[1],
            TEXTURE_DEPTH => self.size[2],
            TEXTURE_INTERNAL_FORMAT => match self.internal {
                0 => RGBA,
                COMPRESSED_ALPHA..=COMPRESSED_RGBA => self.format,
                internal => internal,
            }
            .cast_signed(),
            TEXTURE_BORDER | TEXTURE_COMPRESSED => 0,
            TEXTURE_RED_SIZE..=TEXTURE_BLUE_SIZE => bits(&[RGB, RGBA]),
            TEXTURE_ALPHA_SIZE => bits(&[ALPHA, LUMINANCE_ALPHA, RGBA]),
            TEXTURE_LUMINANCE_SIZE => bits(&[LUMINANCE, LUMINANCE_ALPHA]),
            TEXTURE_INTENSITY_SIZE => bits(&[INTENSITY]),
            _ => return Err(unknown(name)),
        })
    }
}

/// Returns, for each new pixel along one axis, the old pixels under it and how much of it each
/// covers. When enlarging, the box is one old pixel wide, which interpolates.
fn coverage(from: i32, to: i32) -> Vec<Vec<(usize, f32)>> {
    let step = from as f32 / to as f32;
    let width = step.max(1.0);
    let under = |index| {
        let start = (index as f32 + 0.5) * step - width / 2.0;
        let share =
            |old: i32| ((start + width).min(old as f32 + 1.0) - start.max(old as f32)) / width;
        let olds = libm::floorf(start) as i32..libm::ceilf(start + width) as i32;
        olds.map(|old| (old.clamp(0, from - 1) as usize, share(old))).collect()
    };
    (0..to).map(under).collect()
}

pub(crate) fn scale(image: &[Rgba], from: [i32; 3], to: [i32; 3]) -> Vec<Rgba> {
    let [columns, rows, layers] = [0, 1, 2].map(|axis| coverage(from[axis], to[axis]));
    let [width, height, _] = from.map(|side| side as usize);
    let mut scaled = Vec::with_capacity(to.iter().product::<i32>() as usize);
    for (layers, rows) in
        layers.iter().flat_map(|layers| rows.iter().map(move |rows| (layers, rows)))
    {
        let in_layer = |&(z, depth): &(usize, f32)| {
            rows.iter().map(move |(y, share)| ((z * height + y) * width, depth * share))
        };
        let rows: Vec<_> = layers.iter().flat_map(in_layer).collect();
        scaled.extend(columns.iter().map(|columns| {
            let mut sum = Vec4::splat(0.5);
            for (start, height) in &rows {
                for (x, width) in columns {
                    sum += Vec4::from(image[start + x].map(f32::from)) * (width * height);
                }
            }
            sum.to_array().map(|level| level as u8)
        }));
    }
    scaled
}
