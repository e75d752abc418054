//! `FSOUND_3D_*`.
//!
//! Each export is FMOD 3's call of that name; `docs/port-sound.md` has the rules and the errors.
#![allow(missing_docs, reason = "FMOD 3 defines these names")]

use std::ffi::{c_int, c_schar};

use c_boundary::store;
use port_sound::{Space, Vec3};

use super::channels::{get, set};
use super::failure::require;
use super::values::{read_vector, set_distances};
use super::{act, report};

fn set_factor(valid: bool, change: impl FnOnce(&mut Space)) {
    act(|system| require(valid).map(|()| change(&mut system.mixer.space)));
}

#[unsafe(no_mangle)]
pub extern "system" fn FSOUND_3D_SetDistanceFactor(scale: f32) {
    set_factor(scale.is_finite() && scale > 0.0, |space| space.units_per_metre = scale);
}

#[unsafe(no_mangle)]
pub extern "system" fn FSOUND_3D_SetRolloffFactor(scale: f32) {
    set_factor(scale.is_finite() && scale >= 0.0, |space| space.rolloff = scale);
}

#[unsafe(no_mangle)]
pub extern "system" fn FSOUND_3D_SetDopplerFactor(scale: f32) {
    set_factor(scale.is_finite() && scale >= 0.0, |space| space.doppler = scale);
}

#[unsafe(no_mangle)]
pub extern "system" fn FSOUND_3D_SetMinMaxDistance(channel: c_int, min: f32, max: f32) -> c_schar {
    set(channel, |playback| set_distances(playback, min, max))
}

#[unsafe(no_mangle)]
pub unsafe extern "system" fn FSOUND_3D_GetMinMaxDistance(
    channel: c_int,
    min: *mut f32,
    max: *mut f32,
) -> c_schar {
    get(channel, |playback| {
        // SAFETY: the caller upholds the crate's contract.
        unsafe {
            store(min, playback.min_distance);
            store(max, playback.max_distance);
        }
        1
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "system" fn FSOUND_3D_SetAttributes(
    channel: c_int,
    position: *const f32,
    velocity: *const f32,
) -> c_schar {
    set(channel, |playback| {
        // SAFETY: the caller upholds the crate's contract.
        let (position, velocity) = unsafe { (read_vector(position)?, read_vector(velocity)?) };
        playback.position = position.or(playback.position);
        playback.velocity = velocity.unwrap_or(playback.velocity);
        Ok(())
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "system" fn FSOUND_3D_GetAttributes(
    channel: c_int,
    position: *mut f32,
    velocity: *mut f32,
) -> c_schar {
    get(channel, |playback| {
        // SAFETY: the caller upholds the crate's contract.
        unsafe {
            store(position.cast(), playback.position.unwrap_or_default().to_array());
            store(velocity.cast(), playback.velocity.to_array());
        }
        1
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "system" fn FSOUND_3D_Listener_SetAttributes(
    position: *const f32,
    velocity: *const f32,
    forward_x: f32,
    forward_y: f32,
    forward_z: f32,
    top_x: f32,
    top_y: f32,
    top_z: f32,
) {
    report((), |state| {
        // SAFETY: the caller upholds the crate's contract.
        let (position, velocity) = unsafe { (read_vector(position)?, read_vector(velocity)?) };
        let (forward, top) =
            (Vec3::new(forward_x, forward_y, forward_z), Vec3::new(top_x, top_y, top_z));
        require(forward.is_finite() && top.is_finite())?;
        let listener = &mut state.listener;
        listener.position = position.unwrap_or(listener.position);
        listener.velocity = velocity.unwrap_or(listener.velocity);
        (listener.forward, listener.top) = (forward, top);
        Ok(())
    });
}

#[unsafe(no_mangle)]
pub unsafe extern "system" fn FSOUND_3D_Listener_GetAttributes(
    position: *mut f32,
    velocity: *mut f32,
    forward_x: *mut f32,
    forward_y: *mut f32,
    forward_z: *mut f32,
    top_x: *mut f32,
    top_y: *mut f32,
    top_z: *mut f32,
) {
    report((), |state| {
        let listener = state.listener;
        let axes = listener.forward.to_array().into_iter().chain(listener.top.to_array());
        // SAFETY: the caller upholds the crate's contract.
        unsafe {
            store(position.cast(), listener.position.to_array());
            store(velocity.cast(), listener.velocity.to_array());
            for (out, value) in
                [forward_x, forward_y, forward_z, top_x, top_y, top_z].into_iter().zip(axes)
            {
                store(out, value);
            }
        }
        Ok(())
    });
}
