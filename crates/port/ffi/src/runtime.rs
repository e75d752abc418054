//! `rejoin_port.h`: the platform that is open on this thread, and the frame loop.

pub(crate) mod clock;
#[cfg(feature = "gasm")]
mod guest;
mod input;
mod open;

use std::cell::RefCell;
use std::ffi::{c_char, c_int, c_void};

use c_boundary::{LastError, guard, store};
use port_gl1::Gl;
use port_host::{Platform, Timer};

pub use self::open::*;
use crate::files::unwrapped;
use crate::{gl, sound};

thread_local! {
    // A game that exits without closing must not have its window torn down under its GL context.
    static PLATFORM: std::mem::ManuallyDrop<RefCell<Option<Platform>>> = Default::default();
    static LAST_ERROR: LastError = LastError::default();
}

/// Runs `body` on the platform, or returns `None` while nothing is open. Screenshots and devices
/// are the machine's files, not the game's.
pub fn with<R>(body: impl FnOnce(&mut Platform) -> R) -> Option<R> {
    let run = || PLATFORM.with(|platform| platform.borrow_mut().as_mut().map(body));
    guard(None, || unwrapped(run))
}

fn with_gl<R>(body: impl FnOnce(&mut Platform, &mut Gl) -> R) -> Option<R> {
    with(|platform| gl::with(|gl| body(platform, gl)))?
}

/// Runs `body` and returns 0 or -1, with the reason kept for `rejoin_port_error`.
fn status(body: impl FnOnce() -> Result<(), String>) -> c_int {
    let Err(why) = guard(Err("a bug in the library".to_owned()), body) else { return 0 };
    LastError::set(&LAST_ERROR, &why);
    -1
}

fn not_open() -> String {
    "nothing is open: call rejoin_port_open first".to_owned()
}

/// Returns why this thread's last failed call did so. It is never null, and is valid until the next
/// failure.
#[unsafe(no_mangle)]
pub extern "C" fn rejoin_port_error() -> *const c_char {
    LastError::get(&LAST_ERROR)
}

/// Waits for the next frame and takes in its input. It returns 0 if it is time to quit, or nothing
/// is open.
#[unsafe(no_mangle)]
pub extern "C" fn rejoin_port_begin_frame() -> c_int {
    let goes_on = with_gl(|platform, gl| platform.begin_frame_with(gl, input::enqueue));
    clock::follow_host();
    goes_on.unwrap_or(false).into()
}

/// Shows what has been drawn, and plays the sound that is due.
#[unsafe(no_mangle)]
pub extern "C" fn rejoin_port_present() {
    play_sound();
    with_gl(|platform, gl| platform.present(gl, None));
}

/// Plays the sound that is due. The game's callbacks run meanwhile, so nothing may be borrowed.
fn play_sound() {
    let rate = sound::with(|mixer| mixer.rate()).filter(|_| !sound::is_in_callback());
    if let Some(frames) = rate.and_then(|rate| with(|it| it.host().sound_wanted(rate))) {
        let mut samples = vec![0.0; 2 * frames];
        guard((), || sound::mix(&mut samples));
        with(|platform| platform.host().play(&samples));
    }
}

/// Makes the next [`rejoin_port_begin_frame`] return 0.
#[unsafe(no_mangle)]
pub extern "C" fn rejoin_port_quit() {
    with(Platform::quit);
}

/// Stores the size of the picture that the game draws, or 0 by 0 if nothing is open. Either pointer
/// may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rejoin_port_size(width: *mut c_int, height: *mut c_int) {
    let size = with_gl(|_, gl| gl.size()).unwrap_or_default();
    // SAFETY: the caller upholds the crate's contract.
    unsafe {
        store(width, size[0] as c_int);
        store(height, size[1] as c_int);
    }
}

/// Returns the host's clock, which reads 0 only while nothing is open.
#[unsafe(no_mangle)]
pub extern "C" fn rejoin_port_microseconds() -> u64 {
    with(|platform| platform.now().as_micros() as u64).unwrap_or(0)
}

/// Sets the rate of fixed updates, held to 1 to 1000, and forgets the time that has passed.
#[unsafe(no_mangle)]
pub extern "C" fn rejoin_port_reset_ticks(ticks_per_second: c_int) {
    with(|platform| platform.timer = Timer::new(ticks_per_second.clamp(1, 1000) as u32));
}

/// Returns how many updates have come due since the last call. The first call gives 0.
#[unsafe(no_mangle)]
pub extern "C" fn rejoin_port_ticks_due() -> c_int {
    with(Platform::ticks_due).unwrap_or(0) as c_int
}

/// `RejoinPortGame`: a game's init, update, draw and exit, any of which may be null.
#[repr(C)]
#[derive(Debug, Clone, Copy)]
pub struct Game {
    context: *mut c_void,
    init: Option<unsafe extern "C" fn(*mut c_void) -> c_int>,
    update: Option<unsafe extern "C" fn(*mut c_void)>,
    draw: Option<unsafe extern "C" fn(*mut c_void)>,
    exit: Option<unsafe extern "C" fn(*mut c_void)>,
}

/// The game calls back into the library, so nothing may be borrowed while it runs.
impl Game {
    unsafe fn init(&self) -> Result<(), String> {
        // SAFETY: the game's own function, with its own context.
        match self.init.map_or(0, |init| unsafe { init(self.context) }) {
            0 => Ok(()),
            code => Err(format!("the game's init returned {code}")),
        }
    }

    /// Runs a frame, and returns false once the game has exited.
    unsafe fn frame(&self) -> bool {
        // SAFETY: the game's own functions, with its own context.
        let call = |part: Option<unsafe extern "C" fn(*mut c_void)>| {
            part.map(|it| unsafe { it(self.context) })
        };
        if rejoin_port_begin_frame() == 0 {
            call(self.exit);
            return false;
        }
        for _ in 0..rejoin_port_ticks_due() {
            input::rejoin_port_sample_input();
            call(self.update);
        }
        call(self.draw);
        rejoin_port_present();
        true
    }
}

/// Runs the game until it quits, and returns 0 or -1. In a gasm guest it returns after `init`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rejoin_port_run(game: *const Game) -> c_int {
    // SAFETY: the caller upholds the crate's contract.
    status(|| unsafe {
        let game = *game.as_ref().ok_or("the game is null")?;
        with(|_| ()).ok_or_else(not_open)?;
        game.init()?;
        #[cfg(feature = "gasm")]
        guest::run(game);
        #[cfg(not(feature = "gasm"))]
        while game.frame() {}
        Ok(())
    })
}

/// Stores the hashes so far; either pointer may be null. It returns -1 unless a headless host is
/// open.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rejoin_port_hashes(video: *mut u64, audio: *mut u64) -> c_int {
    status(|| {
        let hashes = with(|platform| platform.hashes()).ok_or_else(not_open)?;
        let hashes = hashes.ok_or("only a headless run has hashes")?;
        // SAFETY: the caller upholds the crate's contract.
        unsafe {
            store(video, hashes.video);
            store(audio, hashes.audio);
        }
        Ok(())
    })
}

/// Saves the picture as a PNG, and returns 0 or -1. The path is the machine's, not the game's.
#[cfg(not(target_family = "wasm"))]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rejoin_port_screenshot(path: *const c_char) -> c_int {
    status(|| {
        // SAFETY: the caller upholds the crate's contract.
        let path = unsafe { c_boundary::text(path) }.ok_or("the path is null")?;
        let saved = with_gl(|_, gl| port_host::save_screenshot(gl, &path)).ok_or_else(not_open)?;
        saved.map_err(|why| why.to_string())
    })
}
