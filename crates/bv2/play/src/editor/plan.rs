//! A map in a form that can be changed, and that always makes a valid [`Map`].

use bv2_map::{MAX_SIDE, MIN_SIDE, Map, Places, Theme, Weather, cell_of, cells_between};
use bv2_wire::Text;
use glam::{IVec2, Vec3, ivec2};

const FLOOR: Cell = Cell { wall: None, floor_height: 1, dirt: 0 };
const BORDER: Cell = Cell { wall: Some(3), ..FLOOR };

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Cell {
    /// The wall's height, if the cell has a wall.
    pub wall: Option<u8>,
    /// A file stores a height for an open cell too.
    floor_height: u8,
    /// The dirt at its bottom left corner.
    pub dirt: u8,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Plan {
    pub name: String,
    pub author: Text,
    pub theme: Theme,
    pub weather: Weather,
    /// The points of the retired bomb mode are kept, though no tool edits them.
    pub places: Places,
    size: IVec2,
    cells: Vec<Cell>,
}

impl Plan {
    /// Makes a bare floor with a wall around it.
    pub fn new(size: IVec2, theme: Theme) -> Self {
        let size = size.clamp(IVec2::splat(MIN_SIDE), IVec2::splat(MAX_SIDE));
        let mut plan = Self { theme, size, ..Self::default() };
        let cell = |at| if plan.is_interior(at) { FLOOR } else { BORDER };
        plan.cells = cells_between(IVec2::ZERO, size - 1).map(cell).collect();
        plan
    }

    /// Makes a plan that holds all of the map, so that [`Plan::to_map`] gives it back.
    pub fn of(name: &str, map: &Map) -> Self {
        let cell = |bv2_map::Cell { is_wall, height, dirt }| match is_wall {
            true => Cell { wall: Some(height), dirt, ..FLOOR },
            false => Cell { wall: None, floor_height: height, dirt },
        };
        Self {
            name: name.to_owned(),
            author: Text::from_bytes(map.author()),
            theme: map.theme(),
            weather: map.weather(),
            places: map.places().clone(),
            size: ivec2(map.width(), map.height()),
            cells: map.cells().map(cell).collect(),
        }
    }

    pub fn size(&self) -> IVec2 {
        self.size
    }

    pub fn is_interior(&self, at: IVec2) -> bool {
        at.min_element() >= 1 && at.cmplt(self.size - 1).all()
    }

    pub fn cell(&self, at: IVec2) -> Option<Cell> {
        self.index(at).map(|index| self.cells[index])
    }

    pub fn cell_mut(&mut self, at: IVec2) -> Option<&mut Cell> {
        self.index(at).map(|index| &mut self.cells[index])
    }

    fn index(&self, at: IVec2) -> Option<usize> {
        let is_inside = at.min_element() >= 0 && at.cmplt(self.size).all();
        is_inside.then(|| (at.y * self.size.x + at.x) as usize)
    }

    /// Grows or shrinks on all sides, and moves the border. What no longer fits is dropped.
    pub fn resize(&mut self, size: IVec2) {
        let bare = Self::new(size, self.theme);
        if bare.size == self.size {
            return;
        }
        let (shift, mut cells) = (bare.size / 2 - self.size / 2, bare.cells.clone());
        for (at, cell) in cells_between(IVec2::ZERO, bare.size - 1).zip(&mut cells) {
            if bare.is_interior(at) && self.is_interior(at - shift) {
                *cell = self.cell(at - shift).unwrap_or(FLOOR);
            }
        }
        let moved = |point: Vec3| {
            Some(point + shift.as_vec2().extend(0.0)).filter(|&to| bare.is_interior(cell_of(to)))
        };
        let Places { spawns, team_spawns, pods, objectives } = &mut self.places;
        for spawns in team_spawns.iter_mut().chain([spawns]) {
            *spawns = spawns.iter().copied().filter_map(moved).collect();
        }
        for point in pods.iter_mut().chain(objectives).filter(|at| **at != Vec3::ZERO) {
            *point = moved(*point).unwrap_or(Vec3::ZERO);
        }
        (self.size, self.cells) = (bare.size, cells);
    }

    pub fn to_map(&self) -> Map {
        let cells = self.cells.iter().map(|&Cell { wall, floor_height, dirt }| bv2_map::Cell {
            is_wall: wall.is_some(),
            height: wall.unwrap_or(floor_height),
            dirt,
        });
        let (author, places) = (self.author.as_bytes(), self.places.clone());
        Map::new(author, self.theme, self.weather, self.size, cells, places)
            .expect("a plan keeps to the limits of a map")
    }
}
