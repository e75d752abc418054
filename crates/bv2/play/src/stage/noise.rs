//! Repeatable noise, from which all textures are made.

use std::sync::LazyLock;

const SIDE: usize = 256;

/// Returns a repeatable number from 0 to 1.
pub fn hash(x: i32, y: i32) -> f32 {
    let mixed = (x as u32).wrapping_mul(0x9e37_79b9) ^ (y as u32).wrapping_mul(0x85eb_ca6b);
    let mixed = (mixed ^ (mixed >> 15) ^ 0x68e3_1da4).wrapping_mul(0x2c1b_3c6d);
    ((mixed ^ (mixed >> 13)).wrapping_mul(0x297a_2d39) >> 8) as f32 / (1 << 24) as f32
}

/// Returns clouds from about -1 to 1, which repeat at every whole number.
pub fn clouds(u: f32, v: f32) -> f32 {
    static FIELD: LazyLock<Vec<f32>> = LazyLock::new(field);

    let index = |along: f32| (along * SIDE as f32) as i32 as usize % SIDE;
    FIELD[index(v) * SIDE + index(u)]
}

fn field() -> Vec<f32> {
    let mut field = vec![0.0; SIDE * SIDE];
    for (knots, strength) in [(4, 1.0), (8, 0.7), (16, 0.45), (32, 0.25)] {
        let step = SIDE / knots;
        let blend = |at: usize, value: &dyn Fn(usize) -> f32| {
            let (a, b) = (value(at / step), value((at / step + 1) % knots));
            let part = (at % step) as f32 / step as f32;
            a + (b - a) * part * part * (3.0 - 2.0 * part)
        };
        let knot = |x: usize, y: usize| (hash((x + knots) as i32, y as i32) - 0.5) * strength * 1.6;
        let rows: Vec<f32> =
            (0..knots * SIDE).map(|at| blend(at % SIDE, &|x| knot(x, at / SIDE))).collect();
        for (at, level) in field.iter_mut().enumerate() {
            *level += blend(at / SIDE, &|y| rows[y * SIDE + at % SIDE]);
        }
    }
    field
}

/// A place among stones that are scattered over a repeating square.
#[derive(Debug, Clone, Copy)]
pub struct Stone {
    /// The distances to its middle and to the nearest gap, in stones.
    pub middle: f32,
    pub edge: f32,
    /// A random number from 0 to 1 that is the same all over the stone.
    pub lot: f32,
}

pub fn stone(u: f32, v: f32, across: i32) -> Stone {
    let (x, y) = ((u + 1.0) * across as f32, (v + 1.0) * across as f32);
    let (mut nearest, mut second, mut lot) = (9.0, 9.0, 0.0);
    for neighbour in 0..9 {
        let (column, row) = (x as i32 + neighbour % 3 - 1, y as i32 + neighbour / 3 - 1);
        let chance = hash(column % across, row % across);
        let other = chance * 97.0 - (chance * 97.0) as i32 as f32;
        let (dx, dy) = (column as f32 + 0.1 + 0.8 * chance - x, row as f32 + 0.1 + 0.8 * other - y);
        let distance = dx * dx + dy * dy;
        if distance < nearest {
            (nearest, second, lot) = (distance, nearest, other);
        } else if distance < second {
            second = distance;
        }
    }
    Stone { middle: nearest.sqrt(), edge: second.sqrt() - nearest.sqrt(), lot }
}
