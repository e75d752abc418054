//! Which parts of a map are joined to which.

use glam::{IVec2, Vec3};

use crate::Map;
use crate::grid::{cell_of, cells_between};

/// A babo fits through any open cell, but not between two walls that meet at a corner.
const STEPS: [IVec2; 4] = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y];

impl Map {
    /// Returns whether a babo can roll from one point to the other. A point inside a wall counts
    /// from the [nearest standing spot](Self::nearest_standing_spot).
    ///
    /// Each call visits the whole grid, so keep the answer rather than asking on every tick.
    pub fn is_reachable(&self, from: Vec3, to: Vec3) -> bool {
        let regions = Regions::of(self);
        regions.at(from).is_some_and(|region| regions.at(to) == Some(region))
    }
}

/// A set of cells that a babo can roll between, named after the first of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Region(usize);

/// The region of every walkable cell.
pub(crate) struct Regions<'a> {
    map: &'a Map,
    cells: Vec<Option<Region>>,
}

impl<'a> Regions<'a> {
    pub fn of(map: &'a Map) -> Self {
        let mut regions = Self { map, cells: vec![None; map.grid.cells().len()] };
        for cell in cells_between(IVec2::ZERO, map.grid.size - 1) {
            if regions.is_unclaimed(cell) {
                regions.flood(cell);
            }
        }
        regions
    }

    /// Returns where a babo put at `point` ends up; `None` if the map has no open cell.
    pub fn at(&self, point: Vec3) -> Option<Region> {
        let cell = cell_of(self.map.nearest_standing_spot(point));
        self.map.grid.is_walkable(cell).then(|| self.cells[self.index(cell)])?
    }

    fn flood(&mut self, start: IVec2) {
        let region = Region(self.index(start));
        let mut frontier = vec![start];
        while let Some(cell) = frontier.pop() {
            if self.is_unclaimed(cell) {
                let index = self.index(cell);
                self.cells[index] = Some(region);
                frontier.extend(STEPS.map(|step| cell + step));
            }
        }
    }

    fn is_unclaimed(&self, cell: IVec2) -> bool {
        self.map.grid.is_walkable(cell) && self.cells[self.index(cell)].is_none()
    }

    fn index(&self, cell: IVec2) -> usize {
        (cell.y * self.map.width() + cell.x) as usize
    }
}
