//! The view from above. It belongs to the rules, since its height gives a sniper a third ray.

use bv2_game::DT;
use bv2_map::Map;
use bv2_wire::Primary;
use glam::{Vec2, Vec3, vec2};

use super::Babo;

const HEIGHT: f32 = 7.0;
/// Half of the floor in view, per unit of height: 60 degrees from top to bottom, at 4:3.
const HALF_VIEW: Vec2 = vec2(0.770, 0.577);
const CATCH_UP: f32 = 2.5 * DT;

/// The camera, which looks straight down, and trails the own babo and its cursor.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Camera {
    eye: Vec3,
}

impl Camera {
    pub(super) fn above(point: Vec2) -> Self {
        Self { eye: point.extend(HEIGHT) }
    }

    /// Returns the point of the floor in the middle of the screen.
    pub fn centre(&self) -> Vec2 {
        self.eye.truncate()
    }

    /// Returns the height in cells above the floor: about 7, or 5 to 12 with a sniper rifle.
    pub fn height(&self) -> f32 {
        self.eye.z
    }

    /// Returns whether a point of the floor is on the screen. Walls hide nothing.
    pub fn shows(&self, point: Vec2) -> bool {
        (point - self.centre()).abs().cmple(HALF_VIEW * self.eye.z).all()
    }

    /// Returns the nearest point of the floor that the cursor can reach.
    pub fn onto_screen(&self, point: Vec2) -> Vec2 {
        let reach = HALF_VIEW * self.eye.z;
        point.max(self.centre() - reach).min(self.centre() + reach)
    }

    /// Drifts to a place between the babo and the cursor.
    pub(super) fn follow(&mut self, babo: &Babo, map: &Map) {
        let aim = babo.aim.extend(0.0);
        let (height, margin) = match babo.weapons.primary() {
            Primary::Sniper => ((2.0 * aim.distance(babo.position)).clamp(5.0, 12.0), Vec2::NEG_Y),
            _ => (HEIGHT, vec2(5.0, 4.0)),
        };
        let focus = (5.0 * babo.position + 4.0 * aim) / 9.0;
        let size = vec2(map.width() as f32, map.height() as f32);
        // This is not `clamp`, because on a tiny map the margins cross.
        let place = focus.truncate().max(margin).min(size - margin).extend(focus.z + height);
        self.eye = self.eye.lerp(place, CATCH_UP);
    }
}
