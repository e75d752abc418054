//! Keeping babos out of walls. To them every wall is endlessly tall, and they are squares.

use glam::{IVec2, Vec2, Vec3, vec2};

use crate::Map;
use crate::grid::{cell_of, cells_between};

const X: usize = 0;
const Y: usize = 1;

/// The gap that a body keeps to a wall.
const MARGIN: f32 = 0.05;
/// The share of its speed with which a body leaves a wall.
const BOUNCE: f32 = 0.45;
/// How far the centre of a resting babo is from a wall.
const STANDING_CLEARANCE: f32 = 0.3;
/// Positions travel in truncated hundredths, which can put a resting babo this much too close.
const TRUNCATION: f32 = 0.015;

/// A cell's four sides as an axis and a direction, in the order in which clients try them.
const SIDES: [(usize, i32); 4] = [(X, -1), (X, 1), (Y, -1), (Y, 1)];

impl Map {
    /// Resolves one step of a body that moved from `before` to `position`, as clients do: it bounces
    /// off what it ran into, keeps its distance from the rest, and is pushed out if it is inside.
    ///
    /// A body deep in a thick wall stays there; [`is_wall_at`](Self::is_wall_at) tells.
    pub fn collide(&self, before: Vec3, position: &mut Vec3, velocity: &mut Vec3, half_width: f32) {
        let clearance = half_width + MARGIN;

        let cell = cell_of(*position).clamp(IVec2::ONE, self.grid.size - 2);
        for axis in [Y, X] {
            let step = if velocity[axis] > 0.0 { 1 } else { -1 };
            // Only this axis has moved yet, so a body that slides along a wall does not snag on it.
            let mut centre = before.truncate();
            centre[axis] = position[axis];
            if velocity[axis] != 0.0 && self.touches_row(centre, half_width, cell, (axis, step)) {
                position[axis] = edge(cell, axis, step) - step as f32 * clearance;
                velocity[axis] *= -BOUNCE;
            }
        }

        // Far outside all cells are alike, and nearer ones cannot overflow.
        let cell = cell_of(*position).clamp(IVec2::splat(-2), self.grid.size + 1);
        self.keep_clear(cell, position, clearance);
        self.keep_within_border(cell, position, clearance);
        if self.is_wall(cell.x, cell.y) {
            self.push_out(cell, position, clearance);
        }
    }

    /// Returns the nearest place where a babo can stand, at the same height. That is `point` itself
    /// if it is clear of the walls, or if the map has no open cell.
    pub fn nearest_standing_spot(&self, point: Vec3) -> Vec3 {
        if self.has_room(point.truncate(), STANDING_CLEARANCE - TRUNCATION) {
            return point;
        }
        // Unlike `clamp`, these also bring a NaN onto the map.
        let onto_map = |value: f32, side: i32| value.min(side as f32).max(0.0);
        let target = vec2(onto_map(point.x, self.width()), onto_map(point.y, self.height()));
        let nearby =
            self.nearest_spot_within(target, 2).filter(|spot| spot.distance(target) <= 2.0);
        nearby
            .or_else(|| self.nearest_spot_within(target, crate::MAX_SIDE))
            .map_or(point, |spot| spot.extend(point.z))
    }

    fn is_wall_beside(&self, cell: IVec2, (axis, step): (usize, i32)) -> bool {
        let neighbour = cell + IVec2::AXES[axis] * step;
        self.is_wall(neighbour.x, neighbour.y)
    }

    /// Returns whether a square touches a wall among the three cells on one side of `cell`.
    fn touches_row(&self, centre: Vec2, half_width: f32, cell: IVec2, side: (usize, i32)) -> bool {
        let (axis, step) = side;
        let (ahead, sideways) = (cell + IVec2::AXES[axis] * step, IVec2::AXES[1 - axis]);
        cells_between(ahead - sideways, ahead + sideways).any(|wall| {
            self.is_wall(wall.x, wall.y)
                && (centre + half_width).cmpge(wall.as_vec2()).all()
                && (centre - half_width).cmple((wall + 1).as_vec2()).all()
        })
    }

    fn keep_clear(&self, cell: IVec2, position: &mut Vec3, clearance: f32) {
        for (axis, step) in SIDES.into_iter().filter(|&side| self.is_wall_beside(cell, side)) {
            let limit = edge(cell, axis, step) - step as f32 * clearance;
            let keep = if step > 0 { f32::min } else { f32::max };
            position[axis] = keep(position[axis], limit);
        }
    }

    fn keep_within_border(&self, cell: IVec2, position: &mut Vec3, clearance: f32) {
        for axis in [X, Y] {
            let last = self.grid.size[axis] - 1;
            if cell[axis] <= 0 {
                position[axis] = 1.0 + clearance;
            } else if cell[axis] >= last {
                position[axis] = last as f32 - clearance;
            }
        }
    }

    /// Moves a body out of a wall. Each better way out moves the body without undoing the last, so
    /// it can leave on both axes.
    fn push_out(&self, cell: IVec2, position: &mut Vec3, clearance: f32) {
        let inside = *position;
        let mut nearest = f32::INFINITY;
        for (axis, step) in SIDES.into_iter().filter(|&side| !self.is_wall_beside(cell, side)) {
            let edge = edge(cell, axis, step);
            let distance = (edge - inside[axis]).abs();
            if distance < nearest {
                nearest = distance;
                position[axis] = edge + step as f32 * clearance;
            }
        }
    }

    /// Returns whether a square lies wholly on cells that babos can enter.
    fn has_room(&self, centre: Vec2, half_width: f32) -> bool {
        let [first, last] = [-half_width, half_width].map(|by| (centre + by).floor().as_ivec2());
        cells_between(first, last).all(|cell| self.grid.is_walkable(cell))
    }

    /// Returns the best standing spot in the cells up to `reach` from the target's.
    fn nearest_spot_within(&self, target: Vec2, reach: i32) -> Option<Vec2> {
        // These cut a cell into nine patches, on each of which a babo fits everywhere or nowhere.
        const CUTS: [f32; 4] = [0.0, STANDING_CLEARANCE, 1.0 - STANDING_CLEARANCE, 1.0];
        let cut = |at: IVec2| vec2(CUTS[at.x as usize], CUTS[at.y as usize]);
        let patches = |cell: IVec2| {
            cells_between(IVec2::ZERO, IVec2::splat(2))
                .map(move |patch| (cell.as_vec2() + cut(patch), cell.as_vec2() + cut(patch + 1)))
        };

        let home = target.as_ivec2();
        cells_between((home - reach).max(IVec2::ZERO), (home + reach).min(self.grid.size))
            .filter(|&cell| self.grid.is_walkable(cell))
            .flat_map(patches)
            .filter(|&(low, high)| self.has_room(low.midpoint(high), STANDING_CLEARANCE))
            .map(|(low, high)| target.clamp(low, high))
            .min_by(|a, b| a.distance_squared(target).total_cmp(&b.distance_squared(target)))
    }
}

/// Returns the coordinate of the edge that a cell shares with its neighbour.
fn edge(cell: IVec2, axis: usize, step: i32) -> f32 {
    (cell[axis] + step.max(0)) as f32
}
