//! A map seen from above, lit from the north-west.
//!
//! The picture is described once, as layers of flat colour in the game's own coordinates. `svg` and
//! `png` only translate those.

mod outline;
mod palette;
#[cfg(feature = "png")]
mod png;
mod svg;

use std::collections::BTreeSet;

use glam::{IVec2, Vec2, Vec3, vec2};

use crate::Map;
use crate::grid::cells_between;
use outline::{Corner, Outline};
use palette::{Colour, Palette};

/// Taller walls look like this one, the tallest in the original maps.
const TALLEST_SHADE: u8 = 5;
/// Each of these that a cell's dirt reaches adds a coat.
const DIRT_LEVELS: [u8; 3] = [64, 128, 192];
/// Where a shadow falls, for each cell of a wall's height.
const SHADOW: Vec2 = vec2(0.11, -0.14);
const GRID_LINE: f32 = 0.04;
/// A pole and its pennant, around the middle of a pod.
const PENNANT: [Vec2; 5] =
    [vec2(-0.2, -0.32), vec2(-0.2, 0.34), vec2(0.33, 0.13), vec2(-0.11, -0.06), vec2(-0.11, -0.32)];

/// Shapes of one colour. A polygon that runs clockwise is a hole.
struct Layer {
    shapes: Vec<Shape>,
    colour: Colour,
    opacity: f32,
    /// The standard deviation of a Gaussian blur, in cells.
    blur: f32,
}

enum Shape {
    Polygon(Vec<Vec2>),
    Disc { centre: Vec2, radius: f32 },
}

impl Layer {
    fn solid(colour: Colour, shapes: impl IntoIterator<Item = Shape>) -> Self {
        Self { shapes: shapes.into_iter().collect(), colour, opacity: 1.0, blur: 0.0 }
    }

    fn faded(self, opacity: f32) -> Self {
        Self { opacity, ..self }
    }

    fn blurred(self, blur: f32) -> Self {
        Self { blur, ..self }
    }
}

impl Shape {
    fn rectangle(low: Vec2, high: Vec2) -> Self {
        Self::Polygon(vec![low, vec2(high.x, low.y), high, vec2(low.x, high.y)])
    }
}

/// Returns the whole picture, from the floor up.
fn layers(map: &Map) -> Vec<Layer> {
    let palette = Palette::of(map.theme());
    let mut layers = floor(map, &palette);
    layers.extend(walls(map, &palette));
    layers.extend(spawns(map));
    layers.extend(pods(map));
    layers.retain(|layer| !layer.shapes.is_empty());
    layers
}

fn floor(map: &Map, palette: &Palette) -> Vec<Layer> {
    let size = map.grid.size;
    let ground = Shape::rectangle(Vec2::ZERO, size.as_vec2());
    let dirt = DIRT_LEVELS.map(|level| {
        let patches = Outline::around(size, |cell| map.dirt(cell.x, cell.y) >= level);
        // A cell's dirt lies at its bottom left corner.
        Layer::solid(palette.dirt, patches.shapes(|corner| corner.at - 0.5)).faded(0.3).blurred(0.5)
    });
    let line =
        |from: Vec2, to: Vec2| Shape::rectangle(from - GRID_LINE / 2.0, to + GRID_LINE / 2.0);
    let columns = (1..size.x).map(|x| line(vec2(x as f32, 0.0), size.with_x(x).as_vec2()));
    let rows = (1..size.y).map(|y| line(vec2(0.0, y as f32), size.with_y(y).as_vec2()));

    let mut layers = vec![Layer::solid(palette.floor, [ground])];
    layers.extend(dirt);
    layers.push(Layer::solid(Colour::INK, columns.chain(rows)).faded(0.07));
    layers
}

/// Returns the walls' layers. Walls are stacked like contours, so that tall ones cast their shadows
/// on low ones.
fn walls(map: &Map, palette: &Palette) -> Vec<Layer> {
    let size = map.grid.size;
    let height_of = |cell: IVec2| {
        map.is_wall(cell.x, cell.y).then(|| map.wall_height(cell.x, cell.y).min(TALLEST_SHADE))
    };
    let heights: BTreeSet<_> = cells_between(IVec2::ZERO, size - 1).filter_map(height_of).collect();

    let mut layers = Vec::new();
    let mut below = 0;
    for height in heights {
        let outline = Outline::around(size, |cell| height_of(cell) >= Some(height));
        if height > below {
            let shadow = outline.shapes(|corner| corner.at + SHADOW * f32::from(height));
            let darkness = (0.12 + 0.11 * f32::from(height - below)).min(0.45);
            layers.push(Layer::solid(Colour::INK, shadow).faded(darkness).blurred(0.14));
        }
        let top = palette.wall(f32::from(height) / f32::from(TALLEST_SHADE));
        layers.push(Layer::solid(top.mix(Colour::INK, 0.45), outline.shapes(|corner| corner.at)));
        layers.push(Layer::solid(top, outline.shapes(bevel)));
        below = height;
    }
    layers
}

/// Moves a corner in to the wall's top, leaving more of the sides that face away from the light.
fn bevel(Corner { at, inward }: Corner) -> Vec2 {
    let x = if inward.x < 0.0 { 0.08 } else { 0.04 };
    let y = if inward.y > 0.0 { 0.14 } else { 0.04 };
    at + inward * vec2(x, y)
}

fn spawns(map: &Map) -> [Layer; 2] {
    let discs = |radius| {
        map.spawns().iter().map(move |spawn| Shape::Disc { centre: spawn.truncate(), radius })
    };
    [Layer::solid(Colour::INK, discs(0.25)).faded(0.5), Layer::solid(Colour::WHITE, discs(0.17))]
}

fn pods(map: &Map) -> impl Iterator<Item = Layer> {
    let pods = map.pods().into_iter().zip([Colour::BLUE, Colour::RED]);
    pods.filter(|&(pod, _)| pod != Vec3::ZERO).flat_map(|(pod, colour)| {
        let centre = pod.truncate();
        let disc = |radius| [Shape::Disc { centre, radius }];
        [
            Layer::solid(colour, disc(0.9)).faded(0.3),
            Layer::solid(Colour::WHITE, disc(0.62)),
            Layer::solid(colour, disc(0.54)),
            Layer::solid(Colour::WHITE, [Shape::Polygon(PENNANT.map(|at| centre + at).into())]),
        ]
    })
}
