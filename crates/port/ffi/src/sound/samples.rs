//! `FSOUND_Sample_*` and `FSOUND_Stream_*`.
//!
//! Each export is FMOD 3's call of that name; `docs/port-sound.md` has the rules and the errors.
#![allow(missing_docs, reason = "FMOD 3 defines these names")]

use std::ffi::{c_char, c_int, c_schar, c_uint, c_void};
use std::ptr::null_mut;

use c_boundary::{guard, store};
use port_sound::Sample;

use super::channels::play;
use super::failure::{Failure, Result, given, require};
use super::library::{Handle, Kind, Library, Source};
use super::values::{self, FLAT, FREE, MONO, STEREO, UNMANAGED};
use super::{System, act, call};

fn mode(sample: &Sample) -> c_uint {
    let layout = if sample.is_stereo() { STEREO } else { MONO };
    values::loop_flag(sample.defaults.looping)
        | layout
        | if sample.defaults.flat { FLAT } else { 0 }
}

fn milliseconds(stream: &Sample, frames: u64) -> c_int {
    // A stream's defaults cannot be changed from C, so this is the rate of its recording.
    let rate = u64::from(stream.defaults.frequency.unsigned_abs());
    (frames.saturating_mul(1000) / rate).try_into().unwrap_or(c_int::MAX)
}

/// Reads and decodes a sound without holding the mixer, so that what is playing goes on meanwhile.
///
/// # Safety
/// As for [`Source::load`].
unsafe fn load(source: Source, is_stream: bool) -> Result<Sample> {
    super::with(|_| ()).ok_or(Failure::Uninitialised)?;
    // SAFETY: the caller upholds the contract above.
    guard(Err(Failure::FileBad), || unsafe { source.load(is_stream) })
}

#[unsafe(no_mangle)]
pub unsafe extern "system" fn FSOUND_Sample_Load(
    index: c_int,
    name_or_data: *const c_char,
    mode: c_uint,
    offset: c_int,
    length: c_int,
) -> Handle {
    // SAFETY: the caller upholds the crate's contract.
    let loaded = unsafe { load(Source { name_or_data, mode, offset, length }, false) };
    call(null_mut(), |system| {
        require(index >= UNMANAGED)?;
        let sample = loaded?;
        let kind = match index {
            FREE => Kind::Managed(system.library.free_index()),
            UNMANAGED => Kind::Unmanaged,
            index => Kind::Managed(index),
        };
        if let Some(replaced) = system.library.find(|other, _| other == Kind::Managed(index)) {
            system.mixer.stop_sample(system.library.sample(replaced)?);
            system.library.remove(replaced);
        }
        system.library.add(kind, sample)
    })
}

#[unsafe(no_mangle)]
pub extern "system" fn FSOUND_Sample_Get(index: c_int) -> Handle {
    call(null_mut(), |system| given(system.library.find(|kind, _| kind == Kind::Managed(index))))
}

#[unsafe(no_mangle)]
pub extern "system" fn FSOUND_Sample_Free(sample: Handle) {
    super::report((), |state| {
        // An unmanaged sample may be freed after the mixer has gone.
        let freed = state.library.sample(sample)?;
        if let Some(mixer) = &mut state.mixer {
            mixer.stop_sample(freed);
        }
        state.library.remove(sample);
        Ok(())
    });
}

#[unsafe(no_mangle)]
pub extern "system" fn FSOUND_Sample_SetMode(sample: Handle, mode: c_uint) -> c_schar {
    act(|system| {
        system.library.sample(sample).map(|sample| values::apply_mode(&mut sample.defaults, mode))
    })
}

#[unsafe(no_mangle)]
pub extern "system" fn FSOUND_Sample_GetMode(sample: Handle) -> c_uint {
    call(0, |system| Ok(mode(system.library.sample(sample)?)))
}

#[unsafe(no_mangle)]
pub extern "system" fn FSOUND_Sample_GetLength(sample: Handle) -> c_uint {
    call(0, |system| Ok(system.library.sample(sample)?.frames() as c_uint))
}

