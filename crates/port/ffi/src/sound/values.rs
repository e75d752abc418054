//! FMOD's constants, and its numbers as the mixer's types.

use std::ffi::{c_int, c_uint};

use port_sound::{Encoding, FREQUENCIES, Looping, Pan, Playback, Vec3};

use super::failure::{Result, require};

pub const FREE: c_int = -1;
pub const UNMANAGED: c_int = -2;
pub const ALL: c_int = -3;
pub const STEREOPAN: c_int = -1;

const LOOP_OFF: c_uint = 0x1;
const LOOP_NORMAL: c_uint = 0x2;
const LOOP_BIDI: c_uint = 0x4;
const BITS_8: c_uint = 0x8;
pub const MONO: c_uint = 0x20;
pub const STEREO: c_uint = 0x40;
const UNSIGNED: c_uint = 0x80;
pub const FLAT: c_uint = 0x2000;
pub const LOADMEMORY: c_uint = 0x8000;
pub const LOADRAW: c_uint = 0x1_0000;
const HARDWARE_FLAT: c_uint = 0x8_0000;

pub fn looping(mode: c_uint) -> Option<Looping> {
    let modes = [
        (LOOP_OFF, Looping::Off),
        (LOOP_NORMAL, Looping::Forward),
        (LOOP_BIDI, Looping::BackAndForth),
    ];
    modes.into_iter().find(|(flag, _)| mode & flag != 0).map(|(_, looping)| looping)
}

pub fn loop_flag(looping: Looping) -> c_uint {
    match looping {
        Looping::Off => LOOP_OFF,
        Looping::Forward => LOOP_NORMAL,
        Looping::BackAndForth => LOOP_BIDI,
    }
}

/// Changes only what `mode` names: games pass `FSOUND_2D` alone for sounds that must go on looping.
pub fn apply_mode(playback: &mut Playback, mode: c_uint) {
    playback.looping = looping(mode).unwrap_or(playback.looping);
    playback.flat |= mode & (FLAT | HARDWARE_FLAT) != 0;
}

/// Returns the channels and the encoding of sound that has no header.
pub fn layout(mode: c_uint) -> (usize, Encoding) {
    let encoding = match (mode & BITS_8 != 0, mode & UNSIGNED != 0) {
        (true, true) => Encoding::U8,
        (true, false) => Encoding::I8,
        (false, true) => Encoding::U16,
        (false, false) => Encoding::I16,
    };
    (if mode & STEREO != 0 { 2 } else { 1 }, encoding)
}

pub fn byte(value: c_int) -> u8 {
    value.clamp(0, 255) as u8
}

pub fn pan(value: c_int) -> Pan {
    if value == STEREOPAN { Pan::Stereo } else { Pan::At(byte(value)) }
}

pub fn pan_number(pan: Pan) -> c_int {
    match pan {
        Pan::At(pan) => pan.into(),
        Pan::Stereo => STEREOPAN,
    }
}

pub fn frequency(value: c_int) -> Result<i32> {
    require(value != 0)?;
    Ok(value.unsigned_abs().clamp(*FREQUENCIES.start(), *FREQUENCIES.end()).cast_signed()
        * value.signum())
}

pub fn set_distances(playback: &mut Playback, min: f32, max: f32) -> Result<()> {
    require(min.is_finite() && (0.0..=max).contains(&min))?;
    (playback.min_distance, playback.max_distance) = (min, max);
    Ok(())
}

/// # Safety
/// `vector` is null or points to three floats.
pub unsafe fn read_vector(vector: *const f32) -> Result<Option<Vec3>> {
    // SAFETY: the caller upholds the contract above. Games keep vectors in packed structures too.
    let vector = (!vector.is_null())
        .then(|| Vec3::from(unsafe { vector.cast::<[f32; 3]>().read_unaligned() }));
    require(vector.is_none_or(Vec3::is_finite))?;
    Ok(vector)
}
