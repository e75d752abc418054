//! Devices on the machine's own OpenGL ES 3 or OpenGL 3.3 driver.
#![allow(unsafe_code)]

mod driver;
mod egl;

pub use driver::Glow;
pub use egl::Offscreen;

use crate::Error;

/// A device with no window, on EGL's surfaceless platform. One thread can use one at a time.
pub type Surfaceless = Glow<Offscreen>;

impl Surfaceless {
    /// Opens the device. `width` and `height` are those of the buffer that stands in for a window.
    pub fn open(width: u32, height: u32) -> Result<Self, Error> {
        let context = Offscreen::es3(width, height)?;
        // SAFETY: the context is current, and the device keeps it alive on this thread.
        let device = unsafe { Glow::load(|name| context.function(name)) };
        Ok(device.owning(context))
    }
}
