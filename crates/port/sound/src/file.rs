//! WAV and Ogg Vorbis files, which Symphonia decodes a packet at a time.

use std::fmt;
use std::io::{Cursor, ErrorKind};
use std::sync::Arc;

use symphonia_codec_pcm::PcmDecoder;
use symphonia_codec_vorbis::VorbisDecoder;
use symphonia_core::codecs::audio::{AudioDecoder, AudioDecoderOptions};
use symphonia_core::errors::Error as DecodeError;
use symphonia_core::formats::{FormatOptions, FormatReader, TrackType};
use symphonia_core::io::{MediaSourceStream, MediaSourceStreamOptions};
use symphonia_format_ogg::OggReader;
use symphonia_format_riff::WavReader;

use crate::sample::{Audio, check_format, tame};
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
        let announced = decoder.reader.tracks()[0].num_frames.filter(|_| file.starts_with(b"RIFF"));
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

/// An Ogg Vorbis file that is whole and starts with sound.
pub struct Stream {
    bytes: Arc<[u8]>,
    pub channels: usize,
    pub frames: u64,
}

impl Stream {
    pub fn decoder(&self) -> Result<Decoder, Error> {
        Decoder::new(Arc::clone(&self.bytes))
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
    reader: Box<dyn FormatReader>,
    codec: Box<dyn AudioDecoder>,
    track: u32,
    rate: u32,
    channels: usize,
    values: Vec<f32>,
    taken: usize,
}

impl Decoder {
    fn new(bytes: Arc<[u8]>) -> Result<Self, Error> {
        let is_wav = bytes.starts_with(b"RIFF");
        let source = MediaSourceStream::new(
            Box::new(Cursor::new(bytes)),
            MediaSourceStreamOptions::default(),
        );
        let reader: Box<dyn FormatReader> = match is_wav {
            true => {
                Box::new(WavReader::try_new(source, FormatOptions::default()).map_err(wav_error)?)
            }
            false => Box::new(OggReader::try_new(source, FormatOptions::default())?),
        };
        let not_vorbis = || Error::Unsupported("Ogg that does not hold Vorbis");
        let track = reader.default_track(TrackType::Audio).ok_or_else(not_vorbis)?;
        let format =
            track.codec_params.as_ref().and_then(|format| format.audio()).ok_or_else(not_vorbis)?;
        let rate = format.sample_rate.unwrap_or(0);
        let channels = format.channels.as_ref().map_or(0, |channels| channels.count());
        check_format(rate, channels)?;
        let codec: Box<dyn AudioDecoder> = match is_wav {
            true => Box::new(PcmDecoder::try_new(format, &AudioDecoderOptions::default())?),
            false => Box::new(VorbisDecoder::try_new(format, &AudioDecoderOptions::default())?),
        };
        Ok(Self { track: track.id, reader, codec, rate, channels, values: Vec::new(), taken: 0 })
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
                self.codec.decode(&packet)?.copy_to_vec_interleaved(&mut self.values);
                self.taken = 0;
            }
        }
        let left = self.taken;
        self.taken += self.channels;
        Ok(Some([self.values[left], self.values[self.taken - 1]].map(tame)))
    }
}

/// Reports a WAV format that Symphonia cannot use as unsupported, where it says malformed.
fn wav_error(error: DecodeError) -> Error {
    match error {
        DecodeError::DecodeError(what) if !what.contains("missing") => {
            Error::Unsupported("WAV other than PCM of 8, 16, 24 or 32 bits")
        }
        error => error.into(),
    }
}

impl From<DecodeError> for Error {
    fn from(error: DecodeError) -> Self {
        match error {
            DecodeError::Unsupported(what) => Self::Unsupported(what),
            DecodeError::IoError(error) if error.kind() == ErrorKind::UnexpectedEof => {
                Self::Truncated
            }
            error => Self::Damaged(error.to_string()),
        }
    }
}

impl fmt::Debug for Stream {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} frames of {} channels", self.frames, self.channels)
    }
}

impl fmt::Debug for Decoder {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Decoder").finish_non_exhaustive()
    }
}
