//! A context with a recording bound to it.

use std::ffi::{CString, c_void};
use std::fmt;

use anyhow::{Context, Result};
use libloading::Library;
use port_gl1::native::{Glow, Offscreen};
use port_gl1::{Gl, es};
use rejoin_port::gl;
use serde_json::{Value, json};

use crate::Recording;
use crate::calls::{Binder, Call, Lookup, Output};

/// What the calls are made on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Through {
    /// Our layer, on the driver's OpenGL ES 3.
    Layer,
    /// Our layer, on a device that draws nothing.
    LayerAlone,
    /// The driver's OpenGL 1.x, and the system's GLU.
    Driver,
}

/// Draws one recording's frame as often as asked, on an offscreen context of its own.
pub struct Player {
    layer: Option<Gl>,
    frame: Vec<Call>,
    outputs: Vec<Output>,
    read: Box<dyn Fn() -> Vec<u8>>,
    context: Offscreen,
    _glu: Option<Library>,
}

impl Player {
    /// Makes a context, and runs the recording's set-up on it.
    pub fn open(recording: &Recording, through: Through) -> Result<Self> {
        let [width, height] = recording.size;
        let context = if through == Through::Driver { Offscreen::desktop } else { Offscreen::es3 }(
            width, height,
        )?;
        // SAFETY: the context is current, and `run` makes it so again. GLU is the system's library.
        let (layer, glu) = unsafe {
            match through {
                Through::Layer => (
                    Some(Gl::new(
                        Box::new(Glow::load(|name| context.function(name))),
                        width,
                        height,
                    )?),
                    None,
                ),
                Through::LayerAlone => (Some(Gl::new(Box::new(es::Null), width, height)?), None),
                Through::Driver => {
                    (None, Some(Library::new("libGLU.so.1").context("install Mesa's GLU")?))
                }
            }
        };
        let lookup = |name: &str| match glu.as_ref().filter(|_| name.starts_with("glu")) {
            // SAFETY: only the address is taken.
            Some(glu) => Ok(*unsafe { glu.get::<*const c_void>(name.as_bytes()) }?),
            None => Ok(context.function(&CString::new(name)?)),
        };
        let mut binder = Binder {
            driver: (through == Through::Driver).then_some(&lookup as Lookup<'_>),
            enums: &recording.enums,
            quadrics: Default::default(),
            sizes: Default::default(),
            outputs: Vec::new(),
        };
        let mut bind = |calls: &[Value]| {
            let finished = [json!(["glFinish"])];
            calls
                .iter()
                .chain(&finished)
                .filter_map(|call| binder.bind(call).transpose())
                .collect::<Result<Vec<_>>>()
        };
        let (setup, frame) = (bind(&recording.setup)?, bind(&recording.frame)?);
        let (read, outputs) = (binder.reader(recording.size)?, binder.outputs);
        let mut player = Self { layer, frame, outputs, read, context, _glu: glu };
        player.run(|_| setup.iter().for_each(|call| call()));
        Ok(player)
    }

    /// Takes the thread from another player. The next frame would do it, but on the clock.
    pub fn wake(&self) {
        self.context.make_current().expect("EGL takes its own context");
    }

    fn run<T>(&mut self, body: impl FnOnce(&Self) -> T) -> T {
        self.wake();
        gl::make_current(self.layer.take());
        let result = body(self);
        self.layer = gl::make_current(None);
        result
    }

    /// Draws the frame, and waits until it is finished.
    pub fn frame(&mut self) {
        self.run(|player| player.frame.iter().for_each(|call| call()));
    }

    /// RGBA, top row first.
    pub fn picture(&mut self) -> Vec<u8> {
        self.run(|player| (player.read)())
    }

    /// `None` when playing [`Through::Driver`].
    pub fn layer(&mut self) -> Option<&mut Gl> {
        self.layer.as_mut()
    }

    /// Each number that a query gave in the last frame, beside the recorded one.
    pub fn answers(&self) -> Vec<(f64, f64)> {
        self.outputs
            .iter()
            .flat_map(|output| (output.read)().into_iter().zip(output.expected.clone()))
            .collect()
    }
}

impl fmt::Debug for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Player").field("layer", &self.layer).finish_non_exhaustive()
    }
}
