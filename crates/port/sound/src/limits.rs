//! The formats and values that a sound may have.

use crate::{Error, FREQUENCIES};

pub fn check_format(rate: u32, channels: usize) -> Result<(), Error> {
    if !FREQUENCIES.contains(&rate) {
        return Err(Error::Unsupported("a rate outside 100 to 705,600 Hz"));
    }
    if matches!(channels, 1 | 2) {
        Ok(())
    } else {
        Err(Error::Unsupported("sound that is neither mono nor stereo"))
    }
}

/// Clips a value, and turns NaN into silence. One NaN would spoil every other sound in the mix.
pub fn tame(value: f32) -> f32 {
    if value.is_nan() { 0.0 } else { value.clamp(-1.0, 1.0) }
}
