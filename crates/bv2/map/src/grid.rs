//! The cells of a map.

use bytes::Bytes;
use glam::{IVec2, Vec3, ivec2};

/// The bit of a cell's first byte that makes it open. The others hold its height.
const OPEN: u8 = 0x80;

/// One square of a map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell {
    /// Whether it blocks babos.
    pub is_wall: bool,
    /// The wall's height. An open cell's has no effect on play, and is kept so that nothing is
    /// lost.
    pub height: u8,
    /// The dirt at its bottom left corner.
    pub dirt: u8,
}

impl Cell {
    pub(crate) const BYTES: usize = 2;

    fn from_bytes([shape, dirt]: [u8; Self::BYTES]) -> Self {
        Self { is_wall: shape & OPEN == 0, height: shape & !OPEN, dirt }
    }

    fn to_bytes(self) -> [u8; Self::BYTES] {
        [if self.is_wall { self.height } else { self.height | OPEN }, self.dirt]
    }
}

/// A rectangle of cells, row by row from y = 0.
#[derive(Clone, derive_more::Debug, PartialEq, Eq)]
#[debug("{} x {} cells", size.x, size.y)]
pub(crate) struct Grid {
    pub size: IVec2,
    /// The cells as a `.bvm` file has them, so that a map and its file can share one copy.
    pub bytes: Bytes,
}

impl Grid {
    pub fn new(size: IVec2, cells: impl IntoIterator<Item = Cell>) -> Self {
        Self { size, bytes: cells.into_iter().flat_map(Cell::to_bytes).collect() }
    }

    pub fn cells(&self) -> impl ExactSizeIterator<Item = Cell> {
        self.bytes.as_chunks().0.iter().copied().map(Cell::from_bytes)
    }

    pub fn get(&self, at: IVec2) -> Option<Cell> {
        let is_inside = (0..self.size.x).contains(&at.x) && (0..self.size.y).contains(&at.y);
        let cells = self.bytes.as_chunks().0;
        is_inside.then(|| Cell::from_bytes(cells[(at.y * self.size.x + at.x) as usize]))
    }

    /// Returns whether a cell is open and not in the outer ring, which babos never enter.
    pub fn is_walkable(&self, at: IVec2) -> bool {
        let is_interior = at.min_element() >= 1 && at.cmplt(self.size - 1).all();
        is_interior && self.get(at).is_some_and(|cell| !cell.is_wall)
    }

    /// Returns whether a point is finite and lies over some cell.
    pub fn contains(&self, point: Vec3) -> bool {
        point.is_finite() && self.get(cell_of(point)).is_some()
    }
}

/// Returns the cell under a point.
pub fn cell_of(point: Vec3) -> IVec2 {
    point.truncate().floor().as_ivec2()
}

/// Returns the cells from `first` to `last`, both included, row by row.
pub fn cells_between(first: IVec2, last: IVec2) -> impl Iterator<Item = IVec2> {
    (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| ivec2(x, y)))
}
