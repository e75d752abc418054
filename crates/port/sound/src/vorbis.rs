//! Ogg Vorbis, decoded a packet at a time.

use std::fmt;
use std::io::Cursor;
use std::sync::Arc;

use symphonia_codec_vorbis::VorbisDecoder;
use symphonia_core::codecs::audio::{AudioDecoder, AudioDecoderOptions};
use symphonia_core::errors::Error as DecodeError;
use symphonia_core::formats::{FormatOptions, FormatReader, TrackType};
use symphonia_core::io::{MediaSourceStream, MediaSourceStreamOptions};
use symphonia_format_ogg::OggReader;

use crate::sample::{Audio, check_format, tame};
use crate::{Error, MAX_FRAMES, Playback, Sample};

/// Each turn of a loop sets the decoder up again, which a short sound would do too often.
const SHORTEST_STREAM_FRAMES: u64 = 8192;

/// A file that is whole and starts with sound.
pub struct File {
    bytes: Arc<[u8]>,
    rate: u32,
    pub channels: usize,
    pub frames: u64,
}

impl File {
    pub fn open(bytes: &[u8]) -> Result<Self, Error> {
        let frames = last_granule(bytes)?;
        let bytes = Arc::from(bytes);
        let mut decoder = Decoder::new(Arc::clone(&bytes))?;
        decoder.next()?.ok_or(Error::Empty)?;
        Ok(Self { bytes, rate: decoder.rate, channels: decoder.channels, frames })
    }

    pub fn decoder(&self) -> Result<Decoder, Error> {
        Decoder::new(Arc::clone(&self.bytes))
    }

    pub fn decode(self) -> Result<Sample, Error> {
        let mut decoder = self.decoder()?;
        let mut values = Vec::new();
        while let Some(frame) = decoder.next()? {
            if values.len() == MAX_FRAMES * self.channels {
                return Err(Error::TooLong);
            }
            values.extend(&frame[..self.channels]);
        }
        Sample::from_pcm(self.rate, self.channels, values)
    }

    pub fn stream(self) -> Result<Sample, Error> {
        if self.frames < SHORTEST_STREAM_FRAMES {
            return self.decode();
        }
        Ok(Sample {
            defaults: Playback::new(self.rate, self.channels == 2),
            audio: Audio::Vorbis(Arc::new(self)),
        })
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

pub struct Decoder {
    reader: OggReader<'static>,
    vorbis: VorbisDecoder,
    track: u32,
    rate: u32,
    channels: usize,
    values: Vec<f32>,
    taken: usize,
}

impl Decoder {
    fn new(bytes: Arc<[u8]>) -> Result<Self, Error> {
        let source = MediaSourceStream::new(
            Box::new(Cursor::new(bytes)),
            MediaSourceStreamOptions::default(),
        );
        let reader = OggReader::try_new(source, FormatOptions::default())?;
        let not_vorbis = || Error::Unsupported("Ogg that does not hold Vorbis");
        let track = reader.default_track(TrackType::Audio).ok_or_else(not_vorbis)?;
        let format =
            track.codec_params.as_ref().and_then(|format| format.audio()).ok_or_else(not_vorbis)?;
        let rate = format.sample_rate.unwrap_or(0);
        let channels = format.channels.as_ref().map_or(0, |channels| channels.count());
        check_format(rate, channels)?;
        let vorbis = VorbisDecoder::try_new(format, &AudioDecoderOptions::default())?;
        Ok(Self { track: track.id, reader, vorbis, rate, channels, values: Vec::new(), taken: 0 })
    }

    pub fn next(&mut self) -> Result<Option<[f32; 2]>, Error> {
        while self.taken + self.channels > self.values.len() {
            let packet = match self.reader.next_packet() {
                // Of several recordings chained together, only the first is played.
                Ok(None) | Err(DecodeError::ResetRequired) => return Ok(None),
                Ok(Some(packet)) => packet,
                Err(error) => return Err(error.into()),
            };
            if packet.track_id == self.track {
                self.vorbis.decode(&packet)?.copy_to_vec_interleaved(&mut self.values);
                self.taken = 0;
            }
        }
        let left = self.taken;
        self.taken += self.channels;
        Ok(Some([self.values[left], self.values[self.taken - 1]].map(tame)))
    }
}

impl From<DecodeError> for Error {
    fn from(error: DecodeError) -> Self {
        match error {
            DecodeError::Unsupported(what) => Self::Unsupported(what),
            error => Self::Damaged(error.to_string()),
        }
    }
}

impl fmt::Debug for File {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} frames of {} channels", self.frames, self.channels)
    }
}

impl fmt::Debug for Decoder {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Decoder").finish_non_exhaustive()
    }
}
