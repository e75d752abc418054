//! What a map holds.

use glam::{IVec2, Vec3, ivec2};

use crate::grid::{Cell, Grid, cell_of, cells_between};
use crate::{BvmError, MAX_AUTHOR_BYTES, MAX_WALL_HEIGHT, Theme, Weather};

/// A validated map: its sides are within the limits and all its points lie on the grid.
///
/// It may still be unplayable. Some original maps have no spawn points, or one inside a wall.
#[derive(Clone, Debug, PartialEq)]
pub struct Map {
    pub(crate) author: Vec<u8>,
    pub(crate) theme: Theme,
    pub(crate) weather: Weather,
    pub(crate) grid: Grid,
    pub(crate) places: Places,
}

/// The marked points of a map. Pairs are blue, then red; an unset point is the origin.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Places {
    /// The spawn points of every game type.
    pub spawns: Vec<Vec3>,
    /// The spawn points of the retired bomb mode.
    pub team_spawns: [Vec<Vec3>; 2],
    /// Where the flags stand.
    pub pods: [Vec3; 2],
    /// The targets of the retired bomb mode.
    pub objectives: [Vec3; 2],
}

impl Map {
    /// Makes a map of `cells`, row by row from y = 0, and validates it as its `.bvm` file would be.
    pub fn new(
        author: &[u8],
        theme: Theme,
        weather: Weather,
        size: IVec2,
        cells: impl IntoIterator<Item = Cell>,
        places: Places,
    ) -> Result<Self, BvmError> {
        let author = author.iter().copied().take(MAX_AUTHOR_BYTES).collect();
        let draft = Self { author, theme, weather, grid: Grid::new(size, cells), places };
        Self::from_bvm(&draft.to_bvm())
    }

    /// Returns every cell, row by row from y = 0.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.grid.cells()
    }

    /// Returns the author in game text: Windows-1252, where the bytes 1 to 9 choose a colour.
    pub fn author(&self) -> &[u8] {
        &self.author
    }

    /// Returns the theme, which is grass for the two `.bvm` versions that store none.
    pub fn theme(&self) -> Theme {
        self.theme
    }

    /// Returns the weather. There is none if the file stores none, or one that is not known.
    pub fn weather(&self) -> Weather {
        self.weather
    }

    /// Returns the number of cells along x, the border included: 3 to 255.
    pub fn width(&self) -> i32 {
        self.grid.size.x
    }

    /// Returns the number of cells along y, the border included: 3 to 255.
    pub fn height(&self) -> i32 {
        self.grid.size.y
    }

    /// Returns whether a cell blocks babos. Everything outside the grid does.
    pub fn is_wall(&self, x: i32, y: i32) -> bool {
        self.grid.get(ivec2(x, y)).is_none_or(|cell| cell.is_wall)
    }

    /// Returns whether the cell under a point is a wall, whatever the point's height.
    pub fn is_wall_at(&self, point: Vec3) -> bool {
        let cell = cell_of(point);
        point.truncate().is_nan() || self.is_wall(cell.x, cell.y)
    }

    /// Returns a wall's height in cells: 0 for an open cell, and [`MAX_WALL_HEIGHT`] outside the
    /// grid.
    pub fn wall_height(&self, x: i32, y: i32) -> u8 {
        match self.grid.get(ivec2(x, y)) {
            Some(cell) if cell.is_wall => cell.height,
            Some(_) => 0,
            None => MAX_WALL_HEIGHT,
        }
    }

    /// Returns how much of the theme's second floor texture shows at a cell; 0 outside the grid.
    pub fn dirt(&self, x: i32, y: i32) -> u8 {
        self.grid.get(ivec2(x, y)).map_or(0, |cell| cell.dirt)
    }

    /// Returns the number of open cells within the outer ring, by which rotation fits maps to
    /// players.
    pub fn area(&self) -> u32 {
        let cells = cells_between(IVec2::ZERO, self.grid.size - 1);
        cells.filter(|&cell| self.grid.is_walkable(cell)).count() as u32
    }

    /// Returns the spawn points of every game type. Champion gives each player five in a row.
    pub fn spawns(&self) -> &[Vec3] {
        &self.places.spawns
    }

    /// Returns the blue and the red flag pod. An unset one is at the origin.
    pub fn pods(&self) -> [Vec3; 2] {
        self.places.pods
    }

    /// Returns whether both flag pods are set, as capture the flag needs.
    pub fn has_pods(&self) -> bool {
        !self.places.pods.contains(&Vec3::ZERO)
    }

    /// Returns all of the marked points.
    pub fn places(&self) -> &Places {
        &self.places
    }
}
