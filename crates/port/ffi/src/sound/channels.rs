//! Starting sounds, and what a game does to them while they play.
//!
//! Each export is FMOD 3's call of that name; `docs/port-sound.md` has the rules and the errors.
#![allow(missing_docs, reason = "FMOD 3 defines these names")]

use std::ffi::{c_int, c_schar, c_uint, c_void};
use std::ptr::null_mut;

use port_sound::{Channel, Mixer, Playback, Sample};

use super::failure::{Failure, Result, given, require};
use super::library::{Handle, Kind};
use super::values::{self, ALL, FREE};
use super::{act, call};

fn channel(number: c_int) -> Result<Channel> {
    given(number.try_into().ok().map(Channel))
}

pub(super) fn play(
    mixer: &mut Mixer,
    wanted: c_int,
    sample: &Sample,
    paused: c_schar,
) -> Result<c_int> {
    let playback = Playback { paused: paused != 0, ..sample.defaults };
    let channel = match wanted {
        FREE => mixer.play_with(sample, playback).ok_or(Failure::NoChannel)?,
        ALL => given(
            (0..mixer.channels()).fold(None, |_, index| mixer.play_on(index, sample, playback)),
        )?,
        number => given(mixer.play_on(channel(number)?.index(), sample, playback))?,
    };
    Ok(channel.0.cast_signed())
}

/// Changes one channel, or with `FSOUND_ALL` every one that is playing.
pub(super) fn set(number: c_int, change: impl Fn(&mut Playback) -> Result<()>) -> c_schar {
    act(|system| {
        let channels =
            if number == ALL { system.mixer.playing().collect() } else { vec![channel(number)?] };
        channels
            .into_iter()
            .try_for_each(|channel| change(given(system.mixer.playback_mut(channel))?))
    })
}

fn assign(number: c_int, change: impl Fn(&mut Playback)) -> c_schar {
    set(number, |playback| {
        change(playback);
        Ok(())
    })
}

/// Reads a channel's setting, and gives 0 for one that is not playing.
pub(super) fn get<T: Default + Copy>(number: c_int, read: impl FnOnce(&Playback) -> T) -> T {
    call(T::default(), |system| given(system.mixer.playback(channel(number)?)).map(read))
}

#[unsafe(no_mangle)]
pub extern "system" fn FSOUND_PlaySound(channel: c_int, sample: Handle) -> c_int {
    FSOUND_PlaySoundEx(channel, sample, null_mut(), 0)
}

#[unsafe(no_mangle)]
pub extern "system" fn FSOUND_PlaySoundEx(
    channel: c_int,
    sample: Handle,
    _dsp: *mut c_void,
    paused: c_schar,
) -> c_int {
    super::start(|system| play(system.mixer, channel, system.library.sample(sample)?, paused))
}

#[unsafe(no_mangle)]
pub extern "system" fn FSOUND_StopSound(number: c_int) -> c_schar {
    act(|system| {
        if number == ALL {
            system.mixer.stop_all();
            return Ok(());
        }
        require(system.mixer.stop(channel(number)?))
    })
}

#[unsafe(no_mangle)]
pub extern "system" fn FSOUND_IsPlaying(number: c_int) -> c_schar {
    call(false, |system| Ok(system.mixer.is_playing(channel(number)?))).into()
}

#[unsafe(no_mangle)]
pub extern "system" fn FSOUND_SetVolume(channel: c_int, volume: c_int) -> c_schar {
    assign(channel, |playback| {
        (playback.volume, playback.absolute_volume) = (values::byte(volume), false)
    })
}

#[unsafe(no_mangle)]
pub extern "system" fn FSOUND_SetVolumeAbsolute(channel: c_int, volume: c_int) -> c_schar {
    assign(channel, |playback| {
        (playback.volume, playback.absolute_volume) = (values::byte(volume), true)
    })
}

#[unsafe(no_mangle)]
pub extern "system" fn FSOUND_GetVolume(channel: c_int) -> c_int {
    get(channel, |playback| playback.volume.into())
}

#[unsafe(no_mangle)]
pub extern "system" fn FSOUND_SetPan(channel: c_int, pan: c_int) -> c_schar {
    assign(channel, |playback| playback.pan = values::pan(pan))
}

#[unsafe(no_mangle)]
pub extern "system" fn FSOUND_GetPan(channel: c_int) -> c_int {
    get(channel, |playback| values::pan_number(playback.pan))
}

#[unsafe(no_mangle)]
pub extern "system" fn FSOUND_SetFrequency(channel: c_int, frequency: c_int) -> c_schar {
    set(channel, |playback| {
        values::frequency(frequency).map(|frequency| playback.frequency = frequency)
    })
}

#[unsafe(no_mangle)]
pub extern "system" fn FSOUND_GetFrequency(channel: c_int) -> c_int {
    get(channel, |playback| playback.frequency)
}

#[unsafe(no_mangle)]
pub extern "system" fn FSOUND_SetPriority(channel: c_int, priority: c_int) -> c_schar {
    assign(channel, |playback| playback.priority = values::byte(priority).into())
}

#[unsafe(no_mangle)]
pub extern "system" fn FSOUND_GetPriority(channel: c_int) -> c_int {
    get(channel, |playback| playback.priority.into())
}

#[unsafe(no_mangle)]
pub extern "system" fn FSOUND_SetPaused(channel: c_int, paused: c_schar) -> c_schar {
    assign(channel, |playback| playback.paused = paused != 0)
}

#[unsafe(no_mangle)]
pub extern "system" fn FSOUND_GetPaused(channel: c_int) -> c_schar {
    get(channel, |playback| playback.paused.into())
}

#[unsafe(no_mangle)]
pub extern "system" fn FSOUND_SetMute(channel: c_int, muted: c_schar) -> c_schar {
    assign(channel, |playback| playback.muted = muted != 0)
}

#[unsafe(no_mangle)]
pub extern "system" fn FSOUND_GetMute(channel: c_int) -> c_schar {
    get(channel, |playback| playback.muted.into())
}

#[unsafe(no_mangle)]
pub extern "system" fn FSOUND_SetLoopMode(channel: c_int, mode: c_uint) -> c_schar {
    set(channel, |playback| given(values::looping(mode)).map(|looping| playback.looping = looping))
}

#[unsafe(no_mangle)]
pub extern "system" fn FSOUND_GetLoopMode(channel: c_int) -> c_uint {
    get(channel, |playback| values::loop_flag(playback.looping))
}

#[unsafe(no_mangle)]
pub extern "system" fn FSOUND_SetCurrentPosition(number: c_int, frame: c_uint) -> c_schar {
    act(|system| require(system.mixer.seek(channel(number)?, frame.into())))
}

#[unsafe(no_mangle)]
pub extern "system" fn FSOUND_GetCurrentPosition(number: c_int) -> c_uint {
    call(0, |system| Ok(given(system.mixer.frame(channel(number)?))? as c_uint))
}

#[unsafe(no_mangle)]
pub extern "system" fn FSOUND_GetCurrentSample(number: c_int) -> Handle {
    call(null_mut(), |system| {
        let playing = given(system.mixer.sample(channel(number)?))?;
        given(system.library.find(|kind, sample| kind != Kind::Stream && sample.is(playing)))
    })
}
