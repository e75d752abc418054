//! Drawing on a context that the game made.

use std::ffi::{CStr, c_void};

use port_gl1::native::Glow;
use port_gl1::{Context, Gl};

use super::abandon_at_exit;

/// Makes a layer that draws into the window of the driver's current context.
///
/// # Safety
/// `loader` gives the driver's functions. The context is current whenever the layer is used.
pub unsafe fn adopt(loader: impl FnMut(&CStr) -> *const c_void) -> Result<Gl, String> {
    port_settings::start_log();
    // SAFETY: the caller upholds the contract above.
    let device = unsafe { Glow::try_load(loader) }.map_err(|why| why.to_string())?;
    let window = device.window();
    let gl = Gl::adopt(Box::new(device), window).map_err(|why| why.to_string())?;
    abandon_at_exit();
    Ok(gl)
}

/// Prepares the driver's current context, which shares its objects with an adopted one, for
/// [`Gl::switch`].
///
/// # Safety
/// `loader` gives the driver's functions.
pub unsafe fn adopt_context(
    loader: impl FnMut(&CStr) -> *const c_void,
) -> Result<Box<Context>, String> {
    // SAFETY: the caller upholds the contract above.
    let device = unsafe { Glow::try_load(loader) }.map_err(|why| why.to_string())?;
    Ok(Context::new(device.window()))
}
