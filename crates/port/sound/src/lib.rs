//! A software mixer with FMOD 3's rules: a fixed number of channels, taken by priority.
//!
//! A [`Sample`] comes from a WAV or Ogg Vorbis file, or from values in memory. The [`Mixer`] plays
//! it on a [`Channel`], as its [`Playback`] says. It owns no device, thread or clock: the host asks
//! for the frames that are due, and the same calls always give the same frames.
//!
//! ```
//! use port_sound::{Mixer, Playback, Sample, Vec3};
//!
//! let hum = Sample::from_pcm(22_050, 1, [0.5; 1000])?;
//! let mut mixer = Mixer::new(22_050, 16);
//! mixer.play_with(&hum, Playback { position: Some(Vec3::new(2.0, 0.0, 0.0)), ..hum.defaults });
//!
//! let mut frame = [0.0; 2];
//! mixer.mix(&mut frame);
//! assert_eq!(frame, [0.0, 0.25]); // on the right, and halved by the distance
//! # Ok::<(), port_sound::Error>(())
//! ```

#[cfg(feature = "files")]
mod decoder;
mod error;
#[cfg(feature = "feeds")]
mod feed;
#[cfg(feature = "files")]
mod file;
mod limits;
mod mixer;
mod playback;
mod reader;
mod sample;
mod space;
mod voice;

use std::ops::RangeInclusive;

pub use error::Error;
#[cfg(feature = "feeds")]
pub use feed::Feed;
pub use glam::Vec3;
pub use mixer::{Channel, Mixer};
pub use playback::{Looping, Pan, Playback, STREAM_PRIORITY};
pub use sample::{Encoding, Sample};
pub use space::{Listener, Space};

/// The rates in Hz at which a [`Mixer`] can run.
pub const MIX_RATES: RangeInclusive<u32> = 4000..=65_535;
/// The most sounds that one [`Mixer`] can play at once.
pub const MAX_CHANNELS: usize = 1024;

/// The rates at which a sound may be recorded or played.
pub const FREQUENCIES: RangeInclusive<u32> = 100..=705_600;

/// The most that is held decoded: over twelve minutes at 44,100 Hz. An Ogg stream may be longer.
pub const MAX_FRAMES: usize = 1 << 25;
