//! `gl*` and `glu*`, on the calling thread's context. Without one they do nothing and return zero.
//!
//! SAFETY, for every export: a pointer is null or valid for as many values as OpenGL's manual says.
#![allow(non_snake_case, clippy::too_many_arguments)]

use std::cell::RefCell;
use std::mem::ManuallyDrop;

use c_boundary::guard;
use port_gl1::{Gl, INVALID_VALUE};

/// Exports each `name(arguments) => body;` with `$gl` as the context.
macro_rules! exports {
    ($gl:ident; $($name:ident($($argument:ident: $kind:ty),*) $(-> $result:ty)? => $body:expr;)*) => {$(
        #[unsafe(no_mangle)]
        #[allow(unused_unsafe)]
        #[allow(missing_docs, reason = "OpenGL and GLU define these names")]
        pub unsafe extern "system" fn $name($($argument: $kind),*) $(-> $result)? {
            // SAFETY: the caller upholds the module's contract.
            $crate::gl::call(stringify!($name), |$gl| Some(unsafe { $body }))
        }
    )*};
}

mod arrays;
mod glu;
mod images;
mod queries;
mod state;
mod unsupported;
mod vertices;

pub use self::{arrays::*, glu::*, images::*, queries::*, state::*, unsupported::*, vertices::*};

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
pub(crate) fn abandon_at_exit() {
    #[cfg(not(target_family = "wasm"))]
    {
        extern "C" fn abandon() {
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
fn call<R: Default>(name: &'static str, body: impl FnOnce(&mut Gl) -> Option<R>) -> R {
    let checked = |gl: &mut Gl| {
        let result = body(gl);
        if result.is_none() {
            gl.set_error(
                name,
                INVALID_VALUE,
                "a pointer is null, or a count or border is out of range",
            );
        }
        result
    };
    guard(None, || with(checked).flatten()).unwrap_or_default()
}

/// # Safety
/// `values` is null or points to `N` values.
unsafe fn read<T: Copy, const N: usize>(values: *const T) -> Option<[T; N]> {
    // SAFETY: the caller upholds the contract above.
    (!values.is_null()).then(|| unsafe { values.cast::<[T; N]>().read_unaligned() })
}

/// # Safety
/// `values` is null or points to `count` values. Games cast freely, so it need not be aligned.
unsafe fn read_many<T: Copy>(values: *const T, count: i32) -> Option<impl Iterator<Item = T>> {
    let count = usize::try_from(count).ok().filter(|&count| count <= port_gl1::limits::VERTICES)?;
    // SAFETY: the caller upholds the contract above.
    (count == 0 || !values.is_null())
        .then(|| (0..count).map(move |index| unsafe { values.add(index).read_unaligned() }))
}

/// # Safety
/// `into` is null or has room for the values.
unsafe fn write<T>(into: *mut T, values: impl IntoIterator<Item = T>) -> Option<()> {
    // SAFETY: the caller upholds the contract above.
    let store = |(index, value)| unsafe { into.add(index).write_unaligned(value) };
    (!into.is_null()).then(|| values.into_iter().enumerate().for_each(store))
}
