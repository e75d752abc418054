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

use super::images::source;
use super::{read, write};

/// What a `GLUquadric *` points to: nothing. The pointer is a number, so a stale one is harmless.
#[derive(Debug)]
pub enum GLUquadric {}

/// The last number handed out, and the quadrics that are alive.
static QUADRICS: Mutex<(usize, BTreeMap<usize, Quadric>)> = Mutex::new((0, BTreeMap::new()));

fn quadric(handle: *mut GLUquadric) -> Option<Quadric> {
    lock(&QUADRICS).1.get(&handle.addr()).copied()
}

/// Changes a quadric. `change` gives `None` for an unknown enum.
fn configure(handle: *mut GLUquadric, change: impl FnOnce(&mut Quadric) -> Option<()>) {
    if lock(&QUADRICS).1.get_mut(&handle.addr()).and_then(change).is_none() {
        super::with(|gl| {
            gl.set_error("gluQuadric*", NO_ERROR, "the quadric or the enum is unknown")
        });
    }
}

#[unsafe(no_mangle)]
pub extern "system" fn gluNewQuadric() -> *mut GLUquadric {
    let (last, alive) = &mut *lock(&QUADRICS);
    *last = last.wrapping_add(1).max(1);
    alive.insert(*last, Quadric::default());
    ptr::without_provenance_mut(*last)
}

#[unsafe(no_mangle)]
pub extern "system" fn gluDeleteQuadric(quadric: *mut GLUquadric) {
    lock(&QUADRICS).1.remove(&quadric.addr());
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
    // SAFETY: the caller upholds the contract above.
    let mapped = || unsafe {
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
        INVALID_OPERATION => c"invalid operation",
        STACK_OVERFLOW => c"stack overflow",
        STACK_UNDERFLOW => c"stack underflow",
        OUT_OF_MEMORY => c"out of memory",
        _ => c"unknown error",
    };
    text.as_ptr().cast()
}

exports! { gl;
    gluPerspective(fovy: f64, aspect: f64, z_near: f64, z_far: f64) => glu::perspective(gl, fovy, aspect, z_near, z_far);
    gluOrtho2D(left: f64, right: f64, bottom: f64, top: f64) => gl.ortho(left, right, bottom, top, -1.0, 1.0);
    gluLookAt(x: f64, y: f64, z: f64, at_x: f64, at_y: f64, at_z: f64, up_x: f64, up_y: f64, up_z: f64) =>
        glu::look_at(gl, [x, y, z], [at_x, at_y, at_z], [up_x, up_y, up_z]);
    gluSphere(style: *mut GLUquadric, radius: f64, slices: i32, stacks: i32) =>
        quadric(style)?.sphere(gl, radius as f32, slices, stacks);
    gluCylinder(style: *mut GLUquadric, base: f64, top: f64, height: f64, slices: i32, stacks: i32) =>
        quadric(style)?.cylinder(gl, base as f32, top as f32, height as f32, slices, stacks);
    gluDisk(style: *mut GLUquadric, inner: f64, outer: f64, slices: i32, loops: i32) =>
        quadric(style)?.disk(gl, inner as f32, outer as f32, slices, loops);
    gluBuild2DMipmaps(
        target: u32, internal: i32, width: i32, height: i32, channels: u32, kind: u32, pixels: *const c_void
    ) -> i32 => {
        let (size, format) = ([width, height], Format { channels, kind });
        let pixels = source(gl, size, format, pixels).unwrap_or_default();
        let built = match super::images::is(gl, target, TEXTURE_2D) {
            true => glu::build_2d_mipmaps(gl, internal as u32, size, format, pixels),
            false => Err(glu::INVALID_ENUM),
        };
        built.err().unwrap_or(0) as i32
    };
}
