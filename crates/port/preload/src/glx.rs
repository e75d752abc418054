//! `glX*`. Most calls go straight to the system's; those that concern contexts tell the layer too.
//!
//! SAFETY, for every export: the arguments are what GLX's manual asks for.
#![allow(non_snake_case)]

use std::ffi::{CStr, c_char, c_int, c_uint, c_ulong, c_void};
use std::ptr::null;

use c_boundary::guard;
use port_gl as gl;
use port_gl1::Gl;

use crate::contexts::{self, Handle};
use crate::driver;

/// Any pointer that is only passed on.
type Pointer = *const c_void;
/// The number by which the X server knows a window, pixmap or buffer.
type Xid = c_ulong;

/// Exports each `name(arguments) -> result`, which calls the system's function. With
/// `=> |system| body` it runs the body instead, in which `system()` makes that call.
macro_rules! exports {
    ($($name:ident($($argument:ident: $kind:ty),*) $(-> $result:ty)? $(=> |$system:pat_param| $body:expr)?;)*) => {
        $(
            #[unsafe(no_mangle)]
            #[allow(unused_unsafe, unused_variables)]
            unsafe extern "C" fn $name($($argument: $kind),*) $(-> $result)? {
                type Function = unsafe extern "C" fn($($kind),*) $(-> $result)?;
                let call = || {
                    static FOUND: std::sync::OnceLock<Option<Function>> = std::sync::OnceLock::new();
                    let name = c_boundary::c_string(stringify!($name));
                    // SAFETY: GLX gives the function this type, and the caller upholds its contract.
                    unsafe {
                        let find = || std::mem::transmute::<Pointer, Option<Function>>(driver::function(&name));
                        FOUND.get_or_init(find).map(|function| function($($argument),*)).unwrap_or_default()
                    }
                };
                $(let call = || {
                    let $system = call;
                    // SAFETY: the caller upholds the module's contract.
                    unsafe { $body }
                };)?
                guard(Default::default(), call)
            }
        )*

        fn export(name: &str) -> Option<Pointer> {
            match name {
                $(stringify!($name) => Some($name as Pointer),)*
                _ => None,
            }
        }
    };
}

exports! {
    glXGetProcAddress(name: *const c_char) -> Pointer => |_| look_up(name);
    glXGetProcAddressARB(name: *const c_char) -> Pointer => |_| look_up(name);

    glXCreateContext(display: Pointer, visual: Pointer, share: Handle, direct: c_int) -> Handle
        => |system| contexts::created(system(), share);
    glXCreateNewContext(display: Pointer, config: Pointer, kind: c_int, share: Handle, direct: c_int) -> Handle
        => |system| contexts::created(system(), share);
    glXCreateContextWithConfigSGIX(display: Pointer, config: Pointer, kind: c_int, share: Handle, direct: c_int) -> Handle
        => |system| contexts::created(system(), share);
    glXCreateContextAttribsARB(display: Pointer, config: Pointer, share: Handle, direct: c_int, attributes: *const c_int) -> Handle
        => |system| if can_serve(attributes) { contexts::created(system(), share) } else { 0 };
    glXDestroyContext(display: Pointer, context: Handle)
        => |system| { contexts::destroyed(context); system() };

    glXMakeCurrent(display: Pointer, drawable: Xid, context: Handle) -> c_int
        => |system| change_context(system);
    glXMakeContextCurrent(display: Pointer, draw: Xid, read: Xid, context: Handle) -> c_int
        => |system| change_context(system);
    glXMakeCurrentReadSGI(display: Pointer, draw: Xid, read: Xid, context: Handle) -> c_int
        => |system| change_context(system);

    glXSwapBuffers(display: Pointer, drawable: Xid) => |system| flushed(system);
    glXCopySubBufferMESA(display: Pointer, drawable: Xid, x: c_int, y: c_int, width: c_int, height: c_int)
        => |system| flushed(system);
    glXWaitGL() => |system| flushed(system);

    glXChooseFBConfig(display: Pointer, screen: c_int, attributes: Pointer, count: Pointer) -> Pointer;
    glXChooseVisual(display: Pointer, screen: c_int, attributes: Pointer) -> Pointer;
    glXCreateGLXPixmap(display: Pointer, visual: Pointer, pixmap: Xid) -> Xid;
    glXCreatePbuffer(display: Pointer, config: Pointer, attributes: Pointer) -> Xid;
    glXCreatePixmap(display: Pointer, config: Pointer, pixmap: Xid, attributes: Pointer) -> Xid;
    glXCreateWindow(display: Pointer, config: Pointer, window: Xid, attributes: Pointer) -> Xid;
    glXDestroyGLXPixmap(display: Pointer, pixmap: Xid);
    glXDestroyPbuffer(display: Pointer, buffer: Xid);
    glXDestroyPixmap(display: Pointer, pixmap: Xid);
    glXDestroyWindow(display: Pointer, window: Xid);
    glXGetClientString(display: Pointer, name: c_int) -> Pointer;
    glXGetConfig(display: Pointer, visual: Pointer, attribute: c_int, value: Pointer) -> c_int;
    glXGetCurrentContext() -> Handle;
    glXGetCurrentDisplay() -> Pointer;
    glXGetCurrentDrawable() -> Xid;
    glXGetCurrentReadDrawable() -> Xid;
    glXGetFBConfigAttrib(display: Pointer, config: Pointer, attribute: c_int, value: Pointer) -> c_int;
    glXGetFBConfigs(display: Pointer, screen: c_int, count: Pointer) -> Pointer;
    glXGetSelectedEvent(display: Pointer, drawable: Xid, mask: Pointer);
    glXGetVisualFromFBConfig(display: Pointer, config: Pointer) -> Pointer;
    glXIsDirect(display: Pointer, context: Handle) -> c_int;
    glXQueryContext(display: Pointer, context: Handle, attribute: c_int, value: Pointer) -> c_int;
    glXQueryDrawable(display: Pointer, drawable: Xid, attribute: c_int, value: Pointer);
    glXQueryExtension(display: Pointer, first_error: Pointer, first_event: Pointer) -> c_int;
    glXQueryExtensionsString(display: Pointer, screen: c_int) -> Pointer;
    glXQueryServerString(display: Pointer, screen: c_int, name: c_int) -> Pointer;
    glXQueryVersion(display: Pointer, major: Pointer, minor: Pointer) -> c_int;
    glXSelectEvent(display: Pointer, drawable: Xid, mask: c_ulong);
    glXSwapIntervalEXT(display: Pointer, drawable: Xid, interval: c_int);
    glXSwapIntervalMESA(interval: c_uint) -> c_int;
    glXSwapIntervalSGI(interval: c_int) -> c_int;
    glXWaitX();
}

