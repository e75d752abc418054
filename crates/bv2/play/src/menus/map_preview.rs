//! A map from above, small.

use bv2_map::{Map, Theme};
use glam::{Vec2, Vec3, vec2};

use crate::ui::palette::*;
use crate::ui::{Rect, Ui};

pub(super) fn draw(ui: &mut Ui, area: Rect, map: &Map, with_flags: bool) {
    ui.round(area, 7.0, WELL);
    let (room, cells) = (area.inset(10.0, 10.0), vec2(map.width() as f32, map.height() as f32));
    let side = ((room.max() - room.min()) / cells).min_element();
    let place = |at: Vec2| room.centre() + (at - cells / 2.0) * vec2(side, -side);
    let floor = floor_colour(map.theme());
    ui.fill(Rect::around(room.centre(), cells.x * side, cells.y * side), floor);

    // Rows are drawn from the north, so that each row of walls covers the shadow of the one before.
    for y in (0..map.height()).rev() {
        let row: Vec<bool> = (0..map.width()).map(|x| map.is_wall(x, y)).collect();
        let mut x = 0.0;
        for run in row.chunk_by(PartialEq::eq) {
            let (start, y) = (x, y as f32);
            x += run.len() as f32;
            if run[0] {
                let wall = Rect::between(place(vec2(start, y + 1.0)), place(vec2(x, y)));
                ui.fill(wall.moved(Vec2::splat(side * 0.3)), faded(SHADOW, 0.5));
                ui.fill(wall, mix(floor, TEXT, 0.65));
            }
        }
    }
    let mut mark = |at: Vec3, radius: f32, colour: Colour| {
        let centre = place(at.truncate());
        if room.contains(centre) {
            ui.disc(centre, radius + 1.0, INK);
            ui.disc(centre, radius, colour);
        }
    };
    map.spawns().iter().for_each(|&spawn| mark(spawn, 1.8, ACCENT));
    if with_flags {
        map.pods().into_iter().zip([BLUE, RED]).for_each(|(pod, colour)| mark(pod, 5.0, colour));
    }
}

fn floor_colour(theme: Theme) -> Colour {
    use Theme::*;
    match theme {
        Grass | Animal | Rainy | Real | Tropical => [52, 96, 54, 255],
        Snow | Frozen | Winter => [78, 112, 146, 255],
        Sand | Grain | Savanna | Orange | Wooden => [140, 108, 62, 255],
        Lava | Core => [104, 48, 40, 255],
        City | Modern | Medieval | Metal | Road | Rock | Soft | Street => [68, 74, 88, 255],
    }
}