/// Sets a sample's defaults. -1 leaves a value as it is.
#[unsafe(no_mangle)]
pub extern "system" fn FSOUND_Sample_SetDefaults(
    sample: Handle,
    frequency: c_int,
    volume: c_int,
    pan: c_int,
    priority: c_int,
) -> c_schar {
    act(|system| {
        let defaults = &mut system.library.sample(sample)?.defaults;
        let changed = |value| Some(value).filter(|&value| value != -1);
        defaults.frequency =
            changed(frequency).map_or(Ok(defaults.frequency), values::frequency)?;
        defaults.volume = changed(volume).map_or(defaults.volume, values::byte);
        defaults.pan = changed(pan).map_or(defaults.pan, values::pan);
        defaults.priority =
            changed(priority).map_or(defaults.priority, |priority| values::byte(priority).into());
        Ok(())
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "system" fn FSOUND_Sample_GetDefaults(
    sample: Handle,
    frequency: *mut c_int,
    volume: *mut c_int,
    pan: *mut c_int,
    priority: *mut c_int,
) -> c_schar {
    act(|system| {
        let defaults = system.library.sample(sample)?.defaults;
        // SAFETY: the caller upholds the crate's contract.
        unsafe {
            store(frequency, defaults.frequency);
            store(volume, defaults.volume.into());
            store(pan, values::pan_number(defaults.pan));
            store(priority, defaults.priority.into());
        }
        Ok(())
    })
}

#[unsafe(no_mangle)]
pub extern "system" fn FSOUND_Sample_SetMinMaxDistance(
    sample: Handle,
    min: f32,
    max: f32,
) -> c_schar {
    act(|system| values::set_distances(&mut system.library.sample(sample)?.defaults, min, max))
}

#[unsafe(no_mangle)]
pub unsafe extern "system" fn FSOUND_Stream_Open(
    name_or_data: *const c_char,
    mode: c_uint,
    offset: c_int,
    length: c_int,
) -> Handle {
    // SAFETY: the caller upholds the crate's contract.
    let loaded = unsafe { load(Source { name_or_data, mode, offset, length }, true) };
    call(null_mut(), |system| system.library.add(Kind::Stream, loaded?))
}

#[unsafe(no_mangle)]
pub extern "system" fn FSOUND_Stream_Play(channel: c_int, stream: Handle) -> c_int {
    FSOUND_Stream_PlayEx(channel, stream, null_mut(), 0)
}

#[unsafe(no_mangle)]
pub extern "system" fn FSOUND_Stream_PlayEx(
    channel: c_int,
    stream: Handle,
    _dsp: *mut c_void,
    paused: c_schar,
) -> c_int {
    super::start(|system| {
        // A stream plays on one channel at most.
        require(channel >= FREE)?;
        if let Some(supplier) = system.library.suppliers.get_mut(&stream.addr()) {
            supplier.restart();
        }
        let stream = system.library.stream(stream)?;
        system.mixer.stop_sample(stream);
        play(system.mixer, channel, stream, paused)
    })
}

#[unsafe(no_mangle)]
pub extern "system" fn FSOUND_Stream_Stop(stream: Handle) -> c_schar {
    stop(stream, |_| {})
}

#[unsafe(no_mangle)]
pub extern "system" fn FSOUND_Stream_Close(stream: Handle) -> c_schar {
    stop(stream, |library| library.remove(stream))
}

/// Stops a stream. Once this returns, the game may free what the stream's callback uses.
fn stop(stream: Handle, then: impl FnOnce(&mut Library)) -> c_schar {
    let mut has_callback = false;
    let stopped = act(|system| {
        system.mixer.stop_sample(system.library.stream(stream)?);
        has_callback = system.library.suppliers.contains_key(&stream.addr());
        then(system.library);
        Ok(())
    });
    if has_callback {
        super::callbacks::wait();
    }
    stopped
}

#[unsafe(no_mangle)]
pub extern "system" fn FSOUND_Stream_SetMode(stream: Handle, mode: c_uint) -> c_schar {
    act(|system| {
        system.library.stream(stream).map(|stream| values::apply_mode(&mut stream.defaults, mode))
    })
}

#[unsafe(no_mangle)]
pub extern "system" fn FSOUND_Stream_GetMode(stream: Handle) -> c_uint {
    call(0, |system| Ok(mode(system.library.stream(stream)?)))
}

#[unsafe(no_mangle)]
pub extern "system" fn FSOUND_Stream_GetLengthMs(stream: Handle) -> c_int {
    call(0, |system| {
        system.library.stream(stream).map(|stream| milliseconds(stream, stream.frames()))
    })
}

#[unsafe(no_mangle)]
pub extern "system" fn FSOUND_Stream_GetTime(stream: Handle) -> c_int {
    call(0, |System { mixer, library }| {
        let stream = library.stream(stream)?;
        let channel = mixer
            .playing()
            .find(|&channel| mixer.sample(channel).is_some_and(|sample| sample.is(stream)));
        Ok(milliseconds(stream, channel.and_then(|channel| mixer.frame(channel)).unwrap_or(0)))
    })
}