/// These work on the driver's own fixed-function state, which the layer does not use.
const BYPASS_THE_LAYER: [&str; 2] = ["glXCopyContext", "glXUseXFont"];

/// Returns a function by its name. A GL function is never the driver's, which would draw behind
/// the layer's back.
///
/// # Safety
/// `name` is null or ends in NUL.
unsafe fn look_up(name: *const c_char) -> Pointer {
    if name.is_null() {
        return null();
    }
    // SAFETY: the caller upholds the contract above.
    let name = unsafe { CStr::from_ptr(name) };
    let text = name.to_string_lossy();
    if text.starts_with("glX") && !BYPASS_THE_LAYER.contains(&&*text) {
        return export(&text).unwrap_or_else(|| driver::function(name));
    }
    let function = gl::proc_address(name);
    if function.is_null() {
        log::debug!("the game looked for {text}, which the layer does not have");
    }
    function
}

/// Says whether the attributes ask for a context that the layer can be, and logs why not. A game
/// that is refused often asks again for an older one.
///
/// # Safety
/// `attributes` is null, or pairs of a name and a value up to a name of zero.
unsafe fn can_serve(mut attributes: *const c_int) -> bool {
    const MAJOR_VERSION: c_int = 0x2091;
    const PROFILE_MASK: c_int = 0x9126;
    const ES_PROFILE: c_int = 4;

    let (mut major, mut is_es) = (1, false);
    // SAFETY: the caller upholds the contract above.
    unsafe {
        while !attributes.is_null() && *attributes != 0 {
            match (*attributes, *attributes.add(1)) {
                (MAJOR_VERSION, version) => major = version,
                (PROFILE_MASK, profiles) => is_es = profiles & ES_PROFILE != 0,
                _ => {}
            }
            attributes = attributes.add(2);
        }
    }
    // SDL asks for 2.1 on behalf of games that never chose a version.
    let can_serve = major < 3 && !is_es;
    if !can_serve {
        let family = if is_es { "OpenGL ES" } else { "OpenGL" };
        log::warn!("refused a context for {family} {major}: the layer is OpenGL 1.x");
    }
    can_serve
}

/// Has the system make another context current, and moves the layer to it. If the layer cannot
/// follow, the call fails and leaves no context current.
fn change_context(system: impl FnOnce() -> c_int) -> c_int {
    contexts::leave();
    let has_changed = system();
    // SAFETY: the context is the current one, and only this function changes that.
    unsafe {
        let context = glXGetCurrentContext();
        if context != 0
            && let Err(why) = contexts::enter(context)
        {
            log::error!("the layer cannot draw on the game's context: {why}");
            glXMakeCurrent(glXGetCurrentDisplay(), 0, 0);
            return 0;
        }
    }
    has_changed
}

fn flushed(system: impl FnOnce()) {
    gl::with(Gl::flush);
    system();
}
