//! The view volume, and cutting primitives to it. The device does that for its own six planes.

use glam::{Mat4, Vec3, Vec4};

use crate::capabilities::each_bit;
use crate::consts::*;
use crate::device::{CLIP, Corner};
use crate::limits::CLIP_PLANES;
use crate::matrices::{Stacks, carry_plane};
use crate::state::State;

/// The planes of the view volume come first, in the order of the axes, and then the game's.
const SIDES: usize = 6;
pub(super) const NEAR_AND_FAR: u32 = 0b11 << 4;
pub(super) const NOT_FINITE: u32 = 1 << (SIDES + CLIP_PLANES);

pub(super) struct View {
    pub to_clip: Mat4,
    /// A bit for each plane that we must cut at ourselves.
    pub ours: u32,
    /// The game's planes, in clip space.
    planes: [Vec4; CLIP_PLANES],
}

impl View {
    /// Works out the view. With `whole`, the device will cut nothing.
    pub fn new(state: &State, matrices: &Stacks, whole: bool) -> Self {
        let mut projection = matrices.projection.top;
        if state.viewport.depths[0] > state.viewport.depths[1] {
            // WebGL refuses a reversed range, so it gets the ends in order and we mirror the depths.
            projection = Mat4::from_diagonal(Vec4::new(1.0, 1.0, -1.0, 1.0)) * projection;
        }
        let (enabled, mut planes) = (state.enabled.run(CLIP_PLANE0, CLIP_PLANES), state.planes);
        each_bit(enabled).for_each(|plane| planes[plane] = carry_plane(&projection, planes[plane]));
        let ours = enabled << SIDES | if whole { (1 << SIDES) - 1 } else { 0 };
        Self { to_clip: projection * matrices.modelview.top, ours, planes }
    }

    /// Returns a number that is negative beyond a plane.
    #[inline]
    fn room(&self, plane: usize, position: Vec4) -> f32 {
        match plane.checked_sub(SIDES) {
            Some(plane) => self.planes[plane].dot(position),
            None => position.w + [1.0, -1.0][plane % 2] * position[plane / 2],
        }
    }

    /// Returns a bit for each plane that a position lies beyond.
    #[inline]
    pub fn outside(&self, position: Vec4) -> u32 {
        let Vec4 { x, y, z, w } = position;
        let sides = [x < -w, x > w, y < -w, y > w, z < -w, z > w].into_iter().enumerate();
        let planes = each_bit(self.ours >> SIDES << SIDES)
            .map(|plane| (plane, self.room(plane, position) < 0.0));
        let bits = |bits: u32, (plane, beyond): (usize, bool)| bits | u32::from(beyond) << plane;
        planes
            .fold(sides.fold(if (x + y + z + w).is_finite() { 0 } else { NOT_FINITE }, bits), bits)
    }

    /// Returns where an edge crosses a plane, if it does.
    fn crossing(&self, plane: usize, from: &Corner, to: &Corner) -> Option<Corner> {
        let [start, end] = [from, to].map(|corner| self.room(plane, corner[CLIP]));
        // Going by the end that is inside gives neighbours the same point, and so no crack.
        let (inside, outside, share) = if start < 0.0 {
            (to, from, end / (end - start))
        } else {
            (from, to, start / (start - end))
        };
        let mix = |slot: usize| inside[slot] + (outside[slot] - inside[slot]) * share;
        ((start < 0.0) != (end < 0.0)).then(|| std::array::from_fn(mix))
    }

    pub fn cut_polygon(&self, mut ring: Vec<Corner>, planes: u32) -> Vec<Corner> {
        for plane in each_bit(planes) {
            let edges = ring.iter().zip(ring.iter().cycle().skip(1));
            let kept = |corner: &Corner| (self.room(plane, corner[CLIP]) >= 0.0).then_some(*corner);
            ring = edges
                .flat_map(|(from, to)| [kept(from), self.crossing(plane, from, to)])
                .flatten()
                .collect();
        }
        ring
    }

    pub fn cut_line(&self, mut ends: [Corner; 2], planes: u32) -> Option<[Corner; 2]> {
        for plane in each_bit(planes) {
            if let Some(beyond) = ends.iter().position(|end| self.room(plane, end[CLIP]) < 0.0) {
                ends[beyond] = self.crossing(plane, &ends[0], &ends[1])?;
            }
        }
        Some(ends)
    }
}

/// Returns the ends of the depth range in order, as the device has them.
pub(super) fn depth_range(state: &State) -> [f32; 2] {
    let [near, far] = state.viewport.depths;
    [near.min(far), near.max(far)]
}

/// Returns x and y in the window's pixels, the depth, and w.
pub(super) fn in_window(state: &State, position: Vec4) -> Vec4 {
    let ([x, y, width, height], [near, far]) =
        (state.viewport.area.map(|it| it as f32), depth_range(state));
    let half = Vec3::new(width, height, far - near) / 2.0;
    (position.truncate() / position.w * half + (Vec3::new(x, y, near) + half)).extend(position.w)
}
