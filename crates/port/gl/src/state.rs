//! The calls for matrices, lists, evaluators and picking that take pointers.

use std::ffi::c_void;
use std::ptr::with_exposed_provenance_mut;

use port_gl1::*;

use super::exports::{Asked, answer};
use super::{Caller, read, read_many, write};

fn transposed(matrix: [f32; 16]) -> [f32; 16] {
    std::array::from_fn(|index| matrix[index % 4 * 4 + index / 4])
}

unsafe fn floats<T: Component, const N: usize>(values: *const T) -> Option<[f32; N]> {
    Some(read(values)?.map(T::number))
}

impl Caller<'_> {
    pub unsafe fn load_matrix(&mut self, matrix: *const impl Component) -> Option<()> {
        floats(matrix).map(|matrix| self.0.load_matrix(&matrix))
    }

    pub unsafe fn mult_matrix(&mut self, matrix: *const impl Component) -> Option<()> {
        floats(matrix).map(|matrix| self.0.mult_matrix(&matrix))
    }

    pub unsafe fn load_transpose_matrix(&mut self, matrix: *const impl Component) -> Option<()> {
        floats(matrix).map(|matrix| self.0.load_matrix(&transposed(matrix)))
    }

    pub unsafe fn mult_transpose_matrix(&mut self, matrix: *const impl Component) -> Option<()> {
        floats(matrix).map(|matrix| self.0.mult_matrix(&transposed(matrix)))
    }

    pub unsafe fn clip_plane(&mut self, plane: u32, equation: *const f64) -> Option<()> {
        floats(equation).map(|equation| self.0.clip_plane(plane, equation))
    }

    pub unsafe fn get_clip_plane(&mut self, plane: u32, equation: *mut f64) -> Option<()> {
        answer(equation, self.0.get_clip_plane(plane))
    }

    pub unsafe fn rect_v<T: Component>(&mut self, from: *const T, to: *const T) -> Option<()> {
        floats(from).zip(floats(to)).map(|([x1, y1], [x2, y2])| self.rect(x1, y1, x2, y2))
    }

    pub unsafe fn edge_flagv(&mut self, flag: *const u8) -> Option<()> {
        read(flag).map(|[flag]| self.edge_flag(flag != 0))
    }

    pub unsafe fn call_lists(&mut self, count: i32, kind: u32, lists: *const c_void) -> Option<()> {
        // A negative offset wraps, as does its sum with the base.
        macro_rules! offsets {
            ($kind:ty, $offset:expr) => {
                self.0.call_lists(read_many(lists.cast::<$kind>(), count)?.map($offset))
            };
        }
        match kind {
            BYTE => offsets!(i8, |offset| offset as u32),
            UNSIGNED_BYTE => offsets!(u8, u32::from),
            SHORT => offsets!(i16, |offset| offset as u32),
            UNSIGNED_SHORT => offsets!(u16, u32::from),
            INT | UNSIGNED_INT => offsets!(i32, i32::cast_unsigned),
            FLOAT => offsets!(f32, |offset| offset as i32 as u32),
            GL_2_BYTES => offsets!([u8; 2], u16::from_be_bytes),
            GL_3_BYTES => {
                offsets!([u8; 3], |[high, middle, low]| u32::from_be_bytes([0, high, middle, low]))
            }
            GL_4_BYTES => offsets!([u8; 4], u32::from_be_bytes),
            _ => self.set_enum_error("glCallLists", kind),
        }
        Some(())
    }

    unsafe fn map<T: Component>(
        &mut self,
        target: u32,
        axes: &[Axis],
        points: *const T,
    ) -> Option<()> {
        let numbers: Vec<_> =
            read_many(points, map_span(target, axes) as i32)?.map(T::number).collect();
        self.0.map(target, axes, &numbers);
        Some(())
    }

    pub unsafe fn map1<T: Component>(
        &mut self,
        target: u32,
        from: f32,
        to: f32,
        stride: i32,
        order: i32,
        points: *const T,
    ) -> Option<()> {
        self.map(target, &[Axis { domain: [from, to], stride, order }], points)
    }

    #[rustfmt::skip]
    pub unsafe fn map2<T: Component>(
        &mut self, target: u32, u1: f32, u2: f32, u_stride: i32, u_order: i32, v1: f32, v2: f32, stride: i32, order: i32,
        points: *const T,
    ) -> Option<()> {
        let u = Axis { domain: [u1, u2], stride: u_stride, order: u_order };
        self.map(target, &[u, Axis { domain: [v1, v2], stride, order }], points)
    }

    pub unsafe fn get_map_v(
        &mut self,
        target: u32,
        name: u32,
        values: *mut impl Asked,
    ) -> Option<()> {
        answer(values, self.get_map(target, name))
    }

    pub unsafe fn eval_coord1_v(&mut self, place: *const impl Component) -> Option<()> {
        floats(place).map(|[u]| self.eval_coord1(u))
    }

    pub unsafe fn eval_coord2_v(&mut self, place: *const impl Component) -> Option<()> {
        floats(place).map(|[u, v]| self.eval_coord2(u, v))
    }

    pub fn select_buffer(&mut self, length: i32, buffer: *mut u32) {
        self.0.select_buffer(length, buffer.expose_provenance());
    }

    pub fn feedback_buffer(&mut self, length: i32, detail: u32, buffer: *mut f32) {
        self.0.feedback_buffer(length, detail, buffer.expose_provenance());
    }

    pub unsafe fn render_mode(&mut self, mode: u32) -> i32 {
        let Picked { result, address, words } = self.0.render_mode(mode);
        write(with_exposed_provenance_mut(address), words);
        result
    }
}
