//! `gl*` and `glu*`, on the calling thread's context. Without one they do nothing and return zero.
//!
//! ```
//! use port_gl1::{Gl, es};
//!
//! port_gl::make_current(Some(Gl::new(Box::new(es::Null), 640, 480)?));
//! // SAFETY: the calls take no pointer.
//! unsafe {
//!     port_gl::glRectf(-0.5, -0.5, 0.5, 0.5);
//!     assert_eq!(port_gl::glGetError(), port_gl1::NO_ERROR);
//! }
//! # Ok::<(), port_gl1::Error>(())
//! ```
//!
//! SAFETY, for every unsafe function here and below: a pointer is null or valid for as many values
//! as OpenGL's manual says.
#![allow(non_snake_case, unsafe_code, unsafe_op_in_unsafe_fn)]
#![allow(clippy::missing_safety_doc, clippy::too_many_arguments)]

use std::cell::RefCell;
use std::ffi::c_void;
use std::mem::ManuallyDrop;
use std::sync::atomic::{AtomicBool, Ordering};

use c_boundary::guard;
use port_gl1::{Gl, INVALID_VALUE};

/// Exports each `name(arguments) -> result => body;` with `$gl` as the [`Caller`].
macro_rules! exports {
    ($gl:ident; $($name:ident($($argument:ident: $kind:ty),*) $(-> $result:ty)? => $body:expr;)*) => {$(
        #[unsafe(no_mangle)]
        #[allow(missing_docs, reason = "OpenGL and GLU define these names")]
        pub unsafe extern "system" fn $name($($argument: $kind),*) $(-> $result)? {
            $crate::call(stringify!($name), |$gl| $crate::Returned::returned($body))
        }
    )*};
}

#[cfg(any(not(target_family = "wasm"), target_os = "emscripten"))]
mod adoption;
mod arrays;
mod exports;
mod glu;
mod images;
mod state;
mod tessellator;

#[cfg(any(not(target_family = "wasm"), target_os = "emscripten"))]
pub use self::adoption::*;
pub use self::{exports::*, glu::*};

/// The context, with methods that take C's pointers in place of some of its own. Those return `None`
/// when a pointer is null or a count is out of range.
#[derive(derive_more::Deref, derive_more::DerefMut)]
#[deref(forward)]
#[deref_mut(forward)]
struct Caller<'a>(&'a mut Gl);

/// Turns a method's result into the export's.
trait Returned<T> {
    fn returned(self) -> Option<T>;
}

macro_rules! returned {
    ($($from:ty => $to:ty),*) => {$(
        impl Returned<$to> for $from {
            fn returned(self) -> Option<$to> {
                Some(self.into())
            }
        }
    )*};
}

returned!(() => (), bool => u8, i32 => i32, u32 => u32, *mut c_void => *mut c_void);

impl<T, U: Returned<T>> Returned<T> for Option<U> {
    fn returned(self) -> Option<T> {
        self?.returned()
    }
}

/// Whether a call without a context needs no more mention.
static WARNED: AtomicBool = AtomicBool::new(false);

thread_local! {
    // This is never dropped: a game's static destructors still call GL, and the driver may be gone
    // by then.
    static CURRENT: ManuallyDrop<RefCell<Option<Gl>>> = const { ManuallyDrop::new(RefCell::new(None)) };
}

/// Gives this thread a context or takes it away, and returns the one that it had.
///
/// # Panics
/// If called from within [`with`].
pub fn make_current(gl: Option<Gl>) -> Option<Gl> {
    CURRENT.with(|current| current.replace(gl))
}

/// Makes this thread's calls do nothing once the process is exiting. Call it after loading the driver.
///
/// The destructors of a game's statics run after the driver's own, and drawing then hangs or crashes.
pub fn abandon_at_exit() {
    #[cfg(not(target_family = "wasm"))]
    {
        extern "C" fn abandon() {
            WARNED.store(true, Ordering::Relaxed);
            CURRENT.with(|current| {
                std::mem::forget(current.try_borrow_mut().ok().and_then(|mut gl| gl.take()));
            });
        }
        // SAFETY: the handler is a plain function, which does not unwind.
        unsafe { libc::atexit(abandon) };
    }
}

/// Runs `body` on this thread's context. It returns `None` if there is none, or it is already in
/// use.
#[inline]
pub fn with<R>(body: impl FnOnce(&mut Gl) -> R) -> Option<R> {
    CURRENT.with(|current| current.try_borrow_mut().ok()?.as_mut().map(body))
}

/// Runs an exported call. `body` gives `None` when a pointer that it needs is null.
#[inline]
fn call<R: Default>(name: &'static str, body: impl FnOnce(&mut Caller) -> Option<R>) -> R {
    let checked = |gl: &mut Gl| {
        let result = body(&mut Caller(gl));
        if result.is_none() {
            gl.set_error(name, INVALID_VALUE, "a pointer is null, or a count is out of range");
        }
        result
    };
    guard(None, || with(checked).unwrap_or_else(|| warn_of_no_context(name))).unwrap_or_default()
}

#[cold]
fn warn_of_no_context<R>(call: &str) -> Option<R> {
    if !WARNED.swap(true, Ordering::Relaxed) {
        port_settings::start_log();
        log::warn!(
            "{call}: this thread has no context, so nothing is drawn. Call rejoin_port_open or rejoin_gl_adopt first"
        );
    }
    None
}

/// # Safety
/// `values` is null or points to `N` values.
unsafe fn read<T: Copy, const N: usize>(values: *const T) -> Option<[T; N]> {
    (!values.is_null()).then(|| values.cast::<[T; N]>().read_unaligned())
}

/// # Safety
/// `values` is null or points to `count` values. Games cast freely, so it need not be aligned.
unsafe fn read_many<T: Copy>(values: *const T, count: i32) -> Option<impl Iterator<Item = T>> {
    let count = usize::try_from(count).ok().filter(|&count| count <= port_gl1::limits::VERTICES)?;
    (count == 0 || !values.is_null())
        .then(|| (0..count).map(move |index| values.add(index).read_unaligned()))
}

/// # Safety
/// `into` is null or has room for the values.
unsafe fn write<T>(into: *mut T, values: impl IntoIterator<Item = T>) -> Option<()> {
    let store = |(index, value)| (!into.is_null()).then(|| into.add(index).write_unaligned(value));
    values.into_iter().enumerate().try_for_each(store)
}

/// Has `make` fill `count` new names, and stores them.
unsafe fn generate(count: i32, into: *mut u32, make: impl FnOnce(&mut [u32])) -> Option<()> {
    let mut names =
        vec![0; usize::try_from(count).ok().filter(|&it| it <= port_gl1::limits::NAMES)?];
    make(&mut names);
    write(into, names)
}

/// Borrows the bytes that a call is to fill, or returns `None` for null.
unsafe fn room<'a>(bytes: *mut c_void, length: usize) -> Option<&'a mut [u8]> {
    (!bytes.is_null()).then(|| std::slice::from_raw_parts_mut(bytes.cast(), length))
}
