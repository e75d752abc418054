//! Lines and points, drawn as quads: WebGL may offer no width but 1, and triangles batch together.

use glam::{Vec2, Vec3, Vec4, Vec4Swizzles};

use super::Assembler;
use super::view::NEAR_AND_FAR;
use crate::consts::*;
use crate::device::{CLIP, Corner, GUIDE, UNIT_SLOTS};
use crate::limits;

/// The shift that decides for what lies exactly between two rows or columns of pixels, in pixels.
const NUDGE: f32 = 1.0 / 128.0;

/// The corners of a square, anticlockwise.
const SQUARE: [Vec2; 4] = [Vec2::NEG_ONE, Vec2::new(1.0, -1.0), Vec2::ONE, Vec2::new(-1.0, 1.0)];

impl Assembler<'_> {
    /// Returns the size of a pixel in normalised device coordinates.
    fn pixel(&self) -> Vec2 {
        let [_, _, width, height] = self.state.viewport.area.map(|side| side.max(1) as f32);
        2.0 / Vec2::new(width, height)
    }

    pub(super) fn point(&mut self, index: usize, provoking: usize, side: usize) {
        let Some(_) = self.crossed(&[index]) else { return };
        let centre = self.corner(index, provoking, side);
        if self.reported(POINT_TOKEN, &[centre]) {
            return;
        }
        let (points, is_sprite) = (&self.state.points, self.state.enabled.has(POINT_SPRITE));
        let mut size = points.size;
        if points.attenuation != Vec3::X {
            let distance = self.shader.eye(index).truncate().length();
            size /=
                libm::sqrtf(points.attenuation.dot(Vec3::new(1.0, distance, distance * distance)));
        }
        let size = size.max(points.least).min(points.most).min(limits::WIDTH);
        let (half, shift) = match self.is_smooth() {
            true => (size.max(1.0) / 2.0 + 0.5, 0.0),
            false if is_sprite => (size.max(1.0) / 2.0, 0.0),
            false => (whole_pixels(size) / 2.0, NUDGE),
        };
        self.quad(SQUARE.map(|towards| {
            let mut corner = centre;
            corner[GUIDE] = (towards * half).extend(half - 0.5).extend(0.0);
            let Vec2 { x: s, y: t } = (towards + 1.0) / 2.0;
            for (unit, slot) in self.state.units.iter().zip(UNIT_SLOTS).filter(|_| is_sprite) {
                if unit.environment.coord_replace {
                    let t = if points.origin == UPPER_LEFT { 1.0 - t } else { t };
                    corner[slot] = Vec4::new(s, t, self.plain.is_some().into(), 1.0);
                }
            }
            (corner, towards * half + shift)
        }));
    }

    pub(super) fn line(&mut self, ends: [usize; 2], provoking: usize, side: usize) {
        let Some(crossed) = self.crossed(&ends) else { return };
        let ends = ends.map(|index| self.corner(index, provoking, side));
        // Behind the eye, a line has no direction on the screen.
        let Some(ends) = self.view.cut_line(ends, crossed & (self.view.ours | NEAR_AND_FAR)) else {
            return;
        };
        let [from, to] = ends.each_ref().map(|end| end[CLIP].xy() / end[CLIP].w);
        let run = (to - from) / self.pixel();
        let length = if self.is_smooth() { run.length() } else { run.abs().max_element() };
        let stippled = self.stippled.replace(self.stippled.unwrap_or(0.0) + length);
        let token = if stippled.is_some() { LINE_TOKEN } else { LINE_RESET_TOKEN };
        if self.reported(token, &ends) || !length.is_normal() {
            return;
        }
        // A smooth line reaches half a pixel further all round, where it fades. Any other is widened
        // straight up or sideways, whichever is further from its direction.
        let (half, beyond, across, shift) = match self.is_smooth() {
            true => (self.raster.settings.line[0], 0.5, run.perp() / length, 0.0),
            false if run.x.abs() >= run.y.abs() => {
                (whole_pixels(self.state.lines.width) / 2.0, 0.0, Vec2::Y, NUDGE)
            }
            false => (whole_pixels(self.state.lines.width) / 2.0, 0.0, Vec2::X, NUDGE),
        };
        // The shift back along the line keeps its first pixel and leaves out its last.
        let reach = length / 2.0 + beyond;
        self.quad(SQUARE.map(|Vec2 { x: end, y: edge }| {
            let mut corner = ends[usize::from(end > 0.0)];
            let stipple = stippled.unwrap_or(0.0) + length / 2.0 + end * reach;
            corner[GUIDE] = Vec4::new(edge * half, end * reach, reach, stipple) * corner[CLIP].w;
            (corner, across * (edge * half - shift) + run / length * (end * beyond - shift))
        }));
    }

    /// Draws a quad, with each corner moved by so many pixels.
    fn quad(&mut self, mut corners: [(Corner, Vec2); 4]) {
        for (corner, pixels) in &mut corners {
            let by = *pixels * self.pixel() * corner[CLIP].w;
            corner[CLIP] += Vec4::new(by.x, by.y, 0.0, 0.0);
        }
        [0, 1, 2, 0, 2, 3].into_iter().for_each(|at| self.device.push(&corners[at].0, self.slots));
    }
}

fn whole_pixels(width: f32) -> f32 {
    libm::roundf(width).clamp(1.0, limits::WIDTH)
}
