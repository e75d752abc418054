//! Game time, which passes only in ticks.

/// The rate of the server's ticks and of clients' frames.
pub const TICKS_PER_SECOND: u32 = 30;

/// The length of a tick in seconds.
pub const DT: f32 = 1.0 / TICKS_PER_SECOND as f32;

/// Returns whole seconds as ticks.
pub const fn seconds(seconds: u32) -> u32 {
    seconds * TICKS_PER_SECOND
}

/// Seconds left, counted down in `f32` as clients do: rounding makes 2 s last 61 ticks.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Countdown(pub f32);

impl Countdown {
    /// Lets a tick pass, and says whether the time is up.
    pub fn tick(&mut self) -> bool {
        self.0 = (self.0 - DT).max(0.0);
        self.is_over()
    }

    /// Returns whether the time is up. It is at zero, and so for the default.
    pub fn is_over(self) -> bool {
        self.0 <= 0.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn countdowns_last_as_long_as_the_clients() {
        let ticks = [0.1, 0.25, 0.85, 1.0, 1.5, 2.0, 10.0, 25.0].map(|seconds| {
            let mut countdown = Countdown(seconds);
            (1..).find(|_| countdown.tick()).unwrap()
        });
        assert_eq!(ticks, [3, 8, 26, 30, 46, 61, 300, 751]);
    }
}
