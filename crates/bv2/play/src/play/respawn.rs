//! Asking to spawn. The client wants a press once the wait is over; this remembers an earlier one.

use bv2_game::TICKS_PER_SECOND;
use bv2_player::{Client, Controls};

/// Presses this soon after a death were meant as shots.
const REFLEX_TICKS: u32 = TICKS_PER_SECOND / 2;

#[derive(Debug, Default)]
pub struct Respawn {
    pub is_wanted: bool,
    /// The ticks of all lives in this visit.
    pub ticks_lived: u32,
    ticks_dead: u32,
    was_firing: bool,
}

impl Respawn {
    pub fn steer(&mut self, controls: &mut Controls, client: &Client) {
        let pressed = !std::mem::replace(&mut self.was_firing, controls.fire) && controls.fire;
        if client.babo().is_some() {
            self.is_wanted &= std::mem::take(&mut self.ticks_dead) == 0;
            self.ticks_lived = self.ticks_lived.saturating_add(1);
            return;
        }
        self.ticks_dead = self.ticks_dead.wrapping_add(1);
        let Some(me) = client.me().filter(|me| me.team.plays()) else { return };
        self.is_wanted |= pressed && (self.ticks_dead > REFLEX_TICKS || me.respawn_wait.is_over());
        controls.fire = self.is_wanted && self.ticks_dead.is_multiple_of(2);
    }
}
