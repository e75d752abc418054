//! When to try a server again that is expected back.

use bv2_game::{Dice, TICKS_PER_SECOND};

/// An update or a reboot is over by then.
const PATIENCE_TICKS: u32 = 120 * TICKS_PER_SECOND;
const SHORTEST_PAUSE: u32 = TICKS_PER_SECOND / 2;
const LONGEST_PAUSE: u32 = 3 * TICKS_PER_SECOND;

#[derive(Debug, Default)]
pub struct Comeback {
    ticks: u32,
    next_try: u32,
}

impl Comeback {
    pub fn new(dice: &mut Dice) -> Self {
        let mut comeback = Self::default();
        comeback.postpone(dice);
        comeback
    }

    /// Sets the time of the next try, and returns whether it is still worth making. Chance keeps
    /// a server's players from all coming at once.
    pub fn postpone(&mut self, dice: &mut Dice) -> bool {
        let pause = (self.ticks / 4).clamp(SHORTEST_PAUSE, LONGEST_PAUSE);
        self.next_try = self.ticks + pause + dice.below(pause as usize) as u32;
        self.ticks < PATIENCE_TICKS
    }

    /// Lets a tick pass, and returns whether it is time to try.
    pub fn tick(&mut self) -> bool {
        self.ticks += 1;
        self.ticks == self.next_try
    }
}
