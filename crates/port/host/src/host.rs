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

    /// Returns how many of those pixels make a point, which looks about as large on any display.
    fn density(&self) -> f32 {
        1.0
    }

    /// Returns the time since some start. It must not go back, nor read 0.
    fn now(&self) -> Duration;

    /// Moves a virtual clock on, as if the game had slept. It returns false if the clock is real.
    fn skip(&mut self, _time: Duration) -> bool {
        false
    }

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

    /// Offers the device's own keyboard for a text, or with `None` takes it away. It is called at
    /// every frame. What the player makes of the text comes back as [`Event::Text`].
    fn offer_keyboard(&mut self, _entry: Option<&TextEntry>) {}

    /// Puts text on the clipboard, and returns whether that worked.
    fn copy(&mut self, _text: &str) -> bool {
        false
    }

    /// Asks the player for a file, which comes as [`Event::File`]. It returns false where a file can
    /// only be dropped on the window.
    fn choose_file(&mut self, _extension: &str) -> bool {
        false
    }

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
    /// A finger touched the screen, moved on it or left it.
    Touch {
        /// Its number, which is its own until it lifts.
        finger: u32,
        /// Where it is, measured as the pointer is.
        at: [i32; 2],
        /// Whether it is still on the screen.
        is_down: bool,
    },
    /// The whole text of the [`TextEntry`] is now this.
    Text(String),
    /// A file was chosen, or dropped on the window.
    File(File),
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

/// A text that is being typed on the device's own keyboard.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct TextEntry {
    /// The text as the game has it, which may be less than was typed.
    pub text: String,
    /// What it is for.
    pub label: String,
    /// Whether it is a password.
    pub is_secret: bool,
}

/// A file from outside the game's own.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct File {
    /// Its name, without the folder.
    pub name: String,
    /// Its first [`File::MOST_BYTES`], or why it cannot be read.
    pub bytes: Result<Vec<u8>, String>,
}

impl File {
    /// A host reads no more of a file than this.
    pub const MOST_BYTES: usize = 16 << 20;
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
