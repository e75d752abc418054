//! Vertex arrays in the game's memory.

use std::ffi::c_void;
use std::{ptr, slice};

use port_gl1::*;

use super::read_many;

/// Returns the first `count` elements of each enabled array, or `None` if one of them is null.
///
/// # Safety
/// The enabled arrays have that many elements, and stay as they are for `'a`.
unsafe fn enabled<'a>(gl: &Gl, count: usize) -> Option<Arrays<'a>> {
    let [positions, normals, colors, tex_coords] =
        gl.pointers().map(|Pointer { enabled, address, layout }| {
            if !enabled {
                return Some(None);
            }
            let length = layout.span(count).filter(|_| address != 0)?;
            // SAFETY: the caller upholds the contract above.
            let bytes =
                unsafe { slice::from_raw_parts(ptr::with_exposed_provenance(address), length) };
            Some(Some(Array { bytes, layout }))
        });
    Some(Arrays {
        positions: positions?,
        normals: normals?,
        colors: colors?,
        tex_coords: tex_coords?,
    })
}

/// # Safety
/// `indices` is null or points to `count` values of the type, each within the enabled arrays.
unsafe fn draw_elements(
    gl: &mut Gl,
    mode: u32,
    count: i32,
    kind: u32,
    indices: *const c_void,
) -> Option<()> {
    // SAFETY: the caller upholds the contract above.
    unsafe {
        let indices: Vec<u32> = match kind {
            UNSIGNED_BYTE => read_many(indices.cast::<u8>(), count)?.map(u32::from).collect(),
            UNSIGNED_SHORT => read_many(indices.cast::<u16>(), count)?.map(u32::from).collect(),
            UNSIGNED_INT => read_many(indices.cast::<u32>(), count)?.collect(),
            _ => {
                gl.set_error("glDrawElements", INVALID_ENUM, "the type of the indices is unknown");
                return Some(());
            }
        };
        let reach = indices.iter().max().map_or(0, |&last| (last as usize).saturating_add(1));
        gl.draw_elements(mode, &enabled(gl, reach)?, &indices);
    }
    Some(())
}

fn interleave(gl: &mut Gl, format: u32, stride: i32, mut address: usize) {
    // Components of texture coordinates, colour, normal and position, and the colour's type.
    let (sizes, color) = match format {
        V2F => ([0, 0, 0, 2], FLOAT),
        V3F => ([0, 0, 0, 3], FLOAT),
        C4UB_V2F => ([0, 4, 0, 2], UNSIGNED_BYTE),
        C4UB_V3F => ([0, 4, 0, 3], UNSIGNED_BYTE),
        C3F_V3F => ([0, 3, 0, 3], FLOAT),
        N3F_V3F => ([0, 0, 3, 3], FLOAT),
        C4F_N3F_V3F => ([0, 4, 3, 3], FLOAT),
        T2F_V3F => ([2, 0, 0, 3], FLOAT),
        T4F_V4F => ([4, 0, 0, 4], FLOAT),
        T2F_C4UB_V3F => ([2, 4, 0, 3], UNSIGNED_BYTE),
        T2F_C3F_V3F => ([2, 3, 0, 3], FLOAT),
        T2F_N3F_V3F => ([2, 0, 3, 3], FLOAT),
        T2F_C4F_N3F_V3F => ([2, 4, 3, 3], FLOAT),
        T4F_C4F_N3F_V4F => ([4, 4, 3, 4], FLOAT),
        _ => return gl.set_error("glInterleavedArrays", INVALID_ENUM, "the format is unknown"),
    };
    let kinds = [FLOAT, color, FLOAT, FLOAT];
    let bytes = |part: usize| sizes[part] * if kinds[part] == FLOAT { 4 } else { 1 };
    let stride = if stride == 0 { (0..4).map(bytes).sum() } else { stride };
    for (part, array) in
        [TEXTURE_COORD_ARRAY, COLOR_ARRAY, NORMAL_ARRAY, VERTEX_ARRAY].into_iter().enumerate()
    {
        if sizes[part] == 0 {
            gl.disable_client_state(array);
        } else {
            gl.enable_client_state(array);
            gl.set_pointer(array, sizes[part], kinds[part], stride, address);
            address = address.wrapping_add(bytes(part) as usize);
        }
    }
}

exports! { gl;
    glEnableClientState(array: u32) => gl.enable_client_state(array);
    glDisableClientState(array: u32) => gl.disable_client_state(array);
    glPushClientAttrib(groups: u32) => gl.push_client_attrib(groups);
    glPopClientAttrib() => gl.pop_client_attrib();
    glVertexPointer(size: i32, kind: u32, stride: i32, first: *const c_void) =>
        gl.set_pointer(VERTEX_ARRAY, size, kind, stride, first.expose_provenance());
    glNormalPointer(kind: u32, stride: i32, first: *const c_void) =>
        gl.set_pointer(NORMAL_ARRAY, 3, kind, stride, first.expose_provenance());
    glColorPointer(size: i32, kind: u32, stride: i32, first: *const c_void) =>
        gl.set_pointer(COLOR_ARRAY, size, kind, stride, first.expose_provenance());
    glTexCoordPointer(size: i32, kind: u32, stride: i32, first: *const c_void) =>
        gl.set_pointer(TEXTURE_COORD_ARRAY, size, kind, stride, first.expose_provenance());
    glInterleavedArrays(format: u32, stride: i32, first: *const c_void) =>
        interleave(gl, format, stride, (!first.is_null()).then(|| first.expose_provenance())?);
    glDrawArrays(mode: u32, first: i32, count: i32) => {
        let (first, count) = (usize::try_from(first).ok()?, usize::try_from(count).ok()?);
        gl.draw_arrays(mode, &enabled(gl, first + count)?, first, count)
    };
    glDrawElements(mode: u32, count: i32, kind: u32, indices: *const c_void) =>
        draw_elements(gl, mode, count, kind, indices)?;
    glArrayElement(index: i32) => {
        let index = usize::try_from(index).ok()?;
        gl.array_element(&enabled(gl, index + 1)?, index)
    };
}
