//! Dirt for maps that bring none: soft patches, and more of it along the walls.
//!
//! It is all integer arithmetic, so every platform makes the same `.bvm`.

use glam::{IVec2, ivec2};

use crate::grid::{Grid, cells_between};

/// The distance between the centres of patches, in cells.
const PATCH: i32 = 4;
/// Noise below this leaves the floor clean.
const CLEAN_BELOW: i32 = 110;
const PER_WALL: i32 = 28;

/// Returns one value for each cell, in the grid's order.
pub(super) fn generate(grid: &Grid) -> Vec<u8> {
    let dirt = |cell: IVec2| {
        // A cell's dirt lies at its bottom left corner, which these four cells share.
        let around = cells_between(cell - 1, cell);
        let walls = around.filter(|&cell| !grid.is_walkable(cell)).count() as i32;
        // Mirrored patches give both teams the same kind of ground, and on snow dirt can be ice.
        let patches = (noise(cell.min(grid.size - cell), grid.size) - CLEAN_BELOW).max(0);
        (patches * 3 / 2 + walls * PER_WALL).min(255) as u8
    };
    cells_between(IVec2::ZERO, grid.size - 1).map(dirt).collect()
}

/// Returns value noise from 0 to 255.
fn noise(at: IVec2, seed: IVec2) -> i32 {
    let (patch, within) = (at / PATCH + seed, at % PATCH);
    let blend = |a: i32, b: i32, part: i32| (a * (PATCH - part) + b * part) / PATCH;
    let row = |y| blend(hash(patch + ivec2(0, y)), hash(patch + ivec2(1, y)), within.x);
    blend(row(0), row(1), within.y)
}

fn hash(at: IVec2) -> i32 {
    const GOLDEN_RATIO: u32 = 0x9e37_79b9;
    let mixed = ((at.x << 16 | at.y) as u32).wrapping_mul(GOLDEN_RATIO);
    ((mixed ^ (mixed >> 15)).wrapping_mul(GOLDEN_RATIO) >> 24) as i32
}
