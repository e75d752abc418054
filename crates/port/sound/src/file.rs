//! Makes samples of WAV and Ogg Vorbis files.

use std::sync::Arc;

use crate::decoder::{Decoder, Stream};
use crate::sample::Audio;
use crate::{Error, MAX_FRAMES, Playback, STREAM_PRIORITY, Sample};

/// Each turn of a loop sets the decoder up again, which a short sound would do too often.
const SHORTEST_STREAM_FRAMES: u64 = 8192;

impl Sample {
    /// Decodes the whole of a WAV or Ogg Vorbis file.
    pub fn decode(file: &[u8]) -> Result<Self, Error> {
        let mut decoder = match file.split_at_checked(8).ok_or(Error::Truncated)? {
            // Old tools often got the file's total length wrong, so it is given as unknown.
            ([b'R', b'I', b'F', b'F', ..], chunks) => {
                Decoder::new([b"RIFF\xff\xff\xff\xff", chunks].concat().into())?
            }
            ([b'O', b'g', b'g', b'S', ..], _) => {
                last_granule(file).and(Decoder::new(file.into()))?
            }
            _ => return Err(Error::UnknownFormat),
        };
        let mut values = Vec::new();
        while let Some(frame) = decoder.next()? {
            if values.len() == MAX_FRAMES * decoder.channels {
                return Err(Error::TooLong);
            }
            values.extend(&frame[..decoder.channels]);
        }
        // Symphonia takes the end of a WAV file for the end of its sound.
        let announced = decoder.announced_frames().filter(|_| file.starts_with(b"RIFF"));
        if announced.is_some_and(|frames| frames > (values.len() / decoder.channels) as u64) {
            return Err(Error::Truncated);
        }
        Self::from_pcm(decoder.rate, decoder.channels, values)
    }

    /// Opens music, which no effect displaces. Ogg Vorbis is decoded as it plays, so only forwards.
    pub fn stream(file: &[u8]) -> Result<Self, Error> {
        let frames = if file.starts_with(b"OggS") { last_granule(file)? } else { 0 };
        let mut sample = if frames < SHORTEST_STREAM_FRAMES {
            Self::decode(file)?
        } else {
            let bytes = Arc::from(file);
            let mut decoder = Decoder::new(Arc::clone(&bytes))?;
            decoder.next()?.ok_or(Error::Empty)?;
            let Decoder { rate, channels, .. } = decoder;
            let audio = Audio::Stream(Arc::new(Stream { bytes, channels, frames }));
            Self { defaults: Playback::new(rate, channels == 2), audio }
        };
        sample.defaults.priority = STREAM_PRIORITY;
        Ok(sample)
    }
}

/// Walks the pages, so that a truncated file fails when it is opened and not halfway through.
fn last_granule(mut rest: &[u8]) -> Result<u64, Error> {
    const LAST_PAGE: u8 = 4;
    loop {
        let (header, after) = rest.split_first_chunk::<27>().ok_or(Error::Truncated)?;
        if !header.starts_with(b"OggS") {
            return Err(Error::Damaged("a page is out of place".into()));
        }
        let (lengths, after) = after.split_at_checked(header[26].into()).ok_or(Error::Truncated)?;
        rest =
            after.get(lengths.iter().copied().map(usize::from).sum()..).ok_or(Error::Truncated)?;
        if header[5] & LAST_PAGE != 0 {
            return Ok(u64::from_le_bytes(std::array::from_fn(|at| header[6 + at])));
        }
    }
}
