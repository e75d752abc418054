//! Failing to make a context, and the errors that `glGetError` reports.

use std::fmt;

use crate::consts::*;
use crate::{Gl, limits};

/// Why a context could not be made or resized.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each variant's message says what it is")]
pub enum Error {
    #[error("cannot draw {0} by {1} pixels: each side must be from 1 to {max}", max = limits::FRAMEBUFFER_SIDE)]
    Size(u32, u32),
    #[error("the driver refused the shader program: OpenGL ES 3 or WebGL 2 is needed")]
    Program,
    #[error("{0}: OpenGL ES 3, WebGL 2 or OpenGL 3.3 is needed")]
    Driver(String),
    #[error("cannot draw without a window ({0}): install Mesa's EGL and its software driver")]
    Egl(String),
}

pub(crate) fn checked_size(width: u32, height: u32) -> Result<[i32; 2], Error> {
    let fits = |side| (1..=limits::FRAMEBUFFER_SIDE as u32).contains(&side);
    if fits(width) && fits(height) {
        Ok([width as i32, height as i32])
    } else {
        Err(Error::Size(width, height))
    }
}

/// A refused call.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Fault {
    pub code: u32,
    pub cause: &'static str,
    /// The enum that is to blame.
    pub subject: Option<u32>,
}

impl Fault {
    pub const fn new(code: u32, cause: &'static str) -> Self {
        Self { code, cause, subject: None }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(subject) = self.subject {
            write!(f, "{} ", Name(subject))?;
        }
        match self.code {
            NO_ERROR => write!(f, "{}", self.cause),
            code => write!(f, "{} ({})", self.cause, Name(code)),
        }
    }
}

/// Shows an enum by its name, or failing that by its number.
struct Name(u32);

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match NAMES.binary_search_by_key(&self.0, |&(value, _)| value.into()) {
            Ok(found) => f.write_str(NAMES[found].1),
            Err(_) => write!(f, "{:#06x}", self.0),
        }
    }
}

pub(crate) type Outcome<T = ()> = Result<T, Fault>;

pub(crate) const OUT_OF_RANGE: Fault = Fault::new(INVALID_VALUE, "a value is out of range");
pub(crate) const TOO_SHORT: Fault = Fault::new(INVALID_VALUE, "the data is missing or too short");
pub(crate) const OVERFLOW: Fault = Fault::new(STACK_OVERFLOW, "the stack is full");
pub(crate) const UNDERFLOW: Fault = Fault::new(STACK_UNDERFLOW, "nothing was pushed");

pub(crate) fn unknown(value: u32) -> Fault {
    Fault { subject: Some(value), ..Fault::new(INVALID_ENUM, "is not supported here") }
}

pub(crate) fn illegal(cause: &'static str) -> Fault {
    Fault::new(INVALID_OPERATION, cause)
}

pub(crate) fn require(condition: bool, otherwise: Fault) -> Outcome {
    if condition { Ok(()) } else { Err(otherwise) }
}

/// Returns the place of an enum among the known ones.
pub(crate) fn place(value: u32, known: &[u32]) -> Outcome<usize> {
    known.iter().position(|&it| it == value).ok_or(unknown(value))
}

/// Returns the place of an enum in a run of `count`, such as the lights.
pub(crate) fn nth(value: u32, first: u32, count: usize) -> Outcome<usize> {
    Some(value.wrapping_sub(first) as usize).filter(|&index| index < count).ok_or(unknown(value))
}

#[derive(Default)]
pub(crate) struct Errors {
    first: u32,
    logged: Vec<(&'static str, Fault)>,
}

impl Gl {
    /// Returns the first error since the last call, and forgets it.
    pub fn get_error(&mut self) -> u32 {
        std::mem::take(&mut self.errors.first)
    }

    /// Sets a GL error. A game repeats its mistakes every frame, so each is logged only once.
    pub fn set_error(&mut self, call: &'static str, code: u32, cause: &'static str) {
        self.refuse(call, Fault::new(code, cause));
    }

    /// Sets `INVALID_ENUM`, and names the enum in the log.
    pub fn set_enum_error(&mut self, call: &'static str, value: u32) {
        self.refuse(call, unknown(value));
    }

    #[cold]
    pub(crate) fn refuse(&mut self, call: &'static str, fault: Fault) {
        let Errors { first, logged } = &mut self.errors;
        if *first == NO_ERROR {
            *first = fault.code;
        }
        if logged.len() < limits::LOGGED && !logged.contains(&(call, fault)) {
            logged.push((call, fault));
            log::warn!("{call}: {fault}");
        }
    }

    #[inline]
    pub(crate) fn report<T>(&mut self, call: &'static str, outcome: Outcome<T>) -> Option<T> {
        outcome.inspect_err(|&fault| self.refuse(call, fault)).ok()
    }

    /// Runs a call that is never put in a display list, and is illegal between begin and end.
    #[inline]
    pub(crate) fn at_once<T>(
        &mut self,
        call: &'static str,
        body: impl FnOnce(&mut Gl) -> Outcome<T>,
    ) -> Option<T> {
        let outcome = self.outside_begin().and_then(|()| body(self));
        self.report(call, outcome)
    }

    #[inline]
    pub(crate) fn outside_begin(&self) -> Outcome {
        require(self.immediate.mode.is_none(), illegal("called between glBegin and glEnd"))
    }
}
