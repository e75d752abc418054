//! Calls that a game can link against, but which only set `GL_INVALID_OPERATION`.

use std::ffi::c_void;

macro_rules! refused {
    ($($name:ident($($argument:ident: $kind:ty),*);)*) => {
        exports! { gl; $($name($($argument: $kind),*) => {
            let _ = ($($argument,)*);
            gl.set_error(stringify!($name), port_gl1::INVALID_OPERATION, "this call is not supported")
        };)* }
    };
}

refused! {
    glAccum(operation: u32, value: f32);
    glBitmap(width: i32, height: i32, x: f32, y: f32, move_x: f32, move_y: f32, bits: *const u8);
    glClearStencil(value: i32);
    glClipPlane(plane: u32, equation: *const f64);
    glCopyPixels(x: i32, y: i32, width: i32, height: i32, kind: u32);
    glDrawPixels(width: i32, height: i32, channels: u32, kind: u32, pixels: *const c_void);
    glEdgeFlag(boundary: u8);
    glLineStipple(factor: i32, pattern: u16);
    glPixelZoom(x: f32, y: f32);
    glPolygonStipple(pattern: *const u8);
    glRasterPos2f(x: f32, y: f32);
    glRasterPos2i(x: i32, y: i32);
    glRasterPos3f(x: f32, y: f32, z: f32);
    glStencilFunc(function: u32, reference: i32, mask: u32);
    glStencilMask(mask: u32);
    glStencilOp(fail: u32, depth_fail: u32, pass: u32);
    glTexGenfv(coordinate: u32, name: u32, values: *const f32);
    glTexGeni(coordinate: u32, name: u32, value: i32);
}
