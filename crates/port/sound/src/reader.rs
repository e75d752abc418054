//! A sound's frames, in the order in which its loop mode and direction give them.

use std::sync::Arc;

#[cfg(feature = "feeds")]
use crate::Feed;
use crate::Looping;
#[cfg(feature = "files")]
use crate::decoder::{Decoder, Stream};
use crate::sample::{Audio, Pcm};

#[derive(Debug, Clone, Copy)]
pub struct Frame {
    pub index: u64,
    pub values: [f32; 2],
}

#[derive(Debug)]
pub enum Reader {
    Pcm(PcmReader),
    #[cfg(feature = "files")]
    Stream(Box<StreamReader>),
    #[cfg(feature = "feeds")]
    Feed(Arc<Feed>),
}

impl Reader {
    pub fn new(audio: &Audio) -> Self {
        match audio {
            Audio::Pcm(pcm) => Self::Pcm(PcmReader { pcm: Arc::clone(pcm), returning: false }),
            #[cfg(feature = "files")]
            Audio::Stream(file) => Self::Stream(Box::new(StreamReader {
                file: Arc::clone(file),
                decoder: None,
                decoded: 0,
            })),
            #[cfg(feature = "feeds")]
            Audio::Feed(feed) => Self::Feed(Arc::clone(feed)),
        }
    }

    /// Returns the frame at `index`, or the first in the direction of play.
    pub fn start(&mut self, index: Option<u64>, backwards: bool) -> Option<Frame> {
        match self {
            Self::Pcm(reader) => {
                reader.at(index.map_or(if backwards { reader.last() } else { 0 }, |at| at as i64))
            }
            #[cfg(feature = "files")]
            Self::Stream(reader) => reader.start(index.unwrap_or(0)),
            #[cfg(feature = "feeds")]
            Self::Feed(feed) => feed.next(0),
        }
    }

    /// Returns the frame that follows `frame`, which is the last one that this gave.
    pub fn after(&mut self, frame: Frame, looping: Looping, backwards: bool) -> Option<Frame> {
        match self {
            Self::Pcm(reader) => reader.after(frame.index as i64, looping, backwards),
            #[cfg(feature = "files")]
            Self::Stream(reader) => {
                reader.next().or_else(|| (looping != Looping::Off).then(|| reader.start(0))?)
            }
            #[cfg(feature = "feeds")]
            Self::Feed(feed) => feed.next(frame.index + 1),
        }
    }
}

#[derive(Debug)]
pub struct PcmReader {
    pcm: Arc<Pcm>,
    /// Whether it is on the way back of a back-and-forth loop.
    returning: bool,
}

impl PcmReader {
    fn last(&self) -> i64 {
        self.pcm.frames() as i64 - 1
    }

    fn at(&self, index: i64) -> Option<Frame> {
        (0..=self.last())
            .contains(&index)
            .then(|| Frame { index: index as u64, values: self.pcm.frame(index as usize) })
    }

    fn after(&mut self, index: i64, looping: Looping, backwards: bool) -> Option<Frame> {
        let step = if backwards == self.returning { 1 } else { -1 };
        self.at(index + step).or_else(|| match looping {
            Looping::Off => None,
            Looping::Forward => self.at(self.last() - index),
            Looping::BackAndForth => {
                self.returning = !self.returning;
                self.at((index - step).clamp(0, self.last()))
            }
        })
    }
}

#[cfg(feature = "files")]
#[derive(Debug)]
pub struct StreamReader {
    file: Arc<Stream>,
    decoder: Option<Decoder>,
    decoded: u64,
}

#[cfg(feature = "files")]
impl StreamReader {
    fn start(&mut self, index: u64) -> Option<Frame> {
        self.decoder = self.file.decoder().ok();
        self.decoded = 0;
        std::iter::from_fn(|| self.next()).find(|frame| frame.index == index)
    }

    fn next(&mut self) -> Option<Frame> {
        let values = self
            .decoder
            .as_mut()?
            .next()
            .inspect_err(|error| log::warn!("a stream ends early: {error}"));
        let frame = Frame { index: self.decoded, values: values.ok()?? };
        self.decoded += 1;
        Some(frame)
    }
}
