//! The window, clock, input and frame loop below a ported game.
//!
//! A [`Host`] is a place for a game to run: the `Desktop`, or [`Headless`] with a virtual clock and
//! scripted input. A [`Platform`] makes of any host what an old game expects: buttons sampled once
//! for each fixed update, a picture of a steady shape, and a mixer that is played as time passes.
//!
//! ```
//! use port_gl1::es::Null;
//! use port_host::{Button, Headless, Platform, Shape};
//!
//! let script = "10 down KeyW\n30 up KeyW\n60 quit".parse()?;
//! let host = Headless::new([1280, 720], Box::new(Null), script);
//! let (mut platform, mut gl) = Platform::open(Box::new(host), Shape::Wide)?;
//!
//! let mut steps = 0;
//! while platform.begin_frame(&mut gl) {
//!     for _ in 0..platform.ticks_due() {
//!         platform.input.sample();
//!         steps += u32::from(platform.input.state(Button::KEY_W).is_down());
//!     }
//!     platform.present(&mut gl, None);
//! }
//! assert_eq!(steps, 10);
//! # Ok::<(), port_host::Error>(())
//! ```

mod button;
mod clock;
#[cfg(feature = "desktop")]
mod desktop;
mod headless;
mod host;
mod input;
mod platform;
mod queue;
#[cfg(not(target_family = "wasm"))]
mod screenshot;
mod script;
mod timer;

pub use button::Button;
pub use clock::FrameClock;
#[cfg(feature = "desktop")]
pub use desktop::{Desktop, Speaker, Window};
pub use headless::Headless;
pub use host::{Event, File, Hashes, Host, PointerStyle, TextEntry};
pub use input::{Finger, Input, State};
pub use platform::{Platform, Shape};
pub use port_settings::log_to;
pub use queue::{Change, Queue, Queued};
#[cfg(not(target_family = "wasm"))]
pub use screenshot::save_screenshot;
pub use script::Script;
pub use timer::Timer;

/// Why a host could not be opened, a script read or a picture saved.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each variant's message says what it is")]
pub enum Error {
    #[error("cannot open a window: {0}")]
    Window(String),
    #[error("cannot start OpenGL ES 3 or OpenGL 3.3: {0}")]
    Graphics(String),
    #[error("line {0} of the input script: {1}")]
    Script(usize, String),
    #[error("cannot save {0}: {1}; choose a file in a folder that exists and can be written to")]
    Screenshot(String, String),
}
