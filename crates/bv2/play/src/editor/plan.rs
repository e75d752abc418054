//! A map in a form that can be changed, and that always makes a valid [`Map`].

use std::fmt::Write;

use bv2_map::{MAX_AUTHOR_BYTES, MAX_SIDE, MIN_SIDE, Map, Theme, Weather};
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

#[derive(Debug, Clone, PartialEq)]
pub struct Plan {
    pub name: String,
    pub author: Text,
    pub theme: Theme,
    pub weather: Weather,
    pub spawns: Vec<Vec3>,
    /// The blue flag, and then the red one.
    pub flags: [Option<Vec3>; 2],
    bomb_mode: BombMode,
    size: IVec2,
    cells: Vec<Cell>,
}

/// The points of the retired bomb mode, which are kept though no tool edits them.
#[derive(Debug, Clone, Default, PartialEq)]
struct BombMode {
    /// The bomb targets. An unset one is at the origin.
    objectives: [Vec3; 2],
    team_spawns: [Vec<Vec3>; 2],
}

pub fn cell_of(point: Vec3) -> IVec2 {
    point.truncate().floor().as_ivec2()
}

/// Returns the cells from `first` to `last`, both included, row by row.
pub fn cells_between(first: IVec2, last: IVec2) -> impl Iterator<Item = IVec2> + Clone {
    (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| ivec2(x, y)))
}

/// Returns every cell's height, row by row. Only a map's file has those of the open ones.
fn stored_heights(map: &Map) -> impl Iterator<Item = u8> {
    /// The cells come after the version, the author, the theme, the weather and the two sides.
    const GRID_OFFSET: usize = 4 + (MAX_AUTHOR_BYTES + 1) + 4 * 2;
    map.to_bvm().into_iter().skip(GRID_OFFSET).step_by(2).map(|shape| shape & 0x7f)
}

impl Plan {
    /// Makes a bare floor with a wall around it.
    pub fn new(size: IVec2, theme: Theme) -> Self {
        let size = size.clamp(IVec2::splat(MIN_SIDE), IVec2::splat(MAX_SIDE));
        let (name, author, weather, spawns, flags, bomb_mode, cells) = Default::default();
        let mut plan = Self { name, author, theme, weather, spawns, flags, bomb_mode, size, cells };
        let cell = |at| if plan.is_interior(at) { FLOOR } else { BORDER };
        plan.cells = cells_between(IVec2::ZERO, size - 1).map(cell).collect();
        plan
    }

    /// Makes a plan that holds all of the map, so that [`Plan::to_map`] gives it back.
    pub fn of(name: &str, map: &Map) -> Self {
        let size = ivec2(map.width(), map.height());
        let cell = |(IVec2 { x, y }, height)| match map.is_wall(x, y) {
            true => Cell { wall: Some(height), dirt: map.dirt(x, y), ..FLOOR },
            false => Cell { wall: None, floor_height: height, dirt: map.dirt(x, y) },
        };
        Self {
            name: name.to_owned(),
            author: Text::from_bytes(map.author()),
            theme: map.theme(),
            weather: map.weather(),
            spawns: map.spawns().to_vec(),
            flags: map.pods().map(|pod| (pod != Vec3::ZERO).then_some(pod)),
            bomb_mode: BombMode {
                objectives: map.objectives(),
                team_spawns: map.team_spawns().map(<[_]>::to_vec),
            },
            size,
            cells: cells_between(IVec2::ZERO, size - 1)
                .zip(stored_heights(map))
                .map(cell)
                .collect(),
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
        let BombMode { objectives, team_spawns } = &mut self.bomb_mode;
        for spawns in team_spawns.iter_mut().chain([&mut self.spawns]) {
            *spawns = spawns.iter().copied().filter_map(moved).collect();
        }
        for objective in objectives.iter_mut().filter(|at| **at != Vec3::ZERO) {
            *objective = moved(*objective).unwrap_or(Vec3::ZERO);
        }
        self.flags = self.flags.map(|flag| flag.and_then(moved));
        (self.size, self.cells) = (bare.size, cells);
    }

    /// Makes a map by way of the text format, which can hold any map.
    pub fn to_map(&self) -> Map {
        let mut text = String::new();
        self.write(&mut text).expect("a string takes any text");
        Map::from_text(&text).expect("a plan keeps to the limits of a map")
    }

    fn write(&self, text: &mut String) -> std::fmt::Result {
        writeln!(text, "theme: {}\nweather: {}", self.theme.name(), self.weather.name())?;
        let author = self.author.as_bytes().iter().take(MAX_AUTHOR_BYTES);
        writeln!(text, "author: {}", author.map(|it| format!("\\x{it:02x}")).collect::<String>())?;
        let BombMode { objectives, team_spawns: [blue_spawns, red_spawns] } = &self.bomb_mode;
        for (key, points) in [
            ("blue flag", self.flags[0].as_slice()),
            ("red flag", self.flags[1].as_slice()),
            ("spawn", &self.spawns),
            ("objective", objectives),
            ("blue spawn", blue_spawns),
            ("red spawn", red_spawns),
        ] {
            for Vec3 { x, y, z } in points {
                writeln!(text, "{key}: {x:?} {y:?} {z:?}")?;
            }
        }
        self.write_block(text, "grid", |cell| if cell.wall.is_some() { '#' } else { '.' })?;
        self.write_block(text, "heights", |cell| cell.wall.unwrap_or(cell.floor_height))?;
        self.write_block(text, "dirt", |cell| cell.dirt)
    }

    fn write_block<T: std::fmt::Display>(
        &self,
        text: &mut String,
        title: &str,
        entry: impl Fn(&Cell) -> T,
    ) -> std::fmt::Result {
        writeln!(text, "[{title}]")?;
        for row in self.cells.chunks(self.size.x as usize).rev() {
            row.iter().try_for_each(|cell| write!(text, "{} ", entry(cell)))?;
            text.push('\n');
        }
        Ok(())
    }
}
