//! Flags. A take, a return and a capture are told apart by the state before.

use bv2_game::TrackedFlag;
use bv2_game::scoring::add;
use bv2_map::Map;
use bv2_wire::{Flag, FlagState, Slot};
use glam::Vec3;

use super::World;

impl World {
    /// Returns the flag that a player carries, if any.
    pub fn flag_carried_by(&self, slot: Slot) -> Option<Flag> {
        let carried = |flag: &Flag| self.flags[flag.index()].state == FlagState::Carried(slot);
        Flag::ALL.into_iter().find(carried)
    }

    /// Returns where a flag is, or `None` while it is with a player who has not been placed yet.
    pub fn flag_position(&self, flag: Flag, map: &Map) -> Option<Vec3> {
        let banner = self.flags[flag.index()];
        match banner.state {
            FlagState::Home | FlagState::Awarded => Some(map.pods()[flag.index()]),
            FlagState::Dropped => Some(banner.fell_at),
            FlagState::Carried(slot) => Some(self.player(slot)?.pose?.position),
        }
    }

    pub(super) fn change_flag(&mut self, flag: Flag, state: FlagState, by: Slot) {
        use FlagState::{Awarded, Carried, Dropped, Home};

        match (std::mem::replace(&mut self.flags[flag.index()].state, state), state) {
            (Dropped, Home) => self.update(by, |player| add(&mut player.tally.returns, 1)),
            (Dropped | Home, Carried(_)) => {
                self.update(by, |player| add(&mut player.tally.flag_attempts, 1));
            }
            (Carried(_) | Awarded, Home) if self.player(by).is_some() => {
                self.teams.book_capture(&mut self.players, flag, by);
            }
            _ => {}
        }
    }

    pub(super) fn drop_flag(&mut self, carrier: Slot) {
        if let Some(flag) = self.flag_carried_by(carrier) {
            let pose = self.player(carrier).and_then(|player| player.pose).unwrap_or_default();
            let fell_at = pose.position.with_z(0.0);
            self.flags[flag.index()] = TrackedFlag { state: FlagState::Dropped, fell_at };
        }
    }
}
