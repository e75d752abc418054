//! The system's GLX, and the driver behind it.

use std::ffi::{CStr, c_char, c_void};
use std::ptr::null;
use std::sync::OnceLock;

const LIBRARY: &CStr = c"libGLX.so.0";

/// Returns the system's GL or GLX function of that name, or null.
pub fn function(name: &CStr) -> *const c_void {
    type Lookup = unsafe extern "C" fn(*const c_char) -> *const c_void;
    let Some(library) = library() else { return null() };
    // SAFETY: the library stays open, the names end in NUL, and GLX defines `Lookup`.
    unsafe {
        let exported = libc::dlsym(library, name.as_ptr());
        if !exported.is_null() {
            return exported;
        }
        let lookup = libc::dlsym(library, c"glXGetProcAddressARB".as_ptr());
        let lookup = std::mem::transmute::<*mut c_void, Option<Lookup>>(lookup);
        lookup.map_or(null(), |lookup| lookup(name.as_ptr()))
    }
}

/// Opens GLX when it is first needed, so that a shell which inherits `LD_PRELOAD` never does.
fn library() -> Option<*mut c_void> {
    static HANDLE: OnceLock<usize> = OnceLock::new();
    let handle = *HANDLE.get_or_init(|| {
        port_settings::start_log();
        // SAFETY: the name ends in NUL.
        let handle = unsafe { libc::dlopen(LIBRARY.as_ptr(), libc::RTLD_LAZY) };
        if handle.is_null() {
            log::error!(
                "{LIBRARY:?} cannot be loaded, so no game can draw. Install libglvnd's GLX."
            );
        }
        handle as usize
    });
    (handle != 0).then_some(handle as *mut c_void)
}
