//! OpenGL's exports, which `port-registry` writes, and the conversions that they use.
//!
//! Each calls a method of [`Caller`]. Most of those are the context's own; the sibling modules have
//! the ones that must follow a pointer.

use std::ffi::{CStr, c_void};
use std::ptr::null;

use port_gl1::{Answer, Component, is_fraction, value_count};

use super::{Caller, read, read_many, write};

/// Turns an argument into what a method takes.
trait Convert<T> {
    fn convert(self) -> T;
}

impl<T> Convert<T> for T {
    fn convert(self) -> T {
        self
    }
}

macro_rules! casts {
    ($($from:ty => $to:ty),*) => {$(
        impl Convert<$to> for $from {
            fn convert(self) -> $to {
                self as $to
            }
        }
    )*};
}

casts!(f64 => f32, i32 => f32, i16 => f32, i32 => u32);

impl Convert<bool> for u8 {
    fn convert(self) -> bool {
        self != 0
    }
}

/// Cuts a vector short, or fills it up from 0, 0, 0, 1.
fn completed<const N: usize>(given: &[f32]) -> [f32; N] {
    std::array::from_fn(|index| given.get(index).copied().unwrap_or((index == 3).into()))
}

fn numbers<T: Component, const N: usize, const M: usize>(given: [T; N]) -> [f32; M] {
    completed(&given.map(T::number))
}

fn fractions<T: Component, const N: usize, const M: usize>(given: [T; N]) -> [f32; M] {
    completed(&given.map(T::fraction))
}

/// Reads as many values as the parameter has, and no more.
unsafe fn parameters<T: Component>(name: u32, values: *const T) -> Option<[f32; 4]> {
    let given = read_many(values, value_count(name) as i32)?;
    let mut given = given.map(if is_fraction(name) { T::fraction } else { T::number });
    Some(std::array::from_fn(|_| given.next().unwrap_or(0.0)))
}

/// A type that `glGet*` answers in.
pub(super) trait Asked: Sized {
    fn values(answer: &Answer) -> impl Iterator<Item = Self>;
}

macro_rules! asked {
    ($($kind:ty: $answer:ident => $values:expr;)*) => {$(
        impl Asked for $kind {
            fn values($answer: &Answer) -> impl Iterator<Item = Self> {
                $values
            }
        }
    )*};
}

asked! {
    u8: answer => answer.values.iter().map(|&value| (value != 0.0).into());
    i32: answer => answer.integers();
    f32: answer => answer.floats();
    f64: answer => answer.values.iter().copied();
}

/// Stores an answer. A refused query writes nothing.
pub(super) unsafe fn answer<T: Asked>(into: *mut T, answer: Option<Answer>) -> Option<()> {
    write(into, answer.iter().flat_map(T::values))
}

/// Returns one of the context's strings. Games search the extensions without a null check, so with
/// no context the text is empty.
#[unsafe(no_mangle)]
pub extern "system" fn glGetString(name: u32) -> *const u8 {
    let text = super::call("glGetString", |gl: &mut Caller| Some(Some(gl.get_string(name))));
    text.unwrap_or(Some(c"")).map_or(null(), CStr::as_ptr).cast()
}

macro_rules! addresses {
    ($($name:ident)*) => {
        /// Returns the export of that name, or null.
        pub fn proc_address(name: &CStr) -> *const c_void {
            match name.to_str() {
                $(Ok(stringify!($name)) => $name as *const c_void,)*
                _ => null(),
            }
        }
    };
}

include!(concat!(env!("OUT_DIR"), "/exports.rs"));
