//! The `.map` format: a header of `key: value` lines, then blocks that picture the grid.
//!
//! `docs/maps.md` is its manual. Blocks show the map as players see it, so their first row is the
//! one with the highest y.

mod dirt;
mod error;
mod header;
mod layout;
mod picture;
mod write;

use glam::{IVec2, Vec3};

pub use error::{TextError, TextFault};
use layout::{Block, Layout};

use crate::grid::{Cell, Grid};
use crate::{GROUP_SIZE, MAX_FILE_BYTES, MAX_WALL_HEIGHT, Map};

/// The height of a `#`.
const PLAIN_WALL_HEIGHT: u8 = 3;
/// The height stored in open cells, as in most cells of the original maps.
const OPEN_HEIGHT: u8 = 1;
/// A babo's centre is this far above the floor.
const SPAWN_Z: f32 = 0.25;

impl Map {
    /// Reads the text of a `.map` file.
    pub fn from_text(text: &str) -> Result<Self, TextError> {
        if text.len() > MAX_FILE_BYTES {
            return Err(TextError { line: 1, column: 1, fault: TextFault::TooLarge });
        }
        let layout = Layout::of(text)?;
        let picture = picture::read(&layout.grid)?;
        let mut map = picture.map;
        header::apply(&layout.header, &mut map)?;

        let mut cells: Vec<_> = map.grid.cells().collect();
        if let Some(block) = &layout.heights {
            let heights = numbers(block, map.grid.size, MAX_WALL_HEIGHT)?;
            for (index, cell) in cells.iter_mut().enumerate() {
                if !picture.shows_height[index] {
                    cell.height = heights[index];
                }
            }
        }
        let dirt = match &layout.dirt {
            Some(block) => numbers(block, map.grid.size, u8::MAX)?,
            None => dirt::generate(&Grid::new(map.grid.size, cells.iter().copied())),
        };
        let cells = cells.into_iter().zip(dirt).map(|(cell, dirt)| Cell { dirt, ..cell });
        map.grid = Grid::new(map.grid.size, cells);
        Ok(map)
    }
}

/// Reads a block with one number for each cell, into the order of the grid's cells.
fn numbers(block: &Block, size: IVec2, max: u8) -> Result<Vec<u8>, TextError> {
    let (width, height) = (size.x as usize, size.y as usize);
    if block.rows.len() != height {
        return Err(block.title.error(TextFault::RowCount { found: block.rows.len(), height }));
    }
    let mut rows = Vec::new();
    for row in &block.rows {
        let numbers = row.words().map(|word| {
            let number = word.text.parse().ok().filter(|&number| number <= max);
            number.ok_or_else(|| word.error(TextFault::CellNumber { found: word.quote(), max }))
        });
        let numbers = numbers.collect::<Result<Vec<u8>, _>>()?;
        if numbers.len() != width {
            return Err(row.error(TextFault::RowLength { found: numbers.len(), width }));
        }
        rows.push(numbers);
    }
    Ok(rows.into_iter().rev().flatten().collect())
}

/// Returns the point that a symbol in a cell stands for.
fn centre(cell: IVec2, z: f32) -> Vec3 {
    (cell.as_vec2() + 0.5).extend(z)
}
