//! How a sound is played: a sample's defaults, and then a channel's settings.

use glam::Vec3;

/// The priority of music is above that of any sample, so that effects never displace the music.
pub const STREAM_PRIORITY: u16 = 256;

/// All that can be changed about a sound while it plays.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Playback {
    /// The volume, on a linear scale.
    pub volume: u8,
    /// Exempts the sound from the master volume.
    pub absolute_volume: bool,
    /// The pan, which starts as [`Pan::CENTRE`] for a mono sound, and [`Pan::Stereo`] for a stereo
    /// one.
    pub pan: Pan,
    /// The speed, in frames a second. A sample plays backwards if it is negative.
    pub frequency: i32,
    /// When no channel is idle, a new sound takes one whose priority is no higher than its own.
    pub priority: u16,
    /// Whether and how it loops. It is off at first.
    pub looping: Looping,
    /// Whether it is silent and standing still. It keeps its channel.
    pub paused: bool,
    /// Whether it is silent, but moving on.
    pub muted: bool,
    /// Where the sound is. This takes the place of `pan`.
    pub position: Option<Vec3>,
    /// Ignores `position`, as `FSOUND_2D` does.
    pub flat: bool,
    /// Its velocity, in units a second.
    pub velocity: Vec3,
    /// The sound is at full volume up to here.
    pub min_distance: f32,
    /// It gets no quieter beyond here.
    pub max_distance: f32,
}

/// What happens at the end of a sample.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Looping {
    /// The sound ends, and its channel is free.
    Off,
    /// It starts over.
    Forward,
    /// It turns round at each end.
    BackAndForth,
}

/// How a sound that has no position is shared between the sides.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Pan {
    /// A place from 0 on the left to 255 on the right, at constant power.
    At(u8),
    /// Both sides play at full level.
    Stereo,
}

impl Pan {
    /// The middle, with 71% on each side.
    pub const CENTRE: Self = Self::At(128);

    pub(crate) fn gains(self) -> [f32; 2] {
        match self {
            Self::At(pan @ ..128) => constant_power((f32::from(pan) - 128.0) / 128.0),
            Self::At(pan) => constant_power((f32::from(pan) - 128.0) / 127.0),
            Self::Stereo => [1.0; 2],
        }
    }
}

/// Returns the gains of the two sides. `side` runs from -1 on the left to 1 on the right.
pub(crate) fn constant_power(side: f32) -> [f32; 2] {
    [1.0 - side, 1.0 + side].map(|share| (share / 2.0).max(0.0).sqrt())
}

impl Playback {
    pub(crate) fn new(rate: u32, stereo: bool) -> Self {
        Self {
            volume: 255,
            absolute_volume: false,
            pan: if stereo { Pan::Stereo } else { Pan::CENTRE },
            frequency: rate.cast_signed(),
            priority: 255,
            looping: Looping::Off,
            paused: false,
            muted: false,
            position: None,
            flat: false,
            velocity: Vec3::ZERO,
            min_distance: 1.0,
            max_distance: 1e9,
        }
    }
}
