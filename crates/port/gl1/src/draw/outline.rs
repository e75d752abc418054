//! Lines and points, drawn as quads: WebGL may offer no width but 1, and triangles batch together.

use glam::{Vec2, Vec4, Vec4Swizzles};

use super::Assembler;
use crate::consts::*;
use crate::device::Corner;
use crate::limits;

/// The shift that decides for a line that runs exactly between two rows or columns of pixels, in
/// pixels.
const NUDGE: f32 = 1.0 / 128.0;

impl Assembler<'_> {
    pub(super) fn outline(&mut self, ring: &[usize], provoking: usize, mode: u32, side: usize) {
        self.offset_if(if mode == LINE { POLYGON_OFFSET_LINE } else { POLYGON_OFFSET_POINT });
        let mut previous = ring[ring.len() - 1];
        for &index in ring {
            if mode == LINE {
                self.line([previous, index], provoking, side)
            } else {
                self.point(index, provoking, side)
            }
            previous = index;
        }
    }

    /// Returns the size of a pixel in normalised device coordinates.
    fn pixel(&self) -> Vec2 {
        2.0 / Vec2::new(self.state.viewport[2].max(1) as f32, self.state.viewport[3].max(1) as f32)
    }

    pub(super) fn point(&mut self, index: usize, provoking: usize, side: usize) {
        if !self.out_of_view(&[index]) {
            let centre = self.corner(index, provoking, side);
            let half = whole_pixels(self.state.point_size) / 2.0;
            self.quad(
                [[-half, -half], [half, -half], [half, half], [-half, half]]
                    .map(|by| (centre, Vec2::from(by))),
            );
        }
    }

    /// Draws a line. GL widens a line straight up or sideways, whichever is further from its
    /// direction.
    pub(super) fn line(&mut self, ends: [usize; 2], provoking: usize, side: usize) {
        if self.out_of_view(&ends) {
            return;
        }
        let Some([from, to]) = clip_depth(ends.map(|index| self.corner(index, provoking, side)))
        else {
            return;
        };
        let on_screen = |corner: Corner| Vec4::from(corner.position).xy() / corner.position[3];
        let run = ((on_screen(to) - on_screen(from)) / self.pixel()).abs();
        let axis = if run.x >= run.y { Vec2::Y } else { Vec2::X };
        let half = whole_pixels(self.state.line_width) / 2.0;
        let (low, high) = (axis * (-half - NUDGE), axis * (half - NUDGE));
        self.quad([(from, low), (to, low), (to, high), (from, high)]);
    }

    /// Draws a quad, with each corner moved by so many pixels.
    fn quad(&mut self, corners: [(Corner, Vec2); 4]) {
        let pixel = self.pixel();
        let [a, b, c, d] = corners.map(|(mut corner, pixels)| {
            let by = pixels * pixel * corner.position[3];
            corner.position[0] += by.x;
            corner.position[1] += by.y;
            corner
        });
        self.device.corners.extend_from_slice(&[a, b, c, a, c, d]);
    }
}

fn whole_pixels(width: f32) -> f32 {
    libm::roundf(width).clamp(1.0, limits::WIDTH)
}

/// Cuts a line at the near and far planes: behind the eye it has no direction on the screen.
fn clip_depth(mut ends: [Corner; 2]) -> Option<[Corner; 2]> {
    for sign in [1.0, -1.0] {
        let [from, to] = ends.map(|end| end.position[3] + sign * end.position[2]);
        match (from < 0.0, to < 0.0) {
            (true, true) => return None,
            (false, false) => {}
            (_, cut_second) => ends[usize::from(cut_second)] = between(ends, from / (from - to)),
        }
    }
    Some(ends)
}

fn between([from, to]: [Corner; 2], share: f32) -> Corner {
    let mix = |from: [f32; 4], to: [f32; 4]| Vec4::from(from).lerp(to.into(), share).to_array();
    Corner {
        position: mix(from.position, to.position),
        surface: mix(from.surface, to.surface),
        color: mix(from.color.map(f32::from), to.color.map(f32::from))
            .map(|level| (level + 0.5) as u8),
    }
}
