//! `rejoin_gl.h`: drawing on a context that the game made.

use std::ffi::{CStr, c_char, c_int, c_void};
use std::ptr::null;

use c_boundary::guard;
use port_gl::{adopt, make_current, proc_address, with};
use port_gl1::Gl;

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
