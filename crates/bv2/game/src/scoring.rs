//! Who gains what from a kill or a flag. No message carries a score: each client keeps its own books.

use bv2_wire::{Flag, GameType, Slot, Tally, Team};

/// The life in the hits that end a Champion round.
pub const ROUND_OVER: f32 = -100.0;

/// Returns whether a hit has killed. Rounding can leave a few hundred-millionths of a life, and
/// that is a death too.
pub fn is_fatal(life_left: f32) -> bool {
    life_left <= f32::EPSILON
}

/// Figures for each side: blue, then red.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, serde::Serialize)]
pub struct TeamScores {
    /// Points from kills, or from captures in capture the flag.
    pub scores: [i16; 2],
    /// The number of captures.
    pub wins: [i16; 2],
}

/// A place where players' tallies are kept.
pub trait Tallies {
    /// Returns the side that this player is on now.
    fn team(&self, slot: Slot) -> Team;
    /// Returns a player's tally. It is asked only for those who take part in a kill or a capture.
    fn tally(&mut self, slot: Slot) -> &mut Tally;
}

/// Adds to a counter. Counters stop at the ends of their range on the wire.
pub fn add(counter: &mut i16, amount: i16) {
    *counter = counter.saturating_add(amount);
}

/// Returns whether two different players are on the same side of a team game.
pub fn are_teammates(tallies: &impl Tallies, game_type: GameType, one: Slot, other: Slot) -> bool {
    game_type.has_teams() && one != other && tallies.team(one) == tallies.team(other)
}

impl TeamScores {
    /// Counts a death. Killing oneself or a teammate costs the killer a point instead.
    /// In capture the flag only the kills and deaths change.
    pub fn book_kill(
        &mut self,
        tallies: &mut impl Tallies,
        game_type: GameType,
        killer: Slot,
        victim: Slot,
    ) {
        let blunder = killer == victim || are_teammates(tallies, game_type, killer, victim);
        let points = if blunder { -1 } else { 1 };
        add(&mut tallies.tally(if blunder { killer } else { victim }).deaths, 1);
        if !blunder || !game_type.has_teams() {
            add(&mut tallies.tally(killer).kills, points);
        }
        if game_type == GameType::CaptureTheFlag {
            return;
        }
        add(&mut tallies.tally(killer).score, points);
        if let Some(side) = tallies.team(killer).flag()
            && (!blunder || game_type.has_teams())
        {
            add(&mut self.scores[side.index()], points);
        }
    }

    /// Gives a point to the player `by`, and to the side that did not own `captured`.
    pub fn book_capture(&mut self, tallies: &mut impl Tallies, captured: Flag, by: Slot) {
        let side = captured.other().index();
        add(&mut tallies.tally(by).score, 1);
        add(&mut self.scores[side], 1);
        add(&mut self.wins[side], 1);
    }
}
