//! Skips the ticks of an empty session, of which an honest demo can hold months.
//!
//! With nobody there the timers stand still or go round, so a replay plays one lap and counts the rest.

use crate::Countdown;
use crate::session::Session;

/// All that a tick changes in a quiet session.
#[derive(Debug, Clone, Copy)]
struct IdleTimers {
    timers: (Countdown, Countdown, u32),
    frame: u64,
    ticks_played: u32,
}

/// Finds the period of an idle session's timers by Brent's method. It holds for one run of ticks
/// with no input among them.
#[derive(Debug, Default)]
pub(super) struct IdleSkipper {
    start: Option<IdleTimers>,
    /// How long to wait for the timers to come round to `start`.
    patience: u64,
}

impl IdleSkipper {
    /// Skips whole periods, up to `most` ticks, and returns how many ticks that was. Call it after
    /// each tick.
    pub fn skip(&mut self, session: &mut Session, most: u32) -> u32 {
        let Some(now) = session.reading() else { return 0 };
        match self.start {
            Some(start) if start.timers == now.timers => {
                let lap = (now.frame - start.frame) as u32;
                let laps = most / lap;
                let clocked = laps * (now.ticks_played - start.ticks_played);
                session.house.frame += u64::from(laps * lap);
                session.house.played += u64::from(laps * lap);
                session.game.ticks_played = now.ticks_played.saturating_add(clocked);
                self.start = None;
                return laps * lap;
            }
            Some(start) if now.frame - start.frame < self.patience => {}
            _ => (self.start, self.patience) = (Some(now), self.patience * 2 + 1),
        }
        0
    }
}

impl Session {
    /// Reads the session's timers, or returns `None` while anything else could still happen.
    fn reading(&self) -> Option<IdleTimers> {
        let (game, house) = (&self.game, &self.house);
        let is_quiet = self.is_empty()
            && self.is_playing()
            && !game.is_new
            && house.vote.is_none()
            && game.projectiles.is_empty()
            && game.balance_warning.is_none();
        is_quiet.then_some(IdleTimers {
            timers: (game.clock, game.round_clock, house.ticks_since_relay),
            frame: house.frame,
            ticks_played: game.ticks_played,
        })
    }
}
