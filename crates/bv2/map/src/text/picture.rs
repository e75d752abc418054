//! Reads the `[grid]` block: one symbol for each cell.

use std::collections::BTreeMap;

use glam::{IVec2, Vec3, ivec2};

use super::layout::{Block, Span};
use super::{GROUP_SIZE, OPEN_HEIGHT, PLAIN_WALL_HEIGHT, SPAWN_Z, TextError, TextFault, centre};
use crate::grid::{Cell, Grid};
use crate::map::Places;
use crate::{MAX_SIDE, MAX_SPAWNS, MIN_SIDE, Map, Theme, Weather};

pub(super) struct Picture {
    /// All that the grid says, and no dirt yet.
    pub map: Map,
    /// For each cell, whether it was drawn as a digit.
    pub shows_height: Vec<bool>,
}

pub(super) fn read(block: &Block) -> Result<Picture, TextError> {
    let size = measure(block)?;
    let open = Cell { is_wall: false, height: OPEN_HEIGHT, dirt: 0 };
    let mut cells = vec![open; size.element_product() as usize];
    let mut shows_height = vec![false; cells.len()];
    let mut marks = Marks::default();

    for (row, y) in block.rows.iter().zip((0..size.y).rev()) {
        for ((symbol, span), x) in symbols(*row).zip(0..) {
            let index = (y * size.x + x) as usize;
            let wall = |height| Cell { is_wall: true, height, dirt: 0 };
            match symbol {
                '.' => {}
                '#' => cells[index] = wall(PLAIN_WALL_HEIGHT),
                '0'..='9' => {
                    (cells[index], shows_height[index]) = (wall(symbol as u8 - b'0'), true);
                }
                _ => marks.add(symbol, ivec2(x, y), span)?,
            }
        }
    }

    let map = Map {
        author: Vec::new(),
        theme: Theme::default(),
        weather: Weather::default(),
        grid: Grid::new(size, cells),
        places: marks.into_places()?,
    };
    Ok(Picture { map, shows_height })
}

fn symbols(row: Span<'_>) -> impl Iterator<Item = (char, Span<'_>)> {
    row.chars().filter(|(symbol, _)| !symbol.is_whitespace())
}

/// Checks that the block is a rectangle of known symbols.
fn measure(block: &Block) -> Result<IVec2, TextError> {
    let is_known = |symbol| matches!(symbol, '.' | '#' | '0'..='9' | '*' | 'a'..='z' | 'B' | 'R');
    let mut all_symbols = block.rows.iter().flat_map(|row| symbols(*row));
    if let Some((symbol, span)) = all_symbols.find(|&(symbol, _)| !is_known(symbol)) {
        return Err(span.error(TextFault::Symbol(symbol)));
    }

    // Going by the middle length blames the odd row, even when that is the first.
    let mut lengths: Vec<usize> = block.rows.iter().map(|row| symbols(*row).count()).collect();
    lengths.sort_unstable();
    let (width, height) = (lengths.get(lengths.len() / 2).copied().unwrap_or(0), lengths.len());
    for row in &block.rows {
        let found = symbols(*row).count();
        if found != width {
            return Err(row.error(TextFault::RowLength { found, width }));
        }
    }

    let sides = MIN_SIDE as usize..=MAX_SIDE as usize;
    if !sides.contains(&width) || !sides.contains(&height) {
        return Err(block.title.error(TextFault::Size { width, height }));
    }
    Ok(ivec2(width as i32, height as i32))
}

/// The flags and spawn points met so far, in reading order.
#[derive(Default)]
struct Marks<'a> {
    pods: [Vec3; 2],
    groups: BTreeMap<char, (Span<'a>, Vec<Vec3>)>,
    plain_spawns: Vec<Vec3>,
    spawn_count: usize,
}

impl<'a> Marks<'a> {
    fn add(&mut self, symbol: char, cell: IVec2, span: Span<'a>) -> Result<(), TextError> {
        let list = match symbol {
            'B' => return place_pod(&mut self.pods[0], centre(cell, 0.0), "blue flag", span),
            'R' => return place_pod(&mut self.pods[1], centre(cell, 0.0), "red flag", span),
            '*' => &mut self.plain_spawns,
            letter => &mut self.groups.entry(letter).or_insert((span, Vec::new())).1,
        };
        list.push(centre(cell, SPAWN_Z));
        self.spawn_count += 1;
        if self.spawn_count > MAX_SPAWNS {
            return Err(span.error(TextFault::TooManySpawns));
        }
        Ok(())
    }

    fn into_places(self) -> Result<Places, TextError> {
        let mut spawns = Vec::new();
        for (letter, (first, group)) in self.groups {
            if group.len() != GROUP_SIZE {
                return Err(first.error(TextFault::Group { letter, found: group.len() }));
            }
            spawns.extend(group);
        }
        spawns.extend(self.plain_spawns);
        Ok(Places { spawns, pods: self.pods, ..Places::default() })
    }
}

pub(super) fn place_pod(
    pod: &mut Vec3,
    point: Vec3,
    name: &'static str,
    span: Span,
) -> Result<(), TextError> {
    if *pod != Vec3::ZERO {
        return Err(span.error(TextFault::Repeated(name)));
    }
    *pod = point;
    Ok(())
}
