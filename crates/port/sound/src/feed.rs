//! A sound whose frames the game supplies as it plays.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::limits::check_format;
use crate::reader::Frame;
use crate::sample::Audio;
use crate::{Encoding, Error, Playback, Sample};

/// The frames that wait to be played. The sound ends if they run out, so before each mix, push
/// until there are as many as [`Mixer::frames_needed`](crate::Mixer::frames_needed) says.
#[derive(Debug)]
pub struct Feed {
    pub(crate) channels: usize,
    encoding: Encoding,
    waiting: Mutex<VecDeque<[f32; 2]>>,
}

impl Feed {
    /// Makes an empty feed, and the sound that plays it, on one channel at a time.
    pub fn new(
        rate: u32,
        channels: usize,
        encoding: Encoding,
    ) -> Result<(Arc<Self>, Sample), Error> {
        check_format(rate, channels)?;
        let feed = Arc::new(Self { channels, encoding, waiting: Mutex::default() });
        let audio = Audio::Feed(Arc::clone(&feed));
        Ok((feed, Sample { defaults: Playback::new(rate, channels == 2), audio }))
    }

    /// Returns the bytes of one frame of silence.
    pub fn silence(&self) -> Vec<u8> {
        let value: &[u8] = match self.encoding {
            Encoding::U8 => &[0x80],
            Encoding::I8 => &[0],
            Encoding::U16 => &[0, 0x80],
            Encoding::I16 => &[0, 0],
        };
        value.repeat(self.channels)
    }

    /// Adds whole frames.
    pub fn push(&self, bytes: &[u8]) {
        let (encoding, size) = (self.encoding, self.encoding.bytes());
        let sides = |frame: &[u8]| [0, frame.len() - size].map(|at| encoding.read(&frame[at..]));
        self.frames().extend(bytes.chunks_exact(size * self.channels).map(sides));
    }

    /// Returns how many frames are waiting.
    pub fn waiting(&self) -> usize {
        self.frames().len()
    }

    /// Drops the frames that are waiting.
    pub fn clear(&self) {
        self.frames().clear();
    }

    pub(crate) fn next(&self, index: u64) -> Option<Frame> {
        Some(Frame { index, values: self.frames().pop_front()? })
    }

    fn frames(&self) -> MutexGuard<'_, VecDeque<[f32; 2]>> {
        self.waiting.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
