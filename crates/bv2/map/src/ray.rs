//! Rays against walls and floor: what stops bullets, blasts and thrown things.
//!
//! Clients fly bouncing projectiles on their own, so the edge cases here are theirs.

use glam::{DVec3, IVec2, Vec3};

use crate::Map;
use crate::grid::cell_of;

const X: usize = 0;
const Y: usize = 1;
const Z: usize = 2;

/// Where a ray met a wall or the floor.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    /// The point on the surface, or the ray's start if that was inside a wall.
    pub point: Vec3,
    /// The direction out of the surface. It is zero if the ray began inside a wall.
    pub normal: Vec3,
}

impl Map {
    /// Returns the first side, top or floor on the way from one point to another.
    ///
    /// There is no ceiling. A ray misses if it starts outside the map, leaves it, or is not finite.
    pub fn cast(&self, from: Vec3, to: Vec3) -> Option<Hit> {
        if !self.grid.contains(from) || !to.is_finite() {
            return None;
        }
        let ray = Ray { from: from.as_dvec3(), to: to.as_dvec3() };
        let mut cell = cell_of(from);
        if self.rises_above(cell, ray.from.z) {
            return Some(Hit { point: from, normal: Vec3::ZERO });
        }

        let mut entered = 0.0;
        let mut exits = [X, Y].map(|axis| ray.exit(cell, axis));
        // Every turn moves one cell further the same way, so the grid's edge ends the walk.
        loop {
            let here = self.grid.get(cell)?;
            let axis = if exits[X] <= exits[Y] { X } else { Y };
            let ground = if here.is_wall { here.height.into() } else { 0.0 };
            if ray.landing(ground).is_some_and(|time| (entered..=exits[axis]).contains(&time)) {
                return Some(Hit { point: ray.point_at(Z, ground).as_vec3(), normal: Vec3::Z });
            }
            if exits[axis] == NEVER {
                return None;
            }

            let point = ray.point_at(axis, ray.edge_ahead(cell, axis));
            let step = ray.step(axis);
            cell[axis] += step;
            if self.is_side_at(point, cell, axis) {
                let mut normal = Vec3::ZERO;
                normal[axis] = -step as f32;
                return Some(Hit { point: point.as_vec3(), normal });
            }
            entered = exits[axis];
            exits[axis] = ray.exit(cell, axis);
        }
    }

    /// Returns whether [`cast`](Self::cast) finds nothing between two points.
    pub fn is_clear(&self, from: Vec3, to: Vec3) -> bool {
        self.cast(from, to).is_none()
    }

    /// Returns whether a ray that enters `cell` along `axis` meets a wall at `point`. A side
    /// includes its edges, so on a grid line the neighbour counts too, and no ray slips through a
    /// corner.
    fn is_side_at(&self, point: DVec3, cell: IVec2, axis: usize) -> bool {
        let across = if axis == X { Y } else { X };
        let (offset, sideways) = (point[across] - f64::from(cell[across]), IVec2::AXES[across]);
        self.rises_above(cell, point.z)
            || (offset <= 0.0 && self.rises_above(cell - sideways, point.z))
            || (offset >= 1.0 && self.rises_above(cell + sideways, point.z))
    }

    fn rises_above(&self, cell: IVec2, z: f64) -> bool {
        self.grid.get(cell).is_some_and(|cell| cell.is_wall && z < cell.height.into())
    }
}

/// The time of a crossing that does not happen.
const NEVER: f64 = f64::INFINITY;

/// A segment, travelled from time 0 to time 1. In double precision no finite input overflows.
struct Ray {
    from: DVec3,
    to: DVec3,
}

impl Ray {
    fn step(&self, axis: usize) -> i32 {
        if self.to[axis] > self.from[axis] { 1 } else { -1 }
    }

    fn edge_ahead(&self, cell: IVec2, axis: usize) -> f64 {
        (cell[axis] + self.step(axis).max(0)).into()
    }

    /// Returns when the ray leaves a cell along one axis. Ending on the edge is not leaving.
    fn exit(&self, cell: IVec2, axis: usize) -> f64 {
        let edge = self.edge_ahead(cell, axis);
        let overshoot = (self.to[axis] - edge) * f64::from(self.step(axis));
        if overshoot > 0.0 { self.time_at(axis, edge) } else { NEVER }
    }

    /// Returns when the ray comes down onto a level, if it does.
    fn landing(&self, level: f64) -> Option<f64> {
        (self.from.z > level && self.to.z <= level).then(|| self.time_at(Z, level))
    }

    fn time_at(&self, axis: usize, plane: f64) -> f64 {
        (plane - self.from[axis]) / (self.to[axis] - self.from[axis])
    }

    fn point_at(&self, axis: usize, plane: f64) -> DVec3 {
        let span = self.to - self.from;
        // Dividing last keeps a crossing that is exactly on a corner exactly on it.
        let mut point = self.from + span * (plane - self.from[axis]) / span[axis];
        point[axis] = plane;
        point
    }
}
