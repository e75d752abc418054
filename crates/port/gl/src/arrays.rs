//! Vertex arrays, in the game's memory or in buffers.

use std::ffi::c_void;
use std::{ptr, slice};

use port_gl1::*;

use super::{Caller, generate, read_many, write};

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
        _ => return gl.set_enum_error("glInterleavedArrays", format),
    };
    let kinds = [FLOAT, color, FLOAT, FLOAT];
    let bytes = |part: usize| sizes[part] * if kinds[part] == FLOAT { 4 } else { 1 };
    let stride = if stride == 0 { (0..4).map(bytes).sum() } else { stride };
    for array in [EDGE_FLAG_ARRAY, INDEX_ARRAY, SECONDARY_COLOR_ARRAY, FOG_COORD_ARRAY] {
        gl.disable_client_state(array);
    }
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

/// Declares the calls that point at an array. Some have a size or a type that is fixed.
macro_rules! pointers {
    ($($method:ident($($argument:ident: $kind:ty),*) => $array:ident, $size:expr, $component:expr;)*) => {$(
        pub fn $method(&mut self, $($argument: $kind,)* stride: i32, first: *const c_void) {
            self.set_pointer($array, $size, $component, stride, first.expose_provenance());
        }
    )*};
}

impl Caller<'_> {
    pointers! {
        vertex_pointer(size: i32, kind: u32) => VERTEX_ARRAY, size, kind;
        color_pointer(size: i32, kind: u32) => COLOR_ARRAY, size, kind;
        secondary_color_pointer(size: i32, kind: u32) => SECONDARY_COLOR_ARRAY, size, kind;
        tex_coord_pointer(size: i32, kind: u32) => TEXTURE_COORD_ARRAY, size, kind;
        normal_pointer(kind: u32) => NORMAL_ARRAY, 3, kind;
        fog_coord_pointer(kind: u32) => FOG_COORD_ARRAY, 1, kind;
        index_pointer(kind: u32) => INDEX_ARRAY, 1, kind;
        edge_flag_pointer() => EDGE_FLAG_ARRAY, 1, UNSIGNED_BYTE;
    }

    pub fn interleaved_arrays(&mut self, format: u32, stride: i32, first: *const c_void) {
        interleave(self, format, stride, first.expose_provenance());
    }

    pub unsafe fn get_pointerv(&mut self, name: u32, into: *mut *mut c_void) -> Option<()> {
        write(into, self.get_pointer(name).map(ptr::with_exposed_provenance_mut))
    }

    /// Returns `length` bytes of the game's, or a buffer's from that offset on. A draw changes no
    /// buffer, so those last as long as it does.
    unsafe fn bytes<'a>(&self, buffer: u32, address: usize, length: usize) -> Option<&'a [u8]> {
        match (buffer, address) {
            (0, 0) => (length == 0).then_some(&[]),
            (0, _) => Some(slice::from_raw_parts(ptr::with_exposed_provenance(address), length)),
            _ => Some(&*ptr::from_ref(self.buffer_from(buffer, address))),
        }
    }

    /// Returns the first `count` elements of each array that is enabled and `wanted`. An array that
    /// is null is left out, but null positions give `None`.
    unsafe fn arrays<'a>(
        &self,
        count: usize,
        wanted: impl Fn(usize) -> bool,
    ) -> Option<Arrays<'a>> {
        let mut arrays = Arrays::default();
        for (attribute, pointer) in self.pointers().iter().enumerate() {
            if pointer.enabled && wanted(attribute) {
                let &Pointer { buffer, address, layout, .. } = pointer;
                let bytes = self.bytes(buffer, address, layout.span(count)?);
                arrays.0[attribute] = bytes.map(|bytes| Array { bytes, layout });
            }
        }
        (arrays.0[0].is_some() || !self.pointers()[0].enabled).then_some(arrays)
    }

    unsafe fn used<'a>(&self, count: usize) -> Option<Arrays<'a>> {
        self.arrays(count, |attribute| self.uses_array(attribute))
    }

    pub unsafe fn array_element(&mut self, index: i32) -> Option<()> {
        let index = usize::try_from(index).ok()?;
        self.arrays(index + 1, |_| true).map(|arrays| self.0.array_element(&arrays, index))
    }

    pub unsafe fn draw_arrays(&mut self, mode: u32, first: i32, count: i32) -> Option<()> {
        let (first, count) = (usize::try_from(first).ok()?, usize::try_from(count).ok()?);
        self.used(first + count).map(|arrays| self.0.draw_arrays(mode, &arrays, first, count))
    }

    pub unsafe fn draw_elements(
        &mut self,
        mode: u32,
        count: i32,
        kind: u32,
        indices: *const c_void,
    ) -> Option<()> {
        let count = usize::try_from(count).ok().filter(|&count| count <= limits::VERTICES)?;
        let length = count * Layout::component_bytes(kind).unwrap_or(0);
        let bytes = self
            .bytes(self.element_buffer(), indices.expose_provenance(), length)?
            .get(..length)?;
        let indices: Vec<u32> = match kind {
            UNSIGNED_BYTE => bytes.iter().map(|&index| index.into()).collect(),
            UNSIGNED_SHORT => {
                bytes.as_chunks().0.iter().map(|&index| u16::from_ne_bytes(index).into()).collect()
            }
            UNSIGNED_INT => {
                bytes.as_chunks().0.iter().map(|&index| u32::from_ne_bytes(index)).collect()
            }
            _ => {
                self.set_enum_error("glDrawElements", kind);
                return Some(());
            }
        };
        let reach = indices.iter().max().map_or(0, |&last| (last as usize).saturating_add(1));
        self.used(reach).map(|arrays| self.0.draw_elements(mode, &arrays, &indices))
    }

    pub unsafe fn draw_range_elements(
        &mut self,
        mode: u32,
        least: u32,
        most: u32,
        count: i32,
        kind: u32,
        indices: *const c_void,
    ) -> Option<()> {
        (least <= most).then(|| self.draw_elements(mode, count, kind, indices))?
    }

    pub unsafe fn multi_draw_arrays(
        &mut self,
        mode: u32,
        firsts: *const i32,
        counts: *const i32,
        draws: i32,
    ) -> Option<()> {
        read_many(firsts, draws)?
            .zip(read_many(counts, draws)?)
            .try_for_each(|(first, count)| self.draw_arrays(mode, first, count))
    }

    pub unsafe fn multi_draw_elements(
        &mut self,
        mode: u32,
        counts: *const i32,
        kind: u32,
        indices: *const *const c_void,
        draws: i32,
    ) -> Option<()> {
        let mut draws = read_many(counts, draws)?.zip(read_many(indices, draws)?);
        draws.try_for_each(|(count, indices)| self.draw_elements(mode, count, kind, indices))
    }

    pub unsafe fn gen_buffers(&mut self, count: i32, names: *mut u32) -> Option<()> {
        generate(count, names, |names| self.0.gen_buffers(names))
    }

    pub unsafe fn delete_buffers(&mut self, count: i32, names: *const u32) -> Option<()> {
        read_many(names, count).map(|names| self.0.delete_buffers(&Vec::from_iter(names)))
    }

    pub unsafe fn buffer_data(
        &mut self,
        target: u32,
        length: isize,
        data: *const c_void,
        usage: u32,
    ) -> Option<()> {
        let length = length.try_into().ok()?;
        self.0.buffer_data(
            target,
            length,
            c_boundary::slice(data.cast(), length).unwrap_or_default(),
            usage,
        );
        Some(())
    }

    pub unsafe fn buffer_sub_data(
        &mut self,
        target: u32,
        offset: isize,
        length: isize,
        data: *const c_void,
    ) -> Option<()> {
        let bytes = c_boundary::slice(data.cast(), length.try_into().ok()?)?;
        offset.try_into().ok().map(|offset| self.0.buffer_sub_data(target, offset, bytes))
    }

    pub unsafe fn get_buffer_sub_data(
        &mut self,
        target: u32,
        offset: isize,
        length: isize,
        data: *mut c_void,
    ) -> Option<()> {
        let room = super::room(data, length.try_into().ok()?)?;
        offset.try_into().ok().map(|offset| self.0.get_buffer_sub_data(target, offset, room))
    }

    pub fn map_buffer(&mut self, target: u32, access: u32) -> *mut c_void {
        ptr::with_exposed_provenance_mut(self.0.map_buffer(target, access).unwrap_or(0))
    }

    pub unsafe fn get_buffer_pointerv(
        &mut self,
        target: u32,
        name: u32,
        into: *mut *mut c_void,
    ) -> Option<()> {
        write(into, self.get_buffer_pointer(target, name).map(ptr::with_exposed_provenance_mut))
    }
}
