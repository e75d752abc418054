//! The sound device alone, for a game that has a window of its own.
//!
//! This calls SDL directly. The `sdl2` crate would shut all of SDL down as it ends, and the game may
//! be using it too.
#![allow(unsafe_code)]

use std::ffi::{c_int, c_void};
use std::ptr::{null, null_mut};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use sdl2::audio::AudioFormat;
use sdl2::sys;

const BLOCK_FRAMES: u16 = 512;

/// Overwrites a block of samples, in which left and right alternate.
type Fill = fn(&mut [f32]);

/// Plays what a function gives, from another thread, until it is dropped. That function must not
/// drop it.
#[derive(Debug)]
pub struct Speaker {
    rate: u32,
    output: Output,
}

#[derive(Debug)]
enum Output {
    Device(sys::SDL_AudioDeviceID),
    /// Without a device the mixer still runs, by the clock, so that sounds end.
    Clock(Option<(mpsc::Sender<()>, JoinHandle<()>)>),
}

impl Speaker {
    /// Opens the default device, or logs why there is none.
    pub fn open(rate: u32, fill: Fill) -> Self {
        let output = open_device(rate, fill).map(Output::Device).unwrap_or_else(|why| {
            log::warn!("there is no sound: {why}");
            let (stop, stopped) = mpsc::channel();
            let pause = Duration::from_secs(BLOCK_FRAMES.into()) / rate;
            let clock = thread::Builder::new().spawn(move || {
                while stopped.recv_timeout(pause) == Err(RecvTimeoutError::Timeout) {
                    fill(&mut [0.0; 2 * BLOCK_FRAMES as usize]);
                }
            });
            Output::Clock(clock.ok().map(|clock| (stop, clock)))
        });
        Self { rate, output }
    }

    /// Returns whether it plays at `rate`. A game that shuts SDL down closes the device too.
    pub fn plays_at(&self, rate: u32) -> bool {
        let Output::Device(device) = self.output else { return self.rate == rate };
        // SAFETY: SDL checks the number.
        let status = unsafe { sys::SDL_GetAudioDeviceStatus(device) };
        self.rate == rate && status != sys::SDL_AudioStatus::SDL_AUDIO_STOPPED
    }
}

impl Drop for Speaker {
    fn drop(&mut self) {
        match &mut self.output {
            // SAFETY: SDL checks the number, and counts the users of its sound.
            Output::Device(device) => unsafe {
                sys::SDL_CloseAudioDevice(*device);
                sys::SDL_QuitSubSystem(sys::SDL_INIT_AUDIO);
            },
            Output::Clock(clock) => {
                if let Some((stop, clock)) = clock.take() {
                    drop(stop);
                    let _ = clock.join();
                }
            }
        }
    }
}

fn open_device(rate: u32, fill: Fill) -> Result<sys::SDL_AudioDeviceID, String> {
    unsafe extern "C" fn on_block(fill: *mut c_void, block: *mut u8, bytes: c_int) {
        // SAFETY: the pointer is the function given below, and the block has the format asked for.
        unsafe {
            let block =
                std::slice::from_raw_parts_mut(block.cast(), bytes as usize / size_of::<f32>());
            std::mem::transmute::<*mut c_void, Fill>(fill)(block);
        }
    }
    let wanted = sys::SDL_AudioSpec {
        freq: rate.cast_signed(),
        format: AudioFormat::f32_sys() as u16,
        channels: 2,
        silence: 0,
        samples: BLOCK_FRAMES,
        padding: 0,
        size: 0,
        callback: Some(on_block),
        userdata: fill as *mut c_void,
    };
    // SDL would turn Ctrl+C into an event, which a game on another toolkit never reads.
    let leave_signals = |value| {
        sdl2::hint::set_with_priority("SDL_NO_SIGNAL_HANDLERS", value, &sdl2::hint::Hint::Default)
    };
    leave_signals("1");
    // SAFETY: the calls take only the description above.
    unsafe {
        let started = sys::SDL_InitSubSystem(sys::SDL_INIT_AUDIO);
        leave_signals("0");
        if started != 0 {
            return Err(sdl2::get_error());
        }
        let device = sys::SDL_OpenAudioDevice(null(), 0, &wanted, null_mut(), 0);
        if device == 0 {
            let why = sdl2::get_error();
            sys::SDL_QuitSubSystem(sys::SDL_INIT_AUDIO);
            return Err(why);
        }
        sys::SDL_PauseAudioDevice(device, 0);
        Ok(device)
    }
}
