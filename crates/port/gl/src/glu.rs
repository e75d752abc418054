//! GLU. Quadrics and projections need no context.
//!
//! Each export does what GLU's manual says; `docs/port-gl.md` lists the differences.
#![allow(missing_docs, reason = "GLU defines these names")]

use std::collections::BTreeMap;
use std::ffi::c_void;
use std::ptr;
use std::sync::Mutex;

use c_boundary::{guard, lock};
use port_gl1::glu::{self, Normals, Quadric, Style, View};
use port_gl1::*;

use super::{Caller, read, room, write};

/// What a `GLUquadric *` points to: nothing. The pointer is a number, so a stale one is harmless.
#[derive(Debug)]
pub enum GLUquadric {}

type ErrorCallback = Option<unsafe extern "system" fn(u32)>;
type Quadrics = BTreeMap<usize, (Quadric, ErrorCallback)>;

/// The last number handed out, and the quadrics that are alive.
static QUADRICS: Mutex<(usize, Quadrics)> = Mutex::new((0, BTreeMap::new()));

/// Tells a quadric's callback of an error. It is the game's code, so nothing may be borrowed.
fn complain(handle: *mut GLUquadric, error: u32) {
    let callback = lock(&QUADRICS).1.get(&handle.addr()).and_then(|&(_, callback)| callback);
    // SAFETY: the game gave the callback for this.
    callback.inspect(|callback| unsafe { callback(error) });
}

/// Changes a quadric. `change` gives `None` for an unknown enum.
fn configure(handle: *mut GLUquadric, change: impl FnOnce(&mut Quadric) -> Option<()>) {
    let changed =
        lock(&QUADRICS).1.get_mut(&handle.addr()).and_then(|(quadric, _)| change(quadric));
    if changed.is_none() {
        super::with(|gl| {
            gl.set_error("gluQuadric*", NO_ERROR, "the quadric or the enum is unknown")
        });
        complain(handle, glu::INVALID_ENUM);
    }
}

/// Exports calls that draw a quadric. Each body returns whether its sizes were valid.
macro_rules! shapes {
    ($quadric:ident, $gl:ident; $($name:ident($($argument:ident: $kind:ty),*) => $body:expr;)*) => {$(
        #[unsafe(no_mangle)]
        pub unsafe extern "system" fn $name(handle: *mut GLUquadric, $($argument: $kind),*) {
            let found = lock(&QUADRICS).1.get(&handle.addr()).map(|&(quadric, _)| quadric);
            if super::call(stringify!($name), |$gl| found.map(|$quadric| !$body)) {
                complain(handle, glu::INVALID_VALUE);
            }
        }
    )*};
}

shapes! { quadric, gl;
    gluSphere(radius: f64, slices: i32, stacks: i32) => quadric.sphere(gl, radius as f32, slices, stacks);
    gluCylinder(base: f64, top: f64, height: f64, slices: i32, stacks: i32) =>
        quadric.cylinder(gl, base as f32, top as f32, height as f32, slices, stacks);
    gluDisk(inner: f64, outer: f64, slices: i32, loops: i32) =>
        quadric.disk(gl, inner as f32, outer as f32, slices, loops, [0.0, 360.0]);
    gluPartialDisk(inner: f64, outer: f64, slices: i32, loops: i32, start: f64, sweep: f64) =>
        quadric.disk(gl, inner as f32, outer as f32, slices, loops, [start as f32, sweep as f32]);
}

#[unsafe(no_mangle)]
pub extern "system" fn gluNewQuadric() -> *mut GLUquadric {
    let (last, alive) = &mut *lock(&QUADRICS);
    *last = last.wrapping_add(1).max(1);
    alive.insert(*last, Default::default());
    ptr::without_provenance_mut(*last)
}

#[unsafe(no_mangle)]
pub extern "system" fn gluDeleteQuadric(quadric: *mut GLUquadric) {
    lock(&QUADRICS).1.remove(&quadric.addr());
}

#[unsafe(no_mangle)]
pub unsafe extern "system" fn gluQuadricCallback(
    quadric: *mut GLUquadric,
    which: u32,
    callback: ErrorCallback,
) {
    const ERROR: u32 = 100_103;
    match which {
        ERROR => _ = lock(&QUADRICS).1.entry(quadric.addr()).and_modify(|it| it.1 = callback),
        _ => configure(quadric, |_| None),
    }
}

#[unsafe(no_mangle)]
pub extern "system" fn gluQuadricTexture(quadric: *mut GLUquadric, texture: u8) {
    configure(quadric, |quadric| {
        quadric.texture = texture != 0;
        Some(())
    });
}

/// Picks the choice that an enum names. GLU numbers the choices of each setting consecutively.
fn choice<T: Copy>(value: u32, first: u32, choices: &[T]) -> Option<T> {
    choices.get(value.wrapping_sub(first) as usize).copied()
}

#[unsafe(no_mangle)]
pub extern "system" fn gluQuadricDrawStyle(quadric: *mut GLUquadric, style: u32) {
    let style =
        choice(style, 100_010, &[Style::Point, Style::Line, Style::Fill, Style::Silhouette]);
    configure(quadric, |quadric| style.map(|style| quadric.style = style));
}

