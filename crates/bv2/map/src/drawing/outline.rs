//! Merges cells into as few polygons as will cover them.

use std::collections::HashSet;

use glam::{IVec2, Vec2};

use super::Shape;
use crate::grid::cells_between;

#[derive(Clone, Copy)]
pub(super) struct Corner {
    pub at: Vec2,
    /// The diagonal that points into the shape; 1 or -1 on each axis.
    pub inward: Vec2,
}

/// Closed loops with the inside on their left, so those around holes run clockwise.
pub(super) struct Outline(Vec<Vec<Corner>>);

impl Outline {
    /// Returns the outline of the chosen cells in a grid of that size.
    pub fn around(size: IVec2, is_chosen: impl Fn(IVec2) -> bool) -> Self {
        let is_inside =
            |cell: IVec2| cell.min_element() >= 0 && cell.cmplt(size).all() && is_chosen(cell);
        let mut walked = HashSet::new();
        // Every loop runs east somewhere, along the bottom of a cell.
        let loops = cells_between(IVec2::ZERO, size - 1)
            .filter(|&cell| is_inside(cell) && !is_inside(cell - IVec2::Y))
            .map(|start| walk(start, &is_inside, &mut walked))
            .filter(|corners| !corners.is_empty());
        Self(loops.collect())
    }

    /// Returns one polygon for each loop, with its corners wherever `place` puts them.
    pub fn shapes(&self, place: impl Fn(Corner) -> Vec2) -> Vec<Shape> {
        let polygon = |corners: &Vec<_>| corners.iter().copied().map(&place).collect();
        self.0.iter().map(polygon).map(Shape::Polygon).collect()
    }
}

/// Follows the edge with the outside on the right, until it comes to a stretch already walked.
fn walk(
    start: IVec2,
    is_inside: &impl Fn(IVec2) -> bool,
    walked: &mut HashSet<(IVec2, IVec2)>,
) -> Vec<Corner> {
    let mut corners = Vec::new();
    let (mut cell, mut heading) = (start, IVec2::X);
    while walked.insert((cell, heading)) {
        let (left, ahead) = (heading.perp(), cell + heading);
        let at = cell.as_vec2() + 0.5 + (heading - left).as_vec2() / 2.0;
        (cell, heading) = match (is_inside(ahead), is_inside(ahead - left)) {
            (false, _) => (cell, left),
            (true, true) => (ahead - left, -left),
            (true, false) => (ahead, heading),
        };
        if heading.perp() != left {
            corners.push(Corner { at, inward: (left + heading.perp()).as_vec2() });
        }
    }
    corners
}
