//! Writes a map as text: drawn where that loses nothing, and spelled out where it would.

use std::collections::HashMap;
use std::fmt;

use glam::{IVec2, Vec3, ivec2};

use super::header::Key;
use super::{GROUP_SIZE, OPEN_HEIGHT, PLAIN_WALL_HEIGHT, SPAWN_Z, centre, dirt};
use crate::grid::{Cell, cell_of};
use crate::{Map, Weather};

impl Map {
    /// Writes a `.map` file that reads back as an equal map.
    pub fn to_text(&self) -> String {
        Text::of(self).to_string()
    }
}

struct Text<'a> {
    map: &'a Map,
    drawn: HashMap<IVec2, char>,
    listed: Vec<(Key, Vec3)>,
}

impl<'a> Text<'a> {
    fn of(map: &'a Map) -> Self {
        let mut text = Self { map, drawn: HashMap::new(), listed: Vec::new() };

        for (pod, (key, symbol)) in
            map.pods().into_iter().zip([(Key::BlueFlag, 'B'), (Key::RedFlag, 'R')])
        {
            if text.can_draw(pod, key.usual_z()) {
                text.drawn.insert(cell_of(pod), symbol);
            } else if pod != Vec3::ZERO {
                text.list(key, &[pod]);
            }
        }
        if !text.draw_spawns(map.spawns()) {
            text.list(Key::Spawn, map.spawns());
        }
        let [blue, red] = &map.places.team_spawns;
        text.list(Key::BlueSpawn, blue);
        text.list(Key::RedSpawn, red);
        if map.places.objectives != [Vec3::ZERO; 2] {
            text.list(Key::Objective, &map.places.objectives);
        }
        text
    }

    fn list(&mut self, key: Key, points: &[Vec3]) {
        self.listed.extend(points.iter().map(|&point| (key, point)));
    }

    fn can_draw(&self, point: Vec3, z: f32) -> bool {
        let cell = cell_of(point);
        point == centre(cell, z) && !self.map.is_wall_at(point) && !self.drawn.contains_key(&cell)
    }

    /// Draws all the spawn points, as stars or in groups, unless that would change their order.
    fn draw_spawns(&mut self, spawns: &[Vec3]) -> bool {
        let in_reading_order = |run: &[Vec3]| run.is_sorted_by(|a, b| (b.y, a.x) < (a.y, b.x));
        let symbols: Vec<char> = if in_reading_order(spawns) {
            vec!['*'; spawns.len()]
        } else {
            let groups =
                spawns.chunks_exact(GROUP_SIZE).take_while(|group| in_reading_order(group));
            groups.zip('a'..='z').flat_map(|(_, letter)| [letter; GROUP_SIZE]).collect()
        };
        let marks: HashMap<_, _> = spawns.iter().copied().map(cell_of).zip(symbols).collect();
        let is_exact = marks.len() == spawns.len()
            && spawns.iter().all(|&spawn| self.can_draw(spawn, SPAWN_Z));
        if is_exact {
            self.drawn.extend(marks);
        }
        is_exact
    }

    fn write_header(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if !self.map.author.is_empty() {
            writeln!(f, "{}: {}", Key::Author, escaped(&self.map.author))?;
        }
        writeln!(f, "{}: {}", Key::Theme, self.map.theme)?;
        if self.map.weather != Weather::None {
            writeln!(f, "{}: {}", Key::Weather, self.map.weather)?;
        }
        for (key, point) in &self.listed {
            write!(f, "{key}: {:?} {:?}", point.x, point.y)?;
            if point.z != key.usual_z() {
                write!(f, " {:?}", point.z)?;
            }
            writeln!(f)?;
        }
        Ok(())
    }

    fn write_block(
        &self,
        f: &mut fmt::Formatter,
        title: &str,
        show: impl Fn(IVec2, Cell) -> String,
    ) -> fmt::Result {
        writeln!(f, "\n[{title}]")?;
        for y in (0..self.map.height()).rev() {
            let row = (0..self.map.width()).map(|x| ivec2(x, y));
            let cells: Vec<_> =
                row.filter_map(|at| Some(show(at, self.map.grid.get(at)?))).collect();
            writeln!(f, "{}", cells.join(" "))?;
        }
        Ok(())
    }
}

impl fmt::Display for Text<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let grid = &self.map.grid;
        self.write_header(f)?;
        self.write_block(f, "grid", |at, cell| {
            self.drawn.get(&at).copied().unwrap_or(symbol(cell)).into()
        })?;
        let is_drawn_whole =
            |cell: &Cell| if cell.is_wall { cell.height <= 9 } else { cell.height == OPEN_HEIGHT };
        if !grid.cells().all(|cell| is_drawn_whole(&cell)) {
            self.write_block(f, "heights", |_, cell| cell.height.to_string())?;
        }
        if !grid.cells().map(|cell| cell.dirt).eq(dirt::generate(grid)) {
            self.write_block(f, "dirt", |_, cell| format!("{:3}", cell.dirt))?;
        }
        Ok(())
    }
}

fn symbol(cell: Cell) -> char {
    match cell.height {
        _ if !cell.is_wall => '.',
        PLAIN_WALL_HEIGHT | 10.. => '#',
        digit => (b'0' + digit).into(),
    }
}

/// Escapes what is invisible, what the reader would trim, and what could start a comment.
fn escaped(author: &[u8]) -> String {
    let show = |(index, &byte): (usize, &u8)| match byte {
        b'\\' => r"\\".into(),
        b' ' if index > 0 && index + 1 < author.len() => " ".into(),
        b'!'..=b'~' | 0xa1.. if !b"#/".contains(&byte) => char::from(byte).into(),
        _ => format!(r"\x{byte:02x}"),
    };
    author.iter().enumerate().map(show).collect()
}
