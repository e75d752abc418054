//! Symphonia, which decodes WAV and Ogg Vorbis a packet at a time.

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

use crate::Error;
use crate::limits::{check_format, tame};

/// An Ogg Vorbis file that is whole and starts with sound.
#[derive(derive_more::Debug)]
#[debug("{frames} frames of {channels} channels")]
pub struct Stream {
    pub bytes: Arc<[u8]>,
    pub channels: usize,
    pub frames: u64,
}

impl Stream {
    pub fn decoder(&self) -> Result<Decoder, Error> {
        Decoder::new(Arc::clone(&self.bytes))
    }
}

#[derive(derive_more::Debug)]
#[debug("Decoder")]
pub struct Decoder {
    reader: Box<dyn FormatReader>,
    codec: Box<dyn AudioDecoder>,
    track: u32,
    pub rate: u32,
    pub channels: usize,
    values: Vec<f32>,
    taken: usize,
}

impl Decoder {
    pub fn new(bytes: Arc<[u8]>) -> Result<Self, Error> {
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

    /// Returns the length that the file's header gives, if it gives one.
    pub fn announced_frames(&self) -> Option<u64> {
        self.reader.default_track(TrackType::Audio)?.num_frames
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
