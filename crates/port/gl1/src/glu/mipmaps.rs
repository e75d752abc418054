//! Scaling images, and building mipmaps from them.

use crate::error::{Fault, OUT_OF_RANGE, Outcome, require};
use crate::texture::{Place, base_format, scale};
use crate::{Format, Gl, limits};

/// Logs a fault, and returns GLU's code for it. GL's own error stays as it is.
fn report(gl: &mut Gl, call: &'static str, outcome: Outcome) -> Result<(), u32> {
    outcome.map_err(|fault| {
        gl.refuse(call, Fault { code: crate::NO_ERROR, ..fault });
        if fault.code == crate::INVALID_ENUM { super::INVALID_ENUM } else { super::INVALID_VALUE }
    })
}

/// Gives the bound texture an image of one or two sides, scaled to the nearest powers of two, and
/// all smaller levels. The error is [`INVALID_ENUM`](super::INVALID_ENUM) or
/// [`INVALID_VALUE`](super::INVALID_VALUE).
pub fn build_mipmaps(
    gl: &mut Gl,
    target: u32,
    internal: u32,
    size: &[i32],
    format: impl Into<Format>,
    pixels: &[u8],
) -> Result<(), u32> {
    let built = gl.client.unpack.rows(size, format.into()).and_then(|rows| {
        require(!size.contains(&0), OUT_OF_RANGE).and(base_format(internal))?;
        let mut image = gl.unpack_colors(&rows, pixels)?;
        let (mut last, mut next) = (rows.size, rows.size.map(nearest_power_of_two));
        for level in 0..=next[0].max(next[1]).ilog2() as i32 {
            if next != last {
                image = scale(&image, last, next);
            }
            (last, next) = (next, next.map(|side| (side / 2).max(1)));
            let (place, pixels) = (Place::new(target, level, Some(size.len()))?, image.clone());
            gl.command("gluBuildMipmaps", move |gl| {
                gl.define_level(place, internal, last, 0, Some(&pixels))
            });
        }
        Ok(())
    });
    report(gl, "gluBuildMipmaps", built)
}

/// Scales an image of colours, which keep 8 bits a channel. The error is as for [`build_mipmaps`].
pub fn scale_image(
    gl: &mut Gl,
    from: ([i32; 2], Format),
    pixels: &[u8],
    to: ([i32; 2], Format),
    scaled: &mut [u8],
) -> Result<(), u32> {
    let done = gl.client.unpack.rows(&from.0, from.1).and_then(|source| {
        let target = gl.client.pack.rows(&to.0, to.1)?;
        if source.span == 0 {
            return Ok(());
        }
        target.write_colors(&scale(&source.read_colors(pixels)?, source.size, target.size), scaled)
    });
    report(gl, "gluScaleImage", done)
}

/// Returns the nearest power of two. Half way rounds up.
fn nearest_power_of_two(side: i32) -> i32 {
    let below = 1 << side.ilog2();
    (if side * 2 >= below * 3 { below * 2 } else { below }).min(limits::TEXTURE_SIDE)
}
