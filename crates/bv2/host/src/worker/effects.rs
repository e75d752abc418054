//! Which messages may wait for a write that has to happen anyway. A write costs far more than its
//! bytes, and most ticks have nothing to tell a player but other people's gunfire.

use bv2_wire::{ServerMessage, Slot};

use super::clock::Tick;

/// With more than this waiting, a write is worth its cost, and later ones would be too large.
const WORTH_A_WRITE_BYTES: usize = 512;

/// Whether `player` only sees or hears this, and it changes nothing for them or for who is alive.
pub(super) fn is_effect_for(player: Slot, message: &ServerMessage) -> bool {
    match *message {
        ServerMessage::Shot { shooter, victim, .. } => shooter != player && victim != Some(player),
        ServerMessage::Hit { victim, attacker, life_left, .. } => {
            victim != player && attacker != player && life_left > f32::EPSILON
        }
        ServerMessage::Sound { .. } => true,
        _ => false,
    }
}

/// When a player's queue must next be written. Messages never overtake each other: one that cannot
/// wait takes along all that are before it.
#[derive(Debug, Default)]
pub(super) struct Deadline(Option<Tick>);

impl Deadline {
    /// Notes a message that must leave by `tick`.
    pub fn note(&mut self, tick: Tick) {
        self.0 = Some(self.0.map_or(tick, |due| due.min(tick)));
    }

    /// Whether to write now. Bytes that no message accounts for, such as a greeting, do not wait.
    pub fn is_due(&self, now: Tick, queued_bytes: usize) -> bool {
        self.0.is_none_or(|due| due <= now) || queued_bytes > WORTH_A_WRITE_BYTES
    }

    /// Notes a write. What it has left behind is overdue, whatever is queued after it.
    pub fn note_write(&mut self, now: Tick, bytes_left: usize) {
        self.0 = (bytes_left > 0).then_some(now);
    }
}

#[cfg(test)]
mod tests {
    use bv2_wire::{Velocity, Weapon};

    use super::*;

    #[test]
    fn a_hit_waits_only_for_bystanders_and_only_if_nobody_died() {
        let [victim, attacker, bystander] = [0, 1, 2].map(|index| Slot::new(index).unwrap());
        let waits = |life_left| {
            let (weapon, push) = (Weapon::Smg, Velocity::default());
            let hit = ServerMessage::Hit { victim, attacker, weapon, life_left, push };
            [victim, attacker, bystander].map(|player| is_effect_for(player, &hit))
        };
        assert_eq!(waits(0.5), [false, false, true]);
        assert_eq!(waits(0.0), [false; 3]);
        assert!(!is_effect_for(bystander, &ServerMessage::Ping { slot: bystander }));
    }

    #[test]
    fn the_most_urgent_message_decides() {
        let mut deadline = Deadline::default();
        deadline.note(13);
        deadline.note(14);
        assert_eq!(
            [10, 12, 13, 13].map(|now| deadline.is_due(now, 24)),
            [false, false, true, true]
        );

        deadline.note_write(13, 0);
        deadline.note(23);
        deadline.note(20);
        assert!(deadline.is_due(20, 48));

        deadline.note_write(20, 0);
        deadline.note(33);
        assert!(deadline.is_due(30, 600));
    }

    #[test]
    fn the_rest_of_a_write_does_not_wait_with_a_later_effect() {
        let goes_next_tick = |bytes_left| {
            let mut deadline = Deadline::default();
            deadline.note_write(10, bytes_left);
            deadline.note(12);
            deadline.is_due(11, bytes_left + 24)
        };
        assert_eq!([0, 100].map(goes_next_tick), [false, true]);
    }
}