#[unsafe(no_mangle)]
pub extern "system" fn gluQuadricNormals(quadric: *mut GLUquadric, normals: u32) {
    let normals = choice(normals, 100_000, &[Normals::Smooth, Normals::Flat, Normals::None]);
    configure(quadric, |quadric| normals.map(|normals| quadric.normals = normals));
}

#[unsafe(no_mangle)]
pub extern "system" fn gluQuadricOrientation(quadric: *mut GLUquadric, orientation: u32) {
    configure(quadric, |quadric| {
        choice(orientation, 100_020, &[false, true]).map(|inside| quadric.inside = inside)
    });
}

/// # Safety
/// The pointers are null or valid, as `gluProject` takes them.
unsafe fn map_point(
    (modelview, projection, viewport): (*const f64, *const f64, *const i32),
    into: [*mut f64; 3],
    map: impl FnOnce(View) -> Option<[f64; 3]>,
) -> i32 {
    let mapped = || {
        let point = map(View {
            modelview: read(modelview)?,
            projection: read(projection)?,
            viewport: read(viewport)?,
        })?;
        into.into_iter().zip(point).try_for_each(|(into, value)| write(into, [value]))
    };
    guard(None, mapped).is_some().into()
}

macro_rules! projections {
    ($($name:ident => $method:ident),*) => {$(
        #[unsafe(no_mangle)]
        pub unsafe extern "system" fn $name(
            x: f64, y: f64, z: f64, modelview: *const f64, projection: *const f64, viewport: *const i32,
            to_x: *mut f64, to_y: *mut f64, to_z: *mut f64,
        ) -> i32 {
            // SAFETY: the caller upholds the module's contract.
            unsafe { map_point((modelview, projection, viewport), [to_x, to_y, to_z], |view| view.$method([x, y, z])) }
        }
    )*};
}

projections!(gluProject => project, gluUnProject => unproject);

#[unsafe(no_mangle)]
pub extern "system" fn gluErrorString(error: u32) -> *const u8 {
    let text = match error {
        NO_ERROR => c"no error",
        INVALID_ENUM | glu::INVALID_ENUM => c"invalid enum",
        INVALID_VALUE | glu::INVALID_VALUE => c"invalid value",
        INVALID_OPERATION | 100_904 => c"invalid operation",
        STACK_OVERFLOW => c"stack overflow",
        STACK_UNDERFLOW => c"stack underflow",
        OUT_OF_MEMORY | 100_902 => c"out of memory",
        100_151 => c"gluTessBeginPolygon is missing",
        100_152 => c"gluTessBeginContour is missing",
        100_153 => c"gluTessEndPolygon is missing",
        100_154 => c"gluTessEndContour is missing",
        100_155 => c"a coordinate is too large",
        100_156 => c"a combine callback is needed",
        _ => c"unknown error",
    };
    text.as_ptr().cast()
}

#[unsafe(no_mangle)]
pub extern "system" fn gluGetString(name: u32) -> *const u8 {
    choice(name, 100_800, &[c"1.2", c""]).map_or(ptr::null(), |text| text.as_ptr().cast())
}

unsafe fn build_mipmaps(
    gl: &mut Caller,
    target: u32,
    internal: i32,
    size: &[i32],
    format: Format,
    pixels: *const c_void,
) -> i32 {
    let pixels = gl.source(size, format, pixels).unwrap_or_default();
    glu::build_mipmaps(gl, target, internal as u32, size, format, pixels).err().unwrap_or(0) as i32
}

exports! { gl;
    gluPerspective(fovy: f64, aspect: f64, z_near: f64, z_far: f64) => glu::perspective(gl, fovy, aspect, z_near, z_far);
    gluOrtho2D(left: f64, right: f64, bottom: f64, top: f64) => gl.ortho(left, right, bottom, top, -1.0, 1.0);
    gluLookAt(x: f64, y: f64, z: f64, at_x: f64, at_y: f64, at_z: f64, up_x: f64, up_y: f64, up_z: f64) =>
        glu::look_at(gl, [x, y, z], [at_x, at_y, at_z], [up_x, up_y, up_z]);
    gluPickMatrix(x: f64, y: f64, width: f64, height: f64, viewport: *const i32) =>
        glu::pick_matrix(gl, [x, y], [width, height], read(viewport)?);
    gluBuild1DMipmaps(target: u32, internal: i32, width: i32, channels: u32, kind: u32, pixels: *const c_void) -> i32 =>
        build_mipmaps(gl, target, internal, &[width], Format { channels, kind }, pixels);
    gluBuild2DMipmaps(
        target: u32, internal: i32, width: i32, height: i32, channels: u32, kind: u32, pixels: *const c_void
    ) -> i32 => build_mipmaps(gl, target, internal, &[width, height], Format { channels, kind }, pixels);
    gluScaleImage(
        channels: u32, width: i32, height: i32, kind: u32, pixels: *const c_void,
        new_width: i32, new_height: i32, new_kind: u32, scaled: *mut c_void
    ) -> i32 => {
        let from = ([width, height], Format { channels, kind });
        let to = ([new_width, new_height], Format { channels, kind: new_kind });
        // Some games scale an image in its own place.
        let pixels = gl.source(&from.0, from.1, pixels).unwrap_or_default().to_vec();
        let scaled = room(scaled, gl.pack_bytes(&to.0, to.1)).unwrap_or_default();
        glu::scale_image(gl, from, &pixels, to, scaled).err().unwrap_or(0) as i32
    };
}
