//! FMOD 3's `FSOUND_*`, on the one [`Mixer`] of the process.

mod callbacks;
mod channels;
mod failure;
mod library;
mod samples;
mod space;
mod speaker;
mod values;

use std::ffi::{c_int, c_schar, c_uint};
use std::sync::Mutex;

use c_boundary::{guard, lock};
use port_sound::{Listener, MAX_CHANNELS, MIX_RATES, Mixer};

pub use self::callbacks::*;
pub use self::channels::*;
use self::failure::{Failure, Result};
use self::library::Library;
pub use self::samples::*;
pub use self::space::*;
pub(crate) use self::speaker::stop as stop_speaker;

const VERSION: f32 = 3.75;

struct State {
    mixer: Option<Mixer>,
    library: Library,
    /// The listener as it was last set, which reaches the mixer at the next `FSOUND_Update`.
    listener: Listener,
    failure: Option<Failure>,
}

/// What there is between `FSOUND_Init` and `FSOUND_Close`.
struct System<'a> {
    mixer: &'a mut Mixer,
    library: &'a mut Library,
}

static STATE: Mutex<State> = Mutex::new(State {
    mixer: None,
    library: Library::EMPTY,
    listener: Listener::AT_ORIGIN,
    failure: None,
});

/// Lends the mixer, if the game has called `FSOUND_Init`. `body` must not call `FSOUND_*`.
pub fn with<R>(body: impl FnOnce(&mut Mixer) -> R) -> Option<R> {
    lock(&STATE).mixer.as_mut().map(body)
}

/// Runs a call, and keeps its outcome for `FSOUND_GetError`.
fn report<T: Copy>(failed: T, body: impl FnOnce(&mut State) -> Result<T>) -> T {
    guard(failed, || {
        let mut state = lock(&STATE);
        // This stands if `body` panics, which only a stream's decoder is likely to.
        state.failure = Some(Failure::FileBad);
        let result = body(&mut state);
        state.failure = result.err();
        // Games use stale channels as a matter of course, so this is no warning.
        result
            .inspect_err(|failure| log::debug!("an FSOUND call failed: {failure:?}"))
            .unwrap_or(failed)
    })
}

fn call<T: Copy>(failed: T, body: impl FnOnce(&mut System) -> Result<T>) -> T {
    report(failed, |State { mixer, library, .. }| {
        body(&mut System { mixer: mixer.as_mut().ok_or(Failure::Uninitialised)?, library })
    })
}

/// Runs a call that starts a sound, and gives its channel or -1.
fn start(body: impl FnOnce(&mut System) -> Result<c_int>) -> c_int {
    let channel = call(-1, body);
    guard((), speaker::start_if_needed);
    channel
}

/// Runs a call that gives 1 or 0.
fn act(body: impl FnOnce(&mut System) -> Result<()>) -> c_schar {
    call(0, |system| body(system).map(|()| 1))
}

/// Starts the mixer, ignoring the flags. It returns 0 if that is running already, or a number is
/// out of range.
#[unsafe(no_mangle)]
pub extern "system" fn FSOUND_Init(rate: c_int, channels: c_int, _flags: c_uint) -> c_schar {
    crate::settings::start_log();
    report(0, |state| {
        if state.mixer.is_some() {
            log::warn!("FSOUND_Init was called again before FSOUND_Close");
            return Err(Failure::Busy);
        }
        if !MIX_RATES.contains(&rate.cast_unsigned())
            || !(1..=MAX_CHANNELS).contains(&(channels as usize))
        {
            log::warn!(
                "cannot mix {channels} channels at {rate} Hz: the limits are {MAX_CHANNELS} and {MIX_RATES:?}"
            );
            return Err(Failure::InvalidParameter);
        }
        state.mixer = Some(Mixer::new(rate.cast_unsigned(), channels as usize));
        Ok(1)
    })
}

/// Stops the mixer, and frees what was loaded except for unmanaged samples.
#[unsafe(no_mangle)]
pub extern "system" fn FSOUND_Close() {
    report((), |state| {
        (state.mixer, state.listener) = (None, Listener::AT_ORIGIN);
        state.library.close();
        Ok(())
    });
    speaker::stop();
    callbacks::wait();
}

/// Moves the listener to where it was last set. Nothing else waits for this call.
#[unsafe(no_mangle)]
pub extern "system" fn FSOUND_Update() {
    report((), |state| {
        state.mixer.as_mut().ok_or(Failure::Uninitialised)?.space.listener = state.listener;
        Ok(())
    });
    // A game that restarts SDL to change its video mode has closed the device under its music.
    if with(|mixer| mixer.playing().next().is_some()) == Some(true) {
        guard((), speaker::start_if_needed);
    }
}

/// Returns the `FMOD_ERR_*` of the last call on any thread, or 0 if that succeeded.
#[unsafe(no_mangle)]
pub extern "system" fn FSOUND_GetError() -> c_int {
    lock(&STATE).failure.map_or(0, |failure| failure as c_int)
}

/// Returns FMOD's version, which is always 3.75.
#[unsafe(no_mangle)]
pub extern "system" fn FSOUND_GetVersion() -> f32 {
    VERSION
}

/// Sets the master volume, from 0 to 255. It scales streams too.
#[unsafe(no_mangle)]
pub extern "system" fn FSOUND_SetSFXMasterVolume(volume: c_int) {
    act(|system| {
        system.mixer.master_volume = values::byte(volume);
        Ok(())
    });
}

/// Returns the master volume, from 0 to 255, and 255 at first.
#[unsafe(no_mangle)]
pub extern "system" fn FSOUND_GetSFXMasterVolume() -> c_int {
    call(0, |system| Ok(system.mixer.master_volume.into()))
}

/// Returns the rate in Hz, as given to [`FSOUND_Init`].
#[unsafe(no_mangle)]
pub extern "system" fn FSOUND_GetOutputRate() -> c_int {
    call(0, |system| Ok(system.mixer.rate().cast_signed()))
}

/// Returns the number of channels, as given to [`FSOUND_Init`].
#[unsafe(no_mangle)]
pub extern "system" fn FSOUND_GetMaxChannels() -> c_int {
    call(0, |system| Ok(system.mixer.channels() as c_int))
}

/// Returns how many channels are playing. Paused ones count too.
#[unsafe(no_mangle)]
pub extern "system" fn FSOUND_GetChannelsPlaying() -> c_int {
    call(0, |system| Ok(system.mixer.playing().count() as c_int))
}
