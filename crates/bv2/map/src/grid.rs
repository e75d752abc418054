//! The cells of a map.

use glam::{IVec2, Vec3, ivec2};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Cell {
    pub is_wall: bool,
    /// Open cells store one too. It has no effect on play, and is kept so that nothing is lost.
    pub height: u8,
    pub dirt: u8,
}

/// A rectangle of cells, row by row from y = 0.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Grid {
    pub size: IVec2,
    pub cells: Vec<Cell>,
}

impl Grid {
    pub fn get(&self, at: IVec2) -> Option<Cell> {
        let is_inside = (0..self.size.x).contains(&at.x) && (0..self.size.y).contains(&at.y);
        is_inside.then(|| self.cells[(at.y * self.size.x + at.x) as usize])
    }

    /// Whether a cell is open and not in the outer ring, which babos never enter.
    pub fn is_walkable(&self, at: IVec2) -> bool {
        let is_interior = at.min_element() >= 1 && at.cmplt(self.size - 1).all();
        is_interior && self.get(at).is_some_and(|cell| !cell.is_wall)
    }

    /// Whether a point is finite and lies over some cell.
    pub fn contains(&self, point: Vec3) -> bool {
        point.is_finite() && self.get(cell_of(point)).is_some()
    }
}

impl std::fmt::Debug for Grid {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} x {} cells", self.size.x, self.size.y)
    }
}

pub(crate) fn cell_of(point: Vec3) -> IVec2 {
    point.truncate().floor().as_ivec2()
}

/// The cells from `first` to `last`, both included, row by row.
pub(crate) fn cells_between(first: IVec2, last: IVec2) -> impl Iterator<Item = IVec2> {
    (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| ivec2(x, y)))
}
