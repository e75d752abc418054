//! A hand on the mouse: it takes time to turn, never holds still, and cannot leave the screen.

use bv2_game::Dice;
use bv2_wire::Primary;
use glam::Vec2;

use super::senses::{Senses, Sighting};
use super::talent::Talent;

/// The cursor rests this far along the way, which pulls the camera ahead.
const SCOUTING_DISTANCE: f32 = 3.0;
/// This is far enough to raise a sniper's camera all the way.
const SCOPING_DISTANCE: f32 = 6.0;
/// A rocket's average speed over the distances that it is fired at.
const ROCKET_SPEED: f32 = 7.5;
/// How far from where it means to point the hand may be, and still pull the trigger.
const STEADY_DEGREES: f32 = 4.0;
const WOBBLE_TICKS: usize = 12;

#[derive(Debug, Default)]
pub(super) struct Hand {
    /// The direction from the babo to the cursor, which is zero at first.
    direction: Vec2,
    /// The present error of the aim, in radians, and the one that it drifts towards.
    error: f32,
    drift: f32,
    /// Whether the bot believes that it is on target. It does not know its own error.
    pub is_on_target: bool,
}

impl Hand {
    /// Moves the cursor for one tick, and returns the point of the floor under it.
    pub fn point(
        &mut self,
        senses: &Senses,
        target: Option<Sighting>,
        heading: Vec2,
        talent: &Talent,
        dice: &mut Dice,
    ) -> Vec2 {
        if dice.below(WOBBLE_TICKS) == 0 {
            self.drift = dice.between(-talent.error_degrees, talent.error_degrees).to_radians();
        }
        self.error += (self.drift - self.error) / 4.0;

        let primary = senses.babo.weapons.primary();
        let current = self.direction.normalize_or(senses.babo.facing);
        let wish = match target {
            Some(Sighting { position, velocity, .. }) => {
                let flight = match primary {
                    Primary::Bazooka => senses.distance_to(position) / ROCKET_SPEED,
                    _ => 0.0,
                };
                // Strafing enemies turn back, so half the lead hits more of them.
                position + velocity * (talent.lead_seconds + flight / 2.0) - senses.position
            }
            None if primary == Primary::Sniper => SCOPING_DISTANCE * heading.normalize_or(current),
            None => SCOUTING_DISTANCE * heading.normalize_or(current),
        };
        let angle = current.angle_to(wish.normalize_or(current)) + self.error;
        let most = talent.turn_degrees_per_tick.to_radians();
        self.direction = Vec2::from_angle(angle.clamp(-most, most)).rotate(current);
        // A shot leaves along the facing of the tick before, so this goes by where the hand was.
        self.is_on_target =
            target.is_some() && angle.abs() < STEADY_DEGREES.to_radians() + most / 4.0;
        senses.camera.onto_screen(senses.position + self.direction * wish.length().max(0.5))
    }
}
