//! The platform layer's host in a web page. It is empty except under Emscripten.
//!
//! `shell/` is the page, which loads the game and keeps its files. `link/` is what
//! `rejoin_add_page` links into the game: the bridge to the shell, and the hooks that put the GL
//! layer on a window of SDL's or GLUT's. Only a browser can run these, so the example is
//! `examples/orbs`, which `scripts/test-page` builds and plays.
#![cfg(target_os = "emscripten")]
#![allow(unsafe_code)]

mod events;

use std::ffi::{c_char, c_void};
use std::time::{Duration, Instant};

use port_gl1::es::Es;
use port_gl1::native::Glow;
use port_host::{Error, Event, Host, PointerStyle};

unsafe extern "C" {
    fn emscripten_webgl_get_proc_address(name: *const c_char) -> *const c_void;

    // These are in `link/`.
    fn rejoin_page_open(title: *const u8, length: usize) -> bool;
    safe fn rejoin_page_refresh(size: &mut [u32; 2]);
    safe fn rejoin_page_await_frame();
    safe fn rejoin_page_show_pointer(shown: bool);
    safe fn rejoin_page_sound_wanted(rate: u32) -> usize;
    fn rejoin_page_play(samples: *const f32, count: usize);
}

/// The host whose window is the page's canvas, which fills the browser's window.
#[derive(Debug)]
pub struct Page {
    size: [u32; 2],
    started: Instant,
    /// Whether the browser has had a turn since the last frame began.
    has_yielded: bool,
}

impl Page {
    /// Names the page, and makes a WebGL 2 context on its canvas.
    pub fn open(title: &str) -> Result<Self, Error> {
        // SAFETY: the title is only read, during the call.
        if !unsafe { rejoin_page_open(title.as_ptr(), title.len()) } {
            return Err(Error::Graphics("this browser has no WebGL 2".to_owned()));
        }
        let mut size = [0; 2];
        rejoin_page_refresh(&mut size);
        Ok(Self { size, started: Instant::now(), has_yielded: true })
    }
}

impl Host for Page {
    fn device(&mut self) -> Result<Box<dyn Es>, Error> {
        // SAFETY: `open` made the context current, and a page has no other.
        Ok(Box::new(unsafe { Glow::load(|name| emscripten_webgl_get_proc_address(name.as_ptr())) }))
    }

    fn window_size(&self) -> [u32; 2] {
        self.size
    }

    fn now(&self) -> Duration {
        self.started.elapsed() + Duration::from_secs(1)
    }

    /// Follows the window's size. A loop that presents nothing waits here, or no key would reach it.
    fn begin_frame(&mut self) {
        if !std::mem::take(&mut self.has_yielded) {
            rejoin_page_await_frame();
        }
        rejoin_page_refresh(&mut self.size);
    }

    fn poll_event(&mut self) -> Option<Event> {
        events::next()
    }

    /// Waits for the next frame, since a browser shows the canvas only while the game waits.
    fn present(&mut self) {
        rejoin_page_await_frame();
        self.has_yielded = true;
    }

    fn sound_wanted(&mut self, rate: u32) -> usize {
        sound_wanted(rate)
    }

    fn play(&mut self, samples: &[f32]) {
        play(samples);
    }

    /// Shows or hides the pointer. A browser cannot confine one without taking Escape from the game.
    fn set_pointer(&mut self, style: PointerStyle) {
        rejoin_page_show_pointer(!style.hidden);
    }
}

/// Returns how many stereo frames at `rate` the page wants now. It needs no [`Page`].
pub fn sound_wanted(rate: u32) -> usize {
    rejoin_page_sound_wanted(rate)
}

/// Plays samples, in which left and right alternate.
pub fn play(samples: &[f32]) {
    // SAFETY: the samples are only read, during the call.
    unsafe { rejoin_page_play(samples.as_ptr(), samples.len()) }
}
