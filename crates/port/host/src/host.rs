//! What a place must offer for a game to run there.

use std::fmt;
use std::time::Duration;

use port_gl1::es::Es;

use crate::{Button, Error};

/// A window, a clock, input and a loudspeaker. A game uses it through a [`Platform`](crate::Platform).
pub trait Host {
    /// Returns the device to draw on. It is asked for once.
    fn device(&mut self) -> Result<Box<dyn Es>, Error>;

    /// Returns the window's size in pixels.
    fn window_size(&self) -> [u32; 2];

    /// Returns the time since some start. It must not go back, nor read 0.
    fn now(&self) -> Duration;

    /// Returns when the next frame is due. Where the host owns the loop, that is at once.
    fn begin_frame(&mut self) {}

    /// Returns the next event of this frame. It is called until it gives `None`.
    fn poll_event(&mut self) -> Option<Event>;

    /// Shows the device's default framebuffer.
    fn present(&mut self);

    /// Returns how many stereo frames at `rate` it wants now.
    fn sound_wanted(&mut self, rate: u32) -> usize;

    /// Plays samples, in which left and right alternate.
    fn play(&mut self, samples: &[f32]);

    /// Changes the pointer's style. It is called only when that changes, and a host may ignore what
    /// it cannot do.
    fn set_pointer(&mut self, _style: PointerStyle) {}

    /// Returns the run's hashes. Only a host whose runs repeat has them.
    fn hashes(&self) -> Option<Hashes> {
        None
    }
}

/// What a host reports, in the order in which it happened.
#[derive(Debug, Clone, PartialEq)]
pub enum Event {
    /// A key or button went down.
    Down(Button),
    /// A key or button came up again.
    Up(Button),
    /// A character was typed. Backspace is 8 and Enter is 13. A held key repeats here, and not as
    /// `Down`.
    Character(char),
    /// The pointer moved. It is measured in the window's pixels, from the top left.
    Pointer {
        /// Where it is now, which may be outside the picture.
        at: [i32; 2],
        /// How far it has moved since the last such event.
        moved: [i32; 2],
    },
    /// The wheel turned, by 120 a notch, positive away from the user.
    Wheel(i32),
    /// A gamepad's axis moved: X, Y, Z, Rx, Ry or Rz, from -1 to 1. Down is positive.
    Axis(usize, f32),
    /// The window has lost the keyboard, so no release will come for what is held.
    Blur,
    /// Asks for this frame to be saved at a path.
    Screenshot(String),
    /// The window was closed, or the script has ended the run.
    Quit,
}

/// What the game wants of the system's pointer. The default is visible and free.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct PointerStyle {
    /// Whether it is hidden, for a game that draws its own.
    pub hidden: bool,
    /// Whether it is confined to the window.
    pub confined: bool,
}

/// A run's fingerprint. It prints as `video=HASH audio=HASH`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Hashes {
    /// The hash of the OpenGL ES commands and their uploads, not of pixels.
    pub video: u64,
    /// The hash of the mixed samples, bit for bit.
    pub audio: u64,
}

impl fmt::Display for Hashes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "video={:016x} audio={:016x}", self.video, self.audio)
    }
}
