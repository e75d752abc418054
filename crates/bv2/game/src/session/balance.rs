//! Evening out the teams.

use std::cmp::Reverse;

use bv2_wire::{ServerMessage, SlotSet, Team};

use super::Session;
use crate::Countdown;

impl Session {
    pub(super) fn balance_teams(&mut self) {
        if !self.vars.auto_balance
            || !self.game.game_type.has_teams()
            || self.house.fixture.is_some()
        {
            self.game.balance_warning = None;
            return;
        }
        match self.game.balance_warning.as_mut().map(Countdown::tick) {
            Some(false) => {}
            Some(true) => {
                self.game.balance_warning = None;
                self.move_one_over();
            }
            None if self.imbalance().is_some() => {
                self.game.balance_warning = Some(Countdown(self.vars.auto_balance_time.into()));
                self.broadcast(ServerMessage::AutoBalance);
            }
            None => {}
        }
    }

    /// Returns the members of a team that is larger by two or more, and the other team.
    fn imbalance(&self) -> Option<(SlotSet, Team)> {
        let (blue, red) = (self.players.on(Team::Blue), self.players.on(Team::Red));
        let larger = if blue.len() > red.len() { (blue, Team::Red) } else { (red, Team::Blue) };
        (blue.len().abs_diff(red.len()) >= 2).then_some(larger)
    }

    /// Moves a bot to the smaller team, or else whoever has played least. A flag carrier is never
    /// moved.
    fn move_one_over(&mut self) {
        let Some((larger, smaller)) = self.imbalance() else { return };
        let movable = larger.iter().filter(|&slot| self.flag_carried_by(slot).is_none());
        let chosen = movable.min_by_key(|&slot| {
            let player = &self.players[slot];
            (!player.is_bot, player.record.ticks_alive, Reverse(slot))
        });
        if let Some(slot) = chosen {
            self.move_to(slot, smaller);
        }
    }
}
