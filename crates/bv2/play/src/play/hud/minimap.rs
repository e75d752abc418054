//! The map in the corner. It shows only what the original's does.

use bv2_map::Map;
use bv2_player::Player;
use bv2_wire::{Flag, FlagState, GameType};
use glam::{Vec2, Vec3, vec2};

use super::{Hud, MARGIN, RADIUS, flag_icon};
use crate::play::names;
use crate::ui::palette::*;
use crate::ui::{Rect, SCREEN, Ui};

const LARGEST: Vec2 = vec2(160.0, 124.0);
const PADDING: f32 = 7.0;
/// A larger map is drawn more coarsely, which bounds the number of rectangles.
const MOST_CELLS: u32 = 64;

/// A map's walls as few rectangles, in cells from the north-west corner.
#[derive(Debug, Default)]
pub struct Plan {
    size: Vec2,
    walls: Vec<Rect>,
}

impl Plan {
    pub fn of(map: &Map) -> Self {
        let (width, height) = (map.width(), map.height());
        let step = width.max(height).unsigned_abs().div_ceil(MOST_CELLS).max(1) as i32;
        let mut walls: Vec<Rect> = Vec::new();
        for top in (0..height).step_by(step as usize) {
            let is_wall = |&x: &i32| map.is_wall(x, height - 1 - top);
            let row: Vec<i32> = (0..width).step_by(step as usize).filter(is_wall).collect();
            for run in row.chunk_by(|one, next| one + step == *next) {
                let (x, y) = (run[0] as f32, top as f32);
                let across = (run.len() as i32 * step).min(width - run[0]) as f32;
                let down = step.min(height - top) as f32;
                match walls.iter_mut().rfind(|it| (it.x, it.width, it.max().y) == (x, across, y)) {
                    Some(above) => above.height += down,
                    None => walls.push(Rect::new(x, y, across, down)),
                }
            }
        }
        Self { size: vec2(width as f32, height as f32), walls }
    }
}

impl Hud<'_> {
    pub(super) fn draw_minimap(&self, ui: &mut Ui) {
        let Plan { size, walls } = &self.instruments.plan;
        let largest = LARGEST * ui.screen.height / SCREEN.height;
        let scale = (largest / size.max(Vec2::ONE)).min_element();
        let corner = Vec2::splat(MARGIN + PADDING);
        let area = Rect::between(corner, corner + size * scale);
        ui.round(area.inset(-PADDING, -PADDING), RADIUS, faded(PANEL, 0.9));
        for wall in walls {
            let wall = Rect::between(corner + wall.min() * scale, corner + wall.max() * scale);
            ui.fill(wall, [214, 224, 240, 105]);
        }
        let place = |point: Vec3| {
            (corner + vec2(point.x, size.y - point.y) * scale).max(area.min()).min(area.max())
        };

        for player in self.world.players() {
            if let Some((pose, colour)) = player.pose.zip(self.blip(player)) {
                ui.disc(place(pose.position), 2.8, colour);
            }
        }
        for (flag, position) in self.known_flags() {
            flag_icon(ui, place(position) + vec2(3.0, -4.0), 11.0, names::team_colour(flag.team()));
        }
        if let Some(babo) = self.client.babo() {
            let at = place(babo.position);
            ui.line(at, at + vec2(babo.facing.x, -babo.facing.y) * 8.0, 1.5, ACCENT);
            ui.disc(at, 4.2, SHADOW);
            ui.disc(at, 3.2, ACCENT);
        } else if !self.me.team.plays() {
            ui.ring(place(self.view.centre.extend(0.0)), 6.0, 1.5, ACCENT);
        }
    }

    fn blip(&self, player: &Player) -> Option<Colour> {
        let is_shown = !self.me.team.plays()
            || self.world.are_teammates(self.me.slot, player.slot)
            || player.is_given_away();
        let colour =
            if self.world.game_type.has_teams() { names::team_colour(player.team) } else { BAD };
        (is_shown && !self.is_me(player)).then_some(colour)
    }

    /// Returns the flags that the player may see: the enemy's always, and their own unless it is
    /// being carried.
    pub(super) fn known_flags(&self) -> impl Iterator<Item = (Flag, Vec3)> {
        Flag::ALL.into_iter().filter_map(|flag| {
            let is_carried = matches!(self.world.flags[flag.index()].state, FlagState::Carried(_));
            let is_known = self.world.game_type == GameType::CaptureTheFlag
                && !(is_carried && self.me.team == flag.team());
            let position = self.world.flag_position(flag, self.client.map()?)?;
            (is_known && position.is_finite()).then_some((flag, position))
        })
    }
}

#[cfg(test)]
mod tests {
    use bv2_map::MapLibrary;

    use super::*;

    #[test]
    fn a_plan_covers_each_wall_once_and_nothing_else() {
        let maps = MapLibrary::built_in();
        let small = maps.iter().filter(|it| it.map().width().max(it.map().height()) <= 64);
        for map in small.map(|file| file.map()) {
            let plan = Plan::of(map);
            for (x, y) in (0..map.width()).flat_map(|x| (0..map.height()).map(move |y| (x, y))) {
                let middle = vec2(x as f32, (map.height() - 1 - y) as f32) + 0.5;
                let layers = plan.walls.iter().filter(|wall| wall.contains(middle)).count();
                assert_eq!(layers, usize::from(map.is_wall(x, y)), "at {x}, {y}");
            }
        }
    }
}
