//! Failing to make a context, and the errors that `glGetError` reports.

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

/// A refused call: GL's error code, and the cause for the log.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Fault(pub u32, pub &'static str);

pub(crate) type Outcome<T = ()> = Result<T, Fault>;

pub(crate) const UNKNOWN_ENUM: Fault = Fault(INVALID_ENUM, "an enum is unknown or not supported");
pub(crate) const OUT_OF_RANGE: Fault = Fault(INVALID_VALUE, "a value is out of range");
pub(crate) const TOO_SHORT: Fault = Fault(INVALID_VALUE, "the data is missing or too short");

pub(crate) fn require(condition: bool, otherwise: Fault) -> Outcome {
    if condition { Ok(()) } else { Err(otherwise) }
}

pub(crate) fn one_of(value: u32, known: &[u32]) -> Outcome<u32> {
    require(known.contains(&value), UNKNOWN_ENUM).map(|()| value)
}

#[derive(Default)]
pub(crate) struct Errors {
    first: u32,
    logged: Vec<(&'static str, &'static str)>,
}

impl Gl {
    /// Returns the first error since the last call, and forgets it.
    pub fn get_error(&mut self) -> u32 {
        std::mem::take(&mut self.errors.first)
    }

    /// Sets a GL error. A game repeats its mistakes every frame, so each is logged only once.
    #[cold]
    pub fn set_error(&mut self, call: &'static str, code: u32, cause: &'static str) {
        if self.errors.first == NO_ERROR {
            self.errors.first = code;
        }
        if !self.errors.logged.contains(&(call, cause)) {
            self.errors.logged.push((call, cause));
            log::warn!("{call}: {cause} (GL error {code:#06x})");
        }
    }

    #[inline]
    pub(crate) fn report<T>(&mut self, call: &'static str, outcome: Outcome<T>) -> Option<T> {
        outcome.inspect_err(|&Fault(code, cause)| self.set_error(call, code, cause)).ok()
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
        require(
            self.immediate.mode.is_none(),
            Fault(INVALID_OPERATION, "called between glBegin and glEnd"),
        )
    }
}
