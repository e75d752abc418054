//! State, matrices, lights and display lists.

use std::ffi::c_void;

use port_gl1::*;

use super::{read, read_many};

/// Reads as many values as the parameter has, and no more.
///
/// # Safety
/// `values` is null or points to that many.
pub(super) unsafe fn parameters<T: Component>(
    parameter: u32,
    values: *const T,
) -> Option<[f32; 4]> {
    let (count, color) = match parameter {
        AMBIENT | DIFFUSE | SPECULAR | EMISSION | AMBIENT_AND_DIFFUSE => (4, true),
        LIGHT_MODEL_AMBIENT | FOG_COLOR | TEXTURE_ENV_COLOR => (4, true),
        POSITION => (4, false),
        SPOT_DIRECTION => (3, false),
        _ => (1, false),
    };
    // SAFETY: the caller upholds the contract above.
    let mut given =
        unsafe { read_many(values, count) }?.map(if color { T::fraction } else { T::number });
    Some(std::array::from_fn(|_| given.next().unwrap_or(0.0)))
}

/// # Safety
/// `lists` is null or points to `count` values of the type.
unsafe fn call_lists(gl: &mut Gl, count: i32, kind: u32, lists: *const c_void) -> Option<()> {
    macro_rules! as_type {
        ($kind:ty) => {
            // SAFETY: the caller upholds the contract above. A negative offset wraps, as does its
            // sum with the base.
            gl.call_lists(
                unsafe { read_many(lists.cast::<$kind>(), count) }?
                    .map(|offset| offset as i64 as u32),
            )
        };
    }
    match kind {
        BYTE => as_type!(i8),
        UNSIGNED_BYTE => as_type!(u8),
        SHORT => as_type!(i16),
        UNSIGNED_SHORT => as_type!(u16),
        INT | UNSIGNED_INT => as_type!(i32),
        FLOAT => as_type!(f32),
        _ => gl.set_error("glCallLists", INVALID_ENUM, "the type is not supported"),
    }
    Some(())
}

