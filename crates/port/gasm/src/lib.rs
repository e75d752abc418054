//! The platform layer's host for a guest of [gasm](https://gasm.emdzej.pl), whose runner owns the
//! loop. It is empty except on WebAssembly.
//!
//! In `gasm::Game::init`, a guest gives a `Runner` to `port_host::Platform::open`, and takes its
//! files from `files`. Only a runner can run that, so the example is the crate `bv2-guest`:
//!
//! ```sh
//! cargo build --profile web --target wasm32-unknown-unknown -p bv2-guest
//! gasm-run target/wasm32-unknown-unknown/web/bv2_guest.wasm
//! ```
//!
//! `scripts/test-gasm` builds it, and plays the C game `examples/orbs` on this host.
#![cfg(target_family = "wasm")]

#[allow(unsafe_code)]
mod device;
mod input;
mod storage;

use std::collections::VecDeque;
use std::time::Duration;

use gasm::input::{KEYS_RAW, POINTER_HIDDEN, set_mode};
use port_gl1::es::Es;
use port_host::{Error, Event, FrameClock, Host, PointerStyle};

pub use self::device::Device;
pub use self::storage::files;

/// The host whose window, keyboard, gamepad and sound are the runner's. 60 of its frames are a second.
#[derive(Debug)]
pub struct Runner {
    clock: FrameClock,
    /// The rate that the runner was last told, or 0.
    sound_rate: u32,
    pad: input::Pad,
    events: VecDeque<Event>,
}

impl Runner {
    /// Names the runner's window, and asks it for raw keys.
    pub fn new(title: &str) -> Self {
        gasm::set_title(title);
        set_mode(KEYS_RAW);
        Self {
            clock: FrameClock::default(),
            sound_rate: 0,
            pad: input::Pad::default(),
            events: VecDeque::new(),
        }
    }
}

impl Host for Runner {
    fn device(&mut self) -> Result<Box<dyn Es>, Error> {
        if !gasm::has("gasm:gl") {
            return Err(Error::Graphics("this runner has no gasm:gl".to_owned()));
        }
        Ok(Box::new(Device::default()))
    }

    fn window_size(&self) -> [u32; 2] {
        Device::window_size()
    }

    /// Returns the time. The runner's frames are fixed steps, so they are the clock.
    fn now(&self) -> Duration {
        self.clock.now()
    }

    fn skip(&mut self, time: Duration) -> bool {
        self.clock.skip(time);
        true
    }

    fn begin_frame(&mut self) {
        self.clock.advance();
        input::gather(&mut self.pad, &mut self.events);
    }

    fn poll_event(&mut self) -> Option<Event> {
        self.events.pop_front()
    }

    fn present(&mut self) {
        Device::present();
    }

    fn sound_wanted(&mut self, rate: u32) -> usize {
        if std::mem::replace(&mut self.sound_rate, rate) != rate {
            gasm::audio::config(rate, 2);
        }
        self.clock.sound_wanted(rate)
    }

    fn play(&mut self, samples: &[f32]) {
        gasm::audio::push(samples);
    }

    fn set_pointer(&mut self, style: PointerStyle) {
        set_mode(KEYS_RAW | if style.hidden { POINTER_HIDDEN } else { 0 });
    }
}

/// Sends the crates' warnings to the runner's log.
pub fn start_logging() {
    port_host::log_to(|_, line| gasm::log(line));
}
