//! Choosing a host by the launch settings, opening it and closing it.

use std::ffi::{c_char, c_int};
use std::io::Write;

use c_boundary::{guard, text};
use port_gl1::es::{Es, Null};
use port_host::{Headless, Host, Platform, Script, Shape};

use super::{PLATFORM, clock, input, status, with};
use crate::{gl, settings};

const WIDE_WINDOW: [u32; 2] = [1280, 720];
const MAX_SIDE: c_int = 8192;

/// Opens the host that the setting `host` names, gives this thread its GL context, and returns 0 or
/// -1. A size of 0 by 0 is the largest 16:9 picture that fits the window.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rejoin_port_open(
    title: *const c_char,
    width: c_int,
    height: c_int,
    fullscreen: c_int,
) -> c_int {
    // SAFETY: the caller upholds the crate's contract.
    let title = unsafe { text(title) }.unwrap_or_default();
    open(width, height, |size| match settings::get("host").as_deref() {
        None | Some("desktop") => desktop(&title, size, fullscreen != 0),
        Some("headless") => headless(size),
        Some(other) => Err(format!("the setting `host` is desktop or headless, not {other:?}")),
    })
}

/// Works like [`rejoin_port_open`] with no window, whatever the setting `host` says.
#[unsafe(no_mangle)]
pub extern "C" fn rejoin_port_open_headless(width: c_int, height: c_int) -> c_int {
    open(width, height, headless)
}

/// Closes the host, if one is open. A headless one prints its hashes if `frames` is set.
#[unsafe(no_mangle)]
pub extern "C" fn rejoin_port_close() {
    guard((), || {
        // The context goes before its window.
        drop(gl::make_current(None));
        let closed = PLATFORM.with(|platform| platform.take());
        clock::closed();
        if let (Some(hashes), Some(_)) =
            (crate::files::unwrapped(|| closed?.hashes()), settings::get("frames"))
        {
            let _ = writeln!(std::io::stdout(), "{hashes}");
        }
    });
}

type Opened = Result<Box<dyn Host>, String>;

fn open(width: c_int, height: c_int, host: impl FnOnce([u32; 2]) -> Opened) -> c_int {
    status(|| {
        crate::settings::start_log();
        let (shape, window) = match [width, height] {
            [0, 0] => (Shape::Wide, WIDE_WINDOW),
            size @ [1..=MAX_SIDE, 1..=MAX_SIDE] => {
                let size = size.map(c_int::unsigned_abs);
                (Shape::Fixed(size), size)
            }
            _ => return Err(format!("{width} by {height}: each side is from 1 to {MAX_SIDE}")),
        };
        if with(|_| ()).is_some() {
            return Err("a host is open already: call rejoin_port_close first".to_owned());
        }
        crate::sound::stop_speaker();
        let (platform, context) = Platform::open(crate::files::unwrapped(|| host(window))?, shape)
            .map_err(|why| why.to_string())?;
        gl::make_current(Some(context));
        gl::abandon_at_exit();
        PLATFORM.with(|place| place.replace(Some(platform)));
        clock::opened();
        input::forget_queue();
        #[cfg(not(target_family = "wasm"))]
        arrange_screenshot();
        Ok(())
    })
}

/// Has a headless run save its last frame, even if the game exits without closing.
#[cfg(not(target_family = "wasm"))]
fn arrange_screenshot() {
    extern "C" fn save() {
        with(|platform| platform.save_last_frame_as(None));
    }
    let path = settings::get("screenshot").filter(|path| !path.is_empty());
    if path.is_some() && with(|platform| platform.hashes()).flatten().is_some() {
        with(|platform| platform.save_last_frame_as(path));
        // SAFETY: the handler is a plain function, which does not unwind.
        unsafe { libc::atexit(save) };
    }
}

#[cfg(feature = "desktop")]
fn desktop(title: &str, size: [u32; 2], fullscreen: bool) -> Opened {
    let window = port_host::Window { title, size, fullscreen, most_frames_per_second: 60 };
    Ok(Box::new(port_host::Desktop::open(window).map_err(|why| why.to_string())?))
}

#[cfg(feature = "gasm")]
fn desktop(title: &str, _size: [u32; 2], _fullscreen: bool) -> Opened {
    Ok(Box::new(port_gasm::Runner::new(title)))
}

#[cfg(target_os = "emscripten")]
fn desktop(title: &str, _size: [u32; 2], _fullscreen: bool) -> Opened {
    Ok(Box::new(port_page::Page::open(title).map_err(|why| why.to_string())?))
}

#[cfg(not(any(feature = "desktop", feature = "gasm", target_os = "emscripten")))]
fn desktop(_title: &str, _size: [u32; 2], _fullscreen: bool) -> Opened {
    Err("this library was built without the feature `desktop`, so it can only run headless"
        .to_owned())
}

fn headless(size: [u32; 2]) -> Opened {
    let mut script =
        settings::get("script").map_or(Ok(Script::default()), |path| read_script(&path))?;
    if let Some(frames) = settings::get("frames") {
        let last: u32 = frames
            .parse()
            .map_err(|_| format!("the setting `frames` is {frames:?}, not a number"))?;
        script.end_after(last.into());
    }
    Ok(Box::new(Headless::new(size, device(size)?, script)))
}

fn read_script(path: &str) -> Result<Script, String> {
    #[cfg(not(target_family = "wasm"))]
    let file = crate::files::unwrapped(|| std::fs::File::open(path));
    #[cfg(target_family = "wasm")]
    let file = crate::files::with(|files| files.read(path)).map(std::io::Cursor::new);
    file.and_then(Script::read)
        .map_err(|why| format!("cannot read {}", port_files::explain(path, why)))
}

fn device(_size: [u32; 2]) -> Result<Box<dyn Es>, String> {
    #[cfg(not(target_family = "wasm"))]
    if settings::get("gl").as_deref() != Some("null") {
        return match port_gl1::native::Surfaceless::open(_size[0], _size[1]) {
            Ok(device) => Ok(Box::new(device)),
            Err(why) => {
                Err(format!("{why}. Install Mesa's EGL, or set `gl` to null to draw nothing"))
            }
        };
    }
    Ok(Box::new(Null))
}
