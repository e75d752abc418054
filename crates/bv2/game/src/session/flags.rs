//! Capture the flag. Clients tell events apart by a flag's previous state, so every change is sent
//! exactly once.

use bv2_wire::{Flag, FlagState, GameType, ServerMessage, Slot};
use glam::Vec3;

use super::{Capture, PlayerView, Session};
use crate::TICKS_PER_SECOND;
use crate::scoring::add;

const MOST_CAPTURES_LISTED: usize = 500;
const REACH: f32 = 0.25;
/// A fallen blue flag is easier to pick up, by a quirk of the original that players know.
const FALLEN_BLUE_REACH: f32 = 0.5;

/// One flag, as the session and each client keep it.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct TrackedFlag {
    /// Whether it is at home, on the floor or with a player.
    pub state: FlagState,
    /// Where the flag fell. It has a meaning only while the flag lies on the floor.
    pub fell_at: Vec3,
}

impl Session {
    pub(super) fn flag_carried_by(&self, slot: Slot) -> Option<Flag> {
        Flag::ALL
            .into_iter()
            .find(|flag| self.game.flags[flag.index()].state == FlagState::Carried(slot))
    }

    pub(super) fn flag_position(&self, flag: Flag) -> Vec3 {
        let banner = self.game.flags[flag.index()];
        match banner.state {
            FlagState::Dropped => banner.fell_at,
            FlagState::Carried(slot) => self.players[slot].body.position(),
            FlagState::Home | FlagState::Awarded => self.map().pods()[flag.index()],
        }
    }

    pub(super) fn watch_flags(&mut self) {
        if self.game.game_type == GameType::CaptureTheFlag {
            Flag::ALL.into_iter().for_each(|flag| self.watch_flag(flag));
        }
    }

    /// Lets the first player who can do something with this flag do it.
    fn watch_flag(&mut self, flag: Flag) {
        let state = self.game.flags[flag.index()].state;
        let reach = match (state, flag) {
            (FlagState::Carried(_), _) => return,
            (FlagState::Dropped, Flag::Blue) => FALLEN_BLUE_REACH,
            _ => REACH,
        };
        let place = self.flag_position(flag);
        for slot in self.game.alive {
            let player = &self.players[slot];
            if (player.body.position() - place).truncate().length() > reach {
                continue;
            }
            if player.team != flag.team() {
                add(&mut self.players[slot].record.tally.flag_attempts, 1);
                return self.set_flag(flag, FlagState::Carried(slot), slot);
            }
            if state == FlagState::Dropped {
                return self.return_flag(flag, slot);
            }
            if let Some(carried) = self.flag_carried_by(slot) {
                return self.capture_flag(carried, slot);
            }
        }
    }

    pub(super) fn return_flag(&mut self, flag: Flag, by: Slot) {
        add(&mut self.players[by].record.tally.returns, 1);
        self.set_flag(flag, FlagState::Home, by);
    }

    pub(super) fn capture_flag(&mut self, flag: Flag, by: Slot) {
        self.game.teams.book_capture(&mut self.players, flag, by);
        let record = &mut self.players[by].record;
        record.captures = record.captures.saturating_add(1);
        if self.game.captures.len() < MOST_CAPTURES_LISTED {
            let PlayerView { name, profile, .. } = self.player_view(by);
            let (second, team) = (self.game.ticks_played / TICKS_PER_SECOND, flag.other().team());
            self.game.captures.push(Capture { second, name, profile, team });
        }
        self.set_flag(flag, FlagState::Home, by);
    }

    pub(super) fn set_flag(&mut self, flag: Flag, state: FlagState, by: Slot) {
        self.game.flags[flag.index()].state = state;
        self.broadcast(ServerMessage::FlagChanged { flag, state, by });
    }

    /// Drops a carrier's flag. A smoothed position can overshoot into a wall, where the flag would
    /// be lost for good.
    pub(super) fn drop_flag(&mut self, carrier: Slot, at: Vec3) {
        let Some(flag) = self.flag_carried_by(carrier) else { return };
        let position = self.map().nearest_standing_spot(at).with_z(0.0);
        self.game.flags[flag.index()] =
            TrackedFlag { state: FlagState::Dropped, fell_at: position };
        self.broadcast(ServerMessage::FlagDropped { flag, position });
    }

    pub(super) fn dump_flags(&mut self, to: Slot) {
        let states = self.game.flags.map(|flag| flag.state);
        let positions = self.game.flags.map(|flag| flag.fell_at);
        self.send(to, ServerMessage::Flags { states, positions });
    }
}
