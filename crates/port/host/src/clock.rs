//! Time for a host that counts frames instead of reading a clock.

use std::time::Duration;

const FRAMES_PER_SECOND: u32 = 60;

/// Some games take a clock that reads 0 for one that has not been read.
const START: Duration = Duration::from_secs(1);

/// A clock that counts 60 frames as a second. Hosts that share it ask for the same sound, and so
/// hash alike.
#[derive(Debug, Default)]
pub struct FrameClock {
    frame: u64,
    /// How long the game has slept since this frame began.
    slept: Duration,
    /// How much longer than their share the earlier frames have slept.
    overslept: Duration,
    /// The frame, and the time beyond it, up to which sound has been asked for.
    sounded: (u64, Duration),
}

impl FrameClock {
    /// Counts a frame. Call it as each frame begins.
    pub fn advance(&mut self) {
        let share = Duration::from_secs(1) / FRAMES_PER_SECOND;
        self.overslept += std::mem::take(&mut self.slept).saturating_sub(share);
        self.frame += 1;
    }

    /// Lets time pass within a frame. As on a real display, only what is more than the frame's
    /// share of time delays the next one.
    pub fn skip(&mut self, time: Duration) {
        self.slept += time;
    }

    /// Returns how many frames have begun.
    pub fn frame(&self) -> u64 {
        self.frame
    }

    /// Returns the time. It starts at one second, so it never reads 0.
    pub fn now(&self) -> Duration {
        START + Duration::from_secs(self.frame) / FRAMES_PER_SECOND + self.overslept + self.slept
    }

    /// Returns the stereo frames that have come due since the last call, of `rate` in a second.
    /// That is at most one frame's share.
    pub fn sound_wanted(&mut self, rate: u32) -> usize {
        let until = |(frame, beyond): (u64, Duration)| {
            frame * u64::from(rate) / u64::from(FRAMES_PER_SECOND)
                + (beyond.as_secs_f64() * f64::from(rate)) as u64
        };
        let now = (self.frame, self.overslept + self.slept);
        let due = until(now).saturating_sub(until(std::mem::replace(&mut self.sounded, now)));
        // A mixer that starts late owes nothing for the frames before.
        let frame = self.frame.max(1);
        due.min(until((frame, Duration::ZERO)) - until((frame - 1, Duration::ZERO))) as usize
    }
}
