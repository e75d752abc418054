//! Babos and weapons up close, for menus.

use bv2_game::BABO_RADIUS;
use bv2_wire::{Look, Primary, Secondary};
use glam::{Mat4, Quat, Vec2, Vec3};
use port_gl1::Gl;

use super::cast::Stance;
use super::props::PROPS;
use super::view::Lens;
use super::{Stage, scene};

/// What [`Stage::draw_portrait`] shows.
#[derive(Debug, Clone, Copy)]
pub enum Portrait {
    Babo(Look, Primary),
    Primary(Primary),
    Secondary(Secondary),
}

impl Stage {
    /// Draws a babo or its weapons up close, in a viewport, over what is there. `turn` is in
    /// radians, and at 0 a gun points to the right.
    pub fn draw_portrait(&mut self, gl: &mut Gl, viewport: [i32; 4], subject: Portrait, turn: f32) {
        let [x, y, width, height] = viewport;
        if width <= 0 || height <= 0 {
            return;
        }
        let lens = self.pose(subject, turn, scene::aspect(viewport));
        scene::borrowing(gl, |gl| {
            gl.viewport(x, y, width, height);
            scene::clear_depth(gl, viewport);
            self.scene.draw(gl, &lens, None, 0.0);
        });
    }

    fn pose(&mut self, subject: Portrait, turn: f32, aspect: f32) -> Lens {
        let stance = Stance {
            position: Vec3::Z * BABO_RADIUS,
            facing: Vec2::from_angle(turn),
            roll: Quat::from_rotation_z(turn) * Quat::from_rotation_y(0.5),
        };
        let model = match subject {
            Portrait::Babo(look, primary) => {
                let lens = Lens::close_up(stance.position, 0.56, aspect);
                self.scene.figures(&lens, 0.0, 0.0).babo(look, primary, stance, 1.0, 0.0);
                return lens;
            }
            Portrait::Primary(primary) => &PROPS.guns[primary as usize],
            Portrait::Secondary(Secondary::Knives) => &PROPS.knives,
            Portrait::Secondary(Secondary::Shield) => &PROPS.shield,
            Portrait::Secondary(Secondary::Nuke) => &PROPS.nuke,
            Portrait::Secondary(Secondary::Minibot) => &PROPS.minibot,
        };
        let (centre, radius) = model.bounds();
        // A gun is long and low, so it can fill more of a wide viewport.
        let zoom = if let Portrait::Primary(_) = subject { aspect.clamp(1.0, 1.45) } else { 1.0 };
        let lens = Lens::close_up(stance.position, 1.05 * radius / zoom, aspect);
        let place = stance.frame() * Mat4::from_translation(-centre);
        self.scene.figures(&lens, 0.0, 0.0).prop(model, place);
        lens
    }
}
