//! `gluBuild2DMipmaps`.

use crate::error::{OUT_OF_RANGE, require};
use crate::pixels::Rgba;
use crate::texture::base_format;
use crate::{Format, Gl, limits};

/// Gives the bound texture an image, scaled to the nearest powers of two, and all smaller levels.
/// The error is [`INVALID_ENUM`](super::INVALID_ENUM) or [`INVALID_VALUE`](super::INVALID_VALUE).
pub fn build_2d_mipmaps(
    gl: &mut Gl,
    internal: u32,
    size: [i32; 2],
    format: impl Into<Format>,
    pixels: &[u8],
) -> Result<(), u32> {
    let valid = require(size[0] > 0 && size[1] > 0, OUT_OF_RANGE).and(base_format(internal));
    let image = valid
        .and(gl.client.unpack.rows(size[0], size[1], format.into()))
        .and_then(|rows| rows.unpack(pixels));
    let mut image = image.map_err(|fault| {
        gl.set_error("gluBuild2DMipmaps", crate::NO_ERROR, fault.1);
        if fault.0 == crate::INVALID_ENUM { super::INVALID_ENUM } else { super::INVALID_VALUE }
    })?;
    let (mut size, mut next) = (size, size.map(nearest_power_of_two));
    for level in 0..=next[0].max(next[1]).ilog2() as i32 {
        if next != size {
            image = scale(&image, size, next);
        }
        (size, next) = (next, next.map(|side| (side / 2).max(1)));
        let pixels = image.clone();
        gl.command("gluBuild2DMipmaps", move |gl| {
            gl.define_level(level, internal, size, Some(&pixels))
        });
    }
    Ok(())
}

/// Returns the nearest power of two. Half way rounds up.
fn nearest_power_of_two(side: i32) -> i32 {
    let below = 1 << side.ilog2();
    (if side * 2 >= below * 3 { below * 2 } else { below }).min(limits::TEXTURE_SIDE)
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

fn scale(image: &[Rgba], from: [i32; 2], to: [i32; 2]) -> Vec<Rgba> {
    let columns = coverage(from[0], to[0]);
    let mut scaled = Vec::with_capacity((to[0] * to[1]) as usize);
    for rows in coverage(from[1], to[1]) {
        scaled.extend(columns.iter().map(|columns| {
            let mut sum = glam::Vec4::splat(0.5);
            for (y, height) in &rows {
                for (x, width) in columns {
                    sum += glam::Vec4::from(image[y * from[0] as usize + x].map(f32::from))
                        * (width * height);
                }
            }
            sum.to_array().map(|level| level as u8)
        }));
    }
    scaled
}
