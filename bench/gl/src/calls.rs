//! Binds recorded calls to C functions ahead of time, so that replaying parses nothing.
//!
//! SAFETY, for every call: the types are those of our exports, which are OpenGL's, and the
//! recording's arrays are as long as the calls read.

use std::collections::HashMap;
use std::ffi::c_void;

use anyhow::{Context, Result, bail};
use base64::prelude::*;
use port_gl1::{FLOAT, UNSIGNED_BYTE};
use rejoin_port::gl::{self as ours, GLUquadric};
use serde_json::Value;

pub type Call = Box<dyn Fn()>;
pub type Lookup<'a> = &'a dyn Fn(&str) -> Result<*const c_void>;

/// Where a call leaves its results, and what the recording says they were.
pub struct Output {
    pub read: Box<dyn Fn() -> Vec<f64>>,
    pub expected: Vec<f64>,
}

pub struct Binder<'a> {
    /// Finds the driver's functions. Without it, calls go to ours.
    pub driver: Option<Lookup<'a>>,
    pub enums: &'a Value,
    pub quadrics: HashMap<u64, *mut GLUquadric>,
    /// The components of the latest pointer call, by the array's key in a draw.
    pub sizes: HashMap<&'static str, i32>,
    pub outputs: Vec<Output>,
}

trait Argument: Copy + 'static {
    fn parse(value: &Value, binder: &mut Binder<'_>) -> Option<Self>;
}

fn numbers(value: &Value) -> Option<Vec<f64>> {
    value
        .as_array()
        .map_or(std::slice::from_ref(value), Vec::as_slice)
        .iter()
        .map(Value::as_f64)
        .collect()
}

// Arrays are leaked: the calls point into them until the program ends.
macro_rules! arguments {
    ($($kind:ty),*) => {$(
        impl Argument for $kind {
            fn parse(value: &Value, binder: &mut Binder<'_>) -> Option<Self> {
                let Some(names) = value.as_str() else { return Some(value.as_f64()? as Self) };
                Some(names.split('|').try_fold(0, |bits, name| Some(bits | binder.enums[name].as_u64()?))? as Self)
            }
        }

        impl Argument for *const $kind {
            fn parse(value: &Value, _: &mut Binder<'_>) -> Option<Self> {
                Some(numbers(value)?.into_iter().map(|number| number as $kind).collect::<Vec<_>>().leak().as_ptr())
            }
        }

        impl Argument for *mut $kind {
            fn parse(value: &Value, binder: &mut Binder<'_>) -> Option<Self> {
                let expected = numbers(value)?;
                let (room, count) = (vec![0 as $kind; expected.len().max(16)].leak().as_mut_ptr(), expected.len());
                let read = Box::new(move || (0..count).map(|at| unsafe { room.add(at).read() }.into()).collect());
                binder.outputs.push(Output { read, expected });
                Some(room)
            }
        }
    )*};
}

arguments!(u8, u32, i32, f32, f64);

impl Argument for *const c_void {
    fn parse(value: &Value, binder: &mut Binder<'_>) -> Option<Self> {
        match value.as_str() {
            Some(text) => Some(BASE64_STANDARD.decode(text).ok()?.leak().as_ptr().cast()),
            None => <*const u8>::parse(value, binder).map(<*const u8>::cast),
        }
    }
}

impl Argument for *mut GLUquadric {
    fn parse(value: &Value, binder: &mut Binder<'_>) -> Option<Self> {
        binder.quadrics.get(&value.as_u64()?).copied()
    }
}

/// Ours, or the driver's function of the same name and type. Each `_` stands for an argument.
macro_rules! function {
    ($binder:expr, $name:ident($($kind:ty),*)) => {{
        let mut function: unsafe extern "system" fn($($kind),*) -> _ = ours::$name;
        if let Some(lookup) = $binder.driver {
            function = same_type(function, lookup(stringify!($name))?);
        }
        function
    }};
}

fn same_type<F>(_: F, address: *const c_void) -> F {
    unsafe { std::mem::transmute_copy(&address) }
}

macro_rules! infer {
    ($argument:ident) => {
        _
    };
}