exports! { gl;
    glEnable(capability: u32) => gl.enable(capability);
    glDisable(capability: u32) => gl.disable(capability);
    glPushAttrib(groups: u32) => gl.push_attrib(groups);
    glPopAttrib() => gl.pop_attrib();
    glHint(target: u32, mode: u32) => gl.hint(target, mode);
    glFlush() => gl.flush();
    glFinish() => gl.finish();

    glClear(buffers: u32) => gl.clear(buffers);
    glClearColor(red: f32, green: f32, blue: f32, alpha: f32) => gl.clear_color([red, green, blue, alpha]);
    glClearDepth(depth: f64) => gl.clear_depth(depth as f32);
    glColorMask(red: u8, green: u8, blue: u8, alpha: u8) => gl.color_mask([red, green, blue, alpha].map(|on| on != 0));
    glAlphaFunc(function: u32, reference: f32) => gl.alpha_func(function, reference);
    glBlendFunc(source: u32, destination: u32) => gl.blend_func(source, destination);
    glLogicOp(operation: u32) => gl.logic_op(operation);
    glDepthFunc(function: u32) => gl.depth_func(function);
    glDepthMask(write: u8) => gl.depth_mask(write != 0);
    glDepthRange(z_near: f64, z_far: f64) => gl.depth_range(z_near as f32, z_far as f32);
    glViewport(x: i32, y: i32, width: i32, height: i32) => gl.viewport(x, y, width, height);
    glScissor(x: i32, y: i32, width: i32, height: i32) => gl.scissor(x, y, width, height);
    glDrawBuffer(buffer: u32) => gl.draw_buffer(buffer);
    glReadBuffer(buffer: u32) => gl.read_buffer(buffer);

    glCullFace(face: u32) => gl.cull_face(face);
    glFrontFace(winding: u32) => gl.front_face(winding);
    glPolygonMode(face: u32, mode: u32) => gl.polygon_mode(face, mode);
    glPolygonOffset(factor: f32, units: f32) => gl.polygon_offset(factor, units);
    glLineWidth(width: f32) => gl.line_width(width);
    glPointSize(size: f32) => gl.point_size(size);

    glMatrixMode(mode: u32) => gl.matrix_mode(mode);
    glPushMatrix() => gl.push_matrix();
    glPopMatrix() => gl.pop_matrix();
    glLoadIdentity() => gl.load_identity();
    glLoadMatrixf(matrix: *const f32) => gl.load_matrix(&read(matrix)?);
    glLoadMatrixd(matrix: *const f64) => gl.load_matrix(&read(matrix)?.map(f64::number));
    glMultMatrixf(matrix: *const f32) => gl.mult_matrix(&read(matrix)?);
    glMultMatrixd(matrix: *const f64) => gl.mult_matrix(&read(matrix)?.map(f64::number));
    glTranslatef(x: f32, y: f32, z: f32) => gl.translate(x, y, z);
    glTranslated(x: f64, y: f64, z: f64) => gl.translate(x as f32, y as f32, z as f32);
    glScalef(x: f32, y: f32, z: f32) => gl.scale(x, y, z);
    glScaled(x: f64, y: f64, z: f64) => gl.scale(x as f32, y as f32, z as f32);
    glRotatef(degrees: f32, x: f32, y: f32, z: f32) => gl.rotate(degrees, x, y, z);
    glRotated(degrees: f64, x: f64, y: f64, z: f64) => gl.rotate(degrees as f32, x as f32, y as f32, z as f32);
    glOrtho(left: f64, right: f64, bottom: f64, top: f64, z_near: f64, z_far: f64) =>
        gl.ortho(left, right, bottom, top, z_near, z_far);
    glFrustum(left: f64, right: f64, bottom: f64, top: f64, z_near: f64, z_far: f64) =>
        gl.frustum(left, right, bottom, top, z_near, z_far);

    glShadeModel(model: u32) => gl.shade_model(model);
    glColorMaterial(face: u32, name: u32) => gl.color_material(face, name);
    glLightf(light: u32, name: u32, value: f32) => gl.light(light, name, &[value]);
    glLighti(light: u32, name: u32, value: i32) => gl.light(light, name, &[value as f32]);
    glLightfv(light: u32, name: u32, values: *const f32) => gl.light(light, name, &parameters(name, values)?);
    glLightiv(light: u32, name: u32, values: *const i32) => gl.light(light, name, &parameters(name, values)?);
    glLightModelf(name: u32, value: f32) => gl.light_model(name, &[value]);
    glLightModeli(name: u32, value: i32) => gl.light_model(name, &[value as f32]);
    glLightModelfv(name: u32, values: *const f32) => gl.light_model(name, &parameters(name, values)?);
    glLightModeliv(name: u32, values: *const i32) => gl.light_model(name, &parameters(name, values)?);
    glMaterialf(face: u32, name: u32, value: f32) => gl.material(face, name, &[value]);
    glMateriali(face: u32, name: u32, value: i32) => gl.material(face, name, &[value as f32]);
    glMaterialfv(face: u32, name: u32, values: *const f32) => gl.material(face, name, &parameters(name, values)?);
    glMaterialiv(face: u32, name: u32, values: *const i32) => gl.material(face, name, &parameters(name, values)?);
    glFogf(name: u32, value: f32) => gl.fog(name, &[value]);
    glFogi(name: u32, value: i32) => gl.fog(name, &[value as f32]);
    glFogfv(name: u32, values: *const f32) => gl.fog(name, &parameters(name, values)?);
    glFogiv(name: u32, values: *const i32) => gl.fog(name, &parameters(name, values)?);

    glGenLists(count: i32) -> u32 => gl.gen_lists(count);
    glDeleteLists(first: u32, count: i32) => gl.delete_lists(first, count);
    glIsList(list: u32) -> u8 => gl.is_list(list).into();
    glNewList(list: u32, mode: u32) => gl.new_list(list, mode);
    glEndList() => gl.end_list();
    glListBase(base: u32) => gl.list_base(base);
    glCallList(list: u32) => gl.call_list(list);
    glCallLists(count: i32, kind: u32, lists: *const c_void) => call_lists(gl, count, kind, lists)?;
}
