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
    /// The frame up to which sound has been asked for.
    sounded: u64,
}

impl FrameClock {
    /// Counts a frame. Call it as each frame begins.
    pub fn advance(&mut self) {
        self.frame += 1;
    }

    /// Returns how many frames have begun.
    pub fn frame(&self) -> u64 {
        self.frame
    }

    /// Returns the time. It starts at one second, so it never reads 0.
    pub fn now(&self) -> Duration {
        START + Duration::from_secs(self.frame) / FRAMES_PER_SECOND
    }

    /// Returns this frame's share of the `rate` stereo frames in a second, or 0 if it has been
    /// asked for.
    pub fn sound_wanted(&mut self, rate: u32) -> usize {
        let until = |frame: u64| frame * u64::from(rate) / u64::from(FRAMES_PER_SECOND);
        // A mixer that starts late owes nothing for the frames before.
        let from =
            std::mem::replace(&mut self.sounded, self.frame).max(self.frame.saturating_sub(1));
        (until(self.frame) - until(from)) as usize
    }
}