impl Binder<'_> {
    /// `None` for a call that needs no replaying.
    pub fn bind(&mut self, call: &Value) -> Result<Option<Call>> {
        let name = call[0].as_str().context("a call has no name")?;
        let size = call[1].as_i64().unwrap_or(0) as i32;
        match name {
            // OpenGL 1.x lets a program pick names itself, so the recorded ones are used.
            "glGenTextures" | "glGenLists" => {}
            "gluNewQuadric" => {
                _ = self.quadrics.insert(size as u64, unsafe { function!(self, gluNewQuadric())() })
            }
            "glVertexPointer" => _ = self.sizes.insert("vertex", size),
            "glTexCoordPointer" => _ = self.sizes.insert("texcoord", size),
            "glColorPointer" => _ = self.sizes.insert("color", size),
            "glNormalPointer" => {}
            "glDrawArrays" => return self.draw_arrays(call).map(Some),
            _ => {
                return self
                    .plain(name, call)
                    .with_context(|| format!("cannot replay {name}"))
                    .map(Some);
            }
        }
        Ok(None)
    }

    fn draw_arrays(&mut self, call: &Value) -> Result<Call> {
        let pointers = [
            ("vertex", function!(self, glVertexPointer(_, _, _, _))),
            ("texcoord", function!(self, glTexCoordPointer(_, _, _, _))),
            ("color", function!(self, glColorPointer(_, _, _, _))),
        ];
        let arrays: Vec<_> = pointers
            .into_iter()
            .filter_map(|(key, point)| {
                Some((point, <*const f32>::parse(&call[4][key], self)?, *self.sizes.get(key)?))
            })
            .collect();
        let (point_normals, normals) = (
            function!(self, glNormalPointer(_, _, _)),
            <*const f32>::parse(&call[4]["normal"], self),
        );
        let draw = self.plain("glDrawArrays", call)?;
        Ok(Box::new(move || {
            arrays
                .iter()
                .for_each(|&(point, data, size)| unsafe { point(size, FLOAT, 0, data.cast()) });
            normals.inspect(|data| unsafe { point_normals(FLOAT, 0, data.cast()) });
            draw();
        }))
    }

    fn plain(&mut self, name: &str, call: &Value) -> Result<Call> {
        let mut given = call.as_array().into_iter().flatten().skip(1);
        macro_rules! table {
            ($($($name:ident)|+ => $arguments:tt;)*) => {
                match name {
                    $($(stringify!($name) => table!(@bind $name $arguments),)+)*
                    _ => bail!("the benchmark does not know it"),
                }
            };
            (@bind $name:ident ($($argument:ident)*)) => {{
                let function = function!(self, $name($(infer!($argument)),*));
                $(let $argument = given.next().and_then(|value| Argument::parse(value, self)).context("bad arguments")?;)*
                Ok(Box::new(move || _ = unsafe { function($($argument),*) }))
            }};
        }
        table! {
            glEnd | glEndList | glPushMatrix | glPopMatrix | glPopAttrib | glLoadIdentity | glFinish => ();
            glBegin | glEnable | glDisable | glEnableClientState | glDisableClientState | glPushAttrib | glClear => (a);
            glMatrixMode | glMultMatrixf | glColor3fv | glColor4fv | glVertex3fv | glListBase | glLineWidth => (a);
            glDepthFunc | glDepthMask | glCullFace | glLogicOp => (a);
            glVertex2i | glVertex2f | glTexCoord2i | glTexCoord2f | glBindTexture | glBlendFunc | glAlphaFunc => (a b);
            glNewList | glPolygonMode | glPolygonOffset | glColorMaterial | glFogi | glFogf | glFogfv => (a b);
            glGetFloatv | glGetDoublev | glGetIntegerv | gluQuadricTexture | gluQuadricDrawStyle => (a b);
            glVertex3i | glVertex3f | glColor3f | glNormal3f | glTranslatef | glScalef | glDrawArrays => (a b c);
            glLightfv | glMaterialfv | glMateriali | glTexParameteri | glCallLists => (a b c);
            glColor4f | glColorMask | glRotatef | glViewport | glScissor | gluPerspective | gluSphere => (a b c d);
            glOrtho => (a b c d e f);
            gluBuild2DMipmaps => (a b c d e f g);
            gluLookAt | gluProject | gluUnProject => (a b c d e f g h i);
        }
    }

    /// A function that reads the picture as RGBA, top row first.
    pub fn reader(&self, [width, height]: [u32; 2]) -> Result<Box<dyn Fn() -> Vec<u8>>> {
        let read = function!(self, glReadPixels(_, _, _, _, _, _, _));
        Ok(Box::new(move || {
            let mut pixels = vec![0; width as usize * height as usize * 4];
            unsafe {
                read(
                    0,
                    0,
                    width as i32,
                    height as i32,
                    port_gl1::RGBA,
                    UNSIGNED_BYTE,
                    pixels.as_mut_ptr().cast(),
                )
            };
            pixels.rchunks(width as usize * 4).collect::<Vec<_>>().concat()
        }))
    }
}
