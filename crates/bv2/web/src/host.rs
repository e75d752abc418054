//! The canvas, the clock, the speakers and the clipboard.

use std::time::Duration;

use port_gl1::es::Es;
use port_host::{Error, Event, Host, PointerStyle, TextEntry};

use crate::graphics::WebGl;
use crate::{input, keyboard};

mod js {
    #[link(wasm_import_module = "host")]
    unsafe extern "C" {
        pub safe fn width() -> u32;
        pub safe fn height() -> u32;
        pub safe fn density() -> f32;
        pub fn copy(text: *const u8, length: usize) -> bool;
        pub safe fn milliseconds() -> f64;
        pub safe fn hide_pointer(hidden: bool);
        pub safe fn sound_wanted(rate: u32) -> usize;
        pub fn play(samples: *const f32, count: usize);
    }
}

pub struct Browser;

impl Host for Browser {
    fn device(&mut self) -> Result<Box<dyn Es>, Error> {
        Ok(Box::new(WebGl))
    }

    fn window_size(&self) -> [u32; 2] {
        [js::width(), js::height()]
    }

    fn density(&self) -> f32 {
        js::density()
    }

    fn now(&self) -> Duration {
        Duration::from_micros((js::milliseconds() * 1000.0) as u64)
    }

    fn poll_event(&mut self) -> Option<Event> {
        input::next_event()
    }

    /// Does nothing, since the browser presents when the frame returns.
    fn present(&mut self) {}

    fn sound_wanted(&mut self, rate: u32) -> usize {
        js::sound_wanted(rate)
    }

    fn play(&mut self, samples: &[f32]) {
        unsafe { js::play(samples.as_ptr(), samples.len()) }
    }

    /// Shows or hides the pointer. It is never confined: a browser's pointer lock would take Escape
    /// from the game.
    fn set_pointer(&mut self, style: PointerStyle) {
        js::hide_pointer(style.hidden);
    }

    fn offer_keyboard(&mut self, entry: Option<&TextEntry>) {
        keyboard::offer(entry);
    }

    fn copy(&mut self, text: &str) -> bool {
        unsafe { js::copy(text.as_ptr(), text.len()) }
    }

    fn choose_file(&mut self, extension: &str) -> bool {
        input::choose_file(extension);
        true
    }
}
