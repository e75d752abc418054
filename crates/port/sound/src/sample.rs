//! Sounds that are ready to play.

use std::sync::Arc;

#[cfg(feature = "feeds")]
use crate::Feed;
#[cfg(feature = "files")]
use crate::decoder::Stream;
use crate::limits::{check_format, tame};
use crate::{Error, MAX_FRAMES, Playback};

/// A sound, with the settings that it starts with. Clones share the sound itself.
#[derive(Debug, Clone)]
pub struct Sample {
    /// The settings that are copied to a channel as the sound starts, so a change does not reach
    /// those that are playing.
    pub defaults: Playback,
    pub(crate) audio: Audio,
}

#[derive(Debug, Clone)]
pub(crate) enum Audio {
    Pcm(Arc<Pcm>),
    #[cfg(feature = "files")]
    Stream(Arc<Stream>),
    #[cfg(feature = "feeds")]
    Feed(Arc<Feed>),
}

#[derive(derive_more::Debug)]
#[debug("{} frames of {channels} channels", self.frames())]
pub(crate) struct Pcm {
    values: Vec<f32>,
    channels: usize,
}

/// How a value is laid out in bytes, the lowest first.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Encoding {
    /// Unsigned, with silence at 128, as in an 8-bit WAV.
    U8,
    /// Signed, in one byte.
    I8,
    /// Unsigned, with silence at 32,768.
    U16,
    /// Signed, as in a 16-bit WAV.
    I16,
}

impl Sample {
    /// Makes a sound from one channel, or two interleaved, of values from -1 to 1.
    pub fn from_pcm(
        rate: u32,
        channels: usize,
        values: impl Into<Vec<f32>>,
    ) -> Result<Self, Error> {
        let mut values = values.into();
        check_format(rate, channels)?;
        match values.len() / channels {
            0 => return Err(Error::Empty),
            frames if frames > MAX_FRAMES => return Err(Error::TooLong),
            _ => {}
        }
        for value in &mut values {
            *value = tame(*value);
        }
        Ok(Self {
            defaults: Playback::new(rate, channels == 2),
            audio: Audio::Pcm(Arc::new(Pcm { values, channels })),
        })
    }

    /// Makes a sound from bytes that have no header.
    pub fn from_raw(
        rate: u32,
        channels: usize,
        encoding: Encoding,
        bytes: &[u8],
    ) -> Result<Self, Error> {
        let values = bytes.chunks_exact(encoding.bytes());
        if values.len() > 2 * MAX_FRAMES {
            return Err(Error::TooLong);
        }
        Self::from_pcm(rate, channels, values.map(|value| encoding.read(value)).collect::<Vec<_>>())
    }

    /// Returns its length, which is 0 for a feed. A stereo frame is two values.
    pub fn frames(&self) -> u64 {
        match &self.audio {
            Audio::Pcm(pcm) => pcm.frames() as u64,
            #[cfg(feature = "files")]
            Audio::Stream(file) => file.frames,
            #[cfg(feature = "feeds")]
            Audio::Feed(_) => 0,
        }
    }

    /// Returns whether it is stereo. Otherwise it is mono: there is no third layout.
    pub fn is_stereo(&self) -> bool {
        match &self.audio {
            Audio::Pcm(pcm) => pcm.channels == 2,
            #[cfg(feature = "files")]
            Audio::Stream(file) => file.channels == 2,
            #[cfg(feature = "feeds")]
            Audio::Feed(feed) => feed.channels == 2,
        }
    }

    /// Returns whether one is a clone of the other.
    pub fn is(&self, other: &Self) -> bool {
        self.address() == other.address()
    }

    fn address(&self) -> *const () {
        match &self.audio {
            Audio::Pcm(pcm) => Arc::as_ptr(pcm).cast(),
            #[cfg(feature = "files")]
            Audio::Stream(file) => Arc::as_ptr(file).cast(),
            #[cfg(feature = "feeds")]
            Audio::Feed(feed) => Arc::as_ptr(feed).cast(),
        }
    }
}

impl Pcm {
    pub fn frames(&self) -> usize {
        self.values.len() / self.channels
    }

    pub fn frame(&self, index: usize) -> [f32; 2] {
        let left = index * self.channels;
        [self.values[left], self.values[left + self.channels - 1]]
    }
}

impl Encoding {
    pub(crate) fn bytes(self) -> usize {
        match self {
            Self::U8 | Self::I8 => 1,
            Self::U16 | Self::I16 => 2,
        }
    }

    pub(crate) fn read(self, value: &[u8]) -> f32 {
        match self {
            Self::U8 => f32::from(value[0]) / 128.0 - 1.0,
            Self::I8 => f32::from(value[0].cast_signed()) / 128.0,
            Self::U16 => f32::from(u16::from_le_bytes([value[0], value[1]])) / 32_768.0 - 1.0,
            Self::I16 => f32::from(i16::from_le_bytes([value[0], value[1]])) / 32_768.0,
        }
    }
}
