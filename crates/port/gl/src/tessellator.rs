//! GLU's tessellator, which needs no context.
//!
//! A callback is the game's code, and may call GL or this module, so none runs under the lock.
#![allow(missing_docs, reason = "GLU defines these names")]

use std::collections::BTreeMap;
use std::ffi::c_void;
use std::sync::Mutex;
use std::{mem, ptr};

use c_boundary::{guard, lock};
use port_gl1::glu::tessellator::{Tessellation, WindingRule};
use port_gl1::glu::{INVALID_ENUM, INVALID_VALUE};
use port_gl1::{LINE_LOOP, TRIANGLES, limits};

use super::{read, write};

const BEGIN: u32 = 100_100;
const VERTEX: u32 = 100_101;
const END: u32 = 100_102;
const ERROR: u32 = 100_103;
const EDGE_FLAG: u32 = 100_104;
const COMBINE: u32 = 100_105;

const WINDING_ODD: u32 = 100_130;
const WINDING_RULE: u32 = 100_140;
const BOUNDARY_ONLY: u32 = 100_141;
const TOLERANCE: u32 = 100_142;

const MISSING_BEGIN_POLYGON: u32 = 100_151;
const MISSING_BEGIN_CONTOUR: u32 = 100_152;
const MISSING_END_POLYGON: u32 = 100_153;
const MISSING_END_CONTOUR: u32 = 100_154;
const COORD_TOO_LARGE: u32 = 100_155;
const NEED_COMBINE_CALLBACK: u32 = 100_156;
const OUT_OF_MEMORY: u32 = 100_902;

const RULES: [WindingRule; 5] = {
    use WindingRule::*;
    [Odd, NonZero, Positive, Negative, AbsGeqTwo]
};

/// What a `GLUtesselator *` points to: nothing. The pointer is a number, so a stale one is harmless.
#[derive(Debug)]
pub enum GLUtesselator {}

type Handle = *mut GLUtesselator;
type Callback = Option<unsafe extern "system" fn()>;

/// A pointer of the game's, which is only handed back.
#[derive(Clone, Copy, Default)]
#[repr(transparent)]
struct Data(*mut c_void);

// SAFETY: nothing here reads through it.
unsafe impl Send for Data {}

#[derive(Clone, Copy, Default)]
struct Settings {
    /// The six callbacks from `BEGIN` on, and then their forms that also take `polygon`.
    callbacks: [Callback; 12],
    polygon: Data,
    normal: [f64; 3],
    rule: usize,
    boundary_only: bool,
    tolerance: f64,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Within {
    #[default]
    Nothing,
    Polygon,
    Contour,
}

#[derive(Default)]
struct Tessellator {
    settings: Settings,
    within: Within,
    contours: Vec<Vec<[f64; 3]>>,
    vertices: Vec<Data>,
}

/// The last number handed out, and the tessellators that are alive.
static TESSELLATORS: Mutex<(usize, BTreeMap<usize, Tessellator>)> =
    Mutex::new((0, BTreeMap::new()));

fn with<R>(handle: Handle, body: impl FnOnce(&mut Tessellator) -> R) -> Option<R> {
    lock(&TESSELLATORS).1.get_mut(&handle.addr()).map(body)
}

/// Calls one of the game's callbacks if it has set it, and prefers the form with the polygon's data.
macro_rules! call_back {
    ($settings:expr, $which:expr $(, $argument:expr => $kind:ty)*) => {{
        let index = ($which - BEGIN) as usize;
        type Plain = unsafe extern "system" fn($($kind),*);
        type WithData = unsafe extern "system" fn($($kind,)* Data);
        // SAFETY: the caller of `gluTessCallback` gave a function of the type that GLU's manual says.
        unsafe {
            if let Some(callback) = &$settings.callbacks[index + 6] {
                mem::transmute_copy::<_, WithData>(callback)($($argument,)* $settings.polygon);
            } else if let Some(callback) = &$settings.callbacks[index] {
                mem::transmute_copy::<_, Plain>(callback)($($argument),*);
            }
        }
    }};
}

fn fail(handle: Handle, error: u32) {
    if let Some(settings) = with(handle, |tessellator| tessellator.settings) {
        call_back!(settings, ERROR, error => u32);
    }
}

/// Runs `body` at the level that its call needs. As in GLU, each call that the game left out before
/// it is reported, and then made good.
fn enter<R>(handle: Handle, needed: Within, body: impl FnOnce(&mut Tessellator) -> R) -> Option<R> {
    // The levels are at most two steps apart.
    for _ in 0..2 {
        let (error, next) = match with(handle, |tessellator| tessellator.within)? {
            within if within == needed => break,
            Within::Nothing => (MISSING_BEGIN_POLYGON, Within::Polygon),
            Within::Polygon if needed == Within::Contour => {
                (MISSING_BEGIN_CONTOUR, Within::Contour)
            }
            Within::Polygon => (MISSING_END_POLYGON, Within::Nothing),
            Within::Contour => (MISSING_END_CONTOUR, Within::Polygon),
        };
        fail(handle, error);
        with(handle, |tessellator| tessellator.step(next));
    }
    with(handle, body)
}

impl Tessellator {
    fn step(&mut self, next: Within) {
        match mem::replace(&mut self.within, next) {
            _ if next == Within::Contour => self.contours.push(Vec::new()),
            _ if next == Within::Nothing => (self.contours, self.vertices) = Default::default(),
            Within::Nothing => self.settings.polygon = Data::default(),
            _ => {}
        }
    }

