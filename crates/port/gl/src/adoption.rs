//! `rejoin_gl.h`: drawing on a context that the game made.

use std::ffi::{CStr, c_char, c_int, c_void};
use std::ptr::null;

use c_boundary::guard;
use port_gl1::native::Glow;
use port_gl1::{Context, Gl};

use super::{abandon_at_exit, make_current, proc_address, with};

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

/// Adopts the context that is current on this thread. It returns 0, or logs why not and returns -1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rejoin_gl_adopt(
    load: Option<unsafe extern "C" fn(*const c_char) -> *const c_void>,
) -> c_int {
    let adopted = guard(Err("a bug in the library".to_owned()), || {
        port_settings::start_log();
        let load = load.ok_or("the loader is null")?;
        // SAFETY: the caller upholds the header's contract.
        unsafe { adopt(|name| load(name.as_ptr())) }.map(|gl| drop(make_current(Some(gl))))
    });
    adopted.inspect_err(|why| log::error!("rejoin_gl_adopt: {why}")).map_or(-1, |()| 0)
}

/// Draws what is waiting, and lets the adopted context go.
#[unsafe(no_mangle)]
pub extern "C" fn rejoin_gl_release() {
    guard((), || {
        with(Gl::flush);
        make_current(None);
    });
}

/// Returns the layer's function of that name, or null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rejoin_gl_get_proc_address(name: *const c_char) -> *const c_void {
    // SAFETY: the caller upholds the crate's contract.
    if name.is_null() { null() } else { proc_address(unsafe { CStr::from_ptr(name) }) }
}
