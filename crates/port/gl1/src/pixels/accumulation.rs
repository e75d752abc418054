//! The accumulation buffer. ES has none, so it is kept in memory, from its first use on.

use glam::{Vec2, Vec4};

use super::byte;
use crate::consts::*;
use crate::device::program::Shape;
use crate::draw::Brush;
use crate::error::place;
use crate::{Gl, limits};

/// The rows from the bottom up. They grow as they are used, since an adopted window may grow.
#[derive(Default)]
pub(crate) struct Accumulator(Vec<Vec<Vec4>>);

impl Accumulator {
    fn sums(&mut self, area: [i32; 4]) -> impl Iterator<Item = &mut Vec4> {
        let [x, y, width, height] = area.map(|value| value as usize);
        self.0.resize(self.0.len().max(y + height), Vec::new());
        self.0[y..y + height].iter_mut().flat_map(move |row| {
            row.resize(row.len().max(x + width), Vec4::ZERO);
            &mut row[x..x + width]
        })
    }
}

impl Gl {
    /// Returns the part of the window that the scissor leaves. Only its viewport tells that an
    /// adopted window has grown.
    fn accumulated_area(&self) -> [i32; 4] {
        let (state, mut area) = (&self.state, [0; 4]);
        let reach = |area: [i32; 4], axis: usize| area[axis] + area[axis + 2];
        for axis in 0..2 {
            let side = self.device.window.size[axis].max(reach(state.viewport.area, axis));
            let [from, to] = match state.enabled.has(SCISSOR_TEST) {
                true => [state.scissor.area[axis], reach(state.scissor.area, axis)],
                false => [0, side],
            }
            .map(|edge| edge.clamp(0, side.min(limits::TEXTURE_SIDE)));
            (area[axis], area[axis + 2]) = (from, to - from);
        }
        area
    }

    pub(crate) fn clear_accumulator(&mut self) {
        let color = self.state.accumulation.clear;
        // Many games clear every buffer, and never accumulate.
        if color != Vec4::ZERO || !self.accumulator.0.is_empty() {
            let area = self.accumulated_area();
            self.accumulator.sums(area).for_each(|sum| *sum = color);
        }
    }

    /// Works on the accumulation buffer: `LOAD` and `ACCUM` take the picture in, `MULT` and `ADD`
    /// change the sums, and `RETURN` draws them.
    pub fn accum(&mut self, operation: u32, value: f32) {
        self.command("glAccum", move |gl| {
            place(operation, &[ACCUM, LOAD, RETURN, MULT, ADD])?;
            let area = gl.accumulated_area();
            match operation {
                _ if gl.picking.mode.is_some() => {}
                MULT => gl.accumulator.sums(area).for_each(|sum| *sum *= value),
                ADD => gl.accumulator.sums(area).for_each(|sum| *sum += value),
                RETURN => gl.return_sums(area, value),
                _ => {
                    let colors = gl.device.read(gl.state.pixel_mode.buffer, area);
                    for (sum, color) in gl.accumulator.sums(area).zip(colors) {
                        let kept = if operation == ACCUM { *sum } else { Vec4::ZERO };
                        *sum = kept + Vec4::from(color.map(f32::from)) * (value / 255.0);
                    }
                }
            }
            Ok(())
        });
    }

    fn return_sums(&mut self, area: [i32; 4], factor: f32) {
        let color = |sum: &mut Vec4| (*sum * factor).to_array().map(byte);
        let colors: Vec<_> = self.accumulator.sums(area).map(color).collect();
        self.load_image([area[2], area[3]], &colors);
        let (buffer, mask) = self.state.drawn_buffer();
        let mut brush = Brush::white(buffer).with_image(Shape::Image);
        brush.raster.color_mask = mask;
        let [x, y, width, height] = area.map(|value| value as f32);
        self.paint(&brush, &[[Vec2::new(x, y), Vec2::new(x + width, y + height)]]);
    }
}