    /// Hands the polygon's triangles or outlines to the callbacks.
    fn emit(self) -> Result<(), u32> {
        let Self { settings, contours, mut vertices, .. } = self;
        let cut = || Tessellation::new(&contours, settings.normal, RULES[settings.rule]);
        let inside = guard(None, cut).ok_or(OUT_OF_MEMORY)?;
        for crossing in &inside.crossings {
            let (mut place, mut made) = (crossing.place, Data::default());
            let mut ends = crossing.ends.map(|(vertex, _)| vertices[vertex]);
            let mut shares = crossing.ends.map(|(_, share)| share);
            call_back!(settings, COMBINE, &mut place => &mut [f64; 3], &mut ends => &mut [Data; 4],
                &mut shares => &mut [f32; 4], &mut made => &mut Data);
            if made.0.is_null() {
                return Err(NEED_COMBINE_CALLBACK);
            }
            vertices.push(made);
        }
        if settings.boundary_only {
            for outline in inside.outlines() {
                call_back!(settings, BEGIN, LINE_LOOP => u32);
                outline
                    .iter()
                    .for_each(|&vertex| call_back!(settings, VERTEX, vertices[vertex] => Data));
                call_back!(settings, END);
            }
        } else if !inside.corners.is_empty() {
            call_back!(settings, BEGIN, TRIANGLES => u32);
            let mut flag = None;
            for corner in inside.corners {
                if flag.replace(corner.starts_boundary) != flag {
                    call_back!(settings, EDGE_FLAG, corner.starts_boundary.into() => u8);
                }
                call_back!(settings, VERTEX, vertices[corner.vertex] => Data);
            }
            call_back!(settings, END);
        }
        Ok(())
    }
}

/// Changes a setting, or reports the error that `change` gives.
fn configure(handle: Handle, change: impl FnOnce(&mut Settings) -> Result<(), u32>) {
    if let Some(Err(error)) = with(handle, |tessellator| change(&mut tessellator.settings)) {
        fail(handle, error);
    }
}

#[unsafe(no_mangle)]
pub extern "system" fn gluNewTess() -> Handle {
    let (last, alive) = &mut *lock(&TESSELLATORS);
    *last = last.wrapping_add(1).max(1);
    alive.insert(*last, Tessellator::default());
    ptr::without_provenance_mut(*last)
}

#[unsafe(no_mangle)]
pub extern "system" fn gluDeleteTess(handle: Handle) {
    enter(handle, Within::Nothing, |_| ());
    lock(&TESSELLATORS).1.remove(&handle.addr());
}

#[unsafe(no_mangle)]
pub unsafe extern "system" fn gluTessCallback(handle: Handle, which: u32, callback: Callback) {
    configure(handle, |settings| {
        let slot = settings.callbacks.get_mut(which.wrapping_sub(BEGIN) as usize);
        slot.map(|slot| *slot = callback).ok_or(INVALID_ENUM)
    });
}

#[unsafe(no_mangle)]
pub extern "system" fn gluTessNormal(handle: Handle, x: f64, y: f64, z: f64) {
    with(handle, |tessellator| tessellator.settings.normal = [x, y, z]);
}

#[unsafe(no_mangle)]
pub extern "system" fn gluTessProperty(handle: Handle, which: u32, value: f64) {
    let rule = (0..RULES.len()).find(|&rule| f64::from(WINDING_ODD) + rule as f64 == value);
    configure(handle, |settings| {
        match which {
            WINDING_RULE => settings.rule = rule.ok_or(INVALID_VALUE)?,
            BOUNDARY_ONLY => settings.boundary_only = value != 0.0,
            // The tolerance is a hint, which SGI's tessellator does not take either.
            TOLERANCE if (0.0..=1.0).contains(&value) => settings.tolerance = value,
            TOLERANCE => return Err(INVALID_VALUE),
            _ => return Err(INVALID_ENUM),
        }
        Ok(())
    });
}

#[unsafe(no_mangle)]
pub unsafe extern "system" fn gluGetTessProperty(handle: Handle, which: u32, into: *mut f64) {
    configure(handle, |settings| {
        let value = match which {
            WINDING_RULE => Ok(f64::from(WINDING_ODD) + settings.rule as f64),
            BOUNDARY_ONLY => Ok(settings.boundary_only.into()),
            TOLERANCE => Ok(settings.tolerance),
            _ => Err(INVALID_ENUM),
        };
        // SAFETY: the caller upholds the parent module's contract.
        unsafe { write(into, [value.unwrap_or(0.0)]) }.ok_or(INVALID_VALUE).and(value).map(drop)
    });
}

#[unsafe(no_mangle)]
pub extern "system" fn gluTessBeginPolygon(handle: Handle, data: *mut c_void) {
    enter(handle, Within::Nothing, |tessellator| {
        tessellator.step(Within::Polygon);
        tessellator.settings.polygon = Data(data);
    });
}

#[unsafe(no_mangle)]
pub extern "system" fn gluTessBeginContour(handle: Handle) {
    enter(handle, Within::Polygon, |tessellator| tessellator.step(Within::Contour));
}

#[unsafe(no_mangle)]
pub unsafe extern "system" fn gluTessVertex(handle: Handle, place: *const f64, data: *mut c_void) {
    const MAX: f64 = Tessellation::MAX_COORDINATE;
    // SAFETY: the caller upholds the parent module's contract.
    let Some(place) = (unsafe { read::<_, 3>(place) }) else { return fail(handle, INVALID_VALUE) };
    let clamped = place.map(|value| if value.is_nan() { 0.0 } else { value.clamp(-MAX, MAX) });
    let added = enter(handle, Within::Contour, |Tessellator { contours, vertices, .. }| {
        let contour = contours.last_mut().filter(|_| vertices.len() < limits::VERTICES);
        contour.ok_or(OUT_OF_MEMORY)?.push(clamped);
        vertices.push(Data(data));
        if clamped == place { Ok(()) } else { Err(COORD_TOO_LARGE) }
    });
    if let Some(Err(error)) = added {
        fail(handle, error);
    }
}

#[unsafe(no_mangle)]
pub extern "system" fn gluTessEndContour(handle: Handle) {
    enter(handle, Within::Contour, |tessellator| tessellator.step(Within::Polygon));
}

#[unsafe(no_mangle)]
pub extern "system" fn gluTessEndPolygon(handle: Handle) {
    let polygon = enter(handle, Within::Polygon, |tessellator| {
        mem::replace(
            tessellator,
            Tessellator { settings: tessellator.settings, ..Default::default() },
        )
    });
    if let Some(Err(error)) = polygon.map(Tessellator::emit) {
        fail(handle, error);
    }
}

#[unsafe(no_mangle)]
pub extern "system" fn gluBeginPolygon(handle: Handle) {
    gluTessBeginPolygon(handle, ptr::null_mut());
    gluTessBeginContour(handle);
}

/// The winding rule tells holes from outlines, so the contour's kind is not needed.
#[unsafe(no_mangle)]
pub extern "system" fn gluNextContour(handle: Handle, _kind: u32) {
    gluTessEndContour(handle);
    gluTessBeginContour(handle);
}

#[unsafe(no_mangle)]
pub extern "system" fn gluEndPolygon(handle: Handle) {
    gluTessEndContour(handle);
    gluTessEndPolygon(handle);
}
